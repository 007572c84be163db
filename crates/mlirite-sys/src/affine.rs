//! `AffineExpr.h`, `AffineMap.h` and `IntegerSet.h`.

use crate::*;

unsafe extern "C" {
    pub fn mlirAffineExprGetContext(affine_expr: MlirAffineExpr) -> MlirContext;
    pub fn mlirAffineExprEqual(lhs: MlirAffineExpr, rhs: MlirAffineExpr) -> bool;
    pub fn mlirAffineExprPrint(affine_expr: MlirAffineExpr, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirAffineExprIsSymbolicOrConstant(affine_expr: MlirAffineExpr) -> bool;
    pub fn mlirAffineExprIsPureAffine(affine_expr: MlirAffineExpr) -> bool;
    pub fn mlirAffineExprGetLargestKnownDivisor(affine_expr: MlirAffineExpr) -> i64;
    pub fn mlirAffineExprIsMultipleOf(affine_expr: MlirAffineExpr, factor: i64) -> bool;
    pub fn mlirAffineExprIsFunctionOfDim(affine_expr: MlirAffineExpr, position: isize) -> bool;
    pub fn mlirAffineExprCompose(affine_expr: MlirAffineExpr, affine_map: MlirAffineMap) -> MlirAffineExpr;
    pub fn mlirAffineExprShiftDims(
        affine_expr: MlirAffineExpr,
        num_dims: u32,
        shift: u32,
        offset: u32,
    ) -> MlirAffineExpr;
    pub fn mlirAffineExprShiftSymbols(
        affine_expr: MlirAffineExpr,
        num_symbols: u32,
        shift: u32,
        offset: u32,
    ) -> MlirAffineExpr;
    pub fn mlirSimplifyAffineExpr(expr: MlirAffineExpr, num_dims: u32, num_symbols: u32) -> MlirAffineExpr;
    pub fn mlirAffineExprIsADim(affine_expr: MlirAffineExpr) -> bool;
    pub fn mlirAffineDimExprGet(ctx: MlirContext, position: isize) -> MlirAffineExpr;
    pub fn mlirAffineDimExprGetPosition(affine_expr: MlirAffineExpr) -> isize;
    pub fn mlirAffineExprIsASymbol(affine_expr: MlirAffineExpr) -> bool;
    pub fn mlirAffineSymbolExprGet(ctx: MlirContext, position: isize) -> MlirAffineExpr;
    pub fn mlirAffineSymbolExprGetPosition(affine_expr: MlirAffineExpr) -> isize;
    pub fn mlirAffineExprIsAConstant(affine_expr: MlirAffineExpr) -> bool;
    pub fn mlirAffineConstantExprGet(ctx: MlirContext, constant: i64) -> MlirAffineExpr;
    pub fn mlirAffineConstantExprGetValue(affine_expr: MlirAffineExpr) -> i64;
    pub fn mlirAffineExprIsAAdd(affine_expr: MlirAffineExpr) -> bool;
    pub fn mlirAffineAddExprGet(lhs: MlirAffineExpr, rhs: MlirAffineExpr) -> MlirAffineExpr;
    pub fn mlirAffineExprIsAMul(affine_expr: MlirAffineExpr) -> bool;
    pub fn mlirAffineMulExprGet(lhs: MlirAffineExpr, rhs: MlirAffineExpr) -> MlirAffineExpr;
    pub fn mlirAffineExprIsAMod(affine_expr: MlirAffineExpr) -> bool;
    pub fn mlirAffineModExprGet(lhs: MlirAffineExpr, rhs: MlirAffineExpr) -> MlirAffineExpr;
    pub fn mlirAffineExprIsAFloorDiv(affine_expr: MlirAffineExpr) -> bool;
    pub fn mlirAffineFloorDivExprGet(lhs: MlirAffineExpr, rhs: MlirAffineExpr) -> MlirAffineExpr;
    pub fn mlirAffineExprIsACeilDiv(affine_expr: MlirAffineExpr) -> bool;
    pub fn mlirAffineCeilDivExprGet(lhs: MlirAffineExpr, rhs: MlirAffineExpr) -> MlirAffineExpr;
    pub fn mlirAffineExprIsABinary(affine_expr: MlirAffineExpr) -> bool;
    pub fn mlirAffineBinaryOpExprGetLHS(affine_expr: MlirAffineExpr) -> MlirAffineExpr;
    pub fn mlirAffineBinaryOpExprGetRHS(affine_expr: MlirAffineExpr) -> MlirAffineExpr;
    pub fn mlirAffineMapGetContext(affine_map: MlirAffineMap) -> MlirContext;
    pub fn mlirAffineMapEqual(a1: MlirAffineMap, a2: MlirAffineMap) -> bool;
    pub fn mlirAffineMapPrint(affine_map: MlirAffineMap, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirAffineMapEmptyGet(ctx: MlirContext) -> MlirAffineMap;
    pub fn mlirAffineMapZeroResultGet(ctx: MlirContext, dim_count: isize, symbol_count: isize) -> MlirAffineMap;
    pub fn mlirAffineMapGet(
        ctx: MlirContext,
        dim_count: isize,
        symbol_count: isize,
        n_affine_exprs: isize,
        affine_exprs: *mut MlirAffineExpr,
    ) -> MlirAffineMap;
    pub fn mlirAffineMapConstantGet(ctx: MlirContext, val: i64) -> MlirAffineMap;
    pub fn mlirAffineMapMultiDimIdentityGet(ctx: MlirContext, num_dims: isize) -> MlirAffineMap;
    pub fn mlirAffineMapMinorIdentityGet(ctx: MlirContext, dims: isize, results: isize) -> MlirAffineMap;
    pub fn mlirAffineMapPermutationGet(ctx: MlirContext, size: isize, permutation: *mut c_uint) -> MlirAffineMap;
    pub fn mlirAffineMapIsIdentity(affine_map: MlirAffineMap) -> bool;
    pub fn mlirAffineMapIsMinorIdentity(affine_map: MlirAffineMap) -> bool;
    pub fn mlirAffineMapIsEmpty(affine_map: MlirAffineMap) -> bool;
    pub fn mlirAffineMapIsSingleConstant(affine_map: MlirAffineMap) -> bool;
    pub fn mlirAffineMapGetSingleConstantResult(affine_map: MlirAffineMap) -> i64;
    pub fn mlirAffineMapGetNumDims(affine_map: MlirAffineMap) -> isize;
    pub fn mlirAffineMapGetNumSymbols(affine_map: MlirAffineMap) -> isize;
    pub fn mlirAffineMapGetNumResults(affine_map: MlirAffineMap) -> isize;
    pub fn mlirAffineMapGetResult(affine_map: MlirAffineMap, pos: isize) -> MlirAffineExpr;
    pub fn mlirAffineMapGetNumInputs(affine_map: MlirAffineMap) -> isize;
    pub fn mlirAffineMapIsProjectedPermutation(affine_map: MlirAffineMap) -> bool;
    pub fn mlirAffineMapIsPermutation(affine_map: MlirAffineMap) -> bool;
    pub fn mlirAffineMapGetSubMap(affine_map: MlirAffineMap, size: isize, result_pos: *mut isize) -> MlirAffineMap;
    pub fn mlirAffineMapGetMajorSubMap(affine_map: MlirAffineMap, num_results: isize) -> MlirAffineMap;
    pub fn mlirAffineMapGetMinorSubMap(affine_map: MlirAffineMap, num_results: isize) -> MlirAffineMap;
    pub fn mlirAffineMapReplace(
        affine_map: MlirAffineMap,
        expression: MlirAffineExpr,
        replacement: MlirAffineExpr,
        num_result_dims: isize,
        num_result_syms: isize,
    ) -> MlirAffineMap;
    pub fn mlirIntegerSetGetContext(set: MlirIntegerSet) -> MlirContext;
    pub fn mlirIntegerSetEqual(s1: MlirIntegerSet, s2: MlirIntegerSet) -> bool;
    pub fn mlirIntegerSetPrint(set: MlirIntegerSet, callback: MlirStringCallback, user_data: *mut c_void);
    pub fn mlirIntegerSetEmptyGet(context: MlirContext, num_dims: isize, num_symbols: isize) -> MlirIntegerSet;
    pub fn mlirIntegerSetGet(
        context: MlirContext,
        num_dims: isize,
        num_symbols: isize,
        num_constraints: isize,
        constraints: *const MlirAffineExpr,
        eq_flags: *const bool,
    ) -> MlirIntegerSet;
    pub fn mlirIntegerSetReplaceGet(
        set: MlirIntegerSet,
        dim_replacements: *const MlirAffineExpr,
        symbol_replacements: *const MlirAffineExpr,
        num_result_dims: isize,
        num_result_symbols: isize,
    ) -> MlirIntegerSet;
    pub fn mlirIntegerSetIsCanonicalEmpty(set: MlirIntegerSet) -> bool;
    pub fn mlirIntegerSetGetNumDims(set: MlirIntegerSet) -> isize;
    pub fn mlirIntegerSetGetNumSymbols(set: MlirIntegerSet) -> isize;
    pub fn mlirIntegerSetGetNumInputs(set: MlirIntegerSet) -> isize;
    pub fn mlirIntegerSetGetNumConstraints(set: MlirIntegerSet) -> isize;
    pub fn mlirIntegerSetGetNumEqualities(set: MlirIntegerSet) -> isize;
    pub fn mlirIntegerSetGetNumInequalities(set: MlirIntegerSet) -> isize;
    pub fn mlirIntegerSetGetConstraint(set: MlirIntegerSet, pos: isize) -> MlirAffineExpr;
    pub fn mlirIntegerSetIsConstraintEq(set: MlirIntegerSet, pos: isize) -> bool;
}
