// The program's memrefs beside the pipeline's buffers. Each is freed once, by its owner.
func.func private @make(%x: i32) -> (memref<2xi32>, tensor<2xi32>) {
  %m = memref.alloc() : memref<2xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<2xi32>)
  %t = tensor.splat %x : tensor<2xi32>
  return %m, %t : memref<2xi32>, tensor<2xi32>
}
// Its result is its argument, not a copy.
func.func private @same(%m: memref<2xi32>) -> memref<2xi32> {
  return %m : memref<2xi32>
}
func.func private @show(%m: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<2xi32>, vector<2xi32>
  vector.print %v : vector<2xi32>
  return
}
func.func private @discard(%m: memref<2xi32>) {
  memref.dealloc %m : memref<2xi32>
  return
}
func.func private @show_and_discard(%m: memref<2xi32>) {
  func.call @show(%m) : (memref<2xi32>) -> ()
  func.call @discard(%m) : (memref<2xi32>) -> ()
  return
}
// Hands a tensor's buffer to the caller.
func.func private @export(%x: i32) -> memref<2xi32> {
  %t = tensor.splat %x : tensor<2xi32>
  %m = bufferization.to_buffer %t : tensor<2xi32> to memref<2xi32>
  return %m : memref<2xi32>
}
func.func private @free_tensor(%t: tensor<2xi32>) {
  bufferization.dealloc_tensor %t : tensor<2xi32>
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %m, %t = func.call @make(%one) : (i32) -> (memref<2xi32>, tensor<2xi32>)
  %alias = func.call @same(%m) : (memref<2xi32>) -> memref<2xi32>
  memref.store %two, %alias[%c0] : memref<2xi32>
  func.call @show(%m) : (memref<2xi32>) -> ()

  %view = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  %sum = arith.addi %view, %t : tensor<2xi32>
  %borrowed = bufferization.to_buffer %sum read_only : tensor<2xi32> to memref<2xi32>
  func.call @show(%borrowed) : (memref<2xi32>) -> ()
  memref.dealloc %m : memref<2xi32>
  func.call @free_tensor(%t) : (tensor<2xi32>) -> ()

  %u = tensor.splat %two : tensor<2xi32>
  %freed_here = bufferization.to_buffer %u : tensor<2xi32> to memref<2xi32>
  func.call @show(%freed_here) : (memref<2xi32>) -> ()
  memref.dealloc %freed_here : memref<2xi32>

  %v = tensor.from_elements %one, %three : tensor<2xi32>
  %freed_there = bufferization.to_buffer %v : tensor<2xi32> to memref<2xi32>
  func.call @show_and_discard(%freed_there) : (memref<2xi32>) -> ()

  %exported = func.call @export(%three) : (i32) -> memref<2xi32>
  func.call @show_and_discard(%exported) : (memref<2xi32>) -> ()
  return
}
