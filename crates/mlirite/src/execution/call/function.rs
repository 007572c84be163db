//! Typed handles to compiled functions.

use super::{Arguments, Frame, Misfit, Results, traits::check_signature};
use crate::{
    Error, Result,
    execution::{Engine, runtime::failure, signature::Signature},
};
use std::{fmt, marker::PhantomData, mem, sync::Arc};

/// A function in an engine, whatever Rust types it is called with.
#[derive(Clone)]
pub struct Entry<'e> {
    pub engine: &'e Engine,
    pub name: &'e str,
    pub signature: Arc<Signature>,
    pub address: usize,
}

/// What a call through a frame needs besides.
#[derive(Clone, Copy, Default)]
pub(super) struct Passage {
    thunk: usize,
    frame_bytes: usize,
}

impl Entry<'_> {
    pub(super) fn passage(&self) -> Result<Passage> {
        Ok(Passage { thunk: self.engine.thunk(&self.signature)?, frame_bytes: self.signature.frame_bytes() })
    }

    /// Makes a call, between the engine's start and the test for a failure.
    #[inline(always)]
    pub(super) unsafe fn guard<R>(&self, call: impl FnOnce() -> Result<R>) -> Result<R> {
        // SAFETY: whoever calls a function vouches for its module's constructors.
        unsafe { self.engine.start() }?;
        let results = call()?;
        match failure::take() {
            None => Ok(results),
            Some(failure) => Err(failure.report(self.name)),
        }
    }

    /// Calls the function with the arguments that one closure writes, and gives the other the results to read.
    #[inline(always)]
    pub(super) unsafe fn call_through<R>(
        &self,
        passage: Passage,
        write: impl FnOnce(&mut Frame) -> Result<(), Misfit>,
        read: impl FnOnce(&mut Frame) -> R,
    ) -> Result<R> {
        Frame::with(passage.frame_bytes, |frame| {
            write(frame).map_err(|misfit| self.misfit(misfit))?;
            // SAFETY: the thunk is for this function's signature, and the caller vouches for the function.
            unsafe {
                mem::transmute::<usize, extern "C" fn(usize, *mut u8)>(passage.thunk)(self.address, frame.start())
            };
            frame.claimed = (self.signature.results.len() > 1).then(Vec::new);
            Ok(read(frame.rewound()))
        })
    }

    #[cold]
    fn misfit(&self, (index, given): Misfit) -> Error {
        let expected = &self.signature.parameters[index].text;
        Error::new(format!("argument #{index} of `{}` is `{expected}`, but was given {given}", self.name))
    }
}

/// A compiled function whose [`Arguments`] and [`Results`] have been checked against its MLIR signature.
///
/// It borrows its [`Engine`], and any number of threads can call it at once.
///
/// ```compile_fail,E0597
/// # use mlirite::{Context, execution::Compiler, ir::Module};
/// # let context = Context::new();
/// # let module = Module::new(&context);
/// let function = {
///     let engine = Compiler::new().jit(&module)?;
///     engine.function::<(), ()>("main")?
/// };
/// # Ok::<_, mlirite::Error>(())
/// ```
pub struct Function<'e, A, R> {
    entry: Entry<'e>,
    passage: Passage,
    types: PhantomData<fn(A) -> R>,
}

impl<'e, A: Arguments, R: Results> Function<'e, A, R> {
    const IS_DIRECT: bool = A::IS_DIRECT && R::IS_DIRECT;

    pub(in crate::execution) fn new(entry: Entry<'e>) -> Result<Self> {
        check_signature::<A, R>(&entry.signature)
            .map_err(|reason| Error::new(format!("`{}` has the type `{}`: {reason}", entry.name, entry.signature)))?;
        let passage = if Self::IS_DIRECT { Passage::default() } else { entry.passage()? };
        Ok(Self { entry, passage, types: PhantomData })
    }

    /// Calls it. The engine's first call runs the module's global constructors.
    ///
    /// It fails if an array's shape or layout does not fit, or if the code reports a failure. A panic in a bound Rust
    /// function goes on from here.
    ///
    /// # Safety
    ///
    /// The program must have no undefined behaviour with these arguments, such as an index out of bounds or a race
    /// on a global. It must not keep an argument or a returned buffer for later, and must initialise what it returns.
    #[inline]
    pub unsafe fn call(&self, arguments: A::Values<'_>) -> Result<R> {
        let Self { entry, passage, .. } = self;
        // SAFETY: the types have been checked, and the caller vouches for the program.
        unsafe {
            entry.guard(|| {
                if Self::IS_DIRECT {
                    return Ok(A::call_directly(arguments, entry.address));
                }
                let Signature { parameters, results } = &*entry.signature;
                entry.call_through(
                    *passage,
                    |frame| A::write_all(arguments, parameters, frame),
                    |frame| R::read_all(results, frame),
                )
            })
        }
    }

    /// Returns the address of its code, which is valid as long as the engine is.
    ///
    /// A call by address needs [`Engine::start`] first, and leaves a failure for the thread's next typed call to report.
    pub fn address(&self) -> *const () {
        self.entry.address as *const ()
    }
}

impl<A, R> Clone for Function<'_, A, R> {
    fn clone(&self) -> Self {
        Self { entry: self.entry.clone(), ..*self }
    }
}

impl<A, R> fmt::Debug for Function<'_, A, R> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.entry.fmt(formatter)
    }
}

impl fmt::Debug for Entry<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "@{}{}", self.name, self.signature)
    }
}
