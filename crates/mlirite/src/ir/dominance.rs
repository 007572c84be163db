//! Which operations and blocks always run before, or after, which others.

use super::{BlockRef, OperationRef, RegionRef, Value};
use rustc_hash::FxHashMap;
use std::{cell::RefCell, iter, ops::Range};

/// Answers questions of dominance, on valid IR or not.
///
/// It studies a region's branches when first asked, and remembers them. Operations may come and go after that, but once
/// blocks or branches have changed, make a new one.
///
/// ```
/// # use mlirite::{Context, ir::{Dominance, Module}};
/// # let context = Context::new();
/// let text = "func.func @f(%c: i1) { cf.cond_br %c, ^side, ^end  ^side: cf.br ^end  ^end: return }";
/// let module = Module::parse(&context, text)?;
/// let blocks: Vec<_> = module.body().first_operation().unwrap().region(0).blocks().collect();
/// let dominance = Dominance::new();
/// assert_eq!(dominance.immediate_dominator(blocks[2]), Some(blocks[0]));
/// assert!(dominance.block_post_dominates(blocks[2], blocks[0]) && !dominance.block_dominates(blocks[1], blocks[2]));
/// # Ok::<_, mlirite::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Dominance<'c> {
    trees: RefCell<FxHashMap<(RegionRef<'c>, Direction), Tree<'c>>>,
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
enum Direction {
    FromEntry,
    FromExits,
}

/// The place in a dominator tree of each block that can be reached.
type Tree<'c> = FxHashMap<BlockRef<'c>, Place<'c>>;

#[derive(Debug)]
struct Place<'c> {
    parent: Option<BlockRef<'c>>,
    /// The numbers of the block and its descendants, in pre-order.
    span: Range<usize>,
}

impl<'c> Dominance<'c> {
    /// Creates an analysis that knows nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tells whether every path to `second` passes `first`. An operation dominates itself and all that it holds.
    #[track_caller]
    pub fn dominates(&self, first: OperationRef<'c>, second: OperationRef<'c>) -> bool {
        first.contains(second) || self.precedes(first, second, Direction::FromEntry)
    }

    /// Tells whether every path from `second` to an exit passes `first`, or `first` holds it.
    #[track_caller]
    pub fn post_dominates(&self, first: OperationRef<'c>, second: OperationRef<'c>) -> bool {
        first.contains(second) || self.precedes(first, second, Direction::FromExits)
    }

    /// Tells whether an operation may use a value: it is defined on every path there, and no isolated operation hides it.
    #[track_caller]
    pub fn is_available(&self, value: Value<'c>, user: OperationRef<'c>) -> bool {
        let (Some(home), Some(block)) = (value.block(), user.block()) else { return false };
        let mut crossed = outward(block).take_while(|block| block.region() != home.region());
        let is_hidden = crossed.any(|block| block.parent_operation().is_some_and(OperationRef::is_isolated_from_above));
        !is_hidden
            && match value.defining_operation() {
                Some(definer) => self.precedes(definer, user, Direction::FromEntry),
                None => self.block_dominates(home, block),
            }
    }

    /// Tells whether every path to `second` passes `first`. That holds of itself, and of a block that no path reaches.
    #[track_caller]
    pub fn block_dominates(&self, first: BlockRef<'c>, second: BlockRef<'c>) -> bool {
        self.covers(first, second, Direction::FromEntry)
    }

    /// Tells whether every path from `second` to an exit of `first`'s region passes `first`.
    #[track_caller]
    pub fn block_post_dominates(&self, first: BlockRef<'c>, second: BlockRef<'c>) -> bool {
        self.covers(first, second, Direction::FromExits)
    }

    /// Returns the nearest other block of its region that dominates a block.
    #[track_caller]
    pub fn immediate_dominator(&self, block: BlockRef<'c>) -> Option<BlockRef<'c>> {
        self.with_tree(block.region()?, Direction::FromEntry, |tree| tree.get(&block)?.parent)
    }

    /// Tells whether some path leads to a block from the entry of its region.
    #[track_caller]
    pub fn is_reachable(&self, block: BlockRef<'c>) -> bool {
        let is_listed = |region| self.with_tree(region, Direction::FromEntry, |tree| tree.contains_key(&block));
        block.region().is_some_and(is_listed)
    }

    /// Tells whether `first` is done before `second`, or what holds it, begins.
    fn precedes(&self, first: OperationRef<'c>, second: OperationRef<'c>, direction: Direction) -> bool {
        let (Some(home), Some(block)) = (first.block(), second.block()) else { return false };
        match iter::once(second).chain(second.ancestors()).find(|holder| holder.block() == Some(home)) {
            Some(_) if home.region().is_some_and(|region| region.live().might_be_graph()) => true,
            Some(holder) if direction == Direction::FromEntry => first.is_before(holder),
            Some(holder) => holder.is_before(first),
            None => self.covers(home, block, direction),
        }
    }

    fn covers(&self, first: BlockRef<'c>, second: BlockRef<'c>, direction: Direction) -> bool {
        let Some(region) = first.region() else { return outward(second).any(|block| block == first) };
        let Some(second) = outward(second).find(|block| block.region() == Some(region)) else { return false };
        first == second
            || self.with_tree(region, direction, |tree| match (tree.get(&first), tree.get(&second)) {
                (Some(first), Some(second)) => first.span.contains(&second.span.start),
                (_, second) => second.is_none(),
            })
    }

    fn with_tree<R>(&self, region: RegionRef<'c>, direction: Direction, read: impl FnOnce(&Tree<'c>) -> R) -> R {
        read(self.trees.borrow_mut().entry((region, direction)).or_insert_with(|| build_tree(region, direction)))
    }
}

/// Returns a block and then those that hold it.
fn outward(block: BlockRef) -> impl Iterator<Item = BlockRef> {
    iter::successors(Some(block), |block| block.parent_operation()?.block())
}

fn build_tree(region: RegionRef, direction: Direction) -> Tree {
    let blocks: Vec<_> = region.blocks().collect();
    let indices: FxHashMap<_, _> = blocks.iter().zip(0..).collect();
    // One more node stands before the entry, or after all the exits.
    let (start, mut edges) = (blocks.len(), vec![Vec::new(); blocks.len() + 1]);
    for (index, block) in blocks.iter().enumerate() {
        let successors: Vec<usize> = block.successors().iter().filter_map(|next| indices.get(next).copied()).collect();
        match direction {
            Direction::FromEntry => edges[index] = successors,
            Direction::FromExits if successors.is_empty() => edges[start].push(index),
            Direction::FromExits => successors.into_iter().for_each(|successor| edges[successor].push(index)),
        }
    }
    if direction == Direction::FromEntry {
        edges[start].push(0);
    }
    let (order, parents) = immediate_dominators(&edges, start);

    // A dominator comes before all that it dominates, so one pass backwards sizes the subtrees, and one forwards places them.
    let (mut sizes, mut free) = (vec![1; order.len()], vec![1; order.len()]);
    (1..order.len()).rev().for_each(|node| sizes[parents[node]] += sizes[node]);
    let place = |node: usize| {
        let first = free[parents[node]];
        (free[parents[node]], free[node]) = (first + sizes[node], first + 1);
        let parent = blocks.get(order[parents[node]]).copied();
        (blocks[order[node]], Place { parent, span: first..first + sizes[node] })
    };
    (1..order.len()).map(place).collect()
}

/// Returns the reachable nodes in depth-first order, and for each the position there of its immediate dominator.
///
/// This is the semi-NCA algorithm: Lengauer and Tarjan's semidominators, then nearest common ancestors.
fn immediate_dominators(edges: &[Vec<usize>], start: usize) -> (Vec<usize>, Vec<usize>) {
    let (mut order, mut parents, mut predecessors) = (Vec::new(), Vec::new(), Vec::<Vec<usize>>::new());
    let (mut positions, mut pending) = (vec![None::<usize>; edges.len()], vec![(start, 0)]);
    while let Some((node, from)) = pending.pop() {
        if let Some(position) = positions[node] {
            predecessors[position].push(from);
            continue;
        }
        positions[node] = Some(order.len());
        pending.extend(edges[node].iter().map(|&next| (next, order.len())));
        order.push(node);
        parents.push(from);
        predecessors.push(vec![from]);
    }

    // Each node that is done links to an ancestor, and knows the least semidominator on the way there.
    let mut semidominators: Vec<_> = (0..order.len()).collect();
    let (mut links, mut least, mut path) = (parents.clone(), semidominators.clone(), Vec::new());
    for node in (1..order.len()).rev() {
        for &predecessor in &predecessors[node] {
            path.extend(iter::successors(Some(predecessor), |&at| Some(links[at])).take_while(|&at| at > node));
            for at in path.drain(..).rev().skip(1) {
                (least[at], links[at]) = (least[at].min(least[links[at]]), links[links[at]]);
            }
            semidominators[node] = semidominators[node].min(least[predecessor]);
        }
        least[node] = semidominators[node];
    }
    for node in 1..order.len() {
        while parents[node] > semidominators[node] {
            parents[node] = parents[parents[node]];
        }
    }
    (order, parents)
}
