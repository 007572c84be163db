//! Reads all that MLIR must be told about an operation, and writes its table.

use super::{
    Reader,
    derivation::Derivations,
    format,
    predicate::Scope,
    table::{Code, Rule, Slice},
    traits,
};
use crate::{
    Record,
    model::{Arity, AttributeKind, Derivation, Field, Operation, Role},
    read::operation::{flatten_traits, trait_name, undecorated},
};

/// MLIR gives an operation at most 255 words of properties, and two may hold segment sizes.
const MOST_ATTRIBUTES: usize = 250;

/// Returns the operation's entry in the table, and makes its builder infer results by that.
pub fn read(reader: &Reader, operation: &mut Operation, index: usize) -> String {
    let record = reader.records.get(&operation.record).expect("an operation comes from a record");
    let fields: Vec<_> = operation.fields.iter().map(|field| field.name.clone()).collect();
    let owner = operation.name.clone();
    let scope = Scope { reader, owner: &owner, fields: &fields };
    if let Some(Field { name, .. }) = operation.fields.iter().find(|field| matches!(field.role, Role::Property(_))) {
        reader.problem(format!("`{owner}` has the native property `{name}`, which needs C++. Make it an attribute."));
        return String::new();
    }
    if !owner.chars().all(|character| character.is_ascii_alphanumeric() || "_.$".contains(character))
        || owner.ends_with('.')
    {
        reader.problem(format!("{owner:?} cannot be written as an operation's name."));
    }
    scope.check_names();
    let declarations = declarations(record, operation);
    let rules =
        operation.fields.iter().zip(&declarations).map(|(field, &record)| rule(scope, field, undecorated(record)));
    let mut rules = Slice(rules.collect());
    if operation.fields.iter().filter(|field| matches!(field.role, Role::Attribute(_))).count() > MOST_ATTRIBUTES {
        reader.problem(format!("`{owner}` has more than {MOST_ATTRIBUTES} attributes."));
    }

    let mut records = Vec::new();
    flatten_traits(record, &mut records);
    let is_condition = |record: &&Record| record.is("PredTrait") && trait_name(**record).is_none();
    let conditions: Slice<_> = records.iter().filter(is_condition).map(|&record| scope.condition(record)).collect();
    let traits::Traits { behaviours, parents, effects, forwarded } =
        traits::read(reader, operation, record, &records, &declarations);

    let derivations = Derivations::new(scope, operation, &records, &declarations);
    let syntax = format::of_operation(scope, operation, record, &mut rules.0, &derivations);
    let mut known: Vec<_> = operation.fields.iter().map(|field| !matches!(field.role, Role::Result(_))).collect();
    let inference = derivations.solve(&mut known);
    let is_inferred = known.iter().all(|&is_known| is_known);
    let needs_user = !is_inferred && operation.has_trait("InferTypeOpInterface");
    if is_inferred || needs_user {
        operation.inference = Some(format!("|operation| defined::OPERATIONS[{index}].infer_results(operation)"));
    } else {
        for field in operation.fields.iter_mut().filter(|field| field.role == Role::Result(Some(Derivation::Native))) {
            field.role = Role::Result(None);
            operation.declares_inference = false;
        }
    }

    let hook = |name: &str, is_declared: bool| {
        is_declared.then(|| Code(format!("|it| table::{name}::<super::{}Ref>(it)", operation.type_name)))
    };
    let verify = hook("verify", record.flag("hasVerifier") || record.flag("hasRegionVerifier"));
    let fold = hook(
        if operation.yields_value() { "fold" } else { "fold_each" },
        record.flag("hasFolder") && !operation.has_trait("ConstantLike"),
    );
    let canonicalize = hook("canonicalize", record.flag("hasCanonicalizer") || record.flag("hasCanonicalizeMethod"));
    let infer = hook("infer", needs_user);
    format!(
        "    Operation {{
        definition: &super::OPERATIONS[{index}],
        behaviours: {behaviours:?}, parents: {parents:?}, effects: {effects:?}, forwarded: {forwarded:?},
        rules: {rules:?},
        conditions: {conditions:?},
        inference: {inference:?},
        syntax: {syntax:?},
        verify: {verify:?}, fold: {fold:?}, canonicalize: {canonicalize:?}, infer: {infer:?},
    }},\n"
    )
}

/// Returns the record that declares each field.
fn declarations<'r>(record: Record<'r>, operation: &Operation) -> Vec<Record<'r>> {
    let list = |name| record.arguments(name).filter_map(|(declaration, name)| Some((declaration.ok()?, name)));
    let is_field = |(_, name): &(Record, &str)| name.is_empty() || operation.slot(name).is_some();
    let (operands, attributes): (Vec<_>, Vec<_>) = list("arguments")
        .filter(is_field)
        .partition(|&(declaration, _)| !undecorated(declaration).is("AttrConstraint"));
    let all = list("results").chain(operands).chain(list("regions")).chain(list("successors")).chain(attributes);
    all.map(|(declaration, _)| declaration).collect()
}

fn rule(scope: Scope, field: &Field, record: Record) -> Rule {
    let Scope { reader, owner, .. } = scope;
    let base = std::iter::successors(Some(record), |record| record.record("baseAttr")).last().unwrap_or(record);
    let full = || Code("Spelling::Full".into());
    let (spelling, default) = match &field.role {
        Role::Attribute(kind) => {
            let is_defaulted = !record.text("defaultValue").is_empty() && *kind != AttributeKind::Unit;
            let default = is_defaulted.then(|| reader.default_value(owner, kind, record.text("defaultValue")));
            let spelling = match base.name() {
                "SymbolNameAttr" => Code("Spelling::SymbolName".into()),
                _ => reader.stripped_spelling(base.text("storageType")).unwrap_or_else(|| reader.spelling(kind)),
            };
            (spelling, default.flatten())
        }
        _ if field.arity == Arity::Variadic => (full(), None),
        _ => (reader.stripped_spelling(record.text("cppType")).unwrap_or_else(full), None),
    };
    let name = if field.name.is_empty() { &field.rust_name } else { &field.name };
    Rule {
        name: name.clone(),
        constraint: scope.constraint(record),
        is_optional: field.arity == Arity::Optional,
        default,
        spelling,
    }
}
