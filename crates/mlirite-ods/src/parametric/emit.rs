//! Writes a table of a dialect's types and attributes, and a Rust type for each.

use super::{Parametric, Syntax, format::Step, parameter::Parameter};
use crate::{
    emit::{documentation::attribute, field::attribute_types, markdown, table},
    model::{AttributeKind, Dialect},
};

/// Returns items for the dialect's module within `mlirite`, among them the table `PARAMETRICS`.
pub fn emit(dialect: &Dialect, parametrics: &[Parametric]) -> String {
    let entries: String = parametrics.iter().map(|parametric| entry(dialect, parametric)).collect();
    let wrappers: String = parametrics.iter().enumerate().map(|(index, it)| wrapper(dialect, it, index)).collect();
    format!(
        "use crate::dialect::parametric;

#[allow(dead_code, unused_imports)]
pub(crate) static PARAMETRICS: [parametric::Definition; {}] = {{
    use parametric::{{Class, Definition, Parameter, Spelling::*, Step}};
    use support::table::{{Signedness, Storage}};
    [\n{entries}    ]
}};\n\n{wrappers}",
        parametrics.len()
    )
}

fn entry(dialect: &Dialect, Parametric { name, is_type, syntax, .. }: &Parametric) -> String {
    let parameter = |Parameter { name, kind, spelling, default, .. }: &Parameter| {
        let storage = table::kind(dialect, kind);
        format!(
            "\n            Parameter {{ name: {name:?}, storage: &{storage}, spelling: {spelling}, default: {default:?} }},"
        )
    };
    let parameters: String = syntax.iter().flat_map(|syntax| &syntax.parameters).map(parameter).collect();
    let format = steps(syntax.as_ref().map_or(&[], |syntax| &syntax.format));
    format!(
        "        Definition {{ class: Class::new({name:?}), is_type: {is_type}, dialect: {:?}, parameters: &[{parameters}
        ], format: {format} }},\n",
        dialect.name
    )
}

fn steps(list: &[Step]) -> String {
    let step = |step: &Step| match step {
        Step::Struct(slots) => format!("Step::Struct(&{slots:?})"),
        Step::Choice(given, otherwise) => format!("Step::Choice({}, {})", steps(given), steps(otherwise)),
        Step::Literal(text) => format!("Step::Literal({text:?})"),
        Step::Parameter(slot) => format!("Step::Parameter({slot})"),
    };
    format!("&[{}]", list.iter().map(step).collect::<Vec<_>>().join(", "))
}

fn wrapper(dialect: &Dialect, parametric: &Parametric, index: usize) -> String {
    let Parametric { name, type_name, documentation, .. } = parametric;
    let (sigil, base, test) =
        if parametric.is_type { ('!', "Type", "has_type") } else { ('#', "Attribute", "has_attribute") };
    let note =
        if parametric.syntax.is_none() { "\n\nOnly C++ knows its syntax, so it is made by parsing text." } else { "" };
    let documentation = attribute(&format!("`{sigil}{name}`: {}{note}", markdown(documentation)));
    let definition = format!("PARAMETRICS[{index}]");
    let mut output = format!(
        "subtype! {{\n    {documentation}\n    {type_name}: {base}, |raw| {definition}.class.{test}(raw)\n}}\n\n"
    );
    if let Some(syntax) = &parametric.syntax {
        output += &methods(dialect, parametric, syntax, &definition);
    }
    output
}

fn methods(dialect: &Dialect, parametric: &Parametric, syntax: &Syntax, definition: &str) -> String {
    let (mut inputs, mut arguments) = (String::new(), format!("parametric::Arguments::new(context, &{definition})"));
    let (mut getters, mut setters) = (String::new(), String::new());
    for (slot, parameter) in syntax.parameters.iter().enumerate() {
        let (name, (marker, plain)) = (&parameter.rust_name, types(dialect, &parameter.kind));
        let (input, set) =
            (format!("{name}: impl support::IntoAttribute<'c, {marker}>"), format!(".set::<{marker}>({slot}, {name})"));
        let (output, read) = match parameter.is_optional && parameter.default.is_none() {
            true => (format!("support::Option<{plain}>"), "optional"),
            false => (plain, "required"),
        };
        getters += &format!(
            "    /// Returns the parameter `{name}`.
    #[inline] #[track_caller] pub fn {name}(self) -> {output} {{ {definition}.{read}::<{marker}>(self.0, {slot}) }}\n"
        );
        if parameter.is_optional {
            setters += &format!(
                "    /// Sets the parameter `{name}`.\n    #[inline] #[track_caller] pub fn {name}(self, {input}) -> Self {{ Self(self.0{set}) }}\n"
            );
        } else {
            inputs += &format!(", {input}");
            arguments += &set;
        }
    }

    let name = &parametric.type_name;
    let finish = format!("{}().map({name})", if parametric.is_type { "r#type" } else { "attribute" });
    let signature = format!("(context: &'c support::Context{inputs})");
    let mut constructors = if syntax.parameters.is_empty() {
        format!(
            "    /// Returns the only one.\n    #[inline] pub fn new{signature} -> Self {{ parametric::infallible({arguments}.{finish}) }}\n"
        )
    } else {
        format!(
            "    /// Creates one from the parameters that it must have.
    #[inline] #[track_caller] pub fn new{signature} -> support::Result<Self> {{ {arguments}.{finish} }}\n"
        )
    };
    let mut builder = String::new();
    if !setters.is_empty() {
        constructors += &format!(
            "    /// Starts one that has optional parameters too.
    #[inline] #[track_caller] pub fn builder{signature} -> {name}Builder<'c> {{ {name}Builder({arguments}) }}\n"
        );
        builder = format!(
            "/// Sets the optional parameters of [`{name}`].
#[derive(Clone)] #[must_use]
pub struct {name}Builder<'c>(parametric::Arguments<'c>);

impl<'c> {name}Builder<'c> {{
{setters}    /// Creates it, unless a parameter is invalid.
    #[inline] pub fn build(self) -> support::Result<{name}<'c>> {{ self.0.{finish} }}
}}\n\n"
        );
    }
    format!("impl<'c> {name}<'c> {{\n{constructors}{getters}}}\n\n{builder}")
}

/// Returns the marker that selects the Rust values which a parameter takes, and the type that its getter returns.
fn types(dialect: &Dialect, kind: &AttributeKind) -> (String, String) {
    match kind {
        AttributeKind::Any(wrapper) if !wrapper.is_empty() => {
            (format!("support::kind::Of<{wrapper}<'c>>"), format!("{wrapper}<'c>"))
        }
        AttributeKind::Array(element) => {
            let (marker, plain) = types(dialect, element);
            (format!("support::kind::Array<{marker}>"), format!("support::Vec<{plain}>"))
        }
        _ => attribute_types(dialect, kind),
    }
}
