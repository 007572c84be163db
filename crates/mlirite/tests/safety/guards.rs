//! IR on which MLIR's inference or verifier would crash, or which it would wrongly accept.

use crate::assert_fails;
use mlirite::{
    Context,
    dialect::{arith, cf, func, linalg, scf, vector},
    ir::{AffineMap, Attribute, Module, Type},
};

#[test]
fn a_reduction_over_a_missing_dimension_is_an_error() {
    for dimension in [70, 2, -1, i64::MIN] {
        let context = Context::new();
        let module = Module::new(&context);
        let matrix = Type::parse(&context, "vector<4x2xf32>").unwrap();
        func::func(module.builder(), "f", matrix, |b, x| {
            vector::multi_reduction(b, vector::CombiningKind::Add, x, x, [dimension])
        });
        let cause = format!("has no dimension {dimension}");
        assert_fails(&cause, module.verify());
        assert_fails(&cause, Module::parse(&context, &module.to_string()));
    }
}

#[test]
fn segment_sizes_that_leave_out_a_required_operand_are_an_error() {
    let context = Context::new();
    let text = "func.func @f(%c: i1) { cf.cond_br %c, ^end, ^end  ^end: return }";
    let module = Module::parse(&context, text).unwrap();
    let branch = module.find_all::<cf::CondBranchOperationRef>()[0];
    for sizes in [[0, 0, 1], [2, -1, 0], [1, i32::MAX, i32::MAX], [3, i32::MAX, i32::MAX]] {
        branch.set_attribute("operandSegmentSizes", Attribute::dense_array(&context, &sizes)).unwrap();
        assert_fails("'cf.cond_br' op", module.verify());
        assert_fails("'cf.cond_br' op", Module::parse(&context, &module.to_string()));
    }
}

#[test]
fn named_linalg_operations_refuse_what_their_body_cannot_take() {
    let context = Context::new();
    let module = Module::new(&context);
    let types = ["tensor<2x2x2xf32>", "tensor<2x2x2xindex>"].map(|text| Type::parse(&context, text).unwrap());
    func::func(module.builder(), "f", types, |b, [floats, indices]| {
        let exponential = || linalg::ElementwiseOperation::at(b).kind(linalg::ElementwiseKind::Exp);
        assert_fails("too few operands", linalg::AddOperation::at(b).outputs(floats).try_build());
        assert_fails("cannot build the body", exponential().inputs(indices).outputs(indices).try_build());
        let product = linalg::BatchMatmulOperation::at(b).inputs([indices; 2]).outputs(indices);
        assert_fails("cannot build the body", product.try_build());

        exponential().inputs(floats).outputs(floats).indexing_maps([AffineMap::identity(&context, 3); 2]).insert(b);
        linalg::add(b, [floats; 2], floats);
        linalg::batch_matmul(b, [floats; 2], floats);
    });
    module.verify().unwrap();
}

#[test]
fn inference_sees_the_regions() {
    let context = Context::new();
    let module = Module::new(&context);
    let (b, one) = (module.builder(), arith::constant(module.builder(), 1));
    let [then, otherwise] = [(); 2].map(|()| b.region((), |b, ()| _ = scf::yield_(b, one)));
    let choice = scf::IfOperation::at(b).condition(arith::constant(b, true)).then_region(then).else_region(otherwise);
    assert_eq!(choice.insert(b).results().types(), [one.r#type()]);
}
