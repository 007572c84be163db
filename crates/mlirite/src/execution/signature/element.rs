//! The numbers that cross a call, alone or in buffers.

use std::fmt;

macro_rules! elements {
    ($($name:ident: $text:literal, $native:literal, $bytes:literal;)*) => {
        /// The type of a scalar or of a buffer's elements, for when it is known only at run time.
        ///
        /// A signless integer or an `index` takes both the signed and the unsigned element of its width.
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        pub enum ElementType {
            $(#[doc = concat!("`", $text, "`.")] $name,)*
        }

        impl ElementType {
            const ALL: &[Self] = &[$(Self::$name),*];

            /// Returns the size of one in memory.
            #[inline]
            pub const fn bytes(self) -> usize {
                match self {
                    $(Self::$name => $bytes,)*
                }
            }

            fn text(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                }
            }

            /// Returns its type in LLVM IR.
            pub(in crate::execution) fn native(self) -> &'static str {
                match self {
                    $(Self::$name => $native,)*
                }
            }
        }
    };
}

elements! {
    Bool: "i1", "i1", 1;
    I8: "i8", "i8", 1;
    I16: "i16", "i16", 2;
    I32: "i32", "i32", 4;
    I64: "i64", "i64", 8;
    I128: "i128", "i128", 16;
    U8: "ui8", "i8", 1;
    U16: "ui16", "i16", 2;
    U32: "ui32", "i32", 4;
    U64: "ui64", "i64", 8;
    U128: "ui128", "i128", 16;
    F16: "f16", "half", 2;
    BF16: "bf16", "bfloat", 2;
    F32: "f32", "float", 4;
    F64: "f64", "double", 8;
    Complex32: "complex<f32>", "{ float, float }", 8;
    Complex64: "complex<f64>", "{ double, double }", 16;
    Pointer: "!llvm.ptr", "ptr", 8;
}

impl ElementType {
    #[inline]
    pub(in crate::execution) fn alignment(self) -> usize {
        self.bytes() / if matches!(self, Self::Complex32 | Self::Complex64) { 2 } else { 1 }
    }
}

impl fmt::Display for ElementType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.text())
    }
}

/// A scalar type of MLIR, as the elements that can stand for it.
#[derive(Clone, Copy)]
pub struct Number {
    pub element: ElementType,
    is_signless: bool,
}

impl Number {
    /// Reads a type as MLIR prints it.
    pub fn parse(text: &str) -> Option<Self> {
        let plain = if text == "index" { "i64" } else { text.strip_prefix('s').unwrap_or(text) };
        let element = *ElementType::ALL.iter().find(|element| element.text() == plain)?;
        Some(Self { element, is_signless: text.starts_with('i') })
    }

    /// Reads a type as LLVM prints it.
    pub fn parse_native(text: &str) -> Option<Self> {
        ElementType::ALL
            .iter()
            .find(|element| element.native() == text)
            .map(|&element| Self { element, is_signless: true })
    }

    pub fn accepts(self, element: ElementType) -> bool {
        self.element == element || (self.is_signless && self.element.native() == element.native())
    }
}
