//! The signatures of a module's functions, recorded before lowering blurs them.

mod access;
mod element;
mod kind;

pub use element::{ElementType, Number};
pub use kind::{Dense, Kind, Slot, Sparse, SparseFormat};

use crate::{
    Position,
    ir::{ArrayAttribute, DictionaryAttribute, FunctionType, Module, OperationRef, StringAttribute, Type},
};
use rustc_hash::FxHashMap;

/// A function of any dialect at the top of a module.
#[derive(Clone, Copy)]
pub struct Declaration<'c> {
    pub operation: OperationRef<'c>,
    pub name: &'c str,
    /// Nothing for a function of the `llvm` dialect, which has a function type of its own.
    pub r#type: Option<FunctionType<'c>>,
    pub is_private: bool,
    pub has_body: bool,
}

impl<'c> Declaration<'c> {
    pub fn all(module: &Module<'c>) -> impl Iterator<Item = Self> + use<'c> {
        module.body().operations().filter_map(|operation| {
            let text = |name| operation.attribute(name)?.cast::<StringAttribute>()?.to_str();
            Some(Self {
                operation,
                r#type: operation.attribute("function_type")?.cast::<Type>()?.cast(),
                name: text("sym_name")?,
                is_private: text("sym_visibility") == Some("private"),
                has_body: operation.regions().any(|region| !region.is_empty()),
            })
        })
    }

    pub fn attributes_of(self, parameter: usize) -> Option<DictionaryAttribute<'c>> {
        self.operation.attribute("arg_attrs")?.cast::<ArrayAttribute>()?.iter().nth(parameter)?.cast()
    }
}

#[derive(Clone)]
pub struct Signature {
    pub parameters: Vec<Slot>,
    pub results: Vec<Slot>,
}

/// What an engine remembers of a function in its source.
pub struct Record {
    pub signature: Option<Signature>,
    pub position: Option<Position>,
    pub is_private: bool,
    pub has_body: bool,
}

/// Records each function of a verified module. `only_reads` tells whether an external function only reads a parameter.
pub fn record(module: &Module, only_reads: impl Fn(&str, usize) -> bool) -> FxHashMap<String, Record> {
    let functions: FxHashMap<_, _> = Declaration::all(module).map(|function| (function.name, function)).collect();
    let (mut slots, mut writers) = (FxHashMap::default(), access::Writers::new(&functions, &only_reads));
    let mut describe = |types: Vec<_>| -> Vec<Slot> {
        types.into_iter().map(|r#type| slots.entry(r#type).or_insert_with(|| Slot::new(r#type)).clone()).collect()
    };
    let mut records = FxHashMap::default();
    for &function in functions.values() {
        let Declaration { is_private, has_body, .. } = function;
        let signature = function.r#type.filter(|_| !(is_private && has_body)).map(|r#type| {
            let mut parameters = describe(r#type.inputs());
            for (index, slot) in parameters.iter_mut().enumerate() {
                if has_body && matches!(slot.kind, Kind::Dense(Dense { is_tensor: false, .. })) {
                    slot.writer = writers.find(function, index);
                }
            }
            Signature { parameters, results: describe(r#type.results()) }
        });
        let position = function.operation.location().position();
        records.insert(function.name.into(), Record { signature, position, is_private, has_body });
    }
    records
}

impl Signature {
    /// Returns the signature by which a function is called, given its LLVM type. An error says why there is none.
    pub fn resolve(recorded: Option<&Self>, native: &str) -> Result<Self, String> {
        let slots = || recorded.into_iter().flat_map(|signature| signature.parameters.iter().chain(&signature.results));
        match (recorded, slots().find(|slot| matches!(slot.kind, Kind::Other))) {
            (Some(signature), None) if signature.native() == native => Ok(signature.clone()),
            (Some(signature), None) => {
                Err(format!("its lowering gave it the LLVM type `{native}`, not `{}`", signature.native()))
            }
            // A type of the user's own may have become a plain number, but a buffer's parts must not be taken for some.
            (_, other) => Self::from_native(native)
                .filter(|_| slots().all(|slot| !slot.text.contains("memref<") && !slot.text.contains("tensor<")))
                .ok_or_else(|| format!("no Rust type stands for `{}`", other.map_or(native, |slot| &slot.text))),
        }
    }

    /// Reads an LLVM function type of scalars, such as `{ i32, float } (ptr, i64)`.
    fn from_native(text: &str) -> Option<Self> {
        let (results, parameters) = text.strip_suffix(')')?.split_once(" (")?;
        let list = |text: &str| -> Option<Vec<_>> {
            text.split(", ").filter(|part| !["", "void"].contains(part)).map(Slot::from_native).collect()
        };
        let results = list(results.strip_prefix("{ ").and_then(|rest| rest.strip_suffix(" }")).unwrap_or(results))?;
        Some(Self { parameters: list(parameters)?, results }).filter(|signature| signature.native() == text)
    }

    pub fn native_parameters(&self) -> Vec<String> {
        self.parameters.iter().flat_map(|slot| slot.kind.native_parameters()).collect()
    }

    pub fn native_result(&self) -> String {
        let results: Vec<_> = self.results.iter().flat_map(|slot| slot.kind.native_results()).collect();
        match results.as_slice() {
            [] => "void".into(),
            [only] => only.clone(),
            _ => format!("{{ {} }}", results.join(", ")),
        }
    }

    /// Returns the LLVM type that the function is expected to have.
    fn native(&self) -> String {
        format!("{} ({})", self.native_result(), self.native_parameters().join(", "))
    }

    /// Returns enough bytes for the arguments, and for the results, in a frame.
    pub fn frame_bytes(&self) -> usize {
        // A scalar takes at most 16 bytes, after at most as much padding.
        let bytes = |slot: &Slot| match &slot.kind {
            Kind::Dense(dense) => 32 + 16 * dense.shape.len(),
            Kind::Sparse(_) => 168,
            Kind::Scalar(_) | Kind::Other => 32,
        };
        self.parameters.iter().map(bytes).sum::<usize>().max(self.results.iter().map(bytes).sum())
    }
}

impl std::fmt::Display for Signature {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let list = |slots: &[Slot]| slots.iter().map(|slot| slot.text.as_str()).collect::<Vec<_>>().join(", ");
        match self.results.as_slice() {
            [only] => write!(formatter, "({}) -> {}", list(&self.parameters), only.text),
            results => write!(formatter, "({}) -> ({})", list(&self.parameters), list(results)),
        }
    }
}
