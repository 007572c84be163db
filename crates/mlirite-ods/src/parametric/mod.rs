//! Wrappers for the types and attributes that upstream dialects declare with `TypeDef` and `AttrDef`.
//!
//! Each gets a checked downcast. It also gets constructors and getters if its syntax is declared, and each parameter is
//! of a C++ type whose spelling is known.

mod emit;
mod format;
mod parameter;

pub use {emit::emit, parameter::Parameter};

use crate::{
    Record, Records,
    model::{Dialect, Documentation},
    names::Scope,
    read::{self, cpp_path},
};
use format::Step;
use std::collections::BTreeMap;

/// Those whose wrappers are written by hand.
const WRITTEN_BY_HAND: &[&str] = &["sparse_tensor.encoding"];

/// The syntax of some that parse themselves in C++.
const FORMATS: &[(&str, &str)] = &[
    ("amx.tile", "`<` $shape $elementType `>`"),
    ("async.value", "`<` $valueType `>`"),
    ("emitc.array", "`<` $shape $elementType `>`"),
    ("xegpu.mem_desc", "`<` $shape $elementType (`,` $mem_layout^)? `>`"),
];

/// Parameters whose C++ type does not give their spelling. `Sizes` has `x` after each number. `ScalarType` is for a
/// verifier that crashes on any type but an integer or a float.
const SPELLINGS: &[(&str, &str, &str)] = &[
    ("amdgpu.tdm_gather_base", "elementType", "ScalarType"),
    ("amx.tile", "shape", "Sizes"),
    ("emitc.array", "shape", "Sizes"),
    ("xegpu.mem_desc", "shape", "Sizes"),
];

/// A type or an attribute of a dialect.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Parametric {
    /// The name under which MLIR registers it, such as `llvm.di_file`.
    pub name: String,
    /// Whether it is a type rather than an attribute.
    pub is_type: bool,
    /// The Rust type, such as `DIFileAttribute`.
    pub type_name: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    documentation: Documentation,
    /// What its constructors and getters are made from, if it has any.
    pub syntax: Option<Syntax>,
}

/// How a type or an attribute is written.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Syntax {
    /// `new` and `builder` take those that are not optional, in this order.
    pub parameters: Vec<Parameter>,
    #[cfg_attr(feature = "serde", serde(skip))]
    format: Vec<Step>,
}

/// Reads the types and attributes of a dialect from the files that it was read from.
pub fn read(dialect: &Dialect, files: &[Records]) -> Vec<Parametric> {
    let is_wanted = |record: &Record| {
        record.record("dialect").is_some_and(|owner| owner.text("name") == dialect.name)
            && dialect.name != "builtin"
            && !WRITTEN_BY_HAND.contains(&registered_name(*record))
    };
    let records = files.iter().flat_map(|file| file.instances_of("AttrOrTypeDef")).filter(is_wanted);
    let by_class: BTreeMap<_, _> = records.map(|record| (cpp_path(record.text("cppType")), record)).collect();

    let taken: Vec<_> = dialect.enumerations.iter().map(|enumeration| enumeration.type_name.as_str()).collect();
    let mut scope = Scope::reserving(&taken);
    let wrappers: BTreeMap<_, _> =
        by_class.iter().map(|(&class, &record)| (class, scope.claim(read::class_type_name(record)))).collect();
    let read_one = |(class, record): (&str, Record)| Parametric {
        name: registered_name(record).into(),
        is_type: record.is("TypeDef"),
        type_name: wrappers[class].clone(),
        documentation: read::documentation(record),
        syntax: syntax(record, &parameter::Known { dialect, wrappers: &wrappers, records: record.records() }),
    };
    by_class.into_iter().map(read_one).collect()
}

fn registered_name(record: Record<'_>) -> &str {
    record.text(if record.is("TypeDef") { "typeName" } else { "attrName" })
}

fn syntax(record: Record, known: &parameter::Known) -> Option<Syntax> {
    let mnemonic = record.text("mnemonic");
    let text = match FORMATS.iter().find(|(name, _)| *name == registered_name(record)) {
        Some((_, text)) => text,
        None if record.flag("hasCustomAssemblyFormat") || mnemonic.is_empty() => return None,
        None => record.text("assemblyFormat"),
    };
    // A getter must not hide a method of the base.
    let mut scope = Scope::reserving(&["build", "builder", "cast", "clone", "context", "is", "new"]);
    let parameters =
        record.arguments("parameters").map(|(parameter, name)| known.parameter(parameter, name, &mut scope));
    let mut parameters = parameters.collect::<Option<Vec<_>>>()?;
    for parameter in &mut parameters {
        let is_listed = |&&(owner, name, _): &&_| owner == registered_name(record) && parameter.name == name;
        if let Some(&(.., spelling)) = SPELLINGS.iter().find(is_listed) {
            parameter.spelling = spelling.into();
        }
    }
    let mut format = format::steps(text, &parameters)?;
    format.insert(0, Step::Literal(mnemonic.into()));
    Some(Syntax { parameters, format })
}
