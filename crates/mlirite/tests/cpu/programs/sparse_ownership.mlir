// Sparse tensors that grow, pass through temporaries and loops, and that the program never frees.
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#CSC = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed) }>
func.func private @product(%a: tensor<9x9xf64, #CSR>, %b: tensor<9x9xf64, #CSR>) -> tensor<9x9xf64, #CSR> {
  %e = tensor.empty() : tensor<9x9xf64, #CSR>
  %r = linalg.matmul ins(%a, %b : tensor<9x9xf64, #CSR>, tensor<9x9xf64, #CSR>)
      outs(%e : tensor<9x9xf64, #CSR>) -> tensor<9x9xf64, #CSR>
  return %r : tensor<9x9xf64, #CSR>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  // Ones on and above the diagonal.
  %dense = tensor.generate {
  ^bb0(%i: index, %j: index):
    %is_upper = arith.cmpi ule, %i, %j : index
    %x = arith.uitofp %is_upper : i1 to f64
    tensor.yield %x : f64
  } : tensor<9x9xf64>
  %a = sparse_tensor.convert %dense : tensor<9x9xf64> to tensor<9x9xf64, #CSR>
  %square = func.call @product(%a, %a) : (tensor<9x9xf64, #CSR>, tensor<9x9xf64, #CSR>) -> tensor<9x9xf64, #CSR>
  %cube = func.call @product(%square, %a) : (tensor<9x9xf64, #CSR>, tensor<9x9xf64, #CSR>) -> tensor<9x9xf64, #CSR>
  %columns = sparse_tensor.convert %cube : tensor<9x9xf64, #CSR> to tensor<9x9xf64, #CSC>
  %n = sparse_tensor.number_of_entries %columns : tensor<9x9xf64, #CSC>
  vector.print %n : index
  %back = sparse_tensor.convert %columns : tensor<9x9xf64, #CSC> to tensor<9x9xf64>
  %corner = tensor.extract %back[%c1, %c8] : tensor<9x9xf64>
  vector.print %corner : f64

  // An iteration that makes a new dense tensor each time, and keeps the one before.
  %ones = arith.constant dense<1.0> : tensor<9xf64>
  %zeros = arith.constant dense<0.0> : tensor<9xf64>
  %r:2 = scf.for %i = %c0 to %c2 step %c1 iter_args(%x = %ones, %previous = %ones) -> (tensor<9xf64>, tensor<9xf64>) {
    %y = linalg.matvec ins(%a, %x : tensor<9x9xf64, #CSR>, tensor<9xf64>) outs(%zeros : tensor<9xf64>) -> tensor<9xf64>
    scf.yield %y, %x : tensor<9xf64>, tensor<9xf64>
  }
  %last = tensor.extract %r#0[%c0] : tensor<9xf64>
  %before = tensor.extract %r#1[%c0] : tensor<9xf64>
  vector.print %last : f64
  vector.print %before : f64
  return
}
