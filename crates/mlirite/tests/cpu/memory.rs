//! How much memory kernels hold, counted by standing in for `malloc` and `free`.

use mlirite::{
    Context,
    cpu::Pipeline,
    execution::{Buffer, Compiler, Engine, View},
    ir::Module,
};
use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

unsafe extern "C" {
    fn malloc(size: usize) -> *mut u8;
    fn free(allocation: *mut u8);
}

#[derive(Default)]
struct Heap {
    sizes: HashMap<usize, usize>,
    peak: usize,
}

impl Heap {
    /// Forgets the result of a call, which Rust frees, and returns the most that the call held beside it.
    fn settle(&mut self) -> usize {
        assert_eq!(self.sizes.len(), 1, "only the result outlives the call");
        std::mem::take(&mut self.peak) - self.sizes.drain().map(|(_, size)| size).sum::<usize>()
    }
}

fn compile(text: &str) -> (Engine, Arc<Mutex<Heap>>) {
    let heap = Arc::new(Mutex::new(Heap::default()));
    let (taking, giving) = (heap.clone(), heap.clone());
    let allocate = move |size: u64| {
        let (allocation, mut heap) = (unsafe { malloc(size as usize) }, taking.lock().unwrap());
        heap.sizes.insert(allocation.addr(), size as usize);
        heap.peak = heap.peak.max(heap.sizes.values().sum());
        allocation
    };
    let release = move |allocation: *mut u8| {
        assert!(allocation.is_null() || giving.lock().unwrap().sizes.remove(&allocation.addr()).is_some());
        unsafe { free(allocation) }
    };
    let context = Context::new();
    let compiler = Compiler::new().lowering(Pipeline::new()).threads(4).bind("malloc", allocate).bind("free", release);
    (compiler.jit(&Module::parse(&context, text).unwrap()).unwrap(), heap)
}

const KERNELS: &str = "
    !t = tensor<?x?xf32>
    func.func private @zeros(%a: !t) -> !t {
      %c0 = arith.constant 0 : index
      %n = tensor.dim %a, %c0 : !t
      %zero = arith.constant 0.0 : f32
      %r = tensor.splat %zero[%n, %n] : !t
      return %r : !t
    }
    func.func @square(%a: !t) -> !t {
      %c = func.call @zeros(%a) : (!t) -> !t
      %r = linalg.matmul ins(%a, %a : !t, !t) outs(%c : !t) -> !t
      return %r : !t
    }
    func.func @power(%a: !t) -> !t {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c9 = arith.constant 9 : index
      %r = scf.for %i = %c0 to %c9 step %c1 iter_args(%x = %a) -> !t {
        %y = func.call @square(%x) : (!t) -> !t
        scf.yield %y : !t
      }
      return %r : !t
    }
    func.func @fused(%a: !t) -> !t {
      %b = math.exp %a : !t
      %c = arith.mulf %b, %b : !t
      %d = math.absf %a : !t
      %e = arith.addf %c, %d : !t
      %r = arith.mulf %e, %d : !t
      return %r : !t
    }";

#[test]
fn kernels_hold_little_beside_their_result() {
    let (engine, heap) = compile(KERNELS);
    let extra = |name, side: usize| {
        let (function, data) = (engine.function::<View<f32, 2>, Buffer<f32>>(name).unwrap(), vec![0.0; side * side]);
        let _result = unsafe { function.call(View::new(&data, [side, side]).unwrap()) }.unwrap();
        heap.lock().unwrap().settle() as f64 / size_of_val(&data[..]) as f64
    };
    for side in [64, 257, 700] {
        assert!(extra("square", side) < 2.0, "a product needs less than its inputs take");
        assert!(extra("power", side) < 4.0, "a loop frees what it no longer carries");
    }
    assert!(extra("fused", 700) < 0.1, "a temporary of fused operations is a block of rows");
    (0..10_000).for_each(|_| _ = extra("power", 2));
}
