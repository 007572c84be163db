//! What rewriting needs: the bridge to one operation's hooks, and the interpreters of PDL and transform scripts.

use crate::*;

/// Receives what one result folds to. Either the value or the attribute is null.
pub type MliriteFoldCallback = unsafe extern "C" fn(MlirValue, MlirAttribute, *mut c_void);
/// Receives an effect (allocate, free, read or write, counted from zero) and the value that it concerns, or null.
pub type MliriteEffectCallback = unsafe extern "C" fn(c_uint, MlirValue, *mut c_void);

unsafe extern "C" {
    pub fn mliriteOperationVerifyInvariants(operation: MlirOperation) -> bool;
    pub fn mliriteOperationVerifyRegionInvariants(operation: MlirOperation) -> bool;
    pub fn mliriteOperationMightLackTerminator(operation: MlirOperation) -> bool;
    pub fn mliriteOperationIsElementwise(operation: MlirOperation) -> bool;
    pub fn mliriteRegionMightBeGraph(region: MlirRegion) -> bool;
    pub fn mliriteOperationFold(operation: MlirOperation, receive: MliriteFoldCallback, data: *mut c_void) -> bool;
    pub fn mliriteOperationGetDialect(operation: MlirOperation) -> MlirDialect;
    pub fn mliriteDialectMaterializeConstant(
        dialect: MlirDialect,
        value: MlirAttribute,
        r#type: MlirType,
        location: MlirLocation,
    ) -> MlirOperation;
    pub fn mliriteDialectKeepsConstantsIn(dialect: MlirDialect, region: MlirRegion) -> bool;
    pub fn mliriteOperationGetEffects(
        operation: MlirOperation,
        receive: MliriteEffectCallback,
        data: *mut c_void,
    ) -> bool;
    pub fn mliriteOperationIsSpeculatable(operation: MlirOperation) -> bool;
    pub fn mliriteOperationIsTriviallyDead(operation: MlirOperation) -> bool;
}

// The `void` pointers stand for `MlirPDLPatternModule`, `MlirRewritePatternSet`, `MlirFrozenRewritePatternSet`,
// `MlirGreedyRewriteDriverConfig` and `MlirTransformOptions`, each a struct of one pointer.
unsafe extern "C" {
    pub fn mlirPDLPatternModuleFromModule(module: MlirModule) -> *mut c_void;
    pub fn mlirPDLPatternModuleDestroy(module: *mut c_void);
    pub fn mlirRewritePatternSetFromPDLPatternModule(module: *mut c_void) -> *mut c_void;
    pub fn mlirRewritePatternSetDestroy(patterns: *mut c_void);
    pub fn mlirFreezeRewritePattern(patterns: *mut c_void) -> *mut c_void;
    pub fn mlirFrozenRewritePatternSetDestroy(patterns: *mut c_void);
    pub fn mlirGreedyRewriteDriverConfigCreate() -> *mut c_void;
    pub fn mlirGreedyRewriteDriverConfigDestroy(configuration: *mut c_void);
    pub fn mlirApplyPatternsAndFoldGreedilyWithOp(
        operation: MlirOperation,
        patterns: *mut c_void,
        configuration: *mut c_void,
    ) -> MlirLogicalResult;
    pub fn mlirTransformOptionsCreate() -> *mut c_void;
    pub fn mlirTransformOptionsDestroy(options: *mut c_void);
    pub fn mlirTransformApplyNamedSequence(
        payload: MlirOperation,
        entry: MlirOperation,
        script: MlirOperation,
        options: *mut c_void,
    ) -> MlirLogicalResult;
}
