//! Strings, references to symbols, and the attributes of unknown dialects.

use super::Attribute;
use crate::{
    Context, Error, Result,
    error::OrPanic,
    ir::{Constructor, Type},
    raw,
};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

subtype! {
    /// A string of any bytes.
    StringAttribute: Attribute, raw::Attribute::is_string
}

subtype! {
    /// The name of a symbol, which may be a path through nested symbol tables.
    SymbolAttribute: Attribute, raw::Attribute::is_symbol
}

subtype! {
    /// An attribute of a dialect that the context does not know, kept as text.
    OpaqueAttribute: Attribute, raw::Attribute::is_opaque
}

impl<'c> StringAttribute<'c> {
    /// Creates a string.
    #[inline]
    pub fn new(context: &'c Context, bytes: impl AsRef<[u8]>) -> Self {
        Self::of(context, bytes.as_ref())
    }

    #[inline]
    fn of(context: &'c Context, bytes: &[u8]) -> Self {
        let (strings, key) = (&context.memo().strings, (0, FxBuildHasher.hash_one(bytes)));
        let raw = match strings.find(&key) {
            Some((known, raw)) if known == bytes => raw,
            _ => {
                let raw = raw::Attribute::string(context.raw(), bytes);
                strings.keep(key, (raw.string_bytes(), raw)).1
            }
        };
        Self(Attribute::wrap(context, raw))
    }

    /// Returns the same bytes with a type, as in `"text" : !my.string`.
    #[track_caller]
    pub fn with_type(self, r#type: impl Into<Type<'c>>) -> Result<Self> {
        let r#type = r#type.into().raw_in(self.context);
        Attribute::nested(self.context, raw::Attribute::typed_string(r#type, self.as_bytes())).map(Self)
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

impl AsRef<[u8]> for StringAttribute<'_> {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl PartialEq<&str> for StringAttribute<'_> {
    fn eq(&self, text: &&str) -> bool {
        self.as_bytes() == text.as_bytes()
    }
}

impl<'c> SymbolAttribute<'c> {
    /// Creates `@name`.
    #[inline]
    pub fn new(context: &'c Context, name: impl AsRef<[u8]>) -> Self {
        let name = StringAttribute::new(context, name);
        let make = || Ok(Attribute::wrap(context, raw::Attribute::symbol(context.raw(), name.as_bytes(), &[])));
        Self(Attribute::recent(context, Constructor::Symbol.key(name.raw.address(), []), make).or_panic())
    }

    /// Returns the path to a symbol inside this one: `@outer` gives `@outer::@name`.
    pub fn join(self, name: impl AsRef<[u8]>) -> Self {
        let mut nested: Vec<_> = self.nested().collect();
        nested.push(Self::new(self.context, name).raw);
        Self(Attribute::wrap(self.context, raw::Attribute::symbol(self.context.raw(), self.raw.symbol_root(), &nested)))
    }

    /// Returns the names on the path, from the outermost. There is at least one.
    pub fn path(self) -> Vec<StringAttribute<'c>> {
        let parts = [self.raw].into_iter().chain(self.nested());
        parts.map(|part| StringAttribute::new(self.context, part.symbol_root())).collect()
    }

    /// Returns the last name on the path, which is the symbol's own.
    pub fn name(self) -> StringAttribute<'c> {
        StringAttribute::new(self.context, self.nested().next_back().unwrap_or(self.raw).symbol_root())
    }

    fn nested(self) -> impl DoubleEndedIterator<Item = raw::Attribute> {
        let raw = self.raw;
        (0..raw.symbol_nested_count()).map(move |index| raw.symbol_nested(index))
    }
}

impl<'c> OpaqueAttribute<'c> {
    /// Creates `#dialect<data>`. The context must allow unregistered dialects, and the data's brackets must balance.
    pub fn new(context: &'c Context, dialect: &str, data: &str) -> Result<Self> {
        // MLIR prints the data as it is, so it must be text that reads back as itself.
        let text = format!("#{dialect}<{data}>");
        let parsed = Attribute::parse(context, &text)?.cast::<Self>();
        parsed
            .filter(|opaque| (opaque.dialect(), opaque.data()) == (dialect, data.as_bytes()))
            .ok_or_else(|| Error::new(format!("`{text}` is not an opaque attribute of the dialect `{dialect}`")))
    }

    /// Returns the dialect's namespace.
    pub fn dialect(self) -> &'c str {
        str::from_utf8(self.raw.opaque_dialect()).unwrap_or_default()
    }

    /// Returns the text after the namespace.
    pub fn data(self) -> &'c [u8] {
        self.raw.opaque_data()
    }
}
