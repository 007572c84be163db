//! The parts of a location.

use crate::ir::{Attribute, Location};
use std::borrow::Cow;

/// What a [`Location`] is at its top.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum LocationKind<'c> {
    /// It says nothing.
    Unknown,
    /// A place in a file, or a stretch of one.
    File {
        /// The file's name.
        name: Cow<'c, str>,
        /// The first line and column.
        start: (u32, u32),
        /// The last line and column, which for a place are the first.
        end: (u32, u32),
    },
    /// A location with a name.
    Named {
        /// The name.
        name: Cow<'c, str>,
        /// What it names, which may be unknown.
        location: Location<'c>,
    },
    /// A place that was reached by a call.
    CallSite {
        /// The place.
        callee: Location<'c>,
        /// The call.
        caller: Location<'c>,
    },
    /// Several locations as one.
    Fused {
        /// The locations.
        parts: Vec<Location<'c>>,
        /// What is attached to them.
        metadata: Option<Attribute<'c>>,
    },
    /// One that a dialect defines, or that points into another program's memory.
    Other,
}
