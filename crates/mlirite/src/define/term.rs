//! The values that predicates compute with, and the functions on them. A function of the wrong kind of value is `None`.

use super::table::Function;
use crate::raw::{self, DenseArrayElement, define as native};

#[derive(Clone, PartialEq)]
pub enum Term {
    /// An optional field that is left out.
    Absent,
    /// What follows from an absent field, or from a user's function that cannot be called here. It passes any check.
    Unknown,
    Integer(i128),
    Text(&'static str),
    List(Vec<Term>),
    Type(raw::Type),
    Attribute(raw::Attribute),
    Value(raw::Value),
    Region(raw::Operation, usize),
    Operation(raw::Operation),
    Block(raw::Block),
}

impl From<bool> for Term {
    fn from(truth: bool) -> Self {
        Self::Integer(truth.into())
    }
}

impl FromIterator<Term> for Term {
    fn from_iter<I: IntoIterator<Item = Term>>(elements: I) -> Self {
        Self::List(elements.into_iter().collect())
    }
}

/// Returns an integer attribute's value, held to the range of `i128`.
pub fn integer(attribute: raw::Attribute) -> Option<i128> {
    let r#type = attribute.is_integer().then(|| attribute.get_type())?;
    read(attribute, !(r#type.is_integer() && r#type.integer_is_unsigned()))
}

/// Like [`integer`], with the top bit not taken for a sign.
pub fn unsigned(attribute: raw::Attribute) -> Option<i128> {
    attribute.is_integer().then(|| read(attribute, false))?
}

fn read(attribute: raw::Attribute, is_signed: bool) -> Option<i128> {
    let width = width(attribute.get_type())?;
    let mut words = vec![0; width.div_ceil(64).max(1) as usize];
    attribute.integer_words(&mut words);
    let (spare, top) = (width.wrapping_neg() % 64, words.pop()?);
    let top = if is_signed { i128::from((top << spare) as i64 >> spare) } else { top.into() };
    Some(words.into_iter().rfold(top, |high, word| high.saturating_mul(1 << 64).saturating_add(word.into())))
}

fn width(r#type: raw::Type) -> Option<u32> {
    match r#type {
        _ if r#type.is_integer() => Some(r#type.integer_width()),
        _ if r#type.is_float() => Some(r#type.float_width()),
        _ => r#type.is_index().then_some(64),
    }
}

/// Returns a function type's inputs and results.
pub fn signature(r#type: raw::Type) -> Option<[Vec<raw::Type>; 2]> {
    r#type.is_function().then(|| {
        let inputs = (0..r#type.function_input_count()).map(|index| r#type.function_input(index));
        [inputs.collect(), (0..r#type.function_result_count()).map(|index| r#type.function_result(index)).collect()]
    })
}

fn numbers<T: DenseArrayElement + Into<i128>>(array: raw::Attribute) -> Option<Vec<Term>> {
    Some(T::dense_array_elements(array)?.iter().map(|&element| Term::Integer(element.into())).collect())
}

/// Only the length of an array of floats can be asked for.
fn floats<T: DenseArrayElement>(array: raw::Attribute) -> Option<Vec<Term>> {
    Some(vec![Term::Text(""); T::dense_array_elements(array)?.len()])
}

impl Term {
    pub fn number(&self) -> Option<i128> {
        match *self {
            Self::Integer(number) => Some(number),
            Self::Attribute(attribute) => integer(attribute),
            _ => None,
        }
    }

    /// Returns `None` for what is unknown.
    pub fn truth(&self) -> Option<bool> {
        (*self != Self::Unknown).then_some(!matches!(self, Self::Absent | Self::Integer(0)))
    }

    pub fn as_type(&self) -> Option<raw::Type> {
        if let &Self::Type(r#type) = self { Some(r#type) } else { None }
    }

    fn as_attribute(&self) -> Option<raw::Attribute> {
        if let &Self::Attribute(attribute) = self { Some(attribute) } else { None }
    }

    pub fn elements(&self) -> Option<Vec<Self>> {
        match *self {
            Self::List(ref elements) => Some(elements.clone()),
            Self::Type(tuple) if tuple.is_tuple() => {
                Some((0..tuple.tuple_length()).map(|index| Self::Type(tuple.tuple_element(index))).collect())
            }
            Self::Attribute(array) if array.is_array() => {
                Some((0..array.array_length()).map(|index| Self::Attribute(array.array_element(index))).collect())
            }
            Self::Attribute(string) if string.is_string() => {
                Some(string.string_bytes().iter().map(|&byte| Self::Integer(byte.into())).collect())
            }
            Self::Attribute(array) => {
                let readers = [
                    numbers::<i64>,
                    numbers::<i32>,
                    numbers::<i16>,
                    numbers::<i8>,
                    numbers::<bool>,
                    floats::<f32>,
                    floats::<f64>,
                ];
                readers.into_iter().find_map(|read| read(array))
            }
            Self::Region(operation, index) => Some(operation.region(index).blocks().map(Self::Block).collect()),
            _ => None,
        }
    }

    fn numbers(&self) -> Option<Vec<i128>> {
        self.elements()?.iter().map(Self::number).collect()
    }

    fn contents(self) -> Self {
        match self {
            Self::Attribute(attribute) if attribute.is_type() => Self::Type(attribute.type_value()),
            Self::Attribute(attribute) if attribute.is_bool() => attribute.bool_value().into(),
            other => other,
        }
    }

    fn type_of(&self) -> Option<Self> {
        match self {
            Self::Attribute(attribute) if attribute.is_type() => Some(Self::Type(attribute.type_value())),
            Self::Value(value) => Some(Self::Type(value.get_type())),
            Self::Attribute(attribute) => native::is_typed(*attribute).then(|| Self::Type(attribute.get_type())),
            Self::List(elements) => elements.iter().map(Self::type_of).collect(),
            other => other.as_type().map(Self::Type),
        }
    }

    fn element(&self) -> Option<raw::Type> {
        match *self {
            Self::Type(shaped) if shaped.is_shaped() => Some(shaped.shaped_element()),
            Self::Type(complex) if complex.is_complex() => Some(complex.complex_element()),
            Self::Attribute(array) if array.kind_name() == b"builtin.dense_array" => {
                Some(native::dense_array_element_type(array))
            }
            _ => None,
        }
    }

    fn flatten(self) -> Vec<Self> {
        self.elements().map_or_else(|| vec![self], |parts| parts.into_iter().flat_map(Self::flatten).collect())
    }

    /// A list equals a type if each of its elements does.
    fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::List(list), single @ Self::Type(_)) | (single @ Self::Type(_), Self::List(list)) => {
                list.iter().all(|element| element.equals(single))
            }
            (Self::List(list), other) | (other, Self::List(list)) => other.elements().is_some_and(|others| {
                list.len() == others.len() && list.iter().zip(&others).all(|(left, right)| left.equals(right))
            }),
            (Self::Integer(number), other) | (other, Self::Integer(number)) => other.number() == Some(*number),
            (Self::Text(text), Self::Attribute(string)) | (Self::Attribute(string), Self::Text(text)) => {
                string.is_string() && string.string_bytes() == text.as_bytes()
            }
            _ => self == other,
        }
    }
}

/// Applies a function whose arguments have all been evaluated.
pub fn apply(context: raw::Context, function: &Function, arguments: Vec<Term>) -> Option<Term> {
    use Function::*;
    if let (Not, [argument]) = (function, &arguments[..]) {
        return Some(argument.truth().map_or(Term::Unknown, |truth| (!truth).into()));
    }
    if arguments.iter().any(|argument| matches!(argument, Term::Absent | Term::Unknown)) {
        return Some(Term::Unknown);
    }
    Some(match (function, &arguments[..]) {
        (List, _) => Term::List(arguments),
        (Equal, [left, right]) => left.equals(right).into(),
        (Contains, [list, wanted]) => list.elements()?.iter().any(|element| element.equals(wanted)).into(),
        (Index, [list, index]) => list.elements()?.get(usize::try_from(index.number()?).ok()?)?.clone(),
        (_, [left, right]) => {
            let (left, right) = (left.number()?, right.number()?);
            Term::Integer(match function {
                Less => (left < right).into(),
                Add => left.checked_add(right)?,
                Multiply => left.checked_mul(right)?,
                Divide => left.checked_div(right)?,
                BitAnd => left & right,
                BitOr => left | right,
                _ => return None,
            })
        }
        (_, [argument]) => return unary(context, function, argument),
        _ => return None,
    })
}

fn unary(context: raw::Context, function: &Function, argument: &Term) -> Option<Term> {
    use Function::*;
    let is_type = |test: fn(raw::Type) -> bool| Term::from(argument.as_type().is_some_and(test));
    let is_attribute = |test: fn(raw::Attribute) -> bool| Term::from(argument.as_attribute().is_some_and(test));
    let dimensions = || {
        let shaped = argument.as_type().filter(|shaped| shaped.is_shaped() && shaped.shaped_has_rank())?;
        Some((0..shaped.shaped_rank() as usize).map(move |dimension| (shaped, dimension)))
    };
    Some(match function {
        Negate => Term::Integer(argument.number()?.checked_neg()?),
        Unsigned => Term::Integer(argument.as_attribute().map_or(argument.number(), unsigned)?),
        Elements => Term::List(argument.elements()?),
        Flatten => Term::List(argument.clone().flatten()),
        Length => Term::Integer(argument.elements()?.len() as i128),
        DropLast => Term::List(argument.elements()?.split_last()?.1.into()),
        IsSorted => argument.numbers()?.is_sorted().into(),
        Product => Term::Integer(
            argument
                .numbers()?
                .into_iter()
                .try_fold(1, |product: i128, size| product.checked_mul(size).filter(|_| size >= 0))?,
        ),
        Contents => argument.clone().contents(),
        &Parameter(index) => {
            let instance = argument.as_attribute().or(argument.as_type().map(raw::Attribute::of_type))?;
            native::parametric_of(instance)?.rules.get(index)?;
            parameter(instance, index)
        }
        TypeOf => argument.type_of()?,
        ElementOf => Term::Type(argument.element()?),
        ElementOrSelf => match argument {
            Term::List(types) => types.iter().map(|r#type| unary(context, function, r#type)).collect::<Option<_>>()?,
            _ => argument
                .as_type()
                .map(|r#type| Term::Type(if r#type.is_shaped() { r#type.shaped_element() } else { r#type }))?,
        },
        BooleanLike => {
            let (r#type, i1) = (argument.as_type()?, raw::Type::signless(context, 1));
            Term::Type(if r#type.is_shaped() { r#type.shaped_with_element(i1) } else { i1 })
        }
        Shape => dimensions()?.map(|(shaped, dimension)| Term::Integer(shaped.shaped_size(dimension).into())).collect(),
        Scalable => dimensions()?
            .map(|(shaped, dimension)| Term::from(shaped.is_vector() && shaped.vector_is_scalable(dimension)))
            .collect(),
        Width => Term::Integer(width(argument.as_type()?)?.into()),
        Inputs | Outputs => match (argument, function) {
            (Term::Operation(operation), Inputs) => operation.operands().map(Term::Value).collect(),
            (Term::Operation(operation), _) => operation.results().map(Term::Value).collect(),
            _ => signature(argument.as_type()?)?[usize::from(matches!(function, Outputs))]
                .iter()
                .copied()
                .map(Term::Type)
                .collect(),
        },
        Kind(name) => {
            let kind =
                argument.as_type().map(raw::Type::kind_name).or(argument.as_attribute().map(raw::Attribute::kind_name));
            (kind? == name.as_bytes()).into()
        }
        IsElements => is_attribute(native::is_elements),
        IsFlatSymbol => is_attribute(|symbol| symbol.is_symbol() && symbol.symbol_nested_count() == 0),
        IsLocation => is_attribute(raw::Attribute::is_location),
        IsText => is_attribute(|string| string.is_string() && str::from_utf8(string.string_bytes()).is_ok()),
        IsTyped => is_attribute(native::is_typed),
        IsFloat => is_type(raw::Type::is_float),
        IsMemRefElement => is_type(native::is_memref_element),
        IsShaped => is_type(raw::Type::is_shaped),
        IsSigned => is_type(|r#type| r#type.is_integer() && r#type.integer_is_signed()),
        IsSignless => {
            is_type(|r#type| r#type.is_integer() && !r#type.integer_is_signed() && !r#type.integer_is_unsigned())
        }
        IsStrided => is_type(|r#type| r#type.is_memref() && r#type.memref_strides().is_some()),
        _ => return None,
    })
}

/// Returns an instance's parameter as C++ would see it: a type as a type, and a number as a number.
pub fn parameter(instance: raw::Attribute, index: usize) -> Term {
    let plain = |attribute| {
        let term = Term::Attribute(attribute).contents();
        term.number().map_or(term, Term::Integer)
    };
    match native::parameter(instance, index) {
        Some(array) if array.is_array() => {
            (0..array.array_length()).map(|index| plain(array.array_element(index))).collect()
        }
        other => other.map_or(Term::Absent, plain),
    }
}
