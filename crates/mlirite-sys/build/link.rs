//! Puts MLIR's and LLVM's static archives on the link line.

use crate::{Result, installation::Installation};
use std::{env, fs, path::Path};

/// Offers every archive to the linker, which takes only the members that the program refers to.
///
/// `-bundle` keeps rustc from copying the archives into our rlib.
pub fn emit(installation: &Installation, output: &Path) -> Result<()> {
    let archives = archives(&installation.library)?;
    println!("cargo::rustc-link-search=native={}", installation.library.display());
    if env::var("CARGO_CFG_TARGET_VENDOR")? == "apple" {
        for name in archives {
            println!("cargo::rustc-link-lib=static:-bundle={name}");
        }
    } else {
        // GNU linkers read each archive once, in order, unless a linker script makes them a group.
        let members: String = archives.iter().map(|name| format!("  -l:lib{name}.a\n")).collect();
        fs::write(output.join("libmlirite_archives.a"), format!("GROUP(\n{members})\n"))?;
        println!("cargo::rustc-link-search=native={}", output.display());
        println!("cargo::rustc-link-lib=static:-bundle=mlirite_archives");
    }
    for flag in installation.query(&["--link-static", "--system-libs"])?.split_whitespace() {
        // Z3 comes as a path, not as `-l`, and serves only Clang's analyser.
        if let Some(name) = flag.strip_prefix("-l") {
            println!("cargo::rustc-link-lib={name}");
        }
    }
    Ok(())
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
