//! What the generator knew of each operation when the command was built.

use mlirite_ods::{
    model::{Dialect, Enumeration, Operation},
    names,
};
use std::{collections::HashMap, rc::Rc};

/// Names with their models as JSON, sorted. Each is apart so that a run decodes only what it meets.
type Table = &'static [(&'static str, &'static str)];

static DIALECTS: Table = include!(concat!(env!("OUT_DIR"), "/dialects.rs"));
static OPERATIONS: Table = include!(concat!(env!("OUT_DIR"), "/operations.rs"));

/// An operation with its dialect, whose own list of operations is left empty.
pub struct Entry {
    pub dialect: Rc<Dialect>,
    pub operation: Operation,
}

/// The entries that have been decoded.
#[derive(Default)]
pub struct Catalog {
    dialects: HashMap<&'static str, Rc<Dialect>>,
    entries: HashMap<&'static str, Rc<Entry>>,
}

impl Catalog {
    /// Returns the entry of an operation that ODS defines.
    pub fn get(&mut self, name: &str) -> Option<Rc<Entry>> {
        const STORED: &str = "the build script stored the model";
        let (name, operation) = find(OPERATIONS, name)?;
        let (namespace, dialect) = find(DIALECTS, name.split_once('.')?.0)?;
        let dialect =
            self.dialects.entry(namespace).or_insert_with(|| Rc::new(serde_json::from_str(dialect).expect(STORED)));
        let decode =
            || Rc::new(Entry { dialect: dialect.clone(), operation: serde_json::from_str(operation).expect(STORED) });
        Some(self.entries.entry(name).or_insert_with(decode).clone())
    }
}

fn find(table: Table, name: &str) -> Option<(&'static str, &'static str)> {
    table.binary_search_by_key(&name, |&(name, _)| name).ok().map(|index| table[index])
}

impl Entry {
    /// Returns the path of an item of its dialect's module, from `mlirite::dialect`.
    pub fn path(&self, item: &str) -> String {
        format!("{}::{item}", names::module(&self.dialect.name))
    }

    /// Returns the Rust for the case or the flags with a number.
    pub fn case(&self, enumeration: &Enumeration, number: u64) -> Option<String> {
        let exact = enumeration.cases.iter().find(|case| case.value == number);
        let cases: Vec<_> = match exact {
            Some(case) => vec![case],
            None => enumeration
                .cases
                .iter()
                .filter(|case| case.value.is_power_of_two() && number & case.value != 0)
                .collect(),
        };
        let paths: Vec<_> =
            cases.iter().map(|case| self.path(&format!("{}::{}", enumeration.type_name, case.rust_name))).collect();
        match enumeration.separator {
            None => exact.map(|_| paths.concat()),
            Some(_) if cases.is_empty() && number == 0 => {
                Some(self.path(&format!("{}::default()", enumeration.type_name)))
            }
            Some(_) => (cases.iter().map(|case| case.value).fold(0, |all, flag| all | flag) == number)
                .then(|| paths.join(" | ")),
        }
    }
}
