//! The types and attributes of dialects that have constructors.

use super::{attributes::plain_text, format, writer::Writer};
use mlirite::{
    dialect::{
        self, llvm,
        sparse_tensor::{Encoding, Level, LevelFormat},
    },
    ir::{ArrayAttribute, Attribute, Type},
};
use mlirite_ods::parametric::Parameter;

impl<'c> Writer<'c> {
    /// Writes the call that makes a type.
    pub fn dialect_type(&mut self, r#type: Type<'c>) -> Option<String> {
        self.llvm_type(r#type)
            .or_else(|| self.llvm_structure(r#type.cast()?))
            .or_else(|| self.quantized_type(r#type))
            .or_else(|| self.generated('!', r#type.into()))
    }

    /// Returns the variable that holds an attribute.
    pub fn dialect_attribute(&mut self, value: Attribute<'c>, hint: &str) -> Option<String> {
        if let Some(known) = self.constants.get(&value) {
            return Some(known.clone());
        }
        if let Some(encoding) = value.cast() {
            return self.encoding(encoding);
        }
        let call = self.generated('#', value)?;
        Some(self.constant(value, hint, |_| call))
    }

    /// Writes a call to a constructor that was generated from a `TypeDef` or an `AttrDef`.
    fn generated(&mut self, sigil: char, instance: Attribute<'c>) -> Option<String> {
        let (name, values) = dialect::parameters(instance)?;
        let (dialect, parametric) = self.catalog.parametric(&format!("{sigil}{name}"))?;
        let parameters = parametric.syntax?.parameters;
        let is_writable =
            |(parameter, &(value, _)): (&Parameter, &(Option<_>, _))| value.map_or(parameter.is_optional, stands_alone);
        if !parameters.iter().zip(&values).all(is_writable) {
            return None;
        }
        let (mut arguments, mut setters) = (String::new(), String::new());
        for (parameter, (value, storage)) in parameters.iter().zip(values) {
            let Some(value) = value else { continue };
            let code = self.of_kind(value, &dialect, &parameter.kind, storage, &parameter.rust_name).code;
            match parameter.is_optional {
                true => setters += &format!(".{}({code})", parameter.rust_name),
                false => arguments += &format!(", {code}"),
            }
        }
        let path = format!("{}::{}", self.dialect(&dialect.name), parametric.type_name);
        Some(match (parameters.is_empty(), setters.is_empty()) {
            (true, _) => format!("*{path}::new(context)"),
            (_, true) => format!("*{path}::new(context{arguments})?"),
            _ => format!("*{path}::builder(context{arguments}){setters}.build()?"),
        })
    }

    fn llvm_type(&mut self, r#type: Type<'c>) -> Option<String> {
        let call = if let Some(pointer) = r#type.cast::<llvm::PointerType>() {
            match pointer.address_space() {
                0 => "llvm_pointer(context)".into(),
                space => return Some(format!("*{}::PointerType::new(context, {space})", self.dialect("llvm"))),
            }
        } else if let Some(array) = r#type.cast::<llvm::ArrayType>() {
            format!("llvm_array({}, {})", array.length(), self.r#type(array.element()))
        } else if let Some(function) = r#type.cast::<llvm::FunctionType>() {
            let arguments = format!("{}, {}", self.type_list(function.inputs()), self.r#type(function.result()));
            if function.is_variadic() {
                return Some(format!("*{}::FunctionType::variadic({arguments})?", self.dialect("llvm")));
            }
            format!("llvm_function({arguments})")
        } else {
            r#type.is::<llvm::VoidType>().then_some("llvm_void(context)")?.into()
        };
        Some(format!("{}::{call}", self.ir("Type")))
    }

    fn llvm_structure(&mut self, structure: llvm::StructType<'c>) -> Option<String> {
        let name = match structure.name() {
            // Only text can give a structure that holds itself.
            Some(name) if structure.to_string().matches(&name.to_string()).count() > 1 => return None,
            Some(name) => Some(format::string(plain_text(name)?)),
            None => None,
        };
        let fields = self.type_list(structure.fields());
        let call = match (name, structure.is_packed()) {
            (Some(name), _) if structure.is_opaque() => format!("opaque(context, {name})"),
            (Some(name), true) => format!("packed(context, Some({name}), {fields})"),
            (Some(name), false) => format!("named(context, {name}, {fields})"),
            (None, true) => format!("packed(context, None, {fields})"),
            (None, false) => return Some(format!("{}::llvm_struct(context, {fields})", self.ir("Type"))),
        };
        Some(format!("*{}::StructType::{call}?", self.dialect("llvm")))
    }

    #[cfg(not(feature = "all-dialects"))]
    fn quantized_type(&mut self, _: Type<'c>) -> Option<String> {
        None
    }

    #[cfg(feature = "all-dialects")]
    fn quantized_type(&mut self, r#type: Type<'c>) -> Option<String> {
        use dialect::quant::{PerAxisType, QuantizedType, Storage, UniformType};
        let pair =
            |(scale, zero_point)| format!("{}, {zero_point}", super::numbers::float_literal::<f64>(scale, "f64"));
        let (name, rest) = match r#type.cast::<UniformType>() {
            Some(uniform) => ("UniformType", pair((uniform.scale(), uniform.zero_point()))),
            None => {
                let per_axis = r#type.cast::<PerAxisType>()?;
                let pairs = format::array(per_axis.pairs().into_iter().map(|values| format!("({})", pair(values))));
                ("PerAxisType", format!("{}, &{pairs}", per_axis.dimension()))
            }
        };
        let quantized = r#type.cast::<QuantizedType>()?;
        let (storage, expressed, module) = (quantized.storage()?, quantized.expressed()?, self.dialect("quant"));
        let (sign, full) = if storage.is_signed {
            ("signed", Storage::signed(storage.width))
        } else {
            ("unsigned", Storage::unsigned(storage.width))
        };
        let range =
            if storage.range == full.range { String::new() } else { format!(".with_range({:?})", storage.range) };
        let storage = format!("{module}::Storage::{sign}({}){range}", storage.width);
        Some(format!("*{module}::{name}::new({storage}, {}, {rest})?", self.r#type(expressed)))
    }

    /// Writes a sparse encoding that is all said by its map, its levels and its widths.
    fn encoding(&mut self, encoding: Encoding<'c>) -> Option<String> {
        let (context, map, levels) = (self.context, encoding.map(), encoding.levels());
        let widths = (encoding.position_width(), encoding.coordinate_width());
        let narrow = Encoding::mapped(map, &levels).ok()?;
        narrow.with_widths(widths.0, widths.1).ok().filter(|&built| built == encoding)?;
        let named =
            [("vector", Encoding::vector(context)), ("csr", Encoding::csr(context)), ("csc", Encoding::csc(context))];
        let name = named.into_iter().find(|&(_, other)| other == narrow).map(|(name, _)| name);
        Some(self.constant(*encoding, name.filter(|&name| name != "vector").unwrap_or("encoding"), |writer| {
            let module = writer.dialect("sparse_tensor");
            let levels = format::array(levels.iter().map(|&level| write_level(&module, level)));
            let call = match name {
                Some(name) => format!("{name}(context)"),
                None if map.is_identity() && map.symbol_count() == 0 => format!("new(context, &{levels})?"),
                None => format!("mapped({}, &{levels})?", writer.map(map)),
            };
            let widths = if widths == (0, 0) { String::new() } else { format!(".with_widths{widths:?}?") };
            format!("*{module}::Encoding::{call}{widths}")
        }))
    }
}

/// Tells whether a parameter can be made by itself. An element of `#llvm.di_expression` parses only in place.
fn stands_alone(value: Attribute) -> bool {
    match value.cast::<ArrayAttribute>() {
        Some(array) => array.iter().all(stands_alone),
        None if dialect::parameters(value).is_some() => true,
        None => {
            let text = value.to_string();
            !text.starts_with('#') || Attribute::parse(value.context(), &text).is_ok()
        }
    }
}

fn write_level(module: &str, level: Level) -> String {
    let start = match level.format {
        LevelFormat::Dense => "DENSE".into(),
        LevelFormat::Compressed => "COMPRESSED".into(),
        LevelFormat::Singleton => "SINGLETON".into(),
        format => format!("new({module}::LevelFormat::{format:?})"),
    };
    let properties =
        [(!level.is_unique, ".non_unique()"), (!level.is_ordered, ".non_ordered()"), (level.is_soa, ".soa()")];
    let properties: String = properties.into_iter().filter_map(|(has, call)| has.then_some(call)).collect();
    format!("{module}::Level::{start}{properties}")
}
