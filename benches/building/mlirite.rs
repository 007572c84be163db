//! Compiles a function and calls it.

use mlirite::{Context, execution::Compiler, ir::Module};

fn main() -> mlirite::Result<()> {
    let context = Context::new();
    let module = Module::parse(&context, "llvm.func @same(%x: i32) -> i32 { llvm.return %x : i32 }")?;
    let engine = Compiler::new().jit(&module)?;
    // SAFETY: the function touches no memory.
    assert_eq!(unsafe { engine.function::<i32, i32>("same")?.call(7) }?, 7);
    Ok(())
}
