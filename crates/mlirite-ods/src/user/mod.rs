//! Generates a user's own dialect, or the builders of one that exists in C++.

mod derivation;
mod format;
mod operation;
mod parametric;
mod predicate;
mod reader;
mod table;
mod traits;
mod value;

use crate::{Error, Records, Result, Tablegen, emit, names, read};
use reader::Reader;
use std::{
    env, fs,
    path::{Path, PathBuf},
};

/// Turns a dialect's `.td` file into a Rust module, in a build script.
///
/// ```no_run
/// // build.rs
/// fn main() -> mlirite_ods::Result<()> {
///     mlirite_ods::Generator::new("calc").generate("src/Calc.td")
/// }
/// ```
///
/// The crate then gets the module `calc` from `include!(concat!(env!("OUT_DIR"), "/calc.rs"));`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    dialect: String,
    includes: Vec<PathBuf>,
    predicates: Vec<(String, String)>,
    defaults: Vec<(String, String)>,
    ignored: Vec<String>,
    cpp_registration: Option<String>,
    /// Whether messages may advise calling its methods.
    is_in_build_script: bool,
}

/// A generated dialect.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Generated {
    /// A module's attributes and items, to go between its braces.
    pub source: String,
    /// What works, but not quite as the definition asks.
    pub warnings: Vec<String>,
}

impl Generator {
    /// Starts on the dialect with a namespace, such as `calc`.
    pub fn new(dialect: impl Into<String>) -> Self {
        let (includes, predicates, defaults, ignored) = Default::default();
        Self {
            dialect: dialect.into(),
            includes,
            predicates,
            defaults,
            ignored,
            cpp_registration: None,
            is_in_build_script: true,
        }
    }

    /// Adds a directory in which to find included files. MLIR's and the file's own are always searched.
    pub fn include(mut self, directory: impl Into<PathBuf>) -> Self {
        self.includes.push(directory.into());
        self
    }

    /// Names a Rust function, by its path from `crate`, that stands for a C++ predicate.
    ///
    /// It takes what `$_self` is, a `Type`, `Attribute` or `RegionRef`, or else the `OperationRef`, and returns `bool`.
    pub fn predicate(mut self, cpp: impl Into<String>, function: impl Into<String>) -> Self {
        self.predicates.push((cpp.into(), function.into()));
        self
    }

    /// Gives the attribute, in MLIR's syntax, that stands for a default value written in C++.
    pub fn default_value(mut self, cpp: impl Into<String>, attribute: impl Into<String>) -> Self {
        self.defaults.push((cpp.into(), attribute.into()));
        self
    }

    /// Does without a trait, an interface or a hook that exists only in C++.
    pub fn ignore(mut self, name: impl Into<String>) -> Self {
        self.ignored.push(name.into());
        self
    }

    /// Generates only builders and accessors, for a dialect whose C++ the program links. The function, a
    /// `fn(&Context) -> Result<()>` named by its path from `crate`, registers the dialect when it is first used.
    pub fn defined_in_cpp(mut self, registration: impl Into<String>) -> Self {
        self.cpp_registration = Some(registration.into());
        self
    }

    /// Writes `DIALECT.rs` in `OUT_DIR`, and tells Cargo to run again when the file or one that it includes changes.
    pub fn generate(&self, file: impl AsRef<Path>) -> Result<()> {
        let variable = |name| {
            let advice = "call this from the build script of a package that depends on mlirite";
            env::var_os(name).map(PathBuf::from).ok_or_else(|| Error::new(format!("{name} is not set; {advice}")))
        };
        let includes = self.includes.iter().cloned().chain([variable("DEP_MLIRITE_INCLUDE")?]).collect();
        let tablegen = Tablegen { program: variable("DEP_MLIRITE_TABLEGEN")?, includes };
        self.write(&tablegen, file.as_ref(), &variable("OUT_DIR")?)?.iter().for_each(|line| println!("cargo::{line}"));
        Ok(())
    }

    /// Like [`generate`](Self::generate), outside a build script. Returns the instructions for Cargo.
    #[doc(hidden)]
    pub fn write(&self, tablegen: &Tablegen, file: &Path, directory: &Path) -> Result<Vec<String>> {
        let Generated { source, warnings } = self.module(tablegen.read(file)?)?;
        let output = directory.join(&self.dialect).with_extension("rs");
        let inputs = tablegen.inputs(file, &output.with_extension("d"))?;
        fs::write(&output, format!("pub mod {} {{\n{source}}}\n", names::module(&self.dialect)))
            .map_err(|error| Error::new(format!("cannot write {}: {error}", output.display())))?;
        let reruns = inputs.iter().map(|input| format!("rerun-if-changed={input}"));
        Ok(reruns.chain(warnings.iter().map(|warning| format!("warning={}", read::one_line(warning)))).collect())
    }

    /// Generates the module that a macro's TableGen text stands for.
    #[doc(hidden)]
    pub fn expand(self, records: Records) -> Result<Generated> {
        Self { is_in_build_script: false, ..self }.module(records)
    }

    fn module(&self, records: Records) -> Result<Generated> {
        if !names::is_identifier(&self.dialect) {
            return Err(Error::new(format!("a dialect's name must be an identifier, and {:?} is not", self.dialect)));
        }
        let mut dialect = read::dialect(&self.dialect, std::slice::from_ref(&records))?;
        let (definitions, warnings) = match &self.cpp_registration {
            Some(function) => {
                dialect.registration = Some(function.clone());
                Default::default()
            }
            None => Reader::define(self, &records, &mut dialect)?,
        };
        let documentation = format!("The `{}` dialect. {}", dialect.name, emit::markdown(&dialect.documentation));
        let lints = "dead_code, non_camel_case_types, unused_imports, clippy::all, clippy::pedantic, rustdoc::all";
        let header = format!("#![doc = {documentation:?}]\n#![allow({lints})]\n");
        Ok(Generated { source: header + &emit::dialect(&dialect) + &definitions, warnings })
    }
}
