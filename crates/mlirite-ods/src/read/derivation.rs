//! Works out how an operation's result types follow from its other fields.

use super::{cpp_path, last_segment, operation::undecorated};
use crate::{
    Record,
    model::{Arity, Derivation, Field, Operation, Role},
};

pub fn derive_results(operation: &mut Operation, record: Record, traits: &[Record]) {
    operation.declares_inference = ["InferTypeOpInterface", "SameOperandsAndResultType", "FirstAttrDerivedResultType"]
        .iter()
        .any(|name| operation.has_trait(name));
    let constraints: Vec<_> =
        record.arguments("results").filter_map(|(result, _)| result.ok().map(undecorated)).collect();
    let mut derivations = vec![None; constraints.len()];
    // A result may follow from another result, so each round settles one more link of a chain.
    for _ in 0..constraints.len() {
        for (slot, &constraint) in constraints.iter().enumerate() {
            derivations[slot] = derive(operation, slot, constraint, traits, &derivations);
        }
    }

    // TableGen writes an inference of its own only when it covers every result, and the file includes the interface.
    let is_covered = |(field, how): (&Field, &Option<_>)| field.arity == Arity::One && how.is_some();
    let is_inferred = operation.has_trait("InferTypeOpInterface")
        || record.records().get("InferTypeOpInterface").is_some()
            && operation.fields.iter().zip(&derivations).all(is_covered);
    for derivation in &mut derivations {
        if matches!(derivation, None | Some(Derivation::Native)) {
            *derivation = is_inferred.then_some(Derivation::Native);
        }
    }
    if derivations.contains(&Some(Derivation::Native)) {
        record_operand_classes(operation, record);
    }
    // A declaration that leaves a result unknown, for want of an operand, is of no help.
    operation.declares_inference &= derivations.iter().all(Option::is_some);
    for (field, derivation) in operation.fields.iter_mut().zip(derivations) {
        field.role = Role::Result(derivation);
    }
}

fn derive(
    operation: &Operation,
    slot: usize,
    constraint: Record,
    traits: &[Record],
    known: &[Option<Derivation>],
) -> Option<Derivation> {
    let result = &operation.fields[slot];
    let first = |wanted: fn(&Role) -> bool| operation.fields.iter().position(|field| wanted(&field.role));
    if result.arity != Arity::One {
        let is_destination_style = operation.has_trait("DestinationStyleOpInterface");
        let destination =
            ["outputs", "output", "inits", "init", "base", "dest"].iter().find_map(|name| operation.slot(name));
        return destination.filter(|_| is_destination_style).map(Derivation::TensorsOf);
    }
    if operation.has_trait("FirstAttrDerivedResultType") {
        return first(|role| matches!(role, Role::Attribute(_))).map(Derivation::OfAttribute);
    }
    if operation.has_trait("SameOperandsAndResultType") {
        return first(|role| matches!(role, Role::Operand(_))).map(Derivation::SameAs);
    }
    let candidates = traits.iter().filter_map(|&record| matching(operation, &result.name, record, known));
    cheapest(candidates.chain(buildable(constraint)))
}

/// Follows one `AllTypesMatch` or `TypesMatchWith` to a result, from a field whose type is known.
fn matching(operation: &Operation, result: &str, record: Record, known: &[Option<Derivation>]) -> Option<Derivation> {
    let same_as = |name: &str| {
        let slot = operation.slot(name).filter(|&slot| operation.fields[slot].arity == Arity::One)?;
        match operation.fields[slot].role {
            Role::Result(_) => known[slot],
            Role::Operand(_) => Some(Derivation::SameAs(slot)),
            Role::Attribute(_) => Some(Derivation::OfAttribute(slot)),
            _ => None,
        }
    };
    if record.is("AllTypesMatch") && record.texts("values").any(|name| name == result) {
        return cheapest(record.texts("values").filter_map(same_as));
    }
    if !record.is("TypesMatchWith") || record.text("rhs") != result {
        return None;
    }
    Some(transformed(same_as(record.text("lhs"))?, record.text("transformer").trim()))
}

/// Prefers any derivation to a call into MLIR.
fn cheapest(candidates: impl Iterator<Item = Derivation>) -> Option<Derivation> {
    candidates.min_by_key(|&derivation| derivation == Derivation::Native)
}

/// Recognises the common transformers, which are C++.
fn transformed(source: Derivation, transformer: &str) -> Derivation {
    let Derivation::SameAs(slot) = source else { return Derivation::Native };
    let is_element_of = |class| transformer.ends_with(&format!("{class}Type>($_self).getElementType()"));
    match cpp_path(transformer) {
        "$_self" => source,
        "getI1SameShape($_self)" => Derivation::BooleanLike(slot),
        _ if transformer.matches('(').count() == 2
            && ["Shaped", "Tensor", "MemRef", "Vector"].into_iter().any(is_element_of) =>
        {
            Derivation::ElementOf(slot)
        }
        _ => Derivation::Native,
    }
}

fn buildable(constraint: Record) -> Option<Derivation> {
    let call = constraint.text("builderCall");
    let width = call.strip_prefix("$_builder.getIntegerType(").and_then(|rest| rest.strip_suffix(')')?.parse().ok());
    match (call, width) {
        ("", _) => None,
        ("$_builder.getIndexType()", _) => Some(Derivation::Index),
        (_, Some(width)) => Some(Derivation::Integer(width)),
        _ => Some(Derivation::Native),
    }
}

/// MLIR's inference casts operand types without checking them, so the builder checks first.
fn record_operand_classes(operation: &mut Operation, record: Record) {
    let constraints = record.arguments("arguments").filter_map(|(argument, _)| argument.ok().map(undecorated));
    let mut constraints = constraints.filter(|constraint| constraint.is("TypeConstraint"));
    for field in &mut operation.fields {
        if let Role::Operand(classes) = &mut field.role {
            let predicate = constraints.next().and_then(|constraint| constraint.record("predicate"));
            *classes = predicate.and_then(admitted_classes).unwrap_or_default();
            classes.sort();
            classes.dedup();
        }
    }
}

/// Returns classes that together hold every type that a predicate accepts, or `None` if it cannot tell.
fn admitted_classes(predicate: Record) -> Option<Vec<String>> {
    let mut children = predicate.list("children").map(admitted_classes);
    if predicate.is("And") {
        return children.find_map(|classes| classes);
    }
    if predicate.is("Or") {
        return Some(children.collect::<Option<Vec<_>>>()?.concat());
    }
    let expression = predicate.text("predExpr").trim().trim_start_matches('(');
    let arguments = cpp_path(expression).trim_start_matches("llvm::").strip_prefix("isa<")?;
    let (cpp_types, rest) = arguments.split_once(">($_self)")?;
    let classes = cpp_types.split(',').map(|cpp_type| class(predicate, cpp_path(cpp_type)));
    classes.collect::<Option<Vec<_>>>().filter(|_| !rest.contains("||")).map(|classes| classes.concat())
}

/// Returns the names, as MLIR registers them, of the types in a C++ class.
fn class(origin: Record, cpp_type: &str) -> Option<Vec<String>> {
    let builtin: &[&str] = match cpp_type.strip_prefix("mlir::").unwrap_or(cpp_type) {
        "IntegerType" => &["integer"],
        "IndexType" => &["index"],
        "ComplexType" => &["complex"],
        "FunctionType" => &["function"],
        "VectorType" => &["vector"],
        "RankedTensorType" => &["tensor"],
        "TensorType" => &["tensor", "unranked_tensor"],
        "MemRefType" => &["memref"],
        "UnrankedMemRefType" => &["unranked_memref"],
        "BaseMemRefType" => &["memref", "unranked_memref"],
        "ShapedType" => &["vector", "tensor", "unranked_tensor", "memref", "unranked_memref"],
        _ => {
            let mut definitions = origin.records().instances_of("TypeDef");
            let definition = definitions.find(|record| {
                record.text("cppClassName") == last_segment(cpp_type) && record.text("cppType").ends_with(cpp_type)
            })?;
            return Some(vec![definition.text("typeName").into()]);
        }
    };
    Some(builtin.iter().map(|name| format!("builtin.{name}")).collect())
}
