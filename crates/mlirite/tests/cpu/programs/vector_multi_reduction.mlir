func.func @row_sums(%v: vector<2x3xi32>, %acc: vector<2xi32>) -> vector<2xi32> {
  %r = vector.multi_reduction <add>, %v, %acc [1] : vector<2x3xi32> to vector<2xi32>
  return %r : vector<2xi32>
}
func.func @column_max(%v: vector<2x3xi32>, %acc: vector<3xi32>) -> vector<3xi32> {
  %r = vector.multi_reduction <maxsi>, %v, %acc [0] : vector<2x3xi32> to vector<3xi32>
  return %r : vector<3xi32>
}
func.func @product(%v: vector<2x3xi32>, %acc: i32) -> i32 {
  %r = vector.multi_reduction <mul>, %v, %acc [0, 1] : vector<2x3xi32> to i32
  return %r : i32
}
func.func @main() {
  %v = arith.constant dense<[[1, 5, 3], [4, 2, 6]]> : vector<2x3xi32>
  %acc2 = arith.constant dense<[100, 200]> : vector<2xi32>
  %acc3 = arith.constant dense<[0, 9, 0]> : vector<3xi32>
  %two = arith.constant 2 : i32
  %a = func.call @row_sums(%v, %acc2) : (vector<2x3xi32>, vector<2xi32>) -> vector<2xi32>
  vector.print %a : vector<2xi32>
  %b = func.call @column_max(%v, %acc3) : (vector<2x3xi32>, vector<3xi32>) -> vector<3xi32>
  vector.print %b : vector<3xi32>
  %c = func.call @product(%v, %two) : (vector<2x3xi32>, i32) -> i32
  vector.print %c : i32
  return
}
