ml_program.global private mutable @state(dense<0> : tensor<4xi32>) : tensor<4xi32>
ml_program.subgraph @read() -> tensor<4xi32> {
  %value, %after = ml_program.global_load_graph @state ordering(%before -> !ml_program.token) : tensor<4xi32>
  %before = ml_program.token
  ml_program.output %value : tensor<4xi32>
}
