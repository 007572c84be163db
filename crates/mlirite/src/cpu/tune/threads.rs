//! Shares a loop out among the runtime's threads.

use super::{frame, sparse};
use crate::{
    Builder, Result,
    cpu::number::width,
    cpu::{
        edit::before,
        index,
        lowered::{convert, descriptor},
        runtime::Runtime,
    },
    dialect::{
        Mixed, arith, func, llvm,
        scf::{self, ParallelOperationRef},
    },
    ir::{BlockRef, MemRefType, OperationRef, Type, Value, Walk},
};
use rustc_hash::FxHashSet;

/// The instructions from which waking other threads pays.
const LARGE_WORK: i64 = 200_000;

/// What a loop of unknown length is taken to multiply the work by.
const TYPICAL_LENGTH: usize = 16;

/// Returns how many threads work of some size is worth.
pub fn count<'c>(b: Builder<'c>, runtime: &Runtime<'c>, work: Mixed<'c>) -> Mixed<'c> {
    if matches!(work, Mixed::Constant(..LARGE_WORK)) {
        return Mixed::Constant(1);
    }
    let threads = runtime.call(b, "mlirite_parallel_threads", &[], &[Type::i64(b.context())]).at(0);
    let threads = arith::index_cast(b, threads, Type::index(b.context()));
    index::minimum(b, threads, index::add(b, index::divide(b, work, LARGE_WORK), 1))
}

/// Runs `body` on ranges that cover `0..count`: on threads if the work is large, and otherwise on the whole at once.
///
/// The body also gets the frame of the function that it ends up in.
pub fn split<'c>(
    b: Builder<'c>,
    runtime: &Runtime<'c>,
    frame: BlockRef<'c>,
    count: Mixed<'c>,
    work: Mixed<'c>,
    body: impl FnOnce(Builder<'c>, [Mixed<'c>; 2], BlockRef<'c>),
) {
    if matches!(work, Mixed::Constant(..LARGE_WORK)) {
        return body(b, [Mixed::Constant(0), count], frame);
    }
    let (context, name) = (b.context(), runtime.fresh_name("task"));
    let (pointer, i64) = (Type::llvm_pointer(context), Type::i64(context));
    let task = func::define(runtime.top(b), &name, [pointer, i64, i64], ());
    task.set_sym_visibility("private")
        .and_then(|()| task.set_no_inline(true))
        .expect("a function has these attributes");
    let (entry, inside) = (task.entry(), b.to_end_of(task.entry()));
    let bound = |position| Mixed::Value(arith::index_cast(inside, entry.argument(position), Type::index(context)));
    body(inside, [bound(1), bound(2)], entry);
    func::return_(inside, ());

    let data = pass_captures(b, *task, frame, entry);
    let count = arith::index_cast(b, index::value(b, count), i64);
    scf::if_(
        b,
        index::is_below(b, work, LARGE_WORK),
        |b| _ = task.call(b, [data, arith::constant(b, 0i64), count]),
        |b| {
            _ = runtime.call(
                b,
                "mlirite_parallel_for",
                &[func::constant(b, &name, *task.signature()), data, count],
                &[],
            )
        },
    );
}

/// Makes a task read the values that it uses from a struct in its caller's frame, and returns the struct's address.
fn pass_captures<'c>(b: Builder<'c>, task: OperationRef<'c>, frame: BlockRef<'c>, entry: BlockRef<'c>) -> Value<'c> {
    let (context, prologue) = (b.context(), Builder::at_start(entry).at(b.location()));
    let is_constant = |value: &Value| value.defining_operation().is_some_and(OperationRef::is_constant);
    let (constants, variables): (Vec<_>, Vec<_>) = captures(task).into_iter().partition(is_constant);
    let redirect = |outer: Value<'c>, inner| outer.replace_uses_if(inner, |edge| task.contains(edge.user));
    for constant in constants.into_iter().filter_map(Value::defining_operation) {
        redirect(constant.result(0), prologue.insert(constant.deep_copy()).result(0));
    }

    let fields: Vec<_> = variables.iter().map(|it| lowered(it.r#type()).expect("the captures were checked")).collect();
    let record = Type::llvm_struct(context, &fields);
    let (mut sent, received) = (llvm::mlir_poison(b, record), llvm::load(prologue, entry.argument(0), record));
    for (position, (variable, field)) in (0..).zip(variables.into_iter().zip(fields)) {
        redirect(
            variable,
            convert(prologue, llvm::extractvalue(prologue, received, [position], field), variable.r#type()),
        );
        sent = llvm::insertvalue(b, sent, convert(b, variable, field), [position]);
    }
    let start = Builder::at_start(frame).at(b.location());
    let data = llvm::alloca(start, arith::constant(start, 1i64), record, Type::llvm_pointer(context));
    llvm::store(b, sent, data);
    data
}

/// Returns the values that an operation or anything in it uses, and that are defined outside it.
fn captures(root: OperationRef) -> Vec<Value> {
    let (mut known, mut used) = (FxHashSet::default(), Vec::new());
    root.walk(|operation| {
        let blocks = operation.regions().flat_map(|region| region.blocks());
        known.extend(blocks.flat_map(BlockRef::arguments).chain(operation.results()));
        used.extend(operation.operands());
    });
    used.retain(|&value| known.insert(value));
    used
}

/// Returns what a type becomes in the llvm dialect, if a task can receive it.
fn lowered(r#type: Type) -> Option<Type> {
    match r#type.cast::<MemRefType>() {
        Some(memref) => memref.memory_space().is_none().then(|| descriptor(memref)),
        None if r#type == Type::index(r#type.context()) => Some(Type::i64(r#type.context())),
        None => width(r#type).map(|_| r#type),
    }
}

pub fn can_outline(operation: OperationRef) -> bool {
    captures(operation).into_iter().all(|value| lowered(value.r#type()).is_some())
}

/// Splits the first dimension of each outermost loop whose iterations are independent, and that makes no call.
pub fn parallel_loops<'c>(module: OperationRef<'c>, runtime: &Runtime<'c>) -> Result<()> {
    let mut chosen = Vec::new();
    module.walk(|operation| {
        let is_parallel = operation.is::<ParallelOperationRef>() || operation.cast().is_some_and(sparse::owns_rows);
        let is_chosen = is_parallel && operation.results().is_empty() && is_confined(operation);
        chosen.extend(is_chosen.then_some(operation));
        if is_chosen { Walk::Skip } else { Walk::Continue }
    });
    for (looping, frame) in chosen.into_iter().filter_map(|looping| Some((looping, frame(looping)?))) {
        // Its operands are the lower bounds, the upper bounds and the steps.
        let (b, rank) = (before(looping), looping.operands().len() / 3);
        let bounds = |dimension| [0, 1, 2].map(|kind| looping.operand(kind * rank + dimension));
        let length = |[lower, upper, step]: [Value<'c>; 3]| {
            index::divide_up(b, index::maximum(b, index::subtract(b, upper, lower), 0), step)
        };
        let lengths: Vec<_> = (0..rank).map(bounds).map(length).collect();
        let work = index::multiply(b, index::product(b, lengths.iter().copied()), cost(looping) / TYPICAL_LENGTH);
        split(b, runtime, frame, lengths[0], work, |b, range, _| {
            let [lower, _, step] = bounds(0);
            let range = range.map(|bound| index::value(b, index::add(b, lower, index::multiply(b, bound, step))));
            let part = b.insert(looping.deep_copy());
            part.set_operand(0, range[0]);
            part.set_operand(rank, range[1]);
        });
        looping.erase()?;
    }
    Ok(())
}

/// Tells whether a loop has no effect but on memory. The program's callees need not be safe to call from threads.
fn is_confined(parallel: OperationRef) -> bool {
    let reaches_out =
        |name: &str| ["func.", "llvm.", "cf.assert", "vector.print"].iter().any(|it| name.starts_with(it));
    let search = parallel.walk(|operation| if reaches_out(operation.name()) { Walk::Stop } else { Walk::Continue });
    search != Walk::Stop && can_outline(parallel)
}

/// Guesses the instructions that an operation takes.
fn cost(operation: OperationRef) -> usize {
    let inner = operation.regions().flat_map(|region| region.blocks()).flat_map(BlockRef::operations);
    let repeats = match operation.name() {
        "scf.if" => 1,
        "linalg.generic" => TYPICAL_LENGTH.pow(2),
        _ => TYPICAL_LENGTH,
    };
    (inner.map(cost).sum::<usize>() * repeats + 1).min(LARGE_WORK as usize * TYPICAL_LENGTH)
}
