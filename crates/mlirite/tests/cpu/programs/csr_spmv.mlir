//     | 1 0 2 0 |       | 1    |
// A = | 0 0 0 0 |   x = | 10   |   y = A x
//     | 0 3 4 5 |       | 100  |
//                       | 1000 |
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), posWidth = 32, crdWidth = 32 }>
func.func @spmv(%pos: tensor<?xi32>, %crd: tensor<?xi32>, %val: tensor<?xf64>,
                %x: tensor<4xf64>, %y: tensor<3xf64>) -> tensor<3xf64> {
  %A = sparse_tensor.assemble (%pos, %crd), %val
      : (tensor<?xi32>, tensor<?xi32>), tensor<?xf64> to tensor<3x4xf64, #CSR>
  %r = linalg.matvec ins(%A, %x : tensor<3x4xf64, #CSR>, tensor<4xf64>) outs(%y : tensor<3xf64>) -> tensor<3xf64>
  return %r : tensor<3xf64>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1.0 : f64
  %p = arith.constant dense<[0, 2, 2, 5]> : tensor<4xi32>
  %c = arith.constant dense<[0, 2, 1, 2, 3]> : tensor<5xi32>
  %a = arith.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0]> : tensor<5xf64>
  %x = arith.constant dense<[1.0, 10.0, 100.0, 1000.0]> : tensor<4xf64>
  %y = arith.constant dense<0.0> : tensor<3xf64>
  %pos = tensor.cast %p : tensor<4xi32> to tensor<?xi32>
  %crd = tensor.cast %c : tensor<5xi32> to tensor<?xi32>
  %val = tensor.cast %a : tensor<5xf64> to tensor<?xf64>
  %r = func.call @spmv(%pos, %crd, %val, %x, %y)
      : (tensor<?xi32>, tensor<?xi32>, tensor<?xf64>, tensor<4xf64>, tensor<3xf64>) -> tensor<3xf64>
  %v = vector.transfer_read %r[%c0], %pad {in_bounds = [true]} : tensor<3xf64>, vector<3xf64>
  vector.print %v : vector<3xf64>
  return
}
