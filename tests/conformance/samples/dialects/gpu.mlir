gpu.module @kernels {
  gpu.func @kernel() kernel {
    %thread = gpu.thread_id x
    gpu.barrier
    gpu.return
  }
}
%token = gpu.wait async
%buffer, %ready = gpu.alloc async [%token] () : memref<8xf32>
