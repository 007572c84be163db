//! Printing, always into a buffer, so that no user code runs inside MLIR.

use super::{AffineExpression, AffineMap, Attribute, IntegerSet, Location, Operation, Type, Value, forward::FromC};
use crate::ir::PrintOptions;
use mlirite_sys::*;
use std::ffi::c_void;

/// Collects what a C function writes to its callback.
pub fn written(write: impl FnOnce(MlirStringCallback, *mut c_void)) -> Vec<u8> {
    unsafe extern "C" fn append(piece: MlirStringRef, buffer: *mut c_void) {
        // SAFETY: the buffer is the one below, and the piece is valid during this call.
        unsafe { (*buffer.cast::<Vec<u8>>()).extend_from_slice(FromC::from_c(piece)) }
    }
    let mut buffer = Vec::new();
    write(append, (&raw mut buffer).cast());
    buffer
}

/// Collects text. MLIR escapes the bytes of strings in IR, so only a message can need replacement characters.
pub fn printed(print: impl FnOnce(MlirStringCallback, *mut c_void)) -> String {
    String::from_utf8(written(print)).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}

macro_rules! printable {
    ($($handle:ident: $function:ident),*) => {$(
        impl $handle {
            pub fn text(self) -> String {
                // SAFETY: the context, which owns this, is alive.
                printed(|callback, data| unsafe { $function(self.c(), callback, data) })
            }
        }
    )*};
}

printable! {
    AffineExpression: mlirAffineExprPrint, AffineMap: mlirAffineMapPrint, Attribute: mlirAttributePrint,
    IntegerSet: mlirIntegerSetPrint, Location: mlirLocationPrint, Type: mlirTypePrint
}

impl Operation {
    /// It must have been verified.
    pub fn bytecode(self) -> Option<Vec<u8>> {
        let mut is_written = false;
        // SAFETY: the operation is alive, and the configuration is ours.
        let bytes = written(|callback, data| unsafe {
            let configuration = mlirBytecodeWriterConfigCreate();
            is_written = bool::from_c(mlirOperationWriteBytecodeWithConfig(self.c(), configuration, callback, data));
            mlirBytecodeWriterConfigDestroy(configuration);
        });
        is_written.then_some(bytes)
    }
}

/// The names of the values under an operation, which must not change while this exists.
pub struct PrintState(MlirAsmState);

impl PrintState {
    /// Unless the options ask for the generic form, the operation must have been verified.
    pub fn new(scope: Operation, options: &PrintOptions, is_local: bool) -> Self {
        // SAFETY: the state copies the flags.
        unsafe {
            let flags = mlirOpPrintingFlagsCreate();
            mlirOpPrintingFlagsAssumeVerified(flags);
            mlirOpPrintingFlagsEnableDebugInfo(flags, options.locations, false);
            if options.generic {
                mlirOpPrintingFlagsPrintGenericOpForm(flags);
            }
            if options.skip_regions {
                mlirOpPrintingFlagsSkipRegions(flags);
            }
            if is_local || options.local_scope {
                mlirOpPrintingFlagsUseLocalScope(flags);
            }
            if let Some(limit) = options.elide_above {
                let limit = limit.try_into().unwrap_or(isize::MAX);
                mlirOpPrintingFlagsElideLargeElementsAttrs(flags, limit);
                mlirOpPrintingFlagsElideLargeResourceString(flags, limit);
            }
            let state = mlirAsmStateCreateForOperation(scope.c(), flags);
            mlirOpPrintingFlagsDestroy(flags);
            Self(state)
        }
    }

    pub fn operation(&self, operation: Operation) -> String {
        // SAFETY: the operation is alive.
        printed(|callback, data| unsafe { mlirOperationPrintWithState(operation.c(), self.0, callback, data) })
    }

    pub fn value(&self, value: Value) -> String {
        // SAFETY: the value is alive.
        printed(|callback, data| unsafe { mlirValuePrintAsOperand(value.c(), self.0, callback, data) })
    }
}

impl Drop for PrintState {
    fn drop(&mut self) {
        // SAFETY: we own the state.
        unsafe { mlirAsmStateDestroy(self.0) }
    }
}
