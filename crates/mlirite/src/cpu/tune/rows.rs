//! Runs consecutive generics together, a block of rows at a time.
//!
//! A *row* is what a generic does for one index of its output's first dimension. Blocks are what threads share out, and
//! are small enough to stay in the cache from one generic to the next. A buffer that only they use shrinks to one block.

use super::{Tuner, body, frame, loops::Loops, schedule::Schedule, stack::Stack, strip::Place, threads};
use crate::{
    Builder, Result,
    cpu::number::width,
    cpu::{
        edit::{after, before},
        free::is_buffer,
        index,
        nest::{MISMATCH, Nest, Operand, Subscript},
    },
    dialect::{
        Mixed,
        linalg::IndexOperationRef,
        memref::{self, AllocOperation, AllocOperationRef, DeallocOperationRef},
    },
    ir::{BlockRef, MemRefType, OperationRef, Type, Value},
    mixed,
};

/// More would hold too many buffers at once.
const LARGEST_GROUP: usize = 16;

#[derive(Default)]
pub struct Group<'c> {
    nests: Vec<Nest<'c>>,
    /// The frees among them, which must wait for the last.
    frees: Vec<OperationRef<'c>>,
}

impl<'c> Group<'c> {
    /// Adds the next generic. If it cannot join the group, the group is replaced and it starts another.
    pub fn add(&mut self, nest: Nest<'c>, tuner: &Tuner<'_, 'c>) -> Result<()> {
        match self.frees_before(&nest).filter(|_| self.admits(&nest)) {
            Some(frees) => self.frees.extend(frees),
            None => self.replace(tuner)?,
        }
        self.nests.push(nest);
        Ok(())
    }

    /// If the last generic only fills the output of the next with a number, erases it and returns the number.
    pub fn take_fill(&mut self, next: &Nest<'c>) -> Result<Option<Value<'c>>> {
        let Some(last) = self.nests.last().filter(|_| self.frees_before(next).is_some()) else { return Ok(None) };
        let ([output], [number]) = (&last.operands[..], &body::yielded(last)[..]) else { return Ok(None) };
        let is_fill = output.value == next.outputs()[0].value
            && output.is_permutation()
            && number.block() != Some(last.body())
            && has_no_alias(output.value, *next.operation)
            && next.inputs().iter().all(|input| input.value != output.value);
        let number = is_fill.then_some(*number);
        self.nests.pop_if(|_| is_fill).map_or(Ok(()), |fill| fill.operation.erase())?;
        Ok(number)
    }

    /// Returns the frees between the group and a generic, unless anything else there touches memory.
    fn frees_before(&self, nest: &Nest<'c>) -> Option<Vec<OperationRef<'c>>> {
        let (mut between, mut frees) = (self.nests.last()?.operation.next()?, Vec::new());
        while between != *nest.operation {
            match between.name() {
                "memref.dealloc" => frees.push(between),
                "memref.alloc" | "memref.dim" | "memref.get_global" | "memref.subview" | "memref.cast" => {}
                _ if body::is_arithmetic(between) => {}
                _ => return None,
            }
            between = between.next()?;
        }
        Some(frees)
    }

    /// Tells whether each row would depend on the same row alone.
    fn admits(&self, last: &Nest<'c>) -> bool {
        let nests = || self.nests.iter().chain([last]);
        let mut lengths = nests().filter_map(|nest| nest.static_extent(row_loop(nest)?));
        let is_by_rows = |buffer: Value<'c>| {
            nests().all(|nest| {
                let mut uses = nest.operands.iter().filter(|operand| operand.value == buffer);
                uses.all(|operand| operand.subscripts.first().and_then(Subscript::as_counter) == row_loop(nest))
            })
        };
        self.nests.len() < LARGEST_GROUP
            && nests().all(|nest| row_loop(nest).is_some() && body::operations(nest).all(body::is_arithmetic))
            && lengths.next().is_none_or(|first| lengths.all(|length| length == first))
            && nests().flat_map(Nest::outputs).all(|it| is_by_rows(it.value) && has_no_alias(it.value, *last.operation))
    }

    /// Replaces the generics with loops, and leaves the group empty.
    pub fn replace(&mut self, tuner: &Tuner<'_, 'c>) -> Result<()> {
        let Self { nests, frees } = std::mem::take(self);
        let Some(last) = nests.last().map(|nest| *nest.operation) else { return Ok(()) };
        let is_member = |user: OperationRef| nests.iter().any(|nest| *nest.operation == user);
        let mut temporaries = Vec::new();
        for buffer in nests.iter().flat_map(Nest::outputs).map(|output| output.value).filter(|_| nests.len() > 1) {
            if buffer.users().all(|user| is_member(user) || user.is::<DeallocOperationRef>())
                && !temporaries.contains(&buffer)
            {
                temporaries.push(buffer);
            }
        }

        let (b, frame) = (before(last), frame(last).expect("a tunable generic is in a function"));
        let (extents, tests): (Vec<_>, Vec<_>) = nests.iter().map(|nest| nest.measure(b)).unzip();
        let run = |b| {
            let member = |(nest, extents): (&Nest<'c>, Vec<Mixed<'c>>)| {
                let flat = if nests.len() == 1 { flatten(b, nest, &extents) } else { None };
                let (nest, extents) = flat.unwrap_or_else(|| (nest.clone(), extents));
                Member::new(nest, extents, tuner)
            };
            insert(b, &Vec::from_iter(nests.iter().zip(extents).map(member)), &temporaries, frame, tuner);
            Vec::new()
        };
        tuner.runtime.require(b, index::all(b, tests.concat()), MISMATCH, run, |_| Vec::new());
        frees.into_iter().filter(|free| free.is_before(last)).try_for_each(|free| free.move_to(after(last)))?;
        nests.into_iter().try_for_each(|nest| nest.operation.erase())
    }
}

fn row_loop(nest: &Nest) -> Option<usize> {
    nest.outputs()[0].subscripts.first()?.as_counter()
}

/// Tells whether a buffer is allocated in an operation's block, and has no other name up to that operation.
fn has_no_alias<'c>(buffer: Value<'c>, last: OperationRef<'c>) -> bool {
    let is_harmless = |user: OperationRef<'c>| {
        let is_stored = user.name().ends_with(".store") && user.operand(0) == buffer;
        last.is_before(user) || !(user.results().any(is_buffer) || user.is_terminator() || is_stored)
    };
    buffer.defined_by::<AllocOperationRef>().is_some()
        && buffer.r#type().cast().is_some_and(MemRefType::has_identity_layout)
        && buffer.block() == last.block()
        && buffer.users().all(is_harmless)
}

/// Returns an element-wise generic on whole buffers as one long loop, which fills the vectors however short its rows are.
fn flatten<'c>(b: Builder<'c>, nest: &Nest<'c>, extents: &[Mixed<'c>]) -> Option<(Nest<'c>, Vec<Mixed<'c>>)> {
    let identity: Vec<_> = nest.loops().map(|dimension| Subscript::counter(dimension, extents.len())).collect();
    let is_whole = |it: &Operand| {
        it.subscripts == identity && it.value.r#type().cast().is_some_and(MemRefType::has_identity_layout)
    };
    if extents.len() < 2
        || nest.reduces.contains(&true)
        || !nest.operands.iter().all(|operand| operand.subscripts.is_empty() || is_whole(operand))
        || body::operations(nest).any(|operation| operation.is::<IndexOperationRef>())
    {
        return None;
    }
    let flat = |operand: &Operand<'c>| match operand.value.r#type().cast::<MemRefType>().filter(|_| is_whole(operand)) {
        Some(whole) => {
            let r#type = Type::memref([whole.shape().into_iter().product::<Option<usize>>()], whole.element());
            let value = memref::collapse_shape(b, operand.value, [Vec::from_iter(0..extents.len() as i64)], r#type);
            Operand { value, subscripts: vec![Subscript::counter(0, 1)] }
        }
        None => operand.clone(),
    };
    let nest =
        Nest { operation: nest.operation, operands: nest.operands.iter().map(flat).collect(), reduces: vec![false] };
    Some((nest, vec![index::product(b, extents.iter().copied())]))
}

struct Member<'t, 'c> {
    stack: &'t Stack<'c>,
    nest: Nest<'c>,
    extents: Vec<Mixed<'c>>,
    schedule: Schedule,
    lanes: usize,
}

impl<'t, 'c> Member<'t, 'c> {
    fn new(nest: Nest<'c>, extents: Vec<Mixed<'c>>, tuner: &'t Tuner<'_, 'c>) -> Self {
        // Narrower elements are mostly widened to compute with, and their tiles would not fit in the registers.
        let widest = nest.body().arguments().filter_map(|element| width(element.r#type())).fold(32, usize::max);
        let schedule = Schedule::of(&nest);
        let lanes = if schedule == Schedule::Scalar { 1 } else { (tuner.target.vector_bits() / widest).max(2) };
        Self { stack: &tuner.stack, nest, extents, schedule, lanes }
    }

    /// Returns what the number of rows in a block should be a multiple of.
    fn granularity(&self) -> usize {
        let is_rows = |dimension| Some(dimension) == row_loop(&self.nest);
        match self.schedule {
            // The rows are the columns of the inputs, which are read faster in long runs.
            Schedule::Parallel(along) if is_rows(along) && self.extents.len() > 1 => 64 * self.lanes,
            Schedule::Parallel(along) if is_rows(along) && self.nest.inputs().is_empty() => 1,
            Schedule::Parallel(along) if is_rows(along) => self.lanes,
            Schedule::Transposed { along, inner } if is_rows(along) || is_rows(inner) => self.lanes,
            _ => 1,
        }
    }

    /// Returns about how many instructions it takes.
    fn work(&self, b: Builder<'c>) -> Mixed<'c> {
        let cost = |operation: OperationRef| if operation.name().starts_with("math.") { 20 } else { 1 };
        let each = body::operations(&self.nest).map(cost).sum::<usize>() + self.nest.operands.len();
        index::divide(b, index::multiply(b, index::product(b, self.extents.iter().copied()), each), self.lanes)
    }

    /// Inserts its loops for some rows, with a block in place of each temporary.
    fn insert(&self, b: Builder<'c>, rows: Option<[Mixed<'c>; 2]>, blocks: &[[Value<'c>; 2]], frame: BlockRef<'c>) {
        let mut ranges: Vec<_> = self.extents.iter().map(|&extent| mixed![0, extent]).collect();
        let mut places: Vec<_> = self.nest.operands.iter().map(Place::whole).collect();
        if let Some((row, [begin, end])) = row_loop(&self.nest).zip(rows) {
            ranges[row] = [begin, index::maximum(b, begin, index::minimum(b, end, self.extents[row]))];
            for place in &mut places {
                if let Some(&[_, block]) = blocks.iter().find(|[whole, _]| *whole == place.operand.value) {
                    (place.operand.value, place.first_row) = (block, begin);
                }
            }
        }
        Loops { nest: &self.nest, places, ranges, lanes: self.lanes, frame, stack: self.stack }
            .insert(b, self.schedule);
    }
}

fn insert<'c>(
    b: Builder<'c>,
    members: &[Member<'_, 'c>],
    temporaries: &[Value<'c>],
    frame: BlockRef<'c>,
    tuner: &Tuner<'_, 'c>,
) {
    let (mut rows, mut row_length, mut work) = (Mixed::Constant(0), Mixed::Constant(1), Mixed::Constant(0));
    for member in members {
        let Some(row) = row_loop(&member.nest) else { return member.insert(b, None, &[], frame) };
        let others = member.nest.loops().filter(|&other| other != row).map(|other| member.extents[other]);
        rows = index::maximum(b, rows, member.extents[row]);
        row_length = index::maximum(b, row_length, index::product(b, others));
        work = index::add(b, member.work(b), work);
    }
    // That many elements of four bytes fill a quarter of the first cache.
    let height = index::divide_up(b, tuner.target.cache_bytes(1) / 16, row_length);
    let height = index::round_up(b, height, members.iter().map(Member::granularity).fold(1, usize::max));
    let count = index::divide_up(b, rows, height);
    if count == Mixed::Constant(1) {
        return members.iter().for_each(|member| member.insert(b, None, &[], frame));
    }
    threads::split(b, &tuner.runtime, frame, count, work, |b, [first, last], frame| {
        let block = |&whole: &Value<'c>| {
            let mut sizes = index::sizes(b, whole);
            sizes[0] = index::minimum(b, height, rows);
            [whole, allocate(b, &sizes, whole.r#type().element_or_self())]
        };
        let blocks: Vec<_> = temporaries.iter().map(block).collect();
        index::repeat(b, mixed![first, last, 1], |b, block| {
            let begin = index::multiply(b, block, height);
            let rows = [begin, index::add(b, begin, height)];
            members.iter().for_each(|member| member.insert(b, Some(rows), &blocks, frame));
        });
        blocks.into_iter().for_each(|[_, block]| _ = memref::dealloc(b, block));
    });
}

/// Allocates a buffer that is aligned to a cache line.
pub fn allocate<'c>(b: Builder<'c>, sizes: &[Mixed<'c>], element: Type<'c>) -> Value<'c> {
    let (shape, dynamic) = index::shape(sizes);
    let buffer = AllocOperation::at(b).dynamic_sizes(dynamic).symbol_operands(()).memref(Type::memref(shape, element));
    buffer.alignment(64).insert(b)
}
