//! Compiles the C++ bridge.

use crate::{Result, compiler, features::Features, installation::Installation, passes, registry};
use std::{
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

/// Compiles `bridge/core/*.cpp` as one unit, since MLIR's headers take most of the time, and each `bridge/FEATURE.cpp`
/// whose feature is on as a unit of its own, so that a program links it only if it calls it.
pub fn compile(installation: &Installation, features: &Features, output: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed=bridge");
    let includes: String =
        sources("bridge/core")?.iter().map(|path| format!("#include \"{}\"\n", path.display())).collect();
    let core = output.join("core.cpp");
    fs::write(&core, includes + &registry::source(features))?;

    let passes = output.join("passes.cpp");
    fs::write(&passes, passes::source(installation, features)?)?;

    let mut units = sources("bridge")?;
    units.retain(|path| path.file_stem().and_then(|stem| stem.to_str()).is_some_and(|name| features.has(name)));
    units.extend([core, passes]);
    compiler::archive(&units, &flags(installation)?, &output.join("libmlirite_bridge.a"))?;
    println!("cargo::rustc-link-search=native={}", output.display());
    println!("cargo::rustc-link-lib=static=mlirite_bridge");
    Ok(())
}

fn flags(installation: &Installation) -> Result<Vec<OsString>> {
    // The linker may pick our copy of an inline function for MLIR's own use, so it is always optimised.
    let mut flags = Vec::from(["-O2", "-fPIC", "-ffunction-sections", "-fdata-sections", "-w"].map(OsString::from));
    // `layout.cpp` checks the offsets of private fields.
    flags.extend(["-fno-access-control".into(), "-Wno-invalid-offsetof".into()]);
    flags.extend(["-I.".into(), "-isystem".into(), installation.include.clone().into()]);
    for flag in installation.query(&["--cxxflags"])?.split_whitespace() {
        if ["-std", "-D", "-fno-"].iter().any(|prefix| flag.starts_with(prefix)) {
            flags.push(flag.into());
        }
    }
    for (name, _) in env::vars_os() {
        if let Some(feature) = name.to_str().filter(|name| name.starts_with("CARGO_FEATURE_")) {
            flags.push(format!("-D{feature}").into());
        }
    }
    if installation.query(&["--assertion-mode"])? == "OFF" {
        flags.push("-DNDEBUG".into());
    }
    Ok(flags)
}

fn sources(directory: &str) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "cpp"));
    paths.sort();
    Ok(paths)
}
