//! The tables of `mlirite::define::table`, in types whose `Debug` output is the Rust source of the real ones.
#![allow(dead_code, reason = "`Debug` reads the fields")]

pub use crate::{format::Element, source::Slice};
use std::fmt;

/// Rust source.
#[derive(Clone, Eq, PartialEq)]
pub struct Code(pub String);

impl fmt::Debug for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Expression {
    Integer(i64),
    Text(String),
    Variable(usize),
    Field(usize),
    Constant(usize),
    Apply(Code, Slice<Expression>),
}

impl Expression {
    /// What a constraint is about.
    pub const SUBJECT: Self = Self::Variable(0);
    /// The operation, type or attribute that is being checked.
    pub const WHOLE: Self = Self::Variable(1);

    pub fn apply(function: impl Into<String>, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::Apply(Code(function.into()), arguments.into_iter().collect())
    }
}

#[derive(Debug)]
pub struct Constraint {
    pub summary: String,
    pub predicate: Expression,
}

#[derive(Debug)]
pub struct Rule {
    pub name: String,
    pub constraint: Constraint,
    pub is_optional: bool,
    pub default: Option<usize>,
    pub spelling: Code,
}

/// How the types of some fields follow from others, in the order in which to work them out.
pub type Derivations = Slice<(usize, Expression)>;

#[derive(Debug)]
pub enum Syntax {
    Generic,
    FunctionLike,
    Format(Slice<Element>, Derivations),
}
