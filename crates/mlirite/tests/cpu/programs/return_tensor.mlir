// @squares mallocs its result; the caller owns it.
func.func @squares(%n: index) -> tensor<?xi64> {
  %t = tensor.generate %n {
  ^bb0(%i: index):
    %k = arith.index_cast %i : index to i64
    %s = arith.muli %k, %k : i64
    tensor.yield %s : i64
  } : tensor<?xi64>
  return %t : tensor<?xi64>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %pad = arith.constant -1 : i64
  %t = func.call @squares(%c5) : (index) -> tensor<?xi64>
  %n = tensor.dim %t, %c0 : tensor<?xi64>
  %v = vector.transfer_read %t[%c0], %pad {in_bounds = [true]} : tensor<?xi64>, vector<5xi64>
  vector.print %n : index
  vector.print %v : vector<5xi64>
  return
}
