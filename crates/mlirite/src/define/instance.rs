//! The types and attributes of a defined dialect, and their parameters as Rust values.
#![allow(missing_docs, reason = "only generated code calls it")]

use super::{
    evaluate::Scope,
    table::Parametric,
    term::{self, Term},
};
use crate::{
    Context, Error, Result,
    definition::Signedness,
    error::OrPanic,
    ir::{
        ArrayAttribute, Attribute, Enumeration, FloatAttribute, IntegerAttribute, IntegerType, List, StringAttribute,
        Type,
    },
    raw::{self, define as native},
};
use std::ptr;

impl Parametric {
    /// Returns the instance with these parameters, or with their defaults, if it meets the constraints that MLIR can check.
    pub(super) fn instantiate(
        &self,
        dialect: raw::Dialect,
        parameters: &[Option<raw::Attribute>],
    ) -> Result<raw::Attribute, String> {
        let filled = self
            .rules
            .iter()
            .zip(parameters)
            .map(|(rule, given)| given.or_else(|| native::constant(dialect, rule.default?)));
        let instance = native::instance(dialect, self, &filled.collect::<Vec<_>>());
        self.check(dialect, instance, None).map(|()| instance)
    }

    fn check(&self, dialect: raw::Dialect, instance: raw::Attribute, context: Option<&Context>) -> Result<(), String> {
        let whole = if self.is_type { Term::Type(instance.type_value()) } else { Term::Attribute(instance) };
        let scope = Scope { dialect, whole: &whole, fields: &|slot| Some(term::parameter(instance, slot)), context };
        let failure = |message: String| format!("'{}{}' {message}", if self.is_type { '!' } else { '#' }, self.name);
        for (slot, rule) in self.rules.iter().enumerate() {
            match native::parameter(instance, slot) {
                None if !rule.is_optional => return Err(failure(format!("needs the parameter '{}'", rule.name))),
                Some(value) if !scope.admits(&rule.constraint, &Term::Attribute(value)) => {
                    let (name, summary, found) = (rule.name, rule.constraint.summary, value.text());
                    return Err(failure(format!("parameter '{name}' must be {summary}, but got '{found}'")));
                }
                _ => {}
            }
        }
        scope.check_conditions(self.conditions).map_err(failure)
    }

    pub(super) fn has_checks_in_rust(&self) -> bool {
        self.verify.is_some() || super::register::has_supplied(self.rules, self.conditions)
    }

    /// Runs the checks that are users' code.
    pub(super) fn check_in_rust(&self, instance: Attribute) -> Result<()> {
        let context = instance.context();
        self.check(self.loaded(context)?, instance.raw, Some(context)).map_err(Error::new)?;
        self.verify.map_or(Ok(()), |verify| verify(instance))
    }

    fn loaded(&self, context: &Context) -> Result<raw::Dialect> {
        context.register(self.dialect)?;
        Ok(context.raw().load_dialect(self.dialect.name()).expect("a registered dialect is loaded"))
    }

    /// Tells whether an attribute is of this kind, or holds a type of this kind.
    pub fn describes(&self, instance: Attribute) -> bool {
        native::parametric_of(instance.raw).is_some_and(|kind| ptr::eq(kind, self))
    }
}

/// The Rust type of a defined type or attribute.
pub trait Wrapper<'c>: Parameter<'c> + Copy {
    fn parametric() -> &'static Parametric;
}

/// Makes a type or attribute from all its parameters.
pub fn create<'c, T: Wrapper<'c>>(context: &'c Context, parameters: &[Option<Attribute<'c>>]) -> Result<T> {
    let kind = T::parametric();
    assert_eq!(parameters.len(), kind.rules.len(), "each parameter is given");
    let parameters: Vec<_> = parameters.iter().map(|parameter| parameter.map(|value| value.raw_in(context))).collect();
    let instance = Attribute::wrap(context, kind.instantiate(kind.loaded(context)?, &parameters).map_err(Error::new)?);
    context.check_depth(raw::Part::Attribute(instance.raw))?;
    if kind.has_checks_in_rust() {
        kind.check_in_rust(instance)?;
    }
    Ok(T::from_attribute(Some(instance)).expect("the instance is of this kind"))
}

#[track_caller]
pub fn or_panic<T>(result: Result<T>) -> T {
    result.or_panic()
}

pub fn list<T: Clone>(elements: impl List<T>) -> Vec<T> {
    elements.into_vec()
}

#[track_caller]
pub fn store<'c>(context: &'c Context, value: impl Parameter<'c>) -> Option<Attribute<'c>> {
    value.into_attribute(context)
}

pub fn load<'c, T: Wrapper<'c>, P: Parameter<'c>>(wrapper: T, slot: usize, context: &'c Context) -> P {
    let instance = wrapper
        .into_attribute(context)
        .filter(|&instance| T::parametric().describes(instance) && slot < T::parametric().rules.len());
    let parameter =
        instance.map(|instance| native::parameter(instance.raw, slot).map(|raw| Attribute::wrap(context, raw)));
    parameter.and_then(P::from_attribute).expect("a parameter is checked when it is stored")
}

/// A Rust value that is kept as an attribute, or as none.
pub trait Parameter<'c>: Sized {
    fn into_attribute(self, context: &'c Context) -> Option<Attribute<'c>>;
    fn from_attribute(attribute: Option<Attribute<'c>>) -> Option<Self>;
}

fn integer(context: &Context, width: u32, signedness: Signedness, value: i128) -> Option<Attribute<'_>> {
    Some(*IntegerAttribute::new(IntegerType::new(context, width, signedness).ok()?, value).ok()?)
}

macro_rules! parameters {
    ($($([$($generics:tt)*] $rust:ty),+: |$value:ident, $context:pat_param| $store:expr, |$attribute:ident| $load:expr;)*) => {$($(
        impl<'c, $($generics)*> Parameter<'c> for $rust {
            #[track_caller]
            fn into_attribute(self, $context: &'c Context) -> Option<Attribute<'c>> {
                let $value = self;
                $store
            }

            fn from_attribute(attribute: Option<Attribute<'c>>) -> Option<Self> {
                let $attribute = attribute?;
                $load
            }
        }
    )+)*};
}

parameters! {
    [] i8, [] i16, [] i32, [] i64: |value, context| integer(context, Self::BITS, Signedness::Signed, value.into()),
        |attribute| term::integer(attribute.raw)?.try_into().ok();
    [] u8, [] u16, [] u32, [] u64: |value, context| integer(context, Self::BITS, Signedness::Unsigned, value.into()),
        |attribute| term::integer(attribute.raw)?.try_into().ok();
    [] bool: |value, context| Some(Attribute::new(context, value)), |attribute| Some(term::integer(attribute.raw)? != 0);
    [] f32, [] f64: |value, context| Some(Attribute::new(context, value)),
        |attribute| Some(attribute.cast::<FloatAttribute>()?.value() as Self);
    [] &'c str: |value, context| Some(Attribute::new(context, value)), |attribute| attribute.cast::<StringAttribute>()?.to_str();
    [] Type<'c>: |value, _| Some(value.into()), |attribute| attribute.cast();
    [] Attribute<'c>: |value, _| Some(value), |attribute| Some(attribute);
    [E: Enumeration] E: |value, context| integer(context, E::DEFINITION.width, Signedness::Signless, value.number().into()),
        |attribute| E::from_number(term::unsigned(attribute.raw)? as u64);
    [T: Parameter<'c>] Vec<T>:
        |value, context| Some(*ArrayAttribute::new(context, value.into_iter().filter_map(|element| element.into_attribute(context)))),
        |attribute| attribute.cast::<ArrayAttribute>()?.iter().map(|element| T::from_attribute(Some(element))).collect();
}

impl<'c, T: Parameter<'c>> Parameter<'c> for Option<T> {
    fn into_attribute(self, context: &'c Context) -> Option<Attribute<'c>> {
        self?.into_attribute(context)
    }

    fn from_attribute(attribute: Option<Attribute<'c>>) -> Option<Self> {
        if attribute.is_some() { T::from_attribute(attribute).map(Some) } else { Some(None) }
    }
}

/// Defines the Rust type of a defined type or attribute.
#[doc(hidden)]
#[macro_export]
macro_rules! __defined_wrapper {
    ($(#[$meta:meta])* $name:ident: $base:ident, $parametric:expr) => {
        $crate::__subtype! {
            $(#[$meta])* $name: $base, |base: $crate::ir::$base| $parametric.describes(base.into())
        }

        impl<'c> $crate::define::table::Wrapper<'c> for $name<'c> {
            fn parametric() -> &'static $crate::define::table::Parametric {
                &$parametric
            }
        }

        impl<'c> $crate::define::table::Parameter<'c> for $name<'c> {
            fn into_attribute(self, _: &'c $crate::Context) -> ::std::option::Option<$crate::ir::Attribute<'c>> {
                ::std::option::Option::Some((*self).into())
            }

            fn from_attribute(attribute: ::std::option::Option<$crate::ir::Attribute<'c>>) -> ::std::option::Option<Self> {
                <$crate::ir::$base as $crate::define::table::Parameter>::from_attribute(attribute)?.cast()
            }
        }
    };
}
