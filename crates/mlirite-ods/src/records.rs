//! TableGen records, as `llvm-tblgen --dump-json` gives them.

use serde_json::{Value, value::RawValue};
use std::{cell::OnceCell, collections::HashMap};

/// All records of one file. Few of them matter, so each is parsed when first used.
pub struct Records(HashMap<String, (Box<RawValue>, OnceCell<Value>)>);

impl Records {
    pub(crate) fn parse(json: &[u8]) -> serde_json::Result<Self> {
        let texts: HashMap<String, Box<RawValue>> = serde_json::from_slice(json)?;
        Ok(Self(texts.into_iter().map(|(name, text)| (name, (text, OnceCell::new()))).collect()))
    }

    /// Returns the record with a name.
    pub fn get(&self, name: &str) -> Option<Record<'_>> {
        let (text, parsed) = self.0.get(name)?;
        let fields = parsed.get_or_init(|| serde_json::from_str(text.get()).expect("a raw value is valid JSON"));
        Some(Record { records: self, fields })
    }

    /// Returns the records that derive from a class.
    pub fn instances_of(&self, class: &str) -> impl Iterator<Item = Record<'_>> + use<'_> {
        let names = self.get("!instanceof").and_then(|index| index.fields[class].as_array());
        names.into_iter().flatten().filter_map(|name| self.get(name.as_str()?))
    }
}

/// One record. A field that is missing or unset reads as empty.
#[derive(Clone, Copy)]
pub struct Record<'r> {
    records: &'r Records,
    fields: &'r Value,
}

impl<'r> Record<'r> {
    /// Returns the records of the file that this one came from.
    pub fn records(self) -> &'r Records {
        self.records
    }

    /// Returns the name after `def`.
    pub fn name(self) -> &'r str {
        self.text("!name")
    }

    /// Tells whether the record derives from a class.
    pub fn is(self, class: &str) -> bool {
        self.texts("!superclasses").any(|name| name == class)
    }

    /// Returns a `string` or `code` field.
    pub fn text(self, field: &str) -> &'r str {
        self.fields[field].as_str().unwrap_or_default()
    }

    /// Returns a `list<string>` field.
    pub fn texts(self, field: &str) -> impl Iterator<Item = &'r str> + use<'r> {
        self.fields[field].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    /// Returns an `int` field.
    pub fn integer(self, field: &str) -> Option<i64> {
        self.fields[field].as_i64()
    }

    /// Returns a `bit` field.
    pub fn flag(self, field: &str) -> bool {
        self.integer(field).is_some_and(|bit| bit != 0)
    }

    /// Returns a field that names another record.
    pub fn record(self, field: &str) -> Option<Self> {
        self.resolve(&self.fields[field])
    }

    /// Returns a field that lists records.
    pub fn list(self, field: &str) -> impl Iterator<Item = Self> + use<'r> {
        self.fields[field].as_array().into_iter().flatten().filter_map(move |value| self.resolve(value))
    }

    /// Returns the arguments of a `dag` field, each with its `$name`. One that is not a record is given as its text.
    pub fn arguments(self, field: &str) -> impl Iterator<Item = (Result<Self, &'r str>, &'r str)> + use<'r> {
        self.fields[field]["args"].as_array().into_iter().flatten().map(move |pair| {
            let value = self.resolve(&pair[0]).ok_or(pair[0].as_str().unwrap_or_default());
            (value, pair[1].as_str().unwrap_or_default())
        })
    }

    fn resolve(self, value: &Value) -> Option<Self> {
        self.records.get(value["def"].as_str()?)
    }
}
