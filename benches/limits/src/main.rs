//! Prints how edits scale from 100,000 operations to a million, and the scanner's share of parsing.

#[path = "../../table.rs"]
mod table;
#[path = "../../../crates/mlirite/src/ir/text.rs"]
mod text;

use cpu_time::ThreadTime;
use mlirite::{
    Context, Error, Position, Result,
    dialect::arith,
    ir::{Module, NESTING_LIMIT, OperationRef, PrintOptions},
};
use std::hint::black_box;

/// Returns the least CPU time of several runs, in milliseconds. Only `work` is timed.
fn milliseconds<T, R>(prepare: impl Fn() -> T, work: impl Fn(&mut T) -> R) -> f64 {
    let run = |_| {
        let mut input = prepare();
        let start = ThreadTime::now();
        let _result = black_box(work(&mut input));
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..5).map(run).fold(f64::MAX, f64::min)
}

/// Returns a constant and a chain of sums, beside a second module, without which dropping takes a short cut.
fn chain(context: &Context, count: usize) -> [Module<'_>; 2] {
    let module = Module::new(context);
    let one = arith::constant(module.builder(), 1);
    (1..count).fold(one, |sum, _| arith::addi(module.builder(), sum, one));
    [module, Module::new(context)]
}

fn replace(sum: OperationRef) {
    let product = arith::muli(mlirite::Builder::before(sum), sum.operand(0), sum.operand(1));
    sum.replace(product).unwrap();
}

fn scaling(context: &Context) {
    let edits: [(&str, fn(&Module)); 5] = [
        ("erase", |module| module.body().operations().rev().for_each(|operation| operation.erase().unwrap())),
        ("replace", |module| module.body().operations().skip(1).for_each(replace)),
        ("walk", |module| _ = module.walk(|operation| _ = black_box(operation.operands().len()))),
        ("drop each before its user", |module| module.body().operations().for_each(|it| drop(it.detach()))),
        ("verify", |module| module.verify().unwrap()),
    ];
    for (name, edit) in edits {
        let [small, large] =
            [100_000, 1_000_000].map(|count| milliseconds(|| chain(context, count), |it| edit(&it[0])));
        let (work, times) = (format!("a million operations: {name}"), format!("{large:.1} ms"));
        table::row(&work, "ten times 100,000", None, &[10.0 * small / large], &times);
    }
}

fn scanning(context: &Context) {
    let function = |index| {
        format!(
            "// Scales a matrix.
func.func @f{index}(%m: memref<?x8xf32>, %n: index, %x: f32) {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %n step %one {{
    %a = memref.load %m[%i, %one] : memref<?x8xf32>
    %b = arith.mulf %a, %x : f32
    memref.store %b, %m[%i, %one] : memref<?x8xf32>
  }}
  return
}}\n"
        )
    };
    let loops: String = (0..5000).map(function).collect();
    let printed = |options| Module::parse(context, &loops).unwrap().to_text(&options);
    let constant = |data: String| format!("arith.constant dense<{data}> : tensor<500000xf32>");
    let texts = [
        ("sums", chain(context, 50_000)[0].to_string()),
        ("generic form", printed(PrintOptions { generic: true, ..Default::default() })),
        ("with locations", printed(PrintOptions { locations: true, ..Default::default() })),
        ("loops", loops),
        ("numbers", constant(format!("{:?}", Vec::from_iter((0..500_000).map(|at| at as f32 - 0.5))))),
        ("hexadecimal", constant(format!("\"0x{}\"", String::from_iter((0..500_000).map(|at| format!("{at:08X}")))))),
    ];
    for (name, text) in texts {
        let parse = milliseconds(|| (), |()| drop(Module::parse(&Context::new(), &text).unwrap()));
        let scan = milliseconds(|| (), |()| text::prepare(black_box(&text), name).unwrap().len());
        let (work, time) = (format!("parse with the scan for nesting: {name}"), format!("{parse:.1} ms"));
        table::row(&work, "the same without it", None, &[1.0 - scan / parse], &time);
    }
}

fn main() {
    let context = Context::new();
    scanning(&context);
    scaling(&context);
}
