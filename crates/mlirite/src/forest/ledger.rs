//! The record of which IR has died. It knows addresses only as numbers.
//!
//! MLIR frees IR silently and reuses addresses, so lives cannot be tracked, but deaths can. A handle keeps the time at
//! which it was made, and is alive if its address has not died since.

use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

/// A reading of the ledger's clock.
pub type Stamp = u64;

/// Two objects that can die apart lie at least this many bytes apart.
const GRANULE: usize = 32;
const GRANULES_PER_PAGE: usize = 512;

/// The time of the last death in each granule. Neighbours in memory are neighbours here, which suits the cache.
type Pages = FxHashMap<usize, Box<[Stamp; GRANULES_PER_PAGE]>>;

pub struct Ledger {
    clock: Cell<Stamp>,
    /// Everything older than this is dead.
    floor: Cell<Stamp>,
    deaths: RefCell<Pages>,
    /// The time of the last death among the granules that share each bucket. While deaths are few, it vouches for most.
    buckets: Box<[Cell<Stamp>; BUCKETS]>,
}

const BUCKETS: usize = 1024;

impl Default for Ledger {
    fn default() -> Self {
        let (clock, floor, deaths) = Default::default();
        Self { clock, floor, deaths, buckets: Box::new([const { Cell::new(0) }; _]) }
    }
}

impl Ledger {
    #[inline(always)]
    pub fn now(&self) -> Stamp {
        self.clock.get()
    }

    #[inline(always)]
    pub fn is_alive(&self, address: usize, stamp: Stamp) -> bool {
        stamp == self.clock.get() || self.has_survived(address, stamp)
    }

    pub fn has_survived(&self, address: usize, stamp: Stamp) -> bool {
        stamp >= self.floor.get()
            && (self.buckets[address / GRANULE % BUCKETS].get() <= stamp || self.has_no_death_since(address, stamp))
    }

    #[inline(never)]
    fn has_no_death_since(&self, address: usize, stamp: Stamp) -> bool {
        let (page, granule) = locate(address);
        self.deaths.borrow().get(&page).is_none_or(|page| page[granule] <= stamp)
    }

    /// Kills every handle to the addresses that `list` passes to its argument.
    pub fn retire(&self, list: impl FnOnce(&mut dyn FnMut(usize))) {
        let now = self.tick();
        let mut deaths = self.deaths.borrow_mut();
        list(&mut |address| {
            let (page, granule) = locate(address);
            self.buckets[address / GRANULE % BUCKETS].set(now);
            deaths.entry(page).or_insert_with(|| Box::new([0; GRANULES_PER_PAGE]))[granule] = now;
        });
    }

    /// Kills every handle.
    pub fn retire_all(&self) {
        self.floor.set(self.tick());
        self.deaths.take();
    }

    fn tick(&self) -> Stamp {
        self.clock.update(|time| time + 1);
        self.now()
    }
}

fn locate(address: usize) -> (usize, usize) {
    (address / GRANULE / GRANULES_PER_PAGE, address / GRANULE % GRANULES_PER_PAGE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_death_kills_older_handles_to_that_address_only() {
        let ledger = Ledger::default();
        let before = ledger.now();
        ledger.retire(|kill| kill(0x1000));
        let after = ledger.now();
        ledger.retire(|kill| kill(0x9000));
        assert!(!ledger.is_alive(0x1000, before));
        assert!(ledger.is_alive(0x1020, before));
        assert!(ledger.is_alive(0x1000 + 2 * GRANULE * BUCKETS, before), "it only shares a bucket with the dead");
        assert!(ledger.is_alive(0x1000, after), "a new object has reused the address");
    }

    #[test]
    fn raising_the_floor_kills_all_that_is_older() {
        let ledger = Ledger::default();
        let before = ledger.now();
        ledger.retire_all();
        let after = ledger.now();
        ledger.retire(|kill| kill(0x9000));
        assert!(!ledger.is_alive(0x1000, before));
        assert!(ledger.is_alive(0x1000, after));
    }
}
