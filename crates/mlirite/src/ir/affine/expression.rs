//! Affine expressions.

use super::MAXIMUM_INPUTS;
use crate::{Context, Error, Result, error::OrPanic, raw};
use std::{array, ops};

uniqued! {
    /// A sum of dimensions, symbols and constants, each scaled or divided by something that has no dimensions.
    ///
    /// `+`, `-`, `*` and `%` take expressions and `i64`s. They panic on what is not affine, such as a product of two
    /// dimensions or a divisor below one; [`binary`](Self::binary) returns the error instead.
    ///
    /// ```
    /// # use mlirite::{Context, ir::AffineExpression};
    /// # let context = Context::new();
    /// let [i, j] = AffineExpression::dimensions(&context);
    /// assert_eq!((i * 4 + j.floor_div(2) - 1).to_string(), "d0 * 4 + d1 floordiv 2 - 1");
    /// ```
    AffineExpression
}

single_list!(AffineExpression => AffineExpression);

/// What an [`AffineExpression`] is at its top.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum AffineKind<'c> {
    /// The dimension at a position.
    Dimension(usize),
    /// The symbol at a position.
    Symbol(usize),
    /// A number.
    Constant(i64),
    /// An operator with its left and right operands. A difference is a sum with a product by -1.
    Binary(AffineOperator, AffineExpression<'c>, AffineExpression<'c>),
}

/// An operator in an [`AffineExpression`].
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum AffineOperator {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`, whose result is never negative.
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

/// An [`AffineExpression`] or an `i64`.
pub trait AffineOperand<'c> {
    /// Converts it to an expression.
    fn into_expression(self, context: &'c Context) -> AffineExpression<'c>;
}

impl<'c> AffineOperand<'c> for AffineExpression<'c> {
    fn into_expression(self, _: &'c Context) -> Self {
        self
    }
}

impl<'c> AffineOperand<'c> for i64 {
    fn into_expression(self, context: &'c Context) -> AffineExpression<'c> {
        AffineExpression::constant(context, self)
    }
}

impl<'c> AffineExpression<'c> {
    /// Returns the dimension at a position.
    #[track_caller]
    pub fn dimension(context: &'c Context, position: usize) -> Self {
        assert!(position < MAXIMUM_INPUTS, "there can be at most {MAXIMUM_INPUTS} dimensions");
        Self::wrap(context, raw::AffineExpression::dimension(context.raw(), position))
    }

    /// Returns the symbol at a position.
    #[track_caller]
    pub fn symbol(context: &'c Context, position: usize) -> Self {
        assert!(position < MAXIMUM_INPUTS, "there can be at most {MAXIMUM_INPUTS} symbols");
        Self::wrap(context, raw::AffineExpression::symbol(context.raw(), position))
    }

    /// Returns the first dimensions.
    pub fn dimensions<const N: usize>(context: &'c Context) -> [Self; N] {
        array::from_fn(|position| Self::dimension(context, position))
    }

    /// Returns the first symbols.
    pub fn symbols<const N: usize>(context: &'c Context) -> [Self; N] {
        array::from_fn(|position| Self::symbol(context, position))
    }

    /// Returns a number.
    pub fn constant(context: &'c Context, value: i64) -> Self {
        Self::wrap(context, raw::AffineExpression::constant(context.raw(), value))
    }

    /// Applies an operator. MLIR folds constants and puts the operands in order, so the result may be of another kind.
    #[track_caller]
    pub fn binary(self, operator: AffineOperator, right: impl AffineOperand<'c>) -> Result<Self> {
        let right = right.into_expression(self.context);
        let (left_raw, right_raw) = (self.raw, right.raw_in(self.context));
        let raw = match operator {
            AffineOperator::Add => left_raw.sum(right_raw),
            AffineOperator::Mul if right_raw.has_no_dimensions() || left_raw.has_no_dimensions() => {
                left_raw.product(right_raw)
            }
            AffineOperator::Mul => {
                return Err(Error::new(format!("the product of `{self}` and `{right}` is not affine")));
            }
            _ if !right_raw.has_no_dimensions() || right.as_constant().is_some_and(|divisor| divisor < 1) => {
                return Err(Error::new(format!(
                    "an affine divisor is positive and has no dimensions, unlike `{right}`"
                )));
            }
            AffineOperator::Mod => left_raw.remainder(right_raw),
            AffineOperator::FloorDiv => left_raw.floor_quotient(right_raw),
            AffineOperator::CeilDiv => left_raw.ceiling_quotient(right_raw),
        };
        self.context.check_depth(raw::Part::Expression(raw)).map(|()| Self::wrap(self.context, raw))
    }

    /// Divides, rounding down.
    #[track_caller]
    pub fn floor_div(self, divisor: impl AffineOperand<'c>) -> Self {
        self.binary(AffineOperator::FloorDiv, divisor).or_panic()
    }

    /// Divides, rounding up.
    #[track_caller]
    pub fn ceil_div(self, divisor: impl AffineOperand<'c>) -> Self {
        self.binary(AffineOperator::CeilDiv, divisor).or_panic()
    }

    /// Takes it apart.
    pub fn kind(self) -> AffineKind<'c> {
        let raw = self.raw;
        let operator = match () {
            () if raw.is_dimension() => return AffineKind::Dimension(raw.dimension_position()),
            () if raw.is_symbol() => return AffineKind::Symbol(raw.symbol_position()),
            () if raw.is_constant() => return AffineKind::Constant(raw.constant_value()),
            () if raw.is_sum() => AffineOperator::Add,
            () if raw.is_product() => AffineOperator::Mul,
            () if raw.is_remainder() => AffineOperator::Mod,
            () if raw.is_floor_quotient() => AffineOperator::FloorDiv,
            () => AffineOperator::CeilDiv,
        };
        AffineKind::Binary(operator, Self::wrap(self.context, raw.left()), Self::wrap(self.context, raw.right()))
    }

    /// Returns the number, if it is just one.
    pub fn as_constant(self) -> Option<i64> {
        self.raw.is_constant().then(|| self.raw.constant_value())
    }

    /// Returns the position, if it is just a dimension.
    pub fn as_dimension(self) -> Option<usize> {
        self.raw.is_dimension().then(|| self.raw.dimension_position())
    }

    /// Tells whether it depends on a dimension.
    pub fn uses_dimension(self, position: usize) -> bool {
        position < MAXIMUM_INPUTS && self.raw.uses_dimension(position)
    }

    /// Tells whether each of its factors and divisors is a constant rather than a symbol.
    pub fn is_pure(self) -> bool {
        self.raw.is_pure()
    }

    /// Puts other expressions in the places of the first dimensions and symbols.
    #[track_caller]
    pub fn substitute(self, dimensions: &[Self], symbols: &[Self]) -> Result<Self> {
        let result = match self.kind() {
            AffineKind::Dimension(position) => *dimensions.get(position).unwrap_or(&self),
            AffineKind::Symbol(position) => *symbols.get(position).unwrap_or(&self),
            AffineKind::Constant(_) => self,
            AffineKind::Binary(operator, left, right) => {
                left.substitute(dimensions, symbols)?.binary(operator, right.substitute(dimensions, symbols)?)?
            }
        };
        self.context.assert_same(result.context);
        Ok(result)
    }

    /// Computes its value. It gives `None` if an input is missing, a divisor is below one, or a step overflows.
    pub fn evaluate(self, dimensions: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.kind() {
            AffineKind::Dimension(position) => dimensions.get(position).copied(),
            AffineKind::Symbol(position) => symbols.get(position).copied(),
            AffineKind::Constant(value) => Some(value),
            AffineKind::Binary(operator, left, right) => {
                let (left, right) = (left.evaluate(dimensions, symbols)?, right.evaluate(dimensions, symbols)?);
                match operator {
                    AffineOperator::Add => left.checked_add(right),
                    AffineOperator::Mul => left.checked_mul(right),
                    _ if right < 1 => None,
                    AffineOperator::Mod => Some(left.rem_euclid(right)),
                    AffineOperator::FloorDiv => Some(left.div_euclid(right)),
                    AffineOperator::CeilDiv => Some(left.div_euclid(right) + i64::from(left.rem_euclid(right) != 0)),
                }
            }
        }
    }

    /// Returns how many dimensions and symbols a map needs in order to hold it.
    pub(super) fn input_counts(self) -> (usize, usize) {
        match self.kind() {
            AffineKind::Dimension(position) => (position + 1, 0),
            AffineKind::Symbol(position) => (0, position + 1),
            AffineKind::Constant(_) => (0, 0),
            AffineKind::Binary(_, left, right) => {
                let (left, right) = (left.input_counts(), right.input_counts());
                (left.0.max(right.0), left.1.max(right.1))
            }
        }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident |$left:ident, $right:ident| $result:expr;)*) => {$(
        impl<'c, R: AffineOperand<'c>> ops::$operator<R> for AffineExpression<'c> {
            type Output = Self;

            #[track_caller]
            fn $method(self, right: R) -> Self {
                let ($left, $right) = (self, right.into_expression(self.context));
                $result.or_panic()
            }
        }

        impl<'c> ops::$operator<AffineExpression<'c>> for i64 {
            type Output = AffineExpression<'c>;

            #[track_caller]
            fn $method(self, right: Self::Output) -> Self::Output {
                self.into_expression(right.context).$method(right)
            }
        }
    )*};
}

operators! {
    Add add |left, right| left.binary(AffineOperator::Add, right);
    Sub sub |left, right| left.binary(AffineOperator::Add, -right);
    Mul mul |left, right| left.binary(AffineOperator::Mul, right);
    Rem rem |left, right| left.binary(AffineOperator::Mod, right);
}

impl ops::Neg for AffineExpression<'_> {
    type Output = Self;

    #[track_caller]
    fn neg(self) -> Self {
        self * -1
    }
}
