//! Writes an operation's typestate builder, and the one-line function over it.

use super::{
    documentation::attribute,
    field::{describe, signature},
};
use crate::{
    model::{Dialect, Operation, Role},
    names,
};

const METHOD: &str = "#[inline] #[track_caller]";
const MIXED_LIST: &str = "impl support::MixedList<'c>";

/// The type parameters of a builder: the slot of each tracked field, and its parameter's name.
struct States<'o> {
    operation: &'o Operation,
    parameters: Vec<(usize, String)>,
}

impl<'o> States<'o> {
    fn new(operation: &'o Operation) -> Self {
        let mut scope = names::Scope::default();
        let tracked = operation.fields.iter().enumerate().filter(|(_, field)| operation.is_tracked(field));
        let parameters = tracked.map(|(slot, field)| (slot, scope.claim(names::camel(&field.rust_name) + "State")));
        Self { operation, parameters: parameters.collect() }
    }

    /// Returns the builder's type, with each parameter replaced as the function says.
    fn builder(&self, state: impl Fn(usize) -> Option<&'static str>) -> String {
        let arguments = self.parameters.iter().map(|(slot, name)| format!(", {}", state(*slot).unwrap_or(name)));
        format!("{}Builder<'c{}>", self.operation.type_name, arguments.collect::<String>())
    }

    /// Returns a `where` clause that bounds the chosen parameters by a trait that names their field.
    fn bounds(&self, bound: &str, is_chosen: impl Fn(usize) -> bool) -> String {
        let chosen = self.parameters.iter().filter(|(slot, _)| is_chosen(*slot));
        let bounds: String = chosen
            .map(|(slot, name)| {
                format!(" {name}: support::{bound}<field::{}>,", self.operation.fields[*slot].rust_name)
            })
            .collect();
        if bounds.is_empty() { bounds } else { format!(" where{bounds}") }
    }

    fn setter(&self, output: &mut String, name: &str, slot: usize, input: &str, call: &str) {
        let result = self.builder(|other| (other == slot).then_some("support::Set"));
        let bounds = self.bounds("Vacant", |other| other == slot);
        let builder = &self.operation.type_name;
        line!(output, "    {METHOD}\n    pub fn {name}(self, value: {input}) -> {result}{bounds} {{");
        line!(output, "        {builder}Builder(self.0.{call}, support::PhantomData)\n    }}");
    }
}

pub fn emit(output: &mut String, dialect: &Dialect, operation: &Operation) {
    let name = &operation.type_name;
    let states = States::new(operation);
    let parameters: String = states.parameters.iter().map(|(_, name)| format!("{name}, ")).collect();
    line!(output, "/// Builds a [`{name}`]. Each type parameter says whether a field is set.\n#[must_use]");
    line!(
        output,
        "pub struct {name}Builder<'c, {parameters}>(support::Draft<'c>, support::PhantomData<({parameters})>);\n"
    );

    line!(output, "impl<'c> {} {{", states.builder(|_| Some("support::Unset")));
    line!(output, "    /// Starts with no field set.\n    {METHOD}");
    line!(output, "    pub fn new(context: &'c support::Context, location: support::Location<'c>) -> Self {{");
    line!(
        output,
        "        Self(support::Draft::new::<{name}Ref<'c>>(context, location), support::PhantomData)\n    }}\n}}\n"
    );

    line!(output, "impl<'c, {parameters}> {} {{", states.builder(|_| None));
    setters(output, dialect, &states);
    finishers(output, &states);
    line!(output, "}}\n");
    function(output, dialect, operation);
}

fn setters(output: &mut String, dialect: &Dialect, states: &States) {
    let operation = states.operation;
    for (slot, field) in operation.fields.iter().enumerate() {
        let signature = signature(dialect, field);
        let method = match (&field.role, signature.method) {
            (Role::Attribute(_) | Role::Property(_), _) => "attribute",
            (_, "optional_result") => "result",
            (_, method) => method,
        };
        for setter in [&field.rust_name].into_iter().chain(&field.alias) {
            line!(output, "    {}", describe("Sets", field));
            states.setter(output, setter, slot, &signature.input, &format!("{method}({slot}, value)"));
        }
    }
    for list in &operation.mixed_lists {
        let [constants, values] = [list.constants, list.values].map(|slot| &operation.fields[slot].rust_name);
        line!(output, "    /// Sets `{constants}` and `{values}` from one list of constants and values.");
        let call = format!("mixed({}, {}, value)", list.constants, list.values);
        states.setter(output, &list.rust_name, list.constants, MIXED_LIST, &call);
    }
    line!(output, "    /// Adds an attribute that is not part of the operation's definition.\n    {METHOD}");
    line!(
        output,
        "    pub fn discardable_attribute(self, name: &str, value: impl support::IntoAttribute<'c, support::kind::Any>) -> Self {{"
    );
    line!(output, "        Self(self.0.discardable_attribute(name, value), support::PhantomData)\n    }}");
}

fn finishers(output: &mut String, states: &States) {
    let operation = states.operation;
    let name = &operation.type_name;
    let bounds = states.bounds("Provided", |slot| operation.is_required(&operation.fields[slot]));
    line!(output, "    /// Creates the operation, and panics with the diagnostics if that fails.\n    {METHOD}");
    line!(output, "    pub fn build(self) -> {name}<'c>{bounds} {{ self.0.build() }}");
    line!(output, "    /// Creates the operation, or returns the diagnostics.\n    {METHOD}");
    line!(output, "    pub fn try_build(self) -> support::Result<{name}<'c>>{bounds} {{ self.0.try_build() }}");
    let method = if operation.yields_value() { "insert_value" } else { "insert" };
    line!(output, "    /// Builds the operation at an insertion point.\n    {METHOD}");
    line!(
        output,
        "    pub fn insert(self, builder: support::Builder<'c>) -> {}{bounds} {{ self.0.{method}(builder) }}",
        inserted(operation)
    );
}

fn inserted(operation: &Operation) -> String {
    if operation.yields_value() { "support::Value<'c>".into() } else { format!("{}Ref<'c>", operation.type_name) }
}

fn function(output: &mut String, dialect: &Dialect, operation: &Operation) {
    let Some(slots) = operation.function_parameters() else { return };
    let (mut parameters, mut calls) = (String::new(), String::new());
    for slot in slots {
        let field = &operation.fields[slot];
        let (name, input) = match operation.mixed_list(slot) {
            Some(list) => (&list.rust_name, MIXED_LIST.into()),
            None => (&field.rust_name, signature(dialect, field).input),
        };
        parameters += &format!(", {name}: {input}");
        calls += &format!(".{name}({name})");
    }
    let Operation { name, type_name, function_name, documentation, .. } = operation;
    let summary =
        format!("Inserts `{name}`: {}\n\nSee [`{type_name}Builder`] for optional fields.", documentation.summary);
    line!(output, "{}\n{METHOD}", attribute(&summary));
    line!(
        output,
        "pub fn {function_name}<'c>(builder: support::Builder<'c>{parameters}) -> {} {{",
        inserted(operation)
    );
    line!(output, "    {type_name}::at(builder){calls}.insert(builder)\n}}\n");
}
