//! Reads enumerations and bit flags.

use super::{cpp_path, one_line};
use crate::{
    Record, Records,
    model::{Case, Enumeration},
    names::{self, Scope},
};
use std::collections::BTreeMap;

/// The enumerations met so far, by C++ name.
#[derive(Default)]
pub struct Enumerations(BTreeMap<String, Enumeration>);

impl Enumerations {
    /// Adds an `EnumInfo` record and returns its C++ name.
    pub fn add(&mut self, record: Record) -> String {
        let cpp_name = format!("{}::{}", cpp_path(record.text("cppNamespace")), record.text("className"));
        self.0.entry(cpp_name.clone()).or_insert_with(|| read(record, cpp_name.clone()));
        cpp_name
    }

    /// Adds each enumeration of a C++ namespace, whether or not an operation uses it.
    pub fn add_all_within(&mut self, file: &Records, namespace: &str) {
        for record in file.instances_of("EnumInfo") {
            if cpp_path(record.text("cppNamespace")) == namespace {
                self.add(record);
            }
        }
    }

    pub fn finish(self) -> Vec<Enumeration> {
        self.0.into_values().collect()
    }
}

fn read(record: Record, cpp_name: String) -> Enumeration {
    let is_flags = record.is("BitEnumBase");
    let mut scope = Scope::default();
    let cases = record.list("enumerants").map(|case| {
        let symbol = case.text("symbol");
        Case {
            rust_name: scope.claim(if is_flags { names::constant(symbol) } else { names::camel(&unshout(symbol)) }),
            keyword: case.text("str").into(),
            value: case.integer("value").unwrap_or_default() as u64,
        }
    });
    Enumeration {
        cpp_name,
        type_name: names::camel(record.text("className")),
        defined_at: None,
        summary: one_line(record.text("summary")),
        width: record.integer("bitwidth").unwrap_or(32) as u32,
        separator: is_flags.then(|| record.text("separator").into()),
        cases: cases.collect(),
    }
}

/// `ADD` becomes the variant `Add`.
fn unshout(symbol: &str) -> String {
    if symbol.contains(char::is_lowercase) { symbol.into() } else { symbol.to_lowercase() }
}
