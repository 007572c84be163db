//! Conversions between Rust's and C's forms of a value, and the macro that wraps a C function in them.

use super::{Attribute, Identifier, NamedAttribute};
use mlirite_sys::{MlirLogicalResult, MlirNamedAttribute, MlirStringRef};
use std::{
    ffi::{c_int, c_void},
    ptr, slice,
};

/// Defines functions that each convert their arguments, make one C call and convert its result.
macro_rules! forward {
    ($(
        $(#[$meta:meta])*
        fn $name:ident $(<$lifetime:lifetime>)? ($($parameters:tt)*) $(-> $result:ty)? = $function:ident($($argument:expr),* $(,)?);
    )*) => {$(
        $(#[$meta])*
        #[inline(always)]
        pub fn $name $(<$lifetime>)? ($($parameters)*) $(-> $result)? {
            use $crate::raw::forward::{FromC, ToC};
            // SAFETY: the callers of this layer keep its contract, which covers what these C functions assume.
            unsafe { FromC::from_c(mlirite_sys::$function($(ToC::to_c($argument)),*)) }
        }
    )*};
}

/// Defines non-null handles, each laid out as a C one.
macro_rules! handles {
    ($($name:ident: $c:ident,)*) => {$(
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        #[repr(transparent)]
        pub struct $name(std::ptr::NonNull<std::ffi::c_void>);

        #[allow(dead_code, reason = "not every handle needs every conversion")]
        impl $name {
            #[inline(always)]
            pub fn address(self) -> usize {
                self.0.as_ptr() as usize
            }

            #[inline(always)]
            pub fn c(self) -> mlirite_sys::$c {
                mlirite_sys::$c { ptr: self.0.as_ptr() }
            }

            #[inline(always)]
            pub fn new(handle: mlirite_sys::$c) -> Option<Self> {
                match std::ptr::NonNull::new(handle.ptr) {
                    Some(pointer) => Some(Self(pointer)),
                    None => None,
                }
            }
        }

        impl $crate::raw::forward::ToC<mlirite_sys::$c> for $name {
            #[inline(always)]
            fn to_c(self) -> mlirite_sys::$c {
                self.c()
            }
        }

        impl $crate::raw::forward::ToC<mlirite_sys::$c> for Option<$name> {
            #[inline(always)]
            fn to_c(self) -> mlirite_sys::$c {
                match self {
                    Some(handle) => handle.c(),
                    None => mlirite_sys::$c { ptr: std::ptr::null_mut() },
                }
            }
        }

        impl $crate::raw::forward::ToC<*const mlirite_sys::$c> for &[$name] {
            #[inline(always)]
            fn to_c(self) -> *const mlirite_sys::$c {
                self.as_ptr().cast()
            }
        }

        // A few C functions take a mutable pointer to handles that they only read.
        impl $crate::raw::forward::ToC<*mut mlirite_sys::$c> for &[$name] {
            #[inline(always)]
            fn to_c(self) -> *mut mlirite_sys::$c {
                self.as_ptr().cast_mut().cast()
            }
        }

        impl $crate::raw::forward::FromC<mlirite_sys::$c> for Option<$name> {
            #[inline(always)]
            unsafe fn from_c(handle: mlirite_sys::$c) -> Self {
                $name::new(handle)
            }
        }

        impl $crate::raw::forward::FromC<mlirite_sys::$c> for $name {
            #[inline(always)]
            unsafe fn from_c(handle: mlirite_sys::$c) -> Self {
                match $name::new(handle) {
                    Some(handle) => handle,
                    None => panic!(concat!("MLIR returned a null ", stringify!($name))),
                }
            }
        }
    )*};
}

/// A Rust value that can be passed as the C type `C`.
pub trait ToC<C> {
    fn to_c(self) -> C;
}

/// A Rust value that can be made from the C type `C`.
pub trait FromC<C> {
    /// # Safety
    ///
    /// What the value points to must be valid for as long as the result borrows it.
    unsafe fn from_c(value: C) -> Self;
}

macro_rules! conversions {
    ($($rust:ty => $c:ty, |$to:ident| $to_c:expr, |$from:ident| $from_c:expr;)*) => {$(
        impl ToC<$c> for $rust {
            #[inline(always)]
            fn to_c(self) -> $c {
                let $to = self;
                $to_c
            }
        }

        impl FromC<$c> for $rust {
            #[inline(always)]
            unsafe fn from_c($from: $c) -> Self {
                $from_c
            }
        }
    )*};
}

macro_rules! unchanged {
    ($($scalar:ty),*) => {$(
        conversions!($scalar => $scalar, |value| value, |value| value;);

        impl ToC<*const $scalar> for &[$scalar] {
            #[inline(always)]
            fn to_c(self) -> *const $scalar {
                self.as_ptr()
            }
        }
    )*};
}

unchanged!((), bool, i8, i16, i32, i64, u8, u16, u32, u64, usize, f32, f64);

conversions! {
    usize => isize, |count| count as isize, |count| count as usize;
    usize => u32, |count| count.try_into().expect("the count fits in 32 bits"), |count| count as usize;
    bool => c_int, |flag| flag.into(), |flag| flag != 0;
    bool => MlirLogicalResult, |flag| MlirLogicalResult { value: flag.into() }, |result| result.value != 0;
    Option<ptr::NonNull<c_void>> => *mut c_void,
        |pointer| if let Some(pointer) = pointer { pointer.as_ptr() } else { ptr::null_mut() }, |pointer| ptr::NonNull::new(pointer);
}

impl ToC<MlirStringRef> for &[u8] {
    #[inline(always)]
    fn to_c(self) -> MlirStringRef {
        MlirStringRef { data: self.as_ptr().cast(), length: self.len() }
    }
}

impl ToC<MlirStringRef> for &str {
    #[inline(always)]
    fn to_c(self) -> MlirStringRef {
        self.as_bytes().to_c()
    }
}

impl FromC<MlirStringRef> for &[u8] {
    #[inline(always)]
    unsafe fn from_c(text: MlirStringRef) -> Self {
        // SAFETY: the caller vouches for the bytes. An empty string's pointer may be null, which a slice's may not.
        if text.length == 0 { &[] } else { unsafe { slice::from_raw_parts(text.data.cast(), text.length) } }
    }
}

impl ToC<*const MlirNamedAttribute> for &[NamedAttribute] {
    fn to_c(self) -> *const MlirNamedAttribute {
        self.as_ptr().cast()
    }
}

impl FromC<MlirNamedAttribute> for NamedAttribute {
    unsafe fn from_c(entry: MlirNamedAttribute) -> Self {
        // SAFETY: handles borrow nothing.
        unsafe { Self { name: Identifier::from_c(entry.name), value: Attribute::from_c(entry.attribute) } }
    }
}
