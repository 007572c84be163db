//! A log of edits, from which a rewrite driver learns what to look at again, whichever call made them.

use super::Stamp;
use crate::raw;
use std::cell::{Cell, RefCell};

/// What happened to an operation.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Edit {
    /// It was put into a block, with all that it holds.
    Inserted,
    /// Its operands, attributes, successors, types or regions changed.
    Modified,
    /// One of its results lost a use.
    LostUse,
}

/// The operation may have died since the entry was made.
pub type Entry = (Edit, raw::Operation, Stamp);

#[derive(Default)]
pub struct Journal {
    is_recording: Cell<bool>,
    entries: RefCell<Vec<Entry>>,
}

#[allow(dead_code)]
impl Journal {
    #[inline(always)]
    pub fn is_recording(&self) -> bool {
        self.is_recording.get()
    }

    /// Turns recording on or off, and returns whether it was on.
    pub fn set_recording(&self, is_recording: bool) -> bool {
        self.is_recording.replace(is_recording)
    }

    #[inline(always)]
    pub fn record(&self, edit: Edit, operation: raw::Operation, stamp: Stamp) {
        if self.is_recording() {
            self.entries.borrow_mut().push((edit, operation, stamp));
        }
    }

    /// Moves the entries to the end of a list.
    pub fn drain_into(&self, entries: &mut Vec<Entry>) {
        entries.append(&mut self.entries.borrow_mut());
    }
}
