//! Generates two dialects, and tells the tests of the generator where MLIR is.

use mlirite_ods::Generator;

fn main() -> mlirite_ods::Result<()> {
    for name in ["INCLUDE", "TABLEGEN"] {
        println!("cargo::rustc-env=MLIRITE_{name}={}", std::env::var(format!("DEP_MLIRITE_{name}")).unwrap());
    }
    Generator::new("tiny").generate("td/Tiny.td")?;
    Generator::new("poly")
        .include("td/parts")
        .predicate("hasEvenWidth($_self)", "crate::has_even_width")
        .predicate("isDocumented($_op)", "crate::is_documented")
        .default_value("getOrigin()", "\"origin\"")
        .ignore("Differentiable")
        .generate("td/Poly.td")
}
