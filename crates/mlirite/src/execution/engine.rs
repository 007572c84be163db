//! Compiled code, loaded into this process.

use super::{
    Arguments, Compiler, DynamicFunction, Function, Results, Target,
    call::{Bound, Entry, host_stub, thunk},
    generate::{self, Artifact, CONSTRUCTORS, DESTRUCTORS},
    runtime::{self, failure},
    signature::{self, Record, Signature},
};
use crate::{
    Error, Result,
    ir::Module,
    raw::llvm::{self, Jit},
};
use rustc_hash::FxHashMap;
use std::{
    fmt, mem, slice,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

/// Owns the native code of one module. It borrows neither the module nor its context, and threads can share it.
///
/// Dropping it runs the module's global destructors, if the constructors have run.
pub struct Engine {
    jit: Jit,
    target: Target,
    records: FxHashMap<String, Record>,
    /// The LLVM type and the address of each function.
    exports: FxHashMap<String, (String, usize)>,
    /// Addresses by the thunk's text, which functions of one LLVM type share.
    thunks: Mutex<FxHashMap<String, usize>>,
    /// The code holds their addresses.
    bound: Vec<Arc<Bound>>,
    constructors: Vec<extern "C" fn()>,
    destructors: Vec<extern "C" fn()>,
    started: OnceLock<Result<()>>,
}

impl Engine {
    /// Looks up a public function, and checks Rust types against its signature in the source module.
    ///
    /// Several arguments or results are a tuple, and none is `()`. [`Argument`](super::Argument) lists the types.
    pub fn function<A: Arguments, R: Results>(&self, name: &str) -> Result<Function<'_, A, R>> {
        Function::new(self.entry(name)?)
    }

    /// Looks up a public function whose types are known only at run time.
    pub fn dynamic_function(&self, name: &str) -> Result<DynamicFunction<'_>> {
        DynamicFunction::new(self.entry(name)?)
    }

    /// Runs the module's global constructors, unless they have run. Every call does this first.
    ///
    /// # Safety
    ///
    /// The constructors, and later the destructors, must have no undefined behaviour.
    #[inline]
    pub unsafe fn start(&self) -> Result<()> {
        match self.started.get() {
            Some(Ok(())) => Ok(()),
            _ => self.construct(),
        }
    }

    #[cold]
    fn construct(&self) -> Result<()> {
        let mut failure = None;
        let outcome = self.started.get_or_init(|| {
            self.constructors.iter().for_each(|constructor| constructor());
            failure = failure::take();
            failure.as_ref().map_or(Ok(()), |_| Err(Error::new("a global constructor has failed")))
        });
        failure.map_or_else(|| outcome.clone(), |failure| Err(failure.report("llvm.global_ctors")))
    }

    pub(super) fn load(compiler: &Compiler, module: &Module) -> Result<Self> {
        let artifact = generate::compile(compiler, module, None)?;
        (compiler.on_stage)("loading");
        let only_reads =
            |name: &str, index| compiler.bindings.get(name).is_some_and(|binding| binding.only_reads(index));
        let mut engine = Self {
            jit: Jit::new()?,
            target: compiler.target.clone(),
            records: signature::record(module, only_reads),
            exports: FxHashMap::default(),
            thunks: Mutex::default(),
            bound: Vec::new(),
            constructors: Vec::new(),
            destructors: Vec::new(),
            started: OnceLock::new(),
        };
        if compiler.line_tables {
            engine.jit.register_with_debuggers()?;
        }
        compiler.libraries.iter().try_for_each(|library| engine.jit.search(Some(library)))?;
        engine.jit.search(None)?;
        artifact.pieces.iter().try_for_each(|object| engine.jit.add(object))?;
        engine.supply_imports(compiler, &artifact)?;
        for (name, r#type) in artifact.exports {
            let address = engine.jit.address(&name)?;
            engine.exports.insert(name, (r#type, address));
        }
        engine.constructors = engine.read_table(CONSTRUCTORS, artifact.table_lengths[0])?;
        engine.destructors = engine.read_table(DESTRUCTORS, artifact.table_lengths[1])?;
        Ok(engine)
    }

    /// Defines the symbols that Rust functions are bound to, and makes sure that the others exist.
    fn supply_imports(&mut self, compiler: &Compiler, artifact: &Artifact) -> Result<()> {
        if let Some(name) = compiler.bindings.keys().find(|name| self.records.get(*name).is_some_and(|it| it.has_body))
        {
            return Err(self.error_about(name, format!("`{name}` has a body, so no Rust function can be bound to it")));
        }
        let (mut text, mut names) = (String::new(), Vec::new());
        for (name, r#type) in &artifact.imports {
            let binding = compiler.bindings.get(name).cloned().or_else(|| runtime::binding(name, compiler.threads));
            let Some(binding) = binding else {
                let missing =
                    |_| self.error_about(name, format!("the external symbol `{name}` is not bound or loaded"));
                self.jit.address(name).map_err(missing)?;
                continue;
            };
            let misfit = |reason| self.error_about(name, format!("cannot bind a Rust function to `{name}`: {reason}"));
            let signature = self.signature(name, r#type).map_err(misfit)?;
            let bound = binding.bind(&signature).map_err(misfit)?;
            text += &host_stub(
                names.len(),
                &signature,
                Bound::dispatch as *const () as usize,
                Arc::as_ptr(&bound) as usize,
            );
            names.push((format!("adapter.{}", names.len()), name.as_str()));
            self.bound.push(bound);
        }
        if names.is_empty() { Ok(()) } else { self.add_adapters(&text, &names) }
    }

    /// Compiles and adds LLVM IR, with its functions renamed so that no name of the user's is ever part of the text.
    fn add_adapters(&self, text: &str, names: &[(String, &str)]) -> Result<()> {
        let (context, machine) = (llvm::Context::new(), self.target.machine(1)?);
        let module = context.parse(text, &machine)?;
        let functions: Vec<_> = names.iter().filter_map(|(old, new)| Some((module.function(old)?, new))).collect();
        functions.iter().for_each(|(function, _)| function.set_name(""));
        functions.iter().for_each(|(function, new)| function.set_name(new));
        self.jit.add(&machine.object(module)?)
    }

    /// Returns the address of the thunk for a signature, which is compiled when first needed.
    pub(super) fn thunk(&self, signature: &Signature) -> Result<usize> {
        let (text, mut thunks) = (thunk(signature), self.thunks.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(address) = thunks.get(&text) {
            return Ok(*address);
        }
        let name = format!("mlirite.thunk.{}", thunks.len());
        self.add_adapters(&text, &[("adapter".into(), &name)])?;
        Ok(*thunks.entry(text).or_insert(self.jit.address(&name)?))
    }

    /// Reads a table of global constructors or destructors, in the order of their priorities.
    fn read_table(&self, name: &str, length: usize) -> Result<Vec<extern "C" fn()>> {
        #[derive(Clone, Copy)]
        #[repr(C)]
        struct Row(u32, Option<extern "C" fn()>, *const u8);

        if length == 0 {
            return Ok(Vec::new());
        }
        // SAFETY: LLVM's verifier has seen to it that the table is such an array.
        let mut rows = unsafe { slice::from_raw_parts(self.jit.address(name)? as *const Row, length) }.to_vec();
        rows.sort_by_key(|row| row.0);
        Ok(rows.into_iter().filter_map(|row| row.1).collect())
    }

    fn entry(&self, name: &str) -> Result<Entry<'_>> {
        let (name, (r#type, address)) = self.exports.get_key_value(name).ok_or_else(|| self.missing(name))?;
        let uncallable = |reason| self.error_about(name, format!("`{name}` cannot be called from Rust: {reason}"));
        let signature = Arc::new(self.signature(name, r#type).map_err(uncallable)?);
        Ok(Entry { engine: self, name, signature, address: *address })
    }

    fn signature(&self, name: &str, native: &str) -> Result<Signature, String> {
        Signature::resolve(self.records.get(name).and_then(|record| record.signature.as_ref()), native)
    }

    fn missing(&self, name: &str) -> Error {
        const LISTED: usize = 10;
        let reason = match self.records.get(name) {
            Some(Record { has_body: false, .. }) => "is only declared",
            Some(Record { is_private: true, .. }) => "is private",
            Some(_) => "has no public symbol with the C calling convention after lowering",
            None => {
                // Names that start alike come first, since one of them was probably meant.
                let likeness = |other: &str| name.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
                let mut names: Vec<_> = self.exports.keys().map(String::as_str).collect();
                names.sort_by_key(|other| (usize::MAX - likeness(other), *other));
                let more = if names.len() > LISTED { " and more" } else { "" };
                let names: Vec<_> = names.iter().take(LISTED).map(|name| format!("`{name}`")).collect();
                let list = if names.is_empty() { "no public function".into() } else { names.join(", ") };
                return Error::new(format!("there is no function `{name}`; the module has {list}{more}"));
            }
        };
        self.error_about(name, format!("the function `{name}` {reason}"))
    }

    fn error_about(&self, name: &str, message: String) -> Error {
        match self.records.get(name).and_then(|record| record.position.clone()) {
            Some(position) => Error::at(Some(position), message),
            None => Error::new(message),
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if self.started.get().is_some() {
            mem::take(&mut self.destructors).into_iter().rev().for_each(|destructor| destructor());
            // No call is left to report it.
            drop(failure::take());
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Engine").field("functions", &self.exports.len()).finish_non_exhaustive()
    }
}
