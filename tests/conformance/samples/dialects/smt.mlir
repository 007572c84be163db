smt.solver () : () -> () {
  %x = smt.declare_fun "x" : !smt.bv<8>
  %one = smt.bv.constant #smt.bv<1> : !smt.bv<8>
  %less = smt.bv.cmp ult %x, %one : !smt.bv<8>
  smt.assert %less
  smt.check sat {} unknown {} unsat {}
}
