// Tuned kernels on sizes that fill no vector, tile or block. None may touch memory beside its operands.
func.func private @filled(%m: index, %n: index, %x: f32) -> tensor<?x?xf32> {
  %t = tensor.splat %x[%m, %n] : tensor<?x?xf32>
  return %t : tensor<?x?xf32>
}
func.func @total(%m: index, %n: index, %k: index) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %a = func.call @filled(%m, %k, %one) : (index, index, f32) -> tensor<?x?xf32>
  %b = func.call @filled(%k, %n, %one) : (index, index, f32) -> tensor<?x?xf32>
  %c = func.call @filled(%m, %n, %zero) : (index, index, f32) -> tensor<?x?xf32>
  %p = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %e = tensor.empty(%m, %n) : tensor<?x?xf32>
  %s = linalg.softmax dimension(1) ins(%p : tensor<?x?xf32>) outs(%e : tensor<?x?xf32>) -> tensor<?x?xf32>
  %shares = arith.mulf %s, %p : tensor<?x?xf32>
  %zeros = tensor.splat %zero[%m] : tensor<?xf32>
  %rows = linalg.reduce { arith.addf } ins(%shares : tensor<?x?xf32>) outs(%zeros : tensor<?xf32>) dimensions = [1]
  %whole = math.round %rows : tensor<?xf32>
  %start = tensor.from_elements %zero : tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%whole : tensor<?xf32>) outs(%start : tensor<f32>) dimensions = [0]
  %r = tensor.extract %sum[] : tensor<f32>
  return %r : f32
}
func.func @main() {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c43 = arith.constant 43 : index
  %c301 = arith.constant 301 : index
  %tiny = func.call @total(%c1, %c1, %c1) : (index, index, index) -> f32
  vector.print %tiny : f32
  %deep = func.call @total(%c7, %c43, %c301) : (index, index, index) -> f32
  vector.print %deep : f32
  %wide = func.call @total(%c43, %c301, %c7) : (index, index, index) -> f32
  vector.print %wide : f32
  return
}
