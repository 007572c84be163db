//! Converts `toy` to `linalg` on tensors.

use crate::dialect::{
    shape,
    toy::{self, Operator},
};
use mlirite::{
    Builder, Context, Result,
    dialect::{
        arith, linalg, scf, tensor,
        vector::{PrintOperation, PrintPunctuation},
    },
    ir::{AffineExpression, AffineMap, OperationRef, Type, Value},
    rewrite::{Adaptor, Conversion},
};

/// Replaces each operation and type of `toy` in a module whose shapes are inferred.
pub fn lower(module: OperationRef) -> Result<()> {
    Conversion::new()
        .convert_type(|matrix: toy::MatrixType| tensor_type(matrix.context(), matrix.shape()))
        .retype_control_flow()
        .illegal_dialect("toy")
        .with(|literal: toy::LiteralOperationRef, _, b| arith::constant(b, literal.value()))
        .with(elementwise)
        .with(product)
        .with(transpose)
        .with(sum)
        .with(print)
        .apply_partial(&module)
}

fn elementwise<'c>(
    operation: toy::ElementwiseOperationRef<'c>,
    adaptor: &Adaptor<'_, 'c>,
    b: Builder<'c>,
) -> Result<Value<'c>> {
    let (lhs, rhs, result) = (operation.lhs(), operation.rhs(), shape(operation.result())?);
    let maps = [shape(lhs)?, shape(rhs)?, result].map(|operand| indexing(b.context(), operand, result));
    let generic = linalg::generic(b, [adaptor[lhs], adaptor[rhs]], empty(b, result), maps, |b, [x, y], _| {
        match operation.operator() {
            Operator::Add => arith::addf(b, x, y),
            Operator::Subtract => arith::subf(b, x, y),
            Operator::Multiply => arith::mulf(b, x, y),
            Operator::Divide => arith::divf(b, x, y),
        }
    });
    Ok(generic.results().at(0))
}

fn product<'c>(product: toy::ProductOperationRef<'c>, adaptor: &Adaptor<'_, 'c>, b: Builder<'c>) -> Result<Value<'c>> {
    let start = zeros(b, shape(product.result())?);
    Ok(linalg::matmul(b, [adaptor[product.lhs()], adaptor[product.rhs()]], start).results().at(0))
}

fn transpose<'c>(flip: toy::TransposeOperationRef<'c>, adaptor: &Adaptor<'_, 'c>, b: Builder<'c>) -> Result<Value<'c>> {
    Ok(linalg::transpose(b, adaptor[flip.input()], empty(b, shape(flip.result())?), [1, 0]).results().at(0))
}

fn sum<'c>(sum: toy::SumOperationRef<'c>, adaptor: &Adaptor<'_, 'c>, b: Builder<'c>) -> Result<Value<'c>> {
    let input = shape(sum.input())?;
    let maps = [input, [1, 1]].map(|operand| indexing(b.context(), operand, input));
    let generic = linalg::generic(b, adaptor[sum.input()], zeros(b, [1, 1]), maps, |b, x, sum| arith::addf(b, sum, x));
    Ok(generic.results().at(0))
}

fn print<'c>(print: toy::PrintOperationRef<'c>, adaptor: &Adaptor<'_, 'c>, b: Builder<'c>) -> Result<()> {
    let [rows, columns] = shape(print.input())?.map(|size| arith::constant(b, size));
    let [zero, one] = [0usize, 1].map(|index| arith::constant(b, index));
    let print_element = |b, row, column| {
        let element = tensor::extract(b, adaptor[print.input()], [row, column]);
        PrintOperation::at(b).source(element).punctuation(PrintPunctuation::NoPunctuation).insert(b);
    };
    scf::for_(b, zero, rows, one, (), |b, row, ()| {
        print_element(b, row, zero);
        scf::for_(b, one, columns, one, (), |b, column, ()| {
            PrintOperation::at(b).punctuation(PrintPunctuation::Comma).insert(b);
            print_element(b, row, column);
        });
        PrintOperation::at(b).punctuation(PrintPunctuation::NewLine).insert(b);
    });
    print.erase()
}

/// Maps two loops to an operand's element. Where the operand is smaller than a loop, it has one row or column.
fn indexing(context: &Context, operand: [usize; 2], loops: [usize; 2]) -> AffineMap<'_> {
    let first = AffineExpression::constant(context, 0);
    AffineMap::from_fn(context, |indices: [_; 2], []| {
        [0, 1].map(|axis| if operand[axis] == loops[axis] { indices[axis] } else { first })
    })
}

fn tensor_type(context: &Context, shape: [usize; 2]) -> Type<'_> {
    Type::tensor(shape, Type::f64(context))
}

fn empty(b: Builder, shape: [usize; 2]) -> Value {
    tensor::empty(b, (), tensor_type(b.context(), shape))
}

fn zeros(b: Builder, shape: [usize; 2]) -> Value {
    linalg::fill(b, arith::constant(b, 0f64), empty(b, shape)).results().at(0)
}
