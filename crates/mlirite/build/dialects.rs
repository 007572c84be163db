//! Writes one file per dialect, and `dialects.rs`, which declares their modules.

use crate::Result;
use mlirite_ods::{
    emit,
    model::Dialect,
    names,
    parametric::{self, Parametric},
};
use std::{fs, path::Path};

pub fn write(dialects: &[Dialect], parametrics: &[Vec<Parametric>], output: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed=src/dialect/extensions");
    let (mut modules, mut definitions, mut tables) = (String::new(), String::new(), String::new());
    for (dialect, parametrics) in dialects.iter().zip(parametrics) {
        let (name, module) = (&dialect.name, names::module(&dialect.name));
        fs::write(output.join(format!("{name}.rs")), emit::dialect(dialect) + &parametric::emit(dialect, parametrics))?;
        let documentation = format!("The `{name}` dialect. {}", emit::markdown(&dialect.documentation));
        let is_extended =
            ["", ".rs"].iter().any(|end| Path::new(&format!("src/dialect/extensions/{name}{end}")).exists());
        let extension = if is_extended { format!("pub use super::extensions::{module}::*;") } else { String::new() };
        modules += &format!("dialect_module! {{ #[doc = {documentation:?}] {module}, \"/{name}.rs\", {extension} }}\n");
        definitions += &format!("&{module}::DIALECT, ");
        tables += &format!("&{module}::PARAMETRICS, ");
    }
    modules += "/// The definition of each upstream dialect whose feature is enabled.\n";
    modules += &format!("pub static ENABLED: &[&crate::definition::DialectDefinition] = &[{definitions}];\n");
    modules += &format!("static PARAMETRICS: &[&[parametric::Definition]] = &[{tables}];\n");
    modules += "#[doc(hidden)]\npub use parametric::parameters;\n";
    Ok(fs::write(output.join("dialects.rs"), modules)?)
}
