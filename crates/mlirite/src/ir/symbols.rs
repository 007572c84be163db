//! Finding operations by the names that they define.

use super::{Operation, OperationRef, RegionRef, StringAttribute, SymbolAttribute};
use crate::{Builder, Result};
use rustc_hash::FxHashMap;
use std::iter;

const NAME: &str = "sym_name";

impl<'c> OperationRef<'c> {
    /// Returns the name of the symbol that it defines.
    #[track_caller]
    pub fn symbol_name(self) -> Option<StringAttribute<'c>> {
        self.attribute(NAME)?.cast()
    }

    /// Finds the symbol with a name among the operations that it holds directly. For many look-ups use a [`SymbolTable`].
    ///
    /// ```
    /// # use mlirite::{Context, dialect::func::CallOperationRef, ir::Module};
    /// # let context = Context::new();
    /// let module = Module::parse(&context, "func.func @f() { call @f() : () -> () return }")?;
    /// let call = module.find_all::<CallOperationRef>()[0];
    /// assert_eq!(call.resolve_symbol(call.callee()), module.find_symbol("f"));
    /// assert_eq!(module.find_symbol("f").unwrap().symbol_users()?, [*call]);
    /// # Ok::<_, mlirite::Error>(())
    /// ```
    #[track_caller]
    pub fn find_symbol(self, name: impl AsRef<[u8]>) -> Option<Self> {
        let name = name.as_ref();
        self.symbols().find(|(symbol, _)| *symbol == name).map(|(_, operation)| operation)
    }

    /// Finds what a reference means when this operation uses it.
    #[track_caller]
    pub fn resolve_symbol(self, reference: SymbolAttribute<'c>) -> Option<Self> {
        let table = iter::once(self).chain(self.ancestors()).find(|operation| operation.is_symbol_table())?;
        reference.path().into_iter().try_fold(table, |table, name| table.find_symbol(name.as_bytes()))
    }

    /// Returns the operations within its symbol table that refer to this symbol, once per reference. It verifies first.
    #[track_caller]
    pub fn symbol_users(self) -> Result<Vec<Self>> {
        let table = self.verified_table()?;
        let users = self.live().symbol_users(table.live());
        let users = users.ok_or_else(|| self.error("may be used within an operation of an unknown dialect"))?;
        Ok(users.into_iter().map(|user| Self::wrap(self.context(), user)).collect())
    }

    /// Renames this symbol, and each reference to it within its symbol table. It verifies first.
    #[track_caller]
    pub fn rename_symbol(self, name: &str) -> Result<()> {
        let table = self.verified_table()?;
        if table.find_symbol(name).is_some_and(|other| other != self) {
            return Err(self.error(format!("cannot be renamed: there is a symbol `{name}` already")));
        }
        self.symbol_users()?;
        self.context().forest.changed();
        self.live().replace_symbol_uses(self.context().raw().identifier(name), table.live());
        self.set_attribute(NAME, name)
    }

    #[track_caller]
    fn verified_table(self) -> Result<Self> {
        self.verify()?;
        let table = self.parent().filter(|parent| parent.is_symbol_table() && self.symbol_name().is_some());
        table.ok_or_else(|| self.error("is not a symbol in a symbol table"))
    }

    #[track_caller]
    fn symbols(self) -> impl Iterator<Item = (&'c [u8], Self)> {
        let children = self.regions().flat_map(RegionRef::blocks).flat_map(|block| block.operations());
        children.filter_map(|child| Some((child.symbol_name()?.as_bytes(), child)))
    }
}

/// An index of the symbols that an operation holds. It learns of new ones only through [`insert`](Self::insert).
#[derive(Clone, Debug)]
pub struct SymbolTable<'c> {
    owner: OperationRef<'c>,
    symbols: FxHashMap<&'c [u8], OperationRef<'c>>,
    /// The last number that was tried to make a name unique.
    suffix: usize,
}

impl<'c> SymbolTable<'c> {
    /// Indexes the symbols that an operation holds directly.
    #[track_caller]
    pub fn new(owner: OperationRef<'c>) -> Self {
        Self { owner, symbols: owner.symbols().collect(), suffix: 0 }
    }

    /// Returns the symbol with a name, unless it has since been erased, moved away or renamed.
    pub fn get(&self, name: impl AsRef<[u8]>) -> Option<OperationRef<'c>> {
        let (&name, &symbol) = self.symbols.get_key_value(name.as_ref())?;
        let is_here = symbol.is_alive() && symbol.parent() == Some(self.owner);
        (is_here && symbol.symbol_name()?.as_bytes() == name).then_some(symbol)
    }

    /// Adds a symbol at the end. If its name is taken, a number is put after it.
    #[track_caller]
    pub fn insert<T>(&mut self, symbol: Operation<'c, T>) -> Result<OperationRef<'c>> {
        let symbol = symbol.into_untyped();
        let wanted = symbol.symbol_name().ok_or_else(|| symbol.error("is not a symbol"))?;
        let block = self.owner.regions().find_map(RegionRef::entry).ok_or_else(|| self.owner.error("has no block"))?;
        let mut name = wanted;
        while self.get(name.as_bytes()).is_some() {
            self.suffix += 1;
            name = StringAttribute::new(
                name.context(),
                [wanted.as_bytes(), format!("_{}", self.suffix).as_bytes()].concat(),
            );
        }
        symbol.set_attribute(NAME, name)?;
        let symbol = Builder::before_terminator(block).try_insert(symbol)?;
        self.symbols.insert(name.as_bytes(), symbol);
        Ok(symbol)
    }
}
