//! The Rust types and methods that stand for each form of field.

use super::documentation::attribute;
use crate::model::{Arity, AttributeKind, Dialect, Field, Role};

/// How a field is read and written.
pub struct Signature {
    /// The method of `support::Draft` and of `support::Fields` that does the work.
    pub method: &'static str,
    /// Type arguments for the method that reads, with their `::<>`.
    pub generics: String,
    /// The type that a setter takes.
    pub input: String,
    /// The type that a getter returns.
    pub output: String,
}

pub fn signature(dialect: &Dialect, field: &Field) -> Signature {
    let support = |name: &str| format!("support::{name}<'c>");
    let list = |element: &str| format!("impl support::List<{element}>");
    let option = |inner: &str| format!("support::Option<{inner}>");
    let vector = |inner: &str| format!("support::Vec<{inner}>");
    let (value, values, block) = (support("Value"), support("Values"), support("BlockRef"));
    let (any_type, region) = (support("Type"), support("RegionRef"));
    let mut generics = String::new();
    let (method, input, output) = match (&field.role, &field.arity) {
        (Role::Result(_), Arity::One) => ("result", format!("impl Into<{any_type}>"), value),
        (Role::Result(_), Arity::Optional) => ("optional_result", format!("impl Into<{any_type}>"), option(&value)),
        (Role::Result(_), _) => ("results", list(&any_type), values),
        (Role::Operand(_), Arity::One) => ("operand", value.clone(), value),
        (Role::Operand(_), Arity::Optional) => {
            ("optional_operand", format!("impl Into<{}>", option(&value)), option(&value))
        }
        (Role::Operand(_), Arity::Nested(_)) => ("nested_operands", list(&vector(&value)), vector(&values)),
        (Role::Operand(_), _) => ("operands", list(&value), values),
        (Role::Region, Arity::One) => ("region", support("Region"), region),
        (Role::Region, _) => ("regions", format!("impl IntoIterator<Item = {}>", support("Region")), vector(&region)),
        (Role::Successor, Arity::One) => ("successor", block.clone(), block),
        (Role::Successor, _) => ("successors", list(&block), vector(&block)),
        (Role::Attribute(kind) | Role::Property(kind), arity) => {
            let (marker, plain) = attribute_types(dialect, kind);
            generics = format!("::<{marker}>");
            let input = format!("impl support::IntoAttribute<'c, {marker}>");
            match (kind, arity) {
                (AttributeKind::Unit, _) => {
                    generics.clear();
                    ("flag", input, plain)
                }
                (_, Arity::Optional) => ("optional_attribute", input, option(&plain)),
                _ => ("attribute", input, plain),
            }
        }
    };
    Signature { method, generics, input, output }
}

/// Returns the marker in `support::kind` that selects the accepted Rust values, and the type that a getter returns.
pub fn attribute_types(dialect: &Dialect, kind: &AttributeKind) -> (String, String) {
    let (marker, plain) = match kind {
        AttributeKind::Any(_) => ("Any".into(), "support::Attribute<'c>".into()),
        AttributeKind::Unit | AttributeKind::Bool => ("Bool".into(), "bool".into()),
        AttributeKind::Integer(_) => ("Integer".into(), "i64".into()),
        AttributeKind::Float(_) => ("Float".into(), "f64".into()),
        AttributeKind::String => ("String".into(), "support::StringAttribute<'c>".into()),
        AttributeKind::Symbol => ("Symbol".into(), "support::SymbolAttribute<'c>".into()),
        AttributeKind::Type => ("Type".into(), "support::Type<'c>".into()),
        AttributeKind::AffineMap => ("AffineMap".into(), "support::AffineMap<'c>".into()),
        AttributeKind::Array(element) => {
            let (marker, plain) = attribute_types(dialect, element);
            (format!("Array<{marker}>"), format!("support::Vec<{plain}>"))
        }
        AttributeKind::DenseArray(element) => (format!("DenseArray<{element}>"), format!("&'c [{element}]")),
        AttributeKind::Enumeration { cpp_name, .. } => {
            let name = enumeration_type(dialect, cpp_name);
            (format!("Case<{name}>"), name)
        }
    };
    (format!("support::kind::{marker}"), plain)
}

pub fn enumeration_type(dialect: &Dialect, cpp_name: &str) -> String {
    format!("self::{}", dialect.enumeration(cpp_name).type_name)
}

/// Returns the `doc` attribute of a method that does something to a field.
pub fn describe(verb: &str, field: &Field) -> String {
    let noun = field.role.noun();
    let detail = if field.summary.is_empty() { String::new() } else { format!(": {}", field.summary) };
    attribute(&format!("{verb} the {noun} `{}`{detail}.", field.rust_name))
}
