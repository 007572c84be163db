//! Registers a defined dialect, and runs its users' checks after MLIR's verifier.

use super::table::{Canonicalizer, Constraint, Dialect, Operation, Rule};
use crate::{
    Context, Error, Result,
    definition::Arity,
    ir::{Attribute, OperationRef, Walk},
    raw::{self, Part, define as native},
    rewrite::Patterns,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{Cell, RefCell};

/// What a context's defined dialects check in Rust.
#[derive(Default)]
struct Checks {
    is_installed: Cell<bool>,
    operations: RefCell<FxHashMap<raw::OperationKind, &'static Operation>>,
    has_instances: Cell<bool>,
}

/// What adds each operation's patterns to those of `canonicalize`.
#[derive(Default)]
struct Canonicalizers(RefCell<Vec<Canonicalizer>>);

pub(super) fn has_supplied(rules: &[Rule], conditions: &[Constraint]) -> bool {
    rules.iter().map(|rule| &rule.constraint).chain(conditions).any(|constraint| constraint.predicate.is_supplied())
}

impl Dialect {
    /// Tells MLIR of the dialect. `Context::register` calls this once.
    pub fn register(&'static self, context: &Context) -> Result<()> {
        let name = self.definition.name();
        context.check_name_free(name)?;
        let dialect = native::add_dialect(context.raw(), self);
        self.parametrics.iter().for_each(|parametric| native::add_parametric(dialect, parametric));
        for constant in self.constants {
            let parsed = Attribute::parse(context, constant);
            let failure = |error: Error| {
                Error::with_diagnostics(
                    format!("the dialect `{name}` has the invalid constant `{constant}`"),
                    error.diagnostics().into(),
                )
            };
            native::add_constant(dialect, parsed.map_err(failure)?.raw);
        }
        let checks = context.state::<Checks>();
        for operation in self.operations {
            operation.register(dialect);
            operation.register_rewrites(context);
            if operation.verify.is_some()
                || operation.infer.is_some()
                || has_supplied(operation.rules, operation.conditions)
            {
                checks
                    .operations
                    .borrow_mut()
                    .insert(context.raw().operation_kind(operation.definition.name()), operation);
            }
        }
        checks.has_instances.update(|has| has || self.parametrics.iter().any(|kind| kind.has_checks_in_rust()));
        let is_needed = checks.has_instances.get() || !checks.operations.borrow().is_empty();
        if is_needed && !checks.is_installed.replace(true) {
            context.add_verifier(verify);
        }
        Ok(())
    }
}

impl Operation {
    fn register(&'static self, dialect: raw::Dialect) {
        let definition = self.definition;
        let declared = definition.attribute_slots().map(|slot| &self.rules[slot]);
        let declared = declared.map(|rule| {
            (rule.name, rule.default.filter(|_| !rule.is_optional).and_then(|index| native::constant(dialect, index)))
        });
        let nested = definition
            .fields()
            .iter()
            .filter_map(|field| if let Arity::Nested(sizes) = field.arity { Some(sizes) } else { None });
        let sizes = nested.chain(definition.groups.iter().filter_map(|group| group.segments));
        let (names, defaults): (Vec<_>, Vec<_>) = declared.chain(sizes.map(|name| (name, None))).unzip();
        native::add_operation(dialect, self, &names, &defaults);
    }

    fn register_rewrites(&self, context: &Context) {
        if let Some(folder) = self.fold {
            context.add_folder(context.raw().operation_kind(self.definition.name()), folder);
            // If it is enabled, it makes the constants that the dialect has no operation for.
            context.raw().load_dialect("arith");
        }
        if self.fold.is_some() || self.canonicalize.is_some() {
            context.state::<Canonicalizers>().0.borrow_mut().extend(self.canonicalize);
            context.set_canonicalizer(canonicalize);
        }
    }

    fn check_in_rust(&self, operation: OperationRef) -> Result<()> {
        if has_supplied(self.rules, self.conditions) {
            self.check_constraints(operation.live(), Some(operation.context()))
                .map_err(|message| operation.error(message))?;
        }
        if let Some(infer) = self.infer {
            let (inferred, actual) = (infer(operation)?, operation.results().types());
            if inferred != actual {
                return Err(operation.error(format_args!("has the result types {actual:?}, but infers {inferred:?}")));
            }
        }
        self.verify.map_or(Ok(()), |verify| verify(operation))
    }
}

/// Applies the folders and patterns that are written in Rust, and tells whether anything changed.
fn canonicalize(operation: OperationRef) -> Result<bool> {
    let canonicalizers = operation.context().state::<Canonicalizers>().0.borrow().clone();
    let patterns = canonicalizers.into_iter().fold(Patterns::new(), |patterns, add| add(patterns));
    Ok(patterns.apply_counting(&operation)? > 0)
}

fn verify(root: OperationRef) -> Result<()> {
    let (checks, mut seen, mut outcome) = (root.context().state::<Checks>(), FxHashSet::default(), Ok(()));
    // As in MLIR, a verifier can rely on the operations within its own being valid.
    root.walk_post_order(|operation| {
        let kind = checks.operations.borrow().get(&operation.live().kind()).copied();
        outcome = if checks.has_instances.get() { check_instances(operation, &mut seen) } else { Ok(()) };
        outcome = outcome.clone().and_then(|()| kind.map_or(Ok(()), |kind| kind.check_in_rust(operation)));
        if outcome.is_ok() { Walk::Continue } else { Walk::Stop }
    });
    outcome
}

/// Checks the types and attributes that an operation mentions, however deeply, and that have not been seen.
fn check_instances(operation: OperationRef, seen: &mut FxHashSet<Part>) -> Result<()> {
    let raw = operation.live();
    let arguments = raw.regions().flat_map(raw::Region::blocks).flat_map(raw::Block::arguments);
    let types = raw.operands().chain(raw.results()).chain(arguments).map(|value| Part::Type(value.get_type()));
    let attributes = raw.properties().into_iter().chain([raw.discardable()]).map(Part::Attribute);
    let (mut pending, mut instances) = (Vec::from_iter(types.chain(attributes)), Vec::new());
    while let Some(part) = pending.pop() {
        if seen.insert(part) {
            part.append_parts(&mut pending);
            let instance = match part {
                Part::Type(r#type) => Some(raw::Attribute::of_type(r#type)),
                Part::Attribute(attribute) => Some(attribute).filter(|attribute| !attribute.is_type()),
                Part::Expression(_) => None,
            };
            instances.extend(instance.and_then(|instance| Some((native::parametric_of(instance)?, instance))));
        }
    }
    instances.into_iter().rev().filter(|(kind, _)| kind.has_checks_in_rust()).try_for_each(|(kind, instance)| {
        let instance = Attribute::wrap(operation.context(), instance);
        kind.check_in_rust(instance)
            .map_err(|error| operation.error(format_args!("has the invalid '{instance}': {error}")))
    })
}
