//! What a type or an attribute is made of.

use crate::raw::{AffineExpression, Attribute, Type};
use mlirite_sys::{MlirAttribute, MlirType, mliriteAttributeVisitParts, mliriteTypeVisitParts};
use std::ffi::c_void;

/// Something that a context keeps once, and that can hold others.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub enum Part {
    Attribute(Attribute),
    Expression(AffineExpression),
    Type(Type),
}

impl Part {
    /// Appends the types and attributes that it has as parameters, in order, or an expression's operands.
    pub fn append_parts(self, parts: &mut Vec<Self>) {
        unsafe extern "C" fn append(attribute: MlirAttribute, r#type: MlirType, parts: *mut c_void) {
            let part = Attribute::new(attribute).map(Part::Attribute).or(Type::new(r#type).map(Part::Type));
            // SAFETY: this is the list from below.
            unsafe { &mut *parts.cast::<Vec<Part>>() }.extend(part);
        }
        let list = (&raw mut *parts).cast();
        match self {
            // SAFETY: the list outlives the call.
            Self::Attribute(attribute) => unsafe { mliriteAttributeVisitParts(attribute.c(), append, list) },
            // SAFETY: the same.
            Self::Type(r#type) => unsafe { mliriteTypeVisitParts(r#type.c(), append, list) },
            Self::Expression(binary) if binary.is_binary() => {
                parts.extend([binary.left(), binary.right()].map(Self::Expression));
            }
            Self::Expression(_) => {}
        }
    }
}
