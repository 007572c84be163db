//! Gathers what MLIR reports during a call.

use crate::{Context, Diagnostic, Error, Result};

impl Context {
    /// Runs a closure, and also returns the warnings and remarks of the calls that succeeded within it.
    ///
    /// Those of a call that fails are in its [`Error`]. Outside such a closure they are discarded.
    pub fn collect_diagnostics<R>(&self, work: impl FnOnce() -> R) -> (R, Vec<Diagnostic>) {
        struct Restore<'c>(&'c Context, Option<Vec<Diagnostic>>);
        impl Drop for Restore<'_> {
            fn drop(&mut self) {
                self.0.listener.replace(self.1.take());
            }
        }
        let _outer = Restore(self, self.listener.replace(Some(Vec::new())));
        let result = work();
        (result, self.listener.take().unwrap_or_default())
    }

    /// Hands on diagnostics that did not cause a failure.
    pub(crate) fn report(&self, diagnostics: Vec<Diagnostic>) {
        if let Some(listener) = &mut *self.listener.borrow_mut() {
            listener.extend(diagnostics);
        }
    }

    /// Makes a call into MLIR. If it gives nothing, the error has the message and MLIR's diagnostics.
    pub(crate) fn capture<T>(&self, failure: impl ToString, call: impl FnOnce() -> Option<T>) -> Result<T> {
        let result = call();
        let diagnostics = self.native.take_diagnostics();
        match result {
            Some(value) => {
                self.report(diagnostics);
                Ok(value)
            }
            None => Err(Error::with_diagnostics(failure.to_string(), diagnostics)),
        }
    }
}
