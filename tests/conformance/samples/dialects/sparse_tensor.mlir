#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed), posWidth = 32}>
#blocks = #sparse_tensor.encoding<{
  map = (i, j) -> (i floordiv 2 : dense, j floordiv 2 : compressed(nonordered), i mod 2 : dense, j mod 2 : dense)
}>
%dense = builtin.unrealized_conversion_cast to tensor<4x4xf64>
%sparse = sparse_tensor.convert %dense : tensor<4x4xf64> to tensor<4x4xf64, #csr>
%blocked = sparse_tensor.convert %dense : tensor<4x4xf64> to tensor<4x4xf64, #blocks>
%positions = sparse_tensor.positions %sparse {level = 1 : index} : tensor<4x4xf64, #csr> to memref<?xi32>
