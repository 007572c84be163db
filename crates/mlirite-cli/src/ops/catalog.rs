//! What the generator knew of each dialect when the command was built.

use mlirite_ods::{
    model::{Dialect, Operation},
    names,
    parametric::Parametric,
};
use std::{collections::HashMap, rc::Rc};

/// Names with their models as JSON, sorted. Each is apart so that a run decodes only what it meets.
type Table = &'static [(&'static str, &'static str)];

static DIALECTS: Table = include!(concat!(env!("OUT_DIR"), "/dialects.rs"));
static OPERATIONS: Table = include!(concat!(env!("OUT_DIR"), "/operations.rs"));
static PARAMETRICS: Table = include!(concat!(env!("OUT_DIR"), "/parametrics.rs"));

const STORED: &str = "the build script stored the model";

/// An operation with its dialect, whose own list of operations is left empty.
pub struct Entry {
    pub dialect: Rc<Dialect>,
    pub operation: Operation,
}

/// What has been decoded.
#[derive(Default)]
pub struct Catalog {
    dialects: HashMap<&'static str, Rc<Dialect>>,
    entries: HashMap<&'static str, Rc<Entry>>,
}

impl Catalog {
    /// Returns the entry of an operation that ODS defines.
    pub fn get(&mut self, name: &str) -> Option<Rc<Entry>> {
        let (name, json) = find(OPERATIONS, name)?;
        let dialect = self.dialect(name.split_once('.')?.0)?;
        let decode = || Rc::new(Entry { dialect, operation: serde_json::from_str(json).expect(STORED) });
        Some(self.entries.entry(name).or_insert_with(decode).clone())
    }

    /// Returns a dialect's type or attribute, by a name such as `!pdl.range` or `#gpu.thread`.
    pub fn parametric(&mut self, name: &str) -> Option<(Rc<Dialect>, Parametric)> {
        let (dialect, parametric) = serde_json::from_str(find(PARAMETRICS, name)?.1).expect(STORED);
        Some((self.dialect(dialect)?, parametric))
    }

    fn dialect(&mut self, name: &str) -> Option<Rc<Dialect>> {
        let (name, json) = find(DIALECTS, name)?;
        Some(self.dialects.entry(name).or_insert_with(|| Rc::new(serde_json::from_str(json).expect(STORED))).clone())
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
}
