//! LLVM's back ends, and the machines that optimise and emit code for one processor.

use super::{Module, c_string, check, take_buffer, take_message};
use crate::{Error, Result};
use mlirite_sys::llvm::*;
use std::{
    ffi::{CStr, CString, c_char, c_void},
    ptr,
    sync::Once,
};

pub(super) fn initialize_targets() {
    static ONCE: Once = Once::new();
    // SAFETY: no thread reads the registry of targets before this is done.
    ONCE.call_once(|| unsafe {
        mliriteInitializeHostTarget();
        #[cfg(feature = "all-targets")]
        mliriteInitializeAllTargets();
    });
}

pub fn host_triple() -> String {
    // SAFETY: the text is ours.
    unsafe { take_message(LLVMGetDefaultTargetTriple()) }
}

/// Returns the name and the features of the host's processor.
pub fn host_processor() -> (String, String) {
    // SAFETY: both texts are ours.
    unsafe { (take_message(LLVMGetHostCPUName()), take_message(LLVMGetHostCPUFeatures())) }
}

pub fn normalize_triple(triple: &str) -> Result<String> {
    let triple = c_string(triple)?;
    // SAFETY: the result is ours.
    Ok(unsafe { take_message(LLVMNormalizeTargetTriple(triple.as_ptr())) })
}

/// A linked back end, with the triple that chose it.
pub struct Backend {
    raw: LLVMTargetRef,
    triple: CString,
}

impl Backend {
    pub fn find(triple: &str) -> Option<Self> {
        initialize_targets();
        let (triple, mut raw) = (c_string(triple).ok()?, LLVMTargetRef::default());
        // SAFETY: the message is optional.
        let failed = unsafe { LLVMGetTargetFromTriple(triple.as_ptr(), &mut raw, ptr::null_mut()) };
        (failed == 0).then_some(Self { raw, triple })
    }

    pub fn has_processor(&self, cpu: &str) -> bool {
        // SAFETY: back ends live for ever.
        c_string(cpu)
            .is_ok_and(|cpu| unsafe { mliriteTargetHasProcessor(self.raw, self.triple.as_ptr(), cpu.as_ptr()) })
    }

    /// Lists every feature, and whether it is on. LLVM complains on stderr of a name that it does not know.
    pub fn features(&self, cpu: &str, features: &str) -> Result<Vec<(String, bool)>> {
        unsafe extern "C" fn receive(name: *const c_char, is_on: bool, list: *mut c_void) {
            // SAFETY: the list is the one below, and the name ends in NUL.
            unsafe {
                (*list.cast::<Vec<(String, bool)>>()).push((CStr::from_ptr(name).to_string_lossy().into(), is_on))
            }
        }
        let (cpu, features, mut list) = (c_string(cpu)?, c_string(features)?, Vec::<(String, bool)>::new());
        let data = (&raw mut list).cast();
        // SAFETY: the callback is not kept.
        unsafe {
            mliriteTargetListFeatures(self.raw, self.triple.as_ptr(), cpu.as_ptr(), features.as_ptr(), receive, data)
        };
        Ok(list)
    }

    /// Creates a machine for position-independent code, at a level from 0 to 3. The back end must know the processor.
    pub fn machine(self, cpu: &str, features: &str, level: u8) -> Result<Machine> {
        const POSITION_INDEPENDENT: i32 = 2;
        const DEFAULT_CODE_MODEL: i32 = 0;
        let (cpu, features) = (c_string(cpu)?, c_string(features)?);
        // SAFETY: LLVM copies the strings.
        let raw = unsafe {
            let (triple, cpu, features) = (self.triple.as_ptr(), cpu.as_ptr(), features.as_ptr());
            LLVMCreateTargetMachine(
                self.raw,
                triple,
                cpu,
                features,
                level.into(),
                POSITION_INDEPENDENT,
                DEFAULT_CODE_MODEL,
            )
        };
        if raw.0.is_null() {
            return Err(Error::new(format!("LLVM cannot generate code for `{}`", self.triple.to_string_lossy())));
        }
        Ok(Machine { raw, triple: self.triple, level })
    }
}

/// Owns an LLVM `TargetMachine`.
pub struct Machine {
    raw: LLVMTargetMachineRef,
    triple: CString,
    level: u8,
}

impl Machine {
    pub(super) fn triple(&self) -> &CStr {
        &self.triple
    }

    pub fn data_layout(&self) -> String {
        // SAFETY: the layout is alive, and the text is ours.
        self.with_layout(|layout| unsafe { take_message(LLVMCopyStringRepOfTargetData(layout)) })
    }

    pub fn pointer_bytes(&self) -> u32 {
        // SAFETY: the layout is alive.
        self.with_layout(|layout| unsafe { LLVMPointerSize(layout) })
    }

    fn with_layout<R>(&self, read: impl FnOnce(LLVMTargetDataRef) -> R) -> R {
        // SAFETY: we own the layout.
        unsafe {
            let layout = LLVMCreateTargetDataLayout(self.raw);
            let result = read(layout);
            LLVMDisposeTargetData(layout);
            result
        }
    }

    /// Runs LLVM's standard pipeline for this machine's level.
    pub fn optimize(&self, module: &mut Module) -> Result<()> {
        // SAFETY: nothing borrows the module's globals.
        unsafe { check(mliriteModuleOptimize(module.raw, self.level.into(), self.raw)) }?;
        module.context.check()
    }

    pub fn assembly(&self, module: Module) -> Result<Vec<u8>> {
        self.emit(module, 0)
    }

    pub fn object(&self, module: Module) -> Result<Vec<u8>> {
        self.emit(module, 1)
    }

    fn emit(&self, module: Module, file_type: i32) -> Result<Vec<u8>> {
        let (mut message, mut buffer) = (ptr::null_mut(), LLVMMemoryBufferRef::default());
        // SAFETY: LLVM always gives a buffer, and a message if it fails. Both are ours.
        unsafe {
            let failed =
                LLVMTargetMachineEmitToMemoryBuffer(self.raw, module.raw, file_type, &mut message, &mut buffer);
            let code = take_buffer(buffer);
            if failed != 0 {
                return Err(Error::new(take_message(message)));
            }
            module.context.check().map(|()| code)
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // SAFETY: we own the machine.
        unsafe { LLVMDisposeTargetMachine(self.raw) }
    }
}
