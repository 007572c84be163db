//! Times the `cpu` pipeline beside its peers, checks the results against theirs, and prints rows of ratios.
//!
//! Above 1, mlirite is ahead. The arguments choose sections by name. Each timed call allocates its result, as the peers do.

mod array;
mod indexing;
mod matmul;
mod measure;
mod peer;
mod rows;
mod sparse;
#[path = "../../table.rs"]
mod table;

use mlirite::{
    Context,
    cpu::Pipeline,
    execution::{Compiler, Engine},
    ir::Module,
};
use peer::Peer;

type Section = fn(&mut Peer);

fn main() {
    let sections: [(&str, Section); 6] = [
        ("matmul", matmul::large),
        ("threads", matmul::threads),
        ("small", matmul::small),
        ("rows", rows::run),
        ("indexing", indexing::run),
        ("sparse", sparse::run),
    ];
    let (chosen, mut peer) = (Vec::from_iter(std::env::args().skip(1)), Peer::start());
    for (name, run) in sections {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            run(&mut peer);
        }
    }
}

fn compile(text: &str, threads: usize) -> Engine {
    let context = Context::new();
    let module = Module::parse(&context, text).unwrap();
    Compiler::new().lowering(Pipeline::new()).threads(threads).jit(&module).unwrap()
}
