//! Writes the static tables that describe a dialect's operations.

use super::field::enumeration_type;
use crate::model::{Arity, AttributeKind, Dialect, Field, Operation, Role};

pub fn emit(output: &mut String, dialect: &Dialect) {
    line!(output, "/// The definition of this dialect.");
    line!(output, "pub static DIALECT: support::DialectDefinition =");
    let registration = dialect.registration.as_ref().map(|path| format!(".with_registration({path})"));
    let registration = registration.unwrap_or_default();
    line!(output, "    support::DialectDefinition::new({:?}, &OPERATIONS){registration};\n", dialect.name);
    line!(output, "static OPERATIONS: [support::OperationDefinition; {}] = {{", dialect.operations.len());
    line!(output, "    #[allow(unused_imports)]\n    use support::table::*;\n    [");
    for operation in &dialect.operations {
        line!(output, "        operation({:?}, &DIALECT, &[", operation.name);
        for field in &operation.fields {
            line!(output, "            {},", entry(dialect, field));
        }
        line!(output, "        ]){},", options(operation));
    }
    line!(output, "    ]\n}};\n");
}

fn options(operation: &Operation) -> String {
    let mut options = String::new();
    if operation.has_trait("AttrSizedOperandSegments") {
        options += ".with_operand_segments()";
    }
    if operation.has_trait("AttrSizedResultSegments") {
        options += ".with_result_segments()";
    }
    if let Some(terminator) = &operation.terminator {
        options += &format!(".with_terminator({terminator:?})");
    }
    if let Some(function) = &operation.body_builder {
        options += &format!(".with_body_builder({function})");
    }
    if let Some(function) = &operation.inference {
        options += &format!(".with_inference({function})");
    }
    options
}

fn entry(dialect: &Dialect, field: &Field) -> String {
    let role = match &field.role {
        Role::Result(None) => "Role::Result(None)".into(),
        Role::Result(Some(derivation)) => format!("Role::Result(Some(Derivation::{derivation:?}))"),
        Role::Operand(classes) => format!("Role::Operand(&{classes:?})"),
        Role::Region => "Role::Region".into(),
        Role::Successor => "Role::Successor".into(),
        Role::Attribute(attribute) => format!("Role::Attribute(&{})", kind(dialect, attribute)),
        Role::Property(attribute) => format!("Role::Property(&{})", kind(dialect, attribute)),
    };
    let arity = match &field.arity {
        Arity::Nested(attribute) => format!("Nested({attribute:?})"),
        arity => format!("{arity:?}"),
    };
    let name = if field.name.is_empty() { &field.rust_name } else { &field.name };
    format!("Field {{ name: {name:?}, arity: Arity::{arity}, role: {role} }}")
}

pub fn kind(dialect: &Dialect, attribute: &AttributeKind) -> String {
    match attribute {
        AttributeKind::Unit => "Storage::Unit".into(),
        AttributeKind::Integer(spelling) if spelling == "index" => "Storage::Index".into(),
        AttributeKind::Integer(spelling) => {
            let (prefix, width) = spelling.split_once('i').unwrap_or_default();
            let signedness = match prefix {
                "s" => "Signed",
                "u" => "Unsigned",
                _ => "Signless",
            };
            format!("Storage::Integer({width}, Signedness::{signedness})")
        }
        AttributeKind::Float(width) => format!("Storage::Float({width})"),
        AttributeKind::Array(element) => format!("Storage::Array(&{})", kind(dialect, element)),
        AttributeKind::DenseArray(element) if element == "i64" => "Storage::DenseI64Array".into(),
        AttributeKind::Enumeration { cpp_name, syntax } => {
            let enumeration = enumeration_type(dialect, cpp_name);
            format!("Storage::Enumeration(<{enumeration} as support::Enumeration>::DEFINITION, {syntax:?})")
        }
        _ => "Storage::Other".into(),
    }
}
