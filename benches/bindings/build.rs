//! Compiles the C++ peer.

fn main() {
    println!("cargo::rerun-if-changed=src/peer.cpp");
    let include = std::env::var("DEP_MLIRITE_INCLUDE").expect("mlirite names MLIR's headers");
    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").opt_level(2).debug(false).warnings(false).define("NDEBUG", None);
    build.flag("-isystem").flag(include).file("src/peer.cpp").compile("peer");
}
