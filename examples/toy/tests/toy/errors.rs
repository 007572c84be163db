//! What a wrong program is told, and where.

use mlirite::{Context, ir::PrintOptions};
use toy::NESTING_LIMIT;

/// Returns a program's lowered IR with its locations, or else its first diagnostic.
fn compile(source: &str) -> Result<String, String> {
    let context = Context::new();
    let text = toy::parse(&context, "a", source).and_then(|mut module| {
        toy::pipeline().run(&mut module)?;
        Ok(module.to_text(&PrintOptions { locations: true, ..PrintOptions::default() }))
    });
    text.map_err(|error| error.diagnostics()[0].to_string())
}

const WRONG: [(&str, &str); 16] = [
    ("print 1 ? 2;", "a:1:9: error: unexpected character '?'"),
    ("print é;", "a:1:7: error: unexpected character 'é'"),
    ("print 1.2.3;", "a:1:7: error: `1.2.3` is not a number that fits `f64`"),
    ("print 1e999;", "a:1:7: error: `1e999` is not a number that fits `f64`"),
    ("print 1\n\n", "a:1:8: error: expected `;`, found the end of the file"),
    ("print [];", "a:1:8: error: expected a number, found `]`"),
    ("print [1, 2;\n 3];", "a:2:2: error: this row has length 1, and the first has 2"),
    ("let sum = 1;", "a:1:5: error: expected a name, found `sum`"),
    ("let x = 1;\nfn f() { return x; }", "a:2:17: error: there is no variable `x`"),
    ("fn f() { return f(); }", "a:1:17: error: no function `f` is defined before this"),
    ("fn f() { }", "a:1:10: error: expected `let`, `print` or `return`, found `}`"),
    ("fn f(x, x) { return x; }", "a:1:9: error: two parameters are called `x`"),
    ("fn main() { return 1; }", "a:1:4: error: `main` is the name of the program itself"),
    (
        "fn f() { return 1; }\nfn f() { return 2; }",
        "a:2:4: error: `f` is defined twice\na:1:4: note: the first definition is here",
    ),
    (
        "fn f(x) { return x; }\nprint f();",
        "a:2:7: error: wrong number of arguments: `f` takes 1, not 0\na:1:4: note: it is defined here",
    ),
    (
        "fn f(x) { return x + [1, 2]; }\nprint f(1);\nlet unused = f([1, 2, 3]);",
        "a:1:20: error: cannot add a 1x3 matrix and a 1x2 matrix\na:3:14: note: in this call",
    ),
];

#[test]
fn errors_point_into_the_source() {
    for (source, error) in WRONG {
        assert_eq!(compile(source), Err(error.into()));
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let program = include_str!("../../programs/covariance.toy");
    assert!(compile(program).unwrap().contains(r#"loc("a":8:1)"#));
    for source in WRONG.map(|(source, _)| source).into_iter().chain([program]) {
        assert_eq!(compile(&format!("\u{feff}{source}")), compile(source));
        assert_eq!(compile(&source.replace('\n', "\r\n")), compile(source));
    }
}

#[test]
fn a_program_cut_short_is_refused_unless_it_ends_on_a_statement() {
    let program = "fn f(a, b) { return -a' @ sum(b); } print f([1, -2], (3));";
    for end in 1..program.len() {
        assert_eq!(compile(&program[..end]).is_ok(), program[..end].trim_end().ends_with('}'), "{}", &program[..end]);
    }
}

#[test]
fn parentheses_nest_up_to_the_limit() {
    let nested =
        |depth| compile(&format!("fn f(x) {{ return x; }}\nprint {}1{};", "f(".repeat(depth), ")".repeat(depth)));
    assert!(nested(NESTING_LIMIT).is_ok());
    for depth in [NESTING_LIMIT + 1, 20_000] {
        assert_eq!(nested(depth), Err("a:2:208: error: parentheses nest more than 100 deep".into()));
    }
}

#[test]
fn calls_nest_up_to_the_limit() {
    // Each function calls the one before it twice, which would never finish if copies were not shared.
    let chain = |depth, first: &str| {
        let link = |index| format!("fn f{index}(x) {{ return f{0}(f{0}(x)); }}\n", index - 1);
        let links: String = (2..=depth).map(link).collect();
        compile(&format!("fn f1(x) {{ return x; }}\n{links}{first}print f{depth}(1);"))
    };
    for first in ["", "print f50(1);"] {
        assert!(chain(NESTING_LIMIT, first).is_ok());
        assert!(chain(NESTING_LIMIT + 1, first).unwrap_err().contains("calls nest more than 100 deep"));
    }
}

#[test]
fn a_huge_matrix_is_refused() {
    let error = compile(&format!("let r = [{}1];\nprint r' @ r;", "1, ".repeat(9_999))).unwrap_err();
    assert_eq!(error, "a:2:10: error: a matrix has 1 to 67108864 elements, and this is 10000x10000");
}
