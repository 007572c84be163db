func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %v1 = arith.constant 1.5 : f64
  %v2 = arith.constant 2.5 : f64
  %v3 = arith.constant 3.5 : f64
  %v4 = arith.constant 4.5 : f64
  %pad = arith.constant -1.0 : f64
  %b0 = memref.alloc(%c2) : memref<?xf64>
  // inbounds, no n: size 1, capacity 2.
  %b1, %s1 = sparse_tensor.push_back inbounds %c0, %b0, %v1 : index, memref<?xf64>, f64
  // n = 3: size 4, capacity doubles to 4.
  %b2, %s2 = sparse_tensor.push_back %s1, %b1, %v2, %c3 : index, memref<?xf64>, f64, index
  // plain: size 5, capacity doubles to 8.
  %b3, %s3 = sparse_tensor.push_back %s2, %b2, %v3 : index, memref<?xf64>, f64
  // inbounds, n = 2: size 7, capacity 8.
  %b4, %s4 = sparse_tensor.push_back inbounds %s3, %b3, %v4, %c2 : index, memref<?xf64>, f64, index
  %cap = memref.dim %b4, %c0 : memref<?xf64>
  %v = vector.transfer_read %b4[%c0], %pad {in_bounds = [true]} : memref<?xf64>, vector<7xf64>
  vector.print %s4 : index
  vector.print %cap : index
  vector.print %v : vector<7xf64>
  memref.dealloc %b4 : memref<?xf64>
  return
}
