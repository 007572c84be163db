//! One pass of a pipeline, and the operations that it runs on.

use super::{
    Pass,
    definition::Anchor,
    invocation::Invocation,
    text::{DEPTH_LIMIT, too_deep},
};
use crate::{Error, Result, ir::Module};
use std::{cell::RefCell, rc::Rc};

/// The operation that a whole pipeline runs on.
pub const ROOT: &str = "builtin.module";
/// Stands for every operation that is isolated from above.
pub const ANY: &str = "any";

#[derive(Clone)]
pub struct Step<'p> {
    /// The names of the operations that lead from the module to those that the pass runs on.
    pub path: Vec<String>,
    pub action: Action<'p>,
}

#[derive(Clone)]
pub enum Action<'p> {
    Native(Invocation),
    Rust(RustPass<'p>),
}

#[derive(Clone)]
pub struct RustPass<'p> {
    pub name: String,
    pub anchor: Option<String>,
    /// Clones of a pipeline share it.
    pub body: Body<'p>,
}

type ModuleFunction<'p> = dyn FnMut(&mut Module<'_>) -> Result<()> + 'p;

#[derive(Clone)]
pub enum Body<'p> {
    Operation(Rc<RefCell<dyn Pass + 'p>>),
    Module(Rc<RefCell<ModuleFunction<'p>>>),
}

impl Step<'_> {
    pub fn name(&self) -> &str {
        match &self.action {
            Action::Native(invocation) => invocation.definition.name,
            Action::Rust(pass) => &pass.name,
        }
    }

    /// Returns the name by which a dump of the IR is headed.
    pub fn title(&self) -> &str {
        match &self.action {
            Action::Native(invocation) => invocation.definition.title,
            Action::Rust(pass) => &pass.name,
        }
    }

    /// Returns the path, one name longer if the pass needs an operation that the module at its end holds.
    pub fn place(&self, root: &str) -> Result<Vec<String>> {
        if self.path.len() > DEPTH_LIMIT {
            return Err(too_deep());
        }
        let (anchor, needs_root) = match &self.action {
            Action::Native(invocation) => (invocation.definition.anchor, false),
            Action::Rust(pass) => {
                (pass.anchor.as_deref().map_or(Anchor::Any, Anchor::Operation), matches!(pass.body, Body::Module(_)))
            }
        };
        let current = self.path.last().map_or(root, String::as_str);
        let is_module = current.ends_with(".module");
        let refusal =
            |wanted| Error::new(format!("the pass `{}` runs on {wanted}, not under `{current}`", self.name()));
        let deeper = match anchor {
            _ if needs_root && !self.path.is_empty() => return Err(refusal("the whole module".into())),
            Anchor::Any => None,
            Anchor::Function => is_module.then_some(ANY),
            Anchor::Operation(name) if name == current || current == ANY => None,
            Anchor::Operation(name) if is_module && name != ROOT => Some(name),
            Anchor::Operation(name) => return Err(refusal(format!("`{name}`"))),
        };
        Ok(self.path.iter().map(String::as_str).chain(deeper).map(String::from).collect())
    }
}

/// Writes passes as pipeline text, in which neighbours share the operations that they are nested under.
pub fn join<'a>(passes: impl Iterator<Item = (&'a [String], String)>) -> String {
    let (mut text, mut open): (_, &[String]) = (String::new(), &[]);
    for (path, pass) in passes {
        // MLIR runs `any(a,b)` only where both can run, whereas each step runs wherever it can.
        let shared = path.iter().zip(open).take_while(|(name, other)| name == other && *name != ANY).count();
        text += &")".repeat(open.len() - shared);
        if !text.is_empty() {
            text.push(',');
        }
        text.extend(path[shared..].iter().map(|name| format!("{name}(")));
        text += &pass;
        open = path;
    }
    text + &")".repeat(open.len())
}
