//! The page about one operation.

use super::catalog::Entry;
use mlirite_ods::{
    emit,
    model::{Arity, AttributeKind, Field, Role},
    names,
};

/// The functions that build an operation's regions from closures.
const CLOSURES: &[(&str, &str)] = &[
    ("affine.for", "affine::for_(b, lower, upper, step, carried, |b, i, carried| next)"),
    ("func.func", "func::func(b, name, input_types, |b, arguments| results)"),
    ("linalg.generic", "linalg::generic(b, inputs, outputs, maps, |b, inputs, outputs| elements)"),
    ("scf.for", "scf::for_(b, lower, upper, step, carried, |b, i, carried| next)"),
    ("scf.if", "scf::if_(b, condition, |b| then_values, |b| else_values)"),
    ("scf.while", "scf::while_(b, carried, |b, carried| condition, |b, carried| next)"),
    ("sparse_tensor.binary", "sparse_tensor::binary(b, [x, y], |b, [x, y]| overlap, left, right)"),
];

pub fn write(entry: &Entry) -> String {
    let operation = &entry.operation;
    let mut page = format!("{}  {}", operation.name, operation.documentation.summary).trim_end().to_owned() + "\n";
    if !operation.fields.is_empty() {
        page += &format!("\nFields\n{}", fields(entry));
    }
    page += &format!("\nRust, where `b` is a `mlirite::Builder`\n{}", indent(&rust(entry)));
    let documentation = emit::markdown(&operation.documentation);
    let description = documentation.strip_prefix(&operation.documentation.summary).unwrap_or(&documentation).trim();
    if !description.is_empty() {
        page += &format!("\nDescription\n{}", indent(&description.replace("```text", "```")));
    }
    page
}

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}

fn fields(entry: &Entry) -> String {
    let fields = &entry.operation.fields;
    let widest = |column: fn(&Field) -> usize| fields.iter().map(column).max().unwrap_or_default();
    let (names, forms) = (widest(|field| field.rust_name.len()), widest(|field| form(field).len()));
    let mut text = String::new();
    for field in fields {
        text += &format!("{:names$}  {:forms$}  {}", field.rust_name, form(field), field.summary);
        if field.name != field.rust_name && matches!(field.role, Role::Attribute(_) | Role::Property(_)) {
            text += &format!(" (`{}` in IR)", field.name);
        }
        text.push('\n');
        if let Some(cases) = cases(entry, field) {
            text += &format!("{:names$}  {:forms$}  {cases}\n", "", "");
        }
    }
    indent(&text)
}

fn form(field: &Field) -> String {
    let qualifier = match (&field.role, &field.arity) {
        (Role::Result(Some(_)), Arity::One) => "derived ",
        (Role::Result(Some(_)), _) => "derived variadic ",
        (_, Arity::One) => "",
        (_, Arity::Defaulted) => "defaulted ",
        (_, Arity::Optional) => "optional ",
        (_, Arity::Variadic) => "variadic ",
        (_, Arity::Nested(_)) => "nested variadic ",
    };
    format!("{qualifier}{}", field.role.noun())
}

fn cases(entry: &Entry, field: &Field) -> Option<String> {
    let (Role::Attribute(kind) | Role::Property(kind)) = &field.role else { return None };
    let kind = if let AttributeKind::Array(element) = kind { element } else { kind };
    let AttributeKind::Enumeration { cpp_name, .. } = kind else { return None };
    let enumeration = entry.dialect.enumeration(cpp_name);
    let cases: Vec<_> = enumeration.cases.iter().map(|case| case.rust_name.as_str()).collect();
    Some(format!("{}::{{{}}}", entry.path(&enumeration.type_name), cases.join(", ")))
}

/// Shows the shortest call, and then the builder with every setter.
fn rust(entry: &Entry) -> String {
    let operation = &entry.operation;
    let mut text = format!("use mlirite::dialect::{};\n\n", names::module(&entry.dialect.name));
    // `b` is taken, and a result's setter wants its type.
    let variable = |slot: usize| {
        let field = &operation.fields[slot];
        match (operation.mixed_list(slot), &field.role, &field.arity) {
            (Some(list), ..) => list.rust_name.clone(),
            (_, Role::Result(_), Arity::Variadic) => format!("{}_types", field.rust_name.trim_end_matches(['s', '_'])),
            (_, Role::Result(_), _) => format!("{}_type", field.rust_name.trim_end_matches('_')),
            _ if field.rust_name == "b" => "b_".into(),
            _ => field.rust_name.clone(),
        }
    };
    let binding = if operation.yields_value() { "let value" } else { "let operation" };
    if let Some(slots) = operation.function_parameters() {
        let arguments: String = slots.into_iter().map(|slot| format!(", {}", variable(slot))).collect();
        text += &format!("{binding} = {}(b{arguments});\n\n", entry.path(&operation.function_name));
    } else if let Some((_, call)) = CLOSURES.iter().find(|(name, _)| *name == operation.name) {
        text += &format!("{call};\n\n");
    }
    text += &format!("{binding} = {}::at(b)\n", entry.path(&operation.type_name));
    for (slot, field) in operation.fields.iter().enumerate() {
        if operation.mixed_lists.iter().all(|list| list.values != slot) {
            let setter = operation.mixed_list(slot).map_or(&field.rust_name, |list| &list.rust_name);
            let remark = if operation.is_required(field) { "" } else { " // may be left out" };
            text += &format!("    .{setter}({}){remark}\n", variable(slot));
        }
    }
    text + "    .insert(b);"
}
