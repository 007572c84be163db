// CHECK-LABEL: func.func @main
// SHAPES: %[[ROW:.*]] = toy.literal {{.*}} -> !toy.matrix<1, 2>
// SHAPES-NEXT: call @toy.outer.1x2(%[[ROW]]) : (!toy.matrix<1, 2>) -> !toy.matrix<2, 2>
// LINALG: %[[ROW:.*]] = arith.constant dense<{{.*}}> : tensor<1x2xf64>
// LINALG-NEXT: call @toy.outer.1x2(%[[ROW]]) : (tensor<1x2xf64>) -> tensor<2x2xf64>
// LINALG: vector.print
func.func @main() {
  %row = toy.literal dense<[[1.0, 2.0]]> : tensor<1x2xf64> -> !toy.unshaped
  %column = toy.transpose %row : (!toy.unshaped) -> !toy.unshaped
  %again = toy.transpose %column : (!toy.unshaped) -> !toy.unshaped
  %square = call @outer(%again) : (!toy.unshaped) -> !toy.unshaped
  toy.print %square : !toy.unshaped
  return
}

// CHECK-NOT: @outer
// CHECK-LABEL: func.func private @toy.outer.1x2
// SHAPES: toy.product {{.*}} : (!toy.matrix<2, 1>, !toy.matrix<1, 2>) -> !toy.matrix<2, 2>
// LINALG: linalg.transpose
// LINALG: linalg.matmul {{.*}} -> tensor<2x2xf64>
func.func private @outer(%row: !toy.unshaped) -> !toy.unshaped {
  %column = toy.transpose %row : (!toy.unshaped) -> !toy.unshaped
  %square = toy.product %column, %row : (!toy.unshaped, !toy.unshaped) -> !toy.unshaped
  return %square : !toy.unshaped
}
