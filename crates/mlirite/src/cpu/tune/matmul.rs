//! Matrix products, blocked for the caches and the registers.
//!
//! A block of the right input is packed into panels that stay in the second cache. A few rows of the left input are
//! copied to stay in the first. A tile of the output, as high as those rows and as wide as a panel, is summed in
//! registers. Packing also converts the elements and evens out the layout, so the inner loop is always the same.

use super::{
    Tuner, body,
    contraction::{Contraction, Factor},
    frame,
    rows::{Group, allocate},
    strip::{Access, Place, Strip, advanced, for_each_point, moved},
    threads,
};
use crate::{
    Builder, Result,
    cpu::number::{multiply_add, number, width},
    cpu::{edit::before, index, nest::MISMATCH},
    dialect::{Mixed, arith, memref, scf, vector},
    execution::Target,
    ir::{BlockRef, FloatType, Type, Value},
    mixed,
};

/// Replaces a contraction, and the group of generics before it.
pub fn replace<'c>(contraction: &Contraction<'_, 'c>, group: &mut Group<'c>, tuner: &Tuner<'_, 'c>) -> Result<()> {
    let (nest, operation) = (contraction.nest, *contraction.nest.operation);
    let element = nest.outputs()[0].value.r#type().element_or_self();
    let blocking = Blocking::new(tuner.target, element);
    let writes_once = small_sizes(contraction, &blocking).is_some()
        && nest.reduces.iter().filter(|&&reduces| reduces).count() == 1
        && nest.outputs()[0].is_permutation();
    let fill = if writes_once { group.take_fill(nest)? } else { None };
    group.replace(tuner)?;

    let (b, frame) = (before(operation), frame(operation).expect("a tunable generic is in a function"));
    let (extents, tests) = nest.measure(b);
    let matmul = Matmul { contraction, extents, element, blocking, fill };
    let run = |b| {
        matmul.insert(b, frame, tuner);
        Vec::new()
    };
    tuner.runtime.require(b, index::all(b, tests), MISMATCH, run, |_| Vec::new());
    operation.erase()
}

/// Sizes, in elements.
struct Blocking {
    lanes: usize,
    /// How many vectors of the output the registers hold, beside a row of a panel and an element of the left input.
    accumulators: usize,
    /// The height of a tile.
    rows: usize,
    /// The width of a tile and of a panel.
    columns: usize,
    /// The greatest height of a packed block.
    depth: usize,
    /// The greatest width of a packed block.
    width: usize,
    /// The largest right input that stays in the first cache without packing.
    resident: usize,
}

impl Blocking {
    fn new(target: &Target, element: Type) -> Self {
        let bytes = width(element).expect("a contraction has numbers") / 8;
        let (lanes, registers) = (target.vector_bits() / 8 / bytes, target.vector_registers());
        let (vectors, accumulators) = ((registers / 8).max(2), registers * 3 / 4);
        let (rows, columns) = (accumulators / vectors, vectors * lanes);
        // The rows take a quarter of the first cache, which the panels stream through, and a block half of the second.
        let depth = 1 << (target.cache_bytes(1) / 4 / (rows * bytes)).clamp(64, 512).ilog2();
        let width = (target.cache_bytes(2) / 2 / (depth * bytes) / columns).max(1) * columns;
        Self { lanes, accumulators, rows, columns, depth, width, resident: target.cache_bytes(1) / 2 / bytes }
    }
}

struct Matmul<'m, 'c> {
    contraction: &'m Contraction<'m, 'c>,
    extents: Vec<Mixed<'c>>,
    element: Type<'c>,
    blocking: Blocking,
    /// The number that the output is taken to hold everywhere, so that it need not be read.
    fill: Option<Value<'c>>,
}

/// The buffers of one thread.
#[derive(Clone, Copy)]
struct Packed<'c> {
    /// Indexed by row and depth.
    left: Value<'c>,
    /// Indexed by panel, depth and column.
    right: Value<'c>,
}

type Range<'c> = [Mixed<'c>; 2];

impl<'c> Matmul<'_, 'c> {
    fn insert(&self, b: Builder<'c>, frame: BlockRef<'c>, tuner: &Tuner<'_, 'c>) {
        let (&Contraction { nest, m, n, k, .. }, blocking) = (self.contraction, &self.blocking);
        let others = nest.loops().filter(|dimension| ![m, n, k].contains(dimension));
        let (sums, batches): (Vec<_>, Vec<_>) = others.partition(|&dimension| nest.reduces[dimension]);
        let ranges: Vec<_> = self.extents.iter().map(|&extent| mixed![0, extent]).collect();
        let batch_count = index::product(b, batches.iter().map(|&dimension| self.extents[dimension]));
        let work = index::divide(b, index::product(b, self.extents.iter().copied()), blocking.lanes);
        // Runs a function at each point of the other loops that belongs to one batch.
        let for_batch = |b, mut batch, body: &dyn Fn(Builder<'c>, &[Mixed<'c>])| {
            let mut point = vec![Mixed::Constant(0); ranges.len()];
            for &dimension in batches.iter().rev() {
                let extent = index::maximum(b, self.extents[dimension], 1);
                (point[dimension], batch) = (index::remainder(b, batch, extent), index::divide(b, batch, extent));
            }
            for_each_point(b, &point, &sums, &ranges, body);
        };

        if let Some(sizes) = small_sizes(self.contraction, blocking) {
            return threads::split(b, &tuner.runtime, frame, batch_count, work, |b, [first, last], _| {
                index::repeat(b, mixed![first, last, 1], |b, it| {
                    for_batch(b, it, &|b, point| self.small(b, point, sizes))
                });
            });
        }

        // Threads divide the columns first, since then no two pack the same block.
        let parts = index::divide_up(b, threads::count(b, &tuner.runtime, work), index::maximum(b, batch_count, 1));
        let across =
            index::minimum(b, parts, index::maximum(b, index::divide(b, self.extents[n], 2 * blocking.columns), 1));
        let down = index::divide(b, parts, across);
        let part_width = index::round_up(b, index::divide_up(b, self.extents[n], across), blocking.columns);
        let part_height = index::round_up(b, index::divide_up(b, self.extents[m], down), blocking.rows);
        let width = index::round_up(b, even_step(b, part_width, blocking.width), blocking.columns);
        let depth = even_step(b, self.extents[k], blocking.depth);
        let count = index::product(b, [batch_count, down, across]);
        threads::split(b, &tuner.runtime, frame, count, work, |b, [first, last], frame| {
            let panels = index::divide(b, width, blocking.columns);
            let packed = Packed {
                // The padding takes the end of a partial strip, and keeps the rows out of each other's cache sets.
                left: tuner
                    .stack
                    .buffers(frame, [Type::memref([blocking.rows, blocking.depth + blocking.lanes], self.element)])[0],
                right: allocate(b, &mixed![panels, depth, blocking.columns], self.element),
            };
            index::repeat(b, mixed![first, last, 1], |b, part| {
                let start = |part, size| index::multiply(b, part, size);
                let [left, right] = self.span(b, n, start(index::remainder(b, part, across), part_width), part_width);
                let part = index::divide(b, part, across);
                let rows = self.span(b, m, start(index::remainder(b, part, down), part_height), part_height);
                for_batch(b, index::divide(b, part, down), &|b, point| {
                    index::repeat(b, [left, right, width], |b, column| {
                        let columns = [column, index::minimum(b, index::add(b, column, width), right)];
                        index::repeat(b, mixed![0, self.extents[k], depth], |b, level| {
                            self.block(b, point, [rows, columns, self.span(b, k, level, depth)], packed);
                        });
                    });
                });
            });
            memref::dealloc(b, packed.right);
        });
    }

    /// Returns a range of a loop that stops at the loop's end.
    fn span(&self, b: Builder<'c>, dimension: usize, start: Mixed<'c>, length: Mixed<'c>) -> Range<'c> {
        [start, index::minimum(b, index::add(b, start, length), self.extents[dimension])]
    }

    fn place(&self, position: usize) -> Place<'c> {
        Place::whole(&self.contraction.nest.operands[position])
    }

    /// Loads elements of an input, as the output's type.
    fn load(&self, b: Builder<'c>, factor: Factor<'c>, point: &[Mixed<'c>], strip: Option<Strip<'c>>) -> Value<'c> {
        let elements = self.place(factor.position).load(b, point, strip);
        factor.conversion.map_or(elements, |conversion| body::apply(b, conversion, &[elements])[0])
    }

    /// Packs a block of the right input, and multiplies some rows by it.
    fn block(&self, b: Builder<'c>, point: &[Mixed<'c>], [rows, columns, levels]: [Range<'c>; 3], packed: Packed<'c>) {
        let (&Contraction { m, n, k, left, .. }, blocking) = (self.contraction, &self.blocking);
        let in_panel = |b, level, column| {
            let offset = index::subtract(b, column, columns[0]);
            index::values(
                b,
                &[index::divide(b, offset, blocking.columns), level, index::remainder(b, offset, blocking.columns)],
            )
        };
        // The columns that do not fill a panel go in narrower tiles, which still have enough sums to hide latency.
        let narrow = Strip::full(n, 2 * blocking.lanes);
        self.pack_right(b, point, narrow, columns, levels, &|b, point, elements| {
            vector::store(b, elements, packed.right, in_panel(b, index::subtract(b, point[k], levels[0]), point[n]));
        });

        index::repeat(b, mixed![rows[0], rows[1], blocking.rows], |b, row| {
            let point = moved(point, m, row);
            let height = Strip { partial: Some(index::subtract(b, rows[1], row)), ..Strip::full(m, blocking.rows) };
            Strip::full(k, blocking.lanes).for_each(b, &point, levels, &|b, point, strip| {
                for row in 0..blocking.rows {
                    let elements = self.load(b, left, &height.point_of(b, point, row), Some(strip));
                    let place = mixed![row, index::subtract(b, point[k], levels[0])];
                    vector::store(b, elements, packed.left, index::values(b, &place));
                }
            });
            let tile = |b, point: &[Mixed<'c>], width: Strip<'c>| {
                let mut place = in_panel(b, Mixed::Constant(0), point[n]);
                self.tile(
                    b,
                    point,
                    height,
                    &[(0, width)],
                    index::subtract(b, levels[1], levels[0]),
                    &mut |b, level| {
                        place[1] = index::value(b, level);
                        let left = |row| memref::load(b, packed.left, [index::value(b, row), place[1]]);
                        let right = vector::load(b, packed.right, &place, width.vector(self.element));
                        [(0..blocking.rows).map(left).collect(), vec![right]]
                    },
                );
            };
            let rest = Strip::full(n, blocking.columns).for_each_full(b, &point, columns, &tile);
            index::repeat(b, mixed![rest, columns[1], narrow.lanes], |b, column| {
                tile(
                    b,
                    &moved(&point, n, column),
                    Strip { partial: Some(index::subtract(b, columns[1], column)), ..narrow },
                );
            });
        });
    }

    /// Reads a block of the right input in the order that suits its layout.
    fn pack_right(
        &self,
        b: Builder<'c>,
        point: &[Mixed<'c>],
        strip: Strip<'c>,
        columns: Range<'c>,
        levels: Range<'c>,
        store: &dyn Fn(Builder<'c>, &[Mixed<'c>], Value<'c>),
    ) {
        let &Contraction { n, k, right, .. } = self.contraction;
        let copy = |b, point: &[Mixed<'c>], strip| store(b, point, self.load(b, right, point, Some(strip)));
        let each_level = |b, point: &[Mixed<'c>], body: &dyn Fn(Builder<'c>, &[Mixed<'c>])| {
            index::repeat(b, mixed![levels[0], levels[1], 1], |b, level| body(b, &moved(point, k, level)));
        };
        match Access::of(&self.place(right.position).operand, n) {
            Access::Contiguous => each_level(b, point, &|b, point| strip.for_each(b, point, columns, &copy)),
            _ => {
                strip.for_each(b, point, columns, &|b, point, it| each_level(b, point, &|b, point| copy(b, point, it)))
            }
        }
    }

    /// Adds a tile to the output. Its columns come in pieces, each at an offset.
    ///
    /// At each level, `operands` gives a scalar for each row and a vector for each piece.
    fn tile(
        &self,
        b: Builder<'c>,
        point: &[Mixed<'c>],
        height: Strip<'c>,
        pieces: &[(usize, Strip<'c>)],
        depth: Mixed<'c>,
        operands: &mut dyn FnMut(Builder<'c>, Mixed<'c>) -> [Vec<Value<'c>>; 2],
    ) {
        let (is_float, output) = (self.element.is::<FloatType>(), self.place(2));
        let start = self.fill.unwrap_or_else(|| number(b, self.element, -0.0));
        let row = Vec::from_iter(pieces.iter().map(|(_, piece)| piece.spread(b, start)));
        let sums = index::fold(b, mixed![0, depth, 1], row.repeat(height.lanes), |b, level, sums| {
            let [lefts, rights] = operands(b, level);
            let step = |(place, sum): (usize, Value<'c>)| {
                let (row, piece) = (place / pieces.len(), place % pieces.len());
                let (left, right) = (pieces[piece].1.spread(b, lefts[row]), rights[piece]);
                if is_float {
                    multiply_add(b, left, right, sum)
                } else {
                    arith::addi(b, arith::muli(b, left, right), sum)
                }
            };
            sums.into_iter().enumerate().map(step).collect()
        });
        for (row, sums) in sums.chunks(pieces.len()).enumerate() {
            let write = |b| {
                for (&(offset, piece), &sum) in pieces.iter().zip(sums) {
                    let point = advanced(b, &advanced(b, point, height.dimension, row), piece.dimension, offset);
                    let add = |old| if is_float { arith::addf(b, old, sum) } else { arith::addi(b, old, sum) };
                    let total = if self.fill.is_some() { sum } else { add(output.load(b, &point, Some(piece))) };
                    output.store(b, &point, Some(piece), total);
                }
            };
            match height.partial.filter(|_| row > 0) {
                Some(used) => scf::when(b, index::is_below(b, row, used), write),
                None => write(b),
            }
        }
    }

    /// Multiplies straight from the inputs, in tiles that are cut to fit.
    fn small(&self, b: Builder<'c>, point: &[Mixed<'c>], [rows, columns]: [usize; 2]) {
        let (&Contraction { m, n, k, left, right, .. }, blocking) = (self.contraction, &self.blocking);
        let used = |strip: Strip| if let Mixed::Constant(used) = strip.length() { used as usize } else { strip.lanes };
        Strip::full(n, blocking.columns).for_each(b, point, mixed![0, columns], &|b, point, width| {
            let piece = |offset: usize| {
                let used = (used(width) - offset).min(blocking.lanes);
                let partial = (!used.is_power_of_two()).then_some(Mixed::from(used));
                (offset, Strip { dimension: n, lanes: used.next_power_of_two(), partial })
            };
            let pieces: Vec<_> = (0..used(width)).step_by(blocking.lanes).map(piece).collect();
            // Each row takes a register for its address.
            let tallest = (blocking.accumulators / pieces.len()).min(8);
            Strip::full(m, rows.div_ceil(rows.div_ceil(tallest))).for_each(
                b,
                point,
                mixed![0, rows],
                &|b, point, height| {
                    let height = Strip::full(m, used(height));
                    self.tile(b, point, height, &pieces, self.extents[k], &mut |b, level| {
                        let point = moved(point, k, level);
                        let lefts = (0..height.lanes).map(|row| self.load(b, left, &advanced(b, &point, m, row), None));
                        let rights = pieces
                            .iter()
                            .map(|&(at, piece)| self.load(b, right, &advanced(b, &point, n, at), Some(piece)));
                        [lefts.collect(), rights.collect()]
                    });
                },
            );
        });
    }
}

/// Returns the height and the width of the output, if the product is static and too small to be worth packing.
fn small_sizes(contraction: &Contraction, blocking: &Blocking) -> Option<[usize; 2]> {
    let &Contraction { nest, m, n, k, right, .. } = contraction;
    let [rows, columns, depth] = [nest.static_extent(m)?, nest.static_extent(n)?, nest.static_extent(k)?];
    let is_contiguous = Access::of(&nest.operands[right.position], n) == Access::Contiguous;
    let is_small = rows.max(columns).checked_mul(depth)? <= blocking.resident;
    (is_contiguous && is_small).then_some([rows, columns])
}

/// Returns the step that covers a length in as few blocks as a limit does, but in blocks of even size.
fn even_step<'c>(b: Builder<'c>, length: Mixed<'c>, limit: usize) -> Mixed<'c> {
    let length = index::maximum(b, length, 1);
    index::divide_up(b, length, index::divide_up(b, length, limit))
}
