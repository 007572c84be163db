//! Affine maps.

use crate::{Context, raw};

uniqued! {
    /// A function from dimensions and symbols to a list of affine expressions.
    AffineMap
}

impl<'c> AffineMap<'c> {
    /// Creates the map that returns each of its dimensions.
    pub fn identity(context: &'c Context, dimensions: usize) -> Self {
        Self::projection(context, dimensions, 0..dimensions)
    }

    /// Creates a map that returns some of its dimensions, and panics if one is out of range.
    #[track_caller]
    pub fn projection(context: &'c Context, dimensions: usize, chosen: impl IntoIterator<Item = usize>) -> Self {
        let chosen: Vec<_> = chosen.into_iter().collect();
        assert!(chosen.iter().all(|&position| position < dimensions), "the map has only {dimensions} dimensions");
        let results: Vec<_> = chosen.iter().map(|&at| raw::AffineExpression::dimension(context.raw(), at)).collect();
        Self::wrap(context, raw::AffineMap::of(context.raw(), dimensions, 0, &results))
    }

    /// Creates a map from nothing to a number.
    pub fn constant(context: &'c Context, value: i64) -> Self {
        Self::wrap(
            context,
            raw::AffineMap::of(context.raw(), 0, 0, &[raw::AffineExpression::constant(context.raw(), value)]),
        )
    }

    /// Returns the number of dimensions.
    pub fn dimension_count(self) -> usize {
        self.raw.dimension_count()
    }

    /// Returns the number of symbols.
    pub fn symbol_count(self) -> usize {
        self.raw.symbol_count()
    }

    /// Tells whether any result depends on a dimension.
    pub fn uses_dimension(self, position: usize) -> bool {
        position < self.dimension_count()
            && (0..self.raw.result_count()).any(|index| self.raw.result(index).uses_dimension(position))
    }

    /// Returns the dimension that each result is, if each is just a dimension.
    pub fn as_projection(self) -> Option<Vec<usize>> {
        let results = (0..self.raw.result_count()).map(|index| self.raw.result(index));
        results.map(|result| result.is_dimension().then(|| result.dimension_position())).collect()
    }
}
