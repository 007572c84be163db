//! `vector.insert_strided_slice` puts a short vector into a longer one.

use mlirite::{
    Context, Result, cpu,
    dialect::{
        arith, func,
        vector::{self, InsertStridedSliceOperation},
    },
    ir::{Module, Type},
};

fn main() -> Result<()> {
    let context = Context::new();
    let (module, f32) = (Module::new(&context), Type::f32(&context));
    func::func(module.builder(), "insert", [Type::memref([2], f32), Type::memref([5], f32)], |b, [short, long]| {
        let start = arith::constant(b, 0usize);
        let slice = vector::load(b, short, start, Type::vector([2], f32));
        let whole = vector::load(b, long, start, Type::vector([5], f32));
        let result = InsertStridedSliceOperation::at(b).source(slice).dest(whole).offsets([2]).strides([1]).insert(b);
        vector::store(b, result, long, start);
    });
    println!("{module}");

    let engine = cpu::compile(&module)?;
    let insert = engine.function::<(&mut [f32], &mut [f32]), ()>("insert")?;
    let mut numbers = [1.0, 2.0, 3.0, 4.0, 5.0];
    // SAFETY: the kernel stays within its arguments, whose sizes the call checks.
    unsafe { insert.call((&mut [30.0, 40.0], &mut numbers)) }?;
    println!("{numbers:?}");
    assert_eq!(numbers, [1.0, 2.0, 30.0, 40.0, 5.0]);
    Ok(())
}
