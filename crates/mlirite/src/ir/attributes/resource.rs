//! Constants whose data is kept outside the IR.

use super::{Attribute, Element, element::Layout};
use crate::{Error, Result, ir::Type, raw};
use std::borrow::Cow;

/// That of a huge page.
const MAXIMUM_ALIGNMENT: usize = 1 << 21;

subtype! {
    /// A constant whose data the context neither copies nor hashes, which suits large weights. It prints as a name, and
    /// the data follows the module.
    ///
    /// ```
    /// # use mlirite::{Context, ir::{ResourceAttribute, Type}};
    /// # let context = Context::new();
    /// let weights = ResourceAttribute::new(Type::tensor([3], Type::f32(&context)), "weights", vec![1f32, 2.0, 3.0])?;
    /// assert_eq!(weights.to_string(), "dense_resource<weights> : tensor<3xf32>");
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    ResourceAttribute: Attribute, raw::Attribute::is_resource
}

impl<'c> ResourceAttribute<'c> {
    /// Moves the values into the context, which keeps them until it is dropped. A name that is taken gets a suffix.
    pub fn new<T: Element>(r#type: impl Into<Type<'c>>, name: &str, values: impl Into<Vec<T>>) -> Result<Self> {
        let (r#type, values) = (r#type.into(), values.into());
        Layout::of(r#type)?.check_values(&values)?;
        Attribute::nested(r#type.context, raw::Attribute::resource(r#type.raw, name, values, 0, align_of::<T>()))
            .map(Self)
    }

    /// Copies data of any element type to an address that is a multiple of a power of two. As in MLIR's text, the length
    /// is checked only by what reads the data.
    pub fn from_bytes(r#type: impl Into<Type<'c>>, name: &str, bytes: &[u8], alignment: usize) -> Result<Self> {
        let r#type = Layout::of(r#type.into())?.r#type;
        if !alignment.is_power_of_two() || alignment > MAXIMUM_ALIGNMENT {
            return Err(Error::new(format!(
                "an alignment is a power of two up to {MAXIMUM_ALIGNMENT}, not {alignment}"
            )));
        }
        let mut padded = Vec::<u8>::with_capacity(bytes.len() + alignment);
        let skipped = padded.as_ptr().addr().wrapping_neg() % alignment;
        padded.resize(skipped, 0);
        padded.extend_from_slice(bytes);
        Attribute::nested(r#type.context, raw::Attribute::resource(r#type.raw, name, padded, skipped, alignment))
            .map(Self)
    }

    /// Returns the alignment of the data, unless the text that it came from left the data out.
    pub fn alignment(self) -> Option<usize> {
        Some(self.raw.resource_alignment()).filter(|&alignment| alignment != 0)
    }

    /// Returns the name of the data.
    pub fn name(self) -> Cow<'c, str> {
        String::from_utf8_lossy(self.raw.resource_name())
    }

    /// Returns the data, which is empty if the text that it came from left it out.
    pub fn bytes(self) -> &'c [u8] {
        self.raw.resource_bytes()
    }

    /// Returns the values. It fails unless they are `T`s and are all there.
    pub fn values<T: Element>(self) -> Result<Cow<'c, [T]>> {
        let layout = Layout::of(self.r#type())?;
        layout.check_kind::<T>()?;
        let values = raw::values_of(self.bytes()).filter(|values| layout.check_values(values).is_ok());
        values.ok_or_else(|| Error::new(format!("the data of `{self}` is missing or does not suit its type")))
    }
}
