//! Affine expressions, maps and sets.

use super::{AffineExpression, AffineMap, Context, IntegerSet};

impl AffineExpression {
    forward! {
        fn is_dimension(self) -> bool = mlirAffineExprIsADim(self);
        fn dimension(context: Context, position: usize) -> Self = mlirAffineDimExprGet(context, position);
        fn dimension_position(self) -> usize = mlirAffineDimExprGetPosition(self);
        fn is_symbol(self) -> bool = mlirAffineExprIsASymbol(self);
        fn symbol(context: Context, position: usize) -> Self = mlirAffineSymbolExprGet(context, position);
        fn symbol_position(self) -> usize = mlirAffineSymbolExprGetPosition(self);
        fn is_constant(self) -> bool = mlirAffineExprIsAConstant(self);
        fn constant(context: Context, value: i64) -> Self = mlirAffineConstantExprGet(context, value);
        fn constant_value(self) -> i64 = mlirAffineConstantExprGetValue(self);

        fn is_binary(self) -> bool = mlirAffineExprIsABinary(self);
        fn left(self) -> Self = mlirAffineBinaryOpExprGetLHS(self);
        fn right(self) -> Self = mlirAffineBinaryOpExprGetRHS(self);
        fn is_sum(self) -> bool = mlirAffineExprIsAAdd(self);
        fn sum(self, right: Self) -> Self = mlirAffineAddExprGet(self, right);
        fn is_product(self) -> bool = mlirAffineExprIsAMul(self);
        /// One factor must have no dimensions.
        fn product(self, right: Self) -> Self = mlirAffineMulExprGet(self, right);
        fn is_remainder(self) -> bool = mlirAffineExprIsAMod(self);
        /// In these three, the divisor must have no dimensions, and be positive if it is a constant.
        fn remainder(self, right: Self) -> Self = mlirAffineModExprGet(self, right);
        fn is_floor_quotient(self) -> bool = mlirAffineExprIsAFloorDiv(self);
        fn floor_quotient(self, right: Self) -> Self = mlirAffineFloorDivExprGet(self, right);
        fn ceiling_quotient(self, right: Self) -> Self = mlirAffineCeilDivExprGet(self, right);

        fn has_no_dimensions(self) -> bool = mlirAffineExprIsSymbolicOrConstant(self);
        fn is_pure(self) -> bool = mlirAffineExprIsPureAffine(self);
        fn uses_dimension(self, position: usize) -> bool = mlirAffineExprIsFunctionOfDim(self, position);
        /// It may use only that many dimensions and symbols.
        fn simplified(self, dimensions: usize, symbols: usize) -> Self = mlirSimplifyAffineExpr(self, dimensions, symbols);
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
        fn is_identity(self) -> bool = mlirAffineMapIsIdentity(self);
        fn is_permutation(self) -> bool = mlirAffineMapIsPermutation(self);
    }
}

impl IntegerSet {
    forward! {
        /// There must be a constraint, and a flag for each. They may use only that many dimensions and symbols.
        fn of(
            context: Context, dimensions: usize, symbols: usize, constraints: &[AffineExpression], is_equality: &[bool]
        ) -> Self = mlirIntegerSetGet(context, dimensions, symbols, constraints.len(), constraints, is_equality);
        fn dimension_count(self) -> usize = mlirIntegerSetGetNumDims(self);
        fn symbol_count(self) -> usize = mlirIntegerSetGetNumSymbols(self);
        fn constraint_count(self) -> usize = mlirIntegerSetGetNumConstraints(self);
        fn constraint(self, index: usize) -> AffineExpression = mlirIntegerSetGetConstraint(self, index);
        fn is_equality(self, index: usize) -> bool = mlirIntegerSetIsConstraintEq(self, index);
    }
}
