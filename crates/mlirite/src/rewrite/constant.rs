//! Matching constants.

use crate::{
    ir::{Attribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute, Subtype, Value},
    raw::{self, rewrite::Folded},
};

/// What [`Value::constant`] can read a constant as: an integer, `f64`, `bool`, [`Attribute`] or a kind of attribute.
pub trait FromConstant<'c>: Sized {
    #[doc(hidden)]
    fn from_constant(constant: Attribute<'c>) -> Option<Self>;
}

impl<'c> Value<'c> {
    /// Returns the constant that it stands for, if there is one and `T` can hold it. Any dialect's constants count,
    /// and a splat counts as its element.
    ///
    /// ```
    /// # use mlirite::{Context, dialect::arith, ir::{Attribute, Module}};
    /// # let context = Context::new();
    /// # let module = Module::new(&context);
    /// let value = arith::constant(module.builder(), 300);
    /// assert_eq!(value.constant(), Some(300));
    /// assert_eq!(value.constant(), Some(Attribute::new(&context, 300)));
    /// assert_eq!((value.constant::<u8>(), value.constant::<f64>()), (None, None));
    /// ```
    #[track_caller]
    pub fn constant<T: FromConstant<'c>>(self) -> Option<T> {
        let (context, definer) = (self.context(), self.defining_operation()?);
        // Nearly all constants are of this kind, whose attribute can be read with no need to verify it for MLIR.
        #[cfg(feature = "arith")]
        if definer.is::<crate::dialect::arith::ConstantOperationRef>() {
            return T::from_constant(Attribute::wrap(context, definer.live().attribute("value")?));
        }
        let definer = Some(definer.live()).filter(|definer| definer.operand_count() == 0 && definer.is_constant())?;
        context.capture("", || definer.verify_invariants().then_some(())).ok()?;
        T::from_constant(Attribute::wrap(context, value_of(definer)?))
    }
}

/// Returns what a valid constant operation stands for.
#[inline]
pub(super) fn value_of(constant: raw::Operation) -> Option<raw::Attribute> {
    let mut value = None;
    constant.fold(|folded| value = if let Folded::Constant(attribute) = folded { Some(attribute) } else { None });
    value
}

impl<'c> FromConstant<'c> for Attribute<'c> {
    fn from_constant(constant: Attribute<'c>) -> Option<Self> {
        Some(constant)
    }
}

impl<'c, T: Subtype<Attribute<'c>>> FromConstant<'c> for T {
    fn from_constant(constant: Attribute<'c>) -> Option<Self> {
        constant.cast().or_else(|| scalar(constant).cast())
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl FromConstant<'_> for $integer {
            #[inline]
            fn from_constant(constant: Attribute) -> Option<Self> {
                scalar(constant).cast::<IntegerAttribute>()?.value().ok()
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl FromConstant<'_> for f64 {
    fn from_constant(constant: Attribute) -> Option<Self> {
        Some(scalar(constant).cast::<FloatAttribute>()?.value())
    }
}

/// Returns the one element of a splat, so that a pattern serves vectors and tensors too, or else the constant itself.
#[inline]
fn scalar(constant: Attribute) -> Attribute {
    constant.cast().and_then(DenseElementsAttribute::splat_value).unwrap_or(constant)
}
