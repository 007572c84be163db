//! From tensors to buffers.

use super::{
    edit::{after, before},
    free::{self, Program, functions},
    nest::Nest,
    run_passes,
    runtime::Runtime,
};
use crate::{
    Builder, Error, Result,
    dialect::{
        bufferization::{
            self, AllocTensorOperation, DeallocTensorOperationRef, ToTensorOperation, ToTensorOperationRef,
        },
        func::FuncOperationRef,
        linalg::GenericOperationRef,
        scf::{ForOperationRef, WhileOperationRef},
        sparse_tensor::Encoding,
    },
    ir::{
        Attribute, BlockRef, DictionaryAttribute, MemRefType, Module, OperationRef, TensorType, Type,
        UnrankedTensorType, Value, Walk,
    },
};

const DENSE: &str = "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops \
                     function-boundary-type-conversion=identity-layout-map}";

pub fn is_tensor(r#type: Type) -> bool {
    r#type.is::<TensorType>() || r#type.is::<UnrankedTensorType>()
}

pub fn is_sparse(r#type: Type) -> bool {
    Encoding::of(r#type).is_some()
}

/// Tells whether a value or a function's signature has a type of some kind.
fn mentions(module: &Module, is_wanted: fn(Type) -> bool) -> bool {
    let in_signature =
        |it: FuncOperationRef| it.signature().inputs().into_iter().chain(it.signature().results()).any(is_wanted);
    let visit =
        |it: OperationRef| if it.results().types().into_iter().any(is_wanted) { Walk::Stop } else { Walk::Continue };
    functions(**module).any(in_signature) || module.walk(visit) == Walk::Stop
}

/// Removes the frees of tensors, whose buffers are the pipeline's to free. Which tensors share one is not yet decided.
pub fn forget_frees(module: &Module) -> Result<()> {
    // A tensor that is made from a memref has a buffer of the program's.
    let has_own_buffers = |function: &FuncOperationRef| !function.find_all::<ToTensorOperationRef>().is_empty();
    let functions = functions(**module).filter(|function| !has_own_buffers(function));
    functions.flat_map(|function| function.find_all::<DeallocTensorOperationRef>()).try_for_each(|free| free.erase())
}

/// Replaces each tensor with buffers that are freed, and the operations of `sparse_tensor` with loops.
pub fn run(module: &mut Module) -> Result<()> {
    if mentions(module, is_tensor) {
        let has_sparse = mentions(module, is_sparse);
        if has_sparse {
            prepare_sparse(module)?;
        }
        let program = Program::note(**module)?;

        if has_sparse {
            run_passes(module, "sparsification-and-bufferization").map_err(|error| explain_sparse(module, error))?;
        } else {
            run_passes(module, DENSE)?;
        }
        free::run(**module, program)?;
    }
    run_passes(
        module,
        "convert-bufferization-to-memref,sparse-buffer-rewrite,sparse-storage-specifier-to-llvm,\
         func.func(linalg-generalize-named-ops),canonicalize,cse",
    )
}

/// The sparsifier silently leaves a generic that it has no loops for, and a later step then fails on its operands.
fn explain_sparse(module: &Module, error: Error) -> Error {
    let is_left = |generic: &GenericOperationRef| generic.operands().types().into_iter().any(is_sparse);
    let Some(generic) = module.find_all().into_iter().find(is_left) else { return error };
    let advice = "an operation on a sparse element must keep zero as zero, as `arith.mulf` does and `math.exp` does not; \
                  `sparse_tensor.unary` and `binary` apply any other to the stored elements";
    generic.error("cannot be turned into sparse loops").with_note(None, advice).with_note(None, error.to_string())
}

fn prepare_sparse(module: &Module) -> Result<()> {
    let (context, runtime) = (module.context(), Runtime::new(**module));
    // The sparsifier turns these into loops, in which the sizes can no longer be compared.
    for nest in module.find_all().into_iter().filter_map(Nest::of) {
        if nest.operands.iter().any(|operand| is_sparse(operand.value.r#type())) {
            nest.guard(&runtime)?;
        }
    }
    module.find_all::<ForOperationRef>().into_iter().for_each(|it| carry_buffers(*it));
    module.find_all::<WhileOperationRef>().into_iter().for_each(|it| carry_buffers(*it));
    // An insertion may reallocate a sparse tensor's arrays, which only their owner may do.
    let read_only = ("bufferization.writable", Attribute::new(context, false));
    for function in functions(**module).filter(|function| !function.body().is_empty()) {
        let old = function.arg_attrs().unwrap_or_default();
        let new = function.signature().inputs().into_iter().enumerate().map(|(position, r#type)| {
            let entries = old.get(position).and_then(|old| old.cast()).into_iter().flat_map(DictionaryAttribute::iter);
            let entries = entries.filter_map(|(name, value)| Some((name.to_str()?, value)));
            let added = is_sparse(r#type).then_some(read_only);
            let kept = entries.filter(|(name, _)| added.is_none() || *name != read_only.0);
            Ok(*DictionaryAttribute::new(context, kept.chain(added))?)
        });
        function.set_arg_attrs(new.collect::<Result<Vec<_>>>()?)?;
    }
    Ok(())
}

/// Makes a loop carry its dense tensors as memrefs. Beside sparse tensors, MLIR only lets a loop update them in place.
fn carry_buffers(looping: OperationRef) {
    let blocks: Vec<_> = looping.regions().filter_map(|region| region.entry()).collect();
    let arguments = blocks.iter().flat_map(|&block| block.arguments().map(move |it| (it, Builder::at_start(block))));
    for (carried, b) in arguments.chain(looping.results().map(|result| (result, after(looping)))) {
        let (tensor_type, Some(buffer_type)) = (carried.r#type(), buffer_type(carried)) else { continue };
        carried.set_type(buffer_type);
        let tensor =
            ToTensorOperation::at(b).buffer(carried).result(tensor_type).restrict(true).writable(true).insert(b);
        carried.replace_uses_if(tensor, |edge| Some(edge.user) != tensor.defining_operation());
    }
    for giver in blocks.into_iter().filter_map(BlockRef::terminator).chain([looping]) {
        for (position, mut tensor) in giver.operands().enumerate() {
            let (b, Some(buffer_type)) = (before(giver), buffer_type(tensor)) else { continue };
            // The two conversions would fold, and hide from the analysis that the tensor is used here.
            if tensor.defined_by::<ToTensorOperationRef>().is_some() {
                tensor = AllocTensorOperation::at(b).dynamic_sizes(()).copy(tensor).result(tensor.r#type()).insert(b);
            }
            giver.set_operand(position, bufferization::to_buffer(b, tensor, buffer_type));
        }
    }
}

fn buffer_type(value: Value) -> Option<Type> {
    let dense = value.r#type().cast::<TensorType>().filter(|tensor| tensor.encoding().is_none())?;
    Some(*MemRefType::new(dense.shape(), dense.element()).ok()?)
}
