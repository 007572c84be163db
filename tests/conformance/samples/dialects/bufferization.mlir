%n = builtin.unrealized_conversion_cast to index
%flag = builtin.unrealized_conversion_cast to i1
%t = bufferization.alloc_tensor(%n) : tensor<?xf32>
%u = bufferization.materialize_in_destination %t in %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
%m = bufferization.to_buffer %u read_only : tensor<?xf32> to memref<?xf32>
%kept = bufferization.dealloc (%m : memref<?xf32>) if (%flag) retain (%m : memref<?xf32>)
