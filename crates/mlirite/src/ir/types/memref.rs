//! References to memory, and their layouts. A stride or an offset is `None` when it is dynamic.

use super::{
    Constructor, DYNAMIC, Shape, Type,
    shaped::{plain, sizes},
};
use crate::{
    Context, Error, Result,
    error::OrPanic,
    ir::{AffineMap, Attribute, IntoAttribute, Target, kind},
    raw,
};

subtype! {
    /// A reference to memory, with a rank.
    ///
    /// ```
    /// # use mlirite::{Context, ir::{MemRefType, Type}};
    /// # let context = Context::new();
    /// let rows = MemRefType::new([4, 8], Type::f32(&context))?.with_strides([None, Some(1)], None)?.with_memory_space(3)?;
    /// assert_eq!(rows.to_string(), "memref<4x8xf32, strided<[?, 1], offset: ?>, 3>");
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    MemRefType: Type, raw::Type::is_memref
}

subtype! {
    /// A reference to memory whose rank is not known.
    UnrankedMemRefType: Type, raw::Type::is_unranked_memref
}

subtype! {
    /// A layout in which an element's place is an offset plus each index times a stride.
    StridedLayoutAttribute: Attribute, raw::Attribute::is_strided
}

impl<'c> Type<'c> {
    /// Returns the type of a contiguous memref.
    #[inline]
    #[track_caller]
    pub fn memref(shape: impl Shape, element: impl Into<Self>) -> Self {
        *MemRefType::new(shape, element).or_panic()
    }
}

impl<'c> MemRefType<'c> {
    /// Creates the type of a contiguous memref.
    #[inline]
    pub fn new(shape: impl Shape, element: impl Into<Type<'c>>) -> Result<Self> {
        let create = |location, sizes: &[i64], element| raw::Type::memref(location, sizes, element, None, None);
        plain(Constructor::MemRef, &sizes(shape)?, element.into(), create).map(Self)
    }

    pub(super) fn of(
        shape: Vec<Option<usize>>,
        element: Type<'c>,
        layout: Option<Attribute<'c>>,
        space: Option<Attribute<'c>>,
    ) -> Result<Self> {
        let (sizes, [layout, space]) = (sizes(shape)?, [layout, space].map(|part| part.map(|part| part.raw)));
        Type::checked(element.context, |at| raw::Type::memref(at, &sizes, element.raw, layout, space)).map(Self)
    }

    /// Returns the same memref with a layout: an affine map, a strided layout, or one that a dialect defines.
    #[track_caller]
    pub fn with_layout(self, layout: impl Into<Attribute<'c>>) -> Result<Self> {
        let layout = layout.into();
        if !layout.raw_in(self.context).is_layout() {
            return Err(Error::new(format!("`{layout}` is not a layout")));
        }
        Self::of(self.shape(), self.element(), Some(layout), self.memory_space())
    }

    /// Returns the same memref with a strided layout.
    pub fn with_strides(
        self,
        strides: impl IntoIterator<Item: Into<Option<i64>>>,
        offset: impl Into<Option<i64>>,
    ) -> Result<Self> {
        self.with_layout(StridedLayoutAttribute::new(self.context, strides, offset)?)
    }

    /// Returns the same memref in a memory space: a number, a string, or a dialect's attribute.
    #[track_caller]
    pub fn with_memory_space(self, space: impl IntoAttribute<'c, kind::Any>) -> Result<Self> {
        Self::of(self.shape(), self.element(), Some(self.layout()), space.into_attribute(memory_space(self.context))?)
    }

    /// Returns the layout, which by default is an identity map.
    pub fn layout(self) -> Attribute<'c> {
        Attribute::wrap(self.context, self.raw.memref_layout())
    }

    /// Returns the layout as a map from indices, in which each dynamic stride or offset is a symbol.
    pub fn layout_map(self) -> AffineMap<'c> {
        AffineMap::wrap(self.context, self.raw.memref_map())
    }

    /// Tells whether it has the default layout: contiguous, with the last index changing fastest.
    pub fn has_identity_layout(self) -> bool {
        self.layout().cast().is_some_and(AffineMap::is_identity)
    }

    /// Returns each dimension's stride and the offset, in elements, if the layout can be put that way.
    pub fn strides_and_offset(self) -> Option<(Vec<Option<i64>>, Option<i64>)> {
        let (strides, offset) = self.raw.memref_strides()?;
        Some((strides.into_iter().map(constant).collect(), constant(offset)))
    }

    /// Returns the memory space, unless it is the default one.
    pub fn memory_space(self) -> Option<Attribute<'c>> {
        Some(Attribute::wrap(self.context, self.raw.memref_space()?))
    }
}

impl<'c> UnrankedMemRefType<'c> {
    /// Creates a type such as `memref<*xf32>`.
    pub fn new(element: impl Into<Type<'c>>) -> Result<Self> {
        Self::of(element.into(), None)
    }

    pub(super) fn of(element: Type<'c>, space: Option<Attribute<'c>>) -> Result<Self> {
        let space = space.map(|space| space.raw);
        Type::checked(element.context, |location| raw::Type::unranked_memref(location, element.raw, space)).map(Self)
    }

    /// Returns the same memref in a memory space: a number, a string, or a dialect's attribute.
    #[track_caller]
    pub fn with_memory_space(self, space: impl IntoAttribute<'c, kind::Any>) -> Result<Self> {
        Self::of(self.element(), space.into_attribute(memory_space(self.context))?)
    }

    /// Returns the memory space, unless it is the default one.
    pub fn memory_space(self) -> Option<Attribute<'c>> {
        Some(Attribute::wrap(self.context, self.raw.unranked_memref_space()?))
    }
}

impl<'c> StridedLayoutAttribute<'c> {
    /// Creates a layout. The strides and the offset count elements.
    pub fn new(
        context: &'c Context,
        strides: impl IntoIterator<Item: Into<Option<i64>>>,
        offset: impl Into<Option<i64>>,
    ) -> Result<Self> {
        let stored = |number: Option<i64>| match number {
            Some(DYNAMIC) => Err(Error::new(format!("a stride or an offset of {DYNAMIC} is out of range"))),
            _ => Ok(number.unwrap_or(DYNAMIC)),
        };
        let strides = strides.into_iter().map(|stride| stored(stride.into())).collect::<Result<Vec<_>>>()?;
        Ok(Self(Attribute::wrap(context, raw::Attribute::strided(context.raw(), &strides, stored(offset.into())?))))
    }

    /// Returns each dimension's stride.
    pub fn strides(self) -> Vec<Option<i64>> {
        (0..self.raw.strided_rank()).map(|dimension| constant(self.raw.strided_stride(dimension))).collect()
    }

    /// Returns the place of the first element.
    pub fn offset(self) -> Option<i64> {
        constant(self.raw.strided_offset())
    }
}

fn constant(stored: i64) -> Option<i64> {
    (stored != DYNAMIC).then_some(stored)
}

/// A number becomes an `i64`, as it does in `memref<4xf32, 3>`.
fn memory_space(context: &Context) -> Target<'_> {
    Target::new(context, &crate::definition::Storage::Integer(64, super::Signedness::Signless))
}
