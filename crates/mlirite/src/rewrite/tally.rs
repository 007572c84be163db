//! The iteration limit, and the error that names what keeps firing.

use super::Pattern;
use crate::{Diagnostic, Error, Result, Severity, ir::OperationRef, raw};
use std::collections::VecDeque;

pub(super) const DEFAULT_LIMIT: usize = 20;
/// A smaller IR counts as this large, since a few operations may well expand into many.
const SMALLEST_SIZE: usize = 1000;
const REMEMBERED: usize = 64;

/// A rewrite: by a pattern or else by folding, of an operation with this name and location.
#[derive(Clone, Copy)]
pub(super) struct Firing<'p, 'c> {
    pattern: Option<&'p Pattern<'c>>,
    name: raw::Identifier,
    location: raw::Location,
}

impl<'p, 'c> Firing<'p, 'c> {
    /// Describes a rewrite beforehand, since the operation may not survive it.
    #[inline]
    pub fn of(operation: OperationRef<'c>) -> Self {
        let operation = operation.live();
        Self { pattern: None, name: operation.identifier(), location: operation.location() }
    }

    #[inline]
    pub fn by(self, pattern: &'p Pattern<'c>) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    fn culprit(&self) -> String {
        self.pattern.map_or_else(|| format!("the folder of '{}'", self.name()), Pattern::to_string)
    }

    fn name(&self) -> String {
        String::from_utf8_lossy(self.name.bytes()).into()
    }
}

pub(super) struct Tally<'p, 'c> {
    limit: usize,
    /// The number of operations at the start.
    size: Option<usize>,
    /// How many sweeps have rewritten something.
    sweeps: usize,
    pub rewrites: usize,
    /// The latest rewrites of this sweep.
    recent: VecDeque<Firing<'p, 'c>>,
}

impl<'p, 'c> Tally<'p, 'c> {
    pub fn new(limit: usize) -> Self {
        Self { limit, size: None, sweeps: 0, rewrites: 0, recent: VecDeque::new() }
    }

    pub fn start_sweep(&mut self, size: usize) {
        self.size.get_or_insert(size);
        self.recent.clear();
    }

    /// Counts a rewrite, and fails past the limit.
    #[inline]
    pub fn count(&mut self, firing: Firing<'p, 'c>) -> Result<()> {
        self.sweeps += usize::from(self.recent.is_empty());
        self.rewrites += 1;
        if self.recent.len() == REMEMBERED {
            self.recent.pop_front();
        }
        self.recent.push_back(firing);
        let budget = self.limit.saturating_mul(self.size.unwrap_or_default().max(SMALLEST_SIZE));
        if self.sweeps > self.limit || self.rewrites > budget { Err(self.error()) } else { Ok(()) }
    }

    /// Adds the latest pattern to an error that came to light only after it had fired.
    pub fn suspect(&self, error: Error) -> Error {
        match self.recent.iter().rev().find_map(|firing| firing.pattern) {
            Some(pattern) => error.with_note(pattern.position(), format!("the latest rewrite was by {pattern}")),
            None => error,
        }
    }

    #[cold]
    fn error(&self) -> Error {
        let (mut culprits, mut diagnostics) = (Vec::new(), Vec::new());
        for firing in &self.recent {
            let culprit = firing.culprit();
            if !culprits.contains(&culprit) {
                let position = firing.pattern.and_then(Pattern::position);
                let mut diagnostic = Diagnostic::new(Severity::Error, position, format!("{culprit} keeps firing"));
                let note = format!("as on this '{}'", firing.name());
                diagnostic.notes.push(Diagnostic::new(Severity::Note, firing.location.position(), note));
                diagnostics.push(diagnostic);
                culprits.push(culprit);
            }
        }
        let Self { limit, rewrites, .. } = self;
        let message = format!("the IR has not settled after {rewrites} rewrites, with an iteration limit of {limit}");
        Error::with_diagnostics(message, diagnostics)
    }
}
