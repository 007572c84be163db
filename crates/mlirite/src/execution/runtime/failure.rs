//! The failure of the call that a thread is making.
//!
//! Compiled code cannot be unwound, so it runs on to its end, and the typed call then reports what went wrong.

use crate::Error;
use std::{any::Any, cell::Cell, panic, ptr};

pub enum Failure {
    Error(Error),
    Panic(Box<dyn Any + Send>),
}

thread_local! {
    // A pointer needs no destructor, which keeps the test after each call to one load.
    static CURRENT: Cell<*mut Failure> = const { Cell::new(ptr::null_mut()) };
}

#[inline]
pub fn is_raised() -> bool {
    !CURRENT.get().is_null()
}

/// Records a failure, unless there is an earlier one.
pub fn raise(failure: impl FnOnce() -> Failure) {
    if !is_raised() {
        CURRENT.set(Box::into_raw(Box::new(failure())));
    }
}

#[inline]
pub fn take() -> Option<Box<Failure>> {
    // SAFETY: a pointer that is not null is a box that `raise` gave up.
    is_raised().then(|| unsafe { Box::from_raw(CURRENT.replace(ptr::null_mut())) })
}

impl Failure {
    /// Goes on with a panic, or returns the error of a call of a function.
    #[cold]
    pub fn report(self, function: &str) -> Error {
        match self {
            Self::Error(error) => Error::new(format!("the call of `{function}` failed: {error}")),
            Self::Panic(payload) => panic::resume_unwind(payload),
        }
    }
}
