//! Where IR came from.

use crate::{Context, Error, Position, raw};
use std::{panic, ptr};

uniqued! {
    /// The source of an operation or an argument, at which diagnostics point.
    ///
    /// ```
    /// # use mlirite::{Context, ir::Location};
    /// let context = Context::new();
    /// let location = Location::new(&context, "main.toy", 3, 7);
    /// assert_eq!(location.error("unknown name").to_string(), "main.toy:3:7: error: unknown name");
    /// ```
    Location
}

impl<'c> Location<'c> {
    /// Creates a place in a file. Lines and columns count from one.
    #[inline]
    pub fn new(context: &'c Context, file: &str, line: u32, column: u32) -> Self {
        Self::wrap(context, raw::Location::file(context.raw(), file, line, column))
    }

    /// Returns the location that says nothing.
    #[inline]
    pub fn unknown(context: &'c Context) -> Self {
        Self::wrap(context, raw::Location::unknown(context.raw()))
    }

    /// Returns the place in the Rust source that calls this, looking through `#[track_caller]` functions.
    #[inline]
    #[track_caller]
    pub fn caller(context: &'c Context) -> Self {
        Self::of_rust(context, panic::Location::caller())
    }

    fn of_rust(context: &'c Context, place: &'static panic::Location) -> Self {
        let mut callers = context.caches.callers.borrow_mut();
        let create = || Self::new(context, place.file(), place.line(), place.column()).raw;
        Self::wrap(context, *callers.entry(ptr::from_ref(place).addr()).or_insert_with(create))
    }

    /// Gives the location a name, such as that of a variable.
    pub fn named(self, name: &str) -> Self {
        Self::wrap(self.context, raw::Location::named(self.context.raw(), name, self.raw))
    }

    /// Says that this place was reached by a call at another.
    #[track_caller]
    pub fn called_from(self, caller: Self) -> Self {
        Self::wrap(self.context, raw::Location::call_site(self.raw, caller.raw_in(self.context)))
    }

    /// Joins the locations of several things that became one.
    #[track_caller]
    pub fn fused(context: &'c Context, parts: &[Self]) -> Self {
        let raws = Self::all_raw_in(parts, context);
        Self::wrap(context, raw::Location::fused(context.raw(), &raws, None))
    }

    /// Returns the first place in a file that it mentions.
    pub fn position(self) -> Option<Position> {
        self.raw.position()
    }

    /// Creates an error that points here.
    pub fn error(self, message: impl Into<String>) -> Error {
        Error::at(self.position(), message)
    }
}
