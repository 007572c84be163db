//! Dialects that are defined at run time.
//!
//! An *instance* is an attribute of such a dialect, or one of its types within a type attribute.

mod hooks;
mod syntax;

pub use hooks::{Effects, SymbolTables};
pub use syntax::{Failed, Parsed, Parser, Printer, State, UnresolvedOperand};

use super::{
    Attribute, Context, Dialect, Location, Operation, Type,
    forward::{FromC, ToC},
};
use crate::define::table;
use mlirite_sys::*;
use std::ptr;

forward! {
    fn context_of_dialect(dialect: Dialect) -> Context = mlirDialectGetContext(dialect);
    fn context_of_location(location: Location) -> Context = mlirLocationGetContext(location);
    fn context_of_attribute(attribute: Attribute) -> Context = mlirAttributeGetContext(attribute);

    /// The dialect must be a defined one, here and below.
    fn add_constant(dialect: Dialect, constant: Attribute) = mliriteDialectAddConstant(dialect, constant);
    fn constant(dialect: Dialect, index: usize) -> Option<Attribute> = mliriteDialectGetConstant(dialect, index);
    /// The instance must have that many parameters.
    fn parameter(instance: Attribute, index: usize) -> Option<Attribute> = mliriteInstanceGetParameter(instance, index);

    fn is_typed(attribute: Attribute) -> bool = mliriteAttributeIsTyped(attribute);
    fn is_elements(attribute: Attribute) -> bool = mlirAttributeIsAElements(attribute);
    fn dense_array_element_type(array: Attribute) -> Type = mliriteDenseArrayGetElementType(array);
    fn is_memref_element(r#type: Type) -> bool = mliriteTypeIsMemRefElement(r#type);

    /// Returns the signature of a function-like operation, whose own checks must have passed.
    fn callable_type(operation: Operation) -> Option<Type> = mliriteOperationGetCallableType(operation);
    fn is_return_like(operation: Operation) -> bool = mliriteOperationLeavesLikeReturn(operation);
    fn emit_error(location: Location, message: &str) = mliriteEmitError(location, message);
}

fn erased<T>(definition: &'static T) -> MliriteDefinition {
    ptr::from_ref(definition).cast()
}

fn string_refs(strings: &[&str]) -> Vec<MlirStringRef> {
    strings.iter().map(|&string| string.to_c()).collect()
}

/// The context must have no dialect of that name, and no operation under it.
pub fn add_dialect(context: Context, dialect: &'static table::Dialect) -> Dialect {
    // SAFETY: the name, the hooks and the definition are static, and the hooks expect that type.
    unsafe {
        Dialect::from_c(mliriteDialectDefine(
            context.c(),
            dialect.definition.name().to_c(),
            &hooks::HOOKS,
            erased(dialect),
        ))
    }
}

/// They must be added in the order of their indices.
pub fn add_parametric(dialect: Dialect, parametric: &'static table::Parametric) {
    let table::Parametric { name, is_type, self_type, is_memref_element, .. } = *parametric;
    let self_type = self_type.map_or(-1, |index| index as isize);
    // SAFETY: the name and the definition are static, and the hooks expect that type.
    unsafe {
        mliriteDialectAddParametric(dialect.c(), name.to_c(), erased(parametric), is_type, self_type, is_memref_element)
    }
}

/// There must be one default for each attribute.
pub fn add_operation(
    dialect: Dialect,
    operation: &'static table::Operation,
    attributes: &[&str],
    defaults: &[Option<Attribute>],
) {
    let (attributes, traits) = (string_refs(attributes), string_refs(operation.behaviours));
    let has_syntax = !matches!(operation.syntax, table::Syntax::Generic);
    // SAFETY: MLIR copies the lists, in which an absent handle is null. The definition is static and of the hooks' type.
    unsafe {
        mliriteDialectAddOperation(
            dialect.c(),
            operation.definition.name().to_c(),
            erased(operation),
            has_syntax,
            attributes.len().to_c(),
            attributes.as_ptr(),
            defaults.as_ptr().cast(),
            traits.len().to_c(),
            traits.as_ptr(),
        );
    }
}

/// The kind must be the dialect's, and be given as many parameters as it has.
pub fn instance(dialect: Dialect, kind: &table::Parametric, parameters: &[Option<Attribute>]) -> Attribute {
    // SAFETY: MLIR copies the list, in which an absent handle is null.
    unsafe {
        Attribute::from_c(mliriteInstanceGet(
            dialect.c(),
            kind.index,
            parameters.len().to_c(),
            parameters.as_ptr().cast(),
        ))
    }
}

/// Returns the definition of an instance, or `None` for any other attribute.
pub fn parametric_of(attribute: Attribute) -> Option<&'static table::Parametric> {
    // SAFETY: the pointer is null, or one that `add_parametric` gave.
    unsafe { mliriteInstanceGetDefinition(attribute.c()).cast::<table::Parametric>().as_ref() }
}
