//! Types. Each gets a variable that is named after its text.

use super::{format, writer::Writer};
use mlirite::ir::{
    AffineMap, Attribute, ComplexType, FloatType, FunctionType, GraphType, IndexType, IntegerAttribute, IntegerType,
    MemRefType, NoneType, ShapedType, Signedness, StridedLayoutAttribute, TensorType, TupleType, Type,
    UnrankedMemRefType, UnrankedTensorType, VectorType,
};

/// The types that have a constructor of their own name.
const NAMED: &[&str] = &["bf16", "f16", "f32", "f64", "i1", "i8", "i16", "i32", "i64", "i128", "index", "none"];

impl<'c> Writer<'c> {
    /// Returns the variable that holds a type.
    pub fn r#type(&mut self, r#type: Type<'c>) -> String {
        if let Some(known) = self.constants.get(&r#type.into()) {
            return known.clone();
        }
        self.constant(r#type.into(), &hint(r#type), |writer| {
            let plain = writer
                .scalar_type(r#type)
                .or_else(|| writer.shaped_type(r#type))
                .or_else(|| writer.composite_type(r#type));
            plain.or_else(|| writer.dialect_type(r#type)).unwrap_or_else(|| {
                format!("{}::parse(context, {})?", writer.ir("Type"), format::string(&r#type.to_string()))
            })
        })
    }

    /// Returns the expression for a list of types.
    pub fn type_list(&mut self, types: Vec<Type<'c>>) -> String {
        format::list(types.into_iter().map(|r#type| self.r#type(r#type)))
    }

    fn scalar_type(&mut self, r#type: Type<'c>) -> Option<String> {
        let is_scalar = r#type.is::<IntegerType>()
            || r#type.is::<FloatType>()
            || r#type.is::<IndexType>()
            || r#type.is::<NoneType>();
        let text = is_scalar.then(|| r#type.to_string())?;
        let call = if NAMED.contains(&text.as_str()) {
            format!("{text}(context)")
        } else if let Some(integer) = r#type.cast::<IntegerType>() {
            let constructor = match integer.signedness() {
                Signedness::Signless => "integer",
                Signedness::Signed => "signed",
                Signedness::Unsigned => "unsigned",
            };
            format!("{constructor}(context, {})", integer.width())
        } else {
            let format = r#type.cast::<FloatType>()?.format()?;
            format!("float(context, {}::{format:?})", self.ir("FloatFormat"))
        };
        Some(format!("{}::{call}", self.ir("Type")))
    }

    fn shaped_type(&mut self, r#type: Type<'c>) -> Option<String> {
        let shaped = r#type.cast::<ShapedType>()?;
        let mut refinements = String::new();
        let (name, short) = if let Some(vector) = r#type.cast::<VectorType>() {
            if vector.scalable().contains(&true) {
                refinements += &format!(".with_scalable({:?})?", vector.scalable());
            }
            ("VectorType", Some("vector"))
        } else if let Some(tensor) = r#type.cast::<TensorType>() {
            refinements.extend(
                tensor.encoding().map(|encoding| format!(".with_encoding({})?", self.attribute(encoding, "encoding"))),
            );
            ("TensorType", Some("tensor"))
        } else if let Some(memref) = r#type.cast::<MemRefType>() {
            refinements = self.layout(memref) + &self.memory_space(memref.memory_space());
            ("MemRefType", Some("memref"))
        } else if let Some(memref) = r#type.cast::<UnrankedMemRefType>() {
            refinements = self.memory_space(memref.memory_space());
            ("UnrankedMemRefType", None)
        } else {
            r#type.is::<UnrankedTensorType>().then_some(("UnrankedTensorType", None))?
        };
        let shape = shaped.shape().map(|shape| sizes(&shape) + ", ").unwrap_or_default();
        let element = self.r#type(shaped.element());
        Some(match short.filter(|_| refinements.is_empty()) {
            Some(short) => format!("{}::{short}({shape}{element})", self.ir("Type")),
            None => format!("*{}::new({shape}{element})?{refinements}", self.ir(name)),
        })
    }

    fn layout(&mut self, memref: MemRefType<'c>) -> String {
        match memref.layout().cast::<StridedLayoutAttribute>() {
            Some(strided) => format!(".with_strides({})?", strides(strided)),
            None if memref.layout() == AffineMap::identity(self.context, memref.rank()).into() => String::new(),
            None => format!(".with_layout({})?", self.attribute_like(memref.layout(), "layout")),
        }
    }

    fn memory_space(&mut self, space: Option<Attribute<'c>>) -> String {
        let Some(space) = space else { return String::new() };
        let number = space.cast::<IntegerAttribute>().filter(|_| space.r#type() == Type::i64(self.context));
        let number = number.and_then(|number| number.value().ok()).map(format::integer);
        format!(".with_memory_space({})?", number.unwrap_or_else(|| self.attribute(space, "memory_space")))
    }

    fn composite_type(&mut self, r#type: Type<'c>) -> Option<String> {
        if let Some(function) = r#type.cast::<FunctionType>() {
            let (inputs, results) = (self.type_list(function.inputs()), self.type_list(function.results()));
            return Some(format!("*{}::new(context, {inputs}, {results})", self.ir("FunctionType")));
        }
        if let Some(graph) = r#type.cast::<GraphType>() {
            let (inputs, results) = (self.type_list(graph.inputs()), self.type_list(graph.results()));
            return Some(format!("*{}::new(context, {inputs}, {results})", self.ir("GraphType")));
        }
        if let Some(tuple) = r#type.cast::<TupleType>() {
            return Some(format!("*{}::new(context, {})?", self.ir("TupleType"), self.type_list(tuple.elements())));
        }
        let element = r#type.cast::<ComplexType>()?.element();
        Some(format!("*{}::new({})?", self.ir("ComplexType"), self.r#type(element)))
    }
}

/// Writes the strides and the offset of a layout, as arguments.
pub fn strides(layout: StridedLayoutAttribute) -> String {
    format!("{}, {}", sizes(&layout.strides()), layout.offset().map_or("None".into(), |offset| offset.to_string()))
}

/// Writes plain numbers, unless one is dynamic. An empty array still needs a type for its elements.
fn sizes<T: Copy + std::fmt::Debug>(sizes: &[Option<T>]) -> String {
    match sizes.iter().copied().collect::<Option<Vec<_>>>() {
        Some(numbers) if numbers.is_empty() => "[0; 0]".into(),
        Some(numbers) => format!("{numbers:?}"),
        None => format!("{sizes:?}"),
    }
}

/// `tensor<?x4xf32>` gives `tensor_nx4xf32`, and `!llvm.ptr<1>` gives `ptr`.
fn hint(r#type: Type) -> String {
    if r#type.is::<FunctionType>() || r#type.is::<GraphType>() {
        return "signature".into();
    }
    let text = r#type.to_string().to_lowercase();
    let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    match text.strip_prefix('!') {
        Some(text) => {
            text.split(|character| !is_word(character)).filter(|word| !word.is_empty()).nth(1).unwrap_or("type").into()
        }
        None => text.split([',', '!']).next().unwrap_or_default().replace('?', "n").replace(['[', ']'], ""),
    }
}
