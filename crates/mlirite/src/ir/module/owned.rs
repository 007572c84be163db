//! A module that owns its context.

use super::Module;
use crate::{Context, Result, ir::Operation, raw};
use std::{cell::Cell, fmt};

/// A module together with its context. It borrows nothing, so it can be returned, stored or sent to another thread.
///
/// ```
/// use mlirite::{Context, ir::{Module, OwnedModule}};
///
/// let mut owned = OwnedModule::new(Context::new(), |context| Module::parse(context, "func.func private @f()"))?;
/// let worker = std::thread::spawn(move || owned.with(|module| module.body().operations().count()));
/// assert_eq!(worker.join().unwrap(), 1);
/// # Ok::<_, mlirite::Error>(())
/// ```
pub struct OwnedModule(Context);

/// Where the context keeps the module between loans.
#[derive(Default)]
struct Shelf(Cell<Option<raw::Operation>>);

/// Shelves the module again, even if its borrower panics.
struct Loan<'c> {
    context: &'c Context,
    module: Option<Module<'c>>,
}

impl OwnedModule {
    /// Takes a context, and keeps the module that a closure makes in it.
    #[track_caller]
    pub fn new(context: Context, build: impl for<'c> FnOnce(&'c Context) -> Result<Module<'c>>) -> Result<Self> {
        let module = build(&context)?;
        context.assert_same(module.context());
        drop(Loan { context: &context, module: Some(module) });
        Ok(Self(context))
    }

    /// Lends the module to a closure. No handle can outlive the call.
    #[track_caller]
    pub fn with<R>(&mut self, work: impl for<'c> FnOnce(&mut Module<'c>) -> R) -> R {
        let mut loan = Loan { context: &self.0, module: self.take() };
        let module = loan.module.as_mut().expect("the module was replaced with one of another context");
        let result = work(module);
        self.0.assert_same(module.context());
        result
    }

    /// Returns the context.
    pub fn context(&self) -> &Context {
        &self.0
    }

    fn take(&self) -> Option<Module<'_>> {
        let operation = self.0.state::<Shelf>().0.take()?;
        self.0.forest.remove_owner();
        Some(Module(Operation::own(&self.0, operation)))
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        if let Some(module) = self.module.take().filter(|module| std::ptr::eq(module.context(), self.context)) {
            self.context.state::<Shelf>().0.set(Some(module.live()));
            // It still counts as owned.
            std::mem::forget(module);
        }
    }
}

impl Drop for OwnedModule {
    fn drop(&mut self) {
        drop(self.take());
    }
}

impl fmt::Debug for OwnedModule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("OwnedModule").finish_non_exhaustive()
    }
}
