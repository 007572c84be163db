//! Upstream passes as types.

use crate::{assert_fails, count, sample};
use mlirite::{
    Context, Result,
    ir::Module,
    pass::{self, Canonicalize, Cse, GreedySimplifyRegionLevel, PassManager, Registry, SymbolDce, SymbolPrivatize},
};
use std::thread;

#[test]
fn types_and_text_mix() -> Result<()> {
    let context = Context::new();
    let mut module = sample(&context);
    let canonicalize = Canonicalize::new().max_iterations(1).region_simplify(GreedySimplifyRegionLevel::Aggressive);
    let passes =
        PassManager::new().nest("func.func", Cse::new()).add_text("symbol-dce")?.add(canonicalize.max_iterations(2));
    assert_eq!(
        passes.to_string(),
        "builtin.module(func.func(cse),symbol-dce,canonicalize{region-simplify=aggressive max-iterations=2})"
    );
    passes.run(&mut module)?;
    assert_eq!(["func.func", "arith.muli", "arith.xori"].map(|name| count(&module, name)), [2, 1, 0]);
    Ok(())
}

#[test]
fn an_option_reaches_the_pass() -> Result<()> {
    let context = Context::new();
    let mut module = Module::parse(&context, "func.func private @f(index)")?;
    PassManager::from(pass::ConvertFuncToLlvm::new().index_bitwidth(16)).run(&mut module)?;
    assert!(module.to_string().contains("llvm.func @f(i16)"), "{module}");
    Ok(())
}

#[test]
fn text_in_an_option_stays_text() -> Result<()> {
    let context = Context::new();
    let names = ["a b", "a,b", "},symbol-dce,cse{", "it's", "say \"x\"", "{x}", "(", "exclude=a", "é", "a"];
    let function = |name: &&str| format!("func.func @\"{}\"() {{ return }}", name.replace('"', "\\\""));
    let source: String = names.iter().map(function).collect();
    for kept in names.iter().map(|name| vec![*name]).chain([names[..9].to_vec(), Vec::new()]) {
        let mut module = Module::parse(&context, &source)?;
        PassManager::from(SymbolPrivatize::new().exclude(&kept)).add(SymbolDce::new()).run(&mut module)?;
        let expected = Module::parse(&context, &kept.iter().map(function).collect::<String>())?;
        assert_eq!(module.to_string(), expected.to_string());
    }
    for (name, message) in [("'\"", "both kinds of quotation mark"), (" a", "would drop the space")] {
        assert_fails(PassManager::from(SymbolPrivatize::new().exclude([name])).run(&mut sample(&context)), message);
    }
    Ok(())
}

#[test]
fn a_pass_for_functions_nests_itself() -> Result<()> {
    let context = Context::new();
    let mut module = sample(&context);
    PassManager::from(pass::LlvmRequestCWrappers::new()).run(&mut module)?;
    assert_eq!(module.to_string().matches("llvm.emit_c_interface").count(), 3);
    Ok(())
}

#[test]
fn a_failure_names_the_pass_and_has_its_diagnostics() -> Result<()> {
    let context = Context::new();
    let error = PassManager::parse("cse,func.func(symbol-dce),sccp")?.run(&mut sample(&context)).unwrap_err();
    assert_eq!(error.message(), "the pass `symbol-dce` failed");
    assert_eq!(error.diagnostics()[0].position.as_ref().map(|position| position.file.as_str()), Some("sample.mlir"));
    Ok(())
}

#[test]
fn every_pass_runs_or_fails_on_an_empty_module() -> Result<()> {
    let registry = Registry::new();
    // These write to stderr or to a temporary file of their own accord.
    let noisy = [
        "print-ir",
        "print-op-stats",
        "snapshot-op-locations",
        "test-scf-parallel-loop-collapsing",
        "view-op-graph",
        "xegpu-optimize-block-loads",
    ];
    let mut successes = 0;
    for (name, _) in registry.passes().filter(|(name, _)| !noisy.contains(name)) {
        let context = Context::new();
        match registry.parse(name)?.run(&mut Module::new(&context)) {
            Ok(()) => successes += 1,
            Err(error) => assert!(error.message().contains(name), "{name}: {error}"),
        }
    }
    assert!(10 * successes > 8 * registry.passes().count(), "only {successes} ran");
    Ok(())
}

#[test]
fn contexts_on_different_threads_run_passes_at_once() {
    let work = || -> Result<usize> {
        let context = Context::new();
        let mut module = sample(&context);
        PassManager::parse("inline,func.func(cse)")?.run(&mut module)?;
        Ok(count(&module, "arith.muli"))
    };
    let workers: Vec<_> = (0..4).map(|_| thread::spawn(work)).collect();
    workers.into_iter().for_each(|worker| assert_eq!(worker.join().unwrap(), Ok(2)));
}
