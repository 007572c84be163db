shard.grid @grid(shape = 2x4)
%t = builtin.unrealized_conversion_cast to tensor<4x8xf32>
%sharding = shard.sharding @grid split_axes = [[0], [1]] halo_sizes = [1, 1, 2, 2] : !shard.sharding
%sharded = shard.shard %t to %sharding : tensor<4x8xf32>
%sum = shard.all_reduce %t on @grid grid_axes = [0] reduction = max : tensor<4x8xf32> -> tensor<4x8xf32>
