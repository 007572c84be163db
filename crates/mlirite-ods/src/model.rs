//! What the generator knows of a dialect, free of TableGen's encoding.
//!
//! With the feature `serde`, a build script can store it for a program that runs where MLIR is not installed.

/// A dialect's operations and enumerations.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Dialect {
    /// The namespace in IR, such as `arith`.
    pub name: String,
    /// The C++ namespace without leading colons, such as `mlir::arith`.
    pub cpp_namespace: String,
    /// Its prose.
    pub documentation: Documentation,
    /// Its operations, sorted by name.
    pub operations: Vec<Operation>,
    /// The enumerations that it defines or that its operations use.
    pub enumerations: Vec<Enumeration>,
    /// The path of a Rust function that registers it in a context, if MLIR does not ship it.
    pub registration: Option<String>,
}

impl Dialect {
    /// Returns the enumeration that one of its attributes holds.
    pub fn enumeration(&self, cpp_name: &str) -> &Enumeration {
        let enumeration = self.enumerations.iter().find(|enumeration| enumeration.cpp_name == cpp_name);
        enumeration.expect("a dialect lists the enumerations that it uses")
    }
}

/// The prose that ODS gives an item.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Documentation {
    /// One line.
    pub summary: String,
    /// Markdown.
    pub description: String,
}

/// An operation.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Operation {
    /// The name in IR, such as `arith.addi`.
    pub name: String,
    /// The name of its TableGen record.
    pub record: String,
    /// The Rust type, such as `AddIOperation`.
    pub type_name: String,
    /// The function that builds and inserts it, such as `addi`.
    pub function_name: String,
    /// Its prose.
    pub documentation: Documentation,
    /// Results, operands, regions, successors and attributes, in that order. A field's index is its *slot*.
    pub fields: Vec<Field>,
    /// The slots of operands and attributes, in the order of ODS's `arguments`.
    pub arguments: Vec<usize>,
    /// The C++ names of its traits and interfaces, such as `IsTerminator`.
    pub traits: Vec<String>,
    /// Whether ODS declares type inference, so that the builder's type does not track the results.
    pub declares_inference: bool,
    /// The operation that ends its blocks when the IR's text leaves it out.
    pub terminator: Option<String>,
    /// The path of a Rust function that fills its regions when they are left out.
    pub body_builder: Option<String>,
    /// The path of a Rust function that stands in for MLIR's type inference.
    pub inference: Option<String>,
    /// Lists whose elements are each a constant or a value.
    pub mixed_lists: Vec<MixedList>,
}

impl Operation {
    /// Tells whether it has a trait or an interface.
    pub fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|candidate| candidate == name)
    }

    /// Returns the slot of the field that ODS calls `name`.
    pub fn slot(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// Tells whether a field has a type parameter in the builder, so that setting it twice does not compile.
    pub fn is_tracked(&self, field: &Field) -> bool {
        match field.role {
            Role::Result(_) => field.arity == Arity::One && !self.declares_inference,
            Role::Region => field.arity == Arity::One && self.body_builder.is_none(),
            _ => field.arity == Arity::One,
        }
    }

    /// Tells whether leaving a field out does not compile.
    pub fn is_required(&self, field: &Field) -> bool {
        self.is_tracked(field) && !matches!(field.role, Role::Result(Some(_)))
    }

    /// Returns the fields that its one-line function takes, as slots, or `None` if it has no such function: regions
    /// need closures, which are written by hand. A mixed list is given by the slot of its constants.
    pub fn function_parameters(&self) -> Option<Vec<usize>> {
        let slots =
            |wanted: fn(&Role) -> bool| (0..self.fields.len()).filter(move |&slot| wanted(&self.fields[slot].role));
        if self.body_builder.is_none() && slots(|role| *role == Role::Region).next().is_some() {
            return None;
        }
        let successors = slots(|role| *role == Role::Successor);
        let results = slots(|role| *role == Role::Result(None));
        let all = self.arguments.iter().copied().chain(successors).chain(results);
        let is_mandatory = |slot: usize| !matches!(self.fields[slot].arity, Arity::Optional | Arity::Defaulted);
        let is_parameter = |&slot: &usize| {
            is_mandatory(slot)
                && !self.mixed_lists.iter().any(|list| list.values == slot && is_mandatory(list.constants))
        };
        Some(all.filter(is_parameter).collect())
    }

    /// Returns the mixed list whose constants are in a slot.
    pub fn mixed_list(&self, slot: usize) -> Option<&MixedList> {
        self.mixed_lists.iter().find(|list| list.constants == slot)
    }

    /// Tells whether inserting it gives its only result, rather than the operation.
    pub fn yields_value(&self) -> bool {
        let mut results = self.fields.iter().filter(|field| matches!(field.role, Role::Result(_)));
        results.next().is_some_and(|result| result.arity == Arity::One) && results.next().is_none()
    }
}

/// A named part of an operation.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Field {
    /// The name in ODS, which is empty for some results.
    pub name: String,
    /// The name of its getter, and of its setter on the builder.
    pub rust_name: String,
    /// Another name for both.
    pub alias: Option<String>,
    /// What its constraint accepts, in words.
    pub summary: String,
    /// How many things it holds.
    pub arity: Arity,
    /// What it holds.
    pub role: Role,
}

/// How many things a field holds.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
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
    Nested(String),
}

/// What a field holds.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub enum Role {
    /// Result types, with the way to find them when they are left out.
    Result(Option<Derivation>),
    /// Values. Each must have a type of one of these classes before MLIR may infer from it; none means any.
    Operand(Vec<String>),
    /// Regions.
    Region,
    /// Blocks to branch to.
    Successor,
    /// An inherent attribute.
    Attribute(AttributeKind),
    /// A native property, which crosses the C++ boundary as an attribute.
    Property(AttributeKind),
}

impl Role {
    /// Returns the word for it, such as `operand`.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Result(_) => "result",
            Self::Operand(_) => "operand",
            Self::Region => "region",
            Self::Successor => "successor",
            Self::Attribute(_) => "attribute",
            Self::Property(_) => "property",
        }
    }
}

/// How a result's type follows from the rest of the operation. Numbers are slots, or a width.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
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
    /// A signless integer.
    Integer(u32),
    /// `index`.
    Index,
    /// Whatever MLIR's own inference says.
    Native,
}

/// Which Rust values stand for an attribute.
#[derive(Clone, Debug, Eq, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub enum AttributeKind {
    /// Any attribute. The text is its C++ class, if ODS names one.
    Any(String),
    /// A flag that is set by being present.
    Unit,
    /// A Boolean.
    Bool,
    /// An integer of the MLIR type with this spelling, such as `i32`, `ui32` or `index`.
    Integer(String),
    /// A float of this width.
    Float(u32),
    /// A string.
    String,
    /// A reference to a symbol.
    Symbol,
    /// A type.
    Type,
    /// An affine map.
    AffineMap,
    /// An array of attributes.
    Array(Box<AttributeKind>),
    /// A dense array of the Rust type with this name.
    DenseArray(String),
    /// A case of an enumeration.
    Enumeration {
        /// Its [`Enumeration::cpp_name`].
        cpp_name: String,
        /// The text before and after the case in a dialect's attribute, or `None` if it is stored as an integer.
        syntax: Option<(String, String)>,
    },
}

/// A list that an operation keeps as an array of constants, with gaps that are filled from an operand.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct MixedList {
    /// The name of its getter and setter, such as `mixed_offsets`.
    pub rust_name: String,
    /// The slot of the array.
    pub constants: usize,
    /// The slot of the operand.
    pub values: usize,
}

/// An enumeration or a set of bit flags.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Enumeration {
    /// The qualified C++ name without leading colons, which identifies it.
    pub cpp_name: String,
    /// The Rust type.
    pub type_name: String,
    /// The Rust path of the type to re-export, when another dialect's module defines it.
    pub defined_at: Option<String>,
    /// What it is, in words.
    pub summary: String,
    /// The width of the integer that stores it.
    pub width: u32,
    /// For bit flags, the text between two of them.
    pub separator: Option<String>,
    /// Its cases.
    pub cases: Vec<Case>,
}

/// A case of an [`Enumeration`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Case {
    /// The Rust variant or constant.
    pub rust_name: String,
    /// The spelling in IR.
    pub keyword: String,
    /// The number that stands for it.
    pub value: u64,
}
