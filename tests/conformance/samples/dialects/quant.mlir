%x = builtin.unrealized_conversion_cast to tensor<4xf32>
%small = quant.qcast %x : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32, 0.5:3>>
%stored = quant.scast %small : tensor<4x!quant.uniform<i8:f32, 0.5:3>> to tensor<4xi8>
