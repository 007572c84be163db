//! Generates the enabled dialects' modules and the passes from the installed `.td` files.

mod absent;
mod dialects;
mod passes;

use mlirite_ods::{Tablegen, parametric, upstream};
use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    thread,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build");
    let version = env::var("DEP_MLIRITE_NATIVE_VERSION")?;
    println!("cargo::rustc-check-cfg=cfg(mlir, values(any()))");
    println!("cargo::rustc-cfg=mlir={version:?}");

    // Our users' build scripts generate their own dialects from the same installation, and our tests read its headers.
    let [include, program, _] = ["INCLUDE", "TABLEGEN", "RUNTIME"].map(|name| {
        let path = env::var(format!("DEP_MLIRITE_NATIVE_{name}")).unwrap_or_default();
        if !path.is_empty() {
            println!("cargo::metadata={name}={path}");
            println!("cargo::rustc-env=MLIRITE_{name}={path}");
        }
        PathBuf::from(path)
    });
    let output = PathBuf::from(env::var("OUT_DIR")?);
    if has_feature("define") {
        write_dialect_macro(&program, &include, &output)?;
    }
    if version == "absent" {
        dialects::write(&[absent::builtin()], &[Vec::new()], &output)?;
        return passes::write(Vec::new(), &output);
    }

    let tablegen = Tablegen { program, includes: vec![include.clone()] };
    thread::scope(|scope| {
        let passes = scope.spawn(|| mlirite_ods::passes::read(&tablegen, &include));
        let (dialects, parametrics) = upstream::read_with(&tablegen, &include, &has_feature, parametric::read)?;
        dialects::write(&dialects, &parametrics, &output)?;
        passes::write(passes.join().expect("the reader of passes panicked")?, &output)
    })
}

/// A procedural macro cannot ask Cargo where MLIR is, so a declarative one tells it.
fn write_dialect_macro(program: &Path, include: &Path, output: &Path) -> Result<()> {
    let rule =
        format!("($($tokens:tt)*) => {{ $crate::define::table::declare! {{ {program:?} {include:?} $($tokens)* }} }}");
    let source = format!("#[doc(hidden)] #[macro_export] macro_rules! __dialect {{ {rule} }}");
    Ok(fs::write(output.join("declare.rs"), source)?)
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some()
}
