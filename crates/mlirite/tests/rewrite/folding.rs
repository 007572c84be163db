//! MLIR's folders, in the dialects whose folders look furthest.
#![cfg(feature = "cpu")]
#![forbid(unsafe_code)]

use crate::{assert_contains, assert_ir, named, parse, vandal::vandalize};
use mlirite::{
    Context,
    dialect::{linalg, tensor},
    ir::{Attribute, OperationRef, Type},
    rewrite::Patterns,
};

const KERNELS: &str = "
#id = affine_map<(i, j) -> (i, j)>
func.func @structured(%t: tensor<4x1xindex>, %n: index) -> (tensor<?x1xindex>, index) {
    %zero = arith.constant 0 : index
    %r = linalg.generic {indexing_maps = [#id], iterator_types = [\"parallel\", \"parallel\"]} outs(%t : tensor<4x1xindex>) {
    ^body(%old: index):
        %i = linalg.index 0 : index
        %j = linalg.index 1 : index
        %sum = arith.addi %i, %j : index
        linalg.yield %sum : index
    } -> tensor<4x1xindex>
    %c = tensor.cast %r : tensor<4x1xindex> to tensor<?x1xindex>
    %d = tensor.dim %c, %zero : tensor<?x1xindex>
    %e = tensor.extract %c[%n, %zero] : tensor<?x1xindex>
    %s = arith.muli %d, %e : index
    return %c, %s : tensor<?x1xindex>, index
}
func.func @loops(%m: memref<8xf32>, %x: f32, %c: i1, %n: index) -> f32 {
    %true = arith.constant true
    %v = memref.cast %m : memref<8xf32> to memref<?xf32>
    %a = affine.for %i = 0 to 8 iter_args(%y = %x) -> f32 {
        %k = affine.apply affine_map<(i)[n] -> (i + n)>(%i)[%n]
        %z = affine.load %v[%k] : memref<?xf32>
        %w = arith.addf %y, %z : f32
        affine.yield %w : f32
    }
    %not = arith.xori %c, %true : i1
    %b = scf.if %not -> f32 { scf.yield %a : f32 } else { memref.store %a, %v[%n] : memref<?xf32>  scf.yield %x : f32 }
    cf.cond_br %c, ^end(%a : f32), ^end(%b : f32)
^end(%r: f32):
    return %r : f32
}
func.func @vectors(%v: vector<4xf32>, %x: f32, %y: f32) -> (f32, f32) {
    %all = arith.constant dense<true> : vector<4xi1>
    %a = vector.insert %x, %v[0] : f32 into vector<4xf32>
    %b = vector.insert %y, %a[1] : f32 into vector<4xf32>
    %first = vector.extract %b[0] : f32 from vector<4xf32>
    %sum = vector.mask %all { vector.reduction <add>, %b : vector<4xf32> into f32 } : vector<4xi1> -> f32
    return %first, %sum : f32, f32
}";

#[test]
fn folders_that_move_operations_or_change_them_in_place() {
    let context = Context::new();
    let module = parse(&context, KERNELS);
    Patterns::new().apply(&module).unwrap();
    let names = ["vector.mask", "vector.reduction", "vector.extract", "memref.cast", "arith.xori", "linalg.index"];
    assert_eq!(names.map(|name| named(&module, name).len()), [0, 1, 0, 0, 0, 1]);
    assert_ir(&module, &module.to_string());
}

/// The folder of `linalg.index` reads its parent's loop bounds, with no check of the dimension.
#[test]
fn an_operation_that_its_parent_made_invalid_is_not_folded() {
    let context = Context::new();
    let module = parse(&context, KERNELS);
    let patterns = Patterns::new().with(|generic: linalg::GenericOperationRef, b| {
        if !generic.is_used() {
            return Ok(());
        }
        let (parse, r#type) = (|text| Attribute::parse(&context, text), "tensor<index>");
        let output = tensor::empty(b, (), Type::parse(&context, r#type)?);
        generic.result(0).replace_uses(generic.operand(0));
        generic.set_operand(0, output);
        generic.result(0).set_type(output.r#type());
        generic.set_attribute("indexing_maps", parse("[affine_map<() -> ()>]")?)?;
        generic.set_attribute("iterator_types", parse("[]")?)
    });
    assert_contains(patterns.dead_code_removal(false).apply(&module).unwrap_err(), "linalg.index");
}

/// The folder of `vector.extract` follows a chain of insertions to its end.
#[test]
fn a_circle_through_untouched_operations_is_not_folded() {
    let context = Context::new();
    let module = parse(&context, &KERNELS.replace("%b[0]", "%b[2]"));
    let [first, second] = named(&module, "vector.insert")[..] else { panic!() };
    let patterns = Patterns::new().with(|insert: OperationRef, _| {
        (insert == second && first.operand(1) != second.result(0)).then(|| first.set_operand(1, second.result(0)))
    });
    assert_contains(patterns.apply(&module).unwrap_err(), "uses its own result");
}

#[test]
fn random_edits_end_in_an_error_or_in_valid_ir() {
    let context = Context::new();
    let original = parse(&context, KERNELS);
    let failures = (0..400).filter(|&seed| vandalize(&original.clone(), seed).is_err()).count();
    assert!((100..390).contains(&failures), "{failures} runs failed");
}
