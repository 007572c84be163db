//! Which values may refer to a buffer, and where they are needed.

use crate::{
    dialect::func::CallOperationRef,
    ir::{BlockRef, OperationRef, ShapedType, TensorType, Use, Value, VectorType},
};
use rustc_hash::FxHashSet;

/// The values that may be a buffer or a view of it, in the order they were found.
#[derive(Clone, Default)]
pub struct Aliases<'c> {
    values: Vec<Value<'c>>,
    members: FxHashSet<Value<'c>>,
}

impl<'c> Aliases<'c> {
    /// Follows a buffer through views, regions and branches. `is_fresh` tells which results of calls are new buffers.
    pub fn of(buffer: Value<'c>, is_fresh: impl Fn(Value<'c>) -> bool) -> Self {
        let mut aliases = Self::default();
        aliases.extend([buffer]);
        let mut visited = 0;
        while let Some(&value) = aliases.values.get(visited) {
            for user in value.users() {
                let is_new = |result: Value<'c>| user.is::<CallOperationRef>() && is_fresh(result);
                aliases.extend(derived(value, user).into_iter().filter(|&result| !is_new(result)));
            }
            visited += 1;
        }
        aliases
    }

    pub fn extend(&mut self, values: impl IntoIterator<Item = Value<'c>>) {
        self.values.extend(values.into_iter().filter(|&value| self.members.insert(value)));
    }

    pub fn contains(&self, value: Value<'c>) -> bool {
        self.members.contains(&value)
    }

    pub fn values(&self) -> impl Iterator<Item = Value<'c>> {
        self.values.iter().copied()
    }

    pub fn uses(&self) -> impl Iterator<Item = Use<'c>> {
        self.values().flat_map(Value::uses)
    }

    /// Returns the operation of a block after which the buffer is not needed, unless it may outlast the block.
    pub fn last_use(&self, definition: OperationRef<'c>) -> Option<OperationRef<'c>> {
        let block = definition.block()?;
        self.uses().try_fold(definition, |last, Use { user, .. }| {
            // A raw address may be used at any later time.
            let takes_address = user.name() == "memref.extract_aligned_pointer_as_index"
                || user.name() == "builtin.unrealized_conversion_cast";
            let holder = enclosing(user, |holder| holder == block).filter(|holder| !holder.is_terminator())?;
            (!takes_address).then(|| if last.is_before(holder) { holder } else { last })
        })
    }

    /// Returns those that a block's terminator hands on, or that the blocks after it use.
    pub fn live_out(&self, block: BlockRef<'c>, terminator: OperationRef<'c>) -> Vec<Value<'c>> {
        let is_handed_on = |value| terminator.operands().any(|operand| operand == value);
        self.values().filter(|&value| is_handed_on(value) || is_live_after(value, block)).collect()
    }
}

pub fn is_buffer(value: Value) -> bool {
    let r#type = value.r#type();
    r#type.is::<ShapedType>() && !r#type.is::<VectorType>() && !r#type.is::<TensorType>()
}

/// Returns the values that an operation may make from a buffer.
fn derived<'c>(buffer: Value<'c>, user: OperationRef<'c>) -> Vec<Value<'c>> {
    let inside = |holder: OperationRef<'c>| {
        holder.regions().filter_map(|region| region.entry()).flat_map(BlockRef::arguments).chain(holder.results())
    };
    let mut values: Vec<_> = match user.parent() {
        _ if user.name() == "func.return" => Vec::new(),
        _ if !user.successors().is_empty() => user.successors().into_iter().flat_map(BlockRef::arguments).collect(),
        Some(parent) if user.is_terminator() => inside(parent).collect(),
        _ => inside(user).collect(),
    };
    let keeps_type = user.is_terminator() || user.regions().len() > 0;
    values.retain(|&value| if keeps_type { value.r#type() == buffer.r#type() } else { is_buffer(value) });
    values
}

/// Returns the operation, or the one around it, that is directly in a wanted block.
fn enclosing<'c>(operation: OperationRef<'c>, is_wanted: impl Fn(BlockRef<'c>) -> bool) -> Option<OperationRef<'c>> {
    [operation].into_iter().chain(operation.ancestors()).find(|holder| holder.block().is_some_and(&is_wanted))
}

/// Tells whether a value of a block's own region is used on some path from the block's end.
fn is_live_after<'c>(value: Value<'c>, block: BlockRef<'c>) -> bool {
    let region = block.region();
    let Some(home) = value.block().filter(|home| home.region() == region && !block.successors().is_empty()) else {
        return false;
    };
    let users = value.users().filter_map(|user| enclosing(user, |holder| holder.region() == region)?.block());
    let (mut pending, mut seen): (Vec<_>, _) = (users.collect(), FxHashSet::from_iter([home]));
    while let Some(needy) = pending.pop() {
        let predecessors = if seen.insert(needy) { needy.predecessors() } else { Vec::new() };
        if predecessors.contains(&block) {
            return true;
        }
        pending.extend(predecessors);
    }
    false
}
