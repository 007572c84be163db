//! Compiles the C++ bridge.

use crate::{Result, features::Features, installation::Installation, passes, registry};
use std::{
    env, fs,
    path::{Path, PathBuf},
    thread,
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

    // The feature `parallel` of `cc` would make the bridge wait for two more crates to compile.
    let mut build = compiler(installation)?;
    let objects = thread::scope(|scope| {
        let start = |unit| {
            let mut build = build.clone();
            scope.spawn(move || build.file(unit).try_compile_intermediates())
        };
        let runs: Vec<_> = units.iter().map(start).collect();
        runs.into_iter().map(|run| run.join().expect("a compiler's thread panicked")).collect::<Result<Vec<_>, _>>()
    })?;
    Ok(build.objects(objects.concat()).try_compile("mlirite_bridge")?)
}

fn compiler(installation: &Installation) -> Result<cc::Build> {
    let mut build = cc::Build::new();
    build.cpp(true).include(".");
    // The linker may pick our copy of an inline function for MLIR's own use, so it is always optimised.
    build.opt_level(2).debug(false).warnings(false);
    // `layout.cpp` checks the offsets of private fields.
    build.flag("-fno-access-control").flag("-Wno-invalid-offsetof");
    build.flag("-isystem").flag(&installation.include);
    for flag in installation.query(&["--cxxflags"])?.split_whitespace() {
        if ["-std", "-D", "-fno-"].iter().any(|prefix| flag.starts_with(prefix)) {
            build.flag(flag);
        }
    }
    for (name, _) in env::vars_os() {
        name.to_str().filter(|name| name.starts_with("CARGO_FEATURE_")).map(|name| build.define(name, None));
    }
    if installation.query(&["--assertion-mode"])? == "OFF" {
        build.define("NDEBUG", None);
    }
    Ok(build)
}

fn sources(directory: &str) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "cpp"));
    paths.sort();
    Ok(paths)
}
