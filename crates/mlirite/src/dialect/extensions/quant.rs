//! Quantized types, in which a stored integer `q` stands for the real number `scale * (q - zero_point)`.

use crate::{
    Context, Error, Result,
    dialect::parametric::Text,
    ir::{Attribute, DenseElementsAttribute, IntegerType, Type},
    raw,
};
use std::{fmt, ops::RangeInclusive};

subtype! {
    /// Any of the dialect's types.
    QuantizedType: Type, raw::Type::is_quantized
}

subtype! {
    /// `!quant.any`: integers whose scale is not chosen yet.
    AnyQuantizedType: Type, raw::Type::is_any_quantized
}

subtype! {
    /// `!quant.uniform` with one scale for a whole tensor.
    ///
    /// ```
    /// # use mlirite::{Context, dialect::quant::{Storage, UniformType}, ir::Type};
    /// # let context = Context::new();
    /// let byte = UniformType::new(Storage::unsigned(8), Type::f32(&context), 0.5, 128)?;
    /// assert_eq!(byte.to_string(), "!quant.uniform<u8:f32, 5.000000e-01:128>");
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    UniformType: Type, raw::Type::is_uniform
}

subtype! {
    /// `!quant.uniform` with a scale for each index of one dimension.
    PerAxisType: Type, raw::Type::is_per_axis
}

subtype! {
    /// `!quant.uniform` with a scale for each block of a tensor.
    SubChannelType: Type, raw::Type::is_sub_channel
}

subtype! {
    /// `!quant.calibrated`: floats whose range has been measured.
    CalibratedType: Type, raw::Type::is_calibrated
}

/// The integers that a quantized type stores.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Storage {
    /// The number of bits, from 1 to 32.
    pub width: u32,
    /// Whether they can be negative.
    pub is_signed: bool,
    /// The ones that are used.
    pub range: RangeInclusive<i64>,
}

impl Storage {
    /// Uses all the signed integers of a width.
    pub fn signed(width: u32) -> Self {
        let half = 1 << (width.clamp(1, 62) - 1);
        Self { width, is_signed: true, range: -half..=half - 1 }
    }

    /// Uses all the unsigned integers of a width.
    pub fn unsigned(width: u32) -> Self {
        Self { width, is_signed: false, range: 0..=(1 << width.min(62)) - 1 }
    }

    /// Uses only some of them.
    pub fn with_range(self, range: RangeInclusive<i64>) -> Self {
        Self { range, ..self }
    }

    /// Starts the text of a type.
    fn text<'c>(&self, context: &'c Context, mnemonic: &str) -> Result<Text<'c>> {
        // MLIR's parser makes the integer type before it checks the width.
        if !(1..=32).contains(&self.width) {
            return Err(Error::new(format!("a quantized type stores from 1 to 32 bits, not {}", self.width)));
        }
        let (sign, start, end) = (if self.is_signed { 'i' } else { 'u' }, self.range.start(), self.range.end());
        Ok(Text::new(context, format!("!quant.{mnemonic}<{sign}{}<{start}:{end}>", self.width)))
    }

    /// Starts the text of a uniform type.
    fn uniform<'c>(&self, expressed: Type<'c>) -> Result<Text<'c>> {
        let mut text = self.text(expressed.context, "uniform")?;
        text.push(":").types(&[expressed]);
        Ok(text)
    }
}

/// Shows a float so that MLIR reads the same one.
struct Exact(f64);

impl fmt::Display for Exact {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:.17e}", self.0)
    }
}

/// Writes scales and zero points in braces, nested as deeply as a shape has dimensions.
fn nested(pairs: &[(f64, i64)], shape: &[usize]) -> String {
    let Some((&size, inner)) = shape.split_first() else { return format!("{}:{}", Exact(pairs[0].0), pairs[0].1) };
    let items: Vec<_> = pairs.chunks((pairs.len() / size.max(1)).max(1)).map(|chunk| nested(chunk, inner)).collect();
    format!("{{{}}}", items.join(", "))
}

impl<'c> QuantizedType<'c> {
    /// Returns the integers that it stores, unless it is a calibrated type.
    pub fn storage(self) -> Option<Storage> {
        let width = Type::wrap(self.context, self.raw.quantized_storage()?).cast::<IntegerType>()?.width();
        let range = self.raw.quantized_minimum()..=self.raw.quantized_maximum();
        Some(Storage { width, is_signed: self.raw.quantized_is_signed(), range })
    }

    /// Returns the float type that it stands for, if that is stated.
    pub fn expressed(self) -> Option<Type<'c>> {
        Some(Type::wrap(self.context, self.raw.quantized_expressed()?))
    }
}

macro_rules! uniform {
    ($($name:ident),*) => {$(
        impl<'c> $name<'c> {
            /// Returns the integers that it stores.
            pub fn storage(self) -> Storage {
                QuantizedType(self.0).storage().expect("a uniform type stores integers")
            }

            /// Returns the float type that it stands for.
            pub fn expressed(self) -> Type<'c> {
                QuantizedType(self.0).expressed().expect("a uniform type stands for floats")
            }
        }
    )*};
}

uniform!(PerAxisType, SubChannelType, UniformType);

impl<'c> AnyQuantizedType<'c> {
    /// Creates the type. [`QuantizedType`] has its getters.
    #[track_caller]
    pub fn new(context: &'c Context, storage: Storage, expressed: Option<Type<'c>>) -> Result<Self> {
        let mut text = storage.text(context, "any")?;
        text.push(expressed.map_or("", |_| ":")).types(expressed.as_slice()).push(">").parse_type("quant.any").map(Self)
    }
}

impl<'c> UniformType<'c> {
    /// Creates the type.
    pub fn new(storage: Storage, expressed: impl Into<Type<'c>>, scale: f64, zero_point: i64) -> Result<Self> {
        let pair = nested(&[(scale, zero_point)], &[]);
        storage.uniform(expressed.into())?.push(format!(", {pair}>")).parse_type("quant.uniform").map(Self)
    }

    /// Returns the scale.
    pub fn scale(self) -> f64 {
        self.raw.uniform_scale()
    }

    /// Returns the integer that stands for zero.
    pub fn zero_point(self) -> i64 {
        self.raw.uniform_zero_point()
    }
}

impl<'c> PerAxisType<'c> {
    /// Creates the type from a scale and a zero point for each index of a dimension.
    pub fn new(
        storage: Storage,
        expressed: impl Into<Type<'c>>,
        dimension: usize,
        pairs: &[(f64, i64)],
    ) -> Result<Self> {
        let rest = format!(":{dimension}, {}>", nested(pairs, &[pairs.len()]));
        storage.uniform(expressed.into())?.push(rest).parse_type("quant.uniform").map(Self)
    }

    /// Returns the dimension.
    pub fn dimension(self) -> usize {
        self.raw.per_axis_dimension() as usize
    }

    /// Returns the scale and the zero point for each index.
    pub fn pairs(self) -> Vec<(f64, i64)> {
        (0..self.raw.per_axis_count())
            .map(|at| (self.raw.per_axis_scale(at), self.raw.per_axis_zero_point(at)))
            .collect()
    }
}

impl<'c> SubChannelType<'c> {
    /// Creates the type from each blocked dimension with its block's size, the number of blocks in every dimension, and
    /// each block's scale and zero point in row-major order.
    pub fn new(
        storage: Storage,
        expressed: impl Into<Type<'c>>,
        blocks: &[(usize, usize)],
        counts: &[usize],
        pairs: &[(f64, i64)],
    ) -> Result<Self> {
        let total = counts.iter().try_fold(1usize, |total, &count| total.checked_mul(count));
        if pairs.is_empty() || total != Some(pairs.len()) || !(1..=crate::ir::NESTING_LIMIT).contains(&counts.len()) {
            return Err(Error::new(format!("{} scales do not make the shape {counts:?}", pairs.len())));
        }
        if blocks.is_empty() {
            return Err(Error::new("a sub-channel type needs a blocked dimension"));
        }
        let blocks: Vec<_> = blocks.iter().map(|(dimension, size)| format!("{dimension}:{size}")).collect();
        let rest = format!(":{{{}}}, {}>", blocks.join(", "), nested(pairs, counts));
        storage.uniform(expressed.into())?.push(rest).parse_type("quant.uniform").map(Self)
    }

    /// Returns each blocked dimension with its block's size.
    pub fn blocks(self) -> Vec<(usize, usize)> {
        let block = |at| (self.raw.sub_channel_dimension(at) as usize, self.raw.sub_channel_block_size(at) as usize);
        (0..self.raw.sub_channel_count()).map(block).collect()
    }

    /// Returns each block's scale.
    pub fn scales(self) -> DenseElementsAttribute<'c> {
        Attribute::wrap(self.context, self.raw.sub_channel_scales()).cast().expect("the scales are dense")
    }

    /// Returns each block's zero point.
    pub fn zero_points(self) -> DenseElementsAttribute<'c> {
        Attribute::wrap(self.context, self.raw.sub_channel_zero_points()).cast().expect("the zero points are dense")
    }
}

impl<'c> CalibratedType<'c> {
    /// Creates the type.
    pub fn new(expressed: impl Into<Type<'c>>, range: RangeInclusive<f64>) -> Result<Self> {
        let (expressed, rest) = (expressed.into(), format!("<{}:{}>>", Exact(*range.start()), Exact(*range.end())));
        Text::new(expressed.context, "!quant.calibrated<")
            .types(&[expressed])
            .push(rest)
            .parse_type("quant.calibrated")
            .map(Self)
    }

    /// Returns the least and the greatest value that was seen.
    pub fn range(self) -> RangeInclusive<f64> {
        self.raw.calibrated_minimum()..=self.raw.calibrated_maximum()
    }
}
