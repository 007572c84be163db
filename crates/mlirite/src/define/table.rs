//! The static tables that describe a defined dialect, and all else that its generated code calls.
//!
//! A `usize` that names a field is its index in the operation's definition, or among the parameters.
#![allow(missing_docs)]

pub use super::{
    hooks::{Absent, Probe, Subject, canonicalize, fold, fold_each, infer, verify, verify_instance},
    instance::{Parameter, Wrapper, create, list, load, or_panic, store},
};
pub use {crate::__defined_wrapper as wrapper, mlirite_macros::dialect as declare};

use crate::{
    Result,
    definition::{DialectDefinition, EnumerationDefinition, OperationDefinition},
    ir::{Attribute, OperationRef, Type},
    rewrite::{Folded, Patterns},
};

pub struct Dialect {
    pub definition: &'static DialectDefinition,
    /// Attributes and types that the tables need, as text. Each may rely on those before it.
    pub constants: &'static [&'static str],
    pub parametrics: &'static [Parametric],
    pub operations: &'static [Operation],
}

pub struct Operation {
    pub definition: &'static OperationDefinition,
    /// The traits and interfaces that the bridge attaches.
    pub behaviours: &'static [&'static str],
    /// The operations that may hold it; none means any.
    pub parents: &'static [&'static str],
    pub effects: &'static [(Effect, Option<usize>)],
    /// The operand that goes to each successor, or to the callee.
    pub forwarded: &'static [usize],
    /// One per field.
    pub rules: &'static [Rule],
    pub conditions: &'static [Constraint],
    pub inference: Derivations,
    pub syntax: Syntax,
    pub verify: Option<fn(OperationRef) -> Result<()>>,
    pub fold: Option<Folder>,
    pub canonicalize: Option<Canonicalizer>,
    pub infer: Option<Inference>,
}

pub type Folder = fn(OperationRef) -> Option<Vec<Folded>>;
pub type Canonicalizer = fn(Patterns) -> Patterns;
pub type Inference = fn(OperationRef) -> Result<Vec<Type>>;

/// A kind of type or attribute.
pub struct Parametric {
    pub name: &'static str,
    pub dialect: &'static DialectDefinition,
    /// Its place among the dialect's.
    pub index: usize,
    pub is_type: bool,
    /// The parameter that is an attribute's type.
    pub self_type: Option<usize>,
    pub is_memref_element: bool,
    /// One per parameter.
    pub rules: &'static [Rule],
    pub conditions: &'static [Constraint],
    pub format: &'static [Element],
    pub verify: Option<fn(Attribute) -> Result<()>>,
}

/// What holds for a field or a parameter.
pub struct Rule {
    pub name: &'static str,
    pub constraint: Constraint,
    pub is_optional: bool,
    /// The index of a constant.
    pub default: Option<usize>,
    pub spelling: Spelling,
}

pub struct Constraint {
    pub summary: &'static str,
    pub predicate: Expression,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Allocate,
    Free,
    Read,
    Write,
}

/// How the types of some fields follow from others, in the order in which to work them out.
pub type Derivations = &'static [(usize, Expression)];

/// What is left of a C++ expression. As in C++, a truth value is a number.
pub enum Expression {
    Integer(i64),
    Text(&'static str),
    /// 0 is the subject of a constraint, and 1 the whole operation, type or attribute. `All` and `Let` bind the others.
    Variable(usize),
    Field(usize),
    Constant(usize),
    Apply(Function, &'static [Expression]),
}

pub enum Function {
    And,
    Or,
    /// Tells whether the second argument holds with the variable bound to each element of the first.
    All(usize),
    /// Evaluates the second argument with the variable bound to the first.
    Let(usize),
    /// A user's function. Within MLIR its result is unknown, and the constraint is checked again outside.
    Supplied(fn(Subject) -> bool),
    Not,
    Equal,
    Less,
    Negate,
    Add,
    Multiply,
    Divide,
    BitAnd,
    BitOr,
    /// An integer attribute's bits.
    Unsigned,
    List,
    /// The parts of an array, a tuple or a list.
    Elements,
    Flatten,
    Index,
    Length,
    DropLast,
    Contains,
    IsSorted,
    Product,
    /// The type or the truth value that an attribute holds, or else the attribute itself.
    Contents,
    Parameter(usize),
    TypeOf,
    ElementOf,
    ElementOrSelf,
    BooleanLike,
    Shape,
    Scalable,
    Width,
    /// An operation's operands, or a function type's inputs.
    Inputs,
    Outputs,
    /// Tells whether MLIR registers the type's or attribute's class under this name.
    Kind(&'static str),
    IsElements,
    IsFlatSymbol,
    IsFloat,
    IsLocation,
    IsMemRefElement,
    IsShaped,
    IsSigned,
    IsSignless,
    IsStrided,
    IsText,
    IsTyped,
}

pub enum Syntax {
    Generic,
    FunctionLike,
    /// A format, and how to find the types that it leaves out.
    Format(&'static [Element], Derivations),
}

pub enum Element {
    Literal(&'static str),
    Space,
    Newline,
    /// An attribute or a parameter, or what some fields of one role hold, separated by commas.
    Items(&'static [usize]),
    /// A unit attribute that the group around it stands for.
    Flag(usize),
    Types(&'static [usize]),
    Signature(&'static [usize], &'static [usize]),
    /// Parameters as `name = value`, in any order.
    Pairs(&'static [usize]),
    Dictionary {
        has_keyword: bool,
        elided: &'static [usize],
    },
    /// `first` if one of the anchor's fields is there, and `second` otherwise; or the other way round.
    Group {
        anchor: &'static [usize],
        is_inverted: bool,
        first: &'static [Element],
        second: &'static [Element],
    },
}

/// How an attribute, or a value's type, is written in a format.
pub enum Spelling {
    Full,
    /// Without the type, which is the constant with this index.
    Untyped(usize),
    SymbolName,
    /// An integer, as the keywords of an enumeration.
    Case(&'static EnumerationDefinition),
    /// Without the dialect and the name.
    Stripped(&'static Parametric),
    /// An array, without brackets.
    Separated(&'static Spelling),
    /// `[1, 2]`, for a dense array whose element type is the constant with this index.
    DenseArray(usize),
}
