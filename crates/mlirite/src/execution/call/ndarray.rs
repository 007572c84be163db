//! `ndarray`'s views as arguments, and results as such views.

use super::{
    Argument, Buffer, Fit, Frame, Scalar,
    dense::{Access, Strided},
};
use crate::{Error, Result, execution::signature::Slot};
use ndarray::{ArrayView, ArrayViewMut, Dimension, IxDyn};

macro_rules! borrowed {
    ($view:ident, $access:ident, $pointer:ident $(, $mutable:ident)?) => {
        impl<T: Scalar, D: Dimension> Argument for $view<'_, T, D> {
            type Value<'a> = $view<'a, T, D>;

            fn check(slot: &Slot) -> Fit {
                slot.check_dense(T::ELEMENT, D::NDIM, Access::$access).map(drop)
            }

            #[inline]
            fn write($($mutable)? view: Self::Value<'_>, slot: &Slot, frame: &mut Frame) -> Fit {
                let first = view.$pointer() as *mut u8;
                let data = Strided { first, element: T::ELEMENT, shape: view.shape(), strides: Some(view.strides()) };
                slot.dense().pass(data, Access::$access, frame)
            }
        }
    };
}

borrowed!(ArrayView, Read, as_ptr);
borrowed!(ArrayViewMut, Write, as_mut_ptr, mut);

impl<T: Scalar> Buffer<T> {
    /// Borrows it as an `ndarray` view. It fails if the rank is another.
    pub fn as_array<D: Dimension>(&self) -> Result<ArrayView<'_, T, D>> {
        let view = ArrayView::from_shape(IxDyn(self.shape()), self).and_then(ArrayView::into_dimensionality);
        view.map_err(|error| Error::new(format!("cannot view a buffer of shape {:?} so: {error}", self.shape())))
    }
}
