//! Changing, moving and erasing an operation.

use super::{Operation, OperationRef};
use crate::{
    Builder, Result,
    forest::{Edit, Node},
    ir::{BlockRef, List, Location, Value, handle::check_index, seal},
    raw,
};

impl<'c> OperationRef<'c> {
    /// Changes its location.
    #[track_caller]
    pub fn set_location(self, location: Location<'c>) {
        self.live().set_location(location.raw_in(self.context()));
        self.context().forest.changed();
    }

    /// Replaces an operand, and panics if there is none at the index.
    #[track_caller]
    pub fn set_operand(self, index: usize, value: Value<'c>) {
        let (old, new, forest) = (self.operand(index).live(), value.live_in(self.context()), &self.context().forest);
        forest.record_rewiring(self.live(), index, new);
        self.live().set_operand(index, new);
        forest.record_lost_use(old);
    }

    /// Replaces all the operands. Segment sizes stay as they are; a typed handle's setters keep them right.
    #[track_caller]
    pub fn set_operands(self, values: impl List<Value<'c>>) {
        let (values, forest) = (values.into_vec(), &self.context().forest);
        let mut raws = Vec::with_capacity(values.len());
        for value in values {
            raws.push(value.live_in(self.context()));
        }
        let operation = self.live();
        assert!(raws.is_empty() || !operation.takes_no_operands(), "`{}` takes no operands", self.name());
        operation.operands().for_each(|old| forest.record_lost_use(old));
        operation.set_operands(&raws);
        forest.record(Edit::Modified, operation);
    }

    /// Replaces a successor, and panics if there is none at the index.
    #[track_caller]
    pub fn set_successor(self, index: usize, block: BlockRef<'c>) {
        let operation = self.live();
        check_index("successor", index, operation.successor_count());
        operation.set_successor(index, block.live_in(self.context()));
        self.context().forest.record(Edit::Modified, operation);
    }

    /// Takes it out of its block. It fails if it is in none.
    #[track_caller]
    pub fn detach(self) -> Result<Operation<'c>> {
        let operation = self.attached()?;
        self.context().forest.unlink(operation);
        Ok(Operation::own(self.context(), operation))
    }

    /// Moves it to an insertion point. It fails if it is in no block, or holds that point.
    #[track_caller]
    pub fn move_to(self, builder: Builder<'c>) -> Result<()> {
        self.context().assert_same(builder.context());
        let (operation, (block, before)) = (self.attached()?, builder.place());
        if before == Some(operation) {
            return Ok(());
        }
        if operation.block() != Some(block) {
            seal::check_insertion(Node::Operation(operation), Node::Block(block))?;
        }
        self.context().forest.unlink(operation);
        block.insert(before, operation);
        self.context().forest.record(Edit::Inserted, operation);
        Ok(())
    }

    /// Frees it. It fails if it is in no block, or while anything outside it uses what it defines.
    #[track_caller]
    pub fn erase(self) -> Result<()> {
        let forest = &self.context().forest;
        if let Some((user, _)) = Node::Operation(self.attached()?).outside_user() {
            // The user may be dropped IR that is only waiting to be freed.
            forest.sweep_among(|| [user]);
            seal::check_unused(Node::Operation(self.live()), &format!("this '{}'", self.name()))?;
        }
        forest.erase(Node::Operation(self.live()));
        Ok(())
    }

    /// Makes the users of its results use other values, and erases it. If it fails, nothing has changed.
    #[track_caller]
    pub fn replace(self, values: impl List<Value<'c>>) -> Result<()> {
        let values = values.into_vec();
        let operation = self.attached()?;
        if values.len() != operation.result_count() {
            return Err(self.error(format!("has {} results, not {}", operation.result_count(), values.len())));
        }
        let tree = Node::Operation(operation);
        for value in &values {
            if tree.contains(Node::owner_of(value.live_in(self.context()))) {
                return Err(self.error("cannot be replaced with a value that it defines"));
            }
        }
        if operation.region_count() > 0 && seal::check_insides_unused(operation).is_err() {
            self.context().forest.sweep();
            seal::check_insides_unused(self.live())?;
        }
        for (result, value) in self.results().zip(values) {
            result.replace_uses(value);
        }
        self.erase()
    }

    #[track_caller]
    fn attached(self) -> Result<raw::Operation> {
        let operation = self.live();
        operation.block().map(|_| operation).ok_or_else(|| self.error("is in no block; its owner frees it"))
    }
}
