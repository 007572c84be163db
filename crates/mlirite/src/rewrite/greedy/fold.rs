//! Folding one operation, with MLIR's folder or with one that is written in Rust.

use crate::{
    Builder, Context, Result,
    forest::Edit,
    ir::{Attribute, Operation, OperationRef, Value},
    raw,
    rewrite::Pattern,
};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// What a folder turns one result into.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Folded<'c> {
    /// A value that exists already.
    Value(Value<'c>),
    /// A constant, for which the operation's dialect makes an operation.
    Constant(Attribute<'c>),
}

/// Returns what each result of an operation folds to, or `None` if it does not fold.
type RustFolder = for<'c> fn(OperationRef<'c>) -> Option<Vec<Folded<'c>>>;

#[derive(Default)]
struct RustFolders(RefCell<FxHashMap<raw::OperationKind, RustFolder>>);

impl Context {
    /// Gives a kind of operation a folder, which the greedy driver tries after MLIR's own and before any pattern.
    #[cfg(feature = "define")]
    pub(crate) fn add_folder(&self, kind: raw::OperationKind, folder: RustFolder) {
        self.state::<RustFolders>().0.borrow_mut().insert(kind, folder);
    }
}

/// Returns the context's Rust folders as one pattern, since they can be trusted no more than one.
pub(super) fn rust_folders(context: &Context) -> Option<Pattern<'_>> {
    let folders = context.state::<RustFolders>();
    let has_any = !folders.0.borrow().is_empty();
    let pattern = Pattern::new(move |operation: OperationRef, builder| {
        let folder = *folders.0.borrow().get(&operation.live().kind()).filter(|_| !operation.is_constant())?;
        let results = folder(operation)?;
        let (expected, count) = (operation.results().len(), results.len());
        if count != expected {
            return Some(Err(operation.error(format!("has {expected} results, but its folder gave {count}"))));
        }
        let values = materialize(operation, &results, builder)?;
        let mismatch = operation.results().zip(&values).find(|(result, value)| result.r#type() != value.r#type());
        let types = mismatch.map(|(result, value)| (result.r#type(), value.r#type()));
        Some(types.map_or(Ok(values), |(expected, found)| {
            Err(operation.error(format!("has a result of type {expected}, but its folder gave one of type {found}")))
        }))
    });
    has_any.then(|| pattern.named("folder").benefit(u32::MAX))
}

/// Asks MLIR to fold a valid operation, and tells whether it did.
#[inline]
pub(super) fn fold_natively(operation: OperationRef) -> Result<bool> {
    let (context, mut results) = (operation.context(), Vec::new());
    if !operation.live().fold(|result| results.push(result)) {
        return Ok(false);
    }
    if results.is_empty() {
        context.forest.record(Edit::Modified, operation.live());
        return Ok(true);
    }
    replace(operation, results)
}

fn replace(operation: OperationRef, results: Vec<raw::rewrite::Folded>) -> Result<bool> {
    let (context, raw) = (operation.context(), operation.live());
    // A few of MLIR's folders give a value of the wrong type. Those folds are not taken.
    let wrap = |(folded, result): (_, raw::Value)| match folded {
        raw::rewrite::Folded::Value(value) if value.get_type() == result.get_type() && value.definer() != Some(raw) => {
            Some(Folded::Value(Value::wrap(context, value)))
        }
        raw::rewrite::Folded::Constant(constant) => Some(Folded::Constant(Attribute::wrap(context, constant))),
        _ => None,
    };
    let results: Option<Vec<_>> = results.into_iter().zip(raw.results()).map(wrap).collect();
    let results = results.filter(|results| results.len() == raw.result_count());
    let Some(values) = results.and_then(|results| materialize(operation, &results, Builder::before(operation))) else {
        return Ok(false);
    };
    operation.results().zip(values).for_each(|(result, value)| result.replace_uses(value));
    // The folder of `vector.mask` leaves null operands inside it, which the journal would read.
    raw.operands().for_each(|operand| context.forest.record_lost_use(operand));
    context.forest.journal.unrecorded(|| operation.erase()).map(|()| true)
}

/// Returns a value for each result. It inserts nothing unless the dialect can make all the constants.
fn materialize<'c>(
    operation: OperationRef<'c>,
    results: &[Folded<'c>],
    builder: Builder<'c>,
) -> Option<Vec<Value<'c>>> {
    let (context, raw, mut constants) = (operation.context(), operation.live(), Vec::new());
    let value = |(&folded, result): (&Folded<'c>, raw::Value)| match folded {
        Folded::Value(value) => Some(value),
        Folded::Constant(attribute) => {
            let made = raw.dialect()?.materialize(attribute.raw_in(context), result.get_type(), raw.location())?;
            let constant = Operation::own(context, made);
            let value = constant.results().get(0).filter(|value| value.live().get_type() == result.get_type());
            constants.push(constant);
            value
        }
    };
    let values = results.iter().zip(raw.results()).map(value).collect::<Option<_>>()?;
    constants.into_iter().for_each(|constant| _ = builder.insert(constant));
    Some(values)
}
