//! Reads a dialect's own types and attributes, and writes their tables and Rust types.

use super::{
    Reader, format,
    predicate::Scope,
    table::{Code, Constraint, Expression, Rule, Slice},
};
use crate::{
    Record,
    emit::{documentation::attribute, field::enumeration_type, markdown},
    model::AttributeKind,
    names,
    read::{
        self, cpp_path, last_segment, one_line,
        operation::{flatten_traits, trait_name},
        template_argument,
    },
};
use std::collections::HashSet;

/// C++'s integer types, with the Rust type for each.
const INTEGERS: &[(&[&str], &str)] = &[
    (&["int8_t"], "i8"),
    (&["int16_t", "short"], "i16"),
    (&["int32_t", "int"], "i32"),
    (&["int64_t", "long", "intptr_t", "ptrdiff_t"], "i64"),
    (&["uint8_t"], "u8"),
    (&["uint16_t"], "u16"),
    (&["uint32_t", "unsigned", "unsigned int"], "u32"),
    (&["uint64_t", "size_t"], "u64"),
];

/// What a parameter's C++ type becomes.
struct Class {
    kind: AttributeKind,
    /// A test, in C++, of the attribute that holds it.
    test: String,
    rust: String,
    spelling: Code,
}

/// Returns each one's entry in the table, and the source of all their Rust types.
pub fn read_all(reader: &Reader) -> (Vec<String>, String) {
    let mut taken = HashSet::new();
    let read = reader.parametrics.iter().enumerate().map(|(index, &record)| {
        let mnemonic = record.text("mnemonic");
        if !mnemonic.split('.').all(names::is_identifier) || !taken.insert((record.is("TypeDef"), mnemonic)) {
            reader.problem(format!("`{}` needs a `mnemonic` of its own, made of identifiers.", record.name()));
        }
        read(reader, record, index)
    });
    read.unzip()
}

fn read(reader: &Reader, record: Record, index: usize) -> (String, String) {
    let is_type = record.is("TypeDef");
    let name = format!("{}.{}", reader.dialect.name, record.text("mnemonic"));
    let owner = format!("{}{name}", if is_type { '!' } else { '#' });
    let fields: Vec<String> = record.arguments("parameters").map(|(_, name)| name.into()).collect();
    let scope = Scope { reader, owner: &owner, fields: &fields };
    scope.check_names();
    let parameters =
        record.arguments("parameters").filter_map(|(parameter, name)| self::parameter(scope, parameter, name));
    let (mut rules, rust_types): (Vec<_>, Vec<_>) = parameters.unzip();
    if rules.len() != fields.len() {
        return Default::default();
    }
    let self_type =
        record.arguments("parameters").position(|(it, _)| it.is_ok_and(|it| it.is("AttributeSelfTypeParameter")));

    let (mut traits, mut conditions, mut is_memref_element) = (Vec::new(), Vec::new(), false);
    flatten_traits(record, &mut traits);
    for record in traits {
        match trait_name(record).as_deref() {
            None => conditions.push(scope.condition(record)),
            Some("MemRefElementTypeInterface") => is_memref_element = true,
            Some("TypedAttr") if self_type.is_some() => {}
            Some(other) => reader.unavailable(&owner, other, "Check what it demands in `Verify`"),
        }
    }
    let type_name = read::class_type_name(record);
    let verify =
        record.flag("genVerifyDecl").then(|| Code(format!("|it| table::verify_instance::<super::{type_name}>(it)")));
    let format = format::of_parametric(scope, record, &mut rules, self_type);
    let wrapper = wrapper(record, &owner, index, &fields, &rust_types);
    let (rules, conditions) = (Slice(rules), Slice(conditions));
    let entry = format!(
        "    Parametric {{
        name: {name:?}, dialect: &super::DIALECT, index: {index}, is_type: {is_type}, self_type: {self_type:?},
        is_memref_element: {is_memref_element}, verify: {verify:?},
        rules: {rules:?},
        conditions: {conditions:?},
        format: {format:?},
    }},\n"
    );
    (entry, wrapper)
}

/// Returns the C++ type of a parameter, which is a record or just that.
fn class_name<'r>(parameter: Result<Record<'r>, &'r str>) -> &'r str {
    let of_record = |record: Record<'r>| {
        Some(record.text("cppType")).filter(|name| !name.is_empty()).unwrap_or(record.text("storageType"))
    };
    cpp_path(parameter.map_or_else(|name| name, of_record))
}

/// Returns a parameter's rule and its Rust type.
fn parameter(scope: Scope, parameter: Result<Record, &str>, name: &str) -> Option<(Rule, String)> {
    let Scope { reader, owner, .. } = scope;
    let cpp_type = class_name(parameter);
    let inner = template_argument(cpp_type, &["optional"]);
    let Some(class) = class(scope, inner.unwrap_or(cpp_type)) else {
        reader.problem(format!(
            "`{owner}` has a parameter `{name}` of the C++ type `{cpp_type}`, which mlirite cannot store. Use a number, \
             a string, an enumeration, a type, an attribute, or an array of those."
        ));
        return None;
    };
    let record = parameter.ok();
    let default = record.map_or("", |record| record.text("defaultValue"));
    let is_handle = matches!(class.kind, AttributeKind::Type | AttributeKind::Any(_));
    let is_optional = inner.is_some() || is_handle && default.ends_with("()") && !default.contains('$');
    let default = match record {
        _ if is_optional || default.is_empty() => None,
        Some(record) if record.is("AttributeSelfTypeParameter") => Some(reader.constant("none")),
        _ => reader.default_value(owner, &class.kind, default),
    };
    let mut predicate = scope.parse(&class.test, &Expression::SUBJECT)?;
    if let Some(record) = record.filter(|record| record.is("Constraint")) {
        let subject = if record.is("TypeConstraint") {
            Expression::apply("Contents", [Expression::SUBJECT])
        } else {
            Expression::SUBJECT
        };
        predicate = Expression::apply("And", [predicate, scope.predicate(record, &subject)]);
    }
    let summary = record.filter(|record| record.is("Constraint")).map_or("", |record| record.text("summary"));
    let rust = if is_optional { format!("Option<{}>", class.rust) } else { class.rust };
    let summary = if summary.is_empty() { format!("a `{cpp_type}`") } else { one_line(summary) };
    Some((
        Rule {
            name: name.into(),
            constraint: Constraint { summary, predicate },
            is_optional,
            default,
            spelling: class.spelling,
        },
        rust,
    ))
}

fn class(scope: Scope, cpp_type: &str) -> Option<Class> {
    let reader = scope.reader;
    if let Some(element) = template_argument(cpp_type, &["ArrayRef", "SmallVector", "vector"]) {
        let Class { kind, test, rust, spelling } =
            class(scope, element).filter(|class| !matches!(class.kind, AttributeKind::Array(_)))?;
        return Some(Class {
            kind: AttributeKind::Array(Box::new(kind)),
            test: format!(
                "isa<ArrayAttr>($_self) && all_of($_self, [](auto it) {{ return {}; }})",
                test.replace("$_self", "it")
            ),
            rust: format!("Vec<{rust}>"),
            spelling: Code(format!("Spelling::Separated(&{spelling:?})")),
        });
    }
    let number = |class: &str, type_text: &str| {
        format!("isa<{class}>($_self) && $_self.getType() == @Constant({}).getValue()", reader.constant(type_text))
    };
    let name = last_segment(cpp_type);
    let own = reader
        .own_parametric(cpp_type)
        .map(|index| format!("{}<'c>", read::class_type_name(reader.parametrics[index])));
    let (kind, test, rust) = if let Some(&(_, rust)) = INTEGERS.iter().find(|(names, _)| names.contains(&name)) {
        let type_text = format!("{}i{}", if rust.starts_with('u') { 'u' } else { 's' }, &rust[1..]);
        (AttributeKind::Integer(type_text.clone()), number("IntegerAttr", &type_text), rust.into())
    } else if let Some(enumeration) = reader.enumeration(cpp_type) {
        let values = enumeration.cases.iter().map(|case| case.value as i64);
        let is_case = match enumeration.separator {
            Some(_) => format!("!(@Unsigned($_self) & ~{})", values.fold(0, |all, value| all | value)),
            None => format!(
                "is_contained({{{}}}, $_self)",
                values.map(|value| value.to_string()).collect::<Vec<_>>().join(", ")
            ),
        };
        let test = format!("{} && {is_case}", number("IntegerAttr", &format!("i{}", enumeration.width)));
        let rust = enumeration_type(&reader.dialect, &enumeration.cpp_name);
        (AttributeKind::Enumeration { cpp_name: enumeration.cpp_name.clone(), syntax: None }, test, rust)
    } else {
        match name {
            "bool" => (AttributeKind::Bool, "isa<BoolAttr>($_self)".into(), "bool".into()),
            "float" => (AttributeKind::Float(32), number("FloatAttr", "f32"), "f32".into()),
            "double" | "APFloat" => (AttributeKind::Float(64), number("FloatAttr", "f64"), "f64".into()),
            "StringRef" | "string" => (AttributeKind::String, "@IsText($_self)".into(), "&'c str".into()),
            _ if name.ends_with("Type") || name.ends_with("TypeInterface") => {
                let test = format!("isa<TypeAttr>($_self) && isa<{cpp_type}>($_self.getValue())");
                (AttributeKind::Type, test, own.unwrap_or("support::Type<'c>".into()))
            }
            _ => (
                AttributeKind::Any(cpp_type.into()),
                format!("isa<{cpp_type}>($_self)"),
                own.unwrap_or("support::Attribute<'c>".into()),
            ),
        }
    };
    // Text could nest stripped parameters without the brackets by which its depth is limited, so only a leaf is stripped.
    let is_leaf = reader.own_parametric(cpp_type).is_some_and(|index| {
        let mut parameters =
            reader.parametrics[index].arguments("parameters").map(|(parameter, _)| class_name(parameter));
        parameters.all(|name| name.split(['<', '>']).all(|part| reader.own_parametric(part).is_none()))
    });
    let spelling = reader.stripped_spelling(cpp_type).filter(|_| is_leaf).unwrap_or_else(|| reader.spelling(&kind));
    scope.parse(&test, &Expression::SUBJECT).map(|_| Class { kind, test, rust, spelling })
}

fn wrapper(record: Record, owner: &str, index: usize, fields: &[String], rust_types: &[String]) -> String {
    let (name, base) = (read::class_type_name(record), if record.is("TypeDef") { "Type" } else { "Attribute" });
    let documentation = attribute(&format!("`{owner}`: {}", markdown(&read::documentation(record))));
    let (mut parameters, mut arguments, mut getters) = (String::new(), String::new(), String::new());
    let mut scope = names::Scope::reserving(&["new", "context", "clone"]);
    for (slot, (field, rust)) in fields.iter().zip(rust_types).enumerate() {
        let field = scope.claim(names::snake(field));
        let (input, argument) = match rust.strip_prefix("Vec<") {
            Some("&'c str>") => ("&[&str]".into(), format!("support::Attribute::new(context, {field})")),
            Some(element) => (format!("impl support::List<{element}"), format!("table::list({field})")),
            None if rust.starts_with("support::") => {
                (format!("impl Into<{rust}>"), format!("Into::<{rust}>::into({field})"))
            }
            None if rust == "&'c str" => ("&str".into(), format!("support::Attribute::new(context, {field})")),
            None if rust == "Option<&'c str>" => {
                ("Option<&str>".into(), format!("{field}.map(|text| support::Attribute::new(context, text))"))
            }
            None => (rust.clone(), field.clone()),
        };
        parameters += &format!(", {field}: {input}");
        arguments += &format!("table::store(context, {argument}), ");
        getters += &format!(
            "    /// Returns the parameter `{field}`.\n    pub fn {field}(self) -> {rust} {{ table::load(self, {slot}, self.0.context()) }}\n"
        );
    }
    let call = format!("table::create(context, &[{arguments}])");
    let (result, call) = if fields.is_empty() && !record.flag("genVerifyDecl") {
        ("Self", format!("table::or_panic({call})"))
    } else {
        ("support::Result<Self>", call)
    };
    format!(
        "::mlirite::define::table::wrapper! {{\n    {documentation}\n    {name}: {base}, defined::PARAMETRICS[{index}]\n}}\n
const _: () = {{\nuse ::mlirite::define::table;\n
impl<'c> {name}<'c> {{
    /// Returns the one with these parameters.
    #[track_caller]
    pub fn new(context: &'c support::Context{parameters}) -> {result} {{ {call} }}
{getters}}}\n}};\n\n"
    )
}
