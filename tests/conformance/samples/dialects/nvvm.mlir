%x = builtin.unrealized_conversion_cast to f32
%thread = nvvm.read.ptx.sreg.tid.x : i32
%inverse = nvvm.rcp.approx.ftz.f %x : f32
%other = nvvm.shfl.sync bfly %thread, %inverse, %thread, %thread : f32 -> f32
