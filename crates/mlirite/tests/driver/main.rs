//! A user's own `opt`.

#![cfg(all(feature = "driver", feature = "func"))]
#![forbid(unsafe_code)]

use mlirite::{Context, Result, driver::Opt, ir::Module, pass};
use std::{cell::Cell, fs};

fn run(tool: &Opt, arguments: &[&str], input: impl AsRef<[u8]>) -> Result<String> {
    let directory = tempfile::tempdir().unwrap();
    let [source, output] = ["in.mlir", "out.mlir"].map(|name| directory.path().join(name).display().to_string());
    fs::write(&source, input).unwrap();
    tool.run(["my-opt", &source, "-o", &output].iter().chain(arguments))?;
    Ok(fs::read_to_string(output).unwrap())
}

#[test]
fn own_passes_are_flags_and_names_in_pipelines() -> Result<()> {
    let tool = Opt::new()
        .pass("refuse", "Fails", pass::from_fn(|operation| Err(operation.error("is not welcome"))))
        .pass_with_options("mark", "Sets an attribute", |options| {
            let name: String = options.get("name")?.unwrap_or("my.mark".into());
            Ok(pass::from_fn(move |operation| operation.set_attribute(&name, true)))
        });
    let source = "func.func private @f()";
    assert_eq!(run(&tool, &["-symbol-dce", "-mark=name=a.b"], source)?, "module attributes {a.b = true} {\n}\n\n");
    assert!(run(&tool, &["-p", "func.func(cse,mark)"], source)?.contains("@f() attributes {my.mark = true}"));
    assert_eq!(run(&tool, &["--refuse"], source).unwrap_err().message(), "the pass `refuse` failed");
    let expecting = format!("{source} // expected-error {{{{is not welcome}}}}");
    assert_eq!(run(&tool, &["-p", "func.func(refuse)", "-verify-diagnostics"], expecting)?, "");
    Ok(())
}

#[test]
fn each_part_gets_a_context_that_is_set_up() -> Result<()> {
    let count = Cell::new(0);
    let tool = Opt::new().setup(|context| {
        count.set(count.get() + 1);
        context.allow_unregistered_dialects(true);
        Ok(())
    });
    run(&tool, &["--split-input-file"], "\"a.b\"() : () -> ()\n// -----\n\"a.c\"() : () -> ()")?;
    assert_eq!(count.get(), 2);
    Ok(())
}

#[test]
fn bytecode_and_scripts_need_trust() -> Result<()> {
    let bytecode = Module::new(&Context::new()).to_bytecode()?;
    assert!(run(&Opt::new(), &[], bytecode).unwrap_err().message().contains("needs the unsafe `trust`"));
    #[cfg(feature = "transform")]
    assert!(run(&Opt::new(), &["--transform-interpreter"], "").unwrap_err().message().contains("the unsafe `trust`"));
    Ok(())
}
