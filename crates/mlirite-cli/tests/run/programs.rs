use crate::Sandbox;

pub const PRINTS: &str = "func.func @main() {
    %row = arith.constant dense<[1.5, -2.0]> : vector<2xf32>
    %large = arith.constant -1 : index
    %half = arith.constant 0.25 : f16
    vector.print %row : vector<2xf32>
    vector.print %large : index
    vector.print %half : f16
    vector.print str \"done\\n\"
    return
}";
pub const PRINTED: &str = "( 1.5, -2 )\n18446744073709551615\n0.25\ndone\n";

#[test]
fn main_prints_with_no_flags_and_from_the_cache() {
    let sandbox = Sandbox::new(PRINTS);
    for flags in ["", " -O0 -g --threads 1", " --cache cache", " --cache cache"] {
        assert_eq!(sandbox.succeed(&format!("run in.mlir{flags}")), PRINTED);
    }
}

#[test]
fn tensor_code_needs_no_flags() {
    let sandbox = Sandbox::new(
        "func.func @main() -> tensor<2x2xf32> {
            %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
            %c = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
            return %c : tensor<2x2xf32>
        }",
    );
    for line in ["run in.mlir", "run in.mlir -O0"] {
        assert_eq!(sandbox.succeed(line), "[[8.0, 12.0],\n [18.0, 26.0]]\n");
    }
}

#[test]
fn results_are_printed() {
    let sandbox = Sandbox::new(
        "memref.global \"private\" constant @small : memref<2x2xi8> = dense<[[1, -2], [3, 4]]>
        memref.global \"private\" constant @large : memref<2000xf16> = dense<-6.0e-8>
        func.func @other() -> (i1, f32, memref<2x2xi8>, memref<2000xf16>) {
            %true = arith.constant true
            %real = arith.constant 2.0 : f32
            %small = memref.get_global @small : memref<2x2xi8>
            %large = memref.get_global @large : memref<2000xf16>
            return %true, %real, %small, %large : i1, f32, memref<2x2xi8>, memref<2000xf16>
        }",
    );
    let end = ["-5.9604645e-8"; 3].join(", ");
    assert_eq!(
        sandbox.succeed("run in.mlir --entry other"),
        format!("true\n2.0\n[[1, -2],\n [3, 4]]\n[{end}, ..., {end}]\n")
    );
    sandbox.fail("run in.mlir", &["no function `main`", "`other`"]);
}

#[test]
fn bad_input_shows_its_line() {
    Sandbox::new("func.func @main() {\n  %x = arith.addi %y, %y : i32\n}")
        .fail("run in.mlir", &["in.mlir:2", "arith.addi %y"]);
    let unbound = Sandbox::new("func.func private @absent()\nfunc.func @main() { call @absent() : () -> () return }");
    unbound.fail("run in.mlir", &["`absent` is not bound", "func.func private @absent()"]);
    unbound.fail("run missing.mlir", &["missing.mlir"]);
    unbound.fail("run in.mlir --pass-pipeline cse", &["'func.func' op was not lowered", "convert-func-to-llvm"]);
}

#[test]
fn a_failed_assertion_keeps_its_message() {
    let sandbox =
        Sandbox::new("func.func @main() { %no = arith.constant false cf.assert %no, \"it is false\" return }");
    sandbox.fail("run in.mlir", &["the call of `main` failed: in.mlir:1:48: it is false"]);
}

#[test]
fn an_assertion_that_is_reached_through_a_pointer_aborts() {
    let sandbox = Sandbox::new(
        "func.func @check() { %no = arith.constant false cf.assert %no, \"it is false\" return }
         func.func @main() { %check = func.constant @check : () -> () call_indirect %check() : () -> () return }",
    );
    let (status, output, errors) = sandbox.run("run in.mlir --pass-pipeline convert-to-llvm");
    assert!(status == Some(1) && output == "it is false\n" && errors.contains("running `@main`"), "{output}{errors}");
}
