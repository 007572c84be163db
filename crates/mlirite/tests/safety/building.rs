//! Mistakes in building operations. `tests/ir/building.rs` has the uses that must work.

use crate::{assert_contains, assert_fails, assert_refused, sample};
use mlirite::{
    Context,
    dialect::{arith, cf, func, vector},
    ir::{AffineMap, Attribute, Block, Location, Module, OperationBuilder, Type},
};

#[test]
fn unnamed_results_can_be_given() {
    let context = Context::new();
    let (module, f32) = (Module::new(&context), Type::f32(&context));
    let row = Type::parse(&context, "vector<4xf32>").unwrap();
    func::func(module.builder(), "dot", [row, f32], |b, [x, sum]| {
        let maps = [1, 1, 0].map(|count| AffineMap::projection(&context, 1, 0..count));
        let sum = func::call(b, "dot", [x, sum], f32).results().at(0);
        let iterators = Attribute::parse(&context, "[#vector.iterator_type<reduction>]").unwrap();
        vector::contract(b, x, x, sum, maps, iterators, f32)
    });
    module.verify().unwrap();
    assert_contains(&module, "vector<4xf32>, vector<4xf32> into f32");
}

#[test]
fn a_switch_has_any_number_of_cases() {
    for count in 0..3 {
        let context = Context::new();
        let module = Module::new(&context);
        let function = func::define(module.builder(), "f", Type::i32(&context), ());
        let b = function.entry().builder();
        let end = function.body().append(b.new_block(()));
        func::return_(end.builder(), ());
        let values = ["", "dense<0> : vector<1xi32>", "dense<[0, 1]> : vector<2xi32>"][count];
        let switch = cf::SwitchOperation::at(b).flag(function.entry().argument(0)).default_destination(end);
        let switch = switch.case_values(Attribute::parse(&context, values).ok()).case_operands(vec![vec![]; count]);
        assert_eq!(switch.case_destinations(vec![end; count]).insert(b).successors().len(), count + 1);
        module.verify().unwrap();
    }
}

#[test]
fn dialects_load_themselves_and_a_misspelt_one_is_named() {
    assert_eq!(Type::parse(&Context::new(), "!llvm.ptr").unwrap().to_string(), "!llvm.ptr");
    let context = Context::new();
    assert_fails("no dialect `airth`", context.load_dialect("airth"));
    let build = |name| OperationBuilder::new(name, Location::unknown(&context)).build();
    assert_fails("no dialect `airth`", build("airth.addi"));
    context.allow_unregistered_dialects(true);
    assert_fails("no operation `arith.add`", build("arith.add"));
    assert!(build("").is_err() && build("a.\0").is_err());
}

#[test]
fn the_dialect_of_an_attribute_checks_it() {
    let context = Context::new();
    let module = Module::new(&context);
    module.set_attribute("llvm.data_layout", "nonsense").unwrap();
    assert_fails("data layout", module.verify());
}

#[test]
fn a_refused_attribute_changes_nothing() {
    let context = Context::new();
    let text = "func.func @f(%c: i1) { cf.cond_br %c, ^end, ^end  ^end: return }";
    let module = Module::parse(&context, text).unwrap();
    let (before, branch) = (module.to_string(), module.find_all::<cf::CondBranchOperationRef>()[0]);
    assert_fails("operandSegmentSizes", branch.set_attribute("operandSegmentSizes", "three"));
    assert_fails(
        "operandSegmentSizes",
        branch.set_attribute("operandSegmentSizes", Attribute::dense_array(&context, &[1])),
    );
    assert_fails("operandSegmentSizes", branch.remove_attribute("operandSegmentSizes"));
    assert_fails("no name", branch.set_attribute("", 1));
    assert_fails("function_type", branch.parent().unwrap().set_attribute("function_type", Type::i32(&context)));
    assert_eq!(module.to_string(), before);
}

#[test]
fn an_index_past_the_end_is_refused() {
    let context = Context::new();
    let (module, [one, sum, _]) = sample(&context);
    let (before, block, value, here) = (module.to_string(), sum.block().unwrap(), one.result(0), one.location());
    for index in [2, usize::MAX] {
        assert_eq!((sum.operands().get(index), sum.results().get(index)), (None, None));
        assert!(block.arguments().slice(0..index).is_none());
        assert_refused("there is no operand", || sum.operand(index));
        assert_refused("there is no operand", || sum.set_operand(index, value));
        assert_refused("there is no result", || sum.result(index));
        assert_refused("there is no value", || sum.results().at(index));
        assert_refused("there is no region", || sum.region(index));
        assert_refused("there is no successor", || sum.successor(index));
        assert_refused("there is no successor", || sum.set_successor(index, block));
        assert_refused("there is no argument", || block.argument(index));
        assert_refused("there is no argument", || block.erase_argument(index));
        assert_refused("there is no place", || block.insert_argument(index, value.r#type(), here));
    }
    assert_refused("takes no operands", || one.set_operands(value));
    assert_refused("not in this region", || module.region(0).insert(Some(block), Block::new(&context, &[])));
    assert_eq!(module.to_string(), before);

    let mut operands = sum.operands();
    sum.set_operands(());
    assert_refused("there is no operand", || operands.next());
    assert_refused("there is no operand", || sum.cast::<arith::AddIOperationRef>().unwrap().rhs());
}
