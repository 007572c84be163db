//! The loops that the sparsifier makes.

use super::body;
use crate::{
    Result,
    cpu::{
        edit::{before, copy_block},
        index,
        number::number,
    },
    dialect::{
        arith::{self, AddFOperationRef, ConstantOperationRef, MulFOperationRef},
        memref::{LoadOperationRef, StoreOperationRef},
        scf::{self, ForOperationRef},
    },
    ir::{Attribute, BlockRef, OperationRef, Walk},
    mixed,
};

/// The attribute by which the sparsifier signs its loops.
const SIGNATURE: &str = "Emitted from";

/// Rows are short, and each loop that LLVM adds for a remainder costs a misprediction.
pub const ROLLED: &str = "unroll = <disable = true>, vectorize = <disable = true>";

/// If the sparsifier made a loop for a contraction, makes it take two entries at a time into two sums.
pub fn pair_products(looping: ForOperationRef) -> Result<()> {
    let Some(body) = looping.region().entry().filter(|&body| sums_products(looping, body) == Some(true)) else {
        return Ok(());
    };
    let (b, begin, end) = (before(*looping), looping.lower_bound(), looping.upper_bound());
    let add = |b, at, sum| copy_block(b, body, &[index::value(b, at), sum])[0];
    let start = looping.init_args().at(0);
    let sum = |b| {
        // The last product is always computed, and kept if it has no partner.
        let (zero, last) = (number(b, start.r#type(), -0.0), index::subtract(b, end, 1));
        let is_odd = index::is_below(b, 0, index::remainder(b, index::subtract(b, end, begin), 2));
        let odd = arith::select(b, is_odd, add(b, last, zero), zero);
        let sums = index::fold(b, mixed![begin, last, 2], [start, odd], |b, at, sums| {
            vec![add(b, at, sums[0]), add(b, index::add(b, at, 1), sums[1])]
        });
        index::annotate(sums[0], ROLLED);
        arith::addf(b, sums[0], sums[1])
    };
    looping.replace(scf::if_(b, index::is_below(b, begin, end), sum, |_| start))
}

/// Tells whether all that a loop does is add products of two loaded elements to what it carries.
fn sums_products<'c>(looping: ForOperationRef<'c>, body: BlockRef<'c>) -> Option<bool> {
    looping.attribute(SIGNATURE)?;
    let ([_, accumulator], step) = (body.arguments().to_array()?, looping.step().defined_by::<ConstantOperationRef>()?);
    let sum = body.terminator()?.operand(0).defined_by::<AddFOperationRef>()?;
    let product = sum.operands().find(|&other| other != accumulator)?.defined_by::<MulFOperationRef>()?;
    let only_reads = |it: OperationRef| it.is_terminator() || it.is::<LoadOperationRef>() || body::is_arithmetic(it);
    let is_contraction = accumulator.users().eq([*sum])
        && step.value() == Attribute::new(looping.context(), 1usize)
        && product.operands().all(|factor| factor.defined_by::<LoadOperationRef>().is_some())
        && body.operations().all(only_reads);
    Some(is_contraction)
}

/// Tells whether each iteration of a loop of the sparsifier's touches only a slice of its own in what the loop writes.
///
/// The sparsifier's own parallel loops will not do: it crashes on some reductions, and takes others for parallel.
pub fn owns_rows(looping: ForOperationRef) -> bool {
    let Some(body) = looping.region().entry().filter(|_| looping.attribute(SIGNATURE).is_some()) else { return false };
    let (mut accesses, mut written) = (Vec::new(), Vec::new());
    let search = looping.walk(|operation| {
        if let Some(store) = operation.cast::<StoreOperationRef>() {
            written.push(store.memref());
            accesses.push((store.memref(), store.indices()));
        } else if let Some(load) = operation.cast::<LoadOperationRef>() {
            accesses.push((load.memref(), load.indices()));
        } else if !body::is_arithmetic(operation) && !operation.name().starts_with("scf.") {
            return Walk::Stop;
        }
        Walk::Continue
    });
    let slices = accesses.into_iter().filter(|(buffer, _)| written.contains(buffer));
    let slices: Vec<_> =
        slices.map(|(buffer, mut indices)| (buffer, indices.position(|it| it == body.argument(0)))).collect();
    search != Walk::Stop && slices.iter().all(|slice| slice.1.is_some() && *slice == slices[0])
}
