//! Iteration over the operations of a block and the blocks of a region.

use super::{BlockRef, OperationRef};

/// The operations of a block or the blocks of a region, from either end.
///
/// It looks one step ahead. So the current element or the next can be erased or moved, and what is inserted beside the
/// current one is not visited.
#[derive(Clone)]
pub struct Siblings<T> {
    /// The front and the back.
    ends: Option<[T; 2]>,
    /// What each end gave last, from which to carry on if the element ahead is gone.
    given: [Option<T>; 2],
    /// The address of the block or region.
    home: Option<usize>,
}

pub(super) trait Sibling: Copy + Eq {
    /// Returns the address of the block or region that holds it, unless it is dead.
    fn home(self) -> Option<usize>;
    fn neighbour(self, end: usize) -> Option<Self>;
}

const FRONT: usize = 0;
const BACK: usize = 1;

impl<T> Siblings<T> {
    #[inline]
    pub(super) fn new(first: Option<T>, last: Option<T>) -> Self
    where
        T: Sibling,
    {
        Self { ends: first.zip(last).map(Into::into), given: [None, None], home: first.and_then(T::home) }
    }
}

#[inline(always)]
#[track_caller]
fn advance<T: Sibling>(siblings: &mut Siblings<T>, end: usize) -> Option<T> {
    let mut ends = siblings.ends.take()?;
    let current = match siblings.given[end] {
        Some(given) if ends[end].home() != siblings.home && given.home() == siblings.home => given.neighbour(end)?,
        _ => ends[end],
    };
    if current != ends[1 - end]
        && let Some(ahead) = current.neighbour(end)
    {
        ends[end] = ahead;
        siblings.ends = Some(ends);
    }
    siblings.given[end] = Some(current);
    Some(current)
}

macro_rules! siblings {
    ($($handle:ident: $home:ident),*) => {$(
        impl Sibling for $handle<'_> {
            #[inline(always)]
            fn home(self) -> Option<usize> {
                if self.is_alive() { Some(self.live().$home()?.address()) } else { None }
            }

            #[inline(always)]
            #[track_caller]
            fn neighbour(self, end: usize) -> Option<Self> {
                if end == FRONT { self.next() } else { self.previous() }
            }
        }

        impl<'c> Iterator for Siblings<$handle<'c>> {
            type Item = $handle<'c>;

            #[inline]
            #[track_caller]
            fn next(&mut self) -> Option<Self::Item> {
                advance(self, FRONT)
            }
        }

        impl DoubleEndedIterator for Siblings<$handle<'_>> {
            #[inline]
            #[track_caller]
            fn next_back(&mut self) -> Option<Self::Item> {
                advance(self, BACK)
            }
        }
    )*};
}

siblings!(BlockRef: region, OperationRef: block);
