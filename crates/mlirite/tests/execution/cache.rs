use crate::{ADD, assert_error, jit_with};
use mlirite::{
    Context, Result,
    execution::{Compiler, Format, Lowering, Optimization, Standard, Target},
    ir::Module,
};
use std::{cell::RefCell, fs, path::Path};

/// Compiles and calls `@add`, and returns its result with the stages that ran.
fn stages(directory: &Path, text: &str, set: impl FnOnce(Compiler) -> Compiler) -> Result<(i32, String)> {
    let stages = RefCell::new(Vec::new());
    let engine =
        jit_with(set(Compiler::new().cache(directory).on_stage(|stage| stages.borrow_mut().push(stage))), text)?;
    let sum = unsafe { engine.function::<(i32, i32), i32>("add")?.call((5, 3)) }?;
    Ok((sum, stages.into_inner().join(", ")))
}

#[test]
fn a_hit_needs_the_same_module_and_settings() -> Result<()> {
    let directory = tempfile::tempdir().unwrap();
    let cache = &directory.path().join("new/cache");
    let settings: [fn(Compiler) -> Compiler; 5] = [
        |compiler| compiler,
        |compiler| compiler.optimization(Optimization::O1),
        |compiler| compiler.line_tables(true),
        |compiler| compiler.target(Target::new("", "", "").unwrap()),
        |compiler| compiler.bind("printI64", |_: i64| ()),
    ];
    for set in settings {
        assert!(stages(cache, ADD, set)?.1.contains("generating"));
        assert_eq!(stages(cache, ADD, set)?, (8, "loading".into()));
    }
    assert_eq!(stages(cache, &ADD.replace("addi", "subi"), settings[0])?.0, 2);
    let context = Context::new();
    let module = Module::parse_named(&context, ADD, "test.mlir")?;
    for format in [Format::LlvmIr, Format::Object, Format::LlvmIr] {
        assert_eq!(Compiler::new().cache(cache).emit(&module, format)?, Compiler::new().emit(&module, format)?);
    }
    assert_eq!(fs::read_dir(cache).unwrap().count(), 8);
    Ok(())
}

#[test]
fn a_lowering_with_no_fingerprint_is_keyed_by_what_it_gives() -> Result<()> {
    let directory = tempfile::tempdir().unwrap();
    let run = |operation: &'static str| {
        let replace = move |module: &mut Module, target: &Target| {
            *module = Module::parse(module.context(), &ADD.replace("addi", operation))?;
            Standard.lower(module, target)
        };
        stages(directory.path(), ADD, |compiler| compiler.lowering(replace))
    };
    assert_eq!([run("muli")?.0, run("subi")?.0], [15, 2]);
    assert_eq!(run("muli")?, (15, "lowering, loading".into()));
    Ok(())
}

#[test]
fn a_damaged_entry_is_compiled_again() -> Result<()> {
    let directory = tempfile::tempdir().unwrap();
    let run = || stages(directory.path(), ADD, |compiler| compiler);
    run()?;
    let entry = fs::read_dir(&directory).unwrap().next().unwrap().unwrap().path();
    let good = fs::read(&entry).unwrap();
    let flipped = |index: usize| [&good[..index], &[good[index] ^ 1], &good[index + 1..]].concat();
    for damaged in [Vec::new(), good[..good.len() - 1].into(), flipped(0), flipped(40), flipped(good.len() / 2)] {
        fs::write(&entry, damaged).unwrap();
        let (sum, stages) = run()?;
        assert!(sum == 8 && stages.contains("generating") && fs::read(&entry).unwrap() == good);
    }
    assert_error(jit_with(Compiler::new().cache(&entry), ADD), &["cannot create the cache"]);
    Ok(())
}
