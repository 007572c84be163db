//! Integers, floats and constants that are made of them.

use super::{attributes::Literal, format, writer::Writer};
use mlirite::ir::{Attribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute, ResourceAttribute, Type};

/// A constant with more elements than this gets a variable of its own.
const INLINE_ELEMENTS: usize = 8;

impl<'c> Writer<'c> {
    /// Writes a number of any type: as a Rust number if that stands for its type.
    pub fn number(&mut self, attribute: Attribute<'c>, hint: &str) -> Option<Literal> {
        let r#type = attribute.r#type();
        let name =
            (attribute.is::<IntegerAttribute>() || attribute.is::<FloatAttribute>()).then(|| r#type.to_string())?;
        let Some(code) = scalar(attribute) else { return Some(Literal::attribute(self.wide_number(attribute, hint)?)) };
        let digits = code.trim_end_matches("i128").trim_end_matches("i64");
        let rust = match name.as_str() {
            "i1" => return Some(Literal::new(code, "bool")),
            "i32" | "f64" => return Some(Literal::new(code, &name)),
            "f32" if code.starts_with("f64::") => return Some(Literal::new(code.replace("f64", "f32"), "f32")),
            "f32" => {
                return Some(Literal::new(
                    format!("{:?}f32", attribute.cast::<FloatAttribute>()?.value() as f32),
                    "f32",
                ));
            }
            "i8" | "i16" | "i64" | "i128" => &name,
            "index" if code.starts_with('-') => "isize",
            "index" => "usize",
            _ => {
                let constructor = if attribute.is::<FloatAttribute>() { "float" } else { "integer" };
                return Some(Literal::attribute(format!(
                    "{}::{constructor}({}, {code})",
                    self.ir("Attribute"),
                    self.r#type(r#type)
                )));
            }
        };
        Some(Literal::new(format!("{digits}{rust}"), rust))
    }

    /// Writes a number by its bits.
    fn wide_number(&mut self, attribute: Attribute<'c>, hint: &str) -> Option<String> {
        let (name, constructor, bits) = match attribute.cast::<FloatAttribute>() {
            Some(float) => ("FloatAttribute", "from_bits", format!("{:#x}", float.bits())),
            None => {
                let words = attribute.cast::<IntegerAttribute>()?.words().into_iter().map(|word| format!("{word:#x}"));
                ("IntegerAttribute", "from_words", format!("&{}", format::array(words)))
            }
        };
        Some(self.constant(attribute, hint, |writer| {
            format!("*{}::{constructor}({}, {bits})?", writer.ir(name), writer.r#type(attribute.r#type()))
        }))
    }

    /// Writes a dense constant whose elements Rust's numbers can give.
    pub fn dense(&mut self, dense: DenseElementsAttribute<'c>, hint: &str) -> Option<String> {
        if let Some(value) = dense.splat_value() {
            let value = scalar(value)?;
            return Some(format!("{}::splat({}, {value})", self.ir("Attribute"), self.r#type(dense.r#type())));
        }
        let values: Vec<_> = dense.iter().map(scalar).collect::<Option<_>>().filter(|_| !dense.is_empty())?;
        let Some(rust) = element_type(dense.shaped_type().element()) else {
            // Rust takes all the numbers for `i32`s or `f64`s, unless one has a suffix.
            let is_uniform = values.iter().all(|value| !value.contains('i'));
            return is_uniform.then(|| {
                self.constant(*dense, hint, |writer| {
                    let (name, r#type) = (writer.ir("DenseElementsAttribute"), writer.r#type(dense.r#type()));
                    format!("*{name}::from_elements({type}, {})?", format::array(values))
                })
            });
        };
        let values = typed_array(dense.iter(), rust)?;
        let call = |writer: &mut Self| {
            format!("{}::dense({}, &{values})", writer.ir("Attribute"), writer.r#type(dense.r#type()))
        };
        Some(if dense.len() > INLINE_ELEMENTS { self.constant(*dense, hint, call) } else { call(self) })
    }

    /// Writes a resource that has its data: as numbers if that gives it the same alignment, and else as bytes.
    pub fn resource(&mut self, resource: ResourceAttribute<'c>) -> Option<String> {
        let (alignment, bytes) = (resource.alignment()?, resource.bytes());
        Some(self.constant(*resource, &resource.name(), |writer| {
            let dense = DenseElementsAttribute::from_bytes(resource.r#type(), bytes).ok();
            let dense = dense.filter(|dense| !dense.is_empty() && dense.len() * alignment == bytes.len());
            let values =
                dense.and_then(|dense| typed_array(dense.iter(), element_type(dense.shaped_type().element())?));
            let (name, r#type) = (writer.ir("ResourceAttribute"), writer.r#type(resource.r#type()));
            let key = format::string(&resource.name());
            match values {
                Some(values) => format!("*{name}::new({type}, {key}, vec!{values})?"),
                None => format!("*{name}::from_bytes({type}, {key}, b\"{}\", {alignment})?", bytes.escape_ascii()),
            }
        }))
    }
}

/// Writes a number that gives the attribute back when it is converted to the attribute's type.
pub fn scalar(attribute: Attribute) -> Option<String> {
    if let Some(flag) = attribute.cast::<bool>() {
        return Some(flag.to_string());
    }
    if let Some(integer) = attribute.cast::<IntegerAttribute>() {
        return integer.value().ok().map(format::integer);
    }
    let float = attribute.cast::<FloatAttribute>()?;
    // The fewest digits that round to it: `0.1`, rather than the `f16` that is nearest to that.
    let mut shortened = (0..17).filter_map(|digits| format!("{:.digits$e}", float.value()).parse().ok());
    let value =
        shortened.find(|&value| FloatAttribute::new(float.r#type(), value).is_ok_and(|built| built == float))?;
    Some(float_literal(value, "f64"))
}

pub fn float_literal<T: Copy + Into<f64> + std::fmt::Debug>(value: T, rust: &str) -> String {
    match value.into() {
        f64::INFINITY => format!("{rust}::INFINITY"),
        f64::NEG_INFINITY => format!("{rust}::NEG_INFINITY"),
        number if number.is_nan() => format!("{rust}::NAN"),
        _ => format!("{value:?}"),
    }
}

/// Returns the Rust type whose slices hold elements of a type.
fn element_type(element: Type) -> Option<&'static str> {
    let name = element.to_string().replace("si", "i").replace("ui", "u").replace("index", "i64");
    let name = if element == Type::i1(element.context()) { "bool" } else { &name };
    ["bool", "f32", "f64", "i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"].into_iter().find(|&rust| rust == name)
}

/// Writes an array of a Rust type, which its first element gives unless Rust assumes it.
fn typed_array<'c>(elements: impl Iterator<Item = Attribute<'c>>, rust: &str) -> Option<String> {
    let element = |element: Attribute| match rust {
        "bool" | "f64" => scalar(element),
        "f32" => {
            scalar(element).and(element.cast()).map(|float: FloatAttribute| float_literal(float.value() as f32, rust))
        }
        _ => Some(element.cast::<IntegerAttribute>()?.value::<i128>().ok()?.to_string()),
    };
    Some(suffixed(elements.map(element).collect::<Option<_>>()?, rust))
}

fn suffixed(mut values: Vec<String>, rust: &str) -> String {
    if let Some(first) =
        values.first_mut().filter(|first| !["bool", "f64", "i32"].contains(&rust) && !first.contains("::"))
    {
        *first += rust;
    }
    format::array(values)
}

/// Writes the elements of a dense array. With `is_typed`, they say what their Rust type is.
pub fn dense_array(attribute: Attribute, is_typed: bool) -> Option<String> {
    macro_rules! attempt {
        ($($rust:ident: $write:expr),*) => {$(
            if let Some(elements) = attribute.cast::<&[$rust]>() {
                let values: Vec<_> = elements.iter().map($write).collect::<Option<_>>()?;
                return Some(match (is_typed, values.is_empty()) {
                    (false, _) => format::array(values),
                    (true, false) => suffixed(values, stringify!($rust)),
                    (true, true) => format!("[{}::default(); 0]", stringify!($rust)),
                });
            }
        )*};
    }
    fn plain(value: &impl ToString) -> Option<String> {
        Some(value.to_string())
    }
    attempt!(
        bool: plain, i8: plain, i16: plain, i32: plain, i64: plain,
        f32: |&value| (!value.is_nan()).then(|| float_literal(value, "f32")),
        f64: |&value| (!value.is_nan()).then(|| float_literal(value, "f64"))
    );
    None
}
