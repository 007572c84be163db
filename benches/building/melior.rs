//! Compiles a function and calls it.

use melior::{Context, ExecutionEngine, dialect::DialectRegistry, ir::Module, utility};

fn main() {
    let (registry, context) = (DialectRegistry::new(), Context::new());
    utility::register_all_dialects(&registry);
    context.append_dialect_registry(&registry);
    context.load_all_available_dialects();
    utility::register_all_llvm_translations(&context);
    let module = Module::parse(&context, "llvm.func @same(%x: i32) -> i32 { llvm.return %x : i32 }").unwrap();
    let engine = ExecutionEngine::new(&module, 2, &[], false, false);
    // SAFETY: the function has this signature, and touches no memory.
    let same: extern "C" fn(i32) -> i32 = unsafe { std::mem::transmute(engine.lookup("same")) };
    assert_eq!(same(7), 7);
}
