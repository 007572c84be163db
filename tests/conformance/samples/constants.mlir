module attributes {
  sample.integers = [true, -1 : si1, -1 : i4, 255 : ui8, -128 : i8, 7 : i16, -2147483648 : i32, 5000000000, 3 : index,
    -3 : index, 18446744073709551615 : ui64, -9223372036854775808 : si64, 0 : i0, -1 : i128,
    57896044618658097711785492504343953926634992332820282019728792003956564819949 : i256],
  sample.floats = [0.1 : f16, 0.1 : bf16, 0.1 : f32, 0.1, -0.0 : f32, 1.0e300, 0x7F800000 : f32, 0xFC00 : f16,
    0x7FC00000 : f32, 0x7FA00001 : f32, 0xFFF8000000000001 : f64, 1.5 : f8E4M3FN, 0.1 : f80, 0.1 : f128, 1.0e-45 : f32],
  sample.strings = ["", "it's \"quoted\"", "\"#", "back\\slash", "\00\0A\0D", "é\E2\80\AE", "\FF", "typed" : i32, "ǁ0"],
  sample.symbols = [@flat, @outer::@inner::@"odd name"],
  "sample.odd \22name\22" = unit,
  sample.arrays = [[], [[], []], [[1], [2, 3]], [[1], ["a"]], [[1, 2], [3, 4]], [{}, {a = 1, "b c" = [i32, f32]}]],
  sample.dense_arrays = [array<i1: true>, array<i8: -1>, array<i16>, array<i32: 1>, array<i64: 5000000000>,
    array<f32: 0.5, 0x7F800000>, array<f64: 0x7FF8000000000000>, array<ui8: 200>]
} {}

// -----

module attributes {
  sample.splats = [dense<true> : vector<4xi1>, dense<1.5> : tensor<2xf16>, dense<7> : tensor<index>,
    dense<0xFF800000> : vector<[4]xf32>, dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>, dense<"text"> : tensor<2x!llvm.ptr>],
  sample.lists = [dense<[true, false]> : tensor<2xi1>, dense<[1, -2]> : tensor<2xi4>, dense<[1, 255]> : tensor<2xui8>,
    dense<[1, 5000000000]> : tensor<2xindex>, dense<[1, 5000000000]> : tensor<2xi48>, dense<[0.1, 0.2]> : tensor<2xbf16>,
    dense<[0x7F800000, 0.1]> : tensor<2xf32>, dense<[0x7FC00001, 0.1]> : tensor<2xf32>, dense<> : tensor<0xi32>,
    dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xsi16>, dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>,
    sparse<[[0, 1]], [2.0]> : tensor<2x2xf32>]
} {}

// -----

module attributes {
  sample.maps = [affine_map<() -> ()>, affine_map<(i) -> ()>, affine_map<() -> (-4)>, affine_map<(i, j) -> (j, 0)>,
    affine_map<(i, j)[n] -> (5 - i, i - j * 2 - n, -(i floordiv 2), (i + j) mod 3 * 4, i * n, 2 floordiv n)>,
    affine_map<(i, j) -> (i + (j - i ceildiv 4) * 3, (-i) mod 2, i - (j + 1) floordiv 2)>, affine_map<(i) -> (i mod -2)>],
  sample.sets = [affine_set<(i)[n] : (n - i - 1 >= 0, i mod 2 == 0)>, affine_set<() : (1 == 0)>],
  sample.types = [none, si7, ui64, i256, tf32, complex<f64>, tuple<>, tuple<i1, tuple<f16>>, () -> (() -> i1), vector<f32>,
    vector<2x[4]xi8>, tensor<*xf32>, tensor<?x0xi1, "encoding">, memref<*xf32, 1>, memref<f32, strided<[], offset: 5>>,
    memref<?x?xf32, strided<[?, ?], offset: ?>, "space">, memref<4xf32, affine_map<(i)[n] -> (i + n)>, 3 : i32>,
    memref<2xmemref<2xf32>, #gpu.address_space<workgroup>>],
  sample.layout = strided<[-1, 4]>,
  sample.location = loc("file":1:2)
} {}

// -----

// Each of these has an identity beyond its text.
module attributes {
  sample.first = distinct[0]<1>,
  sample.second = [distinct[1]<1>, distinct[0]<1>],
  sample.elided = [dense_resource<__elided__> : tensor<2xi8>, dense_resource<__elided__> : tensor<3xi8>],
  sample.weights = dense_resource<weights> : tensor<2xf32>
} {}

{-#
  dialect_resources: {builtin: {weights: "0x040000000000803F00000040"}}
#-}

// -----

// Data that no slice of Rust numbers gives: more aligned than its elements, or of a type that Rust lacks.
module attributes {
  sample.aligned = dense_resource<aligned> : tensor<2xf32>,
  sample.halves = dense_resource<halves> : tensor<2xf16>
} {}

{-#
  dialect_resources: {builtin: {aligned: "0x400000000000803F00000040", halves: "0x02000000003C0040"}}
#-}

// -----

module attributes {
  sample.llvm = [!llvm.ptr, !llvm.ptr<3>, !llvm.array<2 x f32>, !llvm.func<void ()>, !llvm.func<i32 (ptr, ...)>,
    !llvm.struct<()>, !llvm.struct<packed (i8, i32)>, !llvm.struct<"pair", (i8, i8)>, !llvm.struct<"tight", packed (i8)>,
    !llvm.struct<"hidden", opaque>, !llvm.struct<"self", (struct<"self">)>, !llvm.target<"name", i8, 1>],
  sample.quant = [!quant.uniform<u8<1:254>:f32, 0.1:128>, !quant.uniform<i4:f16:1, {0.5, 2.0:-1}>, !quant.any<i8>],
  sample.generated = [!pdl.range<value>, !transform.op<"a.b">, !async.value<f32>, !smt.bv<8>, #gpu.thread<x>,
    #nvvm.target<O = 3, chip = "sm_90", flags = {fast}>, #llvm.di_file<"a.c" in "/">, #arith.fastmath<nnan, ninf>,
    #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(0, 8)]>,
    #llvm.access_group<id = distinct[0]<>>, #llvm.loop_annotation<unroll = <count = 4 : i32>, mustProgress = true>]
} {}

// -----

// A graph type prints as a function type does.
spirv.ARM.Graph @graph(%x: !spirv.arm.tensor<2xi16>) -> !spirv.arm.tensor<2xi16> {
  spirv.ARM.GraphOutputs %x : !spirv.arm.tensor<2xi16>
}
