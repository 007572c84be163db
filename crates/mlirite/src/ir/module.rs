//! Modules.

mod owned;

pub use owned::OwnedModule;

use super::{Block, BlockRef, Builder, Location, Operation, OperationRef, seal, text};
use crate::{Context, Error, Result, forest::Node, raw};
use std::ops::Deref;

/// Owns a `builtin.module`, the unit that passes and compilers work on. It derefs to [`OperationRef`].
pub struct Module<'c>(Operation<'c>);

impl<'c> Module<'c> {
    /// Creates an empty module.
    #[track_caller]
    pub fn new(context: &'c Context) -> Self {
        Self::around(Block::new(context, &[]), Location::caller(context))
    }

    /// Parses and verifies text. Unless the text is one module, a module is put around it.
    pub fn parse(context: &'c Context, text: &str) -> Result<Self> {
        Self::parse_named(context, text, "<text>")
    }

    /// Like [`parse`](Self::parse), with the name of the file for locations and diagnostics.
    pub fn parse_named(context: &'c Context, text: &str, name: &str) -> Result<Self> {
        Self::read_text(context, text, name).map_err(|error| {
            let says = |words| error.diagnostics().last().is_some_and(|last| last.message.contains(words));
            if says("unregistered dialect") || says("not found for custom op") {
                error.with_note(
                    None,
                    "an upstream dialect needs mlirite's feature of its name, and yours `Context::register`",
                )
            } else {
                error
            }
        })
    }

    /// Parses text, with MLIR's diagnostics alone.
    pub(crate) fn read_text(context: &'c Context, text: &str, name: &str) -> Result<Self> {
        Self::read(context, text::prepare(text, name)?, name)
    }

    /// Reads text that has been prepared, or bytecode.
    pub(crate) fn read(context: &'c Context, source: &[u8], name: &str) -> Result<Self> {
        let (terminated, block) = ([source, &[0]].concat(), Block::new(context, &[]));
        let parse = || context.raw().parse_into(&terminated[..source.len()], name, block.live()).then_some(());
        // The reader of bytecode does not always say why it fails.
        context.capture("", parse).map_err(|error| match error.diagnostics() {
            [] => Error::new(format!("`{name}` is damaged")),
            _ => error,
        })?;
        let only = block.first_operation().filter(|first| first.next().is_none());
        let module = match only.filter(|only| only.live().kind() == context.caches.module_kind) {
            Some(module) => {
                let module = module.detach()?;
                drop(block);
                Self(module)
            }
            None => Self::around(block, Location::new(context, name, 0, 0)),
        };
        module.verify()?;
        Ok(module)
    }

    fn around(body: Block<'c>, location: Location<'c>) -> Self {
        let context = body.context();
        let caches = &context.caches;
        let module = caches.module_kind.create(location.raw, &[], &[], &[], 1, caches.empty_dictionary, None);
        let module = Operation::own(context, module);
        module.live().region(0).insert(None, body.release());
        context.forest.remove_owner();
        Self(module)
    }

    /// Returns the block that holds its functions.
    #[track_caller]
    pub fn body(&self) -> BlockRef<'c> {
        self.region(0).entry().expect("the module's block has been removed")
    }

    /// Returns a builder that appends to its body.
    #[track_caller]
    pub fn builder(&self) -> Builder<'c> {
        self.body().builder()
    }

    /// Gives it up as an operation, to be put inside another.
    pub fn into_operation(self) -> Operation<'c> {
        self.0
    }

    /// Finishes verifying a module that MLIR has just verified.
    #[allow(dead_code, reason = "used with some features only")]
    pub(crate) fn assume_verified(&self) -> Result<()> {
        seal::finish_verifying(self.context(), Node::Operation(self.live()))
    }

    /// Lets MLIR change the module, on its threads. The module is verified first, and all handles into it die.
    #[allow(dead_code, reason = "used with some features only")]
    pub(crate) fn transform(
        &mut self,
        failure: impl ToString,
        change: impl FnOnce(raw::Operation) -> bool,
    ) -> Result<()> {
        self.verify()?;
        let (context, module) = (self.context(), self.live());
        context.forest.retire(Node::Operation(module));
        self.0.renew(module);
        context.capture(failure, || context.native.with_threads(|| change(module)).then_some(()))
    }
}

impl<'c> Deref for Module<'c> {
    type Target = OperationRef<'c>;

    fn deref(&self) -> &OperationRef<'c> {
        &self.0
    }
}

impl Clone for Module<'_> {
    fn clone(&self) -> Self {
        Self(self.deep_copy())
    }
}

impl<'c> TryFrom<Operation<'c>> for Module<'c> {
    type Error = Error;

    fn try_from(operation: Operation<'c>) -> Result<Self> {
        if operation.live().kind() != operation.context().caches.module_kind {
            return Err(operation.error("is not a module"));
        }
        Ok(Self(operation))
    }
}
