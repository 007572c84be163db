%n = builtin.unrealized_conversion_cast to index
%x = builtin.unrealized_conversion_cast to f32
%t = tensor.empty(%n) : tensor<?x2x4xf32>
%flat = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x2x4xf32> into tensor<?x8xf32>
%padded = tensor.pad %flat low[%n, 0] high[1, 0] {
^entry(%i: index, %j: index):
  tensor.yield %x : f32
} : tensor<?x8xf32> to tensor<?x8xf32>
