// Nothing at all.

// -----

// A graph, in which values are used before they are defined, and by their own operation.
%first = arith.addi %second, %first : i32
%second = arith.muli %first, %first : i32

// -----

// A block that comes before the one that dominates it.
func.func @scrambled(%flag: i1) -> i32 {
  cf.br ^define
^use(%unused: i1):
  return %value : i32
^define:
  %value = arith.constant 7 : i32
  cf.cond_br %flag, ^use(%flag : i1), ^define
}

// -----

// Attributes on everything that the closures would build, and on the module.
module @outer attributes {sample.flag} {
  func.func private @private(%n: index {sample.hint = 1}) {
    scf.for %i = %n to %n step %n {
      scf.yield {sample.last}
    }
    scf.for unsigned %i = %n to %n step %n {}
    affine.for %i = 0 to %n {}
    affine.for %i = affine_map<(d0) -> (d0)>(%n) to 5000000000 step 4000000000 {}
    return
  }
  module @inner {}
}

// -----

// Operations that ODS does not define.
func.func @transfer(%from: memref<8xf32>, %to: memref<8xf32, 1>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %from[%n], %to[%n], %tag[0], %n : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

// -----

// A named operation with a body of its own, and results that differ from those that would be inferred.
func.func @custom(%a: tensor<4xf32>, %shape: !shape.shape) {
  %sum = "linalg.add"(%a, %a, %a) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^entry(%x: f32, %y: f32, %z: f32):
    %swapped = arith.addf %y, %x : f32
    linalg.yield %swapped : f32
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %extents = shape.shape_of %a : tensor<4xf32> -> !shape.shape
  return
}
