%p = builtin.unrealized_conversion_cast to !ptr.ptr<#ptr.generic_space>
%offset = ptr.type_offset f32 : index
%next = ptr.ptr_add inbounds %p, %offset : !ptr.ptr<#ptr.generic_space>, index
%x = ptr.load volatile %next alignment = 4 : !ptr.ptr<#ptr.generic_space> -> f32
ptr.store %x, %p atomic monotonic alignment = 4 : f32, !ptr.ptr<#ptr.generic_space>
