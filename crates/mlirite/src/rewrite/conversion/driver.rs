//! The conversion driver.
//!
//! It takes nothing back: each pattern's edits are made at once, and casts join what is converted to what is not. MLIR
//! only looks at the IR to verify it before and after, so in between it may be as invalid as it likes.

use super::{
    Adaptor, Conversion, casts,
    legality::{Status, Target},
    retype::retype,
};
use crate::{
    Error, Result,
    dialect::builtin::UnrealizedConversionCastOperationRef as Cast,
    forest::{Edit, Node},
    ir::OperationRef,
    raw,
    rewrite::{
        Pattern,
        pattern::Table,
        scope::{Place, Scope},
        tally::{Firing, Tally},
        worklist::Worklist,
    },
};
use rustc_hash::FxHashMap;

struct Driver<'p, 'c> {
    conversion: &'p Conversion<'c>,
    table: &'p Table<'p, 'c>,
    retyping: &'p Pattern<'c>,
    target: Target<'p, 'c>,
    scope: Scope<'c>,
    worklist: Worklist<'c>,
    tally: Tally<'p, 'c>,
    /// The pattern that made each operation that was not legal. An address's latest operation displaces the dead ones.
    makers: FxHashMap<raw::Operation, (OperationRef<'c>, &'p Pattern<'c>)>,
}

#[track_caller]
pub(super) fn run<'c>(conversion: &Conversion<'c>, operation: OperationRef<'c>, is_full: bool) -> Result<()> {
    let context = operation.context();
    let retyping = Pattern::converting(|old, adaptor, builder| {
        retype(old, adaptor, builder)?.map_or(Ok(()), |new| adaptor.replace(old, new.results()))
    });
    let mut driver = Driver {
        conversion,
        table: &Table::new(context, &conversion.patterns)?,
        retyping: &retyping.named("retype"),
        target: Target::new(context, &conversion.types, &conversion.rules)?,
        scope: Scope::new(operation)?,
        worklist: Worklist::new(context),
        tally: Tally::new(conversion.limit),
        makers: FxHashMap::default(),
    };
    driver.scope.verify()?;
    while driver.sweep()? {}
    casts::reconcile(operation)?;
    if driver.materialize()? {
        while driver.sweep()? {}
        casts::reconcile(operation)?;
    }
    driver.check_legal(is_full)?;
    driver.scope.journal.skip();
    driver.scope.verify().map_err(|error| match error.message() {
        "" => Error::with_diagnostics("the conversion left invalid IR", error.diagnostics().to_vec()),
        _ => error,
    })
}

impl<'p, 'c> Driver<'p, 'c> {
    /// Tries to convert each operation that is not legal, in order, and tells whether anything changed.
    fn sweep(&mut self) -> Result<bool> {
        let (mut size, before) = (0, self.tally.rewrites);
        Node::Operation(self.scope.target.live()).for_each(|node| {
            size += usize::from(node.operation().is_some_and(|operation| self.worklist.push_back(operation)));
        });
        self.tally.start_sweep(size);
        while let Some(operation) = self.worklist.pop() {
            if operation == self.scope.target || self.scope.holds(operation.live()) {
                self.convert(operation)?;
            }
        }
        Ok(self.tally.rewrites > before)
    }

    fn convert(&mut self, operation: OperationRef<'c>) -> Result<()> {
        let status = self.target.status(operation);
        if status == Status::Legal || operation.is::<Cast>() {
            return Ok(());
        }
        let retyping = (status == Status::Mistyped).then_some(self.retyping);
        self.attempt(self.table.get(operation.live()).iter().copied().chain(retyping), operation).map(drop)
    }

    /// Tries patterns until one fires, and tells whether one did.
    fn attempt(
        &mut self,
        patterns: impl Iterator<Item = &'p Pattern<'c>>,
        operation: OperationRef<'c>,
    ) -> Result<bool> {
        let firing = Firing::of(operation);
        for pattern in patterns {
            let adaptor = Adaptor::new(&self.conversion.types, operation, pattern.is_converting);
            let definers = adaptor.definers();
            self.scope.journal.skip();
            let has_fired = pattern.attempt(operation, &adaptor, &mut self.scope)?;
            self.follow_changes(pattern, definers)?;
            if has_fired {
                return self.tally.count(firing.by(pattern)).map(|()| true);
            }
        }
        Ok(false)
    }

    /// Queues what a pattern made or changed, and erases the casts that have served their purpose.
    fn follow_changes(&mut self, pattern: &'p Pattern<'c>, mut maybe_casts: Vec<OperationRef<'c>>) -> Result<()> {
        let mut created = Vec::new();
        for &(edit, node, _) in self.scope.changes.iter().rev().filter(|&&(_, _, place)| place == Place::Inside) {
            let handle = node.operation().map(|operation| OperationRef::wrap(self.scope.context, operation));
            match (edit, node) {
                (Edit::Inserted, _) => self.worklist.push_tree_front(node),
                (Edit::Modified, Node::Operation(operation)) => _ = self.worklist.push_back(operation),
                (Edit::Uprooted, _) => created.extend(handle),
                _ => {}
            }
            maybe_casts.extend(handle.filter(|_| matches!(edit, Edit::LostUse | Edit::Uprooted)));
        }
        maybe_casts.into_iter().try_for_each(casts::erase_if_unused)?;
        for operation in created {
            if operation.is_alive() && (operation.is::<Cast>() || self.target.status(operation) != Status::Legal) {
                self.makers.insert(operation.live(), (operation, pattern));
            }
        }
        Ok(())
    }

    /// Offers the casts that remain to the user's materializations, and tells whether any was taken.
    fn materialize(&mut self) -> Result<bool> {
        let (mut has_fired, materializations) = (false, &self.conversion.materializations);
        let casts = if materializations.is_empty() { Vec::new() } else { self.scope.target.find_all::<Cast>() };
        for cast in casts.into_iter().filter(|cast| cast.is_alive()) {
            has_fired |= self.attempt(materializations.iter(), *cast)?;
        }
        Ok(has_fired)
    }

    fn check_legal(&mut self, is_full: bool) -> Result<()> {
        let mut diagnostics = Vec::new();
        self.scope.target.walk(|operation| {
            let reason = match self.target.status(operation) {
                Status::Illegal | Status::Mistyped => "is illegal",
                Status::Unknown if is_full => "is not known to be legal",
                _ => return,
            };
            let remedy = match (operation.is::<Cast>(), self.table.get(operation.live()).is_empty()) {
                (true, _) => "no materialization took its place",
                (false, true) => "there is no pattern for it",
                (false, false) => "no pattern matched it",
            };
            let error = operation.error(format!("{reason}, and {remedy}"));
            let maker = self.makers.get(&operation.live()).filter(|(made, _)| made.is_alive());
            let error = maker.into_iter().fold(error, |error, (_, maker)| maker.blame(error));
            diagnostics.extend_from_slice(error.diagnostics());
        });
        match diagnostics.len() {
            0 => Ok(()),
            1 => Err(Error::with_diagnostics("1 operation could not be converted", diagnostics)),
            count => Err(Error::with_diagnostics(format!("{count} operations could not be converted"), diagnostics)),
        }
    }
}
