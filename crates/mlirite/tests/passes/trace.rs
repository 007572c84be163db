//! Printing, timing and statistics.

use crate::{assert_fails, sample};
use mlirite::{
    Context, Result,
    pass::{self, PassManager, Trace},
};
use std::collections::BTreeMap;

/// Runs a pipeline, and returns the heading and the first line of each dump.
fn dumps(text: &str, configure: impl for<'w> FnOnce(Trace<'w>) -> Trace<'w>) -> Vec<String> {
    let (context, mut output) = (Context::new(), Vec::new());
    let passes = PassManager::parse(text).unwrap();
    let _ = passes.run_traced(&mut sample(&context), &mut configure(Trace::printing_to(&mut output)));
    let output = String::from_utf8(output).unwrap();
    let start = |dump: &str| dump.replace(" //----- //\n", ": ").split(['%', '{', '\n']).next().unwrap().trim().into();
    output.split("// -----// IR Dump ").skip(1).map(start).collect()
}

#[test]
fn the_ir_is_printed_around_the_chosen_passes() {
    assert_eq!(dumps("cse,sccp", |trace| trace), ["After CSE (cse): module", "After SCCP (sccp): module"]);
    assert_eq!(
        dumps("cse,sccp", |trace| trace.before(|name| name == "sccp").after(|_| false)),
        ["Before SCCP (sccp): module"]
    );
    assert_eq!(
        dumps("func.func(cse,cse)", |trace| trace.only_changes(true)),
        ["After CSE (cse): func.func @first(", "After CSE (cse): func.func @second("]
    );
    assert_eq!(
        dumps("cse,func.func(symbol-dce)", |trace| trace.only_failures(true).whole_module(true)),
        ["After SymbolDCE Failed (symbol-dce): module"]
    );
}

#[test]
fn each_pass_is_recorded() -> Result<()> {
    let (context, mut trace) = (Context::new(), Trace::new());
    let passes = PassManager::parse("func.func(cse),symbol-dce")?.add(pass::from_fn(|_| Ok(())).named("idle"));
    passes.run_traced(&mut sample(&context), &mut trace)?;
    let summary: Vec<_> = trace.records().iter().map(|record| (record.name.as_str(), record.operations)).collect();
    assert_eq!(summary, [("cse", 10), ("symbol-dce", 8), ("idle", 8)]);
    assert_eq!(trace.records()[0].changes, BTreeMap::from([("arith.muli".into(), -2)]));
    assert!(format!("{trace:#}").contains("10       -2  func.func > cse\n"), "{trace:#}");
    assert!(format!("{trace:#}").contains("-1    func.return\n"), "{trace:#}");
    Ok(())
}

#[test]
fn a_full_output_is_an_error() -> Result<()> {
    let context = Context::new();
    let mut small = [0; 8];
    let mut trace = Trace::printing_to(&mut small[..]);
    assert_fails(PassManager::parse("cse")?.run_traced(&mut sample(&context), &mut trace), "cannot write the IR");
    Ok(())
}
