//! The generated builders, and the closures over them.

use crate::{assert_contains, panic_message};
use mlirite::{
    Builder, Context,
    dialect::{Mixed, affine, arith, cf, func, linalg, llvm, memref, scf, sparse_tensor, tensor, vector},
    ir::{Attribute, Location, Module, Type, Value},
    mixed,
};

/// Builds a function that returns nothing, and gives its verified text.
#[track_caller]
fn text<const N: usize>(types: [&str; N], body: impl for<'c> FnOnce(Builder<'c>, [Value<'c>; N])) -> String {
    outcome(types, body).unwrap()
}

#[track_caller]
fn outcome<const N: usize>(
    types: [&str; N],
    body: impl for<'c> FnOnce(Builder<'c>, [Value<'c>; N]),
) -> mlirite::Result<String> {
    let context = Context::new();
    let module = Module::new(&context);
    func::func(module.builder(), "f", types.map(|name| Type::parse(&context, name).unwrap()), body);
    module.verify().map(|()| module.to_string())
}

#[test]
fn segment_sizes_are_automatic() {
    let allocation = text(["index"], |b, [n]| {
        memref::alloc(b, n, (), Type::memref([None, Some(4)], Type::f32(b.context())));
    });
    assert_contains(allocation, "memref.alloc(%arg0) : memref<?x4xf32>");

    let context = Context::new();
    let (module, i32) = (Module::new(&context), Type::i32(&context));
    let function = func::define(module.builder(), "f", [Type::i1(&context), i32], ());
    let (b, [flag, x]) = (function.entry().builder(), function.entry().arguments().to_array().unwrap());
    let [none, one, two] = [0, 1, 2].map(|count| function.body().append(b.new_block(vec![i32; count])));
    let branch = cf::cond_br(b, flag, x, [x, x], one, two);
    let switch = cf::SwitchOperation::at(b)
        .flag(x)
        .default_destination(none)
        .case_values(Attribute::parse(&context, "dense<[1, 2]> : vector<2xi32>").unwrap())
        .case_operands([vec![x], vec![x, x]])
        .case_destinations([one, two])
        .insert(one.builder());
    func::return_(none.builder(), ());
    func::return_(two.builder(), ());
    module.verify().unwrap();
    assert_eq!(switch.case_operands().iter().map(|list| list.len()).collect::<Vec<_>>(), [1, 2]);

    branch.set_true_dest_operands(());
    branch.set_successor(0, none);
    module.verify().unwrap();
    assert_eq!(branch.false_dest_operands().to_vec(), [x, x]);
}

#[test]
fn the_order_of_setters_does_not_matter() {
    use sparse_tensor::PushBackOperation as PushBack;
    let types = ["index", "memref<?xindex>", "index", "index"];
    let last = text(types, |b, [size, buffer, value, n]| {
        PushBack::at(b).cur_size(size).in_buffer(buffer).value(value).n(n).insert(b);
    });
    let first = text(types, |b, [size, buffer, value, n]| {
        PushBack::at(b).n(value).n(n).value(value).in_buffer(buffer).cur_size(size).insert(b);
    });
    assert_contains(&last, "push_back %arg0, %arg1, %arg2, %arg3");
    assert_eq!(first, last);
}

#[test]
fn long_segments_are_not_taken_for_short_ones() {
    text(["tensor<4xf32>", "index"], |b, [tensor, index]| {
        for [offsets, sizes] in [[1, 0], [0, 4096], [0, 0]] {
            let slice = tensor::InsertSliceOperation::at(b).source(tensor).dest(tensor);
            let slice = slice.offsets(vec![index; offsets]).sizes(vec![index; sizes]);
            let slice = slice.static_offsets([0]).static_sizes([4]).static_strides([1]).build();
            assert_eq!([slice.offsets().len(), slice.sizes().len()], [offsets, sizes]);
        }
    });
}

#[test]
fn the_last_value_given_for_an_attribute_stands() {
    text([], |b, []| {
        let start = || memref::AllocOperation::at(b).memref(Type::memref([4], Type::f32(b.context())));
        let wrong = Attribute::new(b.context(), "wide");
        assert_eq!(start().alignment(wrong).alignment(16).build().alignment(), Some(16));
        assert_eq!(start().alignment(16).alignment(None::<i64>).build().alignment(), None);
        let missing = arith::ConstantOperation::at(b).value(None::<i64>).try_build();
        assert_contains(missing.err().unwrap(), "requires the attribute 'value'");
    });
}

#[test]
fn results_are_derived_or_inferred() {
    text(["vector<4x2xf32>", "memref<4xi8>", "index"], |b, [vector, buffer, index]| {
        let types = [
            arith::cmpf(b, arith::CmpFPredicate::Olt, vector, vector),
            memref::load(b, buffer, index),
            vector::extract(b, vector, [1]),
            arith::constant(b, 1.5f32),
        ];
        assert_eq!(types.map(|value| value.r#type().to_string()), ["vector<4x2xi1>", "i8", "vector<2xf32>", "f32"]);
    });
}

#[test]
fn ill_typed_operands_are_errors_at_the_rust_line() {
    let mut line = 0;
    let error = outcome(["i32", "i64"], |b, [x, y]| (_, line) = (arith::addi(b, x, y), line!())).unwrap_err();
    assert_contains(error, &format!("building.rs:{line}:"));
    text(["i32"], |b, [x]| {
        assert_contains(panic_message(|| vector::extract(b, x, [0])), "must be vector, but got 'i32'");
        assert_contains(panic_message(|| memref::load(b, x, ())), "building.rs");
    });
}

#[test]
fn native_properties_read_back() {
    let printed = text(["i32", "!llvm.ptr"], |b, [x, pointer]| {
        let flags = llvm::IntegerOverflowFlags::NSW;
        let sum = llvm::AddOperation::at(b).lhs(x).rhs(x).overflow_flags(flags).build();
        assert_eq!(sum.overflow_flags(), flags);
        b.insert(sum);
        let address = llvm::GEPOperation::at(b).res(pointer.r#type()).base(pointer).raw_constant_indices([1]);
        address.elem_type(x.r#type()).no_wrap_flags(llvm::GEPNoWrapFlags::INBOUNDS).insert(b);
    });
    assert_contains(&printed, "overflow<nsw>");
    assert_contains(&printed, "getelementptr inbounds");
}

#[test]
fn attributes_are_checked_when_built_and_later() {
    text(["i32"], |b, [x]| {
        use arith::IntegerOverflowFlags as Flags;
        let string = Attribute::new(b.context(), "nsw");
        let error = arith::AddIOperation::at(b).lhs(x).rhs(x).overflow_flags(string).try_build().unwrap_err();
        assert_contains(error, "overflowFlags");

        let sum = arith::addi(b, x, x).defined_by::<arith::AddIOperationRef>().unwrap();
        assert_contains(sum.set_attribute("overflowFlags", "nsw").unwrap_err(), "overflowFlags");
        sum.set_overflow_flags(Flags::NSW | Flags::NUW).unwrap();
        assert_eq!(sum.overflow_flags(), Flags::NSW | Flags::NUW);
        sum.remove_attribute("overflowFlags").unwrap();
        assert_eq!(sum.overflow_flags(), Flags::NONE);

        let constant = arith::constant(b, 1).defining_operation().unwrap();
        assert_contains(constant.remove_attribute("value").unwrap_err(), "requires the attribute `value`");
    });
}

#[test]
fn named_linalg_operations_get_their_body() {
    text(["tensor<4x4xf32>", "tensor<4x4xvector<2xf32>>"], |b, [matrix, odd]| {
        let product = linalg::matmul(b, [matrix, matrix], matrix);
        assert_eq!(product.results().types(), [matrix.r#type()]);
        let names: Vec<_> = product.region().entry().unwrap().operations().map(|inner| inner.name()).collect();
        assert_eq!(names, ["arith.mulf", "arith.addf", "linalg.yield"]);
        assert!(linalg::MatmulOperation::at(b).inputs([odd, odd]).outputs(matrix).try_build().is_err());
        assert!(linalg::MatmulOperation::at(b).inputs(matrix).try_build().is_err());
    });
}

#[test]
fn loops_get_their_terminator() {
    text(["index"], |b, [n]| {
        let body = b.region(n.r#type(), |_, _| {});
        let repeat = scf::ForOperation::at(b).lower_bound(n).upper_bound(n).step(n).region(body).insert(b);
        assert_eq!(repeat.region().entry().unwrap().terminator().unwrap().name(), "scf.yield");
    });
}

#[test]
fn closures_build_control_flow() {
    let printed = text(["i1", "index"], |b, [flag, n]| {
        let [x, y] = scf::if_(b, flag, |_| [n, n], |b| [arith::addi(b, n, n), n]);
        scf::when(b, flag, |b| affine::for_(b, 0, 8, 2, (), |_, _, ()| ()));
        scf::while_(b, x, |b, x| arith::cmpi(b, arith::CmpIPredicate::Slt, x, y), |b, x| arith::addi(b, x, n));
    });
    assert_contains(printed, "affine.for %arg2 = 0 to 8 step 2");
}

#[test]
fn slices_take_constants_and_values() {
    let printed = text(["tensor<8x8xf32>", "index"], |b, [matrix, row]| {
        let result = Type::tensor([1, 8], Type::f32(b.context()));
        let slice = tensor::extract_slice(b, matrix, mixed![row, 0], [1, 8], [1, 1], result);
        let slice = slice.defined_by::<tensor::ExtractSliceOperationRef>().unwrap();
        assert_eq!(slice.mixed_offsets(), [Mixed::Value(row), Mixed::Constant(0)]);
    });
    assert_contains(printed, "%arg0[%arg1, 0] [1, 8] [1, 1]");
}

#[test]
fn a_builder_can_give_its_own_location() {
    text(["i32"], |b, [x]| {
        let location = Location::new(b.context(), "source.toy", 3, 4);
        assert_eq!(arith::addi(b.at(location), x, x).location(), location);
    });
}
