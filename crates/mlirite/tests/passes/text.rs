//! Pipeline text.

use crate::{assert_fails, count, sample};
use mlirite::{
    Context, Result,
    pass::{PassManager, Registry},
};

#[test]
fn the_module_around_a_pipeline_is_optional() -> Result<()> {
    let context = Context::new();
    for text in
        ["func.func(cse),symbol-dce", " builtin.module (\n func.func( cse ) ,\n symbol-dce{} ) ", "any(cse),symbol-dce"]
    {
        let mut module = sample(&context);
        PassManager::parse(text)?.run(&mut module)?;
        assert_eq!((count(&module, "arith.muli"), count(&module, "func.func")), (2, 2), "{text}");
    }
    Ok(())
}

#[test]
fn a_pipeline_prints_as_text_that_reads_back() -> Result<()> {
    for text in [
        "builtin.module()",
        "builtin.module(builtin.module(cse))",
        "builtin.module(cse,builtin.module(func.func(cse,sccp),cse),any(cse),any(sccp))",
        "builtin.module(symbol-privatize{exclude={a,\"b, c\",'\"'}},canonicalize{top-down=false max-iterations=-1})",
        "builtin.module(inline{default-pipeline=\"cse,canonicalize{max-iterations=1}\" op-pipelines={\"func.func(cse)\"}})",
    ] {
        assert_eq!(PassManager::parse(text)?.to_string(), text);
    }
    assert_eq!(
        PassManager::parse("canonicalize{top-down max-iterations=0x10}")?.to_string(),
        "builtin.module(canonicalize{top-down=true max-iterations=16})"
    );
    Ok(())
}

#[test]
fn mistakes_in_text_are_named() {
    for (text, message) in [
        ("canonicalise", "there is no pass `canonicalise`; did you mean `canonicalize`?"),
        ("cse,", "a pass's name is missing"),
        ("cse sccp", "a comma is missing in `cse sccp`"),
        ("func.func(cse)sccp", "a comma is missing"),
        ("func.func(cse", "a `)` is missing"),
        ("cse)", "unexpected `)`"),
        ("canonicalize{top-down", "a `}` is missing"),
        ("canonicalize{topdown}", "no option `topdown`; did you mean `top-down`?"),
        ("canonicalize{top-down=yes}", "in the option `top-down` of `canonicalize`: `yes` is not `true` or `false`"),
        ("canonicalize{max-iterations=many}", "`many` is not an integer"),
        ("inline{max-iterations=-1}", "`-1` is not an integer from 0 to 4294967295"),
        ("canonicalize{region-simplify=most}", "is not one of `disabled`, `normal`, `aggressive`"),
        ("inline{default-pipeline=nonsense}", "there is no pass `nonsense`"),
        ("inline{default-pipeline=convert-func-to-llvm}", "runs on `builtin.module`"),
        ("inline{op-pipelines=cse}", "does not name its operation"),
        ("inline{default-pipeline='print-ir{label=\"},sccp,print-ir{label=\"}'}", "cannot take the brace"),
    ] {
        assert_fails(PassManager::parse(text), message);
    }
}

#[test]
fn values_that_mlir_would_crash_on_are_refused() {
    for (text, message) in [
        ("convert-func-to-llvm{index-bitwidth=16777216}", "from 0 to 16777215"),
        ("affine-loop-tile{tile-sizes=4,0}", "`0` is not an integer from 1"),
        ("linalg-block-pack-matmul{block-factors=4,0,4}", "`0` is not an integer from 1"),
        ("linalg-block-pack-matmul{mnk-order=0,1,01}", "three values that differ"),
        ("linalg-block-pack-matmul{mnk-order=0,1,2 mnk-order=0,1,2}", "three values that differ"),
        ("linalg-block-pack-matmul{mnk-padded-multiples=8}", "must be three values"),
        ("nvvm-attach-target{chip=\"\"}", "is not a name"),
        ("one-shot-bufferize{analysis-heuristic=best}", "is not one of `bottom-up`"),
    ] {
        let is_enabled = Registry::new().passes().any(|(name, _)| text.starts_with(&format!("{name}{{")));
        assert_fails(PassManager::parse(text), if is_enabled { message } else { "needs mlirite's feature" });
    }
}

#[test]
#[cfg(not(feature = "spirv"))]
fn a_disabled_pass_names_its_features() {
    assert_fails(PassManager::parse("convert-arith-to-spirv"), "needs mlirite's feature `arith` and `spirv`");
}

#[test]
fn deep_nesting_is_refused() -> Result<()> {
    for (opening, closing) in [("any(", ")"), ("inline{default-pipeline=", "}")] {
        let text = opening.repeat(100_000) + "cse" + &closing.repeat(100_000);
        assert_fails(PassManager::parse(&text), "the limit of 32");
    }
    let context = Context::new();
    let passes = (0..33).fold(PassManager::parse("cse")?, |inner, _| PassManager::new().nest("any", inner));
    assert_fails(passes.run(&mut sample(&context)), "the limit of 32");
    Ok(())
}

#[test]
fn a_pipeline_in_the_wrong_place_is_refused_before_anything_runs() -> Result<()> {
    let context = Context::new();
    let mut module = sample(&context);
    for (text, message) in [
        ("cse,func.fnuc(cse)", "under `func.fnuc`: there is no such operation"),
        ("cse,func.func(convert-func-to-llvm)", "runs on `builtin.module`, not under `func.func`"),
    ] {
        assert_fails(PassManager::parse(text)?.run(&mut module), message);
        assert_eq!(count(&module, "arith.muli"), 4);
    }
    Ok(())
}

#[test]
fn pipelines_in_options_run() -> Result<()> {
    let context = Context::new();
    for text in ["composite-fixed-point-pass{pipeline=cse,symbol-dce}", "inline{op-pipelines=func.func(cse)}"] {
        let mut module = sample(&context);
        PassManager::parse(text)?.run(&mut module)?;
        assert_eq!(count(&module, "arith.muli"), 2, "{text}");
    }
    Ok(())
}

#[test]
#[cfg(feature = "transform")]
fn scripts_need_trust_wherever_they_hide() -> Result<()> {
    let context = Context::new();
    for text in [
        "transform-interpreter",
        "any(transform-preload-library{transform-library-paths=library.mlir})",
        "inline{default-pipeline=transform-interpreter}",
        "inline{op-pipelines=func.func(cse),llvm.func(transform-interpreter)}",
        "composite-fixed-point-pass{pipeline=inline{default-pipeline=transform-interpreter}}",
    ] {
        assert_fails(PassManager::parse(text)?.run(&mut sample(&context)), "needs the unsafe `trust`");
    }
    Ok(())
}

#[test]
#[should_panic = "cannot name a pass"]
fn a_name_must_fit_in_text() {
    let _ = Registry::new().add("a,b", "", PassManager::new());
}
