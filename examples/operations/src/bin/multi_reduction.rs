//! `vector.multi_reduction` adds each row of a matrix to a running total.

use mlirite::{
    Context, Result, cpu,
    dialect::{
        arith, func,
        vector::{self, CombiningKind, MultiDimReductionOperation},
    },
    ir::{Module, Type},
};

fn main() -> Result<()> {
    let context = Context::new();
    let (module, f32) = (Module::new(&context), Type::f32(&context));
    func::func(
        module.builder(),
        "add_rows",
        [Type::memref([6], f32), Type::memref([2], f32)],
        |b, [matrix, totals]| {
            let start = arith::constant(b, 0usize);
            let flat = vector::load(b, matrix, start, Type::vector([6], f32));
            let rows = vector::shape_cast(b, flat, Type::vector([2, 3], f32));
            let before = vector::load(b, totals, start, Type::vector([2], f32));
            let reduction = MultiDimReductionOperation::at(b).source(rows).acc(before);
            let after = reduction.kind(CombiningKind::Add).reduction_dims([1]).insert(b);
            vector::store(b, after, totals, start);
        },
    );
    println!("{module}");

    let engine = cpu::compile(&module)?;
    let add_rows = engine.function::<(&mut [f32], &mut [f32]), ()>("add_rows")?;
    let mut totals = [100.0, 200.0];
    // SAFETY: the kernel stays within its arguments, whose sizes the call checks.
    unsafe { add_rows.call((&mut [1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &mut totals)) }?;
    println!("{totals:?}");
    assert_eq!(totals, [106.0, 215.0]);
    Ok(())
}
