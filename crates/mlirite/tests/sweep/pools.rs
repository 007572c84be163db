//! The types and attributes to build with. Those of a dialect that is not enabled do not parse, and are left out.

#[rustfmt::skip]
pub const TYPES: &[&str] = &[
    "i1", "i8", "i32", "i64", "ui8", "i0", "index", "f16", "f32", "f64", "none", "complex<f32>", "tuple<>", "() -> ()",
    "vector<f32>", "vector<4xf32>", "vector<4xi1>", "vector<4xi32>", "vector<4xindex>", "vector<[4]xf32>",
    "vector<[16]xi1>", "vector<[16]xi8>", "vector<3xi8>", "vector<4x2xf32>", "vector<2x4xi32>", "vector<[4]x[4]xf32>",
    "vector<8xf32>", "vector<16xi32>", "vector<2xf16>",
    "tensor<f32>", "tensor<4xf32>", "tensor<0xi32>", "tensor<1xi8>", "tensor<?xindex>", "tensor<4x2xf32>",
    "tensor<?x?xi1>", "tensor<2x4x8xf32>", "tensor<1x4x4x2xf32>", "tensor<*xf32>", "tensor<4xcomplex<f32>>",
    "tensor<4x?xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>",
    "tensor<4xf32, \"encoding\">",
    "memref<f32>", "memref<4xf32>", "memref<?xindex>", "memref<?xi8>", "memref<4x?xf32>", "memref<*xf32>",
    "memref<4xf32, affine_map<(i) -> (i mod 2)>>", "memref<4x2xf32, strided<[?, 1], offset: ?>, 3>",
    "!llvm.ptr", "!llvm.ptr<3>", "!llvm.struct<(i32, f32)>", "!llvm.array<2 x i32>", "!llvm.void",
    "!llvm.struct<\"hidden\", opaque>", "!async.token", "!async.value<f32>", "!async.group", "!gpu.async.token",
    "!gpu.mma_matrix<16x16xf16, \"AOp\">", "!pdl.operation", "!pdl.value", "!pdl.range<value>", "!pdl.type",
    "!ptr.ptr<#ptr.generic_space>", "vector<4x!ptr.ptr<#ptr.generic_space>>", "!shape.shape", "!shape.size",
    "!shape.witness", "!shape.value_shape", "!shard.sharding", "!smt.bool", "!smt.int", "!smt.bv<4>",
    "!smt.array<[!smt.int -> !smt.bool]>", "!smt.func<(!smt.int) !smt.bool>", "!spirv.ptr<f32, Function>",
    "!spirv.array<2 x f32>", "!spirv.struct<(i32, i32)>", "!spirv.matrix<2 x vector<2xf32>>",
    "!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>", "!tosa.shape<2>",
    "!transform.any_op", "!transform.param<i64>", "!emitc.lvalue<i32>", "!emitc.ptr<i32>", "!amx.tile<16x16xf32>",
    "!xegpu.tensor_desc<4x2xf32>", "!wasmssa<local ref to i32>", "!quant.uniform<i8:f32, 1.0>",
    "!sparse_tensor.storage_specifier<#sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>",
    "!sparse_tensor.iterator<#sparse_tensor.encoding<{map = (i) -> (i : compressed)}>, lvls = 0>",
    "!sparse_tensor.iter_space<#sparse_tensor.encoding<{map = (i) -> (i : compressed)}>, lvls = 0>",
];

/// Each of these also makes an integer of each common type, and lists of each kind.
#[rustfmt::skip]
pub const NUMBERS: &[&[i64]] =
    &[&[], &[0], &[1], &[2], &[4], &[70], &[-1], &[i64::MIN], &[0, 1], &[1, 0], &[1, 1], &[0, 70], &[0, -2], &[0, 1, 2, 3]];

#[rustfmt::skip]
pub const ATTRIBUTES: &[&str] = &[
    "unit", "true", "false", "1.0 : f32", "1.0 : f64", "\"\"", "\"name\"", "@f", "@missing", "@f::@inner", "{}",
    "[\"a\"]", "[[0], [1]]", "[[0, 1]]", "[[]]", "[[70]]", "[i32]", "[{}]", "array<i1>", "array<i1: true>",
    "array<i1: false, true>", "dense<1.0> : tensor<4xf32>", "dense<1> : vector<4xi32>", "dense<70> : tensor<2xindex>",
    "dense<> : tensor<0xi64>", "affine_map<() -> ()>", "affine_map<(i) -> (i)>", "affine_map<(i, j) -> (j, i)>",
    "affine_map<(i, j)[s] -> (i floordiv s)>", "affine_map<(i) -> (0, 0, 70)>", "[affine_map<(i) -> (i)>]",
    "[affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>]", "affine_set<(i) : (i >= 0)>",
    "[#vector.iterator_type<reduction>]", "[#linalg.iterator_type<parallel>]", "#smt.bv<1> : !smt.bv<4>",
    "#nvvm.shape<m = 16, n = 8, k = 16>", "#nvvm.ld_st_matrix_shape<m = 8, n = 8>", "#ub.poison",
];

pub fn attributes() -> Vec<String> {
    let mut texts: Vec<String> = ATTRIBUTES.iter().chain(&TYPES[..20]).map(|&text| text.into()).collect();
    for numbers in NUMBERS {
        let list = numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        let colon = if numbers.is_empty() { "" } else { ": " };
        texts.push(format!("[{list}]"));
        texts.extend(["i16", "i32", "i64"].map(|element| format!("array<{element}{colon}{list}>")));
        texts.extend(["i8", "i16", "i32", "ui32", "i64", "index"].map(|r#type| format!("{list} : {type}")));
    }
    texts
}
