%t = builtin.unrealized_conversion_cast to tensor<?x4xf32>
%shape = shape.shape_of %t : tensor<?x4xf32> -> !shape.shape
%fixed = shape.const_shape [2, 4] : tensor<2xindex>
%witness = shape.cstr_broadcastable %shape, %fixed : !shape.shape, tensor<2xindex>
%rank = shape.rank %shape : !shape.shape -> !shape.size
