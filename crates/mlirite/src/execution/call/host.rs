//! Rust functions that compiled code calls.

use super::{
    Argument, Arguments, Fit, Frame, Results, Scalar,
    traits::{Check, check_each, check_signature, for_tuples},
};
use crate::{
    Error,
    execution::{
        runtime::failure::{self, Failure},
        signature::{Signature, Slot},
    },
};
use std::{
    any::type_name,
    fmt::Display,
    panic::{self, AssertUnwindSafe},
    sync::Arc,
};

/// An [`Argument`] that a bound Rust function can take: a scalar, a slice or a view.
#[diagnostic::on_unimplemented(message = "a function that compiled code calls cannot take `{Self}`")]
pub trait HostArgument: Argument {
    #[doc(hidden)]
    const WRITES: bool = false;

    #[doc(hidden)]
    fn check_received(slot: &Slot) -> Fit {
        Self::check(slot)
    }

    #[doc(hidden)]
    fn receive<'a>(slot: &Slot, frame: &mut Frame) -> Self::Value<'a>;
}

impl<T: Scalar> HostArgument for T {
    #[inline]
    fn receive<'a>(_: &Slot, frame: &mut Frame) -> Self::Value<'a> {
        frame.read()
    }
}

/// What a bound Rust function can return: `()`, a scalar, a tuple of scalars, or a `Result` of one of those.
#[diagnostic::on_unimplemented(message = "a function that compiled code calls cannot return `{Self}`")]
pub trait HostResults {
    #[doc(hidden)]
    type Plain: Results;

    #[doc(hidden)]
    fn send(self, frame: &mut Frame) -> Result<(), String>;
}

impl<T: Scalar> HostResults for T {
    type Plain = T;

    #[inline]
    fn send(self, frame: &mut Frame) -> Result<(), String> {
        (self,).send(frame)
    }
}

impl<R: HostResults, E: Display> HostResults for Result<R, E> {
    type Plain = R::Plain;

    #[inline]
    fn send(self, frame: &mut Frame) -> Result<(), String> {
        self.map_err(|error| error.to_string())?.send(frame)
    }
}

/// A Rust function or closure of up to 16 [`HostArgument`]s that [`Compiler::bind`](crate::execution::Compiler::bind) takes.
///
/// If it returns an `Err` or panics, the compiled code gets zeros from it, and from any later bound function. When
/// that code has run to its end, the typed call returns the error or goes on with the panic.
///
/// ```
/// # #[cfg(feature = "func")] {
/// # use mlirite::{Context, execution::Compiler, ir::Module};
/// # let context = Context::new();
/// let module = Module::parse(&context, "
///     func.func private @total(memref<?xi64>) -> i64
///     func.func @f(%numbers: memref<?xi64>) -> i64 {
///         %total = call @total(%numbers) : (memref<?xi64>) -> i64
///         return %total : i64
///     }")?;
/// let engine = Compiler::new().bind("total", |numbers: &[i64]| numbers.iter().sum::<i64>()).jit(&module)?;
/// assert_eq!(unsafe { engine.function::<&[i64], i64>("f")?.call(&[1, 2, 3]) }?, 6);
/// # }
/// # Ok::<_, mlirite::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    note = "give each of a closure's parameters its type; it must be `Send + Sync + 'static`"
)]
pub trait HostFunction<A, R> {
    #[doc(hidden)]
    fn into_binding(self) -> Binding;
}

type Body = dyn Fn(&Signature, &mut Frame) + Send + Sync;

/// A Rust function with its types erased.
#[derive(Clone)]
pub struct Binding {
    check: fn(&Signature) -> Fit,
    /// Whether it may write to each argument.
    writes: &'static [bool],
    body: Arc<Body>,
}

/// A binding and the signature that it has been checked against. A stub holds its address.
pub struct Bound(Binding, Signature);

impl Binding {
    /// Makes one of the runtime's own, which does not panic and which runs after a failure too.
    pub(in crate::execution) fn unguarded<A: Arguments, R: Results>(
        body: impl Fn(&mut Frame) + Send + Sync + 'static,
    ) -> Self {
        Self { check: check_signature::<A, R>, writes: &[], body: Arc::new(move |_, frame| body(frame)) }
    }

    fn guarded(
        check: fn(&Signature) -> Fit,
        writes: &'static [bool],
        body: impl Fn(&[Slot], &mut Frame) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        let body = move |signature: &Signature, frame: &mut Frame| {
            if !failure::is_raised() {
                match panic::catch_unwind(AssertUnwindSafe(|| body(&signature.parameters, frame))) {
                    Ok(Ok(())) => return,
                    Ok(Err(message)) => failure::raise(|| Failure::Error(Error::new(message))),
                    Err(payload) => failure::raise(|| Failure::Panic(payload)),
                }
            }
            // SAFETY: the stub's frame has that size.
            unsafe { frame.start().write_bytes(0, signature.frame_bytes()) }
        };
        Self { check, writes, body: Arc::new(body) }
    }

    pub(in crate::execution) fn only_reads(&self, argument: usize) -> bool {
        self.writes.get(argument) == Some(&false)
    }

    /// Checks it against a signature. An error is the reason why it does not fit.
    pub(in crate::execution) fn bind(self, signature: &Signature) -> Result<Arc<Bound>, String> {
        (self.check)(signature).map(|()| Arc::new(Bound(self, signature.clone())))
    }
}

impl Bound {
    /// What a stub calls.
    pub extern "C" fn dispatch(&self, frame: *mut u8) {
        (self.0.body)(&self.1, &mut Frame::at(frame));
    }
}

macro_rules! tuple {
    ($($name:ident $index:tt,)*) => {
        #[allow(unused_variables, reason = "the empty tuple uses none")]
        impl<$($name: Scalar),*> HostResults for ($($name,)*) {
            type Plain = Self;

            #[inline]
            fn send(self, frame: &mut Frame) -> Result<(), String> {
                $(frame.write(self.$index);)*
                Ok(())
            }
        }

        // The first bound infers the types, and the second keeps a borrow from outliving the call.
        #[allow(unused_variables, reason = "the empty tuple uses none")]
        impl<Host, R: HostResults, $($name: HostArgument),*> HostFunction<($($name,)*), R> for Host
        where
            Host: Fn($($name),*) -> R + for<'a> Fn($($name::Value<'a>),*) -> R + Send + Sync + 'static,
        {
            fn into_binding(self) -> Binding {
                fn call<R, $($name),*>(host: impl Fn($($name),*) -> R, arguments: ($($name,)*)) -> R {
                    host($(arguments.$index),*)
                }
                let check = |signature: &Signature| {
                    let checks: &[Check] = &[$(($name::check_received, type_name::<$name>())),*];
                    check_each("argument", &signature.parameters, checks)?;
                    <R::Plain as Results>::check_all(&signature.results)
                };
                Binding::guarded(check, const { &[$($name::WRITES),*] }, move |slots, frame| {
                    let arguments = ($($name::receive(&slots[$index], frame),)*);
                    call::<R, $($name::Value<'_>),*>(&self, arguments).send(frame.rewound())
                })
            }
        }
    };
}

for_tuples!(tuple);
