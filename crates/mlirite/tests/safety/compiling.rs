//! Mistakes that the compiler refuses, and what it says of them.

use crate::assert_contains;
use std::{cmp::Reverse, env, fs, path::Path, process::Command};

/// Returns the compiler's complaints about a function's body, if it has any.
fn check(library: &Path, body: &str) -> Option<String> {
    let directory = tempfile::tempdir().unwrap();
    let source = directory.path().join("mistake.rs");
    let imports = "use mlirite::{Builder, Context, dialect::arith::AddIOperation, ir::*};";
    fs::write(&source, format!("{imports} pub fn f<'c>(b: Builder<'c>, x: Value<'c>) {{ {body} }}")).unwrap();
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Awarnings", "--out-dir"]);
    rustc.args([directory.path(), &source, "-L".as_ref(), library.parent().unwrap()]);
    let outcome = rustc.arg(format!("--extern=mlirite={}", library.display())).output().unwrap();
    (!outcome.status.success()).then(|| String::from_utf8_lossy(&outcome.stderr).into())
}

#[test]
fn mistakes_with_builders_contexts_and_threads_do_not_compile() {
    // Cargo keeps each build of the library beside this test. The newest in which the right code compiles will do.
    let entries = fs::read_dir(env::current_exe().unwrap().parent().unwrap()).unwrap().map(Result::unwrap);
    let mut libraries: Vec<_> =
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("libmlirite-")).collect();
    libraries.sort_by_key(|entry| Reverse(entry.metadata().unwrap().modified().unwrap()));
    let right =
        "AddIOperation::at(b).lhs(x).rhs(x).build(); let context = Context::new(); std::thread::spawn(|| context);";
    let library = libraries.iter().map(fs::DirEntry::path).find(|library| check(library, right).is_none()).unwrap();

    let mistakes = [
        ("AddIOperation::at(b).lhs(x).build();", "rhs` is not set"),
        ("AddIOperation::at(b).lhs(x).lhs(x);", "lhs` is already set"),
        ("fn make() -> Module<'static> { let context = Context::new(); Module::new(&context) }", "E0515"),
        ("let context = Context::new(); let i32 = Type::i32(&context); drop(context); i32.to_string();", "E0505"),
        ("let sum = AddIOperation::at(b).lhs(x).rhs(x).build(); b.insert(sum); b.insert(sum);", "E0382"),
        ("std::thread::scope(|scope| _ = scope.spawn(|| x.r#type().to_string()));", "cannot be shared between threads"),
        ("fn escape(owned: &mut OwnedModule) { owned.with(|module| module.body()); }", "lifetime may not live long"),
    ];
    for (body, complaint) in mistakes {
        assert_contains(check(&library, body).unwrap_or_default(), complaint);
    }
}
