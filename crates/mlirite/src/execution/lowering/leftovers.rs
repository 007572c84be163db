//! The errors for operations that a lowering leaves.

use crate::{
    Error, Result,
    ir::{Module, OperationRef, Walk},
    pass,
};

/// Tells whether an operation is of a dialect that translates straight to LLVM IR.
pub fn is_lowered(name: &str) -> bool {
    const DIALECTS: [&str; 9] =
        ["llvm.", "arm_neon.", "arm_sme.", "arm_sve.", "nvvm.", "omp.", "ptr.", "rocdl.", "vcix."];
    DIALECTS.iter().any(|dialect| name.starts_with(dialect)) || name == "builtin.module"
}

const CAST: &str = "builtin.unrealized_conversion_cast";

/// Fails at an operation that LLVM cannot take, and names a pass that lowers it.
pub fn check_lowered(module: &Module) -> Result<()> {
    let mut left = None;
    module.walk(|operation| match operation.name() {
        // A cast is mostly a sign of some other operation, which is the one to name.
        CAST => {
            left.get_or_insert(operation);
            Walk::Continue
        }
        "builtin.module" if operation != **module => Walk::Skip,
        name if is_lowered(name) => Walk::Continue,
        _ => {
            left = Some(operation);
            Walk::Stop
        }
    });
    left.map(not_lowered).map_or(Ok(()), Err)
}

pub fn not_lowered(operation: OperationRef) -> Error {
    operation.error("was not lowered to the llvm dialect").with_note(None, advice(operation))
}

fn advice(operation: OperationRef) -> String {
    let name = operation.name();
    let dialect = name.split('.').next().unwrap_or(name);
    let types = operation.operands().chain(operation.results()).map(|value| value.r#type());
    let signature = operation.attribute("function_type").and_then(|attribute| attribute.cast());
    let has_tensors = types.chain(signature).any(|r#type| r#type.to_string().contains("tensor<"));
    let whole_way = has_tensors || ["bufferization", "linalg", "sparse_tensor"].contains(&dialect);
    match pass::lowering_for(name) {
        None if dialect == "tensor" => "`cpu::Pipeline` lowers it".into(),
        None => format!("the compiler's lowering needs a conversion from the dialect `{dialect}`"),
        Some(_) if has_tensors && !["sparse_tensor", "tosa"].contains(&dialect) => {
            "the pass `one-shot-bufferize` lowers its tensors, and `cpu::Pipeline` goes all the way".into()
        }
        Some(pass) if whole_way => format!("the pass `{pass}` lowers it, and `cpu::Pipeline` goes all the way"),
        Some(pass) => format!("the pass `{pass}` lowers it"),
    }
}
