//! The lists of a draft. The fields of one role share a list, in which each has a run.
//!
//! Fields are most often set in their order, and then the list is already what MLIR wants.

use crate::definition::Group;
use std::ops::Range;

/// Where each field's run lies.
#[derive(Default)]
pub(super) struct Slots {
    all: Box<[Slot]>,
    /// Counts the drafts that have used this storage, so that nothing need be cleared between them.
    draft: u64,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    draft: u64,
    start: usize,
    end: usize,
}

impl Slots {
    /// Leaves at least that many, of which none is set.
    #[inline(always)]
    pub fn reset(&mut self, count: usize) {
        self.draft += 1;
        if self.all.len() < count {
            self.grow(count);
        }
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.all = vec![Slot::default(); count].into();
    }

    #[inline(always)]
    pub fn is_set(&self, slot: usize) -> bool {
        self.all[slot].draft == self.draft
    }

    /// It is empty for a field that is not set.
    #[inline]
    pub fn range(&self, slot: usize) -> Range<usize> {
        let Slot { draft, start, end } = self.all[slot];
        if draft == self.draft { start..end } else { 0..0 }
    }

    #[inline]
    pub fn len(&self, slot: usize) -> usize {
        let Range { start, end } = self.range(slot);
        end - start
    }
}

pub(super) struct Runs<T> {
    /// What follows the first `len` is left from earlier drafts.
    room: Box<[T]>,
    len: usize,
    /// Where the last run ended, and the slot after its own.
    closed: usize,
    next_slot: usize,
    is_shuffled: bool,
}

impl<T> Default for Runs<T> {
    fn default() -> Self {
        Self { room: Box::default(), len: 0, closed: 0, next_slot: 0, is_shuffled: false }
    }
}

impl<T: Clone> Runs<T> {
    #[inline]
    pub fn items(&self) -> &[T] {
        &self.room[..self.len]
    }

    /// The index must be one of a run's.
    #[inline(always)]
    pub fn at(&self, index: usize) -> &T {
        &self.room[index]
    }

    pub fn replace(&mut self, index: usize, item: T) {
        self.room[index] = item;
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
        self.closed = 0;
        self.next_slot = 0;
        self.is_shuffled = false;
    }

    /// Adds to the run that is being made.
    #[inline]
    pub fn push(&mut self, item: T) {
        let len = self.len;
        if len >= self.room.len() {
            self.grow(item.clone());
        }
        self.room[len] = item;
        self.len = len + 1;
    }

    #[cold]
    fn grow(&mut self, filler: T) {
        assert!(self.len < 1 << 30, "an operation has too many operands or results");
        let mut room = std::mem::take(&mut self.room).into_vec();
        room.resize((2 * self.len).max(8), filler);
        self.room = room.into();
    }

    /// Ends the run, as that of a field.
    #[inline(always)]
    pub fn close(&mut self, slots: &mut Slots, slot: usize) {
        let (start, end) = (self.closed, self.len);
        self.is_shuffled |= slot < self.next_slot;
        self.next_slot = slot + 1;
        self.closed = end;
        slots.all[slot] = Slot { draft: slots.draft, start, end };
    }

    /// Makes one item the run of a field, if there is room for it.
    #[inline(always)]
    pub fn add_single(&mut self, slots: &mut Slots, slot: usize, item: T) -> bool {
        let has_room = self.len < self.room.len() && slot < slots.all.len();
        if has_room {
            let len = self.len;
            self.room[len] = item;
            self.len = len + 1;
            self.close(slots, slot);
        }
        has_room
    }

    /// Leaves just the runs of the fields, in their order.
    #[inline(always)]
    pub fn order(&mut self, slots: &mut Slots, group: &Group) {
        if self.is_shuffled {
            self.reorder(slots, group);
        }
    }

    #[inline(never)]
    fn reorder(&mut self, slots: &mut Slots, group: &Group) {
        let old = self.len;
        for slot in group.slots() {
            let start = self.len - old;
            slots.range(slot).for_each(|index| self.push(self.room[index].clone()));
            (slots.all[slot].start, slots.all[slot].end) = (start, self.len - old);
        }
        self.room[..self.len].rotate_left(old);
        self.len -= old;
        (self.closed, self.next_slot, self.is_shuffled) = (self.len, group.end, false);
    }
}
