//! Builds a function, verifies it and prints it.

use mlirite::{
    Context,
    dialect::{arith, func},
    ir::{Module, Type},
};

fn main() -> mlirite::Result<()> {
    let context = Context::new();
    let (module, i32) = (Module::new(&context), Type::i32(&context));
    func::func(module.builder(), "add", [i32, i32], |b, [x, y]| arith::addi(b, x, y));
    module.verify()?;
    assert!(module.to_string().contains("arith.addi"));
    Ok(())
}
