//! The attributes and locations that the compiler sets on its copy of a module.

#[cfg(not(mlir = "absent"))]
use crate::dialect::llvm::ConstantOperationRef;
use crate::{
    Result,
    execution::{Compiler, Format, Target, signature::Declaration},
    ir::{
        ArrayAttribute, Attribute, DictionaryAttribute, Location, LocationKind, Module, ResourceAttribute, ShapedType,
        TensorType, Type,
    },
    pass::{self, PassManager},
    raw::llvm,
};

const C_INTERFACE: &str = "llvm.emit_c_interface";
const WRITABLE: &[u8] = b"bufferization.writable";

/// Makes any lowering keep to the terms on which functions are called.
pub fn mark_functions(module: &Module, compiler: &Compiler, format: Option<Format>) -> Result<()> {
    for function in Declaration::all(module) {
        let Some(r#type) = function.r#type else { continue };
        let (operation, results) = (function.operation, r#type.results());
        if !function.has_body && format.is_none() && compiler.bindings.contains_key(function.name) {
            operation.remove_attribute(C_INTERFACE)?;
        }
        if !function.has_body || function.is_private {
            continue;
        }
        // C has no way to receive these but through the wrapper.
        if format.is_some() && (results.len() > 1 || results.iter().any(|result| result.is::<ShapedType>())) {
            operation.set_attribute(C_INTERFACE, Attribute::unit(module.context()))?;
        }
        let inputs = r#type.inputs();
        if inputs.iter().any(|input| input.is::<TensorType>()) {
            let marked =
                inputs.iter().enumerate().map(|(index, input)| read_only(*input, function.attributes_of(index)));
            operation.set_attribute(
                "arg_attrs",
                ArrayAttribute::new(module.context(), marked.collect::<Result<Vec<_>>>()?),
            )?;
        }
    }
    Ok(())
}

/// Returns a parameter's attributes, which for a tensor say that it must not be written.
fn read_only<'c>(r#type: Type<'c>, attributes: Option<DictionaryAttribute<'c>>) -> Result<DictionaryAttribute<'c>> {
    let old = attributes.into_iter().flat_map(DictionaryAttribute::iter).map(|(name, value)| (name.as_bytes(), value));
    let added = r#type.is::<TensorType>().then(|| (WRITABLE, Attribute::new(r#type.context(), false)));
    DictionaryAttribute::new(r#type.context(), old.filter(|(name, _)| *name != WRITABLE).chain(added))
}

/// The translation complains of a constant with no data, but goes on to crash in what uses it.
pub fn check_resources(module: &Module) -> Result<()> {
    let has_no_data = |constant: &ConstantOperationRef| {
        constant.value().cast::<ResourceAttribute>().is_some_and(|resource| resource.alignment().is_none())
    };
    let found = module.find_all().into_iter().find(has_no_data);
    found.map_or(Ok(()), |constant| Err(constant.error("has a resource whose data is missing")))
}

/// Tells the translation the target, from which it takes the alignment of loads and stores.
pub fn mark_target(module: &Module, target: &Target, machine: &llvm::Machine) -> Result<()> {
    module.set_attribute("llvm.target_triple", target.triple())?;
    module.set_attribute("llvm.data_layout", machine.data_layout().as_str())
}

/// Gives each function of a lowered module a scope for debug lines, unless the module has debug information of its own.
pub fn add_line_tables(module: &mut Module) -> Result<()> {
    let has_scope = |function: Declaration| match function.operation.location().kind() {
        LocationKind::Fused { metadata: Some(metadata), .. } => metadata.to_string().starts_with("#llvm.di_subprogram"),
        _ => false,
    };
    if Declaration::all(module).any(has_scope) {
        return Ok(());
    }
    // MLIR's pass crashes on a call site with no file, and LLVM refuses a call with no line. Line 0 is DWARF's "none".
    let context = module.context();
    for top in module.body().operations() {
        let file = top.location().position().map_or("<unknown>".into(), |position| position.file);
        top.walk(|operation| {
            operation.set_location(match operation.location().position() {
                Some(position) => Location::new(context, &position.file, position.line, position.column),
                None => Location::new(context, &file, 0, 0),
            });
        });
    }
    PassManager::new()
        .add(pass::EnsureDebugInfoScopeOnLlvmFunc::new().emission_kind(pass::DiEmissionKind::LineTablesOnly))
        .run(module)
}
