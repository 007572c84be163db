//! Tells the tests where LLVM's tools are.

use std::{env, path::PathBuf};

fn main() {
    let tablegen = PathBuf::from(env::var_os("DEP_MLIRITE_TABLEGEN").expect("mlirite names its `llvm-tblgen`"));
    println!("cargo::rustc-env=LLVM_TOOLS={}", tablegen.parent().expect("it is in a directory").display());
    println!("cargo::rerun-if-changed=build.rs");
}
