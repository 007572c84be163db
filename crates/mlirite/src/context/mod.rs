//! The context, which owns all IR.

mod caches;
mod diagnostics;
mod dialects;
mod resolved;

pub(crate) use resolved::{Resolved, ResolvedSegments};

use crate::{Diagnostic, Result, definition::DialectDefinition, forest::Forest, ir::OperationRef, raw};
use caches::Caches;
use rustc_hash::FxHashMap;
use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    fmt,
    panic::{RefUnwindSafe, UnwindSafe},
    rc::Rc,
};

/// Owns types, attributes and dialects. Every piece of IR borrows one.
///
/// A dialect loads when it is first used. A context can move to another thread, but cannot be shared with one.
///
/// ```
/// use mlirite::{Context, ir::Type};
///
/// let context = Context::new();
/// assert_eq!(Type::parse(&context, "!llvm.ptr")?.to_string(), "!llvm.ptr");
/// # Ok::<_, mlirite::Error>(())
/// ```
pub struct Context {
    // Fields drop in order, and these two hold IR that must go before the native context does.
    pub(crate) forest: Forest,
    resolved: Box<resolved::Table>,
    pub(crate) native: raw::OwnedContext,
    /// The dialects that have been loaded through their definitions.
    dialects: RefCell<Vec<&'static DialectDefinition>>,
    has_allowed_unregistered: Cell<bool>,
    /// Where the diagnostics of successful calls go, while someone wants them.
    listener: RefCell<Option<Vec<Diagnostic>>>,
    pub(crate) verifiers: RefCell<Vec<Verifier>>,
    pub(crate) caches: Caches,
    states: RefCell<FxHashMap<TypeId, Rc<dyn Any>>>,
}

/// A check of an operation and all that it holds, which runs once MLIR's verifier has passed.
type Verifier = fn(OperationRef) -> Result<()>;

impl Context {
    /// Creates a context that knows every enabled dialect.
    pub fn new() -> Self {
        Self::around(raw::OwnedContext::new())
    }

    pub(crate) fn around(native: raw::OwnedContext) -> Self {
        Self {
            forest: Forest::default(),
            resolved: resolved::Table::new(),
            caches: Caches::new(native.raw),
            native,
            dialects: RefCell::default(),
            has_allowed_unregistered: Cell::default(),
            listener: RefCell::default(),
            verifiers: RefCell::default(),
            states: RefCell::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn raw(&self) -> raw::Context {
        self.native.raw
    }

    #[inline(always)]
    pub(crate) fn is(&self, other: &Self) -> bool {
        &raw const *self == &raw const *other
    }

    /// Panics unless the two are one context.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn assert_same(&self, other: &Self) {
        assert!(self.is(other), "IR of one context is used with another context");
    }

    /// Adds a check to all verification from now on.
    #[allow(dead_code, reason = "used with some features only")]
    pub(crate) fn add_verifier(&self, verifier: Verifier) {
        self.forest.changed();
        self.verifiers.borrow_mut().push(verifier);
    }

    /// Returns this context's one value of a type, for a later module to keep its own state in. It is dropped after the
    /// native context. It moves with the context, so it must be `Send` but for raw handles, and its `Rc` must not be kept.
    pub(crate) fn state<T: Any + Default>(&self) -> Rc<T> {
        let state = self.states.borrow_mut().entry(TypeId::of::<T>()).or_insert_with(|| Rc::new(T::default())).clone();
        state.downcast().expect("a state is stored under its own type")
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Context").finish_non_exhaustive()
    }
}

// Each call makes its checks before it changes anything, so a panic leaves the context usable.
impl UnwindSafe for Context {}
impl RefUnwindSafe for Context {}
