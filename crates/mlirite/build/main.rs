//! Generates the enabled dialects' modules from the installed `.td` files.

mod dialects;
mod passes;

use mlirite_ods::{Tablegen, upstream};
use std::{env, error::Error, fs, path::PathBuf};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build");
    let include = PathBuf::from(env::var("DEP_MLIRITE_NATIVE_INCLUDE")?);
    let tablegen =
        Tablegen { program: env::var("DEP_MLIRITE_NATIVE_TABLEGEN")?.into(), includes: vec![include.clone()] };
    // Our users' build scripts generate their own dialects from the same installation, and our tests read its headers.
    for (name, path) in [("INCLUDE", &include), ("TABLEGEN", &tablegen.program)] {
        println!("cargo::metadata={name}={}", path.display());
        println!("cargo::rustc-env=MLIRITE_{name}={}", path.display());
    }
    println!("cargo::rustc-check-cfg=cfg(mlir, values(any()))");
    println!("cargo::rustc-cfg=mlir=\"{}\"", upstream::version(&include)?);
    let output = PathBuf::from(env::var("OUT_DIR")?);
    if has_feature("define") {
        // A procedural macro cannot ask Cargo where MLIR is, so a declarative one tells it.
        let (program, include) = (&tablegen.program, &include);
        let rule = format!(
            "($($tokens:tt)*) => {{ $crate::define::table::declare! {{ {program:?} {include:?} $($tokens)* }} }}"
        );
        fs::write(
            output.join("declare.rs"),
            format!("#[doc(hidden)] #[macro_export] macro_rules! __dialect {{ {rule} }}"),
        )?;
    }
    dialects::generate(&tablegen, &include, &output)?;
    passes::generate(&tablegen, &include, &output)
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some()
}
