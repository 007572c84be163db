//! LLVM's contexts and modules.

use super::{Global, Machine, new_buffer, take_buffer, take_message};
use crate::{Error, Result, raw};
use mlirite_sys::llvm::*;
use std::{cell::RefCell, ffi::c_void, iter, mem, ptr, rc::Rc};

type Errors = RefCell<Vec<String>>;

/// Owns an `LLVMContext`, and gathers the errors that would otherwise end the process.
pub struct Context {
    raw: LLVMContextRef,
    errors: Rc<Errors>,
}

impl Context {
    pub fn new() -> Self {
        unsafe extern "C" fn receive(diagnostic: LLVMDiagnosticInfoRef, errors: *mut c_void) {
            const ERROR: i32 = 0;
            // SAFETY: LLVM passes a live diagnostic, and the pointer that we set.
            unsafe {
                if LLVMGetDiagInfoSeverity(diagnostic) == ERROR {
                    (*errors.cast::<Errors>()).borrow_mut().push(take_message(LLVMGetDiagInfoDescription(diagnostic)));
                }
            }
        }
        let errors = Rc::<Errors>::default();
        // SAFETY: the list is dropped after the context.
        unsafe {
            let raw = LLVMContextCreate();
            LLVMContextSetDiagnosticHandler(raw, receive, Rc::as_ptr(&errors).cast_mut().cast());
            Self { raw, errors }
        }
    }

    /// Fails if LLVM has reported errors since the last check.
    pub(super) fn check(&self) -> Result<()> {
        let errors = self.errors.take();
        if errors.is_empty() { Ok(()) } else { Err(Error::new(errors.join("\n").trim_end())) }
    }

    /// Translates a sealed and verified module. MLIR's context gets the diagnostics.
    pub fn translate(&self, context: raw::Context, module: raw::Operation) -> Option<Module<'_>> {
        // SAFETY: both are alive.
        let raw = unsafe {
            mliriteContextRegisterTranslations(context.c());
            mlirTranslateModuleToLLVMIR(module.c(), self.raw)
        };
        (!raw.0.is_null()).then(|| Module { raw, context: self })
    }

    /// Parses LLVM IR of our own making, for a machine.
    pub fn parse(&self, text: &str, machine: &Machine) -> Result<Module<'_>> {
        let module = self.read(format!("target datalayout = \"{}\"\n{text}", machine.data_layout()).as_bytes())?;
        // SAFETY: LLVM copies the triple.
        unsafe { LLVMSetTarget(module.raw, machine.triple().as_ptr()) };
        Ok(module)
    }

    /// Reads text, or what [`Module::bitcode`] wrote.
    pub fn read(&self, source: &[u8]) -> Result<Module<'_>> {
        let (mut raw, mut message) = (LLVMModuleRef::default(), ptr::null_mut());
        // SAFETY: the parser frees the buffer, and gives either a module or a message.
        unsafe {
            match LLVMParseIRInContext(self.raw, new_buffer(source), &mut raw, &mut message) {
                0 => Ok(Module { raw, context: self }),
                _ => Err(Error::new(take_message(message))),
            }
        }
    }

    /// Reads the declarations in what [`Module::bitcode`] wrote. A body is read when the module is linked into another.
    pub fn read_lazily(&self, bitcode: &[u8]) -> Result<Module<'_>> {
        let mut raw = LLVMModuleRef::default();
        // SAFETY: the module takes over the buffer.
        unsafe { LLVMGetBitcodeModuleInContext2(self.raw, new_buffer(bitcode), &mut raw) };
        self.check().map(|()| Module { raw, context: self })
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: we own the context, and its modules borrow it.
        unsafe { LLVMContextDispose(self.raw) }
    }
}

/// Owns an LLVM module. What can free its globals takes it mutably, and they borrow it.
pub struct Module<'c> {
    pub(super) raw: LLVMModuleRef,
    pub(super) context: &'c Context,
}

impl<'c> Module<'c> {
    pub fn context(&self) -> &'c Context {
        self.context
    }

    pub fn functions(&self) -> impl Iterator<Item = Global<'_>> {
        // SAFETY: the module is alive, and so is each function while the module is borrowed.
        unsafe {
            let first = Global::new(LLVMGetFirstFunction(self.raw));
            iter::successors(first, |function| Global::new(LLVMGetNextFunction(function.raw)))
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = Global<'_>> {
        // SAFETY: as for functions.
        unsafe {
            let first = Global::new(LLVMGetFirstGlobal(self.raw));
            iter::successors(first, |variable| Global::new(LLVMGetNextGlobal(variable.raw)))
        }
    }

    pub fn globals(&self) -> impl Iterator<Item = Global<'_>> {
        self.functions().chain(self.variables())
    }

    pub fn function(&self, name: &str) -> Option<Global<'_>> {
        // SAFETY: the pointer comes with its length.
        Global::new(unsafe { LLVMGetNamedFunctionWithLength(self.raw, name.as_ptr().cast(), name.len()) })
    }

    pub fn variable(&self, name: &str) -> Option<Global<'_>> {
        // SAFETY: the pointer comes with its length.
        Global::new(unsafe { LLVMGetNamedGlobalWithLength(self.raw, name.as_ptr().cast(), name.len()) })
    }

    /// Returns the size in bytes of a variable that this module defines.
    pub fn size_of(&self, variable: Global) -> u64 {
        // SAFETY: a defined variable's type has a size.
        unsafe { LLVMABISizeOfType(LLVMGetModuleDataLayout(self.raw), LLVMGlobalGetValueType(variable.raw)) }
    }

    /// Tells whether aliases, indirect functions, comdats or assembly tie globals together in ways that uses do not show.
    pub fn has_hidden_ties(&self) -> bool {
        let mut assembly = 0;
        // SAFETY: the module and its globals are alive.
        unsafe {
            LLVMGetModuleInlineAsm(self.raw, &mut assembly);
            assembly != 0
                || !LLVMGetFirstGlobalAlias(self.raw).0.is_null()
                || !LLVMGetFirstGlobalIFunc(self.raw).0.is_null()
                || self.globals().any(|global| !LLVMGetComdat(global.raw).0.is_null())
        }
    }

    /// Moves another module of the same context into this one, less the discardable definitions that nothing needs.
    pub fn link(&mut self, other: Self) -> Result<()> {
        assert!(ptr::eq(self.context, other.context));
        // SAFETY: linking frees the source.
        unsafe { LLVMLinkModules2(self.raw, mem::ManuallyDrop::new(other).raw) };
        self.context.check()
    }

    pub fn bitcode(&self) -> Vec<u8> {
        // SAFETY: the module is alive, and the buffer is ours.
        unsafe { take_buffer(LLVMWriteBitcodeToMemoryBuffer(self.raw)) }
    }

    pub fn text(&self) -> String {
        // SAFETY: the module is alive, and the text is ours.
        unsafe { take_message(LLVMPrintModuleToString(self.raw)) }
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        // SAFETY: we own the module, and its context is alive.
        unsafe { LLVMDisposeModule(self.raw) }
    }
}
