//! What is shared while a dialect's definition is read: its records, its constants, and all that is wrong with it.

use super::{Generator, operation, parametric};
use crate::{
    Error, Record, Records, Result,
    model::{Dialect, Enumeration},
    read::{cpp_path, last_segment},
};
use std::cell::RefCell;

pub struct Reader<'a> {
    pub generator: &'a Generator,
    pub records: &'a Records,
    /// The dialect's own `TypeDef` and `AttrDef` records.
    pub parametrics: Vec<Record<'a>>,
    /// The dialect, for its enumerations.
    pub dialect: Dialect,
    constants: RefCell<Vec<String>>,
    problems: RefCell<Vec<String>>,
    warnings: RefCell<Vec<String>>,
}

const DIALECT_HOOKS: [&str; 5] = [
    "hasCanonicalizer",
    "hasOperationAttrVerify",
    "hasOperationInterfaceFallback",
    "hasRegionArgAttrVerify",
    "hasRegionResultAttrVerify",
];

impl<'a> Reader<'a> {
    /// Points the dialect at its registration. Returns the source of that and of its types and attributes, and warnings.
    pub fn define(
        generator: &'a Generator,
        records: &'a Records,
        dialect: &mut Dialect,
    ) -> Result<(String, Vec<String>)> {
        let is_ours =
            |record: &Record| record.record("dialect").is_some_and(|owner| owner.text("name") == dialect.name);
        let parametrics = records.instances_of("AttrOrTypeDef").filter(is_ours).collect();
        let (constants, problems, warnings) = Default::default();
        let reader = Self { generator, records, parametrics, dialect: dialect.clone(), constants, problems, warnings };
        reader.check_dialect();

        // Types come first, since the constants that they need must be parsed before any constant that mentions them.
        let (parametrics, wrappers) = parametric::read_all(&reader);
        let operations = dialect.operations.iter_mut().enumerate();
        let operations: Vec<_> = operations.map(|(index, model)| operation::read(&reader, model, index)).collect();
        let problems = reader.problems.take();
        if !problems.is_empty() {
            return Err(Error::new(format!("cannot define the dialect `{}`:\n{}", dialect.name, problems.join("\n"))));
        }
        dialect.registration = Some("defined::register".into());
        let source = format!(
            "{wrappers}
mod defined {{
use ::mlirite::define::table::{{self, *, Element::*, Expression::*, Function::*, Syntax::*}};

pub fn register(context: &::mlirite::Context) -> ::mlirite::Result<()> {{ DIALECT.register(context) }}

static DIALECT: Dialect =
    Dialect {{ definition: &super::DIALECT, constants: &{:?}, parametrics: &PARAMETRICS, operations: &OPERATIONS }};

pub static PARAMETRICS: [Parametric; {}] = [\n{}];

pub static OPERATIONS: [Operation; {}] = [\n{}];
}}\n",
            reader.constants.take(),
            parametrics.len(),
            parametrics.concat(),
            operations.len(),
            operations.concat(),
        );
        Ok((source, reader.warnings.take()))
    }

    fn check_dialect(&self) {
        let name = &self.dialect.name;
        for record in self.records.instances_of("Dialect").filter(|record| record.text("name") == name) {
            for hook in DIALECT_HOOKS.into_iter().filter(|hook| record.flag(hook)) {
                self.unavailable(name, hook, "Give the operations a verifier or a canonicalizer in Rust");
            }
        }
        if self.records.instances_of("Pattern").next().is_some() {
            self.unavailable(name, "Pattern", "Write the rewrite rules as patterns in Rust");
        }
    }

    pub fn problem(&self, message: String) {
        let (line, mut problems) = (format!("- {message}"), self.problems.borrow_mut());
        if !problems.contains(&line) {
            problems.push(line);
        }
    }

    /// Reports a problem, with its remedy if the user has a build script to apply it in.
    pub fn remediable(&self, message: String, remedy: String) {
        self.problem(if self.generator.is_in_build_script { format!("{message} {remedy}") } else { message });
    }

    pub fn warn(&self, message: String) {
        self.warnings.borrow_mut().push(message);
    }

    pub fn is_ignored(&self, name: &str) -> bool {
        self.generator.ignored.iter().any(|ignored| ignored == name)
    }

    /// Reports something that needs C++, unless the user has agreed to do without it.
    pub fn unavailable(&self, owner: &str, name: &str, advice: &str) {
        if !self.is_ignored(name) {
            let remedy = format!("Then add `.ignore({name:?})` in build.rs.");
            self.remediable(format!("`{owner}` has `{name}`, which needs C++. {advice}."), remedy);
        }
    }

    /// Returns the index of an attribute, given in MLIR's syntax, among those that are parsed at registration.
    pub fn constant(&self, text: &str) -> usize {
        let mut constants = self.constants.borrow_mut();
        constants.iter().position(|known| known == text).unwrap_or_else(|| {
            constants.push(text.into());
            constants.len() - 1
        })
    }

    /// Finds the `TypeDef` or `AttrDef` of a C++ class, in any dialect.
    pub fn definition_of(&self, class: &str) -> Option<Record<'a>> {
        let own = self.own_parametric(class).map(|index| self.parametrics[index]);
        own.or_else(|| {
            self.records.instances_of("AttrOrTypeDef").find(|record| is_class(record.text("cppType"), class))
        })
    }

    pub fn own_parametric(&self, class: &str) -> Option<usize> {
        self.parametrics.iter().position(|record| is_class(record.text("cppType"), class))
    }

    pub fn enumeration(&self, class: &str) -> Option<&Enumeration> {
        self.dialect.enumerations.iter().find(|enumeration| is_class(&enumeration.cpp_name, class))
    }
}

/// Tells whether a qualified C++ name can be written as `written`.
fn is_class(qualified: &str, written: &str) -> bool {
    last_segment(qualified) == last_segment(written) && qualified.trim().ends_with(cpp_path(written))
}
