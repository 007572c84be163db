//! Frees the buffers that bufferization introduces.
//!
//! MLIR's own pass manages all of a module's buffers or none. It refuses a program that frees one itself or loops by
//! branching, and changes what a function that returns a memref means. This one tells the two kinds apart.
//!
//! A function owns what it allocates for tensors and what its callees return for them, and returns only fresh buffers.
//! A buffer that stays in its block is freed after its last use. Any other is kept in a [`Slot`]. The end of each block
//! frees what the slots hold, except for what the next block or the enclosing operation receives.

mod aliases;
mod program;
mod slot;

pub use aliases::is_buffer;
pub use program::{Program, functions};

use super::edit::{after, before, copy_block};
use crate::{
    Builder, Result,
    dialect::{
        arith, bufferization,
        func::{CallOperationRef, FuncOperationRef, ReturnOperationRef},
        memref::{self, CastOperationRef, ReallocOperationRef},
        scf,
    },
    ir::{BlockRef, MemRefType, OperationRef, Use, Value},
};
use aliases::Aliases;
use rustc_hash::{FxHashMap, FxHashSet};
use slot::{Slot, allocation};
use std::rc::Rc;

pub fn run<'c>(module: OperationRef<'c>, mut program: Program<'c>) -> Result<()> {
    inline_sparse_insertions(module, &program)?;
    program.find_consumers(module);
    for function in functions(module).filter(|function| !function.body().is_empty()) {
        let mut plan =
            Plan { program: &program, function, steps: Vec::new(), slots: Vec::new(), fresh: <_>::default() };
        plan.operation(*function);
        plan.carry_out();
    }
    Ok(())
}

/// The sparsifier's helpers that insert an entry may reallocate their arguments, which must not be hidden in a call.
fn inline_sparse_insertions<'c>(module: OperationRef<'c>, program: &Program<'c>) -> Result<()> {
    let returns_buffers = |helper: FuncOperationRef| helper.signature().results().iter().any(|t| t.is::<MemRefType>());
    let helpers = functions(module).filter(|&function| !program.has(function) && returns_buffers(function));
    let helpers: FxHashMap<_, _> = helpers.map(|helper| (program::name(helper), helper)).collect();
    for call in module.find_all::<CallOperationRef>() {
        let Some(body) = helpers.get(program::callee(call)).map(|helper| helper.entry()) else { continue };
        call.replace(copy_block(before(*call), body, &call.operands().to_vec()))?;
    }
    helpers.into_values().try_for_each(|helper| helper.erase())
}

/// What to insert into a function. All is decided first, since the inserted code uses buffers too.
struct Plan<'p, 'c> {
    program: &'p Program<'c>,
    function: FuncOperationRef<'c>,
    steps: Vec<(OperationRef<'c>, Step<'c>)>,
    slots: Vec<Slot<'c>>,
    /// The operands of returns that are certain to be owned.
    fresh: FxHashSet<Use<'c>>,
}

enum Step<'c> {
    /// After the operation, frees a buffer.
    Free(Value<'c>),
    /// After the operation, puts a buffer into a slot.
    Hold(Slot<'c>, Value<'c>),
    /// After the operation, frees what a slot holds.
    Empty(Slot<'c>),
    /// Before a terminator, moves what the values refer to into the slots beside them, and frees the rest.
    Sweep(Vec<Slot<'c>>, Vec<(Value<'c>, Slot<'c>)>),
}

impl<'c> Plan<'_, 'c> {
    fn slot(&mut self, aliases: Rc<Aliases<'c>>) -> Slot<'c> {
        let slot = Slot::new(Builder::at_start(self.function.entry()).at(self.function.location()), aliases);
        self.slots.push(slot.clone());
        slot
    }

    /// Plans an operation's regions, and returns the slots that may be full after it.
    fn operation(&mut self, operation: OperationRef<'c>) -> Vec<Slot<'c>> {
        let blocks = operation.regions().flat_map(|region| region.blocks());
        let blocks: Vec<_> = blocks.filter_map(|block| Some((block, block.terminator()?, self.block(block)))).collect();
        let mut aliases = Aliases::default();
        blocks.iter().flat_map(|(_, _, slots)| slots).for_each(|slot| aliases.extend(slot.aliases.values()));

        let (aliases, mut carried, mut sweeps) = (Rc::new(aliases), Vec::new(), Vec::new());
        for (block, terminator, slots) in blocks {
            let is_return = terminator.is::<ReturnOperationRef>();
            let kept = if is_return { Vec::new() } else { aliases.live_out(block, terminator) };
            while carried.len() < kept.len() {
                carried.push(self.slot(Rc::clone(&aliases)));
            }
            sweeps.push((terminator, slots, kept));
        }
        for (terminator, slots, kept) in sweeps {
            let kept = kept.into_iter().zip(carried.iter().cloned()).collect();
            self.steps.push((terminator, Step::Sweep([slots, carried.clone()].concat(), kept)));
        }
        carried
    }

    /// Plans a block's operations, and returns the slots that may be full at its end.
    fn block(&mut self, block: BlockRef<'c>) -> Vec<Slot<'c>> {
        let mut full = Vec::new();
        for operation in block.operations() {
            let mut slots = self.operation(operation);
            for buffer in operation.results().filter(|&result| self.program.is_introduced(result)) {
                slots.extend(self.buffer(operation, buffer));
            }
            for slot in slots {
                match slot.aliases.last_use(operation) {
                    Some(last) => self.steps.push((last, Step::Empty(slot))),
                    None => full.push(slot),
                }
            }
        }
        full
    }

    /// Plans a new buffer, and returns its slot if it needs one.
    fn buffer(&mut self, definition: OperationRef<'c>, buffer: Value<'c>) -> Option<Slot<'c>> {
        let aliases = self.program.aliases(buffer);
        if !aliases.uses().any(|edge| self.program.takes_over(edge) || edge.user.is::<ReallocOperationRef>()) {
            if let Some(last) = aliases.last_use(definition) {
                self.steps.push((last, Step::Free(buffer)));
                return None;
            }
            if let [exit] = aliases.uses().filter(|edge| edge.user.is_terminator()).collect::<Vec<_>>()[..]
                && exit.user.is::<ReturnOperationRef>()
                && exit.user.block() == definition.block()
                && without_casts(exit.user.operand(exit.index)) == buffer
            {
                self.fresh.insert(exit);
                return None;
            }
        }
        let slot = self.slot(Rc::new(aliases));
        self.steps.push((definition, Step::Hold(slot.clone(), buffer)));
        Some(slot)
    }

    fn carry_out(self) {
        // What goes right after an operation ends up in the reverse order of insertion.
        for (operation, step) in self.steps.iter().rev() {
            match step {
                Step::Free(buffer) => _ = memref::dealloc(after(*operation), *buffer),
                Step::Hold(slot, buffer) => {
                    let b = after(*operation);
                    slot.put(b, allocation(b, *buffer));
                }
                Step::Empty(slot) => {
                    let b = after(*operation);
                    slot::free(b, slot.take(b));
                }
                Step::Sweep(..) => {}
            }
        }
        self.slots.iter().for_each(|slot| self.follow_program(slot));
        for (terminator, step) in &self.steps {
            if let Step::Sweep(slots, kept) = step {
                if terminator.is::<ReturnOperationRef>() {
                    self.hand_to_caller(*terminator, slots);
                }
                sweep(before(*terminator), slots, kept);
            }
        }
    }

    /// Keeps a slot right when what it holds is reallocated or taken over.
    fn follow_program(&self, slot: &Slot<'c>) {
        for edge @ Use { user, index } in slot.aliases.uses() {
            let is_moved = user.is::<ReallocOperationRef>();
            if is_moved || self.program.takes_over(edge) {
                let b = if is_moved { after(user) } else { before(user) };
                let new = if is_moved { allocation(b, user.result(0)) } else { slot::null(b) };
                slot.exchange(b, allocation(b, user.operand(index)), new);
            }
        }
    }

    /// Gives up the buffers that a function returns. One that stands for a tensor is copied if it is not owned.
    fn hand_to_caller(&self, user: OperationRef<'c>, slots: &[Slot<'c>]) {
        let tensor_parts = self.program.tensor_parts(program::name(self.function), &user.operands().types());
        let b = before(user);
        for (index, result) in user.operands().enumerate() {
            let owners = slots.iter().filter(|slot| slot.aliases.contains(result));
            let matches = owners.map(|slot| slot.exchange(b, allocation(b, result), slot::null(b)));
            let is_owned = matches.reduce(|left, right| arith::ori(b, left, right));
            if tensor_parts[index] && !self.fresh.contains(&Use { user, index }) {
                let copy = |b| bufferization::clone(b, result, result.r#type());
                user.set_operand(
                    index,
                    is_owned.map_or_else(|| copy(b), |is_owned| scf::if_(b, is_owned, |_| result, copy)),
                );
            }
        }
    }
}

fn sweep<'c>(b: Builder<'c>, slots: &[Slot<'c>], kept: &[(Value<'c>, Slot<'c>)]) {
    let keep = |&(value, _): &(Value<'c>, _)| {
        let (allocation, null) = (allocation(b, value), slot::null(b));
        let owners = slots.iter().filter(|slot| slot.aliases.contains(value));
        owners.fold(null, |held, slot| arith::select(b, slot.exchange(b, allocation, null), allocation, held))
    };
    let held: Vec<_> = kept.iter().map(keep).collect();
    slots.iter().for_each(|slot| slot::free(b, slot.take(b)));
    kept.iter().zip(held).for_each(|((_, slot), held)| slot.put(b, held));
}

fn without_casts(buffer: Value) -> Value {
    buffer.defined_by::<CastOperationRef>().map_or(buffer, |cast| without_casts(cast.source()))
}
