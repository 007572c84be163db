func.func @main() {
  %row = toy.literal dense<[[1.0, 2.0]]> : tensor<1x2xf64> -> !toy.unshaped
  // expected-error @below {{cannot take the product of a 1x2 matrix and a 1x2 matrix}}
  %square = toy.product %row, %row : (!toy.unshaped, !toy.unshaped) -> !toy.unshaped
  return
}

// -----

func.func @main() {
  // expected-error @below {{needs two dimensions}}
  %list = toy.literal dense<[1.0, 2.0]> : tensor<2xf64> -> !toy.unshaped
  return
}
