//! Parses an operation's operands, types, regions and successors, and puts the operation together.

use super::parse::{Parsing, Reader};
use crate::{
    define::{
        behaviour::create_bare,
        evaluate::Scope,
        table::{Derivations, Element, Operation, Spelling, Syntax},
        term::{Term, signature},
    },
    definition::{Arity, Field, Group, Role},
    raw::{
        self, DenseArrayElement,
        define::{self as native, Failed, Parsed, State, UnresolvedOperand},
    },
};

/// An operation's parts other than attributes.
pub struct Parts<'a> {
    kind: &'a Operation,
    reader: Reader,
    state: State,
    /// One list per field.
    operands: Vec<Vec<UnresolvedOperand>>,
    successors: Vec<Vec<raw::Block>>,
    /// Each list of types that was written, with the fields that share it.
    types: Vec<(&'static [usize], Vec<raw::Type>)>,
    regions: Vec<raw::Region>,
}

impl Operation {
    pub(crate) fn parse(&self, dialect: raw::Dialect, state: State) -> Result<(), Failed> {
        let Syntax::Format(format, derivations) = self.syntax else {
            return state.parse_function().then_some(()).ok_or(Failed);
        };
        let (reader, start, count) = (Reader { dialect, parser: state.0 }, state.0.position(), self.rules.len());
        let group = &self.definition.groups[Group::REGIONS];
        let regions = (group.variable..group.slots().len()).map(|_| state.add_region()).collect();
        let (operands, successors) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let parts = Parts { kind: self, reader, state, operands, successors, types: Vec::new(), regions };
        let mut parsing = Parsing::new(reader, self.rules, Some(parts));
        parsing.elements(format, true)?;
        for (rule, value) in self.rules.iter().zip(parsing.attributes) {
            value.into_iter().for_each(|value| state.add_attribute(rule.name, value));
        }
        let parts = parsing.parts.ok_or(Failed)?;
        let types = parts.resolve_types(derivations).map_err(|message| {
            state.0.report(start, &message);
            Failed
        })?;
        parts.finish(types)
    }
}

impl Parts<'_> {
    fn field(&self, slot: usize) -> &'static Field {
        &self.kind.definition.fields()[slot]
    }

    pub fn is_attribute(&self, slot: usize) -> bool {
        self.kind.definition.attribute_slots().contains(&slot)
    }

    /// Parses as many things as some fields can hold.
    fn list<T>(
        &self,
        slots: &[usize],
        is_required: bool,
        mut one: impl FnMut(bool) -> Parsed<T>,
    ) -> Result<Vec<T>, Failed> {
        let is_required = is_required && slots.iter().any(|&slot| self.field(slot).arity == Arity::One);
        match slots {
            &[slot] if self.field(slot).arity != Arity::Variadic => Ok(Vec::from_iter(one(is_required)?)),
            _ => self.reader.separated(is_required, one),
        }
    }

    /// Returns how many of some things each field gets, when at most one field takes other than exactly one.
    fn share(&self, slots: &[usize], total: usize) -> Option<Vec<usize>> {
        let is_single = |&slot: &usize| self.field(slot).arity == Arity::One;
        let spare = total.checked_sub(slots.iter().filter(|slot| is_single(slot)).count())?;
        let sizes: Vec<_> = slots.iter().map(|slot| if is_single(slot) { 1 } else { spare }).collect();
        (sizes.iter().sum::<usize>() == total).then_some(sizes)
    }

    pub fn element(&mut self, element: &'static Element, is_required: bool) -> Result<bool, Failed> {
        let (reader, state) = (self.reader, self.state);
        match *element {
            Element::Dictionary { has_keyword, .. } => {
                state.parse_dictionary(has_keyword).then_some(true).ok_or(Failed)
            }
            Element::Types(slots) => {
                let spelling = if let &[slot] = slots { &self.kind.rules[slot].spelling } else { &Spelling::Full };
                let types = self.list(slots, is_required, |is_required| reader.r#type(spelling, is_required))?;
                let is_there = !types.is_empty();
                self.types.extend((is_there || is_required).then_some((slots, types)));
                Ok(is_there)
            }
            Element::Signature(inputs, results) => {
                let Some(written) = reader.r#type(&Spelling::Full, is_required)? else { return Ok(false) };
                let types = signature(written).ok_or_else(|| reader.fail("expected a function type"))?;
                self.types.extend([inputs, results].into_iter().zip(types));
                Ok(true)
            }
            Element::Items(slots @ &[first, ..]) => match self.field(first).role {
                Role::Region => self.regions(slots, is_required),
                Role::Successor => {
                    self.successors[first] = self.list(slots, is_required, |is_required| {
                        reader.expect(state.parse_successor()?, is_required, "a block")
                    })?;
                    Ok(!self.successors[first].is_empty())
                }
                _ => self.operands(slots, is_required),
            },
            _ => Ok(false),
        }
    }

    fn operands(&mut self, slots: &[usize], is_required: bool) -> Result<bool, Failed> {
        let (reader, state) = (self.reader, self.state);
        let mut operands =
            self.list(slots, is_required, |is_required| reader.expect(state.parse_operand()?, is_required, "a value"))?;
        if operands.is_empty() {
            return Ok(false);
        }
        let sizes = self.share(slots, operands.len()).ok_or_else(|| reader.fail("has the wrong number of operands"))?;
        for (&slot, size) in slots.iter().zip(sizes) {
            self.operands[slot] = operands.drain(..size).collect();
        }
        Ok(true)
    }

    fn regions(&mut self, slots: &[usize], is_required: bool) -> Result<bool, Failed> {
        let (reader, state, mut regions) = (self.reader, self.state, std::mem::take(&mut self.regions));
        let mut index = slots[0] - self.kind.definition.groups[Group::REGIONS].start;
        let found = self.list(slots, is_required, |is_required| {
            let is_extra = index >= regions.len();
            if is_extra {
                index = regions.len();
                regions.push(state.add_region());
            }
            let found = reader.expect(state.parse_region(index)?, is_required, "a region")?;
            if found.is_some() {
                self.complete(regions[index]);
                index += 1;
            } else if is_extra {
                state.remove_last_region();
                regions.pop();
            }
            Ok(found)
        })?;
        self.regions = regions;
        Ok(!found.is_empty())
    }

    /// Puts back the block and the terminator that the printer leaves out.
    fn complete(&self, region: raw::Region) {
        if self.kind.has("SingleBlock") && region.first_block().is_none() {
            region.insert(None, raw::Block::empty());
        }
        let context = self.reader.context();
        let is_known = |name: &&str| {
            context.load_dialect(name.split('.').next().unwrap_or_default()).is_some() && context.is_registered(name)
        };
        if let Some(terminator) = self.kind.definition.terminator.filter(is_known)
            && let Some(block) = region.last_block()
            && !block.last_operation().is_some_and(raw::Operation::might_be_terminator)
        {
            block.insert(None, create_bare(context, terminator, self.state.location(), &[]));
        }
    }

    /// Returns the types of each field.
    fn resolve_types(&self, derivations: Derivations) -> Result<Vec<Vec<raw::Type>>, String> {
        let is_operand = |slot: usize| matches!(self.field(slot).role, Role::Operand(_));
        let mut types = vec![Vec::new(); self.kind.rules.len()];
        for (slots, written) in &self.types {
            let sizes = match slots.first() {
                Some(&first) if is_operand(first) => {
                    Some(slots.iter().map(|&slot| self.operands[slot].len()).collect())
                }
                _ => self.share(slots, written.len()),
            };
            let sizes = sizes.filter(|sizes| sizes.iter().sum::<usize>() == written.len());
            let mut rest = written.iter().copied();
            for (&slot, size) in slots.iter().zip(
                sizes.ok_or_else(|| format!("has a list of {} types that does not match its values", written.len()))?,
            ) {
                types[slot] = rest.by_ref().take(size).collect();
            }
        }
        for &(slot, ref expression) in derivations {
            let fields = |slot: usize| {
                let rule = &self.kind.rules[slot];
                if self.is_attribute(slot) {
                    return self
                        .state
                        .attribute(rule.name)
                        .or_else(|| native::constant(self.reader.dialect, rule.default?))
                        .map(Term::Attribute);
                }
                Some(self.kind.gather(slot, types[slot].iter().copied().map(Term::Type).collect()))
            };
            let count = if is_operand(slot) { self.operands[slot].len() } else { 1 };
            let derived =
                match (Scope { dialect: self.reader.dialect, whole: &Term::Unknown, fields: &fields, context: None })
                    .evaluate(expression)
                {
                    _ if count == 0 => Some(Vec::new()),
                    Some(Term::Type(r#type)) => Some(vec![r#type; count]),
                    other => other.and_then(|list| list.elements()?.iter().map(Term::as_type).collect()),
                };
            types[slot] = derived.ok_or_else(|| format!("cannot derive the type of '{}'", self.field(slot).name))?;
        }
        match (0..types.len()).find(|&slot| is_operand(slot) && types[slot].len() != self.operands[slot].len()) {
            Some(slot) => Err(format!(
                "has {} values for '{}', but {} types",
                self.operands[slot].len(),
                self.field(slot).name,
                types[slot].len()
            )),
            None => Ok(types),
        }
    }

    fn finish(self, types: Vec<Vec<raw::Type>>) -> Result<(), Failed> {
        let (state, groups) = (self.state, &self.kind.definition.groups);
        groups[Group::RESULTS].slots().flat_map(|slot| &types[slot]).for_each(|&r#type| state.add_result(r#type));
        self.successors.iter().flatten().for_each(|&block| state.add_successor(block));
        for group in groups {
            if let Some(name) = group.segments {
                let sizes: Vec<_> = group.slots().map(|slot| types[slot].len() as i32).collect();
                state.add_attribute(name, i32::dense_array(self.reader.context(), &sizes));
            }
        }
        let mut operands = self.operands.iter().zip(&types).flat_map(|(operands, types)| operands.iter().zip(types));
        operands.all(|(&operand, &r#type)| state.add_operand(operand, r#type)).then_some(()).ok_or(Failed)
    }
}
