//! The types that cross the C API.

use std::ffi::{c_char, c_int, c_void};

macro_rules! handles {
    ($($name:ident)*) => {$(
        /// An opaque handle, null when absent.
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        pub struct $name {
            /// The address of the C++ object.
            pub ptr: *mut c_void,
        }
    )*};
}

handles! {
    MlirAffineExpr MlirAffineMap MlirAsmState MlirAttribute MlirBlock MlirBytecodeWriterConfig MlirContext
    MlirDiagnostic MlirDialect MlirDialectHandle MlirDialectRegistry MlirIdentifier MlirIntegerSet MlirLlvmThreadPool
    MlirLocation MlirModule MlirOpOperand MlirOpPassManager MlirOpPrintingFlags MlirOperation MlirPass MlirPassManager
    MlirRegion MlirType MlirTypeID MlirTypeIDAllocator MlirValue MliriteBlockOperand MliriteOperationName
}

/// Borrowed bytes, not terminated by NUL. `data` may be null when `length` is zero.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MlirStringRef {
    /// The first byte.
    pub data: *const c_char,
    /// The number of bytes.
    pub length: usize,
}

/// Success or failure.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MlirLogicalResult {
    /// Zero for failure.
    pub value: i8,
}

/// An entry of a dictionary.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MlirNamedAttribute {
    /// The key.
    pub name: MlirIdentifier,
    /// The value.
    pub attribute: MlirAttribute,
}

/// Receives printed text, a piece at a time.
pub type MlirStringCallback = unsafe extern "C" fn(MlirStringRef, *mut c_void);
/// Receives inferred types.
pub type MlirTypesCallback = unsafe extern "C" fn(isize, *mut MlirType, *mut c_void);
/// Receives a diagnostic, and succeeds if it has dealt with it.
pub type MlirDiagnosticHandler = unsafe extern "C" fn(MlirDiagnostic, *mut c_void) -> MlirLogicalResult;
/// Frees a callback's data.
pub type MlirDeleter = Option<unsafe extern "C" fn(*mut c_void)>;
/// Names an attached diagnostic handler.
pub type MlirDiagnosticHandlerID = u64;
/// Error, warning, note or remark, counted from zero.
pub type MlirDiagnosticSeverity = c_int;
/// List or pipeline, counted from zero.
pub type MlirPassDisplayMode = c_int;
