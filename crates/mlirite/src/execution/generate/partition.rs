//! Splits a module into parts that compile independently.
//!
//! Each definition is emitted by one part, next to its callers where that can be. A part also gets copies of the small
//! functions and constants that it uses from the others, so that LLVM inlines and folds as it would in one module.

use super::cache::hexadecimal;
use crate::{
    Result,
    raw::llvm::{self, Context, Global, Linkage, Machine, Module},
};
use rustc_hash::FxHashMap;
use std::{collections::BinaryHeap, mem};

/// In instructions. A smaller part would not repay the cost of setting it up.
const SMALLEST_PART: usize = 1500;
/// The largest function to copy, in substantial instructions: about twice what LLVM inlines after simplifying.
const LARGEST_COPY: usize = 120;
/// The most that is copied along one chain of calls.
const LONGEST_CHAIN: usize = 3 * LARGEST_COPY;
/// A definition with more users than this is copied wherever they are, so it says nothing of what belongs together.
const MOST_RELATED_USERS: usize = 16;
/// The largest constant to copy, in bytes.
const LARGEST_CONSTANT: u64 = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Absent,
    Copied,
    Owned,
}

/// A module as bitcode, and how it is split.
pub struct Partition {
    bitcode: Vec<u8>,
    /// For each part the role of each definition, in the module's order. A module that stays whole has none.
    parts: Vec<Vec<Role>>,
}

struct Definition<'m> {
    global: Global<'m>,
    instructions: usize,
    /// What a copy counts against a chain, if one is allowed.
    copy_cost: Option<usize>,
    references: Vec<usize>,
    users: Vec<usize>,
}

impl Partition {
    /// Plans the parts, if several pay. Local symbols that parts share then become hidden external ones.
    pub fn plan(module: &Module, threads: usize, can_join: impl FnOnce() -> bool) -> Self {
        let parts = Self::split(module, threads, can_join).unwrap_or_default();
        Self { bitcode: module.bitcode(), parts }
    }

    fn split(module: &Module, threads: usize, can_join: impl FnOnce() -> bool) -> Option<Vec<Vec<Role>>> {
        let definitions = (threads > 1).then(|| read_definitions(module))??;
        let mut parts = assign(&definitions, threads);
        if parts.len() < 2 || !can_join() {
            return None;
        }
        let mut is_shared = vec![false; definitions.len()];
        for roles in &mut parts {
            add_copies(&definitions, roles);
            let present = definitions.iter().zip(roles.iter()).filter(|(_, role)| **role != Role::Absent);
            for &reference in present.flat_map(|(definition, _)| &definition.references) {
                is_shared[reference] |= roles[reference] != Role::Owned;
            }
        }
        // Two modules that go into one program differ in what they export, so this keeps their locals apart.
        let exports: Vec<_> =
            definitions.iter().filter(|each| is_root(each.global)).map(|each| each.global.name()).collect();
        let suffix = hexadecimal(&llvm::digest(exports.iter().map(String::as_bytes))[..8]);
        for (definition, _) in definitions.iter().zip(is_shared).filter(|(_, is_shared)| *is_shared) {
            share(definition.global, &suffix);
        }
        Some(parts)
    }

    pub fn len(&self) -> usize {
        self.parts.len().max(1)
    }

    /// Reads one part. Only its own bodies and its copies are decoded.
    pub fn extract<'c>(&self, index: usize, context: &'c Context, machine: &Machine) -> Result<Module<'c>> {
        let Some(roles) = self.parts.get(index) else { return context.read(&self.bitcode) };
        let whole = context.read_lazily(&self.bitcode)?;
        for (global, role) in whole.globals().filter(|global| global.is_defined()).zip(roles) {
            match role {
                Role::Absent => global.drop_definition(),
                Role::Copied => global.set_linkage(Linkage::AvailableExternally),
                Role::Owned => {}
            }
        }
        let mut part = context.parse("", machine)?;
        part.link(whole)?;
        Ok(part)
    }
}

/// Returns nothing for a module that cannot be split.
fn read_definitions<'m>(module: &'m Module) -> Option<Vec<Definition<'m>>> {
    if module.has_hidden_ties() {
        return None;
    }
    let mut definitions = Vec::new();
    for global in module.globals().filter(|global| global.is_defined()) {
        let (body, linkage) = (global.body(), global.linkage());
        if body.branches_indirectly || linkage == Linkage::AvailableExternally {
            return None;
        }
        let copy_cost = match linkage {
            Linkage::LinkOnce | Linkage::Weak | Linkage::Common | Linkage::Appending => None,
            _ if global.has_attribute("alwaysinline") => Some(0),
            _ if global.has_attribute("noinline") => None,
            _ if global.is_function() => Some(body.substantial_instructions + 1).filter(|cost| *cost <= LARGEST_COPY),
            _ => (global.is_constant() && module.size_of(global) <= LARGEST_CONSTANT).then_some(1),
        };
        definitions.push(Definition {
            global,
            instructions: body.instructions,
            copy_cost,
            references: Vec::new(),
            users: Vec::new(),
        });
    }
    let indices: FxHashMap<_, _> = definitions.iter().enumerate().map(|(index, each)| (each.global, index)).collect();
    for index in 0..definitions.len() {
        for user in definitions[index].global.users() {
            let user = *indices.get(&user)?;
            if definitions[user].references.last() != Some(&index) {
                definitions[user].references.push(index);
                definitions[index].users.push(user);
            }
        }
    }
    Some(definitions)
}

fn is_root(global: Global) -> bool {
    !matches!(global.linkage(), Linkage::Internal | Linkage::Private | Linkage::LinkOnce | Linkage::LinkOnceOdr)
}

/// Lists the definitions that are needed, each after those that it refers to, and whether a cut may well follow it.
///
/// A definition's other users come soon after it, so that few of them need a copy.
fn post_order(definitions: &[Definition]) -> Vec<(usize, bool)> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; definitions.len()]);
    let mut starts: Vec<_> = (0..definitions.len()).rev().collect();
    while let Some(root) = starts.pop() {
        if !is_root(definitions[root].global) || mem::replace(&mut is_seen[root], true) {
            continue;
        }
        let mut path = vec![(root, definitions[root].references.iter())];
        while let Some((current, references)) = path.last_mut() {
            if let Some(&next) = references.find(|next| !is_seen[**next]) {
                is_seen[next] = true;
                path.push((next, definitions[next].references.iter()));
                continue;
            }
            let users = &definitions[*current].users;
            if users.len() <= MOST_RELATED_USERS {
                starts.extend(users);
            }
            order.push((*current, *current == root));
            path.pop();
        }
    }
    order
}

/// Cuts the order into parts that get smaller, so that threads which take them in turn finish together.
fn assign(definitions: &[Definition], threads: usize) -> Vec<Vec<Role>> {
    let order = post_order(definitions);
    let mut remaining: usize = order.iter().map(|(index, _)| definitions[*index].instructions).sum();
    let smallest = SMALLEST_PART.max(remaining / threads.saturating_mul(24));
    let (mut parts, mut roles, mut size) = (Vec::new(), vec![Role::Absent; definitions.len()], 0);
    for (index, ends_group) in order {
        roles[index] = Role::Owned;
        size += definitions[index].instructions;
        let goal = smallest.max(remaining / threads.saturating_mul(2));
        if size >= if ends_group { goal } else { goal + goal / 2 } && remaining - size >= SMALLEST_PART / 2 {
            parts.push(mem::replace(&mut roles, vec![Role::Absent; definitions.len()]));
            (remaining, size) = (remaining - size, 0);
        }
    }
    parts.push(roles);
    parts
}

fn add_copies(definitions: &[Definition], roles: &mut [Role]) {
    let owned = (0..roles.len()).filter(|index| roles[*index] == Role::Owned);
    let mut pending: BinaryHeap<_> = owned.map(|index| (LONGEST_CHAIN, index)).collect();
    // The largest budget comes first, so a definition is reached once, by its cheapest chain.
    while let Some((budget, index)) = pending.pop() {
        for &reference in &definitions[index].references {
            let left = definitions[reference].copy_cost.and_then(|cost| budget.checked_sub(cost));
            if let Some(left) = left.filter(|_| roles[reference] == Role::Absent) {
                roles[reference] = Role::Copied;
                pending.push((left, reference));
            }
        }
    }
}

/// Makes a definition one that its part emits and that other parts can refer to.
fn share(global: Global, suffix: &str) {
    match global.linkage() {
        Linkage::LinkOnce => global.set_linkage(Linkage::Weak),
        Linkage::LinkOnceOdr => global.set_linkage(Linkage::WeakOdr),
        Linkage::Internal | Linkage::Private => {
            global.set_name(&format!("{}.{suffix}", global.name()));
            global.set_linkage(Linkage::External);
            global.hide();
        }
        _ => {}
    }
}
