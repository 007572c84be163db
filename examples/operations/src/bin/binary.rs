//! `sparse_tensor.binary` joins two sparse vectors: `x * y` where both have an element, else `x + x` or `-y`.

use mlirite::{
    Context, Result, cpu,
    dialect::{arith, func, linalg, sparse_tensor, tensor},
    execution::{SparseVector, SparseVectorBuffer},
    ir::{AffineMap, Module, Type},
};

fn main() -> Result<()> {
    let context = Context::new();
    let (module, f64) = (Module::new(&context), Type::f64(&context));
    let sparse = sparse_tensor::Encoding::vector(&context).tensor([6], f64);
    func::func(module.builder(), "join", [sparse, sparse], |b, vectors| {
        let (empty, maps) = (tensor::empty(b, (), sparse), [AffineMap::identity(&context, 1); 3]);
        let joined = linalg::generic(b, vectors, empty, maps, |b, [x, y], _| {
            let both = b.region([f64, f64], |b, [x, y]| _ = sparse_tensor::yield_(b, arith::mulf(b, x, y)));
            let left = b.region(f64, |b, x| _ = sparse_tensor::yield_(b, arith::addf(b, x, x)));
            let right = b.region(f64, |b, y| _ = sparse_tensor::yield_(b, arith::negf(b, y)));
            let binary = sparse_tensor::BinaryOperation::at(b).output(f64).x(x).y(y);
            binary.overlap_region(both).left_region(left).right_region(right).insert(b)
        });
        joined.results()
    });
    println!("{module}");

    let engine = cpu::compile(&module)?;
    let join = engine.function::<(SparseVector<f64>, SparseVector<f64>), SparseVectorBuffer<f64>>("join")?;
    let x = SparseVector::new(6, &[0, 2, 4], &[1.0, 2.0, 3.0])?;
    let y = SparseVector::new(6, &[2, 3, 4], &[10.0, 20.0, 30.0])?;
    // SAFETY: the kernel reads only its arguments, which were validated above.
    let joined = unsafe { join.call((x, y)) }?;
    println!("{:?} at {:?}", joined.view().values(), joined.view().coordinates());
    assert_eq!(joined.view(), SparseVector::new(6, &[0, 2, 3, 4], &[2.0, 20.0, -20.0, 90.0])?);
    Ok(())
}
