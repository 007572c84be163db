//! IR as text.

use super::{Block, BlockRef, Module, Operation, OperationRef, Value, seal};
use crate::{Context, forest::Node, raw};
use std::fmt;

/// How to print operations.
#[derive(Clone, Debug, Default)]
pub struct PrintOptions {
    /// Uses the generic form even for valid IR.
    pub generic: bool,
    /// Shows locations.
    pub locations: bool,
    /// Spells out each type and attribute, rather than naming it with an alias at the top.
    pub local_scope: bool,
    /// Leaves out what regions hold.
    pub skip_regions: bool,
    /// Leaves out the data of constants with more elements than this. Such text does not parse back to the same IR.
    pub elide_above: Option<usize>,
}

impl OperationRef<'_> {
    /// Returns its text. IR that does not [`verify`](Self::verify) is printed in the generic form, as by `Display`.
    #[track_caller]
    pub fn to_text(self, options: &PrintOptions) -> String {
        // A closure would hide the caller from the panic.
        self.live();
        print(self.context(), || Node::Operation(self.live()), options, |state| state.operation(self.live()))
    }
}

/// Calls a function with the names of the values around a node.
#[track_caller]
fn print(
    context: &Context,
    node: impl Fn() -> Node,
    options: &PrintOptions,
    write: impl FnOnce(&raw::PrintState) -> String,
) -> String {
    context.forest.sweep();
    // What the verifier warns of is no concern of printing.
    let is_valid = || context.collect_diagnostics(|| seal::verify(context, node().root()).is_ok()).0;
    let options = PrintOptions { generic: options.generic || !is_valid(), ..*options };
    let node = node();
    seal::under_module(context, node.root(), |module| {
        let operations = node.ancestors().filter_map(Node::operation);
        let scope = operations.into_iter().find(|operation| operation.is_isolated()).unwrap_or(module);
        write(&raw::PrintState::new(scope, &options, node != Node::Operation(module)))
    })
}

/// Stands for what a dead handle pointed to, so that a message about one can be formatted.
const DEAD: &str = "<<no longer exists>>";

impl fmt::Display for OperationRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.to_text(&PrintOptions::default()))
    }
}

impl fmt::Display for BlockRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&print(
            self.context(),
            || Node::Block(self.live()),
            &PrintOptions::default(),
            |state| {
                let block = self.live();
                let argument = |value| format!("{}: {}", state.value(value), value.get_type().text());
                let header = format!("^block({}):", block.arguments().map(argument).collect::<Vec<_>>().join(", "));
                block
                    .operations()
                    .fold(header, |text, operation| text + "\n  " + &state.operation(operation).replace('\n', "\n  "))
            },
        ))
    }
}

/// Shows its name, such as `%0`.
impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // An isolated operation's results are named in the scope around it.
        let place = || {
            let owner = Node::owner_of(self.live());
            owner.operation().and_then(|_| owner.parent()).unwrap_or(owner)
        };
        formatter.pad(&print(self.context(), place, &PrintOptions::default(), |state| state.value(self.live())))
    }
}

macro_rules! debug_handles {
    ($($handle:ident),*) => {$(
        impl fmt::Debug for $handle<'_> {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                if self.is_alive() { fmt::Display::fmt(self, formatter) } else { formatter.write_str(DEAD) }
            }
        }
    )*};
}

debug_handles!(BlockRef, OperationRef, Value);

macro_rules! print_owners {
    ($([$($generics:tt)*] $owner:ty, |$this:ident| $handle:expr;)*) => {$(
        impl<$($generics)*> fmt::Display for $owner {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                let $this = self;
                fmt::Display::fmt(&$handle, formatter)
            }
        }

        impl<$($generics)*> fmt::Debug for $owner {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(self, formatter)
            }
        }
    )*};
}

print_owners! {
    [] Block<'_>, |block| **block;
    [] Module<'_>, |module| **module;
    [T] Operation<'_, T>, |operation| operation.as_operation();
}
