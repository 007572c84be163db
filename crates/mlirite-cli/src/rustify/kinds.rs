//! Attributes in fields and parameters whose kind ODS gives.

use super::{
    attributes::{Literal, plain_text, uniform_array},
    format, numbers,
    writer::Writer,
};
use mlirite::{
    definition::Storage,
    dialect::support::AnyCase,
    ir::{
        ArrayAttribute, Attribute, FloatAttribute, IntegerAttribute, SymbolAttribute, UnitAttribute,
        kind::{Case, Kind},
    },
};
use mlirite_ods::{
    model::{self, AttributeKind, Dialect, Enumeration},
    names,
};

impl<'c> Writer<'c> {
    /// Writes a value for a field that knows what it holds, so that a number needs no type and a symbol is a string.
    pub fn of_kind(
        &mut self,
        value: Attribute<'c>,
        dialect: &Dialect,
        kind: &AttributeKind,
        storage: &'static Storage,
        hint: &str,
    ) -> Literal {
        let plain = match (kind, storage) {
            (AttributeKind::Any(_), _) => return self.literal(value, hint),
            (AttributeKind::Unit, _) => Some(Literal::new(value.is::<UnitAttribute>().to_string(), "bool")),
            (AttributeKind::Integer(spelling), _) if value.r#type().to_string() == *spelling => {
                let number = value.cast::<IntegerAttribute>().and_then(|integer| integer.value().ok());
                number.map(|number| Literal::new(format::integer(number), format::integer_type(number)))
            }
            (AttributeKind::Float(_), _) if value.is::<FloatAttribute>() => {
                numbers::scalar(value).map(|code| Literal::new(code, "f64"))
            }
            (AttributeKind::Symbol, _) => {
                let path = value.cast().map(SymbolAttribute::path).filter(|path| path.len() == 1);
                path.and_then(|path| plain_text(path[0])).map(|name| Literal::new(format::string(name), "str"))
            }
            (AttributeKind::DenseArray(_), _) => numbers::dense_array(value, false).map(|code| {
                let form = format!("[_; {}]", code.split(',').count() - usize::from(code == "[]"));
                Literal::new(code, &form)
            }),
            (AttributeKind::Enumeration { cpp_name, .. }, _) => {
                let case = Case::<AnyCase>::read(value, storage);
                let code = case.and_then(|AnyCase(number)| cases(dialect, dialect.enumeration(cpp_name), number));
                code.map(|code| Literal::new(code, cpp_name))
            }
            (AttributeKind::Array(kind), &Storage::Array(storage)) => value.cast().map(|array: ArrayAttribute<'c>| {
                let elements =
                    array.iter().map(|element| self.of_kind(element, dialect, kind, storage, hint)).collect();
                // What suits the field's kind need not suit `Attribute::new`, so a mixed array is written afresh.
                uniform_array(elements).unwrap_or_else(|_| self.array(array, hint, true))
            }),
            (AttributeKind::Bool | AttributeKind::String | AttributeKind::Type | AttributeKind::AffineMap, _) => {
                Some(self.literal(value, hint))
            }
            _ => None,
        };
        plain.unwrap_or_else(|| Literal::attribute(self.attribute(value, hint)))
    }
}

/// Writes the case or the flags with a number.
fn cases(dialect: &Dialect, enumeration: &Enumeration, number: u64) -> Option<String> {
    let path = |item: &str| format!("{}::{}::{item}", names::module(&dialect.name), enumeration.type_name);
    if let Some(case) = enumeration.cases.iter().find(|case| case.value == number) {
        return Some(path(&case.rust_name));
    }
    let is_set = |flag: &&model::Case| flag.value.is_power_of_two() && number & flag.value != 0;
    let flags = enumeration.cases.iter().filter(is_set);
    let is_covered = enumeration.separator.is_some() && flags.clone().fold(0, |all, flag| all | flag.value) == number;
    let paths: Vec<_> = flags.map(|flag| path(&flag.rust_name)).collect();
    is_covered.then(|| if paths.is_empty() { path("default()") } else { paths.join(" | ") })
}
