//! A table of fixed size that keeps the answers given lately.
//!
//! It is asked several times for each operation that is built, in debug builds too, where a hash map costs more than MLIR
//! does. So it uses plain arithmetic and indexing, and no iterators.

use rustc_hash::FxHashMap;
use std::{
    cell::{Cell, RefCell},
    hint,
};

/// Each key belongs to one pair of slots, which keeps the two entries that came last.
pub(crate) struct Recent<K, V, const PAIRS: usize>(Box<[Pair<K, V>; PAIRS]>);

type Pair<K, V> = [Cell<Option<(K, V)>>; 2];

pub(crate) trait Key: Copy {
    /// Its high bits choose the pair.
    fn hash(&self) -> u64;
    fn matches(&self, other: &Self) -> bool;
}

impl<K: Key, V: Copy, const PAIRS: usize> Default for Recent<K, V, PAIRS> {
    fn default() -> Self {
        Self(vec![Pair::default(); PAIRS].try_into().ok().expect("it has that length"))
    }
}

impl<K: Key, V: Copy, const PAIRS: usize> Recent<K, V, PAIRS> {
    const SHIFT: u32 = u64::BITS - PAIRS.ilog2();

    #[inline]
    pub fn find(&self, key: &K) -> Option<V> {
        let [newer, older] = &self.0[(key.hash() >> Self::SHIFT) as usize];
        match &newer.get() {
            Some((known, value)) if known.matches(key) => return Some(*value),
            _ => {}
        }
        match &older.get() {
            Some((known, value)) if known.matches(key) => Some(*value),
            _ => {
                hint::cold_path();
                None
            }
        }
    }

    #[inline]
    pub fn keep(&self, key: K, value: V) -> V {
        let [newer, older] = &self.0[(key.hash() >> Self::SHIFT) as usize];
        older.set(newer.replace(Some((key, value))));
        value
    }

    /// Finds a value or makes it.
    #[inline]
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        match self.find(&key) {
            Some(value) => value,
            None => self.keep(key, make()),
        }
    }

    /// Finds a value or tries to make it. One with no key is made each time.
    #[inline(always)]
    pub fn try_get<E>(&self, key: Option<K>, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let Some(key) = &key else { return make() };
        match self.find(key) {
            Some(value) => Ok(value),
            None => Ok(self.keep(*key, make()?)),
        }
    }
}

/// A table in front of a hash map, for answers that are too costly to forget.
pub(crate) struct Lasting<V>(Recent<Short, V, 64>, RefCell<FxHashMap<Short, V>>);

impl<V: Copy> Default for Lasting<V> {
    fn default() -> Self {
        Self(Recent::default(), RefCell::default())
    }
}

impl<V: Copy> Lasting<V> {
    /// Finds a value or tries to make it.
    #[inline]
    pub fn try_get<E>(&self, key: Short, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        self.0.try_get(Some(key), || {
            let known = self.1.borrow().get(&key).copied();
            known.map_or_else(|| make().inspect(|&value| _ = self.1.borrow_mut().insert(key, value)), Ok)
        })
    }
}

/// An address and a number.
pub(crate) type Short = (usize, u64);

impl Key for Short {
    #[inline(always)]
    fn hash(&self) -> u64 {
        (self.0 as u64).wrapping_mul(FACTORS[0]).wrapping_add(self.1.wrapping_mul(GOLDEN))
    }

    #[inline(always)]
    fn matches(&self, other: &Self) -> bool {
        self.0 == other.0 && self.1 == other.1
    }
}

/// A tag and up to six words.
#[derive(Clone, Copy)]
pub(crate) struct Long {
    words: [u64; FACTORS.len()],
}

impl Long {
    /// Gives `None` if the words are too many.
    #[inline(always)]
    pub fn new(tag: u8, first: usize, rest: impl IntoIterator<Item = u64>) -> Option<Self> {
        let (mut words, mut length) = ([0, first as u64, 0, 0, 0, 0, 0], 2);
        for word in rest {
            if length == FACTORS.len() {
                return None;
            }
            words[length] = word;
            length += 1;
        }
        words[0] = (length as u64) << 8 | tag as u64;
        Some(Self { words })
    }
}

impl Key for Long {
    /// The products are independent, and those of words that the caller leaves zero cost nothing.
    #[inline(always)]
    fn hash(&self) -> u64 {
        let (mut sum, mut index) = (0u64, 0);
        while index < FACTORS.len() {
            sum = sum.wrapping_add(self.words[index].wrapping_mul(FACTORS[index]));
            index += 1;
        }
        sum
    }

    #[inline(always)]
    fn matches(&self, other: &Self) -> bool {
        let ([a, b, c, d, e, f, g], other) = (self.words, &other.words);
        (a ^ other[0])
            | (b ^ other[1])
            | (c ^ other[2])
            | (d ^ other[3])
            | (e ^ other[4])
            | (f ^ other[5])
            | (g ^ other[6])
            == 0
    }
}

/// The fractional part of the golden ratio, which spreads consecutive numbers most evenly.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The fractional parts of the square roots of the first primes, made odd.
const FACTORS: [u64; 7] = [
    0x6a09_e667_f3bc_c909,
    0xbb67_ae85_84ca_a73b,
    0x3c6e_f372_fe94_f82b,
    0xa54f_f53a_5f1d_36f1,
    0x510e_527f_ade6_82d1,
    0x9b05_688c_2b3e_6c1f,
    0x1f83_d9ab_fb41_bd6b,
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_never_finds_the_value_of_another() {
        let (short, long) = (Recent::<Short, u64, 2>::default(), Recent::<Long, u64, 2>::default());
        let key = |number: u64| Long::new(0, 1, [0; 5].into_iter().take(number as usize % 5).chain([number / 5]));
        for number in (0..200).chain(0..200) {
            assert_eq!(short.get((number as usize % 7, number / 7), || number), number);
            assert_eq!(short.find(&(number as usize % 7, number / 7)), Some(number));
            assert_eq!(long.try_get(key(number), || Ok::<_, ()>(number)), Ok(number));
        }
        assert!(Long::new(0, 1, [0; 6]).is_none());
    }
}
