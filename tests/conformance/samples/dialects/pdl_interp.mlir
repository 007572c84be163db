pdl_interp.func @matcher(%root: !pdl.operation) {
  %operand = pdl_interp.get_operand 0 of %root
  pdl_interp.switch_operand_count of %root to dense<[1, 2]> : vector<2xi32>(^done, ^done) -> ^done
^done:
  pdl_interp.finalize
}
