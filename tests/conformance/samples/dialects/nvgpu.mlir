%m = builtin.unrealized_conversion_cast to memref<8x8xf16, 3>
%i = builtin.unrealized_conversion_cast to index
%fragment = nvgpu.ldmatrix %m[%i, %i] {numTiles = 4 : i32, transpose = false} : memref<8x8xf16, 3> -> vector<4x2xf16>
%group = nvgpu.device_async_create_group
nvgpu.device_async_wait %group {numGroups = 1 : i32}
