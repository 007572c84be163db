//! What the IR should be, as a graph of numbers. It knows nothing of MLIR, addresses or clocks.

use std::ops::{Index, IndexMut};

pub type Id = usize;

/// Each node has these lists of neighbours. A value's parent is what defines it.
pub const PARENT: usize = 0;
pub const VALUES: usize = 1;
pub const OPERANDS: usize = 2;
pub const SUCCESSORS: usize = 3;
/// A block has one list of children, and an operation has one for each region.
pub const CHILDREN: usize = 4;

pub type Lists<T> = Vec<Vec<T>>;

#[derive(Default)]
pub struct Model {
    /// A freed node has no lists.
    nodes: Vec<Lists<Id>>,
}

impl Model {
    /// Adds a node with no parent.
    pub fn add(&mut self, value_count: usize, child_lists: usize) -> Id {
        self.nodes.push(vec![Vec::new(); CHILDREN + child_lists]);
        let id = self.nodes.len() - 1;
        for index in 0..value_count {
            let value = self.add(0, 0);
            self.attach(value, id, VALUES, index);
        }
        id
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        (0..self.nodes.len()).filter(|&id| !self.nodes[id].is_empty())
    }

    pub fn parent(&self, id: Id) -> Option<Id> {
        self[id][PARENT].first().copied()
    }

    pub fn root(&self, id: Id) -> Id {
        self.parent(id).map_or(id, |parent| self.root(parent))
    }

    pub fn contains(&self, tree: Id, id: Id) -> bool {
        tree == id || self.parent(id).is_some_and(|parent| self.contains(tree, parent))
    }

    /// Returns a node's parent, the list that holds it there, and its index.
    pub fn place(&self, id: Id) -> Option<(Id, usize, usize)> {
        let parent = self.parent(id)?;
        let mut lists = [VALUES].into_iter().chain(CHILDREN..self[parent].len());
        lists.find_map(|list| Some((parent, list, self[parent][list].iter().position(|&child| child == id)?)))
    }

    pub fn attach(&mut self, id: Id, parent: Id, list: usize, index: usize) {
        self[parent][list].insert(index, id);
        self[id][PARENT] = vec![parent];
    }

    pub fn append(&mut self, id: Id, parent: Id, list: usize) {
        self.attach(id, parent, list, self[parent][list].len());
    }

    pub fn detach(&mut self, id: Id) {
        if let Some((parent, list, index)) = self.place(id) {
            self[parent][list].remove(index);
            self[id][PARENT].clear();
        }
    }

    pub fn replace_uses(&mut self, old: Id, new: Id) {
        let operands = self.nodes.iter_mut().filter_map(|lists| lists.get_mut(OPERANDS)).flatten();
        operands.filter(|operand| **operand == old).for_each(|operand| *operand = new);
    }

    /// Lists each use of a value or a block, as the user and what it uses.
    pub fn edges(&self) -> impl Iterator<Item = (Id, Id)> {
        self.ids().flat_map(|user| self[user][OPERANDS..=SUCCESSORS].iter().flatten().map(move |&used| (user, used)))
    }

    /// Tells of each node whether some chain of neighbours leads to it.
    pub fn reachable(&self, mut pending: Vec<Id>) -> Vec<bool> {
        let mut is_reached = vec![false; self.nodes.len()];
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_reached[id], true) {
                self[id].iter().for_each(|list| pending.extend_from_slice(list));
            }
        }
        is_reached
    }

    pub fn free_all_but(&mut self, is_kept: &[bool]) {
        self.nodes.iter_mut().zip(is_kept).filter(|(_, is_kept)| !**is_kept).for_each(|(lists, _)| lists.clear());
    }
}

impl Index<Id> for Model {
    type Output = Lists<Id>;

    fn index(&self, id: Id) -> &Lists<Id> {
        assert!(!self.nodes[id].is_empty(), "node {id} should have been freed, yet something leads to it");
        &self.nodes[id]
    }
}

impl IndexMut<Id> for Model {
    fn index_mut(&mut self, id: Id) -> &mut Lists<Id> {
        &mut self.nodes[id]
    }
}
