//! Passes written in Rust.

use super::{
    PassManager,
    step::{Action, Body, RustPass},
};
use crate::{
    Result,
    ir::{Module, OperationRef},
};
use std::{any, cell::RefCell, panic::Location, rc::Rc};

/// A pass written as a struct. For a closure, see [`from_fn`].
///
/// It runs on the caller's thread, between MLIR's passes and never inside them, so it need not be `Send`, and it may
/// borrow, panic and use the whole of this crate. The module is verified after it.
///
/// ```
/// use mlirite::{Context, Result, ir::{Module, OperationRef}, pass::{Pass, PassManager}};
///
/// struct CountOperations(usize);
///
/// impl Pass for CountOperations {
///     fn run(&mut self, operation: OperationRef<'_>) -> Result<()> {
///         operation.walk(|_| self.0 += 1);
///         Ok(())
///     }
/// }
///
/// let context = Context::new();
/// let mut module = Module::parse(&context, "module {} module {}")?;
/// let mut count = CountOperations(0);
/// PassManager::new().add(&mut count).run(&mut module)?;
/// assert_eq!(count.0, 3);
/// # Ok::<_, mlirite::Error>(())
/// ```
pub trait Pass {
    /// Works on one operation. An error ends the pipeline.
    fn run(&mut self, operation: OperationRef<'_>) -> Result<()>;

    /// Returns the name for errors and traces, which by default is the type's.
    fn name(&self) -> &str {
        let path = any::type_name::<Self>();
        path.split('<').next().and_then(|path| path.rsplit("::").next()).unwrap_or(path)
    }

    /// Returns the name of the only operation that the pass can run on, such as `func.func`. It is nested to match.
    fn anchor(&self) -> Option<&str> {
        None
    }
}

impl<P: Pass + ?Sized> Pass for &mut P {
    fn run(&mut self, operation: OperationRef<'_>) -> Result<()> {
        (**self).run(operation)
    }

    fn name(&self) -> &str {
        (**self).name()
    }

    fn anchor(&self) -> Option<&str> {
        (**self).anchor()
    }
}

impl<'p, P: Pass + 'p> From<P> for PassManager<'p> {
    fn from(pass: P) -> Self {
        let (name, anchor) = (pass.name().into(), pass.anchor().map(String::from));
        Self::single(Action::Rust(RustPass { name, anchor, body: Body::Operation(Rc::new(RefCell::new(pass))) }))
    }
}

/// Makes a pass of a closure. It is given the module's operation, or each operation that it is nested under.
///
/// Errors and traces call it by the caller's file and line, unless it is [named](PassManager::named).
#[track_caller]
pub fn from_fn<'p>(run: impl FnMut(OperationRef<'_>) -> Result<()> + 'p) -> PassManager<'p> {
    struct Closure<F>(F);

    impl<F: FnMut(OperationRef<'_>) -> Result<()>> Pass for Closure<F> {
        fn run(&mut self, operation: OperationRef<'_>) -> Result<()> {
            (self.0)(operation)
        }
    }

    PassManager::from(Closure(run)).named(&caller())
}

/// Makes a pass of a closure that needs the whole [`Module`], for instance to run other pipelines. It cannot be nested.
#[track_caller]
pub fn on_module<'p>(run: impl FnMut(&mut Module<'_>) -> Result<()> + 'p) -> PassManager<'p> {
    let body = Body::Module(Rc::new(RefCell::new(run)));
    PassManager::single(Action::Rust(RustPass { name: caller(), anchor: None, body }))
}

#[track_caller]
fn caller() -> String {
    let location = Location::caller();
    format!("{}:{}", location.file(), location.line())
}
