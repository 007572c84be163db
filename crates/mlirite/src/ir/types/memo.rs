//! What a context remembers of the types, attributes and locations that were made lately.
//!
//! Programs ask for the same few again and again. Finding one here skips MLIR's look-up, and our checks too.

use super::depth::Extent;
use crate::{Context, Result, raw};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{
    cell::{Cell, RefCell},
    hash::BuildHasher,
};

/// A list that is usually short.
pub(crate) type Few<T> = smallvec::SmallVec<[T; 8]>;

#[derive(Default)]
pub(crate) struct Memo {
    /// Types with no parameters, and the common integers, each at a place that its constructor knows.
    pub scalars: [Cell<Option<raw::Type>>; 32],
    pub unknown: Cell<Option<raw::Location>>,
    pub types: Recent<raw::Type, KEY_WORDS, 128>,
    pub attributes: Recent<raw::Attribute, KEY_WORDS, 128>,
    /// By type and bits.
    pub integers: Recent<raw::Attribute, 2, 512>,
    pub floats: Recent<raw::Attribute, 2, 512>,
    /// By file, and by line and column.
    pub places: Recent<raw::Location, 2, 128>,
    /// The bytes are the attribute's own, so they last as long as the context.
    strings: Table<Slot<&'static [u8], raw::Attribute>, 1024>,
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

impl Memo {
    /// Returns the one place where a string can be.
    #[inline(always)]
    pub fn string_slot(&self, bytes: &[u8]) -> &Slot<&'static [u8], raw::Attribute> {
        &self.strings.0[FxBuildHasher.hash_one(bytes) as usize % self.strings.0.len()]
    }
}

type Slot<K, V> = Cell<Option<(K, V)>>;

struct Table<T, const LENGTH: usize>(Box<[T; LENGTH]>);

impl<T: Default, const LENGTH: usize> Default for Table<T, LENGTH> {
    fn default() -> Self {
        Self((0..LENGTH).map(|_| T::default()).collect::<Box<_>>().try_into().ok().expect("it has that length"))
    }
}

/// A table of fixed size. Each key belongs to one pair of slots, which keeps the two entries that came last.
pub(crate) struct Recent<V, const WORDS: usize, const PAIRS: usize>(Table<[Slot<[u64; WORDS], V>; 2], PAIRS>);

impl<V, const WORDS: usize, const PAIRS: usize> Default for Recent<V, WORDS, PAIRS> {
    fn default() -> Self {
        Self(Table::default())
    }
}

impl<V: Copy, const WORDS: usize, const PAIRS: usize> Recent<V, WORDS, PAIRS> {
    /// Finds a value or makes it. One with no key is made each time.
    #[inline(always)]
    pub fn get(&self, key: Option<[u64; WORDS]>, make: impl FnOnce() -> Result<V>) -> Result<V> {
        let Some(key) = key else { return make() };
        // The products are independent, and those of words that the caller leaves zero cost nothing.
        let hash =
            key.iter().zip(FACTORS).fold(0u64, |sum, (word, factor)| sum.wrapping_add(word.wrapping_mul(factor)));
        let pair = &self.0.0[(hash >> (u64::BITS - PAIRS.ilog2())) as usize];
        for slot in pair {
            if let Some((known, value)) = slot.get()
                && known.iter().zip(key).fold(0, |difference, (one, other)| difference | (one ^ other)) == 0
            {
                return Ok(value);
            }
        }
        std::hint::cold_path();
        make().inspect(|&value| pair[1].set(pair[0].replace(Some((key, value)))))
    }
}

const KEY_WORDS: usize = 7;

/// The fractional parts of the square roots of the first primes, made odd.
const FACTORS: [u64; KEY_WORDS] = [
    0x6a09_e667_f3bc_c909,
    0xbb67_ae85_84ca_a73b,
    0x3c6e_f372_fe94_f82b,
    0xa54f_f53a_5f1d_36f1,
    0x510e_527f_ade6_82d1,
    0x9b05_688c_2b3e_6c1f,
    0x1f83_d9ab_fb41_bd6b,
];

/// A constructor and its arguments.
#[derive(Clone, Copy)]
pub(crate) struct Key(pub [u64; KEY_WORDS]);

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
