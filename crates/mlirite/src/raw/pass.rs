//! MLIR's pass manager and its registry of passes.

use super::{
    Context, Operation,
    forward::{FromC, ToC},
    print::printed,
};
use mlirite_sys::*;
use std::{
    ffi::c_void,
    sync::{Arc, Once, OnceLock},
};

/// The C function behind each enabled pass. The linker keeps only the passes whose function is named.
pub mod symbols {
    use mlirite_sys::MlirPass;

    include!(concat!(env!("OUT_DIR"), "/pass_symbols.rs"));
}

/// How MLIR makes a pass.
#[derive(Clone, Copy)]
pub enum Source {
    /// A function that creates it.
    Constructor(extern "C" fn() -> MlirPass),
    /// A function that registers it as a named pipeline.
    #[allow(dead_code, reason = "only some features bring a pipeline")]
    Pipeline(unsafe extern "C" fn()),
}

/// Fills MLIR's registry, which the whole process shares, on the first call. Whatever makes MLIR read it comes after.
pub fn register(sources: impl Iterator<Item = Source>) {
    static REGISTRY: Once = Once::new();
    REGISTRY.call_once(|| {
        for source in sources {
            // SAFETY: nothing reads or writes the registry meanwhile.
            unsafe {
                match source {
                    Source::Constructor(create) => mliriteRegisterPass(create),
                    Source::Pipeline(register) => register(),
                }
            }
        }
    });
}

/// Owns a pass manager for `builtin.module`. It must not outlive its context.
pub struct Manager {
    raw: MlirPassManager,
    failed: Arc<OnceLock<String>>,
}

impl Manager {
    pub fn new(context: Context) -> Self {
        let failed = Arc::<OnceLock<String>>::default();
        // SAFETY: the cell is dropped after the manager.
        unsafe {
            let raw = mliritePassManagerCreateImplicit(context.c(), "builtin.module".to_c());
            mliritePassManagerObserveFailures(raw, note_failure, Arc::as_ptr(&failed).cast_mut().cast());
            Self { raw, failed }
        }
    }

    /// Appends a pass under a path of operation names, or returns MLIR's complaint. The options must be well formed.
    pub fn add(&mut self, path: &[String], name: &str, source: Source, options: &str) -> Result<(), String> {
        let mut is_added = false;
        // SAFETY: the manager owns those nested in it, and takes over the pass. It nests a pass for another operation.
        let complaint = printed(|callback, data| unsafe {
            let root = mlirPassManagerGetAsOpPassManager(self.raw);
            let manager = path.iter().fold(root, |outer, name| mlirOpPassManagerGetNestedUnder(outer, name.to_c()));
            match source {
                Source::Constructor(create) => {
                    let pass = create();
                    is_added = mliritePassSetOptions(pass, options.to_c(), callback, data);
                    mlirOpPassManagerAddOwnedPass(manager, pass);
                }
                Source::Pipeline(_) => {
                    is_added =
                        mliriteOpPassManagerAddNamedPipeline(manager, name.to_c(), options.to_c(), callback, data);
                }
            }
        });
        if is_added { Ok(()) } else { Err(complaint) }
    }

    /// The module must be sealed and valid, and its handles retired.
    pub fn run(&mut self, module: Operation) -> bool {
        // SAFETY: the module is alive and of the manager's context.
        unsafe { bool::from_c(mlirPassManagerRunOnOp(self.raw, module.c())) }
    }

    /// Returns the name of the first pass that failed.
    pub fn failed_pass(&self) -> Option<&str> {
        self.failed.get().map(String::as_str)
    }
}

impl Drop for Manager {
    fn drop(&mut self) {
        // SAFETY: we own the manager.
        unsafe { mlirPassManagerDestroy(self.raw) }
    }
}

/// Runs on whichever of MLIR's threads ran the pass. What only holds nested passes has no name.
unsafe extern "C" fn note_failure(name: MlirStringRef, failed: *mut c_void) {
    // SAFETY: MLIR passes a live name, and the pointer that we attached.
    let (name, failed) = unsafe { (<&[u8]>::from_c(name), &*failed.cast::<OnceLock<String>>()) };
    if !name.is_empty() {
        failed.get_or_init(|| String::from_utf8_lossy(name).into());
    }
}
