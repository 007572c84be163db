//! Describes the two operations that the library itself names, for building its documentation where MLIR is absent.

use mlirite_ods::model::{Arity, Dialect, Documentation, Field, Operation, Role};

pub fn builtin() -> Dialect {
    let module = vec![field("body_region", Arity::One, Role::Region)];
    let cast = vec![
        field("outputs", Arity::Variadic, Role::Result(None)),
        field("inputs", Arity::Variadic, Role::Operand(Vec::new())),
    ];
    let summary = "These pages were built without MLIR, so they show only part of it.";
    Dialect {
        name: "builtin".into(),
        documentation: Documentation { summary: summary.into(), description: String::new() },
        operations: vec![
            operation("module", "ModuleOperation", module),
            Operation {
                arguments: vec![1],
                ..operation("unrealized_conversion_cast", "UnrealizedConversionCastOperation", cast)
            },
        ],
        ..Dialect::default()
    }
}

fn operation(name: &str, type_name: &str, fields: Vec<Field>) -> Operation {
    let (type_name, function_name) = (type_name.into(), name.into());
    Operation { name: format!("builtin.{name}"), type_name, function_name, fields, ..Operation::default() }
}

fn field(name: &str, arity: Arity, role: Role) -> Field {
    Field { name: name.into(), rust_name: name.into(), alias: None, summary: String::new(), arity, role }
}
