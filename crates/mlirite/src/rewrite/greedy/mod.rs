//! Applying patterns until none matches.

mod audit;
mod cleanup;
mod driver;
mod fold;
mod grounding;

pub use fold::Folded;

use super::{Outcome, Pattern, Root, pattern::Table, tally::DEFAULT_LIMIT};
use crate::{Builder, Result, ir::OperationRef};

/// Patterns to apply greedily, together with folding and the removal of dead code.
///
/// Operations are visited in order, and again whenever they or their neighbours change. Each pattern must leave valid
/// IR; one that does not is named in the error. Types that change across many operations take a
/// [`Conversion`](super::Conversion).
#[derive(Debug)]
#[must_use]
pub struct Patterns<'c> {
    patterns: Vec<Pattern<'c>>,
    folds: bool,
    removes_dead_code: bool,
    limit: usize,
}

impl<'c> Patterns<'c> {
    /// Creates a set with no patterns, which only folds and removes dead code.
    pub fn new() -> Self {
        Self { patterns: Vec::new(), folds: true, removes_dead_code: true, limit: DEFAULT_LIMIT }
    }

    /// Adds a pattern. It gets an operation of the kind that it asks for, and a builder with its place and its location.
    #[track_caller]
    pub fn with<T: Root<'c>, O: Outcome<'c>>(self, rewrite: impl Fn(T, Builder<'c>) -> O + 'c) -> Self {
        self.with_pattern(Pattern::new(rewrite))
    }

    /// Adds a pattern that has a benefit or a name.
    pub fn with_pattern(mut self, pattern: Pattern<'c>) -> Self {
        self.patterns.push(pattern);
        self
    }

    /// Sets whether operations are folded, and equal constants merged at the start of their function. They are by default.
    pub fn folding(self, folds: bool) -> Self {
        Self { folds, ..self }
    }

    /// Sets whether [dead](OperationRef::is_dead) operations and unreachable blocks are erased. They are by default.
    pub fn dead_code_removal(self, removes_dead_code: bool) -> Self {
        Self { removes_dead_code, ..self }
    }

    /// Sets how many sweeps over the IR may change it, and how many rewrites there may be for each operation that it has
    /// at the start, counting at least 1,000 operations. The default is 20.
    pub fn iteration_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Rewrites all that an operation holds. The operation must be a module, or be in one.
    ///
    /// It fails on invalid IR, past the iteration limit, and if a pattern does. The rewrites up to then remain.
    #[track_caller]
    pub fn apply(&self, operation: &OperationRef<'c>) -> Result<()> {
        self.apply_counting(operation).map(drop)
    }

    /// Like [`apply`](Self::apply), and returns the number of changes, which is zero if the IR is as it was.
    #[track_caller]
    pub fn apply_counting(&self, operation: &OperationRef<'c>) -> Result<usize> {
        let folders = fold::rust_folders(operation.context()).filter(|_| self.folds);
        driver::run(self, &Table::new(operation.context(), folders.iter().chain(&self.patterns))?, *operation)
    }
}

impl Default for Patterns<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'c> Extend<Pattern<'c>> for Patterns<'c> {
    fn extend<I: IntoIterator<Item = Pattern<'c>>>(&mut self, patterns: I) {
        self.patterns.extend(patterns);
    }
}
