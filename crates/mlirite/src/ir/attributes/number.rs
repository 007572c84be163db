//! Integers and floats.

use super::{Attribute, DenseElementsAttribute};
use crate::{
    Error, Result,
    error::OrPanic,
    ir::{ComplexType, FloatFormat, FloatType, ShapedType, Signedness, Type},
    raw,
};
use std::any;

subtype! {
    /// An integer of any width, with its type.
    ///
    /// ```
    /// # use mlirite::{Context, ir::{IntegerAttribute, Type}};
    /// # let context = Context::new();
    /// let byte = IntegerAttribute::new(Type::i8(&context), 255)?;
    /// assert_eq!((byte.value::<i64>()?, byte.unsigned_value::<u8>()?), (-1, 255));
    /// assert!(IntegerAttribute::new(Type::i8(&context), 300).is_err());
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    IntegerAttribute: Attribute, raw::Attribute::is_integer
}

subtype! {
    /// A floating-point number with its type.
    FloatAttribute: Attribute, raw::Attribute::is_float
}

/// One of Rust's integer types.
pub trait Integer:
    Copy + std::fmt::Display + TryFrom<i64> + TryFrom<i128> + TryFrom<u128> + TryInto<i64> + TryInto<i128> + TryInto<u128>
{
}

impl<
    T: Copy
        + std::fmt::Display
        + TryFrom<i64>
        + TryFrom<i128>
        + TryFrom<u128>
        + TryInto<i64>
        + TryInto<i128>
        + TryInto<u128>,
> Integer for T
{
}

impl<'c> Attribute<'c> {
    /// Returns an integer of a type.
    #[inline]
    #[track_caller]
    pub fn integer(r#type: impl Into<Type<'c>>, value: impl Integer) -> Self {
        *IntegerAttribute::new(r#type, value).or_panic()
    }

    /// Returns the nearest number of a float type.
    #[inline]
    #[track_caller]
    pub fn float(r#type: impl Into<Type<'c>>, value: f64) -> Self {
        *FloatAttribute::new(r#type, value).or_panic()
    }

    /// Returns the zero of an integer, a float or a complex type, or of a shaped type of those.
    pub fn zero(r#type: impl Into<Type<'c>>) -> Result<Self> {
        let r#type = r#type.into();
        if let Some(shaped) = r#type.cast::<ShapedType>() {
            DenseElementsAttribute::splat(r#type, Self::zero(shaped.element())?).map(Self::from)
        } else if let Some(complex) = r#type.cast::<ComplexType>() {
            Ok(Self::new(r#type.context, [Self::zero(complex.element())?; 2]))
        } else if r#type.is::<FloatType>() {
            FloatAttribute::new(r#type, 0.0).map(Self::from)
        } else {
            IntegerAttribute::new(r#type, 0).map(Self::from)
        }
    }
}

fn layout(r#type: Type) -> Result<(u32, Signedness)> {
    r#type.integer_layout().ok_or_else(|| Error::new(format!("`{type}` is not an integer type")))
}

fn word_count(width: u32) -> usize {
    width.div_ceil(64).max(1) as usize
}

impl<'c> IntegerAttribute<'c> {
    /// Creates an integer. It fails unless the type holds the value; a signless one holds both signed and unsigned values.
    #[inline]
    pub fn new(r#type: impl Into<Type<'c>>, value: impl Integer) -> Result<Self> {
        let r#type = r#type.into();
        let Ok(small) = TryInto::<i64>::try_into(value) else { return Self::large(r#type, value) };
        let (integers, key) = (&r#type.context.memo().integers, (r#type.raw.address(), small as u64));
        match integers.try_get(Some(key), || Self::create(r#type, small as u128, small < 0)) {
            Ok(raw) => Ok(Self(Attribute::wrap(r#type.context, raw))),
            Err(error) => Err(error),
        }
    }

    fn large(r#type: Type<'c>, value: impl Integer) -> Result<Self> {
        let (bits, is_negative) = match (TryInto::<i128>::try_into(value), TryInto::<u128>::try_into(value)) {
            (Ok(signed), _) => (signed as u128, signed < 0),
            (_, Ok(unsigned)) => (unsigned, false),
            _ => return Err(Error::new(format!("{value} has more than 128 bits, so it must be given as words"))),
        };
        Ok(Self(Attribute::wrap(r#type.context, Self::create(r#type, bits, is_negative)?)))
    }

    fn create(r#type: Type, bits: u128, is_negative: bool) -> Result<raw::Attribute> {
        let (width, signedness) = layout(r#type)?;
        let magnitude = u128::BITS - if is_negative { bits.leading_ones() } else { bits.leading_zeros() };
        let needs_sign = is_negative || (signedness == Signedness::Signed && bits != 0);
        if magnitude + u32::from(needs_sign) > width || (is_negative && signedness == Signedness::Unsigned) {
            let value = if is_negative { (bits as i128).to_string() } else { bits.to_string() };
            return Err(Error::new(format!("{value} does not fit in `{type}`")));
        }
        let low = [bits as u64, (bits >> 64) as u64];
        if width <= 128 || !is_negative {
            return Ok(raw::Attribute::integer(r#type.raw, width, &low));
        }
        let mut words = vec![u64::MAX; word_count(width)];
        words[..2].copy_from_slice(&low);
        Ok(raw::Attribute::integer(r#type.raw, width, &words))
    }

    /// Creates an integer from its bits, in words from the least significant. Missing ones are zero.
    pub fn from_words(r#type: impl Into<Type<'c>>, words: &[u64]) -> Result<Self> {
        let r#type = r#type.into();
        let (width, _) = layout(r#type)?;
        let used =
            words.iter().rposition(|&word| word != 0).map_or(0, |top| top * 64 + words[top].ilog2() as usize + 1);
        if used > width as usize {
            return Err(Error::new(format!("a number of {used} bits does not fit in `{type}`")));
        }
        let words = if words.is_empty() { &[0] } else { words };
        Ok(Self(Attribute::wrap(r#type.context, raw::Attribute::integer(r#type.raw, width, words))))
    }

    /// Returns its bits, in words from the least significant. Those beyond its width are zero.
    pub fn words(self) -> Vec<u64> {
        let mut words = vec![0; word_count(self.layout().0)];
        self.raw.integer_words(&mut words);
        words
    }

    /// Returns the value, which is taken as signed unless the type is unsigned. It fails if `T` cannot hold it.
    pub fn value<T: Integer>(self) -> Result<T> {
        self.read(true)
    }

    /// Returns the value, which is taken as unsigned unless the type is signed. It fails if `T` cannot hold it.
    pub fn unsigned_value<T: Integer>(self) -> Result<T> {
        self.read(false)
    }

    /// Returns a value of at most 64 bits, of which an unsigned one may wrap.
    pub(super) fn wrapped(self) -> Option<i64> {
        let value = self.value::<i128>().ok()?;
        i64::try_from(value).ok().or(u64::try_from(value).ok().map(|value| value as i64))
    }

    fn layout(self) -> (u32, Signedness) {
        self.r#type().integer_layout().expect("an integer has an integer type")
    }

    #[inline]
    fn read<T: Integer>(self, is_signless_signed: bool) -> Result<T> {
        let (values, key) =
            (&self.0.context.memo().integer_values, (is_signless_signed as usize, self.0.raw.address() as u64));
        if let Some(known) = values.find(&key)
            && let Ok(value) = T::try_from(known)
        {
            return Ok(value);
        }
        let narrowed = self.narrowed(is_signless_signed);
        if let Some((bits, is_negative)) = narrowed
            && (bits as i64 as u128, (bits as i64) < 0) == (bits, is_negative)
        {
            values.keep(key, bits as i64);
        }
        let value = match narrowed {
            Some((bits, true)) => T::try_from(bits as i128).ok(),
            Some((bits, false)) => T::try_from(bits).ok(),
            None => None,
        };
        value.ok_or_else(|| Error::new(format!("`{self}` does not fit in `{}`", any::type_name::<T>())))
    }

    /// Returns the value's bits and whether it is negative, if it has at most 128.
    fn narrowed(self, is_signless_signed: bool) -> Option<(u128, bool)> {
        let (width, signedness) = self.layout();
        let is_signed = signedness == Signedness::Signed || (signedness == Signedness::Signless && is_signless_signed);
        let (mut few, mut many) = ([0; 2], Vec::new());
        let words = if width <= 128 {
            &mut few[..]
        } else {
            many.resize(word_count(width), 0);
            &mut many
        };
        self.raw.integer_words(words);
        let (top, sign) = (width.saturating_sub(1) as usize / 64, width.saturating_sub(1) % 64);
        let is_negative = is_signed && words[top] >> sign & 1 == 1;
        if is_negative {
            words[top] |= u64::MAX << sign;
            words[top + 1..].fill(u64::MAX);
        }
        let (bits, fill) = (u128::from(words[1]) << 64 | u128::from(words[0]), if is_negative { u64::MAX } else { 0 });
        let fits = words[2..].iter().all(|&word| word == fill) && (!is_negative || (bits as i128) < 0);
        fits.then_some((bits, is_negative))
    }
}

impl<'c> FloatAttribute<'c> {
    /// Creates the nearest number of a float type. It fails for a sign, a zero, an infinity or a NaN that the format lacks.
    #[inline]
    pub fn new(r#type: impl Into<Type<'c>>, value: f64) -> Result<Self> {
        let r#type = r#type.into();
        let make = || Self::create(r#type, value);
        let raw = r#type.context.memo().floats.try_get(Some((r#type.raw.address(), value.to_bits())), make)?;
        Ok(Self(Attribute::wrap(r#type.context, raw)))
    }

    fn create(r#type: Type, value: f64) -> Result<raw::Attribute> {
        let float = float_type(r#type)?;
        // LLVM takes it for granted that a format has the value.
        let is_missing = (!value.is_finite() || value <= 0.0)
            && match float.format() {
                Some(FloatFormat::F4E2M1FN | FloatFormat::F6E2M3FN | FloatFormat::F6E3M2FN) => !value.is_finite(),
                Some(FloatFormat::F8E8M0FNU) => !value.is_nan() || value.is_sign_negative(),
                Some(format) => value.is_infinite() && format.name().contains("FN"),
                None => false,
            };
        if is_missing {
            return Err(Error::new(format!("`{type}` has no value {value}")));
        }
        Ok(raw::Attribute::float(r#type.context.raw(), r#type.raw, value))
    }

    /// Creates the number with exactly these bits.
    pub fn from_bits(r#type: impl Into<Type<'c>>, bits: u128) -> Result<Self> {
        let r#type = r#type.into();
        if u128::BITS - bits.leading_zeros() > float_type(r#type)?.width() {
            return Err(Error::new(format!("the bits {bits:#x} do not fit in `{type}`")));
        }
        let raw = raw::Attribute::float_from_words(r#type.raw, &[bits as u64, (bits >> 64) as u64]);
        Ok(Self(Attribute::wrap(r#type.context, raw)))
    }

    /// Returns the nearest `f64`.
    pub fn value(self) -> f64 {
        self.raw.float_value()
    }

    /// Returns its bits.
    pub fn bits(self) -> u128 {
        self.raw.float_bits()
    }
}

fn float_type(r#type: Type) -> Result<FloatType> {
    r#type.cast().ok_or_else(|| Error::new(format!("`{type}` is not a float type")))
}
