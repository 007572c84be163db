//! The tables of `mlirite::define::table`, in types whose `Debug` output is the Rust source of the real ones.
#![allow(dead_code, reason = "`Debug` reads the fields")]

use std::fmt;

/// Rust source.
#[derive(Clone, Eq, PartialEq)]
pub struct Code(pub String);

impl fmt::Debug for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// A `&'static [T]`.
#[derive(Clone, Eq, PartialEq)]
pub struct Slice<T>(pub Vec<T>);

impl<T: fmt::Debug> fmt::Debug for Slice<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "&{:?}", self.0)
    }
}

impl<T> FromIterator<T> for Slice<T> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self(elements.into_iter().collect())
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

#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Element {
    Literal(String),
    Space,
    Newline,
    Items(Slice<usize>),
    Flag(usize),
    Types(Slice<usize>),
    Signature(Slice<usize>, Slice<usize>),
    Pairs(Slice<usize>),
    Dictionary { has_keyword: bool, elided: Slice<usize> },
    Group { anchor: Slice<usize>, is_inverted: bool, first: Slice<Element>, second: Slice<Element> },
}

/// How the types of some fields follow from others, in the order in which to work them out.
pub type Derivations = Slice<(usize, Expression)>;

#[derive(Debug)]
pub enum Syntax {
    Generic,
    FunctionLike,
    Format(Slice<Element>, Derivations),
}
