//! The IR and its model side by side: choosing from them, calling mlirite, and comparing the two.

use super::{
    model::{CHILDREN, Id, Model},
    real::{Handle, Owner},
    refusal,
};
use mlirite::{
    Builder, Context, Result,
    ir::{Block, BlockRef, Operation, OperationRef, Value},
};
use std::{collections::HashMap, ptr, slice};

pub struct World<'c> {
    pub choices: slice::Iter<'c, u8>,
    pub model: Model,
    pub owners: Vec<(Id, Owner<'c>)>,
    pub forgotten: Vec<Id>,
    /// Every handle that was ever kept.
    pub kept: Vec<Kept<'c>>,
    /// Half-built operations, each with the index in `kept` of its one operand.
    pub drafts: Vec<(usize, Box<dyn FnOnce() -> Operation<'c> + 'c>)>,
    /// Whether an owned tree leads to each node. The others may be freed at any call.
    pub is_needed: Vec<bool>,
    pub step: Step<'c>,
}

#[derive(Clone, Copy)]
pub struct Kept<'c> {
    pub id: Id,
    pub handle: Handle<'c>,
    pub is_alive: bool,
}

/// What is known of the call that is being put together.
pub struct Step<'c> {
    pub context: &'c Context,
    /// Whether its arguments may lie in trees that nothing needs. That suits a call that frees nothing.
    pub allows_unneeded: bool,
    pub must_panic: bool,
    /// Whether the call was made, and then whether it was refused.
    pub outcome: Option<bool>,
    has_argument: bool,
}

impl<'c> Step<'c> {
    pub fn new(context: &'c Context) -> Self {
        Self { context, allows_unneeded: false, must_panic: false, outcome: None, has_argument: false }
    }
}

/// An insertion point: a block, and the operation to insert before.
#[derive(Clone, Copy)]
pub struct Place(pub Id, pub Option<Id>);

impl<'c> World<'c> {
    pub fn new(context: &'c Context, choices: &'c [u8]) -> Self {
        let (model, owners, forgotten, kept, drafts, is_needed) = Default::default();
        Self { choices: choices.iter(), model, owners, forgotten, kept, drafts, is_needed, step: Step::new(context) }
    }

    pub fn choose(&mut self, count: usize) -> usize {
        usize::from(self.choices.next().copied().unwrap_or(0)) % count.max(1)
    }

    fn choose_among(&mut self, candidates: &[usize]) -> Option<usize> {
        candidates.iter().rev().nth(self.choose(candidates.len())).copied()
    }

    /// Returns the context in which to make something for the call.
    pub fn context(&mut self) -> &'c Context {
        self.step.has_argument = true;
        self.step.context
    }

    /// Most arguments are of the step's context. One that is not must be refused.
    fn context_filter(&mut self) -> impl Fn(Handle) -> bool + use<'c> {
        let (context, is_foreign) = (self.step.context, self.step.has_argument && self.choose(40) == 1);
        self.step.has_argument = true;
        self.step.must_panic |= is_foreign;
        move |handle| ptr::eq(handle.context(), context) != is_foreign
    }

    /// Chooses a kept handle, now and then a dead one, and returns its index.
    pub fn pick_index(&mut self, is_wanted: impl Fn(Handle<'c>) -> bool) -> Option<usize> {
        let (is_in_context, is_alive) = (self.context_filter(), self.choose(20) != 1);
        self.step.must_panic |= !is_alive;
        let fits = |kept: &Kept<'c>| {
            let is_firm = || !is_alive || self.step.allows_unneeded || self.is_needed[kept.id];
            kept.is_alive == is_alive && is_wanted(kept.handle) && is_in_context(kept.handle) && is_firm()
        };
        let candidates: Vec<_> = (0..self.kept.len()).filter(|&index| fits(&self.kept[index])).collect();
        self.choose_among(&candidates)
    }

    pub fn pick<T>(&mut self, cast: fn(Handle<'c>) -> Option<T>) -> Option<(Id, T)> {
        let index = self.pick_index(|handle| cast(handle).is_some())?;
        Some((self.kept[index].id, cast(self.kept[index].handle)?))
    }

    pub fn operation(&mut self) -> Option<(Id, OperationRef<'c>)> {
        self.pick(Handle::operation)
    }

    pub fn block(&mut self) -> Option<(Id, BlockRef<'c>)> {
        self.pick(Handle::block)
    }

    pub fn value(&mut self) -> Option<(Id, Value<'c>)> {
        self.pick(Handle::value)
    }

    pub fn several<T>(&mut self, count: usize, cast: fn(Handle<'c>) -> Option<T>) -> Option<(Vec<Id>, Vec<T>)> {
        (0..count).map(|_| self.pick(cast)).collect()
    }

    /// Chooses an insertion point. Its builder is made within the call, since that too may be refused.
    pub fn place(&mut self) -> Option<(Place, impl Fn() -> Builder<'c> + use<'c>)> {
        let (id, anchor) = self.pick(|handle| handle.value().is_none().then_some(handle))?;
        let mut place = Place(id, None);
        if anchor.operation().is_some() && !self.step.must_panic {
            self.step.must_panic = self.model.parent(id).is_none();
            place = Place(self.model.parent(id).unwrap_or(id), Some(id));
        }
        Some((place, move || anchor.operation().map_or_else(|| anchor.block().unwrap().builder(), Builder::before)))
    }

    pub fn put(&mut self, id: Id, Place(block, before): Place) {
        match before.and_then(|before| self.model.place(before)) {
            Some((_, list, index)) => self.model.attach(id, block, list, index),
            None => self.model.append(id, block, CHILDREN),
        }
    }

    /// Takes an owner away. Unless its tree is given a parent or an owner, the step's end finds it dropped.
    pub fn take_owner(&mut self, is_wanted: impl Fn(Handle<'c>) -> bool) -> Option<(Id, Owner<'c>)> {
        let is_in_context = self.context_filter();
        let fits = |handle| is_wanted(handle) && is_in_context(handle);
        let candidates: Vec<_> = (0..self.owners.len()).filter(|&at| fits(self.owners[at].1.handle())).collect();
        let index = self.choose_among(&candidates)?;
        Some(self.owners.remove(index))
    }

    pub fn take_operation(&mut self) -> Option<(Id, Operation<'c>)> {
        let (id, Owner::Operation(operation)) = self.take_owner(|handle| handle.operation().is_some())? else {
            unreachable!()
        };
        Some((id, operation))
    }

    pub fn take_block(&mut self) -> Option<(Id, Block<'c>)> {
        let (id, Owner::Block(block)) = self.take_owner(|handle| handle.block().is_some())? else { unreachable!() };
        Some((id, block))
    }

    pub fn own(&mut self, id: Id, owner: Owner<'c>) {
        self.keep(id, owner.handle());
        self.owners.push((id, owner));
    }

    pub fn keep(&mut self, id: Id, handle: Handle<'c>) {
        self.kept.push(Kept { id, handle, is_alive: true });
    }

    /// Expects the handles into a tree to be dead.
    pub fn kill(&mut self, tree: Id) {
        for kept in &mut self.kept {
            kept.is_alive = kept.is_alive && !self.model.contains(tree, kept.id);
        }
    }

    /// Expects a panic if the model says so. It is asked only about live nodes.
    pub fn panics_if(&mut self, condition: impl FnOnce(&Self) -> bool) {
        self.step.must_panic = self.step.must_panic || condition(self);
    }

    /// Makes the call, and returns its result unless it had to be refused.
    pub fn call<T>(&mut self, call: impl FnOnce() -> T) -> Option<T> {
        self.try_call(|_| false, || Ok(call()))
    }

    /// Makes a call that must fail just when the model says so.
    pub fn try_call<T>(&mut self, fails: impl FnOnce(&Self) -> bool, call: impl FnOnce() -> Result<T>) -> Option<T> {
        let result = if self.step.must_panic {
            assert!(!refusal::catch(call).is_ok_and(|result| result.is_ok()), "the call should have been refused");
            None
        } else {
            let (fails, result) = (fails(self), call());
            assert_eq!(result.is_err(), fails, "the model disagrees with {:?}", result.as_ref().map(drop));
            result.ok()
        };
        self.step.outcome = Some(result.is_none());
        result
    }

    /// Lists the uses by needed operations.
    pub fn needed_edges(&self) -> impl Iterator<Item = (Id, Id)> {
        self.model.edges().filter(|&(user, _)| self.is_needed[user])
    }

    pub fn is_used_outside(&self, tree: Id) -> bool {
        self.needed_edges().any(|(user, used)| self.model.contains(tree, used) && !self.model.contains(tree, user))
    }

    pub fn is_sealed(&self, root: Id) -> bool {
        self.needed_edges().all(|(user, used)| self.model.contains(root, user) == self.model.contains(root, used))
    }

    pub fn roots(&self) -> Vec<Id> {
        self.owners.iter().map(|(id, _)| *id).chain(self.forgotten.iter().copied()).collect()
    }

    /// Ends a step that began with some roots, and checks that just the right handles are alive.
    pub fn settle(&mut self, old_roots: &[Id]) {
        let mut roots = self.roots();
        for &root in old_roots.iter().filter(|root| !roots.contains(root)) {
            if self.model.parent(root).is_none() {
                self.kill(root);
            }
        }
        self.is_needed = self.model.reachable(roots.clone());
        let mut swept = Vec::new();
        for kept in &mut self.kept {
            if kept.is_alive && !self.is_needed[kept.id] && !kept.handle.is_alive() {
                kept.is_alive = false;
                swept.push(kept.id);
            }
            assert_eq!(kept.handle.is_alive(), kept.is_alive, "a handle to node {} has the wrong liveness", kept.id);
            roots.extend(kept.is_alive.then_some(kept.id));
        }
        let is_reached = self.model.reachable(roots);
        assert!(swept.iter().all(|&id| !is_reached[id]), "a live handle leads to freed IR");
        self.model.free_all_but(&is_reached);
    }

    /// Checks that all that the live handles lead to is just as in the model, and returns the number of each part.
    pub fn compare(&self) -> HashMap<Handle<'c>, Id> {
        let mut pending: Vec<_> = self.kept.iter().filter(|kept| kept.is_alive).map(|it| (it.id, it.handle)).collect();
        let (mut ids, mut handles) = (HashMap::new(), HashMap::new());
        while let Some((id, handle)) = pending.pop() {
            assert_eq!(*ids.entry(handle).or_insert(id), id, "one handle stands for two nodes");
            if let Some(known) = handles.insert(id, handle) {
                assert!(known == handle, "node {id} has two unequal handles");
                continue;
            }
            let (expected, found) = (&self.model[id], handle.neighbours());
            assert!(expected.iter().map(Vec::len).eq(found.iter().map(Vec::len)), "node {id} has the wrong shape");
            pending.extend(expected.iter().flatten().copied().zip(found.into_iter().flatten()));
        }
        let mut dead = self.kept.iter().filter(|kept| !kept.is_alive);
        assert!(dead.all(|kept| !ids.contains_key(&kept.handle)), "a dead handle equals a live one");
        ids
    }

    /// Owns a tree whose shape MLIR decided, and keeps some handles into it. `ids` has all that it may use.
    pub fn adopt(&mut self, owner: Owner<'c>, mut ids: HashMap<Handle<'c>, Id>) -> Id {
        let root = self.model.add(0, 0);
        ids.insert(owner.handle(), root);
        let mut pending = vec![owner.handle()];
        while let Some(handle) = pending.pop() {
            let mut number = |neighbour| {
                *ids.entry(neighbour).or_insert_with(|| {
                    pending.push(neighbour);
                    self.model.add(0, 0)
                })
            };
            let lists = handle.neighbours().into_iter().map(|list| list.into_iter().map(&mut number).collect());
            let (lists, id) = (lists.collect(), ids[&handle]);
            self.model[id] = lists;
            if id % 2 == 0 {
                self.keep(id, handle);
            }
        }
        self.own(root, owner);
        root
    }
}
