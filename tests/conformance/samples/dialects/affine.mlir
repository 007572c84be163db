%m = builtin.unrealized_conversion_cast to memref<8x4xf32>
affine.for %i = 0 to 8 step 2 {
  %j = affine.apply affine_map<(d0) -> (d0 floordiv 2)>(%i)
  %x = affine.load %m[%i + 1, %j] : memref<8x4xf32>
  affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%i) {
    affine.store %x, %m[%i, 0] : memref<8x4xf32>
  }
}
