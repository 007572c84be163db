//! What the program owns, as opposed to what bufferization introduces.

use super::aliases::{Aliases, is_buffer};
use crate::{
    Result,
    cpu::{bufferize::is_sparse, edit::members},
    dialect::{
        func::{CallOperationRef, FuncOperationRef},
        memref::AllocOperationRef,
    },
    ir::{Attribute, MemRefType, OperationRef, TensorType, Type, Use, Value},
};
use rustc_hash::{FxHashMap, FxHashSet};

/// Upstream's mark for an allocation that the program manages.
const MANUAL: &str = "bufferization.manual_deallocation";

type Name<'c> = &'c [u8];

/// Notes on a module before bufferization, after which tensors and the program's memrefs look alike.
pub struct Program<'c> {
    results: FxHashMap<Name<'c>, Vec<Type<'c>>>,
    /// The parameters through which a function takes a buffer over.
    consumed: FxHashSet<(Name<'c>, usize)>,
}

impl<'c> Program<'c> {
    /// Marks the program's allocations. Canonicalization may drop the marks, so none may run until they are read.
    pub fn note(module: OperationRef<'c>) -> Result<Self> {
        for allocation in module.find_all::<AllocOperationRef>() {
            allocation.set_attribute(MANUAL, Attribute::unit(module.context()))?;
        }
        let results = functions(module).map(|function| (name(function), function.signature().results()));
        Ok(Self { results: results.collect(), consumed: FxHashSet::default() })
    }

    /// Tells whether a function was there before bufferization.
    pub fn has(&self, function: FuncOperationRef<'c>) -> bool {
        self.results.contains_key(name(function))
    }

    /// Finds the parameters whose buffers the functions of the bufferized module free or keep.
    pub fn find_consumers(&mut self, module: OperationRef<'c>) {
        let mut uses = Vec::new();
        for function in functions(module) {
            let parameters = function.body().entry().into_iter().flat_map(|entry| entry.arguments());
            for parameter in parameters.filter(|&parameter| is_buffer(parameter)) {
                let aliases = self.aliases(parameter);
                uses.extend(aliases.uses().map(|edge| ((name(function), parameter.index()), edge)));
            }
        }
        loop {
            let found: Vec<_> = uses.extract_if(.., |(_, edge)| self.takes_over(*edge)).collect();
            if found.is_empty() {
                return;
            }
            self.consumed.extend(found.into_iter().map(|(parameter, _)| parameter));
        }
    }

    pub fn aliases(&self, buffer: Value<'c>) -> Aliases<'c> {
        Aliases::of(buffer, |result| self.is_introduced(result))
    }

    /// Tells whether a result is a new buffer that stands for a tensor.
    pub fn is_introduced(&self, result: Value<'c>) -> bool {
        let Some(operation) = result.defining_operation() else { return false };
        match operation.cast::<CallOperationRef>() {
            Some(call) => self.tensor_parts(callee(call), &call.results().types())[result.index()],
            None => operation.is::<AllocOperationRef>() && operation.attribute(MANUAL).is_none(),
        }
    }

    /// Tells whether a use makes a buffer the program's, by freeing it or by storing a reference to it.
    pub fn takes_over(&self, Use { user, index }: Use<'c>) -> bool {
        let is_consumer = |call| self.consumed.contains(&(callee(call), index));
        (index == 0 && matches!(user.name(), "memref.dealloc" | "memref.store" | "affine.store"))
            || user.cast().is_some_and(is_consumer)
    }

    /// Tells of each result of a bufferized function whether it is a buffer of what was a tensor.
    pub fn tensor_parts(&self, function: &[u8], results: &[Type<'c>]) -> Vec<bool> {
        let mut parts = Vec::new();
        for &original in self.results.get(function).into_iter().flatten() {
            if is_sparse(original) {
                // Its arrays are followed by their sizes.
                let arrays = results[parts.len()..].iter().take_while(|result| result.is::<MemRefType>()).count();
                parts.resize(parts.len() + arrays, true);
                parts.push(false);
            } else {
                parts.push(original.is::<TensorType>() || original != results[parts.len()]);
            }
        }
        parts.resize(results.len(), false);
        parts
    }
}

pub fn functions<'c>(module: OperationRef<'c>) -> impl Iterator<Item = FuncOperationRef<'c>> {
    members(module).filter_map(OperationRef::cast)
}

pub fn name<'c>(function: FuncOperationRef<'c>) -> Name<'c> {
    function.sym_name().as_bytes()
}

pub fn callee<'c>(call: CallOperationRef<'c>) -> Name<'c> {
    call.callee().path()[0].as_bytes()
}
