//! The ways to write text that nests.

use mlirite::{
    Context,
    ir::{Module, PrintOptions},
};
use std::thread;

pub struct Shape {
    /// The whole text, in which `@@` stands for the nest.
    frame: &'static str,
    /// What opens a level, what lies in the middle, and what closes one. `$N` is the level, and `$P` the one before.
    parts: [&'static str; 3],
    /// What each level counts for.
    pub levels: usize,
    pub is_valid: bool,
}

impl Shape {
    pub fn text(&self, depth: usize) -> String {
        nest(self.frame, self.parts, depth)
    }
}

fn nest(frame: &str, [open, middle, close]: [&str; 3], depth: usize) -> String {
    let number =
        |text: &str, level: usize| text.replace("$N", &level.to_string()).replace("$P", &(level - 1).to_string());
    let opening =
        if open.contains('$') { (1..=depth).map(|level| number(open, level)).collect() } else { open.repeat(depth) };
    frame.replace("@@", &(opening + &number(middle, depth) + &close.repeat(depth)))
}

/// Lets bytes choose a shape, a depth, and changes to the shape's parts that might mislead a scanner.
pub fn mutated(choices: &[u8]) -> String {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "(", ")", "[", "]", "{", "}", "<", ">", "\"", "\\", "//", "\n", "\r", "\0", " ", ",", "=", "-", "->", ":", "+", "*",
        "#", "!", "%", "@", "a", "0", "d", "é", " mod ", "<=", ">=", "#a<", "!a<", "!a.b<", "tuple<", "i1", "\"s\"", "!t0",
        "#a0", "{-#", "#-}", "!llvm.array<1 x ", "#arith.fastmath<none", "affine_set<(d) : (d ", "() -> ", "loc(", "({",
    ];
    let [shape, depth, changes @ ..] = choices else { return String::new() };
    let shape = &SHAPES[usize::from(*shape) % SHAPES.len()];
    let mut parts = shape.parts.map(|part| Vec::from_iter(part.split_inclusive(|_| true)));
    for change in changes.as_chunks().0.iter().take(8) {
        let [part, place, piece] = change.map(usize::from);
        let part = &mut parts[part % 4 % 3];
        let place = place % (part.len() + 1);
        match PIECES.get(piece % 64) {
            Some(piece) => part.insert(place, piece),
            None => _ = part.drain(place..part.len().min(place + 1)),
        }
    }
    nest(
        shape.frame,
        parts.map(|part| part.concat()).each_ref().map(String::as_str),
        [2, 140, 290, 15_000][usize::from(*depth) % 4],
    )
}

/// Parses text, prints it in each way, and returns the usual form.
pub fn printed(text: &str) -> mlirite::Result<String> {
    let context = Context::new();
    context.allow_unregistered_dialects(true);
    let module = Module::parse(&context, text)?;
    // Without aliases the printer recurses as far as it can.
    module.to_text(&PrintOptions { locations: true, local_scope: true, generic: true, ..Default::default() });
    module.to_text(&PrintOptions { locations: true, ..Default::default() });
    module.to_bytecode()?;
    Ok(module.to_string())
}

pub fn on_a_usual_stack(work: impl FnOnce() + Send) {
    thread::scope(|scope| thread::Builder::new().stack_size(2 << 20).spawn_scoped(scope, work).unwrap().join())
        .unwrap();
}

const fn shape(frame: &'static str, parts: [&'static str; 3], levels: usize) -> Shape {
    Shape { frame, parts, levels, is_valid: true }
}

/// Text that MLIR recurses into before it finds the mistake.
const fn invalid(frame: &'static str, parts: [&'static str; 3]) -> Shape {
    Shape { is_valid: false, ..shape(frame, parts, 1) }
}

const ATTRIBUTE: &str = "\"a.b\"() {x = @@} : () -> ()";
const EXPRESSION: &str = "\"a.b\"() {x = affine_map<(d)[s] -> (@@)>} : () -> ()";
const LOCATION: &str = "\"a.b\"() : () -> () loc(@@)";
const FUNCTION: &str = "func.func @f(%c: i1, %n: index, %m: memref<4xf32>) { @@ return }";

pub const SHAPES: &[Shape] = &[
    shape("@@", ["module {", "", "}"], 1),
    shape("@@", ["\"a.b\"() ({", "", "}) : () -> ()"], 1),
    shape(FUNCTION, ["scf.if %c {", "", "}"], 1),
    shape(FUNCTION, ["scf.for %i$N = %n to %n step %n {", "", "}"], 1),
    shape(FUNCTION, ["scf.forall (%i$N) in (4) {", "", "}"], 1),
    shape(FUNCTION, ["affine.parallel (%i$N) = (0) to (4) {", "", "}"], 1),
    invalid(FUNCTION, ["linalg.map outs(%m : memref<4xf32>) (%x$N: f32) {", "", ""]),
    shape(ATTRIBUTE, ["[", "", "]"], 1),
    shape(ATTRIBUTE, ["{x = ", "1", "}"], 1),
    shape(ATTRIBUTE, ["tuple<", "", ">"], 1),
    shape(ATTRIBUTE, ["memref<", "i1", ">"], 1),
    shape(ATTRIBUTE, ["tensor<1xi1, ", "1", ">"], 1),
    shape(ATTRIBUTE, ["distinct[$N]<", "1", ">"], 1),
    shape(ATTRIBUTE, ["(", "i1", ") -> i1"], 1),
    shape(ATTRIBUTE, ["() -> (", "i1", ")"], 1),
    shape(ATTRIBUTE, ["!llvm.array<1 x ", "i1", ">"], 1),
    shape(ATTRIBUTE, ["!llvm.struct<(", "i1", ")>"], 2),
    shape(ATTRIBUTE, ["#llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = ", "#llvm.di_null_type", ">"], 1),
    invalid("\"a.b\"() {x = dense<@@> : tensor<1xi1>} : () -> ()", ["[", "true", "]"]),
    shape(LOCATION, ["\"name\"(", "unknown", ")"], 1),
    shape(LOCATION, ["fused<$N>[\"f\":1:1, ", "unknown", "]"], 1),
    shape(LOCATION, ["callsite(\"f\":1:1 at ", "unknown", ")"], 1),
    shape(EXPRESSION, ["(", "d", ")"], 1),
    shape(EXPRESSION, ["(", "d", " mod s)"], 1),
    shape(EXPRESSION, ["-", "d", ""], 1),
    shape(EXPRESSION, ["", "d", " floordiv s"], 1),
    shape(EXPRESSION, ["", "d", " ceildiv s"], 1),
    shape(EXPRESSION, ["", "d", "*s"], 1),
    shape(EXPRESSION, ["", "d", " + s + d"], 2),
    shape(
        "func.func @f(%n: index, %m: memref<4xf32>) { affine.load %m[@@] : memref<4xf32> return }",
        ["", "symbol(%n)", " floordiv symbol(%n)"],
        1,
    ),
    shape("!t0 = i1 @@", ["!t$N = tuple<!t$P>\n", "\"a.b\"() : () -> !t$N", ""], 1),
    shape("#a0 = 1 @@", ["#a$N // = \n =\n{x = #a$P}", "\"a.b\"() {x = #a$N} : () -> ()", ""], 1),
    shape("!0 = i1 @@", ["!$N = (i1)\n->\n(!$P)", "\"a.b\"() : () -> !$N", ""], 1),
    invalid(ATTRIBUTE, ["tuple<() -> i1, ", "", ""]),
    invalid(ATTRIBUTE, ["[\"]\\\"]\", ", "", ""]),
    invalid(ATTRIBUTE, ["[ // ]\n", "", ""]),
    invalid(ATTRIBUTE, ["[ // \r", "", ""]),
    invalid(ATTRIBUTE, ["[#a<//>, ", "", ""]),
    invalid(ATTRIBUTE, ["tuple<!a<=>, ", "", ""]),
    invalid(ATTRIBUTE, ["tuple<!a<!b->>, ", "", ""]),
    invalid(ATTRIBUTE, ["!llvm.array<1 x //>\n", "", ""]),
];
