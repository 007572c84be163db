//! The edits. Each chooses its arguments, says when it must be refused, makes its call, and does the same to the model.
//!
//! One returns `None` if it found no arguments, or was refused.

use super::{
    model::{CHILDREN, OPERANDS, SUCCESSORS, VALUES},
    real::{Handle, Owner},
    world::World,
};
use mlirite::{
    dialect::arith::{self, AddIOperation},
    ir::{Block, Location, Mapping, Module, OperationBuilder, Region, Type},
    pass::{Canonicalize, Cse, PassManager},
};
use std::{collections::HashMap, mem};

type Action = fn(&mut World) -> Option<()>;

macro_rules! actions {
    ($($action:ident: $weight:literal),* $(,)?) => {
        /// Each edit's name, and how often to choose it.
        pub const ACTIONS: &[(&str, usize, Action)] = &[$((stringify!($action), $weight, $action)),*];
    };
}

actions! {
    parse: 2, create_block: 3, create: 6, build: 3, start_draft: 1, finish_draft: 1, copy: 2,
    insert: 6, insert_block: 2, move_operation: 3, move_blocks: 1, detach: 3, detach_block: 1,
    erase: 4, erase_block: 1, replace: 2, replace_uses: 2, set_operand: 2, set_operands: 1, set_successor: 1,
    set_type: 1, insert_argument: 1, erase_argument: 1, drop_owner: 5, forget_owner: 1,
    follow: 8, count_uses: 2, order: 1, verify: 2, print: 2, run_passes: 3, compare: 1,
}

const MODULES: [&str; 4] = [
    "",
    "func.func @f(%x: i32) -> i32 {
       %zero = arith.constant 0 : i32
       %y = arith.addi %x, %zero : i32
       return %y : i32
     }",
    "func.func @f(%c: i1, %x: i32) {
       cf.cond_br %c, ^next(%x : i32), ^end
     ^next(%y: i32):
       cf.br ^end
     ^end:
       return
     }",
    "%c = arith.constant true
     %r = scf.if %c -> i32 {
       %x = \"any.operation\"() : () -> i32
       scf.yield %x : i32
     } else {
       %x = arith.constant 1 : i32
       scf.yield %x : i32
     }",
];

/// Small IR keeps each step quick, and makes the edits meet.
fn has_room(world: &World) -> Option<()> {
    (world.model.ids().count() < 100).then_some(())
}

fn parse(world: &mut World) -> Option<()> {
    has_room(world)?;
    let (context, text) = (world.context(), MODULES[world.choose(MODULES.len())]);
    let module = world.try_call(|_| false, || Module::parse(context, text))?;
    world.adopt(module.into(), HashMap::new());
    Some(())
}

fn create_block(world: &mut World) -> Option<()> {
    let (context, count) = (world.context(), world.choose(3));
    let block = world.call(|| Block::new(context, &vec![(Type::i32(context), Location::unknown(context)); count]))?;
    let id = world.model.add(count, 1);
    world.own(id, Owner::Block(block));
    Some(())
}

fn create(world: &mut World) -> Option<()> {
    const NAMES: [&str; 6] = ["any.operation", "any.other", "any.third", "cf.br", "scf.execute_region", "func.return"];
    world.step.allows_unneeded = true;
    let (context, name) = (world.context(), NAMES[world.choose(NAMES.len())]);
    let [results, operands, successors, regions] = [3, 3, 5, 4].map(|count| world.choose(count));
    let (operand_ids, operands) =
        world.several(if name == "scf.execute_region" { 0 } else { operands }, Handle::value)?;
    let (successor_ids, successors) = world.several(successors / 4, Handle::block)?;
    let (block_ids, blocks): (Vec<_>, Vec<_>) = (1..regions).map(|_| world.take_block()).collect::<Option<_>>()?;
    let builder = OperationBuilder::new(name, Location::unknown(context)).results(vec![Type::i32(context); results]);
    let builder = builder.operands(operands).successors(successors).regions(blocks.into_iter().map(Region::from));
    let operation = world.try_call(|_| false, || builder.build())?;
    let id = world.model.add(results, block_ids.len());
    (world.model[id][OPERANDS], world.model[id][SUCCESSORS]) = (operand_ids, successor_ids);
    for (region, block) in block_ids.into_iter().enumerate() {
        world.model.append(block, id, CHILDREN + region);
    }
    world.own(id, Owner::Operation(operation));
    Some(())
}

fn build(world: &mut World) -> Option<()> {
    let ((place, builder), (ids, operands)) = (world.place()?, world.several(2, Handle::value)?);
    let product = world.call(|| arith::muli(builder(), operands[0], operands[1]))?;
    let id = world.model.add(1, 0);
    world.model[id][OPERANDS] = ids;
    world.put(id, place);
    world.keep(world.model[id][VALUES][0], Handle::Value(product));
    Some(())
}

fn start_draft(world: &mut World) -> Option<()> {
    let (context, index) = (world.context(), world.pick_index(|handle| handle.value().is_some())?);
    let value = world.kept[index].handle.value()?;
    let draft = world.call(|| AddIOperation::builder(context, Location::unknown(context)).lhs(value).rhs(value))?;
    world.drafts.push((index, Box::new(|| draft.build().into_untyped())));
    Some(())
}

fn finish_draft(world: &mut World) -> Option<()> {
    let (index, finish) = world.drafts.pop()?;
    world.panics_if(|world| !world.kept[index].is_alive);
    let (operation, id) = (world.call(finish)?, world.model.add(1, 0));
    world.model[id][OPERANDS] = vec![world.kept[index].id; 2];
    world.own(id, Owner::Operation(operation));
    Some(())
}

fn copy(world: &mut World) -> Option<()> {
    has_room(world)?;
    world.step.allows_unneeded = true;
    let ((original, operation), is_mapped, known) = (world.operation()?, world.choose(2) == 0, world.compare());
    let copy =
        world.call(|| if is_mapped { operation.copy_with(&mut Mapping::new()) } else { operation.deep_copy() })?;
    let copy = world.adopt(Owner::Operation(copy), known);
    let size = |tree| world.model.ids().filter(|&id| world.model.contains(tree, id)).count();
    assert_eq!(size(copy), size(original));
    Some(())
}

fn insert(world: &mut World) -> Option<()> {
    world.step.allows_unneeded = true;
    let ((place, builder), (id, operation)) = (world.place()?, world.take_operation()?);
    world.try_call(|world| world.model.contains(id, place.0), || builder().try_insert(operation))?;
    world.put(id, place);
    Some(())
}

fn insert_block(world: &mut World) -> Option<()> {
    world.step.allows_unneeded = true;
    let ((parent, operation), region, is_first) = (world.operation()?, world.choose(4) / 3, world.choose(2) == 0);
    let (id, block) = world.take_block()?;
    world.panics_if(|world| CHILDREN + region >= world.model[parent].len() || world.model.contains(id, parent));
    world.call(|| operation.region(region).insert(operation.region(region).entry().filter(|_| is_first), block))?;
    let index = if is_first { 0 } else { world.model[parent][CHILDREN + region].len() };
    world.model.attach(id, parent, CHILDREN + region, index);
    Some(())
}

fn move_operation(world: &mut World) -> Option<()> {
    world.step.allows_unneeded = true;
    let ((id, operation), (place, builder)) = (world.operation()?, world.place()?);
    let fails = |world: &World| world.model.parent(id).is_none() || world.model.contains(id, place.0);
    world.try_call(fails, || operation.move_to(builder()))?;
    if place.1 != Some(id) {
        world.model.detach(id);
        world.put(id, place);
    }
    Some(())
}

fn move_blocks(world: &mut World) -> Option<()> {
    let ((source, from), (target, to)) = (world.operation()?, world.operation()?);
    let fits = |id: usize| world.model[id].len() > CHILDREN;
    (!world.step.must_panic && fits(source) && fits(target) && !world.model.contains(source, target)).then_some(())?;
    world.call(|| to.region(0).extend(from.region(0).take()))?;
    for block in mem::take(&mut world.model[source][CHILDREN]) {
        world.model.append(block, target, CHILDREN);
    }
    Some(())
}

fn detach(world: &mut World) -> Option<()> {
    world.step.allows_unneeded = true;
    let (id, operation) = world.operation()?;
    let owner = world.try_call(|world| world.model.parent(id).is_none(), || operation.detach())?;
    world.model.detach(id);
    world.own(id, Owner::Operation(owner));
    Some(())
}

fn detach_block(world: &mut World) -> Option<()> {
    world.step.allows_unneeded = true;
    let (id, block) = world.block()?;
    let owner = world.try_call(|world| world.model.parent(id).is_none(), || block.detach())?;
    world.model.detach(id);
    world.own(id, Owner::Block(owner));
    Some(())
}

/// Makes a call that frees a node.
fn free(world: &mut World, id: usize, call: impl FnOnce() -> mlirite::Result<()>) -> Option<()> {
    world.try_call(|world| world.model.parent(id).is_none() || world.is_used_outside(id), call)?;
    world.kill(id);
    world.model.detach(id);
    Some(())
}

fn erase(world: &mut World) -> Option<()> {
    let (id, operation) = world.operation()?;
    free(world, id, || operation.erase())
}

fn erase_block(world: &mut World) -> Option<()> {
    let (id, block) = world.block()?;
    free(world, id, || block.erase())
}

fn erase_argument(world: &mut World) -> Option<()> {
    let ((id, block), index) = (world.block()?, world.choose(2));
    world.panics_if(|world| index >= world.model[id][VALUES].len());
    let argument = if world.step.must_panic { id } else { world.model[id][VALUES][index] };
    free(world, argument, || block.erase_argument(index))
}

fn replace(world: &mut World) -> Option<()> {
    let ((id, operation), count) = (world.operation()?, world.choose(5).div_ceil(3));
    let (ids, values) = world.several(count, Handle::value)?;
    let fails = |world: &World| {
        let model = &world.model;
        let is_inside = |used| model.contains(id, used) && model.parent(used) != Some(id);
        let is_block_of_it = |used| model.parent(used) == Some(id) && !model[id][VALUES].contains(&used);
        model.parent(id).is_none()
            || count != model[id][VALUES].len()
            || ids.iter().any(|&value| model.contains(id, value))
            || world
                .needed_edges()
                .any(|(user, used)| !model.contains(id, user) && (is_inside(used) || is_block_of_it(used)))
    };
    world.try_call(fails, || operation.replace(values))?;
    for (old, new) in world.model[id][VALUES].clone().into_iter().zip(ids) {
        world.model.replace_uses(old, new);
    }
    world.kill(id);
    world.model.detach(id);
    Some(())
}

fn replace_uses(world: &mut World) -> Option<()> {
    world.step.allows_unneeded = true;
    let ((old_id, old), (new_id, new)) = (world.value()?, world.value()?);
    world.call(|| old.replace_uses(new))?;
    world.model.replace_uses(old_id, new_id);
    Some(())
}

fn set_operand(world: &mut World) -> Option<()> {
    world.step.allows_unneeded = true;
    let ((id, operation), index, (value_id, value)) = (world.operation()?, world.choose(2), world.value()?);
    world.panics_if(|world| index >= world.model[id][OPERANDS].len());
    world.call(|| operation.set_operand(index, value))?;
    world.model[id][OPERANDS][index] = value_id;
    Some(())
}

fn set_operands(world: &mut World) -> Option<()> {
    const WITHOUT_OPERANDS: [&str; 4] = ["arith.constant", "builtin.module", "func.func", "scf.execute_region"];
    let ((id, operation), count) = (world.operation()?, world.choose(6));
    let (ids, values) = world.several(count, Handle::value)?;
    world.panics_if(|_| count > 0 && WITHOUT_OPERANDS.contains(&operation.name()));
    world.call(|| operation.set_operands(values))?;
    world.model[id][OPERANDS] = ids;
    Some(())
}

fn set_successor(world: &mut World) -> Option<()> {
    let ((id, operation), (block_id, block)) = (world.operation()?, world.block()?);
    world.panics_if(|world| world.model[id][SUCCESSORS].is_empty());
    world.call(|| operation.set_successor(0, block))?;
    world.model[id][SUCCESSORS][0] = block_id;
    Some(())
}

fn set_type(world: &mut World) -> Option<()> {
    let (r#type, (_, value)) = ([Type::i1, Type::i32, Type::f32][world.choose(3)](world.context()), world.value()?);
    world.call(|| value.set_type(r#type))?;
    assert_eq!(value.r#type(), r#type);
    Some(())
}

fn insert_argument(world: &mut World) -> Option<()> {
    let (context, (id, block), index) = (world.context(), world.block()?, world.choose(3));
    world.panics_if(|world| index > world.model[id][VALUES].len());
    let argument = world.call(|| block.insert_argument(index, Type::i32(context), Location::unknown(context)))?;
    let argument_id = world.model.add(0, 0);
    world.model.attach(argument_id, id, VALUES, index);
    world.keep(argument_id, Handle::Value(argument));
    Some(())
}

fn drop_owner(world: &mut World) -> Option<()> {
    let (_, owner) = world.take_owner(|_| true)?;
    world.call(|| drop(owner))
}

/// This leaks, so only a sequence that asks for it does it.
fn forget_owner(world: &mut World) -> Option<()> {
    (world.choose(8) == 1).then_some(())?;
    let (id, owner) = world.take_owner(|_| true)?;
    world.forgotten.push(id);
    world.call(|| mem::forget(owner))
}

/// Keeps a handle to a neighbour, which may lie in a dropped tree.
fn follow(world: &mut World) -> Option<()> {
    world.step.allows_unneeded = true;
    let (id, handle) = world.pick(Some)?;
    let neighbours = world.call(|| handle.neighbours())?.concat();
    let index = world.choose(neighbours.len());
    world.keep(*world.model[id].concat().get(index)?, neighbours[index]);
    Some(())
}

fn count_uses(world: &mut World) -> Option<()> {
    let ((id, value), way) = (world.value()?, world.choose(3));
    let count = world.needed_edges().filter(|&(_, used)| used == id).count();
    let is_right = world.call(|| match way {
        0 => value.is_used() == (count > 0),
        1 => value.has_one_use() == (count == 1),
        _ => value.uses().filter(|edge| edge.user.operand(edge.index) == value).count() == count,
    })?;
    assert!(is_right, "node {id} should have {count} uses");
    Some(())
}

fn order(world: &mut World) -> Option<()> {
    let (id, operation) = world.operation()?;
    let siblings = world.call(|| operation.block())??.operations();
    let (_, _, index) = world.model.place(id)?;
    assert_eq!(siblings.filter(|sibling| sibling.is_before(operation)).count(), index);
    Some(())
}

fn verify(world: &mut World) -> Option<()> {
    let (id, operation) = world.operation()?;
    if world.call(|| operation.verify())?.is_ok() {
        assert!(world.is_sealed(world.model.root(id)), "IR with an edge to other IR has verified");
        // MLIR is only shown what its parser could have made.
        let top = operation.ancestors().last().unwrap_or(operation);
        if top.block().is_none() && top.name() == "builtin.module" {
            let text = top.to_text(&mlirite::ir::PrintOptions { generic: true, ..Default::default() });
            Module::parse(top.context(), &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        }
    }
    Some(())
}

fn print(world: &mut World) -> Option<()> {
    let (_, handle) = world.pick(Some)?;
    let text = world.call(|| match handle {
        Handle::Operation(operation) => operation.to_string(),
        Handle::Block(block) => block.to_string(),
        Handle::Value(value) => value.to_string(),
    })?;
    assert!(!text.is_empty());
    Some(())
}

/// Tells whether something is used before its definition. MLIR's folders can go round a circle of such uses for ever.
fn uses_ahead(module: &Module) -> bool {
    let mut found = false;
    module.walk(|user| {
        for definer in user.operands().filter_map(|operand| operand.defining_operation()) {
            let mut holders = [user].into_iter().chain(user.ancestors());
            found |= holders.any(|holder| holder == definer || holder.is_before(definer));
        }
    });
    found
}

fn run_passes(world: &mut World) -> Option<()> {
    let is_module = |handle: Handle| handle.operation().is_some_and(|root| root.name() == "builtin.module");
    let (id, Owner::Operation(operation)) = world.take_owner(is_module)? else { unreachable!() };
    let mut module = Module::try_from(operation).unwrap();
    let passes = PassManager::new().without_threads();
    let passes = if world.choose(2) == 0 || uses_ahead(&module) {
        passes.add(Cse::new())
    } else {
        passes.add(Canonicalize::new())
    };
    let fails = |world: &World| !world.is_sealed(id);
    if fails(world) || module.verify().is_err() {
        world.try_call(|_| true, || passes.run(&mut module));
        world.own(id, module.into());
        return None;
    }
    // A pass may fail by itself, and its module's handles still die.
    let _ = world.call(|| passes.run(&mut module));
    world.adopt(module.into(), HashMap::new());
    Some(())
}

fn compare(world: &mut World) -> Option<()> {
    world.compare();
    world.call(|| ())
}
