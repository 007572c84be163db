%a = builtin.unrealized_conversion_cast to tensor<4x4xf32>
%product = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
%power = linalg.exp ins(%product : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
%turned = linalg.generic {
  indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
  iterator_types = ["parallel", "parallel"]
} ins(%power : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) {
^entry(%in: f32, %out: f32):
  linalg.yield %in : f32
} -> tensor<4x4xf32>
