//! Passes written in Rust.

use crate::{assert_fails, count, sample};
use mlirite::{
    Context, Error, Result,
    ir::{Module, OperationRef},
    pass::{self, Cse, Pass, PassManager, Registry},
};
use std::cell::RefCell;

/// Notes how many operations each function has.
#[derive(Default)]
struct Sizes(Vec<usize>);

impl Pass for Sizes {
    fn run(&mut self, function: OperationRef<'_>) -> Result<()> {
        self.0.push(function.region(0).blocks().flat_map(|block| block.operations()).count());
        Ok(())
    }

    fn anchor(&self) -> Option<&str> {
        Some("func.func")
    }
}

#[test]
fn rust_passes_see_what_the_passes_before_them_did() -> Result<()> {
    let context = Context::new();
    let (mut before, mut after) = (Sizes::default(), Sizes::default());
    let passes = PassManager::from(&mut before).nest("func.func", PassManager::from(Cse::new()).add(&mut after));
    assert_eq!(passes.to_string(), "builtin.module(Sizes,func.func(cse,Sizes))");
    passes.run(&mut sample(&context))?;
    drop(passes);
    assert_eq!((before.0, after.0), (vec![4, 4, 1], vec![3, 3, 1]));
    Ok(())
}

#[test]
fn upstream_passes_see_what_rust_passes_did() -> Result<()> {
    let context = Context::new();
    let mut module = sample(&context);
    let hide = pass::from_fn(|function| function.set_attribute("sym_visibility", "private"));
    PassManager::new().nest("func.func", hide).add_text("symbol-dce")?.run(&mut module)?;
    assert_eq!(count(&module, "func.func"), 0);
    Ok(())
}

#[test]
fn nesting_reaches_the_same_operations_as_in_mlir() -> Result<()> {
    let context = Context::new();
    let source = "func.func private @a() module @b { func.func private @c() } %0 = arith.constant 1 : i32";
    let seen = RefCell::new(Vec::new());
    let note = pass::from_fn(|operation| {
        seen.borrow_mut().push(operation.attribute("sym_name").unwrap().to_string());
        Ok(())
    });
    let registry = Registry::new().add("note", "", note);
    for (text, expected) in [("func.func(note)", "a"), ("any(note)", "ab"), ("any(func.func(note))", "c")] {
        registry.parse(text)?.run(&mut Module::parse(&context, source)?)?;
        assert_eq!(seen.take().concat().replace('"', ""), expected);
    }
    Ok(())
}

#[test]
fn a_pass_may_erase_what_it_would_run_on_next() -> Result<()> {
    let context = Context::new();
    let mut module = sample(&context);
    let erase_next = pass::from_fn(|function| function.next().map_or(Ok(()), OperationRef::erase));
    PassManager::new().nest("func.func", erase_next).run(&mut module)?;
    assert_eq!((count(&module, "func.func"), count(&module, "arith.xori")), (2, 0));
    Ok(())
}

#[test]
fn a_pass_on_the_module_can_run_pipelines() -> Result<()> {
    let context = Context::new();
    let mut module = sample(&context);
    let inner = pass::on_module(|module| PassManager::parse("cse")?.run(module));
    assert_fails(PassManager::new().nest("func.func", inner.clone()).run(&mut module), "runs on the whole module");
    inner.run(&mut module)?;
    assert_eq!(count(&module, "arith.muli"), 2);
    Ok(())
}

#[test]
fn an_error_names_the_pass_and_the_place_and_ends_the_pipeline() -> Result<()> {
    let context = Context::new();
    let mut module = sample(&context);
    let (refuse, line) = (pass::from_fn(|_| Err(Error::new("not today"))), line!());
    let error = PassManager::new().nest("func.func", refuse).add(Cse::new()).run(&mut module).unwrap_err();
    assert_eq!(error.to_string(), format!("the pass `{}:{line}` failed\nsample.mlir:2:1: error: not today", file!()));
    assert_eq!(count(&module, "arith.muli"), 4);
    Ok(())
}

#[test]
fn invalid_ir_is_put_down_to_the_pass_that_left_it() {
    let context = Context::new();
    let spoil = pass::from_fn(|function| function.region(0).entry().unwrap().terminator().unwrap().erase());
    let passes = PassManager::new().nest("func.func", spoil.named("spoil")).add(Cse::new());
    assert_fails(passes.run(&mut sample(&context)), "the pass `spoil` left invalid IR");
}

#[test]
fn text_gives_options_to_rust_passes() -> Result<()> {
    let seen = RefCell::new(Vec::new());
    let registry = Registry::new().add_with_options("mine", "", |options| {
        let values = (options.get::<u8>("size")?, options.flag("fast")?, options.list::<String>("names")?);
        seen.borrow_mut().push(values);
        Ok(PassManager::new())
    });
    let _ = registry.parse("mine,mine{size=3 fast names=a,\"b,c\"}")?;
    assert_eq!(seen.take(), [(None, false, vec![]), (Some(3), true, vec!["a".into(), "b,c".into()])]);
    assert_fails(registry.parse("mine{size=300}"), "in the option `size` of `mine`: cannot read `300`");
    assert_fails(registry.parse("mine{fast=very}"), "in the option `fast` of `mine`");
    assert_fails(registry.parse("mine{sizes=1}"), "no option `sizes`; did you mean `size`?");
    assert_fails(registry.parse("inline{default-pipeline=mine}"), "there is no pass `mine`");
    Ok(())
}
