//! Tensors under upstream's own pipelines, which know nothing of how calls are made.

use crate::{assert_error, jit_with};
use mlirite::{
    Result,
    execution::{Buffer, Compiler, Csc, CscBuffer, Csr, CsrBuffer, Engine, SparseVector, SparseVectorBuffer, View},
};

const DENSE: &str = "one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,convert-scf-to-cf,\
    expand-strided-metadata,convert-to-llvm,reconcile-unrealized-casts";

#[test]
fn a_tensor_argument_is_never_written() -> Result<()> {
    let text = "func.func @set(%t: tensor<?x2xf32> {bufferization.writable = true}, %x: f32) -> tensor<?x2xf32> {
        %one = arith.constant 1 : index
        %new = tensor.insert %x into %t[%one, %one] : tensor<?x2xf32>
        return %new : tensor<?x2xf32>
    }";
    let engine = jit_with(Compiler::new().lowering(DENSE), text)?;
    let data = [1.0, 2.0, 3.0, 4.0];
    let first = unsafe { engine.function::<(&[f32], f32), Buffer<f32>>("set")?.call((&data, 9.0)) }?;
    let second = unsafe { engine.function::<(&Buffer<f32>, f32), Buffer<f32>>("set")?.call((&first, 8.0)) }?;
    let transposed = View::strided(&data, 0, [2, 2], [1, 2])?;
    let third = unsafe { engine.function::<(View<f32, 2>, f32), Buffer<f32>>("set")?.call((transposed, 7.0)) }?;
    assert_eq!((data, first.shape()), ([1.0, 2.0, 3.0, 4.0], &[2, 2][..]));
    assert_eq!([&*first, &second, &third], [[1.0, 2.0, 3.0, 9.0], [1.0, 2.0, 3.0, 8.0], [1.0, 3.0, 2.0, 7.0]]);
    assert_error(engine.function::<(&mut [f32], f32), Buffer<f32>>("set"), &["a tensor is never written"]);
    Ok(())
}

/// Compiles `@add`, the sum of two sparse tensors.
fn sparse_sum(shape: &str, encoding: &str) -> Result<Engine> {
    let tensor = format!("tensor<{shape}xf64, #sparse_tensor.encoding<{{ map = {encoding} }}>>");
    let dynamic = shape.split('x').enumerate().filter(|(_, size)| *size == "?").map(|(index, _)| index);
    let (mut sizes, mut names) = (String::new(), Vec::new());
    for index in dynamic {
        sizes +=
            &format!("%c{index} = arith.constant {index} : index %n{index} = tensor.dim %a, %c{index} : {tensor}\n");
        names.push(format!("%n{index}"));
    }
    let text = format!(
        "func.func @add(%a: {tensor}, %b: {tensor}) -> {tensor} {{
            {sizes} %empty = tensor.empty({}) : {tensor}
            %sum = linalg.add ins(%a, %b : {tensor}, {tensor}) outs(%empty : {tensor}) -> {tensor}
            return %sum : {tensor}
        }}",
        names.join(", ")
    );
    jit_with(Compiler::new().lowering("sparsifier{enable-runtime-library=false}"), &text)
}

const ROWS: &str = "(i, j) -> (i : dense, j : compressed), posWidth = 64, crdWidth = 32";
const COLUMNS: &str = "(i, j) -> (j : dense, i : compressed)";

#[test]
fn csr_matrices_cross_both_ways() -> Result<()> {
    type Matrix<'a> = Csr<'a, f64, u32, u64>;
    let engine = sparse_sum("?x3", ROWS)?;
    let add = engine.function::<(Matrix, Matrix), CsrBuffer<f64, u32, u64>>("add")?;
    let a = Csr::new([2, 3], &[0, 2, 2], &[0, 2], &[1.0, 2.0])?;
    let b = Csr::new([2, 3], &[0, 1, 2], &[2, 1], &[10.0, 20.0])?;
    let sum = unsafe { add.call((a, b)) }?;
    assert_eq!(sum.view(), Csr::new([2, 3], &[0, 2, 3], &[0, 2, 1], &[1.0, 12.0, 20.0])?);
    assert_eq!(unsafe { add.call((sum.view(), a)) }?.view().values(), [2.0, 14.0, 20.0]);
    let empty = Csr::new([2, 3], &[0, 0, 0], &[], &[])?;
    assert_eq!(unsafe { add.call((empty, empty)) }?.view(), empty);

    assert_error(unsafe { add.call((a, Csr::new([2, 4], &[0, 0, 0], &[], &[])?)) }, &["argument #1", "[2, 4]"]);
    assert_error(
        engine.function::<(Csr<f64>, Matrix), ()>("add"),
        &["its coordinates have 32 bits and its positions 64"],
    );
    assert_error(engine.function::<(Csc<f64, u32, u64>, Matrix), ()>("add"), &["does not fit argument #0"]);
    assert_error(engine.dynamic_function("add"), &["sparse"]);
    Ok(())
}

#[test]
fn csc_matrices_and_vectors_cross_both_ways() -> Result<()> {
    let engine = sparse_sum("?x?", COLUMNS)?;
    let a = Csc::new([3, 2], &[0, 2, 3], &[0, 2, 1], &[1.0, 2.0, 3.0])?;
    let sum = unsafe { engine.function::<(Csc<f64>, Csc<f64>), CscBuffer<f64>>("add")?.call((a, a)) }?;
    assert_eq!(sum.view(), Csc::new([3, 2], &[0, 2, 3], &[0, 2, 1], &[2.0, 4.0, 6.0])?);

    let engine = sparse_sum("?", "(i) -> (i : compressed)")?;
    let add = engine.function::<(SparseVector<f64>, SparseVector<f64>), SparseVectorBuffer<f64>>("add")?;
    let sum = unsafe {
        add.call((SparseVector::new(9, &[1, 8], &[1.0, 2.0])?, SparseVector::new(9, &[0, 8], &[3.0, 4.0])?))
    }?;
    assert_eq!(sum.view(), SparseVector::new(9, &[0, 1, 8], &[3.0, 1.0, 6.0])?);
    Ok(())
}

#[cfg(feature = "sprs")]
#[test]
fn sprs_matrices_and_their_slices_cross() -> Result<()> {
    use sprs::{CsMatI, CsMatViewI};
    type Matrix<'a> = CsMatViewI<'a, f64, u32, u64>;
    let engine = sparse_sum("?x?", ROWS)?;
    let add = engine.function::<(Matrix, Matrix), CsrBuffer<f64, u32, u64>>("add")?;
    let whole = CsMatI::new((3, 4), vec![0, 2, 3, 5], vec![0, 3, 1, 1, 2], vec![1.0, 2.0, 3.0, 4.0, 5.0]);
    let (top, bottom) = (whole.slice_outer(..2), whole.slice_outer(1..));
    assert_eq!(unsafe { add.call((top, bottom)) }?.as_sprs().to_owned(), &top + &bottom);
    assert_error(unsafe { add.call((whole.view(), whole.transpose_view())) }, &["argument #1", "a CSC matrix"]);
    Ok(())
}
