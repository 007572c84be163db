//! Finds the Rust form and the spelling of a parameter from its C++ type.

use crate::{
    Record, Records,
    model::{AttributeKind, Dialect, Enumeration},
    names::{Scope, snake},
    read::{cpp_path, last_segment, template_argument},
};
use std::collections::BTreeMap;

/// A parameter of a type or an attribute.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Parameter {
    /// The name in ODS.
    pub name: String,
    /// The name of its getter and its setter.
    pub rust_name: String,
    /// The attribute that holds it. `Any` names the wrapper of its class, if the dialect has one.
    pub kind: AttributeKind,
    /// A `Spelling` of `mlirite::dialect::parametric`, as source.
    pub(super) spelling: String,
    /// Whether only the builder sets it.
    pub is_optional: bool,
    /// The text of its value when it is left out, if that is known.
    pub(super) default: Option<String>,
}

pub const OWN_TYPE: &str = "OwnType";

/// What a parameter's C++ type can name.
pub struct Known<'a> {
    pub dialect: &'a Dialect,
    /// The Rust type for each C++ class.
    pub wrappers: &'a BTreeMap<&'a str, String>,
    pub records: &'a Records,
}

impl Known<'_> {
    /// Reads a parameter that is a record, or just the name of a C++ type.
    pub fn parameter(&self, parameter: Result<Record, &str>, name: &str, scope: &mut Scope) -> Option<Parameter> {
        let (cpp_type, record) =
            (cpp_path(parameter.map_or_else(|text| text, |it| it.text("cppType"))), parameter.ok());
        let (is, text) =
            (|class| record.is_some_and(|it| it.is(class)), |field| record.map_or("", |it| it.text(field)));
        let inner = template_argument(cpp_type, &["optional"]);
        let (kind, spelling) = match () {
            () if is("AttributeSelfTypeParameter") => (AttributeKind::Type, OWN_TYPE.into()),
            () if is("LLVM_DIParameter") => (AttributeKind::String, "Keyword".into()),
            () if !text("parser").is_empty() && !is("EnumParameter") => return None,
            () => self.class(inner.unwrap_or(cpp_type), !text("parser").is_empty())?,
        };
        let is_optional = !text("defaultValue").is_empty() && spelling != OWN_TYPE;
        let default = self.default(&kind, &spelling, text("defaultValue")).filter(|_| is_optional && inner.is_none());
        Some(Parameter { name: name.into(), rust_name: scope.claim(snake(name)), kind, spelling, is_optional, default })
    }

    fn class(&self, cpp_type: &str, has_own_parser: bool) -> Option<(AttributeKind, String)> {
        if let Some(element) = template_argument(cpp_type, &["ArrayRef"]) {
            let (kind, spelling) = self.class(element, false)?;
            return Some((AttributeKind::Array(kind.into()), format!("List(&{spelling})")));
        }
        if let Some(enumeration) = self.enumeration(cpp_type) {
            let is_quoted = |record: Record| {
                record.text("className") == last_segment(cpp_type) && record.flag("printBitEnumQuoted")
            };
            let is_one_string = !has_own_parser && self.records.instances_of("BitEnumBase").any(is_quoted);
            let kind = AttributeKind::Enumeration { cpp_name: enumeration.cpp_name.clone(), syntax: None };
            return Some((kind, if is_one_string { "Flags" } else { "Case" }.into()));
        }
        let integer = |spelling: &str| (AttributeKind::Integer(spelling.into()), "Integer");
        let (kind, spelling) = match last_segment(cpp_type) {
            "bool" => (AttributeKind::Bool, "Bool"),
            "int" | "int32_t" => integer("si32"),
            "int64_t" => integer("si64"),
            "unsigned" | "unsigned int" | "uint32_t" => integer("ui32"),
            "uint64_t" => integer("ui64"),
            "StringRef" => (AttributeKind::String, "String"),
            name if name.ends_with("Type") || name.ends_with("TypeInterface") => (AttributeKind::Type, "Type"),
            name if ["Attr", "Attribute", "AttrInterface", "Loc"].iter().any(|end| name.ends_with(end)) => {
                (self.attribute(cpp_type), "Attribute")
            }
            _ => return None,
        };
        Some((kind, spelling.into()))
    }

    fn attribute(&self, cpp_type: &str) -> AttributeKind {
        match last_segment(cpp_type) {
            "ArrayAttr" => AttributeKind::Array(AttributeKind::Any(String::new()).into()),
            "BoolAttr" => AttributeKind::Bool,
            "DenseI32ArrayAttr" => AttributeKind::DenseArray("i32".into()),
            "DenseI64ArrayAttr" => AttributeKind::DenseArray("i64".into()),
            "FlatSymbolRefAttr" | "SymbolRefAttr" => AttributeKind::Symbol,
            "StringAttr" => AttributeKind::String,
            "TypeAttr" => AttributeKind::Type,
            _ => {
                let wrapper = self.wrappers.iter().find(|(class, _)| names(cpp_type, class));
                AttributeKind::Any(wrapper.map(|(_, wrapper)| wrapper.clone()).unwrap_or_default())
            }
        }
    }

    fn enumeration(&self, cpp_type: &str) -> Option<&Enumeration> {
        self.dialect.enumerations.iter().find(|enumeration| names(cpp_type, &enumeration.cpp_name))
    }

    /// Translates a default from C++, if it is a plain one.
    fn default(&self, kind: &AttributeKind, spelling: &str, cpp: &str) -> Option<String> {
        let is_zero = cpp.ends_with("()");
        match (kind, spelling) {
            (_, "Bool" | "Integer") if is_zero => Some(if spelling == "Bool" { "false" } else { "0" }.into()),
            (_, "Bool" | "Integer") => (cpp.parse::<bool>().is_ok() || cpp.parse::<i64>().is_ok()).then(|| cpp.into()),
            (_, "String") => Some(cpp.strip_prefix('"')?.strip_suffix('"')?.into()),
            (AttributeKind::Enumeration { cpp_name, .. }, _) if is_zero => {
                let enumeration = self.enumeration(cpp_name)?;
                let zero = enumeration.cases.iter().find(|case| case.value == 0).map(|case| case.keyword.clone());
                zero.or(enumeration.separator.as_ref().map(|_| "\"\"".into()))
            }
            _ => spelling.starts_with("List").then(String::new),
        }
    }
}

/// Tells whether a C++ name, which may lack its outer namespaces, can stand for a qualified one.
fn names(name: &str, qualified: &str) -> bool {
    qualified.strip_suffix(name).is_some_and(|outer| outer.is_empty() || outer.ends_with("::"))
}
