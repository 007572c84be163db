//! `tensor.scatter` writes three numbers into a vector, at the places that a tensor of indices names.

use mlirite::{
    Context, Result, cpu,
    dialect::{func, tensor::ScatterOperation},
    execution::{Buffer, View},
    ir::{Module, Type},
};

fn main() -> Result<()> {
    let context = Context::new();
    let (module, i32) = (Module::new(&context), Type::i32(&context));
    let inputs = [Type::tensor([3], i32), Type::tensor([6], i32), Type::tensor([3, 1], Type::index(&context))];
    func::func(module.builder(), "scatter", inputs, |b, [source, dest, indices]| {
        let scatter = ScatterOperation::at(b).result(dest.r#type()).source(source).dest(dest).indices(indices);
        scatter.scatter_dims([0]).unique(true).insert(b)
    });
    println!("{module}");

    let engine = cpu::compile(&module)?;
    let scatter = engine.function::<(&[i32], &[i32], View<usize, 2>), Buffer<i32>>("scatter")?;
    // SAFETY: the kernel checks its indices.
    let result = unsafe { scatter.call((&[10, 20, 30], &[1, 2, 3, 4, 5, 6], View::new(&[5, 0, 3], [3, 1])?)) }?;
    println!("{:?}", &*result);
    assert_eq!(*result, [20, 2, 3, 30, 5, 10]);
    Ok(())
}
