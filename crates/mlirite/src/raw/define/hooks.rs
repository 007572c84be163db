//! The functions that MLIR calls for a defined dialect, on any of its threads.
//!
//! They run mlirite's code on static tables, and never a user's code or a `Context`.

use super::{Parser, Printer, State, emit_error};
use crate::{
    define::table,
    raw::{
        Attribute, Dialect, Location, Operation, Type,
        forward::{FromC, ToC},
    },
};
use mlirite_sys::*;
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    ptr,
};

/// MLIR's cache of symbol tables, during one verification.
#[derive(Clone, Copy)]
pub struct SymbolTables(MliriteObject);

impl SymbolTables {
    /// The attribute must be a symbol reference.
    pub fn look_up(self, user: Operation, symbol: Attribute) -> Option<Operation> {
        // SAFETY: the cache is alive for as long as the hook that was given it runs.
        unsafe { Operation::new(mliriteSymbolTablesLookUp(self.0, user.c(), symbol.c())) }
    }
}

/// The list of an operation's effects, while MLIR collects it.
#[derive(Clone, Copy)]
pub struct Effects(MliriteObject, MlirOperation);

impl Effects {
    /// Adds an effect on an operand, on a result, or else on memory at large.
    pub fn add(self, effect: table::Effect, operand: Option<usize>, result: Option<usize>) {
        let [operand, result] = [operand, result].map(|index| index.map_or(-1, |index| index as isize));
        // SAFETY: the list is alive for as long as the hook that was given it runs.
        unsafe { mliriteEffectsAdd(self.0, effect as u8, self.1, operand, result) }
    }
}

/// Reports a failed check as MLIR's own verifiers do.
fn report(operation: Operation, outcome: Result<(), String>) -> bool {
    outcome.map_err(|message| emit_error(operation.location(), &format!("'{}' op {message}", operation.name()))).is_ok()
}

const NULL: MlirStringRef = MlirStringRef { data: ptr::null(), length: 0 };

/// Each hook names the type of its definition, and what it answers if mlirite panics.
macro_rules! hooks {
    ($($name:ident($definition:ident: $table:ident $(, $parameter:ident: $type:ty)*) -> $result:ty, $failure:expr => $body:expr;)*) => {
        pub static HOOKS: MliriteHooks = MliriteHooks { $($name),* };

        $(unsafe extern "C" fn $name($definition: MliriteDefinition $(, $parameter: $type)*) -> $result {
            // SAFETY: the bridge passes the definition that was registered, and live objects that outlast this call.
            let hook = || unsafe {
                let $definition: &'static table::$table = &*$definition.cast();
                $body
            };
            catch_unwind(AssertUnwindSafe(hook)).unwrap_or($failure)
        })*
    };
}

hooks! {
    violated_constraint(kind: Operation, name: MlirStringRef, value: MlirAttribute) -> MlirStringRef, "".to_c() =>
        kind.violated_constraint(FromC::from_c(name), Attribute::from_c(value)).map_or(NULL, ToC::to_c);
    verify(kind: Operation, operation: MlirOperation) -> bool, false =>
        report(Operation::from_c(operation), kind.check(Operation::from_c(operation)));
    verify_regions(kind: Operation, operation: MlirOperation) -> bool, false =>
        report(Operation::from_c(operation), kind.check_regions(Operation::from_c(operation)));
    verify_symbol_uses(kind: Operation, operation: MlirOperation, tables: MliriteObject) -> bool, false =>
        report(Operation::from_c(operation), kind.check_symbols(Operation::from_c(operation), SymbolTables(tables)));
    constant_value(kind: Operation, operation: MlirOperation) -> MlirAttribute, None::<Attribute>.to_c() =>
        kind.constant_value(Operation::from_c(operation)).to_c();
    list_effects(kind: Operation, operation: MlirOperation, effects: MliriteObject) -> (), () =>
        kind.list_effects(Operation::from_c(operation), Effects(effects, operation));
    forwarded_operands(kind: Operation, operation: MlirOperation, index: u32) -> MliriteOperandGroup, Default::default() => {
        let (range, segment) = kind.forwarded_operands(Operation::from_c(operation), index as usize).unwrap_or_default();
        MliriteOperandGroup { start: range.start.to_c(), length: range.len().to_c(), segment: segment.to_c() }
    };
    is_inlinable(kind: Operation, operation: MlirOperation, callable: MlirOperation) -> bool, false =>
        kind.is_inlinable(Operation::from_c(operation), Operation::new(callable));
    parse_operation(kind: Operation, dialect: MlirDialect, parser: MliriteObject, state: MliriteObject) -> bool, false =>
        kind.parse(Dialect::from_c(dialect), State(Parser(parser), state)).is_ok();
    print_operation(kind: Operation, dialect: MlirDialect, printer: MliriteObject, operation: MlirOperation) -> (), () =>
        kind.print(Dialect::from_c(dialect), Printer(printer), Operation::from_c(operation));
    materialize_constant(dialect: Dialect, value: MlirAttribute, r#type: MlirType, location: MlirLocation) -> MlirOperation,
        None::<Operation>.to_c() =>
        dialect.materialize(Attribute::from_c(value), Type::from_c(r#type), Location::from_c(location)).to_c();
    parse_instance(definition: Dialect, dialect: MlirDialect, parser: MliriteObject, is_type: bool, r#type: MlirType) -> MlirAttribute,
        None::<Attribute>.to_c() =>
        definition.parse_instance(Dialect::from_c(dialect), Parser(parser), is_type, Type::new(r#type)).ok().to_c();
    print_instance(kind: Parametric, dialect: MlirDialect, printer: MliriteObject, instance: MlirAttribute) -> (), () =>
        kind.print(Dialect::from_c(dialect), Printer(printer), Attribute::from_c(instance));
}
