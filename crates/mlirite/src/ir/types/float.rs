//! Floating-point types.

use super::Type;
use crate::{Context, raw};

subtype! {
    /// A floating-point number of any format.
    FloatType: Type, raw::Type::is_float
}

macro_rules! formats {
    ($($format:ident $name:literal),*) => {
        /// A builtin floating-point format. In a name, `E` and `M` count the bits of the exponent and the mantissa, `FN`
        /// means no infinity, `UZ` no negative zero, and `U` no sign.
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        #[non_exhaustive]
        pub enum FloatFormat {
            $(#[doc = concat!("`", $name, "`")] $format,)*
        }

        impl FloatFormat {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$format),*];

            /// Returns its name in IR.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

formats! {
    F32 "f32", F64 "f64", F16 "f16", BF16 "bf16", TF32 "tf32", F80 "f80", F128 "f128",
    F4E2M1FN "f4E2M1FN", F6E2M3FN "f6E2M3FN", F6E3M2FN "f6E3M2FN", F8E3M4 "f8E3M4", F8E4M3 "f8E4M3",
    F8E4M3B11FNUZ "f8E4M3B11FNUZ", F8E4M3FN "f8E4M3FN", F8E4M3FNUZ "f8E4M3FNUZ", F8E5M2 "f8E5M2",
    F8E5M2FNUZ "f8E5M2FNUZ", F8E8M0FNU "f8E8M0FNU"
}

macro_rules! constructors {
    ($($name:ident: $format:ident),*) => {$(
        #[doc = concat!("Returns `", stringify!($name), "`.")]
        #[inline]
        pub fn $name(context: &'c Context) -> Self {
            Self::scalar(context, FloatFormat::$format as usize, raw::Type::$name)
        }
    )*};
}

impl<'c> Type<'c> {
    constructors!(bf16: BF16, f16: F16, f32: F32, f64: F64);

    /// Returns the float of a format.
    #[inline]
    pub fn float(context: &'c Context, format: FloatFormat) -> Self {
        // The C API has no constructor for some of them.
        let parse = |context| raw::Type::parse(context, format.name().as_bytes()).expect("MLIR knows each format");
        Self::scalar(context, format as usize, parse)
    }
}

impl<'c> FloatType<'c> {
    /// Returns the float of a format.
    #[inline]
    pub fn new(context: &'c Context, format: FloatFormat) -> Self {
        Self(Type::float(context, format))
    }

    /// Returns the number of bits.
    pub fn width(self) -> u32 {
        self.raw.float_width()
    }

    /// Returns the format, unless a dialect defines the type.
    pub fn format(self) -> Option<FloatFormat> {
        let name = self.raw.kind_name().strip_prefix(b"builtin.")?;
        FloatFormat::ALL.iter().copied().find(|format| format.name().as_bytes() == name)
    }
}
