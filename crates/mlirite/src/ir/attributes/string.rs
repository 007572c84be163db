//! Strings and references to symbols.

use super::Attribute;
use crate::{Context, raw};

subtype! {
    /// A string of any bytes.
    StringAttribute: Attribute, raw::Attribute::is_string
}

subtype! {
    /// The name of a symbol, which may be a path through nested symbol tables.
    SymbolAttribute: Attribute, raw::Attribute::is_symbol
}

impl<'c> StringAttribute<'c> {
    /// Creates a string.
    pub fn new(context: &'c Context, bytes: impl AsRef<[u8]>) -> Self {
        Self(Attribute::wrap(context, raw::Attribute::string(context.raw(), bytes.as_ref())))
    }

    /// Returns the bytes.
    pub fn as_bytes(self) -> &'c [u8] {
        self.raw.string_bytes()
    }

    /// Returns the text, if it is UTF-8.
    pub fn to_str(self) -> Option<&'c str> {
        str::from_utf8(self.as_bytes()).ok()
    }
}

impl<'c> SymbolAttribute<'c> {
    /// Creates `@name`.
    pub fn new(context: &'c Context, name: impl AsRef<[u8]>) -> Self {
        Self(Attribute::wrap(context, raw::Attribute::symbol(context.raw(), name.as_ref(), &[])))
    }

    /// Returns the names on the path, from the outermost. There is at least one.
    pub fn path(self) -> Vec<StringAttribute<'c>> {
        let nested = (0..self.raw.symbol_nested_count()).map(|index| self.raw.symbol_nested(index));
        [self.raw]
            .into_iter()
            .chain(nested)
            .map(|part| StringAttribute::new(self.context, part.symbol_root()))
            .collect()
    }
}
