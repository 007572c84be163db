memref.global "private" constant @table : memref<2xi16> = dense<[1, -2]>
%n = builtin.unrealized_conversion_cast to index
%m = memref.alloc(%n) {alignment = 64} : memref<?x4xf32>
%row = memref.subview %m[%n, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
%base, %offset, %size, %stride = memref.extract_strided_metadata %row
  : memref<4xf32, strided<[1], offset: ?>> -> memref<f32>, index, index, index
%x = memref.load %m[%offset, %stride] : memref<?x4xf32>
