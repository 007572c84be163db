//! Dialect conversion.
#![forbid(unsafe_code)]

use crate::{assert_contains, assert_ir, named, parse};
use mlirite::{
    Context,
    dialect::{
        arith::{self, AddFOperationRef, AddIOperationRef, MulFOperationRef, SubIOperationRef},
        builtin::UnrealizedConversionCastOperationRef as Cast,
        func::FuncOperationRef,
    },
    ir::{FloatType, OperationRef, TupleType, Type},
    rewrite::{Conversion, Pattern},
};

const SUM: &str = "func.func @f(%x: f16) -> f16 {
    %y = arith.addf %x, %x : f16
    %z = arith.mulf %y, %x : f16
    return %z : f16
}";

/// Converts `f16` to `i32`, and knows what to do with a sum.
fn to_integers(context: &Context) -> Conversion<'_> {
    Conversion::new()
        .map_type(Type::f16(context), Type::i32(context))
        .illegal::<AddFOperationRef>()
        .with(|sum: AddFOperationRef, adaptor, b| arith::addi(b, adaptor[sum.lhs()], adaptor[sum.rhs()]))
}

#[test]
fn casts_join_what_is_converted_to_what_is_not_until_a_later_conversion() {
    let context = Context::new();
    let module = parse(&context, SUM);
    to_integers(&context).apply_partial(&module).unwrap();
    assert_ir(
        &module,
        "func.func @f(%x: f16) -> f16 {
            %a = builtin.unrealized_conversion_cast %x : f16 to i32
            %b = arith.addi %a, %a : i32
            %y = builtin.unrealized_conversion_cast %b : i32 to f16
            %z = arith.mulf %y, %x : f16
            return %z : f16
        }",
    );
    let rest = to_integers(&context).with(|_: MulFOperationRef, adaptor, b| arith::muli(b, adaptor[0], adaptor[1]));
    rest.retype_control_flow().illegal::<Cast>().apply_partial(&module).unwrap();
    let body = "%y = arith.addi %x, %x : i32  %z = arith.muli %y, %x : i32  return %z : i32";
    assert_ir(&module, &format!("func.func @f(%x: i32) -> i32 {{ {body} }}"));
}

/// Each `T` is a type to convert, and each `%t…` a value of it.
const CONTROL_FLOW: &str = "
    func.func private @external(i1, T {my.note}) -> (T, i1)
    func.func @f(%t0: T, %c: i1, %n: index, %k: i32) -> (T) {
        %t1, %d = call @external(%c, %t0) : (i1, T) -> (T, i1)
        %g = func.constant @external : (i1, T) -> (T, i1)
        %t2, %e = call_indirect %g(%d, %t1) : (i1, T) -> (T, i1)
        %t3, %m = scf.for %i = %n to %n step %n iter_args(%t4 = %t2, %j = %n) -> (T, index) {
            %t5 = scf.if %e -> (T) { scf.yield %t4 : T } else { scf.yield %t0 : T }
            scf.yield %t5, %i : T, index
        } {my.mark}
        %t6 = scf.while (%t7 = %t3) : (T) -> (T) { scf.condition(%c) %t7 : T } do { ^body(%t8: T): scf.yield %t8 : T }
        cf.cond_br %c, ^middle(%t6, %m : T, index), ^end(%t0 : T)
    ^end(%t9: T):
        return %t9 : T
    ^middle(%ta: T, %l: index):
        cf.switch %k : i32, [default: ^end(%ta : T), 1: ^middle(%t0, %l : T, index), 2: ^end(%t1 : T)]
    }";

#[test]
fn one_type_becomes_another_through_control_flow() {
    let context = Context::new();
    let module = parse(&context, &CONTROL_FLOW.replace('T', "f16"));
    to_integers(&context).retype_control_flow().apply_full(&module).unwrap();
    assert_ir(&module, &CONTROL_FLOW.replace('T', "i32"));
}

#[test]
fn one_type_becomes_two_through_control_flow() {
    let context = Context::new();
    let module = parse(&context, &CONTROL_FLOW.replace('T', "tuple<i8, f32>"));
    let flatten = Conversion::new().convert_type(|tuple: TupleType| tuple.elements());
    flatten.retype_control_flow().apply_full(&module).unwrap();

    let mut expected = CONTROL_FLOW.replace("T {my.note}", "i8 {my.note}, f32 {my.note}");
    expected = expected.replace("%t4 = %t2", "%u4 = %u2, %v4 = %v2").replace("%t7 = %t3", "%u7 = %u3, %v7 = %v3");
    for id in "0123456789a".chars() {
        expected = expected.replace(&format!("%t{id}: T"), &format!("%u{id}: i8, %v{id}: f32"));
        expected = expected.replace(&format!("%t{id}"), &format!("%u{id}, %v{id}"));
    }
    assert_ir(&module, &expected.replace('T', "i8, f32"));
}

#[test]
fn a_type_can_vanish() {
    let context = Context::new();
    let text = "func.func @f(%x: i8, %t: none) -> (none, i8) {
        %r:2 = call @f(%x, %t) : (i8, none) -> (none, i8)
        return %r#0, %r#1 : none, i8
    }";
    let module = parse(&context, text);
    Conversion::new().map_type(Type::none(&context), ()).retype_control_flow().apply_full(&module).unwrap();
    assert_ir(&module, "func.func @f(%x: i8) -> i8 { %r = call @f(%x) : (i8) -> i8  return %r : i8 }");
}

#[test]
fn a_pattern_gets_and_gives_all_the_parts_of_a_value() {
    let context = Context::new();
    let module = parse(&context, SUM.replace("mulf", "addf").as_str());
    let i8 = Type::i8(&context);
    Conversion::new()
        .convert_type(|float: FloatType| (float.width() == 16).then_some([i8, i8]))
        .retype_control_flow()
        .with(|sum: AddFOperationRef, adaptor, b| {
            assert_eq!(adaptor.result_types(), [i8, i8]);
            [0, 1].map(|half| arith::addi(b, adaptor.parts(sum.lhs())[half], adaptor.parts(sum.rhs())[half]))
        })
        .apply_partial(&module)
        .unwrap();
    assert_ir(
        &module,
        "func.func @f(%x: i8, %y: i8) -> (i8, i8) {
            %a = arith.addi %x, %x : i8  %b = arith.addi %y, %y : i8
            %c = arith.addi %a, %x : i8  %d = arith.addi %b, %y : i8
            return %c, %d : i8, i8
        }",
    );
}

#[test]
fn a_user_that_comes_before_its_definition_is_converted_too() {
    let context = Context::new();
    let text = "func.func @f(%x: T) -> T {
        cf.br ^first
    ^second: %z = OPERATION %y, %y : T  return %z : T
    ^first: %y = OPERATION %x, %x : T  cf.br ^second
    }";
    let module = parse(&context, &text.replace("OPERATION", "arith.addf").replace('T', "f16"));
    to_integers(&context).retype_control_flow().apply_partial(&module).unwrap();
    assert_ir(&module, &text.replace("OPERATION", "arith.addi").replace('T', "i32"));
}

#[test]
fn failure_names_each_operation_left_and_where_it_was_made() {
    let context = Context::new();
    let module = parse(&context, SUM);
    let conversion = to_integers(&context).retype_control_flow().illegal::<AddIOperationRef>();
    let line = include_str!("conversion.rs").lines().position(|line| line.contains(".with(")).unwrap() + 1;
    let error = conversion.with(|_: MulFOperationRef, _, _| ()).apply_full(&module).unwrap_err();
    let lines = Vec::from_iter(error.to_string().lines().map(String::from));
    assert_eq!(lines[0], "2 operations could not be converted");
    assert_eq!(lines[1], "<text>:2:10: error: 'arith.addi' op is illegal, and there is no pattern for it");
    assert_contains(&lines[2], &format!("note: this is the work of the pattern at {}:{line}", file!()));
    assert_eq!(lines[3], "<text>:3:10: error: 'arith.mulf' op is not known to be legal, and no pattern matched it");
    module.verify().unwrap();
}

#[test]
fn legality_can_be_dynamic_and_the_narrowest_rule_decides() {
    let context = Context::new();
    let text = "func.func @f(%x: i8, %y: i16) { arith.addi %x, %x : i8  arith.addi %y, %y : i16  return }";
    let module = parse(&context, text);
    Conversion::new()
        .legal_if(|sum: AddIOperationRef| sum.result().r#type() == Type::i8(&context))
        .legal::<arith::XOrIOperationRef>()
        .illegal_dialect("arith")
        .legal_if(|other: OperationRef| other.name().starts_with("func."))
        .with_pattern(Pattern::new(|old: SubIOperationRef, b| arith::xori(b, old.lhs(), old.rhs())))
        .with(|_: AddIOperationRef, adaptor, b| arith::subi(b, adaptor[0], adaptor[1]))
        .apply_full(&module)
        .unwrap();
    assert_ir(&module, &text.replace("addi %y", "xori %y"));
}

#[test]
fn materializations_replace_the_casts_that_remain() {
    let context = Context::new();
    let module = parse(&context, SUM);
    let conversion = to_integers(&context).illegal::<Cast>();
    assert_contains(conversion.apply_partial(&module.clone()).unwrap_err(), "no materialization took its place");
    let real = conversion.materialize(|cast, b| {
        let (value, r#type) = (cast.operand(0), cast.result(0).r#type());
        if r#type.is::<FloatType>() { arith::sitofp(b, value, r#type) } else { arith::fptosi(b, value, r#type) }
    });
    real.apply_partial(&module).unwrap();
    assert_eq!(["arith.fptosi", "arith.sitofp"].map(|name| named(&module, name).len()), [1, 1]);
}

#[test]
fn a_function_is_converted_in_place() {
    let context = Context::new();
    let module = parse(&context, &SUM.replace("mulf", "addf"));
    let function = module.find_all::<FuncOperationRef>()[0];
    to_integers(&context).retype_control_flow().apply_partial(&function).unwrap();
    assert_eq!(function.signature().to_string(), "(i32) -> i32");
}

#[test]
fn mistakes_are_errors() {
    let context = Context::new();
    let refusal = |conversion| Conversion::apply_partial(&conversion, &parse(&context, SUM)).unwrap_err();
    assert_contains(refusal(Conversion::new().illegal_dialect("airth")), "there is no dialect `airth`");
    assert_contains(refusal(to_integers(&context).retype::<FuncOperationRef>()), "the conversion left invalid IR");
    let endless = Conversion::new().with(|old: AddFOperationRef, _, b| b.insert(old.deep_copy())).iteration_limit(1);
    assert_contains(refusal(endless), "keeps firing");
    let greedy = to_integers(&context).with(|_: MulFOperationRef, adaptor, _| [adaptor[0]; 3]);
    assert_contains(refusal(greedy), "has results that become 1 values, not 3");
}
