//! Builds the dialect `tiny` as C++, which a real project's own build would have done, and generates its builders.

use std::{env, error::Error, path::PathBuf, process::Command};

const DEFINITION: &str = "../tablegen-dialect/td/Tiny.td";

fn main() -> Result<(), Box<dyn Error>> {
    let (include, output) = (env::var("DEP_MLIRITE_INCLUDE")?, PathBuf::from(env::var("OUT_DIR")?));
    let tablegen = PathBuf::from(env::var("DEP_MLIRITE_TABLEGEN")?).with_file_name("mlir-tblgen");
    for part in ["dialect", "enum", "attrdef", "typedef", "op"] {
        for name in [format!("{part}-decls"), format!("{part}-defs")] {
            let mut command = Command::new(&tablegen);
            command.args([&format!("--gen-{name}"), "-I", &include, DEFINITION, "-o"]).arg(output.join(name + ".inc"));
            assert!(command.status()?.success(), "{command:?} failed");
        }
    }
    println!("cargo::rerun-if-changed=src/tiny.cpp");
    let mut build = cc::Build::new();
    build
        .cpp(true)
        .std("c++17")
        .flag("-fno-exceptions")
        .define("NDEBUG", None)
        .opt_level(0)
        .debug(false)
        .warnings(false);
    build.include(include).include(output).file("src/tiny.cpp").try_compile("tiny")?;

    Ok(mlirite_ods::Generator::new("tiny").defined_in_cpp("crate::register").generate(DEFINITION)?)
}
