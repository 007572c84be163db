//! Affine expressions, and the maps and sets that are made of them.

mod expression;
mod map;
mod set;

pub use self::{expression::*, map::*, set::*};

use crate::{Context, Error, Result, ir::Few, raw};

/// The most dimensions, or symbols, that a map or a set can have.
const MAXIMUM_INPUTS: usize = 1 << 20;

/// Checks that expressions belong to a context, and use no more dimensions and symbols than there are.
#[track_caller]
fn checked(
    context: &Context,
    dimensions: usize,
    symbols: usize,
    expressions: &[AffineExpression],
) -> Result<Few<raw::AffineExpression>> {
    if dimensions.max(symbols) > MAXIMUM_INPUTS {
        return Err(Error::new(format!("there can be at most {MAXIMUM_INPUTS} dimensions, and as many symbols")));
    }
    let mut raws = Few::new();
    for &expression in expressions {
        raws.push(expression.raw_in(context));
        let (used_dimensions, used_symbols) = expression.input_counts();
        if used_dimensions > dimensions || used_symbols > symbols {
            return Err(Error::new(format!(
                "`{expression}` needs more than {dimensions} dimensions and {symbols} symbols"
            )));
        }
    }
    Ok(raws)
}
