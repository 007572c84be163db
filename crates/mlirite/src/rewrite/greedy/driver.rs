//! The greedy driver.
//!
//! MLIR's folders and effect queries assume valid IR, while a pattern may leave anything behind. Three checks keep the
//! two apart, in linear time:
//!
//! 1. Each sweep starts with a whole verification, and so the last one, which changes nothing, vouches for the result.
//! 2. After each pattern, the [audit](super::audit) verifies what it touched.
//! 3. Once a pattern has fired, each operation is verified again just before MLIR looks at it, since its validity may
//!    depend on a neighbour that was touched, and its definitions are [checked for circles](super::grounding).

use super::{Patterns, audit::Audit, cleanup, fold::fold_natively};
use crate::{
    Result,
    forest::{Edit, Node},
    ir::OperationRef,
    raw,
    rewrite::{
        Adaptor, Pattern,
        conversion::TypeConverter,
        pattern::Table,
        scope::{Place, Scope},
        tally::{Firing, Tally},
        worklist::Worklist,
    },
};
use rustc_hash::FxHashMap;

/// What is the same for all operations of a kind, and slow to ask MLIR for each.
#[derive(Clone, Copy)]
struct Kind<'p, 'c> {
    is_constant: bool,
    is_elementwise: bool,
    patterns: &'p [&'p Pattern<'c>],
}

struct Driver<'p, 'c> {
    settings: &'p Patterns<'c>,
    table: &'p Table<'p, 'c>,
    kinds: FxHashMap<raw::OperationKind, Kind<'p, 'c>>,
    scope: Scope<'c>,
    worklist: Worklist<'c>,
    tally: Tally<'p, 'c>,
    audit: Audit,
    types: TypeConverter<'c>,
    /// Whether only MLIR has changed the IR since it was verified as a whole.
    is_trusted: bool,
    /// How many changes there were that cannot go on for ever, and so do not count towards the limit.
    cleanups: usize,
}

#[track_caller]
pub(super) fn run<'c>(settings: &Patterns<'c>, table: &Table<'_, 'c>, target: OperationRef<'c>) -> Result<usize> {
    let mut driver = Driver {
        settings,
        table,
        kinds: FxHashMap::default(),
        scope: Scope::new(target)?,
        worklist: Worklist::new(target.context()),
        tally: Tally::new(settings.limit),
        audit: Audit::default(),
        types: TypeConverter::default(),
        is_trusted: false,
        cleanups: 0,
    };
    // A pattern may look further than the neighbours that an edit brings back, so only an idle sweep is the last.
    loop {
        driver.start_sweep()?;
        let before = driver.change_count();
        while let Some(operation) = driver.worklist.pop() {
            driver.visit(operation)?;
        }
        if driver.change_count() == before {
            return Ok(before);
        }
    }
}

impl<'p, 'c> Driver<'p, 'c> {
    fn change_count(&self) -> usize {
        self.tally.rewrites + self.cleanups
    }

    #[inline]
    fn kind(&mut self, operation: raw::Operation) -> Kind<'p, 'c> {
        *self.kinds.entry(operation.kind()).or_insert_with(|| Kind {
            is_constant: operation.is_constant(),
            is_elementwise: operation.is_elementwise(),
            patterns: self.table.get(operation),
        })
    }

    fn start_sweep(&mut self) -> Result<()> {
        if !self.is_trusted {
            self.scope.verify()?;
            self.is_trusted = true;
        }
        self.audit = Audit::default();
        let (context, target) = (self.scope.context, self.scope.target);
        let (mut size, mut constants, mut later_blocks) = (0, Vec::new(), Vec::new());
        let root = target.live();
        Node::Operation(root).for_each(|node| match node {
            Node::Operation(operation) if operation != root => {
                size += 1;
                self.worklist.push_back(operation);
                if self.kind(operation).is_constant {
                    constants.push(OperationRef::wrap(context, operation));
                }
            }
            Node::Block(block) if block.previous().is_some() => later_blocks.push(block),
            _ => {}
        });
        self.tally.start_sweep(size);
        if self.settings.removes_dead_code {
            self.cleanups += cleanup::erase_unreachable(context, &later_blocks)?;
        }
        if self.settings.folds {
            self.cleanups += cleanup::merge_constants(target, &constants)?;
        }
        self.scope.journal.skip();
        Ok(())
    }

    fn visit(&mut self, operation: OperationRef<'c>) -> Result<()> {
        let (context, raw) = (self.scope.context, operation.live());
        // It may be a neighbour from outside, or have been moved away while it waited.
        if !self.scope.holds(raw) {
            return Ok(());
        }
        let kind = self.kind(raw);
        if !self.is_trusted {
            let checked = self.audit.check_operation(context, raw, kind.is_elementwise);
            if !checked.map_err(|error| self.tally.suspect(error))? {
                return Ok(());
            }
        }
        if self.settings.removes_dead_code && raw.is_trivially_dead() {
            self.cleanups += 1;
            operation.erase()?;
            return self.follow_own_changes();
        }
        let firing = Firing::of(operation);
        if self.settings.folds && !kind.is_constant && fold_natively(operation)? {
            self.follow_own_changes()?;
            return self.tally.count(firing);
        }
        for pattern in kind.patterns {
            let adaptor = Adaptor::new(&self.types, operation, pattern.is_converting);
            let has_fired = pattern.attempt(operation, &adaptor, &mut self.scope)?;
            if !self.scope.changes.is_empty() {
                self.audit.check_changes(&self.scope).map_err(|error| pattern.blame(error))?;
            }
            if has_fired {
                self.is_trusted = false;
                self.follow_changes();
                return self.tally.count(firing.by(pattern));
            }
        }
        Ok(())
    }

    /// Follows changes that the driver or MLIR made, which need no audit.
    fn follow_own_changes(&mut self) -> Result<()> {
        self.scope.read_changes()?;
        self.audit.grounding.follow_changes(&self.scope);
        self.follow_changes();
        Ok(())
    }

    /// Queues what the latest changes may have opened up. What they made or freed comes next. Users and parents come last,
    /// so that one with many operands or children is not visited once for each.
    fn follow_changes(&mut self) {
        let worklist = &mut self.worklist;
        for &(edit, node, _) in self.scope.changes.iter().rev().filter(|&&(_, _, place)| place == Place::Inside) {
            match (edit, node) {
                (Edit::Inserted, _) => worklist.push_tree_front(node),
                (Edit::Modified | Edit::Rewired(_), Node::Operation(operation)) if worklist.push_back(operation) => {
                    let parent = operation.parent().filter(|_| operation.is_terminator());
                    operation
                        .results()
                        .flat_map(raw::Value::users)
                        .chain(parent)
                        .for_each(|next| _ = worklist.push_back(next));
                }
                (Edit::Modified, Node::Block(block)) => {
                    block.parent().into_iter().for_each(|parent| _ = worklist.push_back(parent))
                }
                (Edit::LostUse, Node::Operation(definer)) if definer.result_count() > 1 => {
                    _ = worklist.push_back(definer)
                }
                // Patterns tell no use and one use from many.
                (Edit::LostUse, Node::Operation(definer)) if definer.result(0).uses().nth(1).is_none() => {
                    worklist.push_front(definer);
                    definer.result(0).users().for_each(|user| _ = worklist.push_back(user));
                }
                _ => {}
            }
        }
    }
}
