//! One `.td` file gives the same dialect through mlirite as through MLIR's own generator and C++.

use mlirite::{
    Context,
    ir::{Module, PrintOptions},
    pass::PassManager,
};

/// Contexts with the dialect from C++, and from mlirite.
fn contexts() -> [Context; 2] {
    [&cpp_dialect::tiny::DIALECT, &tablegen_dialect::tiny::DIALECT].map(|dialect| {
        let context = Context::new();
        context.register(dialect).unwrap();
        context
    })
}

/// Checks that both accept the same texts, and print them alike. Returns whether they accept this one.
#[track_caller]
fn agree(contexts: &[Context; 2], text: &str) -> bool {
    let generic = PrintOptions { generic: true, ..Default::default() };
    let [theirs, ours] = contexts
        .each_ref()
        .map(|context| Module::parse(context, text).map(|module| (module.to_string(), module.to_text(&generic))));
    assert_eq!(
        theirs.as_ref().ok(),
        ours.as_ref().ok(),
        "{text}\nC++: {:?}\nmlirite: {:?}",
        theirs.as_ref().err(),
        ours.as_ref().err()
    );
    theirs.is_ok()
}

/// Tries each sample in each field of an operation, and checks that no field accepts none.
fn agree_on_fields(operation: &str, samples: &str, text: impl Fn(usize, usize, &str) -> String) {
    let contexts = contexts();
    let count = contexts[0].definition(operation).unwrap().fields().len();
    for field in 0..count {
        let accepted = samples.split(';').filter(|sample| agree(&contexts, &text(field, count, sample.trim()))).count();
        assert!(accepted > 0, "no sample fits field {field}");
    }
}

#[test]
fn type_constraints_agree() {
    let samples =
        "i1; i8; i32; si8; si32; ui16; ui32; index; f16; f32; f64; bf16; tf32; f8E5M2; none; complex<f32>; complex<i8>;
        (i32) -> (); tensor<f32>; tensor<?xi1>; tensor<2x3xf32>; tensor<2x?xi32>; tensor<2x3xf64>; tensor<*xf32>;
        tensor<2xvector<4xf32>>; tensor<2xvector<3xf32>>; tensor<4xindex>; memref<4xf32>; memref<*xi8>;
        memref<4xf32, affine_map<(i) -> (i mod 2)>>; vector<f32>; vector<4xi1>; vector<2x2xf32>; vector<[4]xf32>;
        vector<2x[4]xf32>; vector<[2]x[4]xf32>; vector<[4]x2xf32>; tuple<>; tuple<i32, i32>; tuple<i32, tuple<i32>>;
        tuple<f32>; !tiny.box<f32>; !tiny.box<i32>";
    agree_on_fields("tiny.types", samples, |field, count, sample| {
        let sizes: Vec<_> = (0..count).map(|other| if other == field { "1" } else { "0" }).collect();
        let properties = format!("<{{operandSegmentSizes = array<i32: {}>}}>", sizes.join(", "));
        format!("func.func @f(%x: {sample}) {{ \"tiny.types\"(%x) {properties} : ({sample}) -> ()\n return }}")
    });
}

#[test]
fn attribute_constraints_agree() {
    let samples = r#"unit; true; 1 : index; -1 : i32; 0 : i32; 1 : i32; 4 : i32; 6 : i32; 7 : i32; -2147483648 : i32; 4 : i64;
        4 : si32; -1 : si8; 9 : ui16; -5 : i200; 0x1000000000000000000000000000000000 : i200; 1.0 : f32; 1.0 : f64; "a"; f32;
        i32; {a}; loc("a"); dense<1> : tensor<2xi32>; dense<1> : tensor<3xi32>; dense<1> : vector<2xindex>;
        dense<1.0> : tensor<2xf64>; dense<1.0> : tensor<f32>; dense<"a"> : tensor<1x!tiny.box<f32>>;
        sparse<[[0]], [1]> : tensor<2xi32>; array<i1: true>; array<i64>; array<i64: 1, 2>; array<i64: 2, -1>; array<i32: 1, 2>;
        array<f32: 1.0>; affine_map<(i) -> (i)>; []; [1]; [1, 2]; [1, 3]; ["a", "b"]; [1, "a"]; [[1], []]; @a; @a::@b;
        #tiny.side<left>; #tiny.layout<name = "a">"#;
    agree_on_fields("tiny.attributes", samples, |field, _, sample| {
        format!("\"tiny.attributes\"() <{{f{field} = {sample}}}> : () -> ()")
    });
}

const PROGRAM: &str = r#"func.func @f(%a: !tiny.box<f32>, %b: !tiny.box<f64, 4>, %m: memref<4x4xi8>, %i: index, %t: tensor<2xf32>) {
    %0 = tiny.add %a, %a : <f32>
    %1 = tiny.add %b, %b side<right> {note} : !tiny.box<f64, 4>
    %2 = tiny.compare lt, %0, %a : !tiny.box<f32>
    %3 = tiny.compare gt, %i, %i {slack = 2.0 : f32} : index
    %4 = tiny.load direct %m[] from memref<4x4xi8>
    %5 = tiny.load cached %m[%i, %i] if %2 align(16) as #tiny.layout<offset = -4, name = "rows"> from memref<4x4xi8>
    %6 = tiny.map %t [1, 0] with @f : (tensor<2xf32>) -> tensor<2xi8> {
    ^bb0(%x: f32):
      tiny.yield %5, %x : i8, f32
    }
    %7 = tiny.map %6 [] : (tensor<2xi8>) -> tensor<2xi8> {
    } {note = #tiny.layout<name = "">}
    return
}"#;

#[test]
fn formats_agree() {
    let contexts = contexts();
    assert!(agree(&contexts, PROGRAM));
    for (right, wrong) in
        [("%b, %b", "%a, %b"), ("lt", "le"), ("direct", ""), ("-> tensor<2xi8>", "-> tensor<3xi8>"), ("if %2", "if %i")]
    {
        assert!(!agree(&contexts, &PROGRAM.replace(right, wrong)));
    }
}

#[test]
fn effects_agree() {
    let [theirs, ours] = contexts().map(|context| {
        let mut module = Module::parse(&context, PROGRAM).unwrap();
        PassManager::parse("canonicalize").unwrap().run(&mut module).unwrap();
        module.to_string()
    });
    assert_eq!(theirs, ours);
    assert_eq!((ours.matches("tiny.load").count(), ours.matches("tiny.add").count()), (1, 1));
}

#[test]
#[allow(unsafe_code)]
fn bytecode_reads_back() {
    let [_, context] = contexts();
    let module = Module::parse(&context, PROGRAM).unwrap();
    // SAFETY: MLIR has just written these bytes.
    let copy = unsafe { Module::from_bytecode(&context, &module.to_bytecode().unwrap(), "copy") }.unwrap();
    assert_eq!(copy.to_string(), module.to_string());
}
