//! What a context remembers of the types, attributes and locations that were made lately.
//!
//! Programs ask for the same few again and again. Finding one here skips MLIR's look-up, and our checks too.

use super::depth::Extent;
use crate::{
    Context, raw,
    recent::{Lasting, Long, Recent, Short},
};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

/// A list that is usually short.
pub(crate) type Few<T> = smallvec::SmallVec<[T; 8]>;

#[derive(Default)]
pub(crate) struct Memo {
    /// Types with no parameters, and the common integers, each at a place that its constructor knows.
    pub scalars: [Cell<Option<raw::Type>>; 32],
    pub unknown: Cell<Option<raw::Location>>,
    pub types: Recent<Long, raw::Type, 128>,
    pub attributes: Recent<Long, raw::Attribute, 128>,
    /// By type and bits.
    pub integers: Recent<Short, raw::Attribute, 1024>,
    pub floats: Recent<Short, raw::Attribute, 512>,
    /// The values of integers, by their address and whether a signless one is read as signed.
    pub integer_values: Recent<Short, i64, 256>,
    /// By file, and by line and column.
    pub places: Recent<Short, raw::Location, 128>,
    pub cases: Cases,
    /// By hash. The bytes are the attribute's own, so they last as long as the context.
    pub strings: Recent<Short, (&'static [u8], raw::Attribute), 512>,
    pub extents: RefCell<FxHashMap<raw::Part, Extent>>,
    /// Room for measuring them.
    pub parts: RefCell<Vec<raw::Part>>,
}

impl Context {
    #[inline(always)]
    pub(crate) fn memo(&self) -> &Memo {
        &self.caches.memo
    }
}

/// The cases of enumerations, by the address of a `Storage`. Some are costly to find, so none is forgotten.
#[derive(Default)]
pub(crate) struct Cases {
    pub attributes: Lasting<raw::Attribute>,
    /// The other way round.
    pub numbers: Lasting<u64>,
}

#[derive(Clone, Copy)]
pub(crate) enum Constructor {
    Array,
    /// A dialect's class, by its address.
    Class,
    Function,
    Integer,
    MemRef,
    Symbol,
    Tensor,
    Tuple,
    Type,
    Vector,
}

impl Constructor {
    /// Returns the key for some arguments, unless they are too many.
    #[inline(always)]
    pub fn key(self, first: usize, rest: impl IntoIterator<Item = u64>) -> Option<Long> {
        Long::new(self as u8, first, rest)
    }
}
