//! Affine maps.

use super::{AffineExpression, checked};
use crate::{
    Context, Error, Result,
    error::OrPanic,
    ir::{Attribute, List},
    raw,
};

uniqued! {
    /// A function from dimensions and symbols to a list of affine expressions.
    ///
    /// ```
    /// # use mlirite::{Context, ir::AffineMap};
    /// # let context = Context::new();
    /// let tiles = AffineMap::from_fn(&context, |[i, j], [n]| [i.floor_div(4), j + n]);
    /// assert_eq!(tiles.to_string(), "(d0, d1)[s0] -> (d0 floordiv 4, d1 + s0)");
    /// assert_eq!(tiles.evaluate(&[9, 1], &[10]), Some(vec![2, 11]));
    /// ```
    AffineMap
}

single_list!(AffineMap => AffineMap);

impl<'c> AffineMap<'c> {
    /// Creates a map. It fails if a result uses a dimension or a symbol beyond those counts.
    #[track_caller]
    pub fn new(
        context: &'c Context,
        dimensions: usize,
        symbols: usize,
        results: impl List<AffineExpression<'c>>,
    ) -> Result<Self> {
        let results = checked(context, dimensions, symbols, results.into_slice().as_ref())?;
        Ok(Self::wrap(context, raw::AffineMap::of(context.raw(), dimensions, symbols, &results)))
    }

    /// Creates a map from a closure, which gets an array of the dimensions and one of the symbols.
    #[track_caller]
    pub fn from_fn<const D: usize, const S: usize, R: List<AffineExpression<'c>>>(
        context: &'c Context,
        results: impl FnOnce([AffineExpression<'c>; D], [AffineExpression<'c>; S]) -> R,
    ) -> Self {
        let results = results(AffineExpression::dimensions(context), AffineExpression::symbols(context));
        Self::new(context, D, S, results).or_panic()
    }

    /// Parses a map as it is displayed, such as `(d0)[s0] -> (d0 + s0)`.
    pub fn parse(context: &'c Context, text: &str) -> Result<Self> {
        let parsed = Attribute::parse(context, &format!("affine_map<{text}>"))?;
        parsed.cast().ok_or_else(|| Error::new(format!("`{text}` is not an affine map")))
    }

    /// Creates the map that returns each of its dimensions.
    #[track_caller]
    pub fn identity(context: &'c Context, dimensions: usize) -> Self {
        Self::projection(context, dimensions, 0..dimensions)
    }

    /// Creates a map that returns some of its dimensions, in any order. It panics if one is out of range.
    #[track_caller]
    pub fn projection(context: &'c Context, dimensions: usize, chosen: impl IntoIterator<Item = usize>) -> Self {
        let mut results = Vec::new();
        for position in chosen {
            assert!(position < dimensions, "the map has only {dimensions} dimensions");
            results.push(AffineExpression::dimension(context, position));
        }
        Self::new(context, dimensions, 0, results).or_panic()
    }

    /// Creates a map from nothing to a number.
    pub fn constant(context: &'c Context, value: i64) -> Self {
        Self::from_fn(context, |[], []| AffineExpression::constant(context, value))
    }

    /// Returns the number of dimensions.
    pub fn dimension_count(self) -> usize {
        self.raw.dimension_count()
    }

    /// Returns the number of symbols.
    pub fn symbol_count(self) -> usize {
        self.raw.symbol_count()
    }

    /// Returns the results.
    pub fn results(self) -> Vec<AffineExpression<'c>> {
        (0..self.raw.result_count()).map(|at| AffineExpression::wrap(self.context, self.raw.result(at))).collect()
    }

    /// Tells whether it returns each of its dimensions, in order.
    pub fn is_identity(self) -> bool {
        self.raw.is_identity()
    }

    /// Tells whether it has no symbols and returns each of its dimensions once.
    pub fn is_permutation(self) -> bool {
        self.symbol_count() == 0 && self.raw.is_permutation()
    }

    /// Tells whether any result depends on a dimension.
    pub fn uses_dimension(self, position: usize) -> bool {
        self.results().iter().any(|result| result.uses_dimension(position))
    }

    /// Returns the dimension that each result is, if each is just a dimension.
    pub fn as_projection(self) -> Option<Vec<usize>> {
        self.results().into_iter().map(AffineExpression::as_dimension).collect()
    }

    /// Returns the map that undoes a permutation.
    pub fn inverse(self) -> Option<Self> {
        let order = self.as_projection().filter(|_| self.is_permutation())?;
        let mut inverse = vec![0; order.len()];
        order.iter().enumerate().for_each(|(result, &dimension)| inverse[dimension] = result);
        Some(Self::projection(self.context, order.len(), inverse))
    }

    /// Returns the map that applies `inner` and then this one. Its symbols are this one's and then those of `inner`.
    #[track_caller]
    pub fn compose(self, inner: Self) -> Result<Self> {
        self.context.assert_same(inner.context);
        if inner.raw.result_count() != self.dimension_count() {
            return Err(Error::new(format!("`{inner}` does not have a result for each dimension of `{self}`")));
        }
        let symbols = self.symbol_count() + inner.symbol_count();
        checked(self.context, 0, symbols, &[])?;
        let moved: Vec<_> =
            (self.symbol_count()..symbols).map(|at| AffineExpression::symbol(self.context, at)).collect();
        let substitute = |map: Self, dimensions: &[_], symbols: &[_]| {
            map.results().into_iter().map(|result| result.substitute(dimensions, symbols)).collect::<Result<Vec<_>>>()
        };
        let results = substitute(self, &substitute(inner, &[], &moved)?, &[])?;
        Self::new(self.context, inner.dimension_count(), symbols, results)
    }

    /// Returns an equal map in which like terms are collected. Results that multiply or divide by a symbol stay as they are.
    pub fn simplified(self) -> Result<Self> {
        let (dimensions, symbols) = (self.dimension_count(), self.symbol_count());
        let simplify = |result: AffineExpression<'c>| {
            let raw = if result.is_pure() { result.raw.simplified(dimensions, symbols) } else { result.raw };
            self.context.check_depth(raw::Part::Expression(raw)).map(|()| AffineExpression::wrap(self.context, raw))
        };
        Self::new(
            self.context,
            dimensions,
            symbols,
            self.results().into_iter().map(simplify).collect::<Result<Vec<_>>>()?,
        )
    }

    /// Computes the results. It gives `None` if an input is missing, a divisor is below one, or a step overflows.
    pub fn evaluate(self, dimensions: &[i64], symbols: &[i64]) -> Option<Vec<i64>> {
        self.results().into_iter().map(|result| result.evaluate(dimensions, symbols)).collect()
    }
}
