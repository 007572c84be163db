//! The context, which owns all IR.

mod diagnostics;
mod dialects;
mod resolved;

pub(crate) use resolved::Resolved;

use crate::{Diagnostic, Result, definition::DialectDefinition, forest::Forest, ir::OperationRef, raw};
use rustc_hash::FxHashMap;
use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    fmt,
    panic::{RefUnwindSafe, UnwindSafe},
    ptr,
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

/// Answers from MLIR that building asks for again and again.
pub(crate) struct Caches {
    pub empty_dictionary: raw::Attribute,
    pub module_kind: raw::OperationKind,
    /// By the address of a `std::panic::Location`.
    pub callers: RefCell<FxHashMap<usize, raw::Location>>,
    /// By the address of a `Storage`, and a case's number.
    pub cases: RefCell<FxHashMap<(usize, u64), raw::Attribute>>,
    /// The other way round.
    pub case_numbers: RefCell<FxHashMap<(usize, raw::Attribute), u64>>,
    pub memo: crate::ir::Memo,
    pub drafts: Cell<Option<Box<crate::dialect::support::Parts>>>,
    /// The last type whose element was asked for, and the answer.
    last_element: Cell<Option<(raw::Type, Option<raw::Type>)>>,
}

impl Caches {
    /// Returns the element of a type, if it is a shaped one.
    #[inline]
    pub fn element_of(&self, r#type: raw::Type) -> Option<raw::Type> {
        match self.last_element.get() {
            Some((last, element)) if last == r#type => element,
            _ => {
                let element = r#type.is_shaped().then(|| r#type.shaped_element());
                self.last_element.set(Some((r#type, element)));
                element
            }
        }
    }
}

impl Context {
    /// Creates a context that knows every enabled dialect.
    pub fn new() -> Self {
        Self::around(raw::OwnedContext::new())
    }

    pub(crate) fn around(native: raw::OwnedContext) -> Self {
        Self {
            forest: Forest::default(),
            resolved: resolved::Table::new(),
            caches: Caches {
                empty_dictionary: raw::Attribute::dictionary(native.raw, &[]),
                module_kind: native.raw.operation_kind("builtin.module"),
                callers: RefCell::default(),
                cases: RefCell::default(),
                case_numbers: RefCell::default(),
                memo: Default::default(),
                drafts: Cell::default(),
                last_element: Cell::default(),
            },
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

    /// Panics unless the two are one context.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn assert_same(&self, other: &Self) {
        assert!(ptr::eq(self, other), "IR of one context is used with another context");
    }

    /// Adds a check to all verification from now on.
    #[allow(dead_code, reason = "used with some features only")]
    pub(crate) fn add_verifier(&self, verifier: Verifier) {
        self.forest.changed();
        self.verifiers.borrow_mut().push(verifier);
    }

    /// Returns this context's one value of a type, for a later module to keep its own state in. It is dropped after the
    /// native context. It moves with the context, so it must be `Send` but for raw handles, and its `Rc` must not be kept.
    #[allow(dead_code)]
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
