//! Writes an operation's types, with its getters and setters.

use super::{
    documentation::{attribute, markdown},
    field::{Signature, describe, signature},
};
use crate::model::{Arity, Dialect, Field, Operation, Role};

pub fn emit(output: &mut String, dialect: &Dialect, operation: &Operation, index: usize) {
    let name = &operation.type_name;
    let tracked = operation.fields.iter().filter(|field| operation.is_tracked(field));
    let unset: String = tracked.map(|_| ", support::Unset").collect();
    line!(output, "{}", attribute(&format!("`{}`: {}", operation.name, markdown(&operation.documentation))));
    line!(output, "pub type {name}<'c> = support::Operation<'c, {name}Ref<'c>>;\n");
    line!(output, "support::view! {{\n    {}", attribute(&format!("A handle to a [`{name}`], wherever it is.")));
    line!(output, "    {name}Ref<'c>, {name}Builder<'c{unset}>, OPERATIONS[{index}]\n}}\n");

    line!(output, "impl<'c> {name}Ref<'c> {{");
    for (slot, field) in operation.fields.iter().enumerate() {
        let Signature { method, generics, input, output: result } = signature(dialect, field);
        let body = match fixed_index(operation, slot) {
            Some(index) => format!("self.0.operation().{method}({index})"),
            None => format!("support::fields(self).{method}{generics}({slot})"),
        };
        for getter in [&field.rust_name].into_iter().chain(&field.alias) {
            line!(output, "    {}\n    #[inline] #[track_caller]", describe("Returns", field));
            line!(output, "    pub fn {getter}(self) -> {result} {{ {body} }}");
        }
        let setter = format!("set_{}", field.rust_name);
        let is_taken = operation.fields.iter().any(|other| other.rust_name == setter);
        let (method, result) = match field.role {
            _ if is_taken => continue,
            Role::Operand(_) => (method, ""),
            Role::Attribute(_) | Role::Property(_) => ("attribute", " -> support::Result<()>"),
            _ => continue,
        };
        line!(output, "    {}\n    #[inline] #[track_caller]", describe("Replaces", field));
        line!(
            output,
            "    pub fn {setter}(self, value: {input}){result} {{ support::fields(self).set_{method}({slot}, value) }}"
        );
    }
    for list in &operation.mixed_lists {
        let (getter, constants, values) = (&list.rust_name, list.constants, list.values);
        line!(output, "    /// Returns the list as constants and values.\n    #[inline] #[track_caller]");
        line!(
            output,
            "    pub fn {getter}(self) -> support::Vec<support::Mixed<'c>> {{ support::fields(self).mixed({constants}, {values}) }}"
        );
    }
    line!(output, "}}\n");
}

/// Returns the place of a single operand or result that only single ones precede, which needs no table to find.
fn fixed_index(operation: &Operation, slot: usize) -> Option<usize> {
    let is_same_role = |other: &&Field| {
        matches!(
            (&other.role, &operation.fields[slot].role),
            (Role::Operand(_), Role::Operand(_)) | (Role::Result(_), Role::Result(_))
        )
    };
    let up_to_it: Vec<_> = operation.fields[..=slot].iter().filter(is_same_role).collect();
    up_to_it.len().checked_sub(1).filter(|_| up_to_it.iter().all(|field| field.arity == Arity::One))
}
