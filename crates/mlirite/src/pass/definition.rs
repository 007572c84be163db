//! What is known of an upstream pass before it is made.

use super::inner::Inner;
use crate::{Result, raw::pass::Source};

pub struct Definition {
    pub name: &'static str,
    /// The name by which MLIR heads a dump of the IR.
    pub title: &'static str,
    #[cfg_attr(not(feature = "driver"), allow(dead_code))]
    pub summary: &'static str,
    pub source: Source,
    pub anchor: Anchor<'static>,
    pub options: &'static [OptionDefinition],
    pub needs_trust: bool,
    /// Registers the passes that MLIR looks up by name for this one. Only through this pointer are they all linked.
    pub prepare: Option<fn()>,
}

/// The operations that a pass can run on.
#[derive(Clone, Copy)]
pub enum Anchor<'a> {
    Any,
    #[allow(dead_code, reason = "only some features bring such a pass")]
    Function,
    Operation(&'a str),
}

pub struct OptionDefinition {
    pub name: &'static str,
    #[cfg_attr(not(feature = "driver"), allow(dead_code))]
    pub description: &'static str,
    pub kind: Kind,
    pub arity: Arity,
    pub needs_trust: bool,
}

/// How many values an option holds.
#[derive(PartialEq)]
#[allow(dead_code, reason = "only some features bring each")]
pub enum Arity {
    One,
    Many,
    Three,
    ThreeDistinct,
}

impl OptionDefinition {
    pub fn is_list(&self) -> bool {
        self.arity != Arity::One
    }
}

/// What an option holds.
#[allow(dead_code, reason = "only some features bring each")]
pub enum Kind {
    Flag,
    /// An integer from the first number to the second.
    Integer(i128, i128),
    Float,
    Text,
    /// Text that is not empty.
    Name,
    Choice(&'static [&'static str]),
    /// Pipeline text, and the function that checks it.
    Pipeline(fn(&str) -> Result<Inner>),
}

impl Kind {
    /// Says what a value must be.
    pub fn expectation(&self) -> String {
        match self {
            Self::Flag => "`true` or `false`".into(),
            Self::Integer(low, high) => format!("an integer from {low} to {high}"),
            Self::Float => "a number".into(),
            Self::Text => "text".into(),
            Self::Name => "a name".into(),
            Self::Choice(words) => format!("one of `{}`", words.join("`, `")),
            Self::Pipeline(_) => "a pipeline".into(),
        }
    }
}
