//! Sets of integer points.

use super::{AffineExpression, AffineOperand, checked};
use crate::{
    Context, Error, Result,
    error::OrPanic,
    ir::{Attribute, List},
    raw,
};

uniqued! {
    /// The points that meet a list of affine constraints, as in the condition of `affine.if`.
    ///
    /// ```
    /// # use mlirite::{Context, ir::IntegerSet};
    /// # let context = Context::new();
    /// let even = IntegerSet::from_fn(&context, |[i], [n]| [i.at_most(n), (i % 2).equals(0)]);
    /// assert_eq!(even.to_string(), "(d0)[s0] : (-d0 + s0 >= 0, d0 mod 2 == 0)");
    /// ```
    IntegerSet
}

/// A condition in an [`IntegerSet`].
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum AffineConstraint<'c> {
    /// The expression is zero.
    Zero(AffineExpression<'c>),
    /// The expression is zero or more.
    NonNegative(AffineExpression<'c>),
}

single_list!(AffineConstraint => AffineConstraint);

impl<'c> AffineExpression<'c> {
    /// Returns the constraint `self == other`.
    #[track_caller]
    pub fn equals(self, other: impl AffineOperand<'c>) -> AffineConstraint<'c> {
        AffineConstraint::Zero(self - other)
    }

    /// Returns the constraint `self >= other`.
    #[track_caller]
    pub fn at_least(self, other: impl AffineOperand<'c>) -> AffineConstraint<'c> {
        AffineConstraint::NonNegative(self - other)
    }

    /// Returns the constraint `self <= other`.
    #[track_caller]
    pub fn at_most(self, other: impl AffineOperand<'c>) -> AffineConstraint<'c> {
        other.into_expression(self.context).at_least(self)
    }
}

impl<'c> IntegerSet<'c> {
    /// Creates a set. With no constraints it holds every point, and has the one constraint `0 == 0`.
    #[track_caller]
    pub fn new(
        context: &'c Context,
        dimensions: usize,
        symbols: usize,
        constraints: impl List<AffineConstraint<'c>>,
    ) -> Result<Self> {
        let mut constraints = constraints.into_vec();
        if constraints.is_empty() {
            constraints.push(AffineConstraint::Zero(AffineExpression::constant(context, 0)));
        }
        let split = |constraint| match constraint {
            AffineConstraint::Zero(expression) => (expression, true),
            AffineConstraint::NonNegative(expression) => (expression, false),
        };
        let (expressions, is_equality): (Vec<_>, Vec<_>) = constraints.into_iter().map(split).unzip();
        let expressions = checked(context, dimensions, symbols, &expressions)?;
        Ok(Self::wrap(context, raw::IntegerSet::of(context.raw(), dimensions, symbols, &expressions, &is_equality)))
    }

    /// Creates a set from a closure, which gets an array of the dimensions and one of the symbols.
    #[track_caller]
    pub fn from_fn<const D: usize, const S: usize, R: List<AffineConstraint<'c>>>(
        context: &'c Context,
        constraints: impl FnOnce([AffineExpression<'c>; D], [AffineExpression<'c>; S]) -> R,
    ) -> Self {
        let constraints = constraints(AffineExpression::dimensions(context), AffineExpression::symbols(context));
        Self::new(context, D, S, constraints).or_panic()
    }

    /// Parses a set as it is displayed, such as `(d0) : (d0 - 1 >= 0)`.
    pub fn parse(context: &'c Context, text: &str) -> Result<Self> {
        let parsed = Attribute::parse(context, &format!("affine_set<{text}>"))?;
        parsed.cast().ok_or_else(|| Error::new(format!("`{text}` is not an integer set")))
    }

    /// Returns the number of dimensions.
    pub fn dimension_count(self) -> usize {
        self.raw.dimension_count()
    }

    /// Returns the number of symbols.
    pub fn symbol_count(self) -> usize {
        self.raw.symbol_count()
    }

    /// Returns the constraints.
    pub fn constraints(self) -> Vec<AffineConstraint<'c>> {
        let constraint = |index| {
            let kind = if self.raw.is_equality(index) { AffineConstraint::Zero } else { AffineConstraint::NonNegative };
            kind(AffineExpression::wrap(self.context, self.raw.constraint(index)))
        };
        (0..self.raw.constraint_count()).map(constraint).collect()
    }
}
