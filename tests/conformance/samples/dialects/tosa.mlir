%x = "tosa.const"() <{values = dense<[[1.0, 2.5]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
%shape = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
%flat = tosa.reshape %x, %shape : (tensor<1x2xf32>, !tosa.shape<1>) -> tensor<2xf32>
%clamped = tosa.clamp %flat {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
