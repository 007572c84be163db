//! Writes passes as Rust source: a definition for each, and a type whose setters only store text.

use super::{Anchor, Arity, Kind, Pass, PassOption, Source};
use crate::{
    emit::markdown,
    names::{self, Scope},
};
use heck::ToUpperCamelCase;
use std::collections::BTreeMap;

/// Returns the declarations of the C functions behind some passes.
pub fn symbols(passes: &[Pass]) -> String {
    let declare = |pass: &Pass| match &pass.source {
        Source::Constructor(symbol) => format!("    pub safe fn {symbol}() -> MlirPass;\n"),
        Source::Pipeline(symbol) => format!("    pub fn {symbol}();\n"),
    };
    format!("unsafe extern \"C\" {{\n{}}}\n", passes.iter().map(declare).collect::<String>())
}

/// Returns a type for each enabled pass and for each choice among their options, and the tables of passes by name.
pub fn types(enabled: &[Pass], disabled: &[Pass]) -> String {
    let mut output: String = enabled.iter().map(pass).collect();
    output += &choices(enabled);
    let definitions: String = enabled.iter().map(|pass| format!("    &{},\n", names::constant(&pass.name))).collect();
    output += &format!("pub(crate) static ENABLED: &[&Definition] = &[\n{definitions}];\n\n");
    let missing = |pass: &Pass| format!("    ({:?}, {:?}),\n", pass.name, features(pass));
    let missing: String = disabled.iter().map(missing).collect();
    output + &format!("pub(crate) static DISABLED: &[(&str, &str)] = &[\n{missing}];\n")
}

fn pass(pass: &Pass) -> String {
    let (type_name, constant) = (names::camel(&pass.name.to_upper_camel_case()), names::constant(&pass.name));
    let mut scope = Scope::reserving(&["new"]);
    let setters: String = pass.options.iter().enumerate().map(|entry| setter(entry, &mut scope)).collect();
    format!(
        "{}pass_type! {{\n    #[doc = {:?}]\n    #[doc(alias = {:?})]\n    {type_name}({constant}) {{\n{setters}    }}\n}}\n\n",
        definition(pass, &constant),
        documentation(pass),
        pass.name,
    )
}

fn documentation(pass: &Pass) -> String {
    let mut text = format!("`{}`: {}", pass.name, markdown(&pass.documentation));
    match pass.anchor {
        Anchor::Any => {}
        Anchor::Function => text += "\n\nIt runs on each function.",
        Anchor::Operation(name) => text += &format!("\n\nIt runs on `{name}`."),
    }
    if pass.needs_trust {
        text += "\n\nIt runs scripts or loads files, so it needs [`PassManager::trust`].";
    }
    text
}

fn features(pass: &Pass) -> String {
    let names: Vec<_> = pass.features.iter().map(|feature| format!("`{}`", feature.replace('|', "` or `"))).collect();
    names.join(" and ")
}

fn definition(pass: &Pass, constant: &str) -> String {
    let source = match &pass.source {
        Source::Constructor(symbol) => format!("Constructor(symbols::{symbol})"),
        Source::Pipeline(symbol) => format!("Pipeline(symbols::{symbol})"),
    };
    let option = |PassOption { name, description, kind, arity, needs_trust }: &PassOption| {
        let kind = match kind {
            Kind::Integer(_, low, high) => format!("Integer({low}, {high})"),
            Kind::Choice(_, cases) => format!("Choice(&{:?})", cases.iter().map(|case| &case.0).collect::<Vec<_>>()),
            Kind::Pipeline(check) => format!("Pipeline(inner::{check})"),
            plain => format!("{plain:?}"),
        };
        format!(
            "        OptionDefinition {{ name: {name:?}, description: {description:?}, kind: Kind::{kind}, \
             arity: Arity::{arity:?}, needs_trust: {needs_trust} }},\n"
        )
    };
    format!(
        "static {constant}: Definition = Definition {{\n    name: {:?},\n    title: {:?},\n    summary: {:?},\n    \
         source: Source::{source},\n    anchor: Anchor::{:?},\n    options: &[\n{}    ],\n    needs_trust: {},\n    \
         prepare: {},\n}};\n\n",
        pass.name,
        pass.title,
        pass.documentation.summary,
        pass.anchor,
        pass.options.iter().map(option).collect::<String>(),
        pass.needs_trust,
        if pass.needs_registry { "Some(register_upstream)" } else { "None" },
    )
}

fn setter((index, option): (usize, &PassOption), scope: &mut Scope) -> String {
    let element = match &option.kind {
        Kind::Flag => "bool",
        Kind::Integer(name, ..) => name,
        Kind::Float => "f64",
        Kind::Name | Kind::Text | Kind::Pipeline(_) => "impl ToString",
        Kind::Choice(name, _) => name,
    };
    let (parameter, values) = if option.arity != Arity::One {
        (format!("values: impl IntoIterator<Item = {element}>"), "values")
    } else {
        (format!("value: {element}"), "[value]")
    };
    format!(
        "        #[doc = {:?}]\n        #[inline] #[must_use]\n        pub fn {}(self, {parameter}) -> Self {{\n            \
         Self(self.0.with({index}, {values}))\n        }}\n",
        format!("`{}`: {}", option.name, option.description),
        scope.claim(names::snake(&option.name)),
    )
}

/// Writes one enumeration per C++ one, with each word that any pass takes for it.
fn choices(passes: &[Pass]) -> String {
    let mut all = BTreeMap::<_, BTreeMap<_, _>>::new();
    for option in passes.iter().flat_map(|pass| &pass.options) {
        if let Kind::Choice(name, cases) = &option.kind {
            all.entry(name).or_default().extend(cases.iter().map(|(word, description)| (word, description)));
        }
    }
    let mut output = String::new();
    for (name, cases) in all {
        output += &format!("choice_type! {{\n    {name} {{\n");
        let mut scope = Scope::default();
        for (word, description) in cases {
            let (variant, description) = (scope.claim(names::camel(word)), format!("`{word}`. {description}"));
            output += &format!("        #[doc = {description:?}]\n        {variant} = {word:?},\n");
        }
        output += "    }\n}\n\n";
    }
    output
}
