%n = builtin.unrealized_conversion_cast to index
%flag = builtin.unrealized_conversion_cast to i1
%last = scf.for %i = %n to %n step %n iter_args(%carried = %n) -> index {
  %chosen = scf.if %flag -> index {
    scf.yield %i : index
  } else {
    scf.yield %carried : index
  }
  scf.yield %chosen : index
}
scf.forall (%i, %j) in (%last, 4) {}
scf.index_switch %n
case 2 {
  scf.yield
}
case 5 {
  scf.yield
}
default {
  scf.yield
}
