//! The attributes that the compiler sets on its copy of a module.

use crate::{
    Result,
    execution::{Compiler, Format, Target, signature::Declaration},
    ir::{ArrayAttribute, Attribute, DictionaryAttribute, Module, ShapedType, TensorType, Type},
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

/// Tells the translation the target, from which it takes the alignment of loads and stores.
pub fn mark_target(module: &Module, target: &Target, machine: &llvm::Machine) -> Result<()> {
    module.set_attribute("llvm.target_triple", target.triple())?;
    module.set_attribute("llvm.data_layout", machine.data_layout().as_str())
}
