//! Rewrites that are themselves written as IR, and that MLIR interprets.

use crate::{Result, ir::Module};

/// Applies a module of `pdl.pattern`s with MLIR's own greedy driver. All handles into the payload die.
///
/// # Safety
///
/// The patterns must build valid IR, and erase nothing that is still used. MLIR checks neither, and folds what they build.
#[cfg(feature = "pdl")]
#[track_caller]
pub unsafe fn apply_pdl<'c>(payload: &mut Module<'c>, patterns: &Module<'c>) -> Result<()> {
    payload.context().assert_same(patterns.context());
    patterns.verify()?;
    if let Some(stranger) = patterns.body().operations().find(|operation| operation.name() != "pdl.pattern") {
        return Err(stranger.error("is not a `pdl.pattern`"));
    }
    let mut native = None;
    patterns.walk(|operation| {
        let is_call = matches!(operation.name(), "pdl.apply_native_constraint" | "pdl.apply_native_rewrite");
        if is_call || (operation.name() == "pdl.rewrite" && operation.attribute("name").is_some()) {
            native.get_or_insert(operation);
        }
    });
    if let Some(call) = native {
        return Err(call.error("calls a native function; write such a pattern in Rust"));
    }
    // MLIR crashes on a module with no pattern.
    if patterns.body().first_operation().is_none() {
        return payload.verify();
    }
    let failure = "the PDL patterns failed, or the IR has not settled";
    payload.transform(failure, |module| module.apply_pdl(patterns.live()))?;
    payload.verify()
}

/// Runs the `transform.named_sequence` called `__transform_main` of a script. All handles into the payload die.
///
/// # Safety
///
/// MLIR asserts, and does not check, much of what each transform requires of its targets. The script must be one that
/// `mlir-opt --transform-interpreter` runs on this payload without crashing.
#[cfg(feature = "transform")]
#[track_caller]
pub unsafe fn apply_transform<'c>(payload: &mut Module<'c>, script: &Module<'c>) -> Result<()> {
    use crate::dialect::transform::NamedSequenceOperationRef;
    const ENTRY: &str = "__transform_main";

    payload.context().assert_same(script.context());
    script.verify()?;
    let is_entry = |sequence: &NamedSequenceOperationRef| {
        sequence.sym_name().as_bytes() == ENTRY.as_bytes() && !sequence.body().is_empty()
    };
    let entry = script.find_all().into_iter().find(is_entry);
    let entry = entry.ok_or_else(|| script.error(format!("defines no `transform.named_sequence @{ENTRY}`")))?;
    crate::pass::register_upstream();
    payload.transform("the transform script failed", |module| module.apply_transform(entry.live(), script.live()))?;
    payload.verify()
}
