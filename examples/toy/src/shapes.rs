//! Shape inference. A function is copied for each list of shapes that it is called with.

use crate::{
    NESTING_LIMIT,
    dialect::{shape, toy},
};
use mlirite::{
    Result,
    dialect::func::{CallOperationRef, FuncOperationRef},
    ir::{FunctionType, OperationRef, ShapedType, SymbolAttribute, SymbolTable},
};
use std::collections::HashMap;

/// Gives a shape to each matrix that `main` can reach, and erases the functions that were written without shapes.
pub fn infer_shapes(module: OperationRef) -> Result<()> {
    let functions = module.find_all::<FuncOperationRef>();
    let (main, originals): (Vec<_>, Vec<_>) = functions.into_iter().partition(|function| function.sym_name() == "main");
    let main = *main.first().ok_or_else(|| module.error("has no function `main`"))?;
    Inference { symbols: SymbolTable::new(module), copies: HashMap::new() }.function(main, 0)?;
    originals.into_iter().try_for_each(|function| function.erase())
}

struct Inference<'c> {
    symbols: SymbolTable<'c>,
    /// Each copy by its name, with how deep the calls in it nest.
    copies: HashMap<String, (FuncOperationRef<'c>, usize)>,
}

impl<'c> Inference<'c> {
    /// Infers the shapes in a function that is `depth` calls from `main`. Returns how deep the calls in it nest.
    fn function(&mut self, function: FuncOperationRef<'c>, depth: usize) -> Result<usize> {
        let body = function.body().entry().ok_or_else(|| function.error("has no body"))?;
        let mut height = 0;
        for operation in body.operations() {
            if let Some(call) = operation.cast::<CallOperationRef>() {
                height = height.max(self.call(call, depth + 1)? + 1);
            } else if let Some([rows, columns]) = result_shape(operation)? {
                let matrix = toy::MatrixType::new(operation.context(), rows as u64, columns as u64);
                operation.result(0).set_type(matrix.map_err(|error| operation.location().error(error.to_string()))?);
            } else if operation.is_terminator() {
                let (inputs, results) = (body.arguments().types(), operation.operands().types());
                function.set_function_type(FunctionType::new(function.context(), inputs, results))?;
            }
        }
        Ok(height)
    }

    /// Points a call at the copy for its arguments' shapes. Returns how deep the calls in that copy nest.
    fn call(&mut self, call: CallOperationRef<'c>, depth: usize) -> Result<usize> {
        // The dots keep the name apart from those of the program and of the C library.
        let mut name = format!("toy.{}", String::from_utf8_lossy(call.callee().name().as_bytes()));
        for argument in call.operands() {
            let [rows, columns] = shape(argument)?;
            name += &format!(".{rows}x{columns}");
        }
        let known = self.copies.get(&name).copied();
        if depth + known.map_or(0, |(_, height)| height) > NESTING_LIMIT {
            return Err(call.location().error(format!("calls nest more than {NESTING_LIMIT} deep")));
        }
        let (copy, height) = match known {
            Some(known) => known,
            None => {
                let copy = self.copy_callee(call, &name)?;
                let height = self.function(copy, depth);
                (copy, height.map_err(|error| error.with_note(call.location().position(), "in this call"))?)
            }
        };
        self.copies.insert(name, (copy, height));
        call.set_callee(SymbolAttribute::new(call.context(), copy.sym_name()))?;
        call.results().zip(copy.signature().results()).for_each(|(result, matrix)| result.set_type(matrix));
        Ok(height)
    }

    fn copy_callee(&mut self, call: CallOperationRef<'c>, name: &str) -> Result<FuncOperationRef<'c>> {
        let original =
            self.symbols.get(call.callee().name()).and_then(|symbol| symbol.region(0).entry().map(|_| symbol));
        let copy = original.ok_or_else(|| call.error("calls a function that has no body"))?.deep_copy();
        copy.set_attribute("sym_name", name)?;
        let copy: FuncOperationRef = self.symbols.insert(copy)?.cast().expect("`func.call` calls a `func.func`");
        for (parameter, argument) in copy.entry().arguments().zip(call.operands()) {
            parameter.set_type(argument.r#type());
        }
        Ok(copy)
    }
}

/// Returns the shape of an operation's result, or `None` if it makes no matrix.
fn result_shape(operation: OperationRef) -> Result<Option<[usize; 2]>> {
    let mismatch = |verb: &str, [a, b]: [usize; 2], [c, d]: [usize; 2]| {
        Err(operation.location().error(format!("cannot {verb} a {a}x{b} matrix and a {c}x{d} matrix")))
    };
    Ok(Some(if let Some(literal) = operation.cast::<toy::LiteralOperationRef>() {
        let sizes = literal.value().r#type().cast::<ShapedType>().and_then(|shaped| shaped.static_shape());
        sizes.and_then(|sizes| sizes.try_into().ok()).ok_or_else(|| literal.error("needs two dimensions"))?
    } else if let Some(elementwise) = operation.cast::<toy::ElementwiseOperationRef>() {
        let (lhs, rhs) = (shape(elementwise.lhs())?, shape(elementwise.rhs())?);
        if lhs.into_iter().zip(rhs).any(|(left, right)| left != right && left != 1 && right != 1) {
            return mismatch(&elementwise.operator().to_string(), lhs, rhs);
        }
        [lhs[0].max(rhs[0]), lhs[1].max(rhs[1])]
    } else if let Some(product) = operation.cast::<toy::ProductOperationRef>() {
        let (lhs, rhs) = (shape(product.lhs())?, shape(product.rhs())?);
        if lhs[1] != rhs[0] {
            return mismatch("take the product of", lhs, rhs);
        }
        [lhs[0], rhs[1]]
    } else if let Some(transpose) = operation.cast::<toy::TransposeOperationRef>() {
        let [rows, columns] = shape(transpose.input())?;
        [columns, rows]
    } else if operation.is::<toy::SumOperationRef>() {
        [1, 1]
    } else {
        return Ok(None);
    }))
}
