//! The memory through which arguments and results pass.

use super::AnyBuffer;
use std::mem::MaybeUninit;

/// A cursor over fields that are laid out as in a C structure.
///
/// Its users read and write only what the function's signature has, which is what the frame has room for.
pub struct Frame {
    start: *mut u8,
    offset: usize,
    /// Buffers that must last until the results have been read.
    pub(super) temporaries: Vec<AnyBuffer>,
    /// With several results, the allocations that earlier ones have taken over.
    pub(super) claimed: Option<Vec<*mut u8>>,
}

impl Frame {
    /// Wraps memory that is aligned to 16 bytes.
    #[inline]
    pub(super) fn at(start: *mut u8) -> Self {
        Self { start, offset: 0, temporaries: Vec::new(), claimed: None }
    }

    /// Runs a closure with a frame of a size.
    #[inline(always)]
    pub(super) fn with<R>(bytes: usize, work: impl FnOnce(&mut Self) -> R) -> R {
        let (mut small, mut large) = (MaybeUninit::<[u128; 64]>::uninit(), Vec::<u128>::new());
        let start = if bytes <= size_of_val(&small) {
            small.as_mut_ptr().cast()
        } else {
            large.reserve(bytes.div_ceil(size_of::<u128>()));
            large.as_mut_ptr().cast()
        };
        work(&mut Self::at(start))
    }

    #[inline]
    pub(super) fn start(&self) -> *mut u8 {
        self.start
    }

    /// Tells whether a result may take over an allocation, which it may if no earlier result has.
    #[inline]
    pub(super) fn claim(&mut self, allocation: *mut u8) -> bool {
        let Some(claimed) = &mut self.claimed else { return true };
        let is_new = !claimed.contains(&allocation);
        claimed.push(allocation);
        is_new
    }

    /// Goes back to the start, where the results are.
    #[inline]
    pub(in crate::execution) fn rewound(&mut self) -> &mut Self {
        self.offset = 0;
        self
    }

    /// Moves past a field, and returns its address.
    #[inline]
    pub(super) fn field(&mut self, bytes: usize, alignment: usize) -> *mut u8 {
        let offset = self.offset.next_multiple_of(alignment);
        self.offset = offset + bytes;
        self.start.wrapping_add(offset)
    }

    #[inline]
    pub(in crate::execution) fn write<T: Copy>(&mut self, value: T) {
        // SAFETY: the field is aligned, and within the frame.
        unsafe { self.field(size_of::<T>(), align_of::<T>()).cast::<T>().write(value) }
    }

    #[inline]
    pub(in crate::execution) fn read<T: Copy>(&mut self) -> T {
        // SAFETY: an adapter has stored a value of that type in the field.
        unsafe { self.field(size_of::<T>(), align_of::<T>()).cast::<T>().read() }
    }

    /// Reads several fields of one type. The slice is valid until the frame is written.
    #[inline]
    pub(super) fn read_slice<'a, T: Copy>(&mut self, length: usize) -> &'a [T] {
        // SAFETY: as for one field.
        unsafe { std::slice::from_raw_parts(self.field(length * size_of::<T>(), align_of::<T>()).cast(), length) }
    }
}
