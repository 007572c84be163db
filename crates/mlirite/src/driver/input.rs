//! Reads a file as editors save it.

use crate::{Context, Error, Result, ir::Module};
use encoding_rs::{Encoding, UTF_8};
use std::{
    fs,
    io::{self, Read},
    path::Path,
};

/// The text of a file, or of standard input.
#[derive(Debug)]
pub struct Input {
    /// The name that diagnostics give it.
    pub name: String,
    /// Its text, with no byte-order mark.
    pub text: String,
}

impl Input {
    /// Reads UTF-8, or UTF-16 that has a byte-order mark. The path `-` is standard input.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let (name, outcome) = match path.to_str() {
            Some("-") => ("<stdin>".into(), io::stdin().read_to_end(&mut bytes)),
            _ => (path.display().to_string(), fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))),
        };
        outcome.map_err(|error| Error::new(format!("cannot read `{name}`: {error}")))?;
        let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
        let text = text.ok_or_else(|| Error::new(format!("`{name}` is not valid {}", encoding.name())))?.into();
        Ok(Self { name, text })
    }

    /// Parses and verifies it.
    pub fn parse<'c>(&self, context: &'c Context) -> Result<Module<'c>> {
        Module::parse_named(context, &self.text, &self.name)
    }
}
