//! A log of edits, from which a rewrite driver learns what to look at again, whichever call made them.

use super::{Node, Stamp};
use std::cell::{Cell, RefCell};

/// What happened to an operation or a block.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Edit {
    /// It was given a parent, with all that it holds.
    Inserted,
    /// An operation's operands, attributes, successors, types or list of blocks changed, or a block's arguments or end.
    Modified,
    /// The operand at this index became another value of the same type.
    Rewired(u32),
    /// A block lost an operation other than its last.
    Shortened,
    /// One of its results lost a use.
    LostUse,
    /// It became the root of a tree: it was created, detached or orphaned.
    Uprooted,
}

/// The node may have died since the entry was made.
pub type Entry = (Edit, Node, Stamp);

#[derive(Default)]
pub struct Journal {
    is_recording: Cell<bool>,
    entries: RefCell<Vec<Entry>>,
}

/// Keeps the journal on, and reads what is added to it. A pattern may run a driver, so readers nest.
pub struct Reader<'j> {
    journal: &'j Journal,
    /// Whether an outer reader needs the entries too.
    is_nested: bool,
    position: usize,
}

impl Journal {
    #[inline(always)]
    pub fn is_recording(&self) -> bool {
        self.is_recording.get()
    }

    #[inline(always)]
    pub fn record(&self, edit: Edit, node: Node, stamp: Stamp) {
        if self.is_recording() {
            self.entries.borrow_mut().push((edit, node, stamp));
        }
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { journal: self, is_nested: self.is_recording.replace(true), position: self.entries.borrow().len() }
    }

    /// Makes an edit that leaves valid IR, and of which no reader needs to know.
    pub fn unrecorded<R>(&self, edit: impl FnOnce() -> R) -> R {
        let was_recording = self.is_recording.replace(false);
        let result = edit();
        self.is_recording.set(was_recording);
        result
    }
}

impl Reader<'_> {
    #[inline]
    pub fn has_unread(&self) -> bool {
        self.journal.entries.borrow().len() > self.position
    }

    /// Replaces the contents of a list with the unread entries.
    pub fn read(&mut self, unread: &mut Vec<Entry>) {
        unread.clear();
        unread.extend_from_slice(&self.journal.entries.borrow()[self.position..]);
        self.skip();
    }

    /// Passes over the unread entries.
    pub fn skip(&mut self) {
        let mut entries = self.journal.entries.borrow_mut();
        if !self.is_nested {
            entries.clear();
        }
        self.position = entries.len();
    }
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        self.skip();
        self.journal.is_recording.set(self.is_nested);
    }
}
