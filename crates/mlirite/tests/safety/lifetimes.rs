//! Handles that outlive their IR, and IR that is freed in any order.

use crate::{assert_contains, assert_fails, assert_refused, refusal, sample};
use mlirite::{
    Builder, Context,
    dialect::{arith, cf, func, scf},
    ir::{
        Attribute, Block, Location, Mapping, Module, NESTING_LIMIT, OperationBuilder, OperationRef, Region, Type, Value,
    },
    pass::{Canonicalize, Cse, PassManager},
};
use std::collections::HashMap;

const DEAD: &str = "no longer exists";
const FOREIGN: &str = "another context";

fn canonicalize(module: &mut Module) -> mlirite::Result<()> {
    PassManager::new().add(Canonicalize::new()).run(module)
}

#[test]
fn values_can_be_stored_in_a_code_generator() {
    struct Generator<'c> {
        variables: HashMap<&'static str, Value<'c>>,
    }

    impl<'c> Generator<'c> {
        fn nest(&mut self, b: Builder<'c>, depth: usize) {
            let sum = arith::addi(b, self.variables["x"], self.variables["last"]);
            self.variables.insert("last", sum);
            if depth > 0 {
                scf::when(b, self.variables["flag"], |b| self.nest(b, depth - 1));
            }
        }
    }

    let context = Context::new();
    let (module, mut generator) = (Module::new(&context), Generator { variables: HashMap::new() });
    func::func(module.builder(), "f", [Type::i1(&context), Type::i32(&context)], |b, [flag, x]| {
        generator.variables.extend([("flag", flag), ("x", x), ("last", x)]);
        generator.nest(b, 3);
    });
    module.verify().unwrap();
    assert_eq!(generator.variables["last"].defining_operation().unwrap().ancestors().count(), 5);
}

#[test]
fn handles_are_refused_after_a_drop_an_erase_or_a_pass() {
    let endings: [fn(&mut Option<Module>); 3] = [
        |module| *module = None,
        |module| module.as_ref().unwrap().body().first_operation().unwrap().erase().unwrap(),
        |module| canonicalize(module.as_mut().unwrap()).unwrap(),
    ];
    for (end, has_company) in endings.into_iter().flat_map(|end| [(end, false), (end, true)]) {
        let context = Context::new();
        let _company = has_company.then(|| Module::new(&context));
        let (module, [_, sum, _]) = sample(&context);
        let (value, block, builder) = (sum.result(0), sum.block().unwrap(), Builder::before(sum));
        let (region, mut operands, mut siblings) = (block.region().unwrap(), sum.operands(), block.operations());
        let mut module = Some(module);
        end(&mut module);
        assert_refused(DEAD, || value.r#type());
        assert_refused(DEAD, || block.argument(0));
        assert_refused(DEAD, || sum.name());
        assert_refused(DEAD, || sum.erase());
        assert_refused(DEAD, || sum.verify());
        assert_refused(DEAD, || sum.to_text(&Default::default()));
        assert_refused(DEAD, || sum.walk(|_| ()));
        assert_refused(DEAD, || sum.set_attribute("name", 1));
        assert_refused(DEAD, || sum.attribute("name"));
        assert_refused(DEAD, || sum.copy_with(&mut Mapping::new()));
        assert_refused(DEAD, || region.entry());
        assert_refused(DEAD, || operands.next());
        assert_refused(DEAD, || siblings.next());
        assert_refused(DEAD, || arith::constant(builder, 1));
        assert_contains(format!("{value:?}"), DEAD);
    }
}

#[test]
fn a_dead_handle_never_becomes_another_operation() {
    let context = Context::new();
    let module = Module::new(&context);
    let mut dead = Vec::new();
    for _ in 0..3000 {
        let fresh = arith::constant(module.builder(), 1);
        assert!(dead.last() != Some(&fresh) && dead.first() != Some(&fresh));
        fresh.defining_operation().unwrap().erase().unwrap();
        dead.push(fresh);
    }
    let live: Vec<_> = (0..3000).map(|_| arith::constant(module.builder(), 1)).collect();
    assert!(live.iter().all(|value| value.is_alive()) && dead.iter().all(|value| !value.is_alive()));
    assert_refused(DEAD, || dead[0].r#type());
}

#[test]
fn a_half_filled_builder_does_not_outlive_a_pass() {
    let context = Context::new();
    let (mut module, [one, ..]) = sample(&context);
    let half = arith::AddIOperation::builder(&context, one.location()).lhs(one.result(0));
    canonicalize(&mut module).unwrap();
    let fresh = arith::constant(module.builder(), 2);
    assert_refused(DEAD, || half.rhs(fresh).build());
}

#[test]
fn a_pass_spares_the_handles_into_other_modules() {
    let context = Context::new();
    let ((mut first, _), (second, [one, sum, _])) = (sample(&context), sample(&context));
    canonicalize(&mut first).unwrap();
    sum.set_operand(0, one.result(0));
    assert_contains(&second, "arith.addi %c1_i32, %c1_i32");
}

#[test]
fn verifying_names_an_operation_that_was_never_inserted() {
    let context = Context::new();
    let (module, [one, sum, _]) = sample(&context);
    let stray = one.deep_copy();
    sum.set_operand(1, stray.result(0));
    assert_fails("a result of a 'arith.constant' that is not part of the same IR", module.verify());
    drop(stray);
    assert_fails("'arith.constant'", module.verify());
    assert_contains(&module, "\"arith.addi\"");
    sum.set_operand(1, one.result(0));
    module.verify().unwrap();
}

#[test]
fn owners_can_be_dropped_in_any_order() {
    const COUNT: usize = 5;
    let context = Context::new();
    let here = Location::unknown(&context);
    for (order, is_unwinding) in (0..120).flat_map(|order| [(order, false), (order, true)]) {
        let (module, [_, sum, _]) = sample(&context);
        let (copy, target) = (sum.deep_copy(), Block::new(&context, &[(Type::i32(&context), here)]));
        let user = arith::AddIOperation::builder(&context, here).lhs(copy.result(0)).rhs(target.argument(0)).build();
        let branch = cf::BranchOperation::builder(&context, here).dest_operands(user.result()).dest(*target).build();
        let last = branch.as_operation();
        let mut owners: Vec<Box<dyn std::fmt::Debug>> =
            vec![Box::new(module), Box::new(copy), Box::new(target), Box::new(user), Box::new(branch)];
        let mut rest = order;
        for count in (1..=COUNT).rev() {
            let owner = owners.remove(rest % count);
            rest /= count;
            let outcome = refusal::catch(move || {
                let _owner = owner;
                assert!(!is_unwinding);
            });
            assert_eq!(outcome.is_err(), is_unwinding);
            // What is left can still be read to its end.
            if last.is_alive() {
                let copy = last.operand(0).defining_operation().unwrap().operand(0).defining_operation().unwrap();
                assert_eq!(copy.operand(1).defining_operation().unwrap().name(), "arith.constant");
            }
        }
        assert!(!last.is_alive());
    }
}

#[test]
fn operations_can_be_erased_while_iterating() {
    let context = Context::new();
    let module = Module::new(&context);
    let fill = || (0..5).for_each(|number| _ = arith::constant(module.builder(), number));
    fill();
    assert_eq!(module.body().operations().map(|operation| operation.erase().unwrap()).count(), 5);
    fill();
    assert_eq!(module.body().operations().rev().map(|operation| operation.erase().unwrap()).count(), 5);
    fill();
    module.walk(|operation| _ = operation.erase());
    assert_eq!(module.body().first_operation(), None);
}

#[test]
fn iterating_stays_in_its_block_whatever_happens_to_the_next_operation() {
    let context = Context::new();
    let elsewhere = Module::new(&context);
    for (way, is_walk) in (0..3).flat_map(|way| [(way, false), (way, true)]) {
        let module = Module::new(&context);
        let all = [0, 1, 2, 3, 4].map(|number| arith::constant(module.builder(), number).defining_operation().unwrap());
        let (mut seen, mut detached) = (Vec::new(), Vec::new());
        let visit = |operation| {
            seen.extend(OperationRef::block(operation).map(|_| operation));
            match (operation.next(), way) {
                (None, _) => {}
                (Some(next), 0) => next.erase().unwrap(),
                (Some(next), 1) => next.move_to(elsewhere.builder()).unwrap(),
                (Some(next), _) => detached.push(next.detach().unwrap()),
            }
        };
        if is_walk {
            _ = module.walk(visit)
        } else {
            module.body().operations().for_each(visit)
        }
        assert_eq!(seen, [all[0], all[2], all[4]]);
    }
}

#[test]
fn erasing_what_is_used_names_the_user() {
    let context = Context::new();
    let (module, [one, sum, _]) = sample(&context);
    assert_fails("'arith.addi' op still uses this 'arith.constant'", one.erase());
    assert_fails("'arith.addi' op still uses argument 0", sum.block().unwrap().erase_argument(0));
    module.verify().unwrap();
}

#[test]
fn a_detached_operation_is_freed_once() {
    let context = Context::new();
    let (module, [.., terminator]) = sample(&context);
    let (before, block) = (module.to_string(), terminator.block().unwrap());
    let detached = terminator.detach().unwrap();
    assert_fails("its owner frees it", terminator.erase());
    assert_fails("its owner frees it", terminator.detach());
    assert_fails("its owner frees it", terminator.move_to(block.builder()));
    assert_eq!(block.append(detached), terminator);
    assert_eq!(module.to_string(), before);
    drop(terminator.detach().unwrap());
    assert_refused(DEAD, || terminator.erase());
    assert_fails("its owner frees it", module.erase());
}

#[test]
fn nothing_goes_inside_itself_or_replaces_itself() {
    let context = Context::new();
    let (module, [one, sum, _]) = sample(&context);
    let (before, function) = (module.to_string(), sum.parent().unwrap());
    assert_fails("inside itself", function.move_to(Builder::before(sum)));
    assert_fails("a value that it defines", one.replace(one.result(0)));
    one.result(0).replace_uses(one.result(0));
    assert_eq!(module.to_string(), before);

    let copy = function.deep_copy();
    let body = copy.region(0).entry().unwrap();
    assert_refused("inside itself", || body.append(copy));
    let outer = Block::new(&context, &[]);
    let inner = outer.append(function.deep_copy()).region(0);
    assert_refused("inside itself", || inner.append(outer));
}

#[test]
fn a_value_of_another_module_stops_a_pass_on_either() {
    let context = Context::new();
    let ((mut first, [one, ..]), (mut second, [_, sum, _])) = (sample(&context), sample(&context));
    sum.set_operand(1, one.result(0));
    assert_fails("is outside this IR, yet uses a result of a 'arith.constant'", canonicalize(&mut first));
    assert_fails("not part of the same IR", canonicalize(&mut second));
    assert_fails("not part of the same IR", second.to_bytecode());
}

#[test]
fn contexts_do_not_mix() {
    let (context, other) = (Context::new(), Context::new());
    let ((mut module, [one, sum, _]), (mut foreign, [alien, ..])) = (sample(&context), sample(&other));
    let (b, before, here) = (Builder::before(sum), module.to_string(), one.location());
    assert_refused(FOREIGN, || arith::addi(b, one.result(0), alien.result(0)));
    assert_refused(FOREIGN, || arith::constant(b, Attribute::new(&other, 1)));
    assert_refused(FOREIGN, || arith::extsi(b, one.result(0), Type::i64(&other)));
    assert_refused(FOREIGN, || arith::AddIOperation::builder(&context, alien.location()));
    assert_refused(FOREIGN, || b.insert(alien.deep_copy()));
    assert_refused(FOREIGN, || b.at(alien.location()));
    assert_refused(FOREIGN, || alien.move_to(b));
    assert_refused(FOREIGN, || sum.set_operand(0, alien.result(0)));
    assert_refused(FOREIGN, || sum.set_attribute("name", Attribute::unit(&other)));
    assert_refused(FOREIGN, || sum.set_location(alien.location()));
    assert_refused(FOREIGN, || one.replace(alien.result(0)));
    assert_refused(FOREIGN, || one.result(0).replace_uses(alien.result(0)));
    assert_refused(FOREIGN, || one.result(0).set_type(Type::i64(&other)));
    assert_refused(FOREIGN, || Block::new(&context, &[(Type::i64(&other), here)]));
    assert_refused(FOREIGN, || Region::new(&context).append(Block::new(&other, &[])));
    assert_refused(FOREIGN, || module.region(0).append(Block::new(&other, &[])));
    assert_refused(FOREIGN, || Location::fused(&context, &[here, alien.location()]));
    assert_refused(FOREIGN, || OperationBuilder::new("arith.addi", here).operands(alien.result(0)).build());
    assert_refused(FOREIGN, || OperationBuilder::new("arith.addi", here).results(Type::i64(&other)).build());
    let regions = [&context, &other].map(|context| Region::from(Block::new(context, &[])));
    assert_refused(FOREIGN, || OperationBuilder::new("scf.if", here).regions(regions).build());
    assert_eq!(module.to_string(), before);

    // A pipeline belongs to no context.
    let passes = PassManager::new().add(Cse::new());
    passes.run(&mut module).and_then(|()| passes.run(&mut foreign)).unwrap();
}

#[test]
fn blocks_nest_no_deeper_than_the_limit() {
    let context = Context::new();
    let mut module = Module::new(&context);
    let flag = arith::constant(module.builder(), true);
    let mut b = module.builder();
    for _ in 1..NESTING_LIMIT {
        let mut inner = None;
        scf::when(b, flag, |b| inner = Some(b.block()));
        b = Builder::before_terminator(inner.unwrap());
    }
    assert_refused("more than 300 deep", || scf::when(b, flag, |_| {}));
    assert_eq!(module.clone().to_string().matches("scf.if").count(), NESTING_LIMIT - 1);
    canonicalize(&mut module).unwrap();
}
