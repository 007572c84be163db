//! Where IR came from.

use super::{Attribute, LocationKind, StringAttribute};
use crate::{Context, Error, Position, Result, error::OrPanic, raw};
use std::panic;

uniqued! {
    /// The source of an operation or an argument, at which diagnostics point.
    ///
    /// A constructor panics if its location is nested beyond the [limit](super::NESTING_LIMIT).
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
        let file = StringAttribute::new(context, file).raw;
        let key = (file.address(), (line as u64) << 32 | column as u64);
        Self::wrap(context, context.memo().places.get(key, || raw::Location::in_file(file, line, column)))
    }

    /// Creates a stretch of a file, from one line and column to another.
    pub fn range(context: &'c Context, file: &str, start: (u32, u32), end: (u32, u32)) -> Self {
        // MLIR keeps these forms apart, though they mean the same. Its parser gives the shortest.
        let raw = match (start.0 == end.0, start.1 == end.1) {
            (true, true) => Self::new(context, file, start.0, start.1).raw,
            (true, false) => raw::Location::in_line(StringAttribute::new(context, file).raw, start, end.1),
            (false, _) => raw::Location::range(context.raw(), file, start, end),
        };
        Self::wrap(context, raw)
    }

    /// Parses a location as it is displayed, such as `loc("main.toy":3:7)`.
    pub fn parse(context: &'c Context, text: &str) -> Result<Self> {
        Attribute::parse(context, text)?.cast().ok_or_else(|| Error::new(format!("`{text}` is not a location")))
    }

    /// Returns the location that says nothing.
    #[inline]
    pub fn unknown(context: &'c Context) -> Self {
        let known = &context.memo().unknown;
        let raw = known.get().unwrap_or_else(|| raw::Location::unknown(context.raw()));
        known.set(Some(raw));
        Self::wrap(context, raw)
    }

    /// Returns the place in the Rust source that calls this, looking through `#[track_caller]` functions.
    #[inline]
    #[track_caller]
    pub fn caller(context: &'c Context) -> Self {
        Self::of_rust(context, panic::Location::caller())
    }

    #[inline]
    fn of_rust(context: &'c Context, place: &'static panic::Location) -> Self {
        let create = || Self::new(context, place.file(), place.line(), place.column()).raw;
        Self::wrap(context, context.caches.callers.get((0, &raw const *place as u64), create))
    }

    /// Gives the location a name, such as that of a variable.
    #[track_caller]
    pub fn named(self, name: &str) -> Self {
        Self::nested(self.context, self.raw.with_name(StringAttribute::new(self.context, name).raw))
    }

    /// Says that this place was reached by a call at another.
    #[track_caller]
    pub fn called_from(self, caller: Self) -> Self {
        Self::nested(self.context, raw::Location::call_site(self.raw, caller.raw_in(self.context)))
    }

    /// Joins the locations of several things that became one. Unknown and repeated ones are left out.
    #[track_caller]
    pub fn fused(context: &'c Context, parts: &[Self]) -> Self {
        Self::nested(context, raw::Location::fused(context.raw(), &Self::all_raw_in(parts, context), None))
    }

    /// Attaches an attribute, such as a scope of debug information. The result is a fused location.
    #[track_caller]
    pub fn with_metadata(self, metadata: impl Into<Attribute<'c>>) -> Self {
        let metadata = Some(metadata.into().raw_in(self.context));
        let parts = match self.kind() {
            LocationKind::Fused { metadata: None, .. } => self.raw.fused_parts(),
            _ => vec![self.raw],
        };
        Self::nested(self.context, raw::Location::fused(self.context.raw(), &parts, metadata))
    }

    #[track_caller]
    fn nested(context: &'c Context, raw: raw::Location) -> Self {
        context.check_depth(raw::Part::Attribute(raw.as_attribute())).or_panic();
        Self::wrap(context, raw)
    }

    /// Takes it apart.
    pub fn kind(self) -> LocationKind<'c> {
        let (raw, wrap) = (self.raw, |raw| Self::wrap(self.context, raw));
        let text = |name: raw::Identifier| String::from_utf8_lossy(name.bytes());
        if raw.is_file() {
            LocationKind::File {
                name: text(raw.file_name()),
                start: (raw.file_start_line() as u32, raw.file_start_column() as u32),
                end: (raw.file_end_line() as u32, raw.file_end_column() as u32),
            }
        } else if raw.is_name() {
            LocationKind::Named { name: text(raw.name_text()), location: wrap(raw.name_child()) }
        } else if raw.is_call_site() {
            LocationKind::CallSite { callee: wrap(raw.call_site_callee()), caller: wrap(raw.call_site_caller()) }
        } else if raw.is_fused() {
            LocationKind::Fused {
                parts: raw.fused_parts().into_iter().map(wrap).collect(),
                metadata: raw.fused_metadata().map(|metadata| Attribute::wrap(self.context, metadata)),
            }
        } else if self == Self::unknown(self.context) {
            LocationKind::Unknown
        } else {
            LocationKind::Other
        }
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
