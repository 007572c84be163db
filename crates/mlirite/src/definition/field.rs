//! The fields of an operation, and how their attributes are stored.

use super::Group;

/// A named part of an operation.
#[derive(Debug)]
pub struct Field {
    /// The name in ODS.
    pub name: &'static str,
    /// How many things it holds.
    pub arity: Arity,
    /// What it holds.
    pub role: Role,
}

/// How many things a field holds.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// Exactly one, which MLIR supplies if it is left out.
    Defaulted,
    /// At most one.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of lists, whose lengths are kept in the attribute with this name.
    Nested(&'static str),
}

/// What a field holds.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// Result types, with the way to find them when they are left out.
    Result(Option<Derivation>),
    /// Values. Each must have a type of one of these kinds before MLIR may infer from it; none means any.
    Operand(&'static [&'static str]),
    /// Regions.
    Region,
    /// Blocks to branch to.
    Successor,
    /// An inherent attribute.
    Attribute(&'static Storage),
    /// A native property, which crosses the C++ boundary as an attribute.
    Property(&'static Storage),
}

impl Role {
    pub(crate) const fn group(self) -> usize {
        match self {
            Self::Result(_) => Group::RESULTS,
            Self::Operand(_) => Group::OPERANDS,
            Self::Region => Group::REGIONS,
            Self::Successor => Group::SUCCESSORS,
            Self::Attribute(_) | Self::Property(_) => usize::MAX,
        }
    }

    #[inline]
    pub(crate) fn storage(self) -> &'static Storage {
        match self {
            Self::Attribute(storage) | Self::Property(storage) => storage,
            _ => &Storage::Other,
        }
    }
}

/// How a result's type follows from the rest of the operation. A `usize` is the index of another field.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Derivation {
    /// The types of an operand.
    SameAs(usize),
    /// The tensor types among those of an operand.
    TensorsOf(usize),
    /// The element type of an operand.
    ElementOf(usize),
    /// `i1`, in the shape of an operand.
    BooleanLike(usize),
    /// The type of an attribute, or the type that it holds.
    OfAttribute(usize),
    /// A signless integer of this width.
    Integer(u32),
    /// `index`.
    Index,
    /// Whatever MLIR's own inference says.
    Native,
}

/// The attribute that a field wants, where a plain Rust value could stand for several.
#[derive(Debug)]
pub enum Storage {
    /// The one that the value's Rust type suggests.
    Other,
    /// A flag that is set by being present.
    Unit,
    /// An integer of this width.
    Integer(u32, Signedness),
    /// An `index`.
    Index,
    /// A float of this width.
    Float(u32),
    /// An array of attributes.
    Array(&'static Storage),
    /// `array<i64>`, to which an array of integer attributes is converted.
    DenseI64Array,
    /// A case of an enumeration: a dialect's attribute, with this text before and after the case, or else an integer.
    Enumeration(&'static EnumerationDefinition, Option<(&'static str, &'static str)>),
}

/// Whether an integer type has a sign.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Signedness {
    /// `i32`: each operation decides.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

/// An enumeration or a set of bit flags.
#[derive(Debug)]
pub struct EnumerationDefinition {
    /// The name of its Rust type.
    pub name: &'static str,
    /// The width of the integer that stores it.
    pub width: u32,
    /// For bit flags, the text between two of them.
    pub separator: Option<&'static str>,
    /// Each case's number and its spelling in IR.
    pub cases: &'static [(u64, &'static str)],
}

impl Storage {
    /// Returns what the elements of an array are stored as.
    pub(crate) fn element(&self) -> &'static Self {
        if let Self::Array(element) = *self { element } else { &Self::Other }
    }
}
