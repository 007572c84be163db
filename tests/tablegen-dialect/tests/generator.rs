//! What the generator tells a build script's user.

use mlirite_ods::{Generator, Tablegen};
use std::fs;

const HEADER: &str = r#"
    include "mlir/Interfaces/FunctionInterfaces.td"
    include "mlir/IR/PatternBase.td"
    include "a part.td"
    def D : Dialect { let name = "d"; }
"#;

/// Returns the instructions for Cargo, or the error.
fn generate(generator: Generator, definitions: &str) -> Result<String, String> {
    let directory = tempfile::Builder::new().prefix("with space").tempdir().unwrap();
    let (file, output) = (directory.path().join("D.td"), directory.path().join("d.rs"));
    fs::write(directory.path().join("a part.td"), "class Unused;").unwrap();
    fs::write(&file, format!("{HEADER}{definitions}")).unwrap();
    let tablegen =
        Tablegen { program: env!("MLIRITE_TABLEGEN").into(), includes: vec![env!("MLIRITE_INCLUDE").into()] };
    let result = generator.write(&tablegen, &file, directory.path());
    assert_eq!(result.is_ok(), output.exists());
    result
        .map(|lines| lines.join("\n").replace(directory.path().to_str().unwrap(), ""))
        .map_err(|error| error.to_string())
}

#[test]
fn cargo_watches_the_file_and_all_that_it_includes() {
    let lines = generate(Generator::new("d"), "").unwrap();
    for file in ["/D.td", "/a part.td", concat!(env!("MLIRITE_INCLUDE"), "/mlir/IR/OpBase.td")] {
        assert!(lines.lines().any(|line| line == format!("rerun-if-changed={file}")), "{file} is not in:\n{lines}");
    }
}

#[test]
fn what_needs_cpp_is_an_error_whose_remedy_works() {
    let new = || Generator::new("d");
    for (definitions, remedy, generator) in [
        (
            r#"def A : Op<D, "a"> { let arguments = (ins TensorOf<[Type<CPred<"isOdd(\n $_self)">>]>:$x); }"#,
            r#".predicate("isOdd( $_self)", "crate::your_function")"#,
            new().predicate("isOdd( $_self)", "crate::is_odd"),
        ),
        (
            r#"def A : Op<D, "a", [PredOpTrait<"", CPred<"$x.getFoo() == 1">>]> { let arguments = (ins I1:$x); }"#,
            r#".predicate("$x.getFoo() == 1", "#,
            new().predicate("$x.getFoo() == 1", "crate::has_foo"),
        ),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins DefaultValuedAttr<I32Attr, "kLimit">:$x); }"#,
            r#".default_value("kLimit", "#,
            new().default_value("kLimit", "1 : i32"),
        ),
        (r#"def A : Op<D, "a", [NativeOpTrait<"Mine">]>;"#, r#".ignore("Mine")"#, new().ignore("Mine")),
        (r#"def A : Op<D, "a">; def : Pat<(A), (A)>;"#, r#".ignore("Pattern")"#, new().ignore("Pattern")),
    ] {
        let error = generate(new(), definitions).unwrap_err();
        assert!(error.contains(remedy), "{error}");
        generate(generator, definitions).unwrap();
    }
}

#[test]
fn wrong_definitions_are_errors() {
    let format = |format: &str| {
        format!(r#"def A : Op<D, "a"> {{ let arguments = (ins AnyType:$x); let assemblyFormat = "{format}"; }}"#)
    };
    for (definitions, message) in [
        ("def A : Missing;".into(), "D.td:6:9: error: Couldn't find class 'Missing'"),
        (r#"def A : Op<D, "a", [FunctionOpInterface]>;"#.into(), "so it needs a type attribute `function_type`"),
        (r#"def A : Op<D, "a", [ConstantLike]>;"#.into(), "so it needs one result"),
        (r#"def A : Op<D, "a", [HasParent<"Nobody">]>;"#.into(), "names the parent `Nobody`"),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins Optional<I1>:$x, Variadic<I1>:$y); }"#.into(),
            "AttrSizedOperandSegments",
        ),
        (r#"def A : Op<D, "a"> { let arguments = (ins I64Prop:$x); }"#.into(), "native property `x`"),
        (
            r#"def A : TypeDef<D, "A"> { let mnemonic = "a"; let parameters = (ins "Foo *":$x); }"#.into(),
            "cannot store",
        ),
        (r#"def A : TypeDef<D, "A"> { let mnemonic = "a b"; }"#.into(), "needs a `mnemonic`"),
        (r#"def A : Op<D, "a b">;"#.into(), "cannot be written as an operation's name"),
        (
            r#"def A : Op<D, "a"> { let arguments = (ins I1:$x); let results = (outs I1:$x); }"#.into(),
            "fields called `x`",
        ),
        (format("$x type($x)"), "needs one `attr-dict`"),
        (format("$x attr-dict"), "`$x` needs its type written"),
        (format("$x $x type($x) attr-dict"), "`$x` comes twice"),
        (format("$y attr-dict"), "`$y` is not a field"),
        (format("($x)? attr-dict"), "needs an anchor"),
        (format("$x type($x) attr-dict (`"), "is not a field"),
    ] {
        let error = generate(Generator::new("d"), &definitions).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    assert!(generate(Generator::new("e"), "").unwrap_err().contains("no dialect named `e`"));
}

#[test]
fn syntax_that_needs_cpp_is_a_warning() {
    let definitions = r#"def A : Op<D, "a"> { let assemblyFormat = "custom<Mine>() attr-dict"; }"#;
    let lines = generate(Generator::new("d"), definitions).unwrap();
    assert!(
        lines.contains("warning=`d.a` gets the default syntax in place of its own, since it has `custom`."),
        "{lines}"
    );
}
