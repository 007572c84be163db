//! The native context, its threads and its diagnostics.

use super::{Block, Context, Dialect, Identifier, Location, OperationKind, forward::FromC, print::printed};
use crate::{Diagnostic, Position, Severity};
use mlirite_sys::*;
use std::{
    cell::OnceCell,
    ffi::c_void,
    mem,
    sync::{Arc, Mutex, PoisonError},
};

type Buffer = Mutex<Vec<Diagnostic>>;

/// Owns an `MLIRContext` in which every enabled dialect is registered and none is loaded yet.
pub struct OwnedContext {
    pub raw: Context,
    threads: OnceCell<MlirLlvmThreadPool>,
    diagnostics: Arc<Buffer>,
}

// SAFETY: MLIR ties a context to no thread. All that refers to the context's IR or caches borrows the context, so none
// of it stays behind when the context moves.
unsafe impl Send for crate::Context {}

impl OwnedContext {
    pub fn new() -> Self {
        // SAFETY: the context is new, so it is ours alone.
        unsafe { Self::adopt(Context::from_c(mlirContextCreateWithThreading(false))) }
    }

    /// # Safety
    ///
    /// Nothing else may own or be using the context.
    pub unsafe fn adopt(raw: Context) -> Self {
        let diagnostics = Arc::<Buffer>::default();
        // SAFETY: the context copies the registry. The buffer is dropped after the context, with the other fields.
        unsafe {
            let (context, registry) = (raw.c(), mlirDialectRegistryCreate());
            mliriteRegisterDialects(registry);
            mlirContextAppendDialectRegistry(context, registry);
            mlirContextEnableMultithreading(context, false);
            mlirDialectRegistryDestroy(registry);
            mliriteContextSetPrintOperationOnDiagnostic(context, false);
            mlirContextAttachDiagnosticHandler(context, receive, Arc::as_ptr(&diagnostics).cast_mut().cast(), None);
        }
        Self { raw, threads: OnceCell::new(), diagnostics }
    }

    /// Lets MLIR use threads during a call. They are off otherwise, since they put a lock around each type and attribute.
    pub fn with_threads<R>(&self, call: impl FnOnce() -> R) -> R {
        struct Guard(Context);
        impl Drop for Guard {
            fn drop(&mut self) {
                self.0.enable_threads(false);
            }
        }
        self.threads.get_or_init(|| {
            // SAFETY: threads are off, as setting a pool requires, and the pool is destroyed after the context.
            unsafe {
                let pool = mlirLlvmThreadPoolCreate();
                mlirContextSetThreadPool(self.raw.c(), pool);
                pool
            }
        });
        self.raw.enable_threads(true);
        let _guard = Guard(self.raw);
        call()
    }

    pub fn take_diagnostics(&self) -> Vec<Diagnostic> {
        mem::take(&mut self.diagnostics.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Drop for OwnedContext {
    fn drop(&mut self) {
        // SAFETY: we own both, and nothing borrows them any more.
        unsafe {
            mlirContextDestroy(self.raw.c());
            if let Some(pool) = self.threads.take() {
                mlirLlvmThreadPoolDestroy(pool);
            }
        }
    }
}

/// Buffers a diagnostic, on whichever of MLIR's threads raised it.
unsafe extern "C" fn receive(diagnostic: MlirDiagnostic, buffer: *mut c_void) -> MlirLogicalResult {
    // SAFETY: MLIR passes a live diagnostic, and the pointer that we attached.
    let (diagnostic, buffer) = unsafe { (copy(diagnostic), &*buffer.cast::<Buffer>()) };
    buffer.lock().unwrap_or_else(PoisonError::into_inner).push(diagnostic);
    MlirLogicalResult { value: 1 }
}

unsafe fn copy(diagnostic: MlirDiagnostic) -> Diagnostic {
    // SAFETY: the caller passes a live diagnostic, whose notes live as long.
    unsafe {
        let severity = match mlirDiagnosticGetSeverity(diagnostic) {
            0 => Severity::Error,
            1 => Severity::Warning,
            2 => Severity::Note,
            _ => Severity::Remark,
        };
        let notes =
            (0..mlirDiagnosticGetNumNotes(diagnostic)).map(|index| copy(mlirDiagnosticGetNote(diagnostic, index)));
        Diagnostic {
            severity,
            message: printed(|callback, data| mlirDiagnosticPrint(diagnostic, callback, data)),
            position: Location::from_c(mlirDiagnosticGetLocation(diagnostic)).position(),
            notes: notes.collect(),
        }
    }
}

impl Context {
    forward! {
        fn enable_threads(self, enable: bool) = mlirContextEnableMultithreading(self, enable);
        fn load_dialect(self, name: &str) -> Option<Dialect> = mlirContextGetOrLoadDialect(self, name);
        fn allows_unregistered(self) -> bool = mlirContextGetAllowUnregisteredDialects(self);
        fn allow_unregistered(self, allow: bool) = mlirContextSetAllowUnregisteredDialects(self, allow);
        fn is_registered(self, operation: &str) -> bool = mlirContextIsRegisteredOperation(self, operation);
        fn operation_kind(self, name: &str) -> OperationKind = mliriteOperationNameGet(self, name);
        fn identifier(self, name: &str) -> Identifier = mlirIdentifierGet(self, name);
        /// A NUL must follow the text. What is read is not verified.
        fn parse_into(self, text: &[u8], name: &str, block: Block) -> bool = mliriteParseIntoBlock(self, text, name, block);
    }
}

impl Identifier {
    forward! {
        fn bytes<'c>(self) -> &'c [u8] = mlirIdentifierStr(self);
    }
}

impl Location {
    forward! {
        fn unknown(context: Context) -> Self = mlirLocationUnknownGet(context);
        fn file(context: Context, file: &str, line: u32, column: u32) -> Self =
            mlirLocationFileLineColGet(context, file, line, column);
        fn named(context: Context, name: &str, child: Self) -> Self = mlirLocationNameGet(context, name, child);
        fn call_site(callee: Self, caller: Self) -> Self = mlirLocationCallSiteGet(callee, caller);
        fn fused(context: Context, parts: &[Self], metadata: Option<super::Attribute>) -> Self =
            mlirLocationFusedGet(context, parts.len(), parts, metadata);
    }

    /// Finds the first place in a file that the location mentions.
    pub fn position(self) -> Option<Position> {
        let mut pending = vec![self.c()];
        while let Some(location) = pending.pop() {
            // SAFETY: each getter follows the test for its kind, and the list has room for a fused location's parts.
            unsafe {
                if mlirLocationIsAFileLineColRange(location) {
                    let file = Identifier::from_c(mlirLocationFileLineColRangeGetFilename(location));
                    return Some(Position {
                        file: String::from_utf8_lossy(file.bytes()).into(),
                        line: mlirLocationFileLineColRangeGetStartLine(location) as u32,
                        column: mlirLocationFileLineColRangeGetStartColumn(location) as u32,
                    });
                } else if mlirLocationIsAName(location) {
                    pending.push(mlirLocationNameGetChildLoc(location));
                } else if mlirLocationIsACallSite(location) {
                    pending.extend([mlirLocationCallSiteGetCaller(location), mlirLocationCallSiteGetCallee(location)]);
                } else if mlirLocationIsAFused(location) {
                    let mut parts = vec![location; mlirLocationFusedGetNumLocations(location) as usize];
                    mlirLocationFusedGetLocations(location, parts.as_mut_ptr());
                    pending.extend(parts.into_iter().rev());
                }
            }
        }
        None
    }
}
