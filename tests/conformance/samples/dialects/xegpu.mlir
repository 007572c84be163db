%m = builtin.unrealized_conversion_cast to memref<24x32xf32>
%descriptor = xegpu.create_nd_tdesc %m : memref<24x32xf32> -> !xegpu.tensor_desc<8x16xf32>
%i = builtin.unrealized_conversion_cast to index
%tile = xegpu.load_nd %descriptor[%i, 0] <{l1_hint = #xegpu.cache_hint<cached>}>
  : !xegpu.tensor_desc<8x16xf32> -> vector<8x16xf32>
