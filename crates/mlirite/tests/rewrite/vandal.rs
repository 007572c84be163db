//! A pattern that makes random edits, nearly all of them wrong.

use mlirite::{
    Builder, Result,
    ir::{Module, OperationRef, Value},
    rewrite::Patterns,
};
use std::cell::{Cell, RefCell};

/// Folds a valid module while a few edits are made. Whatever comes of it must be an error or valid IR.
pub fn vandalize(module: &Module, seed: u64) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (size, edits_left) = (operations(module).len(), Cell::new(random.usize(1..4)));
    let random = RefCell::new(random);
    let patterns = Patterns::new().with(|operation: OperationRef, _| {
        let mut random = random.borrow_mut();
        if edits_left.get() > 0 && random.usize(..size) < 4 {
            edits_left.update(|count| count - 1);
            // What comes later is what the driver has yet to fold.
            let victim = if random.bool() { operation } else { random.choice(operations(module)).unwrap() };
            edit(victim, module, &mut random);
        }
    });
    patterns.apply(module)?;
    module.verify().expect("the driver reported success");
    Ok(())
}

fn operations<'c>(module: &Module<'c>) -> Vec<OperationRef<'c>> {
    let mut operations = Vec::new();
    module.walk(|operation| operations.push(operation));
    operations.split_off(1)
}

fn edit<'c>(victim: OperationRef<'c>, module: &Module<'c>, random: &mut fastrand::Rng) -> Option<()> {
    let operations = operations(module);
    let other = *random.choice(&operations)?;
    let values: Vec<Value> =
        operations.iter().flat_map(|operation| operation.operands().chain(operation.results())).collect();
    let (value, mut operands) = (*random.choice(&values)?, victim.operands().to_vec());
    let index = random.choice(0..operands.len());
    let alike = |random: &mut fastrand::Rng, old: Value<'c>| {
        random.choice(Vec::from_iter(values.iter().copied().filter(|value| value.r#type() == old.r#type())))
    };
    match random.usize(..14) {
        0 => victim.set_operand(index?, value),
        1 | 2 => victim.set_operand(index?, alike(random, operands[index?])?),
        3 => {
            operands.remove(index?);
            victim.set_operands(operands);
        }
        4 => victim.set_operands([&operands[..], &[operands[index?]]].concat()),
        5 => value.set_type(random.choice(&values)?.r#type()),
        6 => value.replace_uses(alike(random, value)?),
        7 => victim.move_to(Builder::before(other)).ok()?,
        8 => _ = Builder::before(victim).insert(other.deep_copy()),
        9 => drop(victim.detach()),
        10 => victim.erase().ok()?,
        11 => drop(random.choice(victim.regions())?.take()),
        12 => _ = victim.block()?.add_argument(value.r#type(), victim.location()),
        _ => {
            let name = random.choice(victim.definition()?.fields())?.name;
            let donor = random.choice(Vec::from_iter(operations.iter().filter_map(|donor| donor.attribute(name))))?;
            victim.set_attribute(name, donor).ok()?;
        }
    }
    Some(())
}
