//! What is known while a module is being written, and the module's outline.

use super::{format, names::Names};
use crate::ops::catalog::Catalog;
use mlirite::{
    Context, Result,
    ir::{Attribute, BlockRef, Module, Value},
};
use std::{
    collections::{BTreeSet, HashMap},
    fmt, mem,
};

const SIGNATURE: &str = "pub fn build(context: &mlirite::Context) -> mlirite::Result<mlirite::ir::Module<'_>>";

pub struct Writer<'c> {
    pub context: &'c Context,
    pub catalog: Catalog,
    pub names: Names,
    pub layout: format::Blocks,
    /// The expression for each value that has been defined.
    values: HashMap<Value<'c>, String>,
    /// The stand-in for each value that was used before its definition.
    placeholders: HashMap<Value<'c>, String>,
    placeholder_block: Option<String>,
    pub blocks: HashMap<BlockRef<'c>, String>,
    /// The variable for each attribute, type, map or set that has one.
    pub constants: HashMap<Attribute<'c>, String>,
    /// Attributes that must be parsed from one text, since it is what gives their parts an identity.
    pub joint: Vec<Attribute<'c>>,
    /// The declarations that the current top-level operation needs.
    declarations: String,
    /// Paths under `mlirite`, as a module and an item.
    imports: BTreeSet<(&'static str, String)>,
}

/// An expression, and the pattern that takes its value.
pub struct Statement {
    pub pattern: Option<String>,
    pub expression: String,
}

impl Statement {
    pub fn plain(expression: String) -> Self {
        Self { pattern: None, expression }
    }

    pub fn binding(pattern: &str, expression: String) -> Self {
        Self { pattern: Some(pattern.into()), expression }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.pattern {
            Some(pattern) => write!(formatter, "let {pattern} = {};", self.expression),
            None => write!(formatter, "{};", self.expression),
        }
    }
}

pub fn sequence(statements: &[Statement]) -> String {
    statements.iter().map(Statement::to_string).collect()
}

impl<'c> Writer<'c> {
    pub fn new(context: &'c Context) -> Self {
        Self {
            context,
            catalog: Catalog::default(),
            names: Names::new(),
            layout: format::Blocks::default(),
            values: HashMap::new(),
            placeholders: HashMap::new(),
            placeholder_block: None,
            blocks: HashMap::new(),
            constants: HashMap::new(),
            joint: Vec::new(),
            declarations: String::new(),
            imports: BTreeSet::new(),
        }
    }

    /// Returns the whole Rust module. Each top-level operation that has a region ends a paragraph.
    pub fn module(mut self, module: &Module<'c>, allow_unregistered: bool) -> Result<String> {
        let mut opening = String::new();
        if allow_unregistered {
            opening += "context.allow_unregistered_dialects(true);";
        }
        opening += &format!("let module = {}::new(context);", self.ir("Module"));
        if module.body().first_operation().is_some() {
            opening += "let b = module.builder();";
        }
        let mut statements = Vec::new();
        for (name, value) in
            self.named_attributes(module.properties(), None)?.into_iter().chain(self.discardable(**module)?)
        {
            statements.push(Statement::plain(format!("module.set_attribute({name}, {value})?")));
        }
        let mut paragraphs = vec![self.paragraph(&mut statements)?];
        for operation in module.body().operations() {
            self.operation(operation, &mut statements)?;
            if operation.regions().len() > 0 || operation.next().is_none() {
                paragraphs.push(self.paragraph(&mut statements)?);
            }
        }
        opening += &self.joint_declaration();
        paragraphs.insert(0, self.layout.finish(&opening)?);
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        let (imports, body) = (self.imports()?, paragraphs.join("\n"));
        Ok(format!(
            "{imports}\n/// Builds and verifies the module.\n{SIGNATURE} {{\n{body}\n    module.verify()?;\n    Ok(module)\n}}\n"
        ))
    }

    fn paragraph(&mut self, statements: &mut Vec<Statement>) -> Result<String> {
        self.layout.finish(&(mem::take(&mut self.declarations) + &sequence(&mem::take(statements))))
    }

    fn imports(&self) -> Result<String> {
        let group = |module: &str| {
            let items = self.imports.iter().filter(|(other, _)| *other == module).map(|(_, item)| item.as_str());
            let (prefix, mut items) =
                (if module.is_empty() { String::new() } else { format!("{module}::") }, Vec::from_iter(items));
            items.sort_by_key(|item| item.trim_start_matches("r#"));
            (!items.is_empty()).then(|| format!("use mlirite::{prefix}{{{}}};", items.join(", ")))
        };
        format::items(&["dialect", "ir", ""].into_iter().filter_map(group).collect::<String>())
    }

    /// Imports an item of `mlirite::ir`, and returns its name.
    pub fn ir(&mut self, item: &'static str) -> &'static str {
        self.imports.insert(("ir", item.into()));
        item
    }

    /// Imports a dialect's module, and returns its name.
    pub fn dialect(&mut self, name: &str) -> String {
        let module = mlirite_ods::names::module(name);
        self.imports.insert(("dialect", module.clone()));
        module
    }

    /// Imports a macro, and returns its name.
    pub fn macro_name(&mut self, name: &'static str) -> &'static str {
        self.imports.insert(("", name.into()));
        name
    }

    /// Returns the variable for a constant, and declares it the first time.
    pub fn constant(&mut self, constant: Attribute<'c>, hint: &str, write: impl FnOnce(&mut Self) -> String) -> String {
        if !self.constants.contains_key(&constant) {
            let expression = write(self);
            let name = self.declare(hint, expression);
            self.constants.insert(constant, name);
        }
        self.constants[&constant].clone()
    }

    /// Declares a variable in `build` itself, and returns its name.
    fn declare(&mut self, hint: &str, expression: String) -> String {
        let name = self.names.global(hint);
        self.declarations += &Statement::binding(&name, expression).to_string();
        name
    }

    /// Returns the expression for a value. Graphs, and blocks that precede their dominator, use one before it exists.
    pub fn value(&mut self, value: Value<'c>) -> String {
        if let Some(known) = self.values.get(&value).or(self.placeholders.get(&value)) {
            return known.clone();
        }
        let block =
            self.placeholder_block.take().unwrap_or_else(|| self.declare("placeholders", "b.new_block(())".into()));
        let r#type = self.r#type(value.r#type());
        let name = self.declare("placeholder", format!("{block}.add_argument({type}, b.location())"));
        self.placeholder_block = Some(block);
        self.placeholders.insert(value, name.clone());
        name
    }

    /// Returns the expression for a list of values.
    pub fn value_list(&mut self, values: impl Iterator<Item = Value<'c>>) -> String {
        format::list(values.map(|value| self.value(value)))
    }

    pub fn define(&mut self, value: Value<'c>, expression: String) {
        self.values.insert(value, expression);
    }

    /// Gives a value a variable, or `_` if nothing uses it.
    pub fn bind(&mut self, value: Value<'c>, hint: &str) -> String {
        if !value.is_used() {
            return "_".into();
        }
        let name = if hint == "i" { self.names.counter() } else { self.names.local(hint) };
        self.define(value, name.clone());
        name
    }

    /// Returns the pattern that gives each of a list of values a variable.
    pub fn bind_list(&mut self, values: impl Iterator<Item = Value<'c>>, hint: &str) -> String {
        format::list(values.map(|value| self.bind(value, hint)))
    }

    /// Returns the statement that puts a newly defined value in place of its stand-in, if it has one.
    pub fn resolve(&mut self, value: Value<'c>) -> Option<Statement> {
        let placeholder = self.placeholders.remove(&value)?;
        Some(Statement::plain(format!("{placeholder}.replace_uses({})", self.value(value))))
    }
}
