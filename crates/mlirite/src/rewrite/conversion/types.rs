//! What each type becomes.

use crate::ir::{FunctionType, Subtype, Type};
use rustc_hash::FxHashMap;
use std::{cell::RefCell, rc::Rc};

/// What a rule for types can match: one kind of type, or with [`Type`] every kind.
pub trait SourceType<'c>: Sized {
    #[doc(hidden)]
    fn from_type(r#type: Type<'c>) -> Option<Self>;
}

impl<'c> SourceType<'c> for Type<'c> {
    fn from_type(r#type: Type<'c>) -> Option<Self> {
        Some(r#type)
    }
}

impl<'c, T: Subtype<Type<'c>>> SourceType<'c> for T {
    fn from_type(r#type: Type<'c>) -> Option<Self> {
        r#type.cast()
    }
}

/// What a rule for types can return: a type, an array or a `Vec` of any number of types, or an `Option` of those, in
/// which `None` leaves the type to the next rule.
pub trait ConvertedType<'c> {
    #[doc(hidden)]
    fn into_types(self) -> Option<Vec<Type<'c>>>;
}

impl<'c, T: Into<Type<'c>>> ConvertedType<'c> for T {
    fn into_types(self) -> Option<Vec<Type<'c>>> {
        Some(vec![self.into()])
    }
}

impl<'c> ConvertedType<'c> for Vec<Type<'c>> {
    fn into_types(self) -> Option<Vec<Type<'c>>> {
        Some(self)
    }
}

impl<'c, const N: usize> ConvertedType<'c> for [Type<'c>; N] {
    fn into_types(self) -> Option<Vec<Type<'c>>> {
        Some(self.into())
    }
}

impl<'c, T: ConvertedType<'c>> ConvertedType<'c> for Option<T> {
    fn into_types(self) -> Option<Vec<Type<'c>>> {
        self?.into_types()
    }
}

type Rule<'c> = Box<dyn Fn(Type<'c>) -> Option<Vec<Type<'c>>> + 'c>;

#[derive(Default)]
pub(in crate::rewrite) struct TypeConverter<'c> {
    /// Whether a replacement of another type is cast back, as it is in a conversion.
    pub casts: bool,
    rules: Vec<Rule<'c>>,
    known: RefCell<FxHashMap<crate::raw::Type, Rc<[Type<'c>]>>>,
}

impl<'c> TypeConverter<'c> {
    pub fn for_conversion() -> Self {
        Self { casts: true, ..Self::default() }
    }

    pub fn add<T: SourceType<'c>, R: ConvertedType<'c>>(&mut self, rule: impl Fn(T) -> R + 'c) {
        self.rules.push(Box::new(move |r#type| rule(T::from_type(r#type)?).into_types()));
        self.known.get_mut().clear();
    }

    /// Returns what the first matching rule says. Without one, a function type is converted part by part.
    pub fn convert(&self, r#type: Type<'c>) -> Rc<[Type<'c>]> {
        if let Some(known) = self.known.borrow().get(&r#type.raw) {
            return known.clone();
        }
        let by_parts = |function: FunctionType<'c>| {
            let (inputs, results) = (self.convert_all(&function.inputs()), self.convert_all(&function.results()));
            *FunctionType::new(r#type.context(), inputs, results)
        };
        let converted = self.rules.iter().find_map(|rule| rule(r#type));
        let converted: Rc<[_]> = converted.unwrap_or_else(|| vec![r#type.cast().map_or(r#type, by_parts)]).into();
        self.known.borrow_mut().insert(r#type.raw, converted.clone());
        converted
    }

    pub fn convert_all(&self, types: &[Type<'c>]) -> Vec<Type<'c>> {
        let mut converted = Vec::new();
        types.iter().for_each(|&r#type| converted.extend_from_slice(&self.convert(r#type)));
        converted
    }

    /// Tells whether a type stays as it is.
    #[inline]
    pub fn is_legal(&self, r#type: Type<'c>) -> bool {
        self.rules.is_empty() || *self.convert(r#type) == [r#type]
    }
}
