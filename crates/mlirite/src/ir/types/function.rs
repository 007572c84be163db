//! The type of a function.

use super::Type;
use crate::{Context, ir::List, raw};

subtype! {
    /// The inputs and results of a function.
    FunctionType: Type, raw::Type::is_function
}

impl<'c> FunctionType<'c> {
    /// Creates a function type.
    #[track_caller]
    pub fn new(context: &'c Context, inputs: impl List<Type<'c>>, results: impl List<Type<'c>>) -> Self {
        let raw_inputs = Type::all_raw_in(inputs.into_slice().as_ref(), context);
        let raw_results = Type::all_raw_in(results.into_slice().as_ref(), context);
        Self(Type::wrap(context, raw::Type::function(context.raw(), &raw_inputs, &raw_results)))
    }

    /// Returns the types that it takes.
    pub fn inputs(self) -> Vec<Type<'c>> {
        (0..self.raw.function_input_count()).map(|at| Type::wrap(self.context, self.raw.function_input(at))).collect()
    }

    /// Returns the types that it gives.
    pub fn results(self) -> Vec<Type<'c>> {
        (0..self.raw.function_result_count()).map(|at| Type::wrap(self.context, self.raw.function_result(at))).collect()
    }
}
