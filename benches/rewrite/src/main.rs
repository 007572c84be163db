//! Times `x * 2` to `x + x` in mlirite's greedy driver and, through Melior, in MLIR's. Above 1, mlirite is ahead.
//!
//! Both fold, merge constants and remove dead code. mlirite's time includes verifying the result, which MLIR's driver
//! does not do. It also verifies its input, unless that has just been parsed or left a pass: each row's second ratio
//! includes that. The arguments are the sizes, in operations.

#[path = "../../table.rs"]
mod table;

use std::{env, fmt::Write};

/// Reads the thread's CPU clock, which other programs disturb less than the wall's. Both drivers use one thread.
fn thread_seconds() -> f64 {
    cpu_time::ThreadTime::now().as_duration().as_secs_f64()
}

/// A function that is one chain of operations, in which every so many is a product with two.
fn program(size: usize, period: usize) -> String {
    let mut text = String::from("func.func @f(%v0: i64, %y: i64) -> i64 {\n%two = arith.constant 2 : i64\n");
    for index in 1..=size {
        let (name, operand) = match index % period {
            0 => ("muli", "%two"),
            rest => (["muli", "xori"][rest % 2], "%y"),
        };
        writeln!(text, "%v{index} = arith.{name} %v{}, {operand} : i64", index - 1).unwrap();
    }
    text + &format!("return %v{size} : i64\n}}")
}

/// Returns the seconds that the driver takes without and with verifying its input, and its result if that is asked for.
fn with_mlirite(text: &str, prints: bool) -> ([f64; 2], Option<String>) {
    use mlirite::{
        Context,
        dialect::arith::{self, MulIOperationRef},
        ir::Module,
        rewrite::Patterns,
    };
    let context = Context::new();
    let module = Module::parse(&context, text).unwrap();
    // After an edit, the parser's verification no longer counts.
    module.set_location(module.location());
    let patterns = Patterns::new().with(|product: MulIOperationRef, b| {
        (product.rhs().constant() == Some(2)).then(|| arith::addi(b, product.lhs(), product.lhs()))
    });
    let start = thread_seconds();
    module.verify().unwrap();
    let verified = thread_seconds();
    patterns.apply(&module).unwrap();
    ([verified, start].map(|start| thread_seconds() - start), prints.then(|| module.to_string()))
}

/// The lean driver goes from the top down and leaves regions alone, as mlirite's nearly does.
fn with_melior(text: &str, prints: bool, is_lean: bool) -> (f64, Option<String>) {
    use melior::{
        Context, GreedyRewriteDriverConfig, GreedySimplifyRegionLevel, PatternRewriter, RewritePatternSet,
        dialect::arith,
        ir::{
            Module, OperationRef,
            attribute::IntegerAttribute,
            operation::{OperationLike, OperationResult},
        },
    };
    let context = Context::new();
    let registry = melior::dialect::DialectRegistry::new();
    melior::utility::register_all_dialects(&registry);
    context.append_dialect_registry(&registry);
    let module = Module::parse(&context, text).unwrap();
    let is_two = |operation: OperationRef| {
        let value = || IntegerAttribute::try_from(operation.attribute("value").ok()?).ok();
        operation.name().as_string_ref().as_str() == Ok("arith.constant") && value().is_some_and(|it| it.value() == 2)
    };
    let patterns = RewritePatternSet::new(&context);
    patterns.add(melior::create_op_rewrite_pattern(
        "arith.muli",
        1,
        &context,
        move |_, product, rewriter| {
            // SAFETY: MLIR passes a live operation and a live rewriter.
            let (product, rewriter) = unsafe { (OperationRef::from_raw(product), PatternRewriter::from_raw(rewriter)) };
            let (lhs, rhs) = (product.operand(0).unwrap(), product.operand(1).unwrap());
            if !OperationResult::try_from(rhs).is_ok_and(|rhs| is_two(rhs.owner())) {
                return false;
            }
            let rewriter = rewriter.as_rewriter_base();
            rewriter.replace_op_with_operation(product, rewriter.insert(arith::addi(lhs, lhs, product.location())));
            true
        },
        &[],
    ));
    let (patterns, configuration) = (patterns.freeze(), GreedyRewriteDriverConfig::new());
    if is_lean {
        configuration.set_use_top_down_traversal(true);
        configuration.set_region_simplification_level(GreedySimplifyRegionLevel::Disabled);
    }
    let start = thread_seconds();
    melior::apply_patterns_and_fold_greedily(&module, patterns, &configuration).unwrap();
    (thread_seconds() - start, prints.then(|| module.as_operation().to_string()))
}

fn main() {
    let mut sizes: Vec<usize> = env::args().skip(1).map(|size| size.parse().expect("a size is a number")).collect();
    if sizes.is_empty() {
        sizes = vec![100_000, 1_000_000];
    }
    for (period, share) in [(1, "all"), (10, "1 in 10")] {
        for &size in &sizes {
            let (text, mut best) = (program(size, period), [f64::INFINITY; 4]);
            for round in 0..(500_000 / size).clamp(2, 10) {
                let ([ours, unverified], result) = with_mlirite(&text, round == 0);
                let [(default, first), (lean, second)] =
                    [false, true].map(|is_lean| with_melior(&text, round == 0, is_lean));
                if let [Some(result), Some(first), Some(second)] = [result, first, second] {
                    assert!([first, second].iter().all(|theirs| theirs.trim() == result.trim()), "the IR differs");
                    assert_eq!(result.matches("arith.addi").count(), size / period);
                }
                best.iter_mut().zip([ours, unverified, default, lean]).for_each(|(best, time)| *best = best.min(time));
            }
            let [ours, unverified, default, lean] = best;
            let (work, cost) = (format!("rewrite {share} of {size} operations"), ours / size as f64 * 1e9);
            let target = (size >= 1_000_000).then_some(1.0);
            for (peer, theirs) in [("Melior", default), ("Melior, top-down with no region passes", lean)] {
                table::row(&work, peer, target, &[theirs / ours, theirs / unverified], &format!("{cost:.0} ns"));
            }
        }
    }
}
