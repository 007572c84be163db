//! Affine expressions and maps.

use super::{AffineExpression, AffineMap, Context};

impl AffineExpression {
    forward! {
        fn dimension(context: Context, position: usize) -> Self = mlirAffineDimExprGet(context, position);
        fn constant(context: Context, value: i64) -> Self = mlirAffineConstantExprGet(context, value);
        fn uses_dimension(self, position: usize) -> bool = mlirAffineExprIsFunctionOfDim(self, position);
        fn is_dimension(self) -> bool = mlirAffineExprIsADim(self);
        fn dimension_position(self) -> usize = mlirAffineDimExprGetPosition(self);
    }
}

impl AffineMap {
    forward! {
        /// The results may use only that many dimensions and symbols.
        fn of(context: Context, dimensions: usize, symbols: usize, results: &[AffineExpression]) -> Self =
            mlirAffineMapGet(context, dimensions, symbols, results.len(), results);
        fn dimension_count(self) -> usize = mlirAffineMapGetNumDims(self);
        fn symbol_count(self) -> usize = mlirAffineMapGetNumSymbols(self);
        fn result_count(self) -> usize = mlirAffineMapGetNumResults(self);
        fn result(self, index: usize) -> AffineExpression = mlirAffineMapGetResult(self, index);
    }
}
