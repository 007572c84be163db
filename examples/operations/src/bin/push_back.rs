//! `sparse_tensor.push_back` appends to a buffer, and doubles its capacity when it is full.

use mlirite::{
    Context, Result, cpu,
    dialect::{arith, func, memref, sparse_tensor::PushBackOperation},
    execution::Buffer,
    ir::{Module, Type},
};

fn main() -> Result<()> {
    let context = Context::new();
    let (module, f64) = (Module::new(&context), Type::f64(&context));
    func::func(module.builder(), "push", [f64, f64, Type::index(&context)], |b, [first, second, count]| {
        let (zero, one) = (arith::constant(b, 0usize), arith::constant(b, 1usize));
        let empty = memref::alloc(b, one, (), Type::memref([None], f64));
        let once = PushBackOperation::at(b).cur_size(zero).in_buffer(empty).value(first).inbounds(true).insert(b);
        let again = PushBackOperation::at(b).cur_size(once.new_size()).in_buffer(once.out_buffer());
        again.value(second).n(count).insert(b).results()
    });
    println!("{module}");

    let engine = cpu::compile(&module)?;
    let push = engine.function::<(f64, f64, usize), (Buffer<f64>, usize)>("push")?;
    // SAFETY: the first element fits in the buffer, as `inbounds` promises.
    let (buffer, size) = unsafe { push.call((1.5, 2.5, 3)) }?;
    println!("{:?}", &buffer[..size]);
    assert_eq!(buffer[..size], [1.5, 2.5, 2.5, 2.5]);
    Ok(())
}
