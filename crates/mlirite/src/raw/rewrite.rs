//! One operation's verifiers, folder and effects.
//!
//! Unless a function says otherwise, the operation and its neighbours must be valid, as `ir::recheck` establishes.

use super::{Attribute, Dialect, Location, Operation, Region, Type, Value};
use mlirite_sys::*;
use std::ffi::{c_uint, c_void};

/// What one result folds to.
#[derive(Clone, Copy)]
pub enum Folded {
    Value(Value),
    Constant(Attribute),
    /// A faulty folder gave null.
    Nothing,
}

impl Operation {
    forward! {
        /// Runs the verifier that comes before those of its regions. Its operands must be defined in its own tree.
        fn verify_invariants(self) -> bool = mliriteOperationVerifyInvariants(self);
        /// Runs the verifier that comes after those of its regions.
        fn verify_region_invariants(self) -> bool = mliriteOperationVerifyRegionInvariants(self);
        /// It need not be valid.
        fn might_lack_terminator(self) -> bool = mliriteOperationMightLackTerminator(self);
        /// It need not be valid.
        fn dialect(self) -> Option<Dialect> = mliriteOperationGetDialect(self);
        /// It need not be valid.
        fn is_elementwise(self) -> bool = mliriteOperationIsElementwise(self);
        fn is_speculatable(self) -> bool = mliriteOperationIsSpeculatable(self);
        fn is_trivially_dead(self) -> bool = mliriteOperationIsTriviallyDead(self);
    }

    /// Tries to fold it, and passes on what each result becomes. If it succeeds with nothing, it has changed in place.
    /// The closure must not panic.
    #[inline]
    pub fn fold<F: FnMut(Folded)>(self, mut each: F) -> bool {
        unsafe extern "C" fn receive<F: FnMut(Folded)>(value: MlirValue, constant: MlirAttribute, each: *mut c_void) {
            let folded = Value::new(value).map(Folded::Value).or(Attribute::new(constant).map(Folded::Constant));
            // SAFETY: this is the pointer below.
            unsafe { (*each.cast::<F>())(folded.unwrap_or(Folded::Nothing)) }
        }
        // SAFETY: the caller has verified the operation, and the closure outlives the call.
        unsafe { mliriteOperationFold(self.c(), receive::<F>, (&raw mut each).cast()) }
    }

    /// Returns the number of each effect with the value that it concerns, or `None` if they are unknown.
    pub fn effects(self) -> Option<Vec<(usize, Option<Value>)>> {
        unsafe extern "C" fn receive(kind: c_uint, value: MlirValue, effects: *mut c_void) {
            // SAFETY: this is the pointer below.
            unsafe { (*effects.cast::<Vec<(usize, Option<Value>)>>()).push((kind as usize, Value::new(value))) }
        }
        let mut effects = Vec::<(usize, Option<Value>)>::new();
        // SAFETY: the caller has verified the operation, and the list outlives the call.
        unsafe { mliriteOperationGetEffects(self.c(), receive, (&raw mut effects).cast()) }.then_some(effects)
    }
}

impl Region {
    forward! {
        /// Tells whether its values may be used before they are defined. It need not be valid.
        fn might_be_graph(self) -> bool = mliriteRegionMightBeGraph(self);
    }
}

impl Dialect {
    forward! {
        /// Creates a parentless operation that stands for a constant, if the dialect has one for it.
        fn materialize(self, value: Attribute, r#type: Type, location: Location) -> Option<Operation> =
            mliriteDialectMaterializeConstant(self, value, r#type, location);
        /// Tells whether constants must stay in a region of one of this dialect's operations.
        fn keeps_constants_in(self, region: Region) -> bool = mliriteDialectKeepsConstantsIn(self, region);
    }
}

#[cfg(any(feature = "pdl", feature = "transform"))]
impl Operation {
    /// Applies a copy of a module of patterns, which must leave valid IR, to this valid module.
    #[cfg(feature = "pdl")]
    pub fn apply_pdl(self, patterns: Operation) -> bool {
        // SAFETY: each step moves the contents out of the last, which is then destroyed empty. The first owns the copy.
        unsafe {
            let module = mlirPDLPatternModuleFromModule(mlirModuleFromOperation(patterns.deep_copy().c()));
            let set = mlirRewritePatternSetFromPDLPatternModule(module);
            let (frozen, configuration) = (mlirFreezeRewritePattern(set), mlirGreedyRewriteDriverConfigCreate());
            let result = mlirApplyPatternsAndFoldGreedilyWithOp(self.c(), frozen, configuration);
            mlirGreedyRewriteDriverConfigDestroy(configuration);
            mlirFrozenRewritePatternSetDestroy(frozen);
            mlirRewritePatternSetDestroy(set);
            mlirPDLPatternModuleDestroy(module);
            result.value != 0
        }
    }

    /// Runs a `transform.named_sequence` of a valid module on this valid module, which it must suit.
    #[cfg(feature = "transform")]
    pub fn apply_transform(self, entry: Operation, script: Operation) -> bool {
        // SAFETY: the caller vouches for the script, and the options are ours.
        unsafe {
            let options = mlirTransformOptionsCreate();
            let result = mlirTransformApplyNamedSequence(self.c(), entry.c(), script.c(), options);
            mlirTransformOptionsDestroy(options);
            result.value != 0
        }
    }
}
