//! How an attribute or a parameter of each kind is spelt, and what its default is.

use super::{Reader, predicate, table::Code};
use crate::{emit::field::enumeration_type, model::AttributeKind, read::last_segment};

impl Reader<'_> {
    /// Returns the source of a `Spelling`.
    pub fn spelling(&self, kind: &AttributeKind) -> Code {
        let untyped = |type_text: &str| format!("Untyped({})", self.constant(type_text));
        let variant = match kind {
            AttributeKind::Bool => untyped("i1"),
            AttributeKind::Integer(type_text) => untyped(type_text),
            AttributeKind::Float(width) => untyped(&format!("f{width}")),
            AttributeKind::String | AttributeKind::Symbol | AttributeKind::Array(_) => untyped("none"),
            AttributeKind::DenseArray(element) if element == "i32" || element == "i64" => {
                format!("DenseArray({})", self.constant(element))
            }
            AttributeKind::Enumeration { cpp_name, syntax: None } => {
                let name = enumeration_type(&self.dialect, cpp_name).replace("self::", "super::");
                format!("Case(<{name} as super::support::Enumeration>::DEFINITION)")
            }
            _ => "Full".into(),
        };
        Code(format!("Spelling::{variant}"))
    }

    /// Returns the spelling without a name that ODS gives to a type or attribute of ours where only it can stand.
    pub fn stripped_spelling(&self, class: &str) -> Option<Code> {
        let index = self.own_parametric(class)?;
        let record = self.parametrics[index];
        let is_never_empty = match record.text("assemblyFormat").trim_start() {
            // A type reads best in full. An attribute in full would take a colon after it for the start of its type.
            "" => record.is("AttrDef") && record.arguments("parameters").next().is_some(),
            format => format.starts_with(['`', '$']),
        };
        let has_type =
            record.arguments("parameters").any(|(it, _)| it.is_ok_and(|it| it.is("AttributeSelfTypeParameter")));
        (is_never_empty && !has_type).then(|| Code(format!("Spelling::Stripped(&PARAMETRICS[{index}])")))
    }

    /// Returns the constant for a default value that is written in C++.
    pub fn default_value(&self, owner: &str, kind: &AttributeKind, cpp: &str) -> Option<usize> {
        let supplied = self.generator.defaults.iter().find(|(known, _)| known == cpp).map(|(_, text)| text.clone());
        let text = supplied.or_else(|| self.translate(kind, cpp.trim()));
        if text.is_none() {
            self.remediable(
                format!("`{owner}` has the default value `{cpp}`, which mlirite cannot evaluate."),
                format!("Give it in MLIR's syntax, in build.rs, with `.default_value({cpp:?}, \"...\")`."),
            );
        }
        Some(self.constant(&text?))
    }

    fn translate(&self, kind: &AttributeKind, cpp: &str) -> Option<String> {
        // `T()` and `{}` are C++ for zero, or for nothing.
        let is_zero = cpp == "{}"
            || cpp
                .strip_suffix("()")
                .is_some_and(|class| !class.contains(['(', '.']) && !last_segment(class).starts_with("get"));
        let elements = || Some(if is_zero { "" } else { cpp.strip_prefix('{')?.strip_suffix('}')? });
        Some(match kind {
            AttributeKind::Bool if is_zero || cpp == "0" => "false".into(),
            AttributeKind::Bool if cpp == "1" => "true".into(),
            AttributeKind::Bool => cpp.parse::<bool>().ok()?.to_string(),
            AttributeKind::Integer(type_text) => format!("{} : {type_text}", if is_zero { 0 } else { signed(cpp)? }),
            AttributeKind::Float(width) => {
                let number = if is_zero { 0.0 } else { cpp.trim_end_matches(['f', 'F']).parse::<f64>().ok()? };
                format!("{:.17e} : f{width}", number.is_finite().then_some(number)?)
            }
            AttributeKind::String if is_zero => "\"\"".into(),
            AttributeKind::String => {
                let text = cpp.strip_prefix('"')?.strip_suffix('"')?;
                (!text.contains(['\\', '"'])).then(|| cpp.into())?
            }
            AttributeKind::Array(element) => {
                let parts = elements()?.split_terminator(',').map(|part| self.translate(element, part.trim()));
                format!("[{}]", parts.collect::<Option<Vec<_>>>()?.join(", "))
            }
            AttributeKind::DenseArray(element) => {
                let parts = elements()?.split_terminator(',').map(|part| Some(signed(part.trim())?.to_string()));
                let numbers = parts.collect::<Option<Vec<_>>>()?.join(", ");
                let element = if element == "bool" { "i1" } else { element };
                format!("array<{element}{}{numbers}>", if numbers.is_empty() { "" } else { ": " })
            }
            AttributeKind::Enumeration { cpp_name, syntax } => self.case(cpp_name, syntax.as_ref(), cpp)?,
            _ => return None,
        })
    }

    fn case(&self, enumeration: &str, syntax: Option<&(String, String)>, cpp: &str) -> Option<String> {
        let is_wanted = |record: &crate::Record| record.text("className") == last_segment(enumeration);
        let record = self.records.instances_of("EnumInfo").find(is_wanted)?;
        let named = |symbol| record.list("enumerants").find(|case| case.text("symbol") == last_segment(symbol));
        let cases = cpp.split('|').map(named).collect::<Option<Vec<_>>>()?;
        let keywords = cases.iter().map(|case| case.text("str")).collect::<Vec<_>>().join(record.text("separator"));
        let number = cases.iter().filter_map(|case| case.integer("value")).fold(0, |all, flag| all | flag);
        Some(match syntax {
            Some((before, after)) => format!("{before}{keywords}{after}"),
            None => format!("{number} : i{}", record.integer("bitwidth")?),
        })
    }
}

fn signed(literal: &str) -> Option<i64> {
    match literal.strip_prefix('-') {
        Some(magnitude) => Some(-predicate::integer(magnitude)?),
        None => predicate::integer(literal),
    }
}
