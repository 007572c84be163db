//! How a sparse tensor is stored.

use crate::{
    Context, Error, Result,
    error::OrPanic,
    ir::{AffineKind, AffineMap, AffineOperator, Attribute, Shape, TensorType, Type},
    raw,
};
use std::fmt;

subtype! {
    /// The storage of a sparse tensor: a list of levels, and a map from the tensor's dimensions to them.
    ///
    /// ```
    /// # use mlirite::{Context, dialect::sparse_tensor::{Encoding, Level}, ir::Type};
    /// # let context = Context::new();
    /// let matrix = Encoding::csr(&context).with_widths(32, 32)?.tensor([None, None], Type::f64(&context));
    /// assert_eq!(Encoding::of(matrix).unwrap().levels(), [Level::DENSE, Level::COMPRESSED]);
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    Encoding: Attribute, raw::Attribute::is_encoding
}

/// How one level of an [`Encoding`] is stored.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Level {
    /// Which coordinates it stores.
    pub format: LevelFormat,
    /// Whether no coordinate is repeated under one parent.
    pub is_unique: bool,
    /// Whether the coordinates are sorted.
    pub is_ordered: bool,
    /// Whether a singleton level has its own array of coordinates, rather than sharing that of the level before it.
    pub is_soa: bool,
}

/// Which coordinates a [`Level`] stores.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum LevelFormat {
    /// None, since every entry is there.
    Dense,
    /// None, and each entry is a tensor of its own.
    Batch,
    /// Those of the entries that are there, with the position at which each parent's entries start.
    Compressed,
    /// The same, with a start and an end for each parent, so that there may be gaps.
    LooseCompressed,
    /// One for each parent.
    Singleton,
    /// The first number of them in each block as long as the second, as in 2:4 sparsity.
    Structured(u8, u8),
}

impl Level {
    /// `dense`
    pub const DENSE: Self = Self::new(LevelFormat::Dense);
    /// `compressed`
    pub const COMPRESSED: Self = Self::new(LevelFormat::Compressed);
    /// `singleton`
    pub const SINGLETON: Self = Self::new(LevelFormat::Singleton);

    /// Creates a level whose coordinates are unique and sorted.
    pub const fn new(format: LevelFormat) -> Self {
        Self { format, is_unique: true, is_ordered: true, is_soa: false }
    }

    /// Lets coordinates repeat.
    pub const fn non_unique(self) -> Self {
        Self { is_unique: false, ..self }
    }

    /// Lets coordinates be in any order.
    pub const fn non_ordered(self) -> Self {
        Self { is_ordered: false, ..self }
    }

    /// Gives a singleton level its own array of coordinates.
    pub const fn soa(self) -> Self {
        Self { is_soa: true, ..self }
    }

    /// Reads the bits that `mlir-c/Dialect/SparseTensor.h` declares.
    fn from_bits(bits: u64) -> Self {
        let format = match bits >> 16 & 0xffff {
            0x01 => LevelFormat::Dense,
            0x02 => LevelFormat::Batch,
            0x04 => LevelFormat::Compressed,
            0x08 => LevelFormat::Singleton,
            0x10 => LevelFormat::LooseCompressed,
            _ => LevelFormat::Structured(
                raw::Attribute::level_structured_stored(bits) as u8,
                raw::Attribute::level_structured_block(bits) as u8,
            ),
        };
        Self { format, is_unique: bits & 1 == 0, is_ordered: bits & 2 == 0, is_soa: bits & 4 != 0 }
    }
}

/// Shows it as IR spells it.
impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.format {
            LevelFormat::Dense => write!(formatter, "dense"),
            LevelFormat::Batch => write!(formatter, "batch"),
            LevelFormat::Compressed => write!(formatter, "compressed"),
            LevelFormat::LooseCompressed => write!(formatter, "loose_compressed"),
            LevelFormat::Singleton => write!(formatter, "singleton"),
            LevelFormat::Structured(stored, block) => write!(formatter, "structured[{stored}, {block}]"),
        }?;
        let properties = [(!self.is_unique, "nonunique"), (!self.is_ordered, "nonordered"), (self.is_soa, "soa")];
        let names: Vec<_> = properties.iter().filter(|(is_set, _)| *is_set).map(|(_, name)| *name).collect();
        if names.is_empty() { Ok(()) } else { write!(formatter, "({})", names.join(", ")) }
    }
}

impl<'c> Encoding<'c> {
    /// Creates an encoding with a level for each dimension, in order.
    pub fn new(context: &'c Context, levels: &[Level]) -> Result<Self> {
        Self::mapped(AffineMap::identity(context, levels.len()), levels)
    }

    /// Creates an encoding with a level for each result of a map. The map reorders the dimensions, and may split one into
    /// blocks: `i.floor_div(n)` at one level and `i % n` at a later one.
    pub fn mapped(map: AffineMap<'c>, levels: &[Level]) -> Result<Self> {
        Parts { map, levels: levels.into(), widths: [0; 2], values: [None; 2] }.create()
    }

    /// Returns the encoding of a sparse vector.
    pub fn vector(context: &'c Context) -> Self {
        Self::new(context, &[Level::COMPRESSED]).or_panic()
    }

    /// Returns compressed sparse rows.
    pub fn csr(context: &'c Context) -> Self {
        Self::new(context, &[Level::DENSE, Level::COMPRESSED]).or_panic()
    }

    /// Returns compressed sparse columns.
    pub fn csc(context: &'c Context) -> Self {
        Self::mapped(AffineMap::projection(context, 2, [1, 0]), &[Level::DENSE, Level::COMPRESSED]).or_panic()
    }

    /// Returns a sorted list of coordinates, for a rank of one or more.
    #[track_caller]
    pub fn coo(context: &'c Context, rank: usize) -> Self {
        let format = |level| if level == 0 { Level::COMPRESSED } else { Level::SINGLETON };
        let levels: Vec<_> = (0..rank).map(|level| Level { is_unique: level + 1 == rank, ..format(level) }).collect();
        Self::new(context, &levels).or_panic()
    }

    /// Returns a tensor type's encoding, if it is sparse.
    pub fn of(r#type: impl Into<Type<'c>>) -> Option<Self> {
        r#type.into().cast::<TensorType>()?.encoding()?.cast()
    }

    /// Returns a tensor type with this encoding, and panics if they do not suit each other.
    #[track_caller]
    pub fn tensor(self, shape: impl Shape, element: impl Into<Type<'c>>) -> Type<'c> {
        *TensorType::new(shape, element).or_panic().with_encoding(self).or_panic()
    }

    /// Sets the bits in a position and in a coordinate: 8, 16, 32, 64, or 0 for an `index`.
    pub fn with_widths(self, position: u32, coordinate: u32) -> Result<Self> {
        Parts { widths: [position, coordinate], ..self.parts()? }.create()
    }

    /// Sets the number that each stored entry has, as in the matrix of a graph, and the one that each other entry has.
    #[track_caller]
    pub fn with_values(self, explicit: Option<Attribute<'c>>, implicit: Option<Attribute<'c>>) -> Result<Self> {
        for value in [explicit, implicit].into_iter().flatten() {
            self.context.assert_same(value.context);
        }
        Parts { values: [explicit, implicit], ..self.parts()? }.create()
    }

    /// Returns the levels, from the outermost.
    pub fn levels(self) -> Vec<Level> {
        (0..self.raw.encoding_level_count()).map(|level| Level::from_bits(self.raw.encoding_level(level))).collect()
    }

    /// Returns the map from the dimensions to the levels.
    pub fn map(self) -> AffineMap<'c> {
        AffineMap::wrap(self.context, self.raw.encoding_map())
    }

    /// Returns the bits in a position, or 0 for an `index`.
    pub fn position_width(self) -> u32 {
        self.raw.encoding_position_width() as u32
    }

    /// Returns the bits in a coordinate, or 0 for an `index`.
    pub fn coordinate_width(self) -> u32 {
        self.raw.encoding_coordinate_width() as u32
    }

    /// Returns the number that each stored entry has, if they all have one.
    pub fn explicit_value(self) -> Option<Attribute<'c>> {
        Some(Attribute::wrap(self.context, self.raw.encoding_explicit_value()?))
    }

    /// Returns the number that each other entry has, if it is stated.
    pub fn implicit_value(self) -> Option<Attribute<'c>> {
        Some(Attribute::wrap(self.context, self.raw.encoding_implicit_value()?))
    }

    fn parts(self) -> Result<Parts<'c>> {
        let (widths, values) =
            ([self.position_width(), self.coordinate_width()], [self.explicit_value(), self.implicit_value()]);
        let parts = Parts { map: self.map(), levels: self.levels(), widths, values };
        let is_whole = parts.create()? == self;
        is_whole
            .then_some(parts)
            .ok_or_else(|| Error::new(format!("`{self}` is a slice, which only text can describe")))
    }
}

struct Parts<'c> {
    map: AffineMap<'c>,
    levels: Vec<Level>,
    widths: [u32; 2],
    values: [Option<Attribute<'c>>; 2],
}

impl<'c> Parts<'c> {
    /// Goes through text, since the C API's constructor does not verify.
    fn create(&self) -> Result<Encoding<'c>> {
        let Self { map, levels, widths: [position, coordinate], values } = self;
        if levels.is_empty() || map.results().len() != levels.len() || !is_invertible(*map) {
            return Err(Error::new(format!(
                "`{map}` does not order or block its dimensions as {} levels",
                levels.len()
            )));
        }
        let dimensions: Vec<_> = (0..map.dimension_count()).map(|position| format!("d{position}")).collect();
        let levels: Vec<_> =
            map.results().iter().zip(levels).map(|(result, level)| format!("{result} : {level}")).collect();
        let (dimensions, levels) = (dimensions.join(", "), levels.join(", "));
        let mut text = format!("map = ({dimensions}) -> ({levels}), posWidth = {position}, crdWidth = {coordinate}");
        for (name, value) in ["explicitVal", "implicitVal"].iter().zip(values) {
            text.extend(value.map(|value| format!(", {name} = {value}")));
        }
        Attribute::parse(map.context, &format!("#sparse_tensor.encoding<{{{text}}}>")).map(Encoding)
    }
}

/// Tells whether each dimension is one result, or a quotient and then a remainder. MLIR inverts the map before it checks.
fn is_invertible(map: AffineMap) -> bool {
    let mut uses = vec![Vec::new(); map.dimension_count()];
    for result in map.results() {
        let (dimension, step) = match result.kind() {
            AffineKind::Binary(operator, left, right) => {
                (left, Some((operator, right.as_constant().filter(|&size| size > 0))))
            }
            _ => (result, None),
        };
        let Some(position) = dimension.as_dimension() else { return false };
        uses[position].push(step);
    }
    map.symbol_count() == 0
        && uses.iter().all(|steps| match steps[..] {
            [None] => true,
            [Some((AffineOperator::FloorDiv, Some(outer))), Some((AffineOperator::Mod, Some(inner)))] => outer == inner,
            _ => false,
        })
}
