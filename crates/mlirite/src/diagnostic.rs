//! Messages about a place in the IR or its source.

use std::fmt;

/// A message from MLIR or from mlirite's own checks. It borrows nothing, so it can outlive its context.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What it says.
    pub message: String,
    /// Where it points, if the location mentions a file.
    pub position: Option<Position>,
    /// Further messages that explain it.
    pub notes: Vec<Diagnostic>,
}

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Severity {
    /// The work failed.
    Error,
    /// The work went on, but may not be what was meant.
    Warning,
    /// An explanation of another diagnostic.
    Note,
    /// Information.
    Remark,
}

/// A place in a file. Lines and columns count from one.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Position {
    /// The file's name.
    pub file: String,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

impl Diagnostic {
    /// Creates a diagnostic with no notes.
    pub fn new(severity: Severity, position: Option<Position>, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), position, notes: Vec::new() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(position) = &self.position {
            write!(formatter, "{position}: ")?;
        }
        write!(formatter, "{}: {}", self.severity, self.message)?;
        self.notes.iter().try_for_each(|note| write!(formatter, "\n{note}"))
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
            Self::Remark => "remark",
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}
