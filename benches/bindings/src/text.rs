//! Parsing, verifying, printing, running a native pipeline and dropping, where the same MLIR does the work on both sides.

use crate::{
    Sizes,
    measure::{self, time},
};

const STAGES: [&str; 5] = ["parse", "verify", "print", "run `canonicalize,cse`", "drop"];
const PIPELINE: &str = "builtin.module(func.func(canonicalize,cse))";

/// Each side returns the seconds of each stage, and the text that the pipeline leaves.
fn ours(context: &mlirite::Context, text: &str) -> ([f64; 5], String) {
    use mlirite::{ir::Module, pass::PassManager};
    let passes = PassManager::parse(PIPELINE).unwrap();
    let (parse, mut module) = time(|| Module::parse(context, text).unwrap());
    // Without a change, verifying again would cost nothing.
    module.set_location(module.location());
    let (verify, ()) = time(|| module.verify().unwrap());
    module.set_location(module.location());
    let (print, _) = time(|| module.to_string());
    let (run, ()) = time(|| passes.run(&mut module).unwrap());
    let result = module.to_string();
    ([parse, verify, print, run, time(|| drop(module)).0], result)
}

fn theirs(context: &melior::Context, text: &str) -> ([f64; 5], String) {
    use melior::{
        ir::{Module, operation::OperationLike},
        pass::PassManager,
        utility::parse_pass_pipeline,
    };
    let passes = PassManager::new(context);
    parse_pass_pipeline(passes.as_operation_pass_manager(), PIPELINE).unwrap();
    let (parse, mut module) = time(|| Module::parse(context, text).unwrap());
    let (verify, ()) = time(|| assert!(module.as_operation().verify()));
    let (print, _) = time(|| module.as_operation().to_string());
    let (run, ()) = time(|| passes.run(&mut module).unwrap());
    let result = module.as_operation().to_string();
    ([parse, verify, print, run, time(|| drop(module)).0], result)
}

pub fn run(sizes: Sizes) {
    melior::utility::register_all_passes();
    let (context, peer) = (mlirite::Context::new(), crate::melior_context());
    let mut rows = STAGES.map(|_| Vec::new());
    for &size in sizes {
        let (text, mut best) = (crate::walk::source(size), [(size, f64::INFINITY, f64::INFINITY); 5]);
        for _ in 0..(400_000 / size).clamp(2, 100) {
            let ((ours, our_text), (theirs, their_text)) = (ours(&context, &text), theirs(&peer, &text));
            assert!(our_text == their_text, "the sides differ");
            for (stage, best) in best.iter_mut().enumerate() {
                *best = (size, best.1.min(ours[stage]), best.2.min(theirs[stage]));
            }
        }
        rows.iter_mut().zip(best).for_each(|(row, best)| row.push(best));
    }
    STAGES.iter().zip(rows).for_each(|(stage, row)| measure::row(stage, "Melior", Some(0.95), &row));
}
