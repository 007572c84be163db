//! A pointer into a tree that knows when its target has died.

use crate::{Context, forest::Stamp, raw};
use std::hash::{Hash, Hasher};

/// Something that the ledger records the death of.
pub(crate) trait Mortal: Copy + Eq + Hash {
    const NOUN: &str;
    fn key(self) -> usize;
}

macro_rules! mortals {
    ($($raw:ident: $noun:literal),*) => {$(
        impl Mortal for raw::$raw {
            const NOUN: &str = $noun;

            #[inline(always)]
            fn key(self) -> usize {
                self.address()
            }
        }
    )*};
}

mortals!(Block: "block", Operation: "operation", Value: "value");

#[derive(Clone, Copy)]
pub(crate) struct Handle<'c, R> {
    raw: R,
    pub context: &'c Context,
    stamp: Stamp,
}

impl<'c, R: Mortal> Handle<'c, R> {
    /// The target must be alive now.
    #[inline(always)]
    pub fn new(context: &'c Context, raw: R) -> Self {
        Self { raw, context, stamp: context.forest.ledger.now() }
    }

    /// The target must have been alive at that time.
    #[inline(always)]
    pub fn at(context: &'c Context, raw: R, stamp: Stamp) -> Self {
        Self { raw, context, stamp }
    }

    #[inline(always)]
    pub fn is_alive(&self) -> bool {
        self.stamp == self.context.forest.ledger.now() || has_survived(self.context, self.raw, self.stamp)
    }

    #[inline(always)]
    #[track_caller]
    pub fn live(&self) -> R {
        if self.stamp != self.context.forest.ledger.now() && !has_survived(self.context, self.raw, self.stamp) {
            dead(R::NOUN);
        }
        self.raw
    }

    #[inline(always)]
    #[track_caller]
    pub fn live_in(&self, context: &Context) -> R {
        context.assert_same(self.context);
        self.live()
    }

    #[inline(always)]
    pub fn made_at(&self, context: &Context, stamp: Stamp) -> Option<R> {
        if self.stamp == stamp && context.is(self.context) { Some(self.raw) } else { None }
    }

    /// Returns a handle to something that is alive now, in the same context.
    #[inline(always)]
    pub fn beside<S>(&self, raw: S) -> Handle<'c, S> {
        Handle { raw, context: self.context, stamp: self.context.forest.ledger.now() }
    }
}

#[inline]
fn has_survived(context: &Context, raw: impl Mortal, stamp: Stamp) -> bool {
    context.forest.ledger.has_survived(raw.key(), stamp)
}

#[cold]
#[track_caller]
fn dead(noun: &str) -> ! {
    panic!("this {noun} no longer exists: it was erased, its owner was dropped, or a pass ran on its module")
}

// A dead handle must not equal a live one to whatever has reused its address.
impl<R: Mortal> PartialEq for Handle<'_, R> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw && std::ptr::eq(self.context, other.context) && self.is_alive() == other.is_alive()
    }
}

impl<R: Mortal> Eq for Handle<'_, R> {}

impl<R: Mortal> Hash for Handle<'_, R> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.raw.hash(state);
    }
}

/// Gives a public handle the methods that all of them have.
macro_rules! handle_methods {
    ($raw:ident) => {
        /// The target must be alive now.
        #[inline(always)]
        pub(crate) fn wrap(context: &'c $crate::Context, raw: $crate::raw::$raw) -> Self {
            Self($crate::ir::handle::Handle::new(context, raw))
        }

        /// The target must have been alive at that time.
        #[inline(always)]
        #[allow(dead_code, reason = "not every kind of handle is kept in its raw form")]
        pub(crate) fn wrap_at(
            context: &'c $crate::Context,
            raw: $crate::raw::$raw,
            stamp: $crate::forest::Stamp,
        ) -> Self {
            Self($crate::ir::handle::Handle::at(context, raw, stamp))
        }

        #[inline(always)]
        #[track_caller]
        pub(crate) fn live(&self) -> $crate::raw::$raw {
            self.0.live()
        }

        #[inline(always)]
        #[track_caller]
        pub(crate) fn live_in(&self, context: &$crate::Context) -> $crate::raw::$raw {
            self.0.live_in(context)
        }

        /// Returns the context.
        #[inline(always)]
        pub fn context(self) -> &'c $crate::Context {
            self.0.context
        }

        /// Tells whether it still exists. Most other methods panic if it does not.
        #[inline]
        pub fn is_alive(self) -> bool {
            self.0.is_alive()
        }
    };
}

pub(super) use handle_methods;

/// Panics unless an index is below a count.
#[inline(always)]
#[track_caller]
pub(crate) fn check_index(noun: &str, index: usize, count: usize) {
    assert!(index < count, "there is no {noun} {index}: the count is {count}");
}
