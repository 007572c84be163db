//! Iteration over the operations of a block and the blocks of a region.

use super::{BlockRef, OperationRef};

/// The operations of a block or the blocks of a region, from either end.
///
/// It looks one step ahead. So the current element can be erased or moved, and what is inserted beside it is not visited.
#[derive(Clone)]
pub struct Siblings<T> {
    /// The front and the back.
    ends: Option<[T; 2]>,
    /// What each end gave last, from which to carry on if the element ahead is erased.
    given: [Option<T>; 2],
}

pub(super) trait Sibling: Copy + Eq {
    fn exists(self) -> bool;
    fn neighbour(self, end: usize) -> Option<Self>;
}

const FRONT: usize = 0;
const BACK: usize = 1;

impl<T> Siblings<T> {
    #[inline]
    pub(super) fn new(first: Option<T>, last: Option<T>) -> Self {
        Self { ends: first.zip(last).map(Into::into), given: [None, None] }
    }
}

#[inline(always)]
#[track_caller]
fn advance<T: Sibling>(siblings: &mut Siblings<T>, end: usize) -> Option<T> {
    let mut ends = siblings.ends.take()?;
    let current = match siblings.given[end] {
        Some(given) if !ends[end].exists() && given.exists() => given.neighbour(end)?,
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
    ($($handle:ident),*) => {$(
        impl Sibling for $handle<'_> {
            #[inline(always)]
            fn exists(self) -> bool {
                self.is_alive()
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

siblings!(BlockRef, OperationRef);
