//! The generated operations against the C++ that TableGen made of the same definitions.

use crate::{definitions, files};
use mlirite::Context;
use mlirite_ods::{
    Tablegen,
    model::{Arity, Derivation, Operation, Role},
    upstream,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    sync::LazyLock,
};

const INCLUDE: &str = env!("MLIRITE_INCLUDE");

/// What a header says of an operation.
struct Class {
    /// The line that lists its traits.
    traits: String,
    /// The members of its `Properties`.
    properties: BTreeSet<String>,
}

static CLASSES: LazyLock<BTreeMap<String, Class>> = LazyLock::new(|| {
    let mut classes = BTreeMap::new();
    for header in files(&Path::new(INCLUDE).join("mlir"), ".h.inc") {
        let text = fs::read_to_string(header).unwrap();
        let (mut traits, mut properties, mut lines) = ("", BTreeSet::new(), text.lines());
        while let Some(line) = lines.next() {
            if line.starts_with("class ") && line.contains(" : public ::mlir::Op<") {
                traits = line;
            } else if let Some((name, _)) = line.strip_prefix("    using ").and_then(|rest| rest.split_once("Ty = ")) {
                properties.insert(name.to_owned());
            } else if line.ends_with("StringLiteral getOperationName() {") {
                let name = lines.next().unwrap().split('"').nth(1).unwrap();
                classes
                    .insert(name.into(), Class { traits: traits.into(), properties: std::mem::take(&mut properties) });
            }
        }
    }
    classes
});

#[test]
fn every_declared_operation_is_generated_and_registered() {
    let declared: BTreeSet<_> = CLASSES.keys().map(String::as_str).collect();
    let generated: BTreeSet<_> = definitions().map(|definition| definition.name()).collect();
    assert_eq!(declared.symmetric_difference(&generated).collect::<Vec<_>>(), [""; 0].each_ref());
    let context = Context::new();
    assert_eq!(generated.iter().filter(|name| !context.is_registered(name)).collect::<Vec<_>>(), [""; 0].each_ref());
    println!("{} of {} operations are generated and registered", generated.len(), declared.len());
    assert!(declared.len() > 2600, "the headers were not all read");
}

#[test]
fn the_model_agrees_with_each_class() {
    let tablegen = Tablegen { program: env!("MLIRITE_TABLEGEN").into(), includes: vec![INCLUDE.into()] };
    let dialects = upstream::read(&tablegen, Path::new(INCLUDE), &|_| true).unwrap();
    let operations = dialects.iter().flat_map(|dialect| &dialect.operations);
    let faults: Vec<_> = operations.filter_map(|operation| Some((&operation.name, fault(operation)?))).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn fault(operation: &Operation) -> Option<&'static str> {
    let class = &CLASSES[&operation.name];
    let has = |name: &str| class.traits.contains(&format!("::{name}"));
    let derivations = || {
        operation.fields.iter().filter_map(|field| if let Role::Result(how) = field.role { Some(how) } else { None })
    };
    let segments =
        [("AttrSizedOperandSegments", "operandSegmentSizes"), ("AttrSizedResultSegments", "resultSegmentSizes")];
    let stored = operation.fields.iter().filter_map(|field| match (&field.role, &field.arity) {
        (Role::Attribute(_) | Role::Property(_), _) => Some(field.name.as_str()),
        (_, Arity::Nested(lengths)) => Some(lengths),
        _ => None,
    });
    let stored = stored
        .chain(segments.into_iter().filter(|(name, _)| operation.has_trait(name)).map(|(_, attribute)| attribute));
    let infers = has("InferTypeOpInterface::Trait");
    let checks = [
        (infers || !derivations().any(|how| how == Some(Derivation::Native)), "asks for an inference that MLIR lacks"),
        (!infers || derivations().all(|how| how.is_some()), "wants a result type that MLIR infers"),
        (has("SingleBlockImplicitTerminator") == operation.terminator.is_some(), "is wrong about its terminator"),
        (operation.terminator.as_ref().is_none_or(|name| CLASSES.contains_key(name)), "has an unknown terminator"),
        (stored.map(String::from).collect::<BTreeSet<_>>() == class.properties, "has other attributes"),
    ];
    checks.into_iter().find(|(holds, _)| !holds).map(|(_, fault)| fault)
}
