//! Writes enumerations and bit flags.

use super::documentation::attribute;
use crate::model::Enumeration;

pub fn emit(output: &mut String, enumeration: &Enumeration) {
    let Enumeration { type_name, width, .. } = enumeration;
    if let Some(path) = &enumeration.defined_at {
        return line!(output, "pub use {path} as {type_name};\n");
    }
    let summary = if enumeration.summary.is_empty() { &enumeration.cpp_name } else { &enumeration.summary };
    let (kind, separator) = match &enumeration.separator {
        Some(separator) => ("flags", format!(", {separator:?}")),
        None => ("enumeration", String::new()),
    };
    line!(output, "support::{kind}! {{\n    {}\n    {type_name}({width}{separator}) {{", attribute(summary));
    for case in &enumeration.cases {
        line!(output, "        {} = {}, {:?};", case.rust_name, case.value, case.keyword);
    }
    line!(output, "    }}\n}}\n");
}
