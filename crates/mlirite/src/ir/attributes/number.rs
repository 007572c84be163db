//! Integers and floats.

use super::Attribute;
use crate::{
    Error, Result,
    ir::{FloatType, IntegerType, Signedness, Type},
    raw,
};

subtype! {
    /// An integer with its type.
    IntegerAttribute: Attribute, raw::Attribute::is_integer
}

subtype! {
    /// A floating-point number with its type.
    FloatAttribute: Attribute, raw::Attribute::is_float
}

fn layout(r#type: Type) -> Result<(u32, Signedness)> {
    match r#type.cast::<IntegerType>() {
        Some(integer) if integer.width() <= 64 => Ok((integer.width(), integer.signedness())),
        None if r#type.raw.is_index() => Ok((64, Signedness::Signless)),
        _ => Err(Error::new(format!("`{type}` is not an integer type of at most 64 bits"))),
    }
}

impl<'c> IntegerAttribute<'c> {
    /// Creates an integer. It fails unless the type holds the value; a signless one holds both signed and unsigned values.
    pub fn new(r#type: impl Into<Type<'c>>, value: impl TryInto<i128>) -> Result<Self> {
        let (r#type, value) = (r#type.into(), value.try_into().unwrap_or(i128::MAX));
        let (width, signedness) = layout(r#type)?;
        let (all, half) = (1i128 << width, (1i128 << width) / 2);
        let range = match signedness {
            Signedness::Signless => -half..all,
            Signedness::Signed => -half..all - half,
            Signedness::Unsigned => 0..all,
        };
        if !range.contains(&value) {
            return Err(Error::new(format!("{value} does not fit in `{type}`")));
        }
        Ok(Self(Attribute::wrap(r#type.context, raw::Attribute::integer(r#type.raw, value as i64))))
    }

    /// Returns the value, which is taken as signed unless the type is unsigned. It fails if `T` cannot hold it.
    pub fn value<T: TryFrom<i128>>(self) -> Result<T> {
        let value = match layout(self.r#type())? {
            (0, _) => 0,
            (_, Signedness::Unsigned) => self.raw.integer_unsigned().into(),
            _ => self.raw.integer_signed().into(),
        };
        T::try_from(value).map_err(|_| Error::new(format!("{value} does not fit in `{}`", std::any::type_name::<T>())))
    }
}

impl<'c> FloatAttribute<'c> {
    /// Creates the nearest number of a float type.
    pub fn new(r#type: impl Into<Type<'c>>, value: f64) -> Result<Self> {
        let r#type = r#type.into();
        r#type.cast::<FloatType>().ok_or_else(|| Error::new(format!("`{type}` is not a float type")))?;
        Ok(Self(Attribute::wrap(r#type.context, raw::Attribute::float(r#type.context.raw(), r#type.raw, value))))
    }

    /// Returns the nearest `f64`.
    pub fn value(self) -> f64 {
        self.raw.float_value()
    }
}
