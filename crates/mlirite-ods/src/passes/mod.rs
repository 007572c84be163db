//! MLIR's passes: [`read`] finds them in the installed headers, and [`emit`] writes each as a Rust type.

mod cpp;
pub mod emit;
mod read;
mod upstream;

pub use read::read;

use crate::model::Documentation;

/// A pass, or a pipeline that MLIR knows by name.
#[derive(Clone, Debug)]
pub struct Pass {
    /// Its name in pipeline text.
    pub name: String,
    /// Its name in C++, by which MLIR heads a dump of the IR.
    pub title: String,
    /// What it does.
    pub documentation: Documentation,
    /// How it is made.
    pub source: Source,
    /// What it runs on.
    pub anchor: Anchor,
    /// Its options.
    pub options: Vec<PassOption>,
    /// The features that it needs. Of `a|b`, either will do.
    pub features: Vec<String>,
    /// Whether it runs scripts, or loads files or code.
    pub needs_trust: bool,
    /// Whether MLIR looks up passes by name while making or running it.
    pub needs_registry: bool,
}

/// The C function behind a [`Pass`].
#[derive(Clone, Debug)]
pub enum Source {
    /// A function that creates the pass.
    Constructor(String),
    /// A function that registers the pipeline.
    Pipeline(String),
}

/// The operations that a [`Pass`] can run on.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    /// Any that is isolated from above.
    Any,
    /// Any function.
    Function,
    /// Those of one name.
    Operation(&'static str),
}

/// An option of a [`Pass`].
#[derive(Clone, Debug)]
pub struct PassOption {
    /// Its name in pipeline text.
    pub name: String,
    /// What it does.
    pub description: String,
    /// What it holds.
    pub kind: Kind,
    /// How many of those it holds.
    pub arity: Arity,
    /// Whether setting it makes the pass load files or code.
    pub needs_trust: bool,
}

/// How many values a [`PassOption`] holds.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Arity {
    /// One.
    One,
    /// Any number.
    Many,
    /// Three.
    Three,
    /// Three that differ.
    ThreeDistinct,
}

/// What a [`PassOption`] holds.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A `bool`.
    Flag,
    /// An integer of the named Rust type, which must be in a range.
    Integer(&'static str, i128, i128),
    /// An `f64`.
    Float,
    /// A string.
    Text,
    /// A string that is not empty.
    Name,
    /// One of a few words, each with its description, and the name of the Rust type for them.
    Choice(String, Vec<(String, String)>),
    /// Pipeline text, and the name of the function in `mlirite` that checks it.
    Pipeline(&'static str),
}

impl Pass {
    /// Tells whether the features that it needs are enabled.
    pub fn is_enabled(&self, has_feature: &dyn Fn(&str) -> bool) -> bool {
        self.features.iter().all(|alternatives| alternatives.split('|').any(has_feature))
    }
}
