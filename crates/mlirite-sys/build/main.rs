//! Finds MLIR, compiles the bridge and tells Cargo what to link.

mod bridge;
mod features;
mod installation;
mod link;
mod passes;
mod registry;

use features::Features;
use installation::Installation;
use std::{env, error::Error, fmt::Display, path::PathBuf};

type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;

fn main() {
    if let Err(error) = run() {
        println!("cargo::error={}", error.to_string().replace('\n', " "));
    }
}

fn run() -> Result<()> {
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    if env::var_os("DOCS_RS").is_some() {
        declare_version("absent");
        return Ok(());
    }
    let output = PathBuf::from(env::var("OUT_DIR")?);
    let installation = Installation::find()?;
    let features = Features::new(installation.version)?;
    declare_version(installation.version);
    bridge::compile(&installation, &features, &output)?;
    link::emit(&installation, &features, &output)?;
    println!("cargo::metadata=include={}", installation.include.display());
    println!("cargo::metadata=library={}", installation.library.display());
    println!("cargo::metadata=tablegen={}", installation.tablegen.display());
    Ok(())
}

/// Sets `cfg(mlir = "…")` here, and lets mlirite do the same.
fn declare_version(version: impl Display) {
    println!("cargo::rustc-check-cfg=cfg(mlir, values(any()))");
    println!("cargo::rustc-cfg=mlir=\"{version}\"");
    println!("cargo::metadata=version={version}");
}
