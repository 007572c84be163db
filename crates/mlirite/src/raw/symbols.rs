//! References to symbols.

use super::{Identifier, Operation};
use mlirite_sys::{MlirOperation, mliriteSymbolVisitUsers};
use std::ffi::c_void;

impl Operation {
    forward! {
        /// It must be a symbol in that table, and the IR must be valid.
        fn replace_symbol_uses(self, name: Identifier, table: Operation) -> bool = mliriteSymbolReplaceUses(self, name, table);
    }

    /// It must be a symbol in that table, and the IR must be valid. It gives `None` if not all uses can be known.
    pub fn symbol_users(self, table: Operation) -> Option<Vec<Operation>> {
        unsafe extern "C" fn receive(user: MlirOperation, users: *mut c_void) {
            // SAFETY: the pointer is the one below.
            unsafe { (*users.cast::<Vec<Operation>>()).extend(Operation::new(user)) }
        }
        let mut users = Vec::<Operation>::new();
        // SAFETY: both operations are alive, and the list outlives the call.
        unsafe { mliriteSymbolVisitUsers(self.c(), table.c(), receive, (&raw mut users).cast()) }.then_some(users)
    }
}
