//! Integers, `index` and `none`.

use super::{Constructor, FloatFormat, Type};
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
    /// The type that has no values.
    NoneType: Type, raw::Type::is_none
}

macro_rules! constructors {
    ($($place:literal $name:ident: $constructor:ident($($argument:expr)?)),*) => {$(
        #[doc = concat!("Returns `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(context: &'c Context) -> Self {
            // The floats have the first places.
            Self::scalar(context, FloatFormat::ALL.len() + $place, |context| raw::Type::$constructor(context $(, $argument)?))
        }
    )*};
}

impl<'c> Type<'c> {
    constructors! {
        0 i1: signless(1), 1 i8: signless(8), 2 i16: signless(16), 3 i32: signless(32), 4 i64: signless(64),
        5 i128: signless(128), 6 index: index(), 7 none: none()
    }

    /// Returns the signless integer of a width.
    #[inline]
    #[track_caller]
    pub fn integer(context: &'c Context, width: u32) -> Self {
        *IntegerType::new(context, width, Signedness::Signless).or_panic()
    }

    /// Returns the signed integer of a width, such as `si32`.
    #[inline]
    #[track_caller]
    pub fn signed(context: &'c Context, width: u32) -> Self {
        *IntegerType::new(context, width, Signedness::Signed).or_panic()
    }

    /// Returns the unsigned integer of a width, such as `ui8`.
    #[inline]
    #[track_caller]
    pub fn unsigned(context: &'c Context, width: u32) -> Self {
        *IntegerType::new(context, width, Signedness::Unsigned).or_panic()
    }

    /// Returns the width and the signedness of an integer or an `index`, whose constants have 64 bits.
    pub(crate) fn integer_layout(self) -> Option<(u32, Signedness)> {
        match self.cast::<IntegerType>() {
            Some(integer) => Some((integer.width(), integer.signedness())),
            None => self.raw.is_index().then_some((64, Signedness::Signless)),
        }
    }
}

impl<'c> IntegerType<'c> {
    /// The greatest width.
    pub const MAXIMUM_WIDTH: u32 = (1 << 24) - 1;

    /// Creates an integer type.
    #[inline]
    pub fn new(context: &'c Context, width: u32, signedness: Signedness) -> Result<Self> {
        Ok(Self(match (signedness, width) {
            (Signedness::Signless, 1) => Type::i1(context),
            (Signedness::Signless, 8) => Type::i8(context),
            (Signedness::Signless, 16) => Type::i16(context),
            (Signedness::Signless, 32) => Type::i32(context),
            (Signedness::Signless, 64) => Type::i64(context),
            _ => Self::uncommon(context, width, signedness)?,
        }))
    }

    fn uncommon(context: &'c Context, width: u32, signedness: Signedness) -> Result<Type<'c>> {
        if width > Self::MAXIMUM_WIDTH {
            return Err(Error::new(format!("an integer has at most {} bits, not {width}", Self::MAXIMUM_WIDTH)));
        }
        let create = match signedness {
            Signedness::Signless => raw::Type::signless,
            Signedness::Signed => raw::Type::signed,
            Signedness::Unsigned => raw::Type::unsigned,
        };
        let key = Constructor::Integer.key(width as usize, [signedness as u64]);
        Type::recent(context, key, || Ok(Type::wrap(context, create(context.raw(), width))))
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
