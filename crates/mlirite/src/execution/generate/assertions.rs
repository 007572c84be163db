//! Makes a failed `cf.assert` fail an engine's call, where MLIR's lowering would abort the process.
//!
//! What follows an assertion relies on it, so the function returns zeros at once, and so does each caller in turn.

use crate::{
    Builder, Result,
    dialect::llvm::{
        self, AddressOfOperationRef, CallOperation, CallOperationRef, FunctionType, InvokeOperationRef,
        LLVMFuncOperation, LLVMFuncOperationRef, ReturnOperation, ReturnOperationRef, UnreachableOperationRef,
        VoidType,
    },
    execution::message::located_message,
    ir::{Module, OperationRef, Region, SymbolAttribute, Type},
};
use rustc_hash::{FxHashMap, FxHashSet};

/// The runtime's functions that take the place and the message, and that tell whether the call must end.
const FAIL: &str = "mlirite.fail_assertion";
const MUST_RETURN: &str = "mlirite.must_return";

type Name<'c> = &'c [u8];

/// A call after which the caller can test for a failure, and return.
#[derive(Clone, Copy)]
struct Call<'c> {
    operation: OperationRef<'c>,
    caller: Name<'c>,
    callee: Name<'c>,
}

/// Rewrites the assertions of a lowered and verified module.
pub fn return_on_failure(module: &Module) -> Result<()> {
    let mut assertions: Vec<_> = module.find_all().into_iter().filter_map(lowered_assertion).collect();
    if assertions.is_empty() {
        return Ok(());
    }
    let (calls, others) = find_calls(module);
    // These keep their aborts, since some caller would go on with the zeros.
    let unguarded = reach(others, calls.iter().map(|call| (call.caller, call.callee)));
    assertions.retain(|(caller, _)| !unguarded.contains(caller));
    let starts = assertions.iter().map(|&(caller, _)| caller).collect();
    let failing = reach(starts, calls.iter().map(|call| (call.callee, call.caller)));

    let (context, top) = (module.context(), module.builder().at(module.location()));
    let (pointer, i1) = (Type::llvm_pointer(context), Type::i1(context));
    for (name, r#type) in [
        (FAIL, Type::llvm_function([pointer; 2], Type::llvm_void(context))),
        (MUST_RETURN, Type::llvm_function((), i1)),
    ] {
        LLVMFuncOperation::at(top).sym_name(name).function_type(r#type).body(Region::new(context)).insert(top);
    }
    for (number, (_, [print, abort, end])) in assertions.into_iter().enumerate() {
        let b = Builder::before(print).at(abort.location());
        let place = located_message(top, b, &format!("mlirite.assertion.{number}"), "");
        CallOperation::at(b).callee(FAIL).callee_operands([place, print.operand(0)]).insert(b);
        return_zeros(b);
        [end, abort, print].into_iter().try_for_each(OperationRef::erase)?;
    }
    // From the last, so that each split moves few operations.
    for Call { operation, .. } in calls.into_iter().rev().filter(|call| failing.contains(call.callee)) {
        let Some(next) = operation.next().filter(|next| !next.is::<ReturnOperationRef>()) else { continue };
        let (rest, b) = (next.split_block()?, Builder::after(operation).at(operation.location()));
        let exit = rest.region().expect("it was split off in a region").append(b.new_block(()));
        return_zeros(b.to_end_of(exit));
        let must_return = CallOperation::at(b).callee(MUST_RETURN).result(i1).insert(b);
        llvm::cond_br(b, must_return.results().at(0), (), (), exit, rest);
    }
    Ok(())
}

/// Matches `puts(message); abort(); unreachable`, and returns the name of its function too.
fn lowered_assertion(end: UnreachableOperationRef<'_>) -> Option<(Name<'_>, [OperationRef<'_>; 3])> {
    let abort = end.previous().filter(|&it| callee(it) == Some(b"abort") && !it.is_used())?;
    let print = abort.previous().filter(|&it| callee(it) == Some(b"puts") && !it.is_used())?;
    let is_message = print.operands().types() == [Type::llvm_pointer(end.context())];
    Some((caller(print).filter(|_| is_message)?, [print, abort, *end]))
}

/// Returns the calls that can be followed by a test, and the functions that are reached in any other way.
fn find_calls<'c>(module: &Module<'c>) -> (Vec<Call<'c>>, Vec<Name<'c>>) {
    let (mut calls, mut others) = (Vec::new(), Vec::new());
    let mut note = |operation, callee, can_test: bool| match caller(operation).filter(|_| can_test) {
        Some(caller) => calls.push(Call { operation, caller, callee }),
        None => others.push(callee),
    };
    module.walk(|operation| {
        if let Some(address) = operation.cast::<AddressOfOperationRef>() {
            for edge in address.res().uses() {
                let is_task = edge.index == 0 && callee(edge.user) == Some(b"mlirite_parallel_for");
                note(edge.user, name(address.global_name()), is_task);
            }
        } else if let Some(invoke) = operation.cast::<InvokeOperationRef>() {
            invoke.callee().into_iter().for_each(|callee| note(operation, name(callee), false));
        } else if let Some(callee) = callee(operation) {
            note(operation, callee, true);
        }
    });
    (calls, others)
}

/// Returns some names, and all that edges lead to from them.
fn reach<'c>(mut pending: Vec<Name<'c>>, edges: impl Iterator<Item = (Name<'c>, Name<'c>)>) -> FxHashSet<Name<'c>> {
    let (mut successors, mut reached) = (FxHashMap::<_, Vec<_>>::default(), FxHashSet::default());
    edges.for_each(|(from, to)| successors.entry(from).or_default().push(to));
    while let Some(name) = pending.pop() {
        reached.insert(name);
        pending.extend(successors.remove(name).unwrap_or_default());
    }
    reached
}

fn return_zeros(b: Builder) {
    let function = b.block().parent_operation().and_then(OperationRef::cast::<LLVMFuncOperationRef>);
    let result = function.and_then(|function| function.function_type().cast()).map(FunctionType::result);
    let zeros = result.filter(|result| !result.is::<VoidType>()).map(|result| llvm::mlir_zero(b, result));
    ReturnOperation::at(b).arg(zeros).insert(b);
}

/// Names the function that an operation is directly in.
fn caller(operation: OperationRef<'_>) -> Option<Name<'_>> {
    Some(operation.parent()?.cast::<LLVMFuncOperationRef>()?.symbol_name()?.as_bytes())
}

fn callee(operation: OperationRef<'_>) -> Option<Name<'_>> {
    operation.cast::<CallOperationRef>()?.callee().map(name)
}

fn name(symbol: SymbolAttribute<'_>) -> Name<'_> {
    symbol.name().as_bytes()
}
