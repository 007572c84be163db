//! Integers and floats.

use super::Type;
use crate::{Context, Error, Result, error::OrPanic, raw};

pub use crate::definition::Signedness;

subtype! {
    /// An integer of some width.
    IntegerType: Type, raw::Type::is_integer
}

subtype! {
    /// An integer as wide as an address.
    IndexType: Type, raw::Type::is_index
}

subtype! {
    /// A floating-point number of any format.
    FloatType: Type, raw::Type::is_float
}

macro_rules! constructors {
    ($($name:ident: $constructor:ident($($argument:expr)?)),*) => {$(
        #[doc = concat!("Returns `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(context: &'c Context) -> Self {
            Self::wrap(context, raw::Type::$constructor(context.raw() $(, $argument)?))
        }
    )*};
}

impl<'c> Type<'c> {
    constructors! {
        i1: signless(1), i8: signless(8), i16: signless(16), i32: signless(32), i64: signless(64), index: index(),
        bf16: bf16(), f16: f16(), f32: f32(), f64: f64()
    }

    /// Returns the signless integer of a width.
    #[track_caller]
    pub fn integer(context: &'c Context, width: u32) -> Self {
        *IntegerType::new(context, width, Signedness::Signless).or_panic()
    }
}

impl<'c> IntegerType<'c> {
    /// The greatest width.
    pub const MAXIMUM_WIDTH: u32 = (1 << 24) - 1;

    /// Creates an integer type.
    #[inline]
    pub fn new(context: &'c Context, width: u32, signedness: Signedness) -> Result<Self> {
        if width > Self::MAXIMUM_WIDTH {
            return Err(Error::new(format!("an integer has at most {} bits, not {width}", Self::MAXIMUM_WIDTH)));
        }
        let create = match signedness {
            Signedness::Signless => raw::Type::signless,
            Signedness::Signed => raw::Type::signed,
            Signedness::Unsigned => raw::Type::unsigned,
        };
        Ok(Self(Type::wrap(context, create(context.raw(), width))))
    }

    /// Returns the number of bits.
    pub fn width(self) -> u32 {
        self.raw.integer_width()
    }

    /// Returns whether it has a sign.
    pub fn signedness(self) -> Signedness {
        match (self.raw.integer_is_signed(), self.raw.integer_is_unsigned()) {
            (true, _) => Signedness::Signed,
            (_, true) => Signedness::Unsigned,
            _ => Signedness::Signless,
        }
    }
}

impl FloatType<'_> {
    /// Returns the number of bits.
    pub fn width(self) -> u32 {
        self.raw.float_width()
    }
}
