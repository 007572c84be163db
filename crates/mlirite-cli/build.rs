//! Stores the model of every upstream dialect in the command, which must work where MLIR is not installed.

use mlirite_ods::{Tablegen, parametric, upstream};
use std::{env, error::Error, fs, mem, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    // The command must find the C++ library of an installation that brings its own, whatever the environment.
    if let Ok(directory) = env::var("DEP_MLIRITE_RUNTIME") {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{directory}");
    }
    let include = PathBuf::from(env::var("DEP_MLIRITE_INCLUDE")?);
    let tablegen = Tablegen { program: env::var("DEP_MLIRITE_TABLEGEN")?.into(), includes: vec![include.clone()] };
    let (mut dialects, mut operations, mut parametrics) = (Vec::new(), Vec::new(), Vec::new());
    let (models, found) = upstream::read_with(&tablegen, &include, &|_| true, parametric::read)?;
    for (mut dialect, found) in models.into_iter().zip(found) {
        for parametric in found {
            let sigil = if parametric.is_type { '!' } else { '#' };
            parametrics
                .push((format!("{sigil}{}", parametric.name), serde_json::to_string(&(&dialect.name, parametric))?));
        }
        for operation in mem::take(&mut dialect.operations) {
            operations.push((operation.name.clone(), serde_json::to_string(&operation)?));
        }
        dialects.push((dialect.name.clone(), serde_json::to_string(&dialect)?));
    }
    for (name, mut table) in [("dialects.rs", dialects), ("operations.rs", operations), ("parametrics.rs", parametrics)]
    {
        table.sort();
        fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), format!("&{table:?}"))?;
    }
    Ok(())
}
