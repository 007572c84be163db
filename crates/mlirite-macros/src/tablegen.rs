//! Writes a declaration as TableGen, one line per item.

use crate::{
    constraint::{Items, class, quote},
    declaration::{Declaration, Field, Item, Kind, plain},
};
use mlirite_ods::names;
use proc_macro2::Span;
use syn::{Error, Result};

const INCLUDES: &[&str] = &[
    "IR/BuiltinAttributeInterfaces",
    "IR/BuiltinTypeInterfaces",
    "IR/EnumAttr",
    "IR/OpBase",
    "IR/RegionKindInterface",
    "Interfaces/ControlFlowInterfaces",
    "Interfaces/FunctionInterfaces",
    "Interfaces/InferTypeOpInterface",
    "Interfaces/SideEffectInterfaces",
];

/// Returns each line with the place that it comes from.
pub fn lines(declaration: &Declaration) -> Result<Vec<(String, Span)>> {
    let (name, span) = (quote(&plain(&declaration.name)), declaration.name.span());
    let mut lines: Vec<_> = INCLUDES.iter().map(|file| (format!("include \"mlir/{file}.td\""), span)).collect();
    let prose = prose(&declaration.documentation);
    lines.push((format!("def Own : Dialect {{ let name = {name}; let cppNamespace = \"::own\"; {prose} }}"), span));
    // TableGen wants each name defined before it is used.
    let mut items: Vec<_> = declaration.items.iter().collect();
    items.sort_by_key(|item| if item.kind == Kind::Attribute { Kind::Type } else { item.kind });
    for item in items {
        let mnemonic = quote(&item.options.name.clone().unwrap_or_else(|| snake(&plain(&item.name))));
        let line = match item.kind {
            Kind::Enumeration | Kind::Flags => enumeration(item, &mnemonic)?,
            Kind::Type | Kind::Attribute => parametric(Items(&declaration.items), item, &mnemonic)?,
            Kind::Operation => operation(Items(&declaration.items), item, &mnemonic)?,
        };
        lines.push((line, item.name.span()));
    }
    Ok(lines)
}

fn snake(name: &str) -> String {
    names::snake(name).trim_end_matches('_').into()
}

fn prose(documentation: &str) -> String {
    let (summary, description) = documentation.split_once("\n\n").unwrap_or((documentation, ""));
    format!("let summary = {}; let description = {};", quote(summary), quote(description))
}

/// Writes what operations, types and attributes have in common, given the field that stands for each hook.
fn settings(item: &Item, hooks: &[(&str, &str)]) -> Result<String> {
    let mut settings = item
        .options
        .format
        .as_ref()
        .map(|format| format!("let assemblyFormat = {};", quote(format)))
        .unwrap_or_default();
    for hook in &item.options.hooks {
        let (_, setting) = hooks
            .iter()
            .find(|(name, _)| hook == name)
            .ok_or_else(|| Error::new(hook.span(), format!("this item cannot have `{hook}`")))?;
        settings += setting;
    }
    Ok(settings)
}

fn enumeration(item: &Item, mnemonic: &str) -> Result<String> {
    let (name, settings) = (class(item), settings(item, &[])?);
    let (class, none, case_class) = match item.kind {
        Kind::Flags if item.cases.len() > 32 => {
            return Err(Error::new(item.name.span(), "there can be at most 32 flags"));
        }
        Kind::Flags => ("I32BitEnum", "I32BitEnumCaseNone<\"None\", \"none\">, ", "I32BitEnumCaseBit"),
        _ => ("I32Enum", "", "I32EnumCase"),
    };
    let cases = item
        .cases
        .iter()
        .map(plain)
        .enumerate()
        .map(|(number, case)| format!("{case_class}<{}, {number}, {}>", quote(&case), quote(&snake(&case))));
    let (summary, cases) = (quote(&item.options.documentation), cases.collect::<Vec<_>>().join(", "));
    Ok(format!(
        "def Own_{name} : {class}<\"{name}\", {summary}, [{none}{cases}]> {{ let cppNamespace = \"::own\"; }} \
         def Own_{name}_Attr : EnumAttr<Own, Own_{name}, {mnemonic}> {{ {settings} }}"
    ))
}

fn dag(operator: &str, arguments: impl Iterator<Item = String>) -> String {
    format!("({operator} {})", arguments.collect::<Vec<_>>().join(", "))
}

fn parametric(items: Items, item: &Item, mnemonic: &str) -> Result<String> {
    let parameters = item.fields.iter().map(|field| Ok(format!("{}:${}", items.parameter(field)?, field.name)));
    let parameters = dag("ins", parameters.collect::<Result<Vec<_>>>()?.into_iter());
    let traits: Vec<_> = item.options.traits.iter().map(|term| items.r#trait(item, term)).collect();
    // Diagnostics call a type or an attribute by its summary.
    let (summary, description) = (quote(&plain(&item.name)), quote(&item.options.documentation));
    Ok(format!(
        "def Own_{} : {}<Own, \"{}\", [{}]> {{ let mnemonic = {mnemonic}; let parameters = {parameters}; \
         let summary = {summary}; let description = {description}; {} }}",
        class(item),
        if item.kind == Kind::Type { "TypeDef" } else { "AttrDef" },
        names::camel(&plain(&item.name)),
        traits.join(", "),
        settings(item, &[("verify", "let genVerifyDecl = 1;")])?,
    ))
}

fn operation(items: Items, item: &Item, mnemonic: &str) -> Result<String> {
    let written = |fields: &[Field], lists: &[&str]| {
        let fields = fields.iter().map(|field| (items.field(field), &field.name));
        fields
            .filter(|((list, _), _)| lists.contains(list))
            .map(|((_, constraint), name)| format!("{constraint}:${name}"))
            .collect::<Vec<_>>()
    };
    if let Some(result) = item.results.iter().find(|result| items.field(result).0 != "values") {
        return Err(Error::new(result.r#type.span(), "a result must be a `Value`, or a `Vec` or `Option` of one"));
    }
    if let Some(field) = item
        .fields
        .iter()
        .chain(&item.results)
        .find(|field| field.default.is_some() && items.field(field).0 != "attributes")
    {
        return Err(Error::new(field.r#type.span(), "only an attribute can have a default"));
    }
    let mut traits: Vec<_> = item.options.traits.iter().map(|term| items.r#trait(item, term)).collect();
    for (group, fields) in [("Operand", &item.fields), ("Result", &item.results)] {
        let lists = written(fields, &["values"])
            .into_iter()
            .filter(|field| field.starts_with("Variadic<") || field.starts_with("Optional<"));
        if lists.count() > 1
            && !traits
                .iter()
                .any(|name| name.ends_with(&format!("{group}Size")) || name.ends_with(&format!("{group}Segments")))
        {
            traits.push(format!("AttrSized{group}Segments"));
        }
    }
    if item.options.hooks.iter().any(|hook| hook == "infer") {
        traits.push("InferTypeOpInterface".into());
    }
    let hooks = [
        ("verify", "let hasVerifier = 1;"),
        ("fold", "let hasFolder = 1;"),
        ("canonicalize", "let hasCanonicalizer = 1;"),
        ("infer", ""),
    ];
    Ok(format!(
        "def Own_{} : Op<Own, {mnemonic}, [{}]> {{ let arguments = {}; let results = {}; let regions = {}; let successors = {}; {} {} }}",
        class(item),
        traits.join(", "),
        dag("ins", written(&item.fields, &["values", "attributes"]).into_iter()),
        dag("outs", written(&item.results, &["values"]).into_iter()),
        dag("region", written(&item.fields, &["regions"]).into_iter()),
        dag("successor", written(&item.fields, &["successors"]).into_iter()),
        prose(&item.options.documentation),
        settings(item, &hooks)?,
    ))
}
