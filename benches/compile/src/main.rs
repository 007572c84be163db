//! Times compiling many functions, loading them from a warm cache, running them, and calling a scalar function.
//!
//! The arguments are the number of functions and of rounds.

mod contenders;
mod programs;
#[path = "../../table.rs"]
mod table;

use contenders::Compiled;
use mlirite::{Context, execution::Compiler, ir::Module};
use std::{env, error::Error, hint::black_box, mem, time::Instant};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let number = |index, default| env::args().nth(index).map_or(Ok(default), |text| text.parse());
    let (count, rounds) = (number(1, 1000)?, number(2, 2)?);
    scalar_call()?;
    for (name, text) in [("folds", programs::folds(count)), ("call graph", programs::call_graph(count))] {
        many_functions(name, &text, count, rounds)?;
    }
    Ok(())
}

fn many_functions(program: &str, text: &str, count: usize, rounds: usize) -> Result<()> {
    let directory = tempfile::tempdir()?;
    let mut best: [Option<Compiled>; 4] = Default::default();
    for round in 0..rounds {
        let cached = || Compiler::new().cache(directory.path().join(format!("cache{round}")));
        let results = [
            contenders::ours(text, count, cached())?,
            contenders::ours(text, count, cached())?,
            contenders::melior(text, count)?,
            contenders::tools(text, count, directory.path())?,
        ];
        for (best, result) in best.iter_mut().zip(results) {
            *best = best.take().filter(|best| best.time < result.time).or(Some(result));
        }
    }
    let all = best.map(|best| best.expect("there is at least one round"));
    let [cold, warm, melior, tools] = all.each_ref().map(|compiled| compiled.time.as_secs_f64());
    let row = |verb: &str, [ours, melior, tools]: [f64; 3], target| {
        let (work, time) = (format!("{verb} {count} functions at O2: {program}"), format!("{:.1} ms", ours * 1e3));
        table::row(&work, "Melior's engine, upstream's tools", Some(target), &[melior / ours, tools / ours], &time);
    };
    row("compile", [cold, melior, tools], 1.7);
    row("load from a warm cache", [warm, melior, tools], 20.0);

    let data: Vec<i64> = (0..1000).map(|index| index * 3).collect();
    let mut times = [f64::MAX; 4];
    for _ in 0..200 {
        let mut answers = Vec::new();
        for (compiled, best) in all.iter().zip(&mut times) {
            let start = Instant::now();
            answers.push(run(compiled, &data));
            *best = best.min(start.elapsed().as_secs_f64());
        }
        assert!(answers.iter().all(|answer| *answer == answers[0]), "the contenders disagree");
    }
    row("run", [times[0], times[2], times[3]], 0.95);
    Ok(())
}

fn run(compiled: &Compiled, data: &[i64]) -> Vec<i64> {
    type Unpacked = extern "C" fn(*const i64, *const i64, usize, usize, usize, i64) -> i64;
    // SAFETY: each function takes a memref that it only reads, and a number.
    let call = |address: &*const ()| unsafe { mem::transmute::<*const (), Unpacked>(*address) }(data.as_ptr(), data.as_ptr(), 0, data.len(), 1, 7);
    compiled.functions.iter().map(call).collect()
}

fn scalar_call() -> Result<()> {
    const CALLS: i64 = 1_000_000;
    let context = Context::new();
    let text = "func.func @add(%a: i64, %b: i64) -> i64 { %sum = arith.addi %a, %b : i64 return %sum : i64 }";
    let engine = Compiler::new().jit(&Module::parse(&context, text)?)?;
    let typed = black_box(engine.function::<(i64, i64), i64>("add")?);
    // SAFETY: that is its type, and the engine outlives it.
    let plain = black_box(unsafe { mem::transmute::<*const (), extern "C" fn(i64, i64) -> i64>(typed.address()) });
    fn nanoseconds(add: impl Fn(i64, i64) -> i64) -> f64 {
        let start = Instant::now();
        assert_eq!((0..CALLS).fold(0, add), CALLS * (CALLS - 1) / 2);
        start.elapsed().as_secs_f64() * 1e9 / CALLS as f64
    }
    let [mut ours, mut theirs] = [f64::MAX; 2];
    for _ in 0..100 {
        // SAFETY: adding is defined for all arguments.
        ours = ours.min(nanoseconds(|a, b| unsafe { typed.call((a, b)) }.expect("adding does not fail")));
        theirs = theirs.min(nanoseconds(|a, b| plain(a, b)));
    }
    let times = format!("{ours:.1} ns, the pointer {theirs:.1}");
    table::row("call a scalar function", "a plain pointer, plus 2 ns", Some(1.0), &[(theirs + 2.0) / ours], &times);
    Ok(())
}
