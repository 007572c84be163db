//! Finds out whether a function may write to a memref that it is given, so that a `&[T]` is never written.
//!
//! It follows the memref through views and calls. Any use that is not known to only read counts as a write.

use super::Declaration;
use crate::ir::{OperationRef, SymbolAttribute, Use, Value};
use rustc_hash::{FxHashMap, FxHashSet};

const READERS: [&str; 13] = [
    "affine.load",
    "affine.prefetch",
    "affine.vector_load",
    "bufferization.clone",
    "memref.dim",
    "memref.load",
    "memref.prefetch",
    "memref.rank",
    "vector.expandload",
    "vector.gather",
    "vector.load",
    "vector.maskedload",
    "vector.transfer_read",
];

/// Operations whose first result may be the same memory.
const VIEWS: [&str; 12] = [
    "arith.select",
    "memref.assume_alignment",
    "memref.cast",
    "memref.collapse_shape",
    "memref.expand_shape",
    "memref.extract_strided_metadata",
    "memref.reinterpret_cast",
    "memref.reshape",
    "memref.subview",
    "memref.transpose",
    "memref.view",
    "vector.type_cast",
];

pub struct Writers<'a, 'c> {
    functions: &'a FxHashMap<&'c str, Declaration<'c>>,
    only_reads: &'a dyn Fn(&str, usize) -> bool,
    /// Values that earlier searches found to be only read.
    cleared: FxHashSet<Value<'c>>,
}

impl<'a, 'c> Writers<'a, 'c> {
    pub fn new(
        functions: &'a FxHashMap<&'c str, Declaration<'c>>,
        only_reads: &'a dyn Fn(&str, usize) -> bool,
    ) -> Self {
        Self { functions, only_reads, cleared: FxHashSet::default() }
    }

    /// Describes an operation that may write to a parameter.
    pub fn find(&mut self, function: Declaration<'c>, index: usize) -> Option<String> {
        let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
        if !self.enter(function, index, &mut pending) {
            return Some(describe(function.operation));
        }
        while let Some(value) = pending.pop() {
            if !self.cleared.contains(&value) && seen.insert(value) {
                let writer = value.uses().find(|r#use| !self.follow(*r#use, function, &mut pending));
                if let Some(writer) = writer {
                    return Some(describe(writer.user));
                }
            }
        }
        // What a function returns is safe only at the top of a search.
        let is_returned = |value: &Value| value.users().any(|user| user.name() == "func.return");
        if !seen.iter().any(is_returned) {
            self.cleared.extend(seen);
        }
        None
    }

    /// Tells whether a function can be trusted with a parameter, once the values added to the list are.
    fn enter(&self, function: Declaration<'c>, index: usize, pending: &mut Vec<Value<'c>>) -> bool {
        let access = function.attributes_of(index).and_then(|attributes| attributes.get("bufferization.access"));
        let is_promised = access.is_some_and(|access| access.to_string() == "\"read\"")
            || function.attributes_of(index).is_some_and(|attributes| attributes.get("llvm.readonly").is_some());
        if is_promised || !function.has_body {
            return is_promised || function.name.starts_with("printMemref") || (self.only_reads)(function.name, index);
        }
        let entry = function.operation.regions().find_map(|region| region.entry());
        entry.and_then(|entry| entry.arguments().get(index)).map(|argument| pending.push(argument)).is_some()
    }

    /// Tells whether a use is harmless, once the values added to the list are.
    fn follow(&self, r#use: Use<'c>, top: Declaration<'c>, pending: &mut Vec<Value<'c>>) -> bool {
        let Use { user: operation, index } = r#use;
        match operation.name() {
            name if READERS.contains(&name) => true,
            name if VIEWS.contains(&name) => {
                pending.push(operation.result(0));
                true
            }
            "memref.copy" => index == 0,
            "bufferization.to_tensor" => operation.attribute("writable").is_none(),
            // The caller gets a copy. A function that calls itself is in the next case too.
            "func.return" => operation.parent() == Some(top.operation),
            "func.call" => {
                let callee = operation.attribute("callee").and_then(|callee| callee.cast::<SymbolAttribute>());
                let function = callee.and_then(|callee| self.functions.get(callee.path()[0].to_str()?));
                function.is_some_and(|function| {
                    if function.operation == top.operation {
                        pending.extend(
                            operation.results().filter(|result| result.r#type().to_string().starts_with("memref")),
                        );
                    }
                    self.enter(*function, index, pending)
                })
            }
            name if name.starts_with("linalg.") && name != "linalg.yield" => {
                let segments = operation.attribute("operandSegmentSizes").and_then(|sizes| sizes.cast::<&[i32]>());
                // The operations with no segments have one output, which comes last.
                let inputs = segments.map_or(operation.operands().len() - 1, |sizes| sizes[0] as usize);
                index < inputs
            }
            _ => false,
        }
    }
}

fn describe(operation: OperationRef) -> String {
    let place = operation.location().position().map(|position| format!(" at {position}")).unwrap_or_default();
    format!("`{}`{place}", operation.name())
}
