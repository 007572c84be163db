//! Turns TableGen records into the [`model`](crate::model).

mod attribute;
mod derivation;
mod enumeration;
pub(crate) mod operation;

use crate::{
    Error, Record, Records, Result,
    model::{Dialect, Documentation},
    names::{self, Scope},
};
use enumeration::Enumerations;
use std::collections::{BTreeMap, HashMap};

/// Reads the dialect with a namespace from the files that define it.
pub fn dialect(name: &str, files: &[Records]) -> Result<Dialect> {
    let is_ours = |dialect: &Record| dialect.text("name") == name;
    let record = files.iter().flat_map(|file| file.instances_of("Dialect")).find(is_ours);
    let record = record.ok_or_else(|| Error::new(format!("no dialect named `{name}` is defined")))?;
    let cpp_namespace = cpp_path(record.text("cppNamespace"));

    let mut enumerations = Enumerations::default();
    let mut operations = BTreeMap::new();
    for file in files {
        enumerations.add_all_within(file, cpp_namespace);
        for record in file.instances_of("Op").filter(|record| record.record("opDialect").is_some_and(|d| is_ours(&d))) {
            let operation = operation::read(record, &mut enumerations)?;
            operations.insert(operation.name.clone(), operation);
        }
    }
    let mut dialect = Dialect {
        name: name.into(),
        cpp_namespace: cpp_namespace.into(),
        documentation: documentation(record),
        operations: operations.into_values().collect(),
        enumerations: enumerations.finish(),
        registration: None,
    };
    make_names_unique(&mut dialect);
    Ok(dialect)
}

/// C++ keeps namesakes apart by namespace; in one Rust module they take their names in IR instead.
fn make_names_unique(dialect: &mut Dialect) {
    let mut counts = HashMap::<_, usize>::new();
    for operation in &dialect.operations {
        *counts.entry(operation.type_name.clone()).or_default() += 1;
    }
    let (mut types, mut functions) = (Scope::default(), Scope::default());
    for operation in &mut dialect.operations {
        if counts[&operation.type_name] > 1 {
            operation.type_name = names::camel(&operation.function_name) + "Operation";
        }
        operation.type_name = types.claim(operation.type_name.clone());
        operation.function_name = functions.claim(operation.function_name.clone());
    }
    for enumeration in &mut dialect.enumerations {
        enumeration.type_name = types.claim(enumeration.type_name.clone());
    }
}

/// Reads a record's `summary` and `description`.
pub fn documentation(record: Record) -> Documentation {
    Documentation { summary: one_line(record.text("summary")), description: record.text("description").into() }
}

/// Returns the Rust type for a `TypeDef` or an `AttrDef`.
pub(crate) fn class_type_name(record: Record) -> String {
    let class = record.text("cppClassName");
    names::camel(&class.strip_suffix("Attr").map_or(class.into(), |stem| format!("{stem}Attribute")))
}

pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Drops the padding and leading colons that ODS writes in some C++ names and not in others.
pub(crate) fn cpp_path(text: &str) -> &str {
    text.trim().trim_start_matches("::")
}

pub(crate) fn last_segment(cpp_name: &str) -> &str {
    cpp_name.rsplit("::").next().unwrap_or_default().trim()
}

/// Returns the argument of a C++ type, if it is an instance of one of some templates.
pub(crate) fn template_argument<'t>(cpp_type: &'t str, templates: &[&str]) -> Option<&'t str> {
    let (template, argument) = cpp_type.strip_suffix('>')?.split_once('<')?;
    templates.contains(&last_segment(template)).then(|| cpp_path(argument))
}
