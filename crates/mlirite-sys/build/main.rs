//! Finds MLIR, compiles the bridge and tells Cargo what to link.

mod bridge;
mod installation;
mod link;
mod passes;
mod registry;

use installation::Installation;
use std::{env, error::Error, path::PathBuf};

type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;

fn main() {
    if let Err(error) = run() {
        println!("cargo::error={}", error.to_string().replace('\n', " "));
    }
}

fn run() -> Result<()> {
    let installation = Installation::find()?;
    let output = PathBuf::from(env::var("OUT_DIR")?);
    bridge::compile(&installation, &output)?;
    link::emit(&installation, &output)?;
    println!("cargo::metadata=include={}", installation.include.display());
    println!("cargo::metadata=library={}", installation.library.display());
    println!("cargo::metadata=tablegen={}", installation.tablegen.display());
    Ok(())
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase().replace('-', "_"))).is_some()
}
