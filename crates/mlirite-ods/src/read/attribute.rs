//! Finds which Rust values stand for an attribute or a property.

use super::{Enumerations, cpp_path, last_segment};
use crate::{
    Record,
    format::{self, Element, Fields},
    model::AttributeKind,
};
use std::iter;

/// Reads the kind of an `Attr` record.
pub fn kind(record: Record, enumerations: &mut Enumerations) -> AttributeKind {
    // `OptionalAttr`, `ConfinedAttr` and the like wrap the attribute that matters.
    let base = iter::successors(Some(record), |record| record.record("baseAttr")).last().unwrap_or(record);
    if let Some((enumeration, syntax)) = enumeration(base) {
        return AttributeKind::Enumeration { cpp_name: enumerations.add(enumeration), syntax };
    }
    let storage = cpp_path(base.text("storageType"));
    let value_type = base.record("valueType");
    let any = || AttributeKind::Any(storage.into());
    match storage.strip_prefix("mlir::").unwrap_or(storage) {
        "UnitAttr" => AttributeKind::Unit,
        "BoolAttr" => AttributeKind::Bool,
        "IntegerAttr" => value_type.and_then(integer).unwrap_or_else(any),
        "FloatAttr" => match value_type.map(Record::name) {
            Some("F32") => AttributeKind::Float(32),
            Some("F64") => AttributeKind::Float(64),
            _ => any(),
        },
        "StringAttr" => AttributeKind::String,
        "FlatSymbolRefAttr" | "SymbolRefAttr" => AttributeKind::Symbol,
        "TypeAttr" => AttributeKind::Type,
        "AffineMapAttr" => AttributeKind::AffineMap,
        "ArrayAttr" => AttributeKind::Array(Box::new(match base.record("elementAttr") {
            Some(element) => kind(element, enumerations),
            None => AttributeKind::Any(String::new()),
        })),
        other => match other.strip_prefix("Dense").and_then(|rest| rest.strip_suffix("ArrayAttr")) {
            Some(element) if !element.is_empty() => AttributeKind::DenseArray(element.to_lowercase()),
            _ => any(),
        },
    }
}

/// Reads the kind of the attribute that a `Property` record converts to.
pub fn property_kind(record: Record, enumerations: &mut Enumerations) -> AttributeKind {
    let base = iter::successors(Some(record), |record| record.record("baseProperty")).last().unwrap_or(record);
    if let Some(enumeration) = base.record("enum") {
        return AttributeKind::Enumeration { cpp_name: enumerations.add(enumeration), syntax: None };
    }
    let scalar = |cpp_type: &str| match cpp_type {
        "bool" => AttributeKind::Bool,
        "int32_t" => AttributeKind::Integer("i32".into()),
        "int64_t" => AttributeKind::Integer("i64".into()),
        "std::string" => AttributeKind::String,
        _ => AttributeKind::Any(String::new()),
    };
    let storage = base.text("storageType");
    match storage.strip_prefix("std::optional<").and_then(|rest| rest.strip_suffix('>')) {
        // An optional property converts to an array of at most one element.
        Some(inner) => AttributeKind::Array(Box::new(scalar(inner))),
        None if base.is("_cls_UnitProp") => AttributeKind::Unit,
        None => scalar(storage),
    }
}

fn integer(value_type: Record) -> Option<AttributeKind> {
    if value_type.name() == "Index" {
        return Some(AttributeKind::Integer("index".into()));
    }
    let class = ["I", "SI", "UI"].into_iter().find(|class| value_type.is(class))?;
    Some(match (class, value_type.integer("bitwidth")?) {
        ("I", 1) => AttributeKind::Bool,
        (_, 65..) => return None,
        (_, width) => AttributeKind::Integer(format!("{}{width}", class.to_lowercase())),
    })
}

type Syntax = Option<(String, String)>;

/// Finds the `EnumInfo` behind an attribute, and how the attribute is spelt.
fn enumeration(attribute: Record) -> Option<(Record, Syntax)> {
    if attribute.is("EnumInfo") {
        return Some((attribute, None));
    }
    if let Some(enumeration) = attribute.record("enum") {
        return Some((enumeration, Some(syntax(attribute)?)));
    }
    // Some dialects wrap an enumeration in an `AttrDef` by hand, as its only parameter.
    if !attribute.is("DialectAttr") {
        return None;
    }
    let records = attribute.records();
    let class = cpp_path(attribute.text("storageType"));
    let definition = records.instances_of("AttrDef").find(|record| cpp_path(record.text("cppType")) == class)?;
    let [(Err(parameter), _)] = definition.arguments("parameters").collect::<Vec<_>>()[..] else { return None };
    let enumeration =
        records.instances_of("EnumInfo").find(|record| record.text("className") == last_segment(parameter))?;
    Some((enumeration, Some(syntax(definition)?)))
}

/// Splits an assembly format that is literals around one parameter. Any other format gives `None`.
fn syntax(attribute: Record) -> Syntax {
    let dialect = attribute.record("dialect")?.text("name");
    let mut sides = [format!("#{dialect}<{} ", attribute.text("mnemonic")), String::new()];
    let mut parameters = 0;
    for element in format::parse(attribute.text("assemblyFormat"), &AnyName).ok()?.0 {
        match element {
            Element::Space | Element::Newline => {}
            Element::Literal(text) => *sides.get_mut(parameters)? += &text,
            Element::Items(_) => parameters += 1,
            _ => return None,
        }
    }
    let [before, after] = sides;
    (parameters == 1).then(|| (before, after + ">"))
}

/// Takes any `$name` for the only parameter.
struct AnyName;

impl Fields for AnyName {
    fn slots(&self, word: &str) -> Option<Vec<usize>> {
        word.starts_with('$').then(|| vec![0])
    }
}
