//! Which operations may remain.

use super::{retype::has_legal_types, types::TypeConverter};
use crate::{
    Context, Result,
    definition::OperationDefinition,
    dialect::builtin::{ModuleOperationRef, UnrealizedConversionCastOperationRef},
    ir::{OperationRef, TypedOperation},
    raw,
};
use rustc_hash::FxHashMap;

/// The operations that a rule is about.
pub(super) enum Subject {
    Kind(&'static OperationDefinition),
    /// A dialect that the user named, and that must exist.
    Dialect(String),
    /// A dialect that need not be enabled.
    OptionalDialect(&'static str),
    Any,
}

pub(super) enum Rule<'c> {
    Legal,
    Illegal,
    LegalIf(Box<dyn Fn(OperationRef<'c>) -> bool + 'c>),
    /// Illegal while its types are, and converted by retyping. Other rules apply once its types are legal.
    Retyped,
}

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Status {
    Legal,
    Illegal,
    /// Illegal, for types that retyping converts.
    Mistyped,
    /// No rule is about it.
    Unknown,
}

/// The rules of a conversion, in one context.
pub(super) struct Target<'p, 'c> {
    types: &'p TypeConverter<'c>,
    rules: &'p [(Subject, Rule<'c>)],
    /// The rule that decides for each kind, and whether the kind is retyped.
    known: FxHashMap<raw::OperationKind, (Option<&'p Rule<'c>>, bool)>,
}

impl<'p, 'c> Target<'p, 'c> {
    /// It fails if a rule names a dialect that does not exist, since that rule would do nothing.
    pub fn new(context: &Context, types: &'p TypeConverter<'c>, rules: &'p [(Subject, Rule<'c>)]) -> Result<Self> {
        for (subject, _) in rules {
            if let Subject::Kind(definition) = subject {
                context.register(definition.dialect())?;
            }
        }
        for (subject, _) in rules.iter().filter(|_| !context.raw().allows_unregistered()) {
            if let Subject::Dialect(name) = subject {
                context.load_dialect(name)?;
            }
        }
        Ok(Self { types, rules, known: FxHashMap::default() })
    }

    pub fn status(&mut self, operation: OperationRef<'c>) -> Status {
        let rules = self.rules;
        let (rule, is_retyped) =
            *self.known.entry(operation.live().kind()).or_insert_with(|| find(rules, operation.name()));
        match rule {
            _ if is_retyped && !has_legal_types(self.types, operation) => Status::Mistyped,
            Some(Rule::Illegal) => Status::Illegal,
            Some(Rule::LegalIf(is_legal)) if !is_legal(operation) => Status::Illegal,
            Some(_) => Status::Legal,
            None => Status::Unknown,
        }
    }
}

/// Returns the rule that decides for a kind of operation, and whether it is retyped. The narrowest rule wins, then the last.
fn find<'p, 'c>(rules: &'p [(Subject, Rule<'c>)], name: &str) -> (Option<&'p Rule<'c>>, bool) {
    let dialect = name.split('.').next().unwrap_or_default();
    let narrowness = |subject: &Subject| match subject {
        Subject::Kind(definition) => (definition.name() == name).then_some(3),
        Subject::Dialect(other) => (other == dialect).then_some(1),
        Subject::OptionalDialect(other) => (*other == dialect).then_some(1),
        Subject::Any => Some(0),
    };
    let glue = [ModuleOperationRef::definition(), UnrealizedConversionCastOperationRef::definition()];
    let default = glue.iter().any(|definition| definition.name() == name).then_some((2, &Rule::Legal));
    let matching = || rules.iter().filter_map(|(subject, rule)| Some((narrowness(subject)?, rule)));
    let is_retyping = |rule: &Rule| matches!(rule, Rule::Retyped);
    let best = matching().chain(default).max_by_key(|&(narrowness, rule)| (narrowness, !is_retyping(rule)));
    // Retyping a dialect leaves out the operations that have a rule of their own.
    let is_retyped =
        matching().any(|(narrowness, rule)| is_retyping(rule) && best.is_some_and(|best| best.0 == narrowness));
    (best.map(|(_, rule)| rule), is_retyped)
}
