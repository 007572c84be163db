// The operands are function arguments so that the op is lowered, not folded.
func.func @block(%s: vector<2x2xi32>, %d: vector<3x4xi32>) -> vector<3x4xi32> {
  %r = vector.insert_strided_slice %s, %d {offsets = [1, 2], strides = [1, 1]} : vector<2x2xi32> into vector<3x4xi32>
  return %r : vector<3x4xi32>
}
func.func @row(%s: vector<2xi32>, %d: vector<3x4xi32>) -> vector<3x4xi32> {
  %r = vector.insert_strided_slice %s, %d {offsets = [0, 1], strides = [1]} : vector<2xi32> into vector<3x4xi32>
  return %r : vector<3x4xi32>
}
func.func @main() {
  %d = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]> : vector<3x4xi32>
  %s = arith.constant dense<[[20, 21], [22, 23]]> : vector<2x2xi32>
  %t = arith.constant dense<[30, 31]> : vector<2xi32>
  %a = func.call @block(%s, %d) : (vector<2x2xi32>, vector<3x4xi32>) -> vector<3x4xi32>
  vector.print %a : vector<3x4xi32>
  %b = func.call @row(%t, %d) : (vector<2xi32>, vector<3x4xi32>) -> vector<3x4xi32>
  vector.print %b : vector<3x4xi32>
  return
}
