//! Reads an operation and its fields.

use super::{Enumerations, attribute, cpp_path, derivation, documentation, last_segment, one_line};
use crate::{
    Error, Record, Result,
    model::{Arity, AttributeKind, Field, MixedList, Operation, Role},
    names::{self, Scope},
};
use heck::ToSnakeCase;

/// Methods that every builder or view has, and parameters that every one-line function has.
const RESERVED: &[&str] =
    &["new", "build", "try_build", "insert", "discardable_attribute", "as_operation", "builder", "clone"];

pub(super) fn read(record: Record, enumerations: &mut Enumerations) -> Result<Operation> {
    let dialect = record.record("opDialect").map_or("", |dialect| dialect.text("name"));
    let mut traits = Vec::new();
    flatten_traits(record, &mut traits);
    let mut operation = Operation {
        name: format!("{dialect}.{}", record.text("opName")),
        record: record.name().into(),
        type_name: type_name(record),
        function_name: names::snake(record.text("opName")),
        documentation: documentation(record),
        traits: traits.iter().filter_map(|&record| trait_name(record)).collect(),
        terminator: terminator(record, &traits),
        ..Default::default()
    };

    // Each field is paired with its place in `arguments`, which mixes operands and attributes.
    let mut fields = Vec::new();
    for list in ["results", "arguments", "regions", "successors"] {
        for (position, (constraint, name)) in record.arguments(list).enumerate() {
            let unknown =
                |text| Error::new(format!("`{}` has `{text}` in its {list}: not a constraint", operation.name));
            let field = field(list, name, constraint.map_err(unknown)?, enumerations);
            fields.push((field, (list == "arguments").then_some(position)));
        }
    }
    // The lengths of nested lists are written automatically.
    let nested: Vec<_> = fields.iter().map(|(field, _)| field.arity.clone()).collect();
    fields.retain(|(field, _)| !nested.contains(&Arity::Nested(field.name.clone())));
    fields.sort_by_key(|(field, _)| rank(&field.role));
    operation.arguments = (0..fields.len()).filter(|&slot| fields[slot].1.is_some()).collect();
    operation.arguments.sort_by_key(|&slot| fields[slot].1);
    operation.fields = fields.into_iter().map(|(field, _)| field).collect();

    name_fields(&mut operation);
    derivation::derive_results(&mut operation, record, &traits);
    Ok(operation)
}

fn rank(role: &Role) -> u8 {
    match role {
        Role::Result(_) => 0,
        Role::Operand(_) => 1,
        Role::Region => 2,
        Role::Successor => 3,
        Role::Attribute(_) | Role::Property(_) => 4,
    }
}

/// Looks through `Arg<...>` and `Res<...>`, which add effects to a constraint.
pub fn undecorated(record: Record) -> Record {
    record.record("constraint").filter(|_| record.is("OpVariable")).unwrap_or(record)
}

fn field(list: &str, name: &str, constraint: Record, enumerations: &mut Enumerations) -> Field {
    let constraint = undecorated(constraint);
    let role = match list {
        "results" => Role::Result(None),
        "regions" => Role::Region,
        "successors" => Role::Successor,
        _ if constraint.is("Property") => Role::Property(attribute::property_kind(constraint, enumerations)),
        _ if constraint.is("AttrConstraint") => Role::Attribute(attribute::kind(constraint, enumerations)),
        _ => Role::Operand(Vec::new()),
    };
    let arity = if constraint.is("VariadicOfVariadic") {
        Arity::Nested(constraint.text("segmentAttrName").into())
    } else if ["Variadic", "VariadicRegion", "VariadicSuccessor"].iter().any(|class| constraint.is(class)) {
        Arity::Variadic
    } else if constraint.is("Optional") || constraint.flag("isOptional") {
        Arity::Optional
    } else if !constraint.text("defaultValue").is_empty() {
        Arity::Defaulted
    } else {
        Arity::One
    };
    let summary = one_line(constraint.text("summary"));
    Field { name: name.into(), rust_name: String::new(), alias: None, summary, arity, role }
}

fn name_fields(operation: &mut Operation) {
    let mut scope = Scope::reserving(RESERVED);
    let (unnamed, named): (Vec<_>, Vec<_>) =
        operation.fields.iter_mut().enumerate().partition(|(_, field)| field.name.is_empty());
    for (_, field) in named {
        field.rust_name = scope.claim(names::snake(&field.name));
    }
    let is_ambiguous = unnamed.len() > 1;
    for (slot, field) in unnamed {
        let noun = field.role.noun();
        let plural = if field.arity == Arity::Variadic { "s" } else { "" };
        let number = if is_ambiguous { format!("_{slot}") } else { String::new() };
        field.rust_name = scope.claim(format!("{noun}{plural}{number}"));
    }
    operation.mixed_lists = mixed_lists(&operation.fields, &mut scope);
}

/// Pairs `static_sizes` with `sizes` or `dynamic_sizes`, as MLIR's own builders do.
fn mixed_lists(fields: &[Field], scope: &mut Scope) -> Vec<MixedList> {
    let pair = |(constants, field): (usize, &Field)| {
        let stem = field.rust_name.strip_prefix("static_").or(field.rust_name.strip_prefix("const_"))?;
        let values = fields.iter().position(|operand| {
            matches!((&operand.role, &operand.arity), (Role::Operand(_), Arity::Variadic))
                && operand.rust_name.trim_start_matches("dynamic_") == stem
        })?;
        (field.role == Role::Attribute(AttributeKind::DenseArray("i64".into()))).then(|| MixedList {
            rust_name: scope.claim(format!("mixed_{stem}")),
            constants,
            values,
        })
    };
    fields.iter().enumerate().filter_map(pair).collect()
}

/// TableGen names the C++ class after the record, less the part up to the first underscore.
fn cpp_class(record: Record<'_>) -> &str {
    record.name().split_once('_').map_or(record.name(), |(_, class)| class)
}

fn type_name(record: Record) -> String {
    let class = cpp_class(record);
    names::camel(&format!("{}_Operation", class.strip_suffix("Op").unwrap_or(class)))
}

pub fn flatten_traits<'r>(list: Record<'r>, traits: &mut Vec<Record<'r>>) {
    for record in list.list("traits") {
        if record.is("TraitList") {
            flatten_traits(record, traits);
        } else {
            traits.push(record);
            // An interface brings its bases with it.
            traits.extend(record.list("baseInterfaces"));
        }
    }
}

pub fn trait_name(record: Record) -> Option<String> {
    let name = [record.text("cppInterfaceName"), record.text("trait")].into_iter().find(|name| !name.is_empty())?;
    Some(last_segment(name.split('<').next()?).into())
}

fn terminator(operation: Record, traits: &[Record]) -> Option<String> {
    let class = traits.iter().find_map(|record| {
        let argument = record.text("trait").strip_prefix("SingleBlockImplicitTerminator<")?;
        argument.split('>').next().map(cpp_path)
    })?;
    name_of_class(operation, class).or_else(|| {
        // The file need not include the one that defines the terminator, whose class is then named as is usual.
        let namespace = class.rsplit_once("::").map_or(operation.text("cppNamespace"), |(namespace, _)| namespace);
        Some(format!("{}.{}", last_segment(namespace), last_segment(class).strip_suffix("Op")?.to_snake_case()))
    })
}

/// Returns the name in IR of the operation with a C++ class that another operation's trait mentions.
pub fn name_of_class(operation: Record, class: &str) -> Option<String> {
    // An unqualified class is one of the operation's own namespace.
    let namespace = class.rsplit_once("::").map_or(operation.text("cppNamespace"), |(namespace, _)| namespace);
    let found = operation.records().instances_of("Op").find(|&candidate| {
        cpp_class(candidate) == last_segment(class)
            && last_segment(candidate.text("cppNamespace")) == last_segment(namespace)
    })?;
    Some(format!("{}.{}", found.record("opDialect")?.text("name"), found.text("opName")))
}
