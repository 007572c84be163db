//! Puts MLIR's and LLVM's static archives on the link line.

use crate::{Result, features::Features, installation::Installation};
use std::{
    env, fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

/// Offers every archive to the linker, which takes only the members that the program refers to.
///
/// `-bundle` keeps rustc from copying the archives into our rlib.
pub fn emit(installation: &Installation, features: &Features, output: &Path) -> Result<()> {
    let (mut archives, mut shared) = (archives(&installation.library)?, String::new());
    if features.has("shared") {
        // They come first, so the archives supply only what they lack, such as the C API.
        for name in ["MLIR", "LLVM"] {
            let library = installation.library.join(format!("lib{name}.so.{}.1", installation.version));
            shared += &format!("  {:?}\n", expose(&library, output)?);
        }
        archives.retain(|name| name.starts_with("MLIR"));
    }
    println!("cargo::rustc-link-search=native={}", installation.library.display());
    println!("cargo::rustc-link-search=native={}", output.display());
    // An installation such as conda's brings the C++ library that it was built for, which may be newer than the system's.
    let runtime = installation.library.join("libstdc++.so.6");
    if runtime.exists() {
        expose(&runtime, output)?;
        println!("cargo::metadata=runtime={}", installation.library.display());
    }
    if env::var("CARGO_CFG_TARGET_VENDOR")? == "apple" {
        for name in archives {
            println!("cargo::rustc-link-lib=static:-bundle={name}");
        }
    } else {
        // GNU linkers read each archive once, in order, unless a linker script makes them a group.
        let members: String = archives.iter().map(|name| format!("  -l:lib{name}.a\n")).collect();
        fs::write(output.join("libmlirite_archives.a"), format!("GROUP(\n{shared}{members})\n"))?;
        let kind = if shared.is_empty() { "static:-bundle" } else { "dylib" };
        println!("cargo::rustc-link-lib={kind}=mlirite_archives");
    }
    for flag in installation.query(&["--link-static", "--system-libs"])?.split_whitespace() {
        // Z3 comes as a path, not as `-l`, and serves only Clang's analyser. XML serves only Windows manifests.
        if let Some(name) = flag.strip_prefix("-l").filter(|&name| name != "xml2") {
            println!("cargo::rustc-link-lib={name}");
        }
    }
    Ok(())
}

/// Links to a shared library from the output directory, which `cargo run` and `cargo test` put on the loader's path.
fn expose(library: &Path, output: &Path) -> Result<PathBuf> {
    let real = library.canonicalize().map_err(|error| format!("cannot link {}: {error}", library.display()))?;
    let link = output.join(library.file_name().unwrap_or_default());
    // An earlier run may have left one.
    let _ = fs::remove_file(&link);
    symlink(real, &link)?;
    Ok(link)
}

fn archives(directory: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(directory)? {
        let file = entry?.file_name();
        let name = file.to_str().and_then(|file| file.strip_prefix("lib")?.strip_suffix(".a"));
        names.extend(name.filter(|name| is_wanted(name)).map(String::from));
    }
    names.sort();
    Ok(names)
}

/// Leaves out upstream's own tests and tools, which the linker would read for nothing.
fn is_wanted(archive: &str) -> bool {
    const UNUSED: [&str; 8] = ["Test", "TableGen", "Tblgen", "Lsp", "PDLL", "Exegesis", "Fuzz", "MlirOptMain"];
    (archive.starts_with("MLIR") || archive.starts_with("LLVM")) && !UNUSED.iter().any(|part| archive.contains(part))
}
