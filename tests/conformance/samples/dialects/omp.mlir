%n = builtin.unrealized_conversion_cast to i32
omp.parallel num_threads(%n : i32) proc_bind(close) {
  omp.wsloop schedule(dynamic) {
    omp.loop_nest (%i, %j) : i32 = (%n, %n) to (%n, %n) step (%n, %n) collapse(2) {
      omp.yield
    }
  }
  omp.terminator
}
