//! An upstream pass with values for its options.
//!
//! Values are checked here, because MLIR writes its complaints about them to stderr.

use super::{
    definition::{Arity, Definition, Kind, OptionDefinition},
    registry::suggestion,
    text,
};
use crate::{Error, Result};
use std::{fmt, mem};

#[derive(Clone)]
pub struct Invocation {
    pub definition: &'static Definition,
    /// Each option that is set, by its index, with its values as the user gave them.
    values: Vec<(usize, Vec<String>)>,
    pub is_trusted: bool,
}

/// Options in the form that MLIR reads.
#[derive(Default)]
pub struct Encoded {
    pub text: String,
    /// The pass, this one or one in an option, that runs scripts or loads files or code.
    pub unchecked: Option<&'static str>,
}

impl Invocation {
    pub fn new(definition: &'static Definition) -> Self {
        Self { definition, values: Vec::new(), is_trusted: false }
    }

    /// Reads the text between a pass's braces.
    pub fn parse(definition: &'static Definition, options: &str) -> Result<Self> {
        let mut invocation = Self::new(definition);
        for (name, value) in text::options(options)? {
            let index = definition.options.iter().position(|option| option.name == name);
            let names = definition.options.iter().map(|option| option.name);
            let index = index.ok_or_else(|| unknown_option(definition.name, name, names))?;
            let mut values = vec![value.to_string()];
            if definition.options[index].is_list() {
                // As in MLIR, a list that is given again grows.
                let earlier = invocation.values.iter_mut().find(|(other, _)| *other == index);
                values = earlier.map(|(_, earlier)| mem::take(earlier)).unwrap_or_default();
                values.extend(text::list(value)?.into_iter().map(String::from));
            }
            invocation.set(index, values);
        }
        invocation.encode().map(|_| invocation)
    }

    /// Sets an option, replacing what it held.
    pub fn with(mut self, index: usize, values: impl IntoIterator<Item = impl ToString>) -> Self {
        self.set(index, values.into_iter().map(|value| value.to_string()).collect());
        self
    }

    fn set(&mut self, index: usize, values: Vec<String>) {
        self.values.retain(|(other, _)| *other != index);
        self.values.push((index, values));
    }

    /// Lists each option that is set, with its values.
    pub fn options(&self) -> impl Iterator<Item = (&'static OptionDefinition, &[String])> {
        self.values.iter().map(|(index, values)| (&self.definition.options[*index], values.as_slice()))
    }

    pub fn encode(&self) -> Result<Encoded> {
        let pass = self.definition.name;
        let mut unchecked = self.definition.needs_trust.then_some(pass);
        let mut words = Vec::new();
        for (option, values) in self.options() {
            unchecked = unchecked.or(option.needs_trust.then_some(pass));
            let values = values.iter().map(|value| text::quote(&normalize(&option.kind, value, &mut unchecked)?));
            let values = values.collect::<Result<Vec<_>>>().and_then(|values| check_count(option, values));
            let values = values.map_err(|error| bad_option(pass, option.name, error))?;
            words.push(word(option, &values));
        }
        Ok(Encoded { text: words.join(" "), unchecked })
    }
}

fn check_count(option: &OptionDefinition, values: Vec<String>) -> Result<Vec<String>> {
    match (&option.arity, &values[..]) {
        (Arity::One | Arity::Many, _) | (Arity::Three, [_, _, _]) => Ok(values),
        (Arity::ThreeDistinct, [a, b, c]) if a != b && b != c && a != c => Ok(values),
        (Arity::Three, _) => Err(Error::new("there must be three values")),
        (Arity::ThreeDistinct, _) => Err(Error::new("there must be three values that differ")),
    }
}

fn normalize(kind: &Kind, value: &str, unchecked: &mut Option<&'static str>) -> Result<String> {
    let normal = match kind {
        Kind::Flag => flag(value).map(|flag| flag.to_string()),
        Kind::Integer(low, high) => {
            let number = value.strip_prefix("0x").map_or(value.parse(), |digits| i128::from_str_radix(digits, 16));
            number.ok().filter(|number| (low..=high).contains(&number)).map(|number| number.to_string())
        }
        Kind::Float => value.parse::<f64>().ok().map(|number| number.to_string()),
        Kind::Text => Some(value.into()),
        Kind::Name => (!value.is_empty()).then(|| value.into()),
        Kind::Choice(words) => words.contains(&value).then(|| value.into()),
        Kind::Pipeline(check) => {
            let inner = check(value)?;
            *unchecked = unchecked.or(inner.unchecked);
            Some(inner.text)
        }
    };
    normal.ok_or_else(|| Error::new(format!("`{value}` is not {}", kind.expectation())))
}

/// Reads a flag in any of MLIR's spellings. Its name alone sets it.
pub fn flag(value: &str) -> Option<bool> {
    match value {
        "" | "true" | "True" | "TRUE" | "1" => Some(true),
        "false" | "False" | "FALSE" | "0" => Some(false),
        _ => None,
    }
}

fn word(option: &OptionDefinition, quoted: &[String]) -> String {
    let (name, values) = (option.name, quoted.join(","));
    if option.is_list() { format!("{name}={{{values}}}") } else { format!("{name}={values}") }
}

pub fn bad_option(pass: &str, option: &str, cause: impl fmt::Display) -> Error {
    Error::new(format!("in the option `{option}` of `{pass}`: {cause}"))
}

pub fn unknown_option<'a>(pass: &str, option: &str, known: impl Iterator<Item = &'a str>) -> Error {
    Error::new(format!("the pass `{pass}` has no option `{option}`{}", suggestion(option, known)))
}

/// Writes pipeline text. Options that MLIR could not read are written as Rust would.
impl fmt::Debug for Invocation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let as_given = |(option, values): (_, &[String])| {
            word(option, &values.iter().map(|value| format!("{value:?}")).collect::<Vec<_>>())
        };
        let fallback = |_| self.options().map(as_given).collect::<Vec<_>>().join(" ");
        let options = self.encode().map_or_else(fallback, |encoded| encoded.text);
        formatter.write_str(self.definition.name)?;
        if options.is_empty() { Ok(()) } else { write!(formatter, "{{{options}}}") }
    }
}
