//! What a context remembers of the types, attributes and locations that were made lately.
//!
//! Programs ask for the same few again and again. Finding one here skips MLIR's look-up, and our checks too.

use crate::{Context, Result, raw};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{
    cell::{Cell, RefCell},
    hash::{BuildHasher, Hash},
};

/// A list that is usually short.
pub(crate) type Few<T> = Vec<T>;

#[derive(Default)]
pub(crate) struct Memo {
    /// Types with no parameters, and the common integers, each at a place that its constructor knows.
    pub scalars: [Cell<Option<raw::Type>>; 32],
    pub unknown: Cell<Option<raw::Location>>,
    pub types: Recent<Key, raw::Type>,
    pub attributes: Recent<Key, raw::Attribute>,
    /// By type and bits.
    pub integers: Recent<(raw::Type, u64), raw::Attribute>,
    pub floats: Recent<(raw::Type, u64), raw::Attribute>,
    /// The bytes are the attribute's own, so they last as long as the context.
    pub strings: Recent<&'static [u8], raw::Attribute>,
    /// By file, line and column.
    pub places: Recent<(raw::Attribute, u32, u32), raw::Location>,
    pub depths: RefCell<FxHashMap<raw::Part, u16>>,
    /// Room for finding depths.
    pub parts: RefCell<Vec<raw::Part>>,
}

impl Context {
    #[inline(always)]
    pub(crate) fn memo(&self) -> std::rc::Rc<Memo> {
        self.state()
    }
}

/// A table of fixed size, in which a new entry displaces any with the same hash.
pub(crate) struct Recent<K, V>(Box<[Entry<K, V>; SLOTS]>);

type Entry<K, V> = Cell<Option<(K, V)>>;

const SLOTS: usize = 256;

impl<K: Copy, V: Copy> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Box::new([const { Cell::new(None) }; SLOTS]))
    }
}

impl<K: Copy + Eq + Hash, V: Copy> Recent<K, V> {
    #[inline(always)]
    pub fn slot(&self, key: impl Hash) -> &Entry<K, V> {
        &self.0[FxBuildHasher.hash_one(key) as usize % SLOTS]
    }

    /// Finds a value or makes it. One with no key is made each time.
    #[inline(always)]
    pub fn get(&self, key: impl Into<Option<K>>, make: impl FnOnce() -> Result<V>) -> Result<V> {
        let Some(key) = key.into() else { return make() };
        let slot = self.slot(key);
        match slot.get() {
            Some((known, value)) if known == key => Ok(value),
            _ => make().inspect(|&value| slot.set(Some((key, value)))),
        }
    }
}

/// A constructor and its arguments.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) struct Key([u64; 7]);

#[derive(Clone, Copy)]
pub(crate) enum Constructor {
    Array,
    Function,
    Integer,
    MemRef,
    Symbol,
    Tensor,
    Tuple,
    Type,
    Vector,
}

impl Key {
    /// Gives `None` if the arguments are too many.
    #[inline(always)]
    pub fn new(constructor: Constructor, first: usize, rest: impl IntoIterator<Item = u64>) -> Option<Self> {
        let (mut words, mut length) = ([0, first as u64, 0, 0, 0, 0, 0], 2);
        for word in rest {
            *words.get_mut(length)? = word;
            length += 1;
        }
        words[0] = (length as u64) << 8 | constructor as u64;
        Some(Self(words))
    }
}

impl Hash for Key {
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}
