#SV = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
#id = affine_map<(i) -> (i)>
#elementwise = { indexing_maps = [#id, #id, #id], iterator_types = ["parallel"] }
func.func @identities(%a: tensor<6xf64, #SV>, %b: tensor<6xf64, #SV>) -> tensor<6xf64, #SV> {
  %e = tensor.empty() : tensor<6xf64, #SV>
  %r = linalg.generic #elementwise ins(%a, %b : tensor<6xf64, #SV>, tensor<6xf64, #SV>) outs(%e : tensor<6xf64, #SV>) {
  ^bb0(%x: f64, %y: f64, %unused: f64):
    %z = sparse_tensor.binary %x, %y : f64, f64 to f64
      overlap = {
      ^bb0(%p: f64, %q: f64):
        %m = arith.mulf %p, %q : f64
        sparse_tensor.yield %m : f64
      }
      left = identity
      right = identity
    linalg.yield %z : f64
  } -> tensor<6xf64, #SV>
  return %r : tensor<6xf64, #SV>
}
func.func @three_regions(%a: tensor<6xf64, #SV>, %b: tensor<6xf64, #SV>) -> tensor<6xf64, #SV> {
  %e = tensor.empty() : tensor<6xf64, #SV>
  %r = linalg.generic #elementwise ins(%a, %b : tensor<6xf64, #SV>, tensor<6xf64, #SV>) outs(%e : tensor<6xf64, #SV>) {
  ^bb0(%x: f64, %y: f64, %unused: f64):
    %z = sparse_tensor.binary %x, %y : f64, f64 to f64
      overlap = {
      ^bb0(%p: f64, %q: f64):
        %m = arith.mulf %p, %q : f64
        sparse_tensor.yield %m : f64
      }
      left = {
      ^bb0(%p: f64):
        %m = arith.addf %p, %p : f64
        sparse_tensor.yield %m : f64
      }
      right = {
      ^bb0(%p: f64):
        %m = arith.negf %p : f64
        sparse_tensor.yield %m : f64
      }
    linalg.yield %z : f64
  } -> tensor<6xf64, #SV>
  return %r : tensor<6xf64, #SV>
}
func.func @left_only(%a: tensor<6xf64, #SV>, %b: tensor<6xf64, #SV>) -> tensor<6xf64, #SV> {
  %e = tensor.empty() : tensor<6xf64, #SV>
  %r = linalg.generic #elementwise ins(%a, %b : tensor<6xf64, #SV>, tensor<6xf64, #SV>) outs(%e : tensor<6xf64, #SV>) {
  ^bb0(%x: f64, %y: f64, %unused: f64):
    %z = sparse_tensor.binary %x, %y : f64, f64 to f64
      overlap = {
      ^bb0(%p: f64, %q: f64):
        %m = arith.mulf %p, %q : f64
        sparse_tensor.yield %m : f64
      }
      left = identity
      right = {}
    linalg.yield %z : f64
  } -> tensor<6xf64, #SV>
  return %r : tensor<6xf64, #SV>
}
// Prints the number of stored entries, then the dense form.
func.func @show(%t: tensor<6xf64, #SV>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1.0 : f64
  %n = sparse_tensor.number_of_entries %t : tensor<6xf64, #SV>
  vector.print %n : index
  %d = sparse_tensor.convert %t : tensor<6xf64, #SV> to tensor<6xf64>
  %v = vector.transfer_read %d[%c0], %pad {in_bounds = [true]} : tensor<6xf64>, vector<6xf64>
  vector.print %v : vector<6xf64>
  bufferization.dealloc_tensor %d : tensor<6xf64>
  return
}
func.func @main() {
  %da = arith.constant dense<[1.0, 0.0, 2.0, 0.0, 3.0, 0.0]> : tensor<6xf64>
  %db = arith.constant dense<[0.0, 0.0, 10.0, 20.0, 30.0, 40.0]> : tensor<6xf64>
  %a = sparse_tensor.convert %da : tensor<6xf64> to tensor<6xf64, #SV>
  %b = sparse_tensor.convert %db : tensor<6xf64> to tensor<6xf64, #SV>
  %r0 = func.call @identities(%a, %b) : (tensor<6xf64, #SV>, tensor<6xf64, #SV>) -> tensor<6xf64, #SV>
  func.call @show(%r0) : (tensor<6xf64, #SV>) -> ()
  %r1 = func.call @three_regions(%a, %b) : (tensor<6xf64, #SV>, tensor<6xf64, #SV>) -> tensor<6xf64, #SV>
  func.call @show(%r1) : (tensor<6xf64, #SV>) -> ()
  %r2 = func.call @left_only(%a, %b) : (tensor<6xf64, #SV>, tensor<6xf64, #SV>) -> tensor<6xf64, #SV>
  func.call @show(%r2) : (tensor<6xf64, #SV>) -> ()
  bufferization.dealloc_tensor %a : tensor<6xf64, #SV>
  bufferization.dealloc_tensor %b : tensor<6xf64, #SV>
  bufferization.dealloc_tensor %r0 : tensor<6xf64, #SV>
  bufferization.dealloc_tensor %r1 : tensor<6xf64, #SV>
  bufferization.dealloc_tensor %r2 : tensor<6xf64, #SV>
  return
}
