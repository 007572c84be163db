//! Builds one kind of operation from fields that need not suit it, then verifies and prints it.

use crate::pools;
use fastrand::Rng;
use mlirite::{
    Context,
    definition::{Arity, Field, OperationDefinition, Role, Storage},
    dialect::{
        func,
        support::{AnyCase, Draft},
    },
    ir::{Attribute, Location, Module, OperationBuilder, PrintOptions, Region, Type},
};

pub struct Pools<'c> {
    context: &'c Context,
    types: Vec<Type<'c>>,
    attributes: Vec<Attribute<'c>>,
}

/// How a trial ended.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    NotBuilt,
    Invalid,
    Valid,
}

/// What each field of an operation accepts, so that most trials get past the first checks.
pub struct Subject<'a, 'c> {
    pools: &'a Pools<'c>,
    definition: &'static OperationDefinition,
    attributes: Vec<Vec<Attribute<'c>>>,
}

impl<'c> Pools<'c> {
    pub fn new(context: &'c Context) -> Self {
        let types = pools::TYPES.iter().filter_map(|text| Type::parse(context, text).ok()).collect();
        let attributes = pools::attributes().iter().filter_map(|text| Attribute::parse(context, text).ok()).collect();
        Self { context, types, attributes }
    }

    pub fn subject(&self, definition: &'static OperationDefinition) -> Subject<'_, 'c> {
        let bare = OperationBuilder::new(definition.name(), Location::unknown(self.context)).build().unwrap();
        let accepted = |field: &Field| {
            let is_attribute = matches!(field.role, Role::Attribute(_) | Role::Property(_));
            let candidates = self.attributes.iter().filter(|_| is_attribute);
            candidates.copied().filter(|&value| bare.set_attribute(field.name, value).is_ok()).collect()
        };
        Subject { pools: self, definition, attributes: definition.fields().iter().map(accepted).collect() }
    }
}

impl<'c> Subject<'_, 'c> {
    /// Tries operand types at random, and then others for each operand that is refused. `say` hears of each stage.
    pub fn try_seed(&self, seed: u64, say: &dyn Fn(&str, &str)) -> Outcome {
        let (mut random, fields) = (Rng::with_seed(seed), self.definition.fields());
        // The commonest types come first.
        let pick = |random: &mut Rng| {
            let count = [12, 50, usize::MAX][random.usize(..3)].min(self.pools.types.len());
            self.pools.types[random.usize(..count)]
        };
        let favourites: Vec<_> = (0..random.usize(1..4)).map(|_| pick(&mut random)).collect();
        let mut operands: Vec<(usize, Type)> = Vec::new();
        for (slot, field) in fields.iter().enumerate().filter(|(_, field)| matches!(field.role, Role::Operand(_))) {
            let count = match field.arity {
                Arity::One => 1,
                Arity::Optional => random.usize(..2),
                _ => [0, 0, 1, 1, 1, 2, 2, 3, 4][random.usize(..9)],
            };
            operands.extend((0..count).map(|_| (slot, favourites[random.usize(..favourites.len())])));
        }
        for _ in 0..60 {
            let Err((outcome, message)) = self.try_operands(&operands, Rng::with_seed(!seed), say) else {
                return Outcome::Valid;
            };
            let is_blamed = |index: usize, slot: usize| {
                [format!("operand #{index} must"), format!("operand '{}' must", fields[slot].name)]
                    .iter()
                    .any(|blame| message.contains(blame))
            };
            let blamed = operands.iter().enumerate().position(|(index, &(slot, _))| is_blamed(index, slot));
            match blamed {
                // Many operations want the same type twice.
                Some(index) if index > 0 && random.usize(..3) == 0 => {
                    operands[index].1 = operands[random.usize(..index)].1
                }
                Some(index) => operands[index].1 = pick(&mut random),
                None => return outcome,
            }
        }
        Outcome::Invalid
    }

    fn try_operands(
        &self,
        operands: &[(usize, Type<'c>)],
        mut random: Rng,
        say: &dyn Fn(&str, &str),
    ) -> Result<(), (Outcome, String)> {
        let (context, types) = (self.pools.context, Vec::from_iter(operands.iter().map(|&(_, r#type)| r#type)));
        let module = Module::new(context);
        let entry = func::define(module.builder(), "f", &types, ()).entry();
        let (b, mut values) = (entry.builder(), entry.arguments());
        let (mut draft, mut given) =
            (Draft::of(self.definition, context, Location::unknown(context)), format!("{types:?}"));
        for (slot, field) in self.definition.fields().iter().enumerate() {
            let is_wanted = field.arity == Arity::One || random.bool();
            draft = match field.role {
                Role::Result(None) if is_wanted => draft.results(slot, random.choice(&self.pools.types).copied()),
                Role::Operand(_) => {
                    let count = operands.iter().filter(|&&(other, _)| other == slot).count();
                    let list = Vec::from_iter(values.by_ref().take(count));
                    match field.arity {
                        Arity::Nested(_) => draft.nested_operands(slot, [list]),
                        _ => draft.operands(slot, list),
                    }
                }
                Role::Region => match random.usize(..3) {
                    0 => draft.region(slot, Region::new(context)),
                    count => draft.region(slot, b.new_block(&types[..types.len().min(count - 1)]).into()),
                },
                Role::Attribute(Storage::Enumeration(cases, _)) | Role::Property(Storage::Enumeration(cases, _)) => {
                    let (number, keyword) = *random.choice(cases.cases).unwrap();
                    given += &format!(" {}={keyword}", field.name);
                    draft.attribute(slot, is_wanted.then_some(AnyCase(number)))
                }
                Role::Attribute(_) | Role::Property(_) if is_wanted => {
                    let is_wild = self.attributes[slot].is_empty() || random.usize(..20) == 0;
                    let value =
                        *random.choice(if is_wild { &self.pools.attributes } else { &self.attributes[slot] }).unwrap();
                    given += &format!(" {}={value}", field.name);
                    draft.attribute::<()>(slot, value)
                }
                _ => draft,
            };
        }
        say("building", &given);
        b.insert(draft.finish().map_err(|error| (Outcome::NotBuilt, error.to_string()))?);
        func::return_(b, ());
        let text = module.to_text(&PrintOptions { generic: true, ..Default::default() });
        say("verifying", &text);
        module.verify().map_err(|error| (Outcome::Invalid, error.to_string()))?;
        say("printing", &text);
        assert!(module.to_string().contains("func.func @f"));
        Ok(())
    }
}
