//! Visiting all the operations in a tree.

use super::{OperationRef, TypedOperation};

/// What a walk does after a visit. A visitor that returns `()` continues.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Walk {
    /// Goes on.
    Continue,
    /// Goes on, but not into this operation's regions.
    Skip,
    /// Ends the walk.
    Stop,
}

impl From<()> for Walk {
    #[inline]
    fn from((): ()) -> Self {
        Self::Continue
    }
}

impl<'c> OperationRef<'c> {
    /// Visits this operation and then all that it holds, in order. The visitor may erase the operation that it is given.
    ///
    /// Returns [`Walk::Stop`] if the visitor did.
    ///
    /// ```
    /// # use mlirite::{Context, ir::Module};
    /// # let context = Context::new();
    /// let module = Module::parse(&context, "func.func @f() { return }")?;
    /// let mut names = Vec::new();
    /// module.walk(|operation| names.push(operation.name()));
    /// assert_eq!(names, ["builtin.module", "func.func", "func.return"]);
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    #[track_caller]
    pub fn walk<W: Into<Walk>>(self, mut visitor: impl FnMut(Self) -> W) -> Walk {
        self.visit_first(&mut visitor)
    }

    /// Like [`walk`](Self::walk), but visits each operation after all that it holds.
    #[track_caller]
    pub fn walk_post_order<W: Into<Walk>>(self, mut visitor: impl FnMut(Self) -> W) -> Walk {
        self.visit_last(&mut visitor)
    }

    /// Collects the operations of a kind among this one and all that it holds, in order.
    #[track_caller]
    pub fn find_all<T: TypedOperation<'c>>(self) -> Vec<T> {
        let mut found = Vec::new();
        self.walk(|operation| found.extend(operation.cast::<T>()));
        found
    }

    #[inline(always)]
    #[track_caller]
    fn visit_first<W: Into<Walk>>(self, visitor: &mut impl FnMut(Self) -> W) -> Walk {
        let has_regions = self.live().region_count() > 0;
        match visitor(self).into() {
            Walk::Continue if has_regions => self.visit_children(
                #[inline(always)]
                |child| child.visit_first(visitor),
            ),
            Walk::Stop => Walk::Stop,
            _ => Walk::Continue,
        }
    }

    #[inline(always)]
    #[track_caller]
    fn visit_last<W: Into<Walk>>(self, visitor: &mut impl FnMut(Self) -> W) -> Walk {
        let has_regions = self.live().region_count() > 0;
        let is_stopped = has_regions && self.visit_children(|child| child.visit_last(visitor)) == Walk::Stop;
        if is_stopped || (self.is_alive() && visitor(self).into() == Walk::Stop) { Walk::Stop } else { Walk::Continue }
    }

    #[inline(never)]
    #[track_caller]
    fn visit_children(self, mut visit: impl FnMut(Self) -> Walk) -> Walk {
        let (context, mut index) = (self.context(), 0);
        let ledger = &context.forest.ledger;
        while self.is_alive() && index < self.live().region_count() {
            for block in self.region(index).blocks() {
                let (home, mut ahead) = (block.live(), block.live().first_operation());
                while let Some(child) = ahead {
                    ahead = child.next();
                    child.prefetch_followers();
                    let before = ledger.now();
                    if let Walk::Stop = visit(Self::wrap_at(context, child, before)) {
                        return Walk::Stop;
                    }
                    if ledger.now() == before && ahead.is_none_or(|ahead| ahead.is_in(home)) {
                        continue;
                    }
                    if !self.is_alive() {
                        return Walk::Continue;
                    }
                    if !block.is_alive() {
                        break;
                    }
                    let Some(next) = ahead else { break };
                    let [child, next] = [child, next].map(|raw| Self::wrap_at(context, raw, before));
                    let is_here = |operation: Self| operation.is_alive() && operation.live().is_in(home);
                    ahead = if !is_here(next) && is_here(child) { child.live().next() } else { Some(next.live()) };
                }
            }
            index += 1;
        }
        Walk::Continue
    }
}
