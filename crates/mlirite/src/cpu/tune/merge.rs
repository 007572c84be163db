//! Merges the rows of two sparse tensors. The sparsifier's own loop mispredicts a branch for about every other entry.

use super::{body, sparse::ROLLED};
use crate::{
    Builder, Result,
    cpu::{
        edit::{before, copy_block},
        index,
        nest::{MISMATCH, Nest},
        number::width,
        runtime::Runtime,
    },
    dialect::{
        Mixed,
        arith::{self, CmpIPredicate},
        bufferization, builtin, memref, scf,
        sparse_tensor::{
            self, BinaryOperationRef, Encoding, Level, SetStorageSpecifierOperation, StorageSpecifierKind,
        },
        tensor::EmptyOperationRef,
    },
    ir::{BlockRef, OperationRef, RegionRef, Type, Value},
    mixed,
};

/// `sparse_tensor.binary` of two compressed vectors, or of two matrices that are compressed alike.
pub struct Merge<'n, 'c> {
    nest: &'n Nest<'c>,
    binary: BinaryOperationRef<'c>,
    encoding: Encoding<'c>,
}

/// The storage of a compressed level.
#[derive(Clone, Copy)]
struct Arrays<'c> {
    positions: Value<'c>,
    coordinates: Value<'c>,
    values: Value<'c>,
}

impl<'n, 'c> Merge<'n, 'c> {
    pub fn of(nest: &'n Nest<'c>) -> Option<Self> {
        let ([left, right], [output]) = (nest.inputs(), nest.outputs()) else { return None };
        let (encoding, body) = (Encoding::of(output.value.r#type())?, nest.body());
        let binary = body.first_operation()?.cast::<BinaryOperationRef>()?;
        let is_alike = [left, right]
            .iter()
            .all(|input| Encoding::of(input.value.r#type()) == Some(encoding) && input.subscripts == output.subscripts);
        let is_simple = |operation: OperationRef<'c>| {
            let is_own = |operand: Value<'c>| operand.block() != Some(body);
            (operation.is_terminator() || body::is_vectorizable(operation)) && operation.operands().all(is_own)
        };
        let mut inside = binary.regions().flat_map(RegionRef::blocks).flat_map(BlockRef::operations);
        let matches = is_alike
            && matches!(encoding.levels()[..], [Level::COMPRESSED] | [Level::DENSE, Level::COMPRESSED])
            && encoding.map().as_projection().is_some()
            && output.is_permutation()
            && output.subscripts.len() == nest.loops().len()
            && output.value.defined_by::<EmptyOperationRef>().is_some()
            && [binary.x(), binary.y()] == [body.argument(0), body.argument(1)]
            && body::yielded(nest) == [binary.output()]
            && body::operations(nest).count() == 1
            && body.arguments().all(|element| width(element.r#type()).is_some())
            && inside.all(is_simple);
        matches.then_some(Self { nest, binary, encoding })
    }

    /// Replaces the generic with a merge that has no branch on the data, into arrays with room for both inputs.
    pub fn replace(&self, runtime: &Runtime<'c>) -> Result<()> {
        let (operation, output) = (self.nest.operation, self.nest.outputs()[0].value);
        let (b, last) = (before(*operation), self.encoding.levels().len() - 1);
        let (dimensions, sizes) = (self.encoding.map().as_projection().unwrap_or_default(), index::sizes(b, output));
        let level_sizes: Vec<_> = dimensions.into_iter().map(|dimension| sizes[dimension]).collect();
        let rows = index::product(b, level_sizes[..last].iter().copied());
        let [position, coordinate] = [self.encoding.position_width(), self.encoding.coordinate_width()]
            .map(|width| if width == 0 { Type::index(b.context()) } else { Type::integer(b.context(), width) });
        let array = |element| Type::memref([None], element);

        let inputs = [0, 1].map(|side| operation.operand(side));
        let [left, right] = inputs.map(|input| Arrays {
            positions: sparse_tensor::ToPositionsOperation::at(b)
                .tensor(input)
                .level(last)
                .result(array(position))
                .insert(b),
            coordinates: sparse_tensor::ToCoordinatesOperation::at(b)
                .tensor(input)
                .level(last)
                .result(array(coordinate))
                .insert(b),
            values: sparse_tensor::ToValuesOperation::at(b)
                .tensor(input)
                .result(array(input.r#type().element_or_self()))
                .insert(b),
        });
        // The spare entry takes a write that is not kept, and lets a later insertion double the capacity.
        let counts = inputs.map(|input| sparse_tensor::number_of_entries(b, input));
        let (room, boundaries) = (index::add(b, index::add(b, counts[0], counts[1]), 1), index::add(b, rows, 1));
        let allocate = |length, element| {
            let tensor = bufferization::alloc_tensor(b, index::value(b, length), Type::tensor([None], element));
            bufferization::to_buffer(b, tensor, array(element))
        };
        let result = Arrays {
            positions: allocate(boundaries, position),
            coordinates: allocate(room, coordinate),
            values: allocate(room, output.r#type().element_or_self()),
        };

        let zero = index::value(b, 0);
        store_index(b, zero, result.positions, zero);
        let for_rows = |b, merge: &dyn Fn(Builder<'c>, Mixed<'c>, Value<'c>) -> Value<'c>| {
            index::fold(b, mixed![0, rows, 1], zero, |b, row, count| {
                let count = merge(b, row, count[0]);
                store_index(b, count, result.positions, index::value(b, index::add(b, row, 1)));
                vec![count]
            })
        };
        let merge = |b| for_rows(b, &|b, row, count| self.row(b, [left, right], result, row, count));
        let agree = index::all(b, self.nest.measure(b).1);
        let count = runtime.require(b, agree, MISMATCH, merge, |b| for_rows(b, &|_, _, count| count))[0];

        // This is the form that the sparsifier gives each sparse tensor, so the conversion cancels out.
        let specifier = Type::parse(b.context(), &format!("!sparse_tensor.storage_specifier<{}>", *self.encoding))?;
        let lengths = [
            (StorageSpecifierKind::PosMemSize, Some(last), boundaries),
            (StorageSpecifierKind::CrdMemSize, Some(last), Mixed::Value(count)),
            (StorageSpecifierKind::ValMemSize, None, Mixed::Value(count)),
        ];
        let sizes =
            level_sizes.into_iter().enumerate().map(|(level, size)| (StorageSpecifierKind::LvlSize, Some(level), size));
        let specifier = sizes.chain(lengths).fold(
            sparse_tensor::storage_specifier_init(b, specifier),
            |old, (kind, level, size)| {
                let set = SetStorageSpecifierOperation::at(b).specifier(old).specifier_kind(kind).level(level);
                set.value(index::value(b, size)).insert(b)
            },
        );
        let parts = [result.positions, result.coordinates, result.values, specifier];
        operation.replace(builtin::unrealized_conversion_cast(b, parts, output.r#type()).results())
    }

    /// Appends the merge of one row to the result, and returns the new number of entries.
    fn row(
        &self,
        b: Builder<'c>,
        sides: [Arrays<'c>; 2],
        result: Arrays<'c>,
        row: Mixed<'c>,
        count: Value<'c>,
    ) -> Value<'c> {
        let bounds = |row| sides.map(|side| load_index(b, side.positions, index::value(b, row)));
        let (starts, ends) = (bounds(row), bounds(index::add(b, row, 1)));
        let advance =
            |b, at, condition| arith::addi(b, at, arith::index_castui(b, condition, Type::index(b.context())));
        let append = |b, count, coordinate, value| {
            memref::store(b, coordinate, result.coordinates, count);
            memref::store(b, value, result.values, count);
        };
        let has_both = |b, [i, j, _]: [Value<'c>; 3]| {
            arith::andi(b, index::is_below(b, i, ends[0]), index::is_below(b, j, ends[1]))
        };
        let [i, j, count] = scf::while_(b, [starts[0], starts[1], count], has_both, |b, [i, j, count]| {
            let [left, right] = [(sides[0], i), (sides[1], j)].map(|(side, at)| memref::load(b, side.coordinates, at));
            let [x, y] = [(sides[0], i), (sides[1], j)].map(|(side, at)| memref::load(b, side.values, at));
            let compare = |predicate| arith::cmpi(b, predicate, left, right);
            let cases = [
                (CmpIPredicate::Ult, self.alone(b, 0, x)),
                (CmpIPredicate::Ugt, self.alone(b, 1, y)),
                (CmpIPredicate::Eq, self.binary.overlap_region().entry().map(|body| copy_block(b, body, &[x, y])[0])),
            ];
            let kept = cases.into_iter().filter_map(|(predicate, value)| Some((compare(predicate), value?)));
            let entry = kept
                .reduce(|(any, other), (this, value)| (arith::ori(b, any, this), arith::select(b, this, value, other)));
            let count = entry.map_or(count, |(is_kept, value)| {
                append(b, count, arith::minui(b, left, right), value);
                advance(b, count, is_kept)
            });
            [advance(b, i, compare(CmpIPredicate::Ule)), advance(b, j, compare(CmpIPredicate::Uge)), count]
        });
        [(0, i), (1, j)].into_iter().fold(count, |count, (side, start)| {
            let rest = index::fold(b, mixed![start, ends[side], 1], count, |b, at, count| {
                let [coordinate, value] =
                    [sides[side].coordinates, sides[side].values].map(|it| memref::load(b, it, index::value(b, at)));
                let Some(value) = self.alone(b, side, value) else { return count };
                append(b, count[0], coordinate, value);
                vec![index::value(b, index::add(b, count[0], 1))]
            });
            index::annotate(rest[0], ROLLED);
            rest[0]
        })
    }

    /// Returns what becomes of an entry that only the left or the right input has.
    fn alone(&self, b: Builder<'c>, side: usize, value: Value<'c>) -> Option<Value<'c>> {
        let is_identity = [self.binary.left_identity(), self.binary.right_identity()][side];
        if is_identity { Some(value) } else { Some(copy_block(b, self.binary.region(1 + side).entry()?, &[value])[0]) }
    }
}

fn load_index<'c>(b: Builder<'c>, array: Value<'c>, at: Value<'c>) -> Value<'c> {
    let (stored, index) = (memref::load(b, array, at), Type::index(b.context()));
    if stored.r#type() == index { stored } else { arith::index_castui(b, stored, index) }
}

fn store_index<'c>(b: Builder<'c>, index: Value<'c>, array: Value<'c>, at: Value<'c>) {
    let element = array.r#type().element_or_self();
    memref::store(b, if element == index.r#type() { index } else { arith::index_cast(b, index, element) }, array, at);
}
