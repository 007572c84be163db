%m = builtin.unrealized_conversion_cast to memref<8xf32>
%n = builtin.unrealized_conversion_cast to index
%bounds = acc.bounds upperbound(%n : index)
%device = acc.copyin varPtr(%m : memref<8xf32>) bounds(%bounds) -> memref<8xf32>
acc.parallel num_gangs({%n : index}) dataOperands(%device : memref<8xf32>) {
  acc.yield
}
