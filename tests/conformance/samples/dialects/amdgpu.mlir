%m = builtin.unrealized_conversion_cast to memref<64xf32>
%i = builtin.unrealized_conversion_cast to i32
%x = amdgpu.raw_buffer_load {boundsCheck = false} %m[%i] : memref<64xf32>, i32 -> f32
amdgpu.raw_buffer_store %x -> %m[%i] : f32 -> memref<64xf32>, i32
amdgpu.sched_barrier allow = <valu|salu>
