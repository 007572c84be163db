//! The crate's error.

use crate::{Diagnostic, Position, Severity};
use std::fmt;

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What failed, with the diagnostics that say why and where.
///
/// ```
/// # use mlirite::{Context, ir::Module};
/// let context = Context::new();
/// let error = Module::parse(&context, "\n  nonsense").unwrap_err();
/// assert_eq!(error.diagnostics()[0].position.as_ref().map(|at| (at.line, at.column)), Some((2, 3)));
/// ```
#[derive(Clone, Eq, PartialEq)]
pub struct Error(Box<Details>);

#[derive(Clone, Eq, PartialEq)]
struct Details {
    message: String,
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// Creates an error with no diagnostics.
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self::with_diagnostics(message, Vec::new())
    }

    /// Creates an error that says what failed, and has diagnostics that say why. The message may be empty.
    #[cold]
    pub fn with_diagnostics(message: impl Into<String>, diagnostics: Vec<Diagnostic>) -> Self {
        Self(Box::new(Details { message: message.into(), diagnostics }))
    }

    /// Creates an error that is one diagnostic.
    #[cold]
    pub fn at(position: Option<Position>, message: impl Into<String>) -> Self {
        Self::with_diagnostics("", vec![Diagnostic::new(Severity::Error, position, message)])
    }

    /// Adds a note to the last diagnostic, or as the first.
    #[must_use]
    pub fn with_note(mut self, position: Option<Position>, message: impl Into<String>) -> Self {
        let note = Diagnostic::new(Severity::Note, position, message);
        match self.0.diagnostics.last_mut() {
            Some(last) => last.notes.push(note),
            None => self.0.diagnostics.push(note),
        }
        self
    }

    /// Returns what failed, without the diagnostics. It is empty when they say it all.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Returns the diagnostics.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.message())?;
        for (index, diagnostic) in self.diagnostics().iter().enumerate() {
            let separator = if index == 0 && self.message().is_empty() { "" } else { "\n" };
            write!(formatter, "{separator}{diagnostic}")?;
        }
        Ok(())
    }
}

// `main` and `unwrap` report an error through `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

/// Turns a programmer's error into a panic at the caller's line.
pub(crate) trait OrPanic<T> {
    fn or_panic(self) -> T;
}

impl<T> OrPanic<T> for Result<T> {
    #[inline]
    #[track_caller]
    fn or_panic(self) -> T {
        match self {
            Ok(value) => value,
            Err(error) => panic!("{error}"),
        }
    }
}
