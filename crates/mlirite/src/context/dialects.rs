//! Loading dialects and finding their definitions.

use crate::{
    Context, Error, Result,
    definition::{DialectDefinition, OperationDefinition},
    dialect::ENABLED,
    raw,
};
use std::ptr;

impl Context {
    /// Loads a dialect by its namespace. This is seldom needed, since using a dialect loads it.
    pub fn load_dialect(&self, name: &str) -> Result<()> {
        self.raw().load_dialect(name).map(drop).ok_or_else(|| {
            Error::new(format!(
                "there is no dialect `{name}`; each upstream dialect needs mlirite's feature of that name"
            ))
        })
    }

    /// Registers and loads a generated dialect, so that text can use it. Building one of its operations does this too.
    pub fn register(&self, dialect: &'static DialectDefinition) -> Result<()> {
        if self.dialects.borrow().iter().any(|&known| ptr::eq(known, dialect)) {
            return Ok(());
        }
        if let Some(registration) = dialect.registration {
            self.check_registrable(dialect.name())?;
            registration(self)?;
        }
        self.load_dialect(dialect.name())?;
        self.dialects.borrow_mut().push(dialect);
        Ok(())
    }

    /// MLIR frees the name of each operation that was made before its dialect was loaded.
    pub(crate) fn check_registrable(&self, name: &str) -> Result<()> {
        if self.has_allowed_unregistered.get() && !self.forest.is_empty() {
            let message = format!("register `{name}` before making IR, since unregistered dialects are allowed");
            return Err(Error::new(message));
        }
        Ok(())
    }

    /// Fails unless a dialect that MLIR does not ship can be added under a name.
    pub(crate) fn check_name_free(&self, name: &str) -> Result<()> {
        if self.raw().load_dialect(name).is_some() {
            return Err(Error::new(format!("cannot register `{name}`, since the context has a dialect of that name")));
        }
        Ok(())
    }

    /// Lets operations, types and attributes of unknown dialects be parsed and built.
    pub fn allow_unregistered_dialects(&self, allow: bool) {
        self.forest.changed();
        self.has_allowed_unregistered.update(|before| before || allow);
        self.raw().allow_unregistered(allow);
    }

    /// Tells whether MLIR knows an operation, such as `arith.addi`.
    pub fn is_registered(&self, operation: &str) -> bool {
        self.raw().load_dialect(namespace(operation)).is_some() && self.raw().is_registered(operation)
    }

    /// Returns the definition of an operation of an enabled or registered dialect.
    pub fn definition(&self, operation: &str) -> Option<&'static OperationDefinition> {
        let registered = self.dialects.borrow();
        let dialect = registered.iter().chain(ENABLED).find(|dialect| dialect.name() == namespace(operation))?;
        dialect.operation(operation)
    }

    /// Returns MLIR's identity for a name, if operations of that name may be made.
    pub(crate) fn operation_kind(&self, name: &str) -> Result<raw::OperationKind> {
        let is_foreign = || self.raw().allows_unregistered() && self.raw().load_dialect(namespace(name)).is_none();
        if self.is_registered(name) || (!name.is_empty() && !name.contains('\0') && is_foreign()) {
            return Ok(self.raw().operation_kind(name));
        }
        self.load_dialect(namespace(name))?;
        Err(Error::new(format!("the dialect `{}` has no operation `{name}`", namespace(name))))
    }
}

fn namespace(operation: &str) -> &str {
    operation.split('.').next().unwrap_or_default()
}
