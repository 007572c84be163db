// Tensors that cross branches, loops and calls, and are sometimes fresh and sometimes not.
func.func private @show(%t: tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %v = vector.transfer_read %t[%c0], %pad {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
  vector.print %v : vector<2xi32>
  return
}
func.func private @pair(%x: i32) -> tensor<2xi32> {
  %t = tensor.from_elements %x, %x : tensor<2xi32>
  return %t : tensor<2xi32>
}
// Returns its argument, a constant or a new tensor, and that twice.
func.func @pick(%t: tensor<2xi32>, %which: index) -> (tensor<2xi32>, tensor<2xi32>) {
  %r = scf.index_switch %which -> tensor<2xi32>
  case 0 {
    scf.yield %t : tensor<2xi32>
  }
  case 1 {
    %constant = arith.constant dense<[7, 8]> : tensor<2xi32>
    scf.yield %constant : tensor<2xi32>
  }
  default {
    %nine = arith.constant 9 : i32
    %new = func.call @pair(%nine) : (i32) -> tensor<2xi32>
    scf.yield %new : tensor<2xi32>
  }
  return %r, %r : tensor<2xi32>, tensor<2xi32>
}
func.func private @add(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %e = tensor.empty() : tensor<2xi32>
  %sum = linalg.add ins(%a, %b : tensor<2xi32>, tensor<2xi32>) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  return %sum : tensor<2xi32>
}
// The carried tensors change places, so each buffer lives for two iterations.
func.func @fibonacci(%t: tensor<2xi32>, %n: index) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %b = %t) -> (tensor<2xi32>, tensor<2xi32>) {
    %sum = func.call @add(%a, %b) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    scf.yield %b, %sum : tensor<2xi32>, tensor<2xi32>
  }
  return %r#0 : tensor<2xi32>
}
func.func @double_until(%t: tensor<2xi32>, %limit: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %r = scf.while (%x = %t) : (tensor<2xi32>) -> tensor<2xi32> {
    %first = tensor.extract %x[%c0] : tensor<2xi32>
    %is_small = arith.cmpi slt, %first, %limit : i32
    scf.condition(%is_small) %x : tensor<2xi32>
  } do {
  ^bb0(%x: tensor<2xi32>):
    %twice = func.call @add(%x, %x) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    scf.yield %twice : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}
// A loop of branches, with a tensor that lives through it and one that it carries.
func.func @triangle(%n: i32) -> tensor<2xi32> {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %hundred = arith.constant 100 : i32
  %base = func.call @pair(%hundred) : (i32) -> tensor<2xi32>
  %start = func.call @pair(%zero) : (i32) -> tensor<2xi32>
  cf.br ^test(%n, %start : i32, tensor<2xi32>)
^test(%i: i32, %sum: tensor<2xi32>):
  %term = func.call @pair(%i) : (i32) -> tensor<2xi32>
  %is_done = arith.cmpi eq, %i, %zero : i32
  cf.cond_br %is_done, ^done, ^step
^step:
  %next = func.call @add(%sum, %term) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %j = arith.subi %i, %one : i32
  cf.br ^test(%j, %next : i32, tensor<2xi32>)
^done:
  %r = func.call @add(%sum, %base) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : i32
  %t = func.call @pair(%one) : (i32) -> tensor<2xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    %r:2 = func.call @pick(%t, %i) : (tensor<2xi32>, index) -> (tensor<2xi32>, tensor<2xi32>)
    func.call @show(%r#1) : (tensor<2xi32>) -> ()
    %n = arith.muli %i, %c3 : index
    %f = func.call @fibonacci(%r#0, %n) : (tensor<2xi32>, index) -> tensor<2xi32>
    func.call @show(%f) : (tensor<2xi32>) -> ()
    %d = func.call @double_until(%r#0, %four) : (tensor<2xi32>, i32) -> tensor<2xi32>
    func.call @show(%d) : (tensor<2xi32>) -> ()
  }
  %sum = func.call @triangle(%four) : (i32) -> tensor<2xi32>
  func.call @show(%sum) : (tensor<2xi32>) -> ()
  return
}
