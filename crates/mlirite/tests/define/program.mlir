module {
  calc.func private @external(i32) -> i32
  calc.func @main(%arg0: !calc.fixed<16, 8>, %arg1: i1 {calc.note}) -> i32 {
    %0 = calc.constant #calc.number<-3> : !calc.fixed<16, 8>
    %1 = calc.add %arg0, %0 round nearest_even saturating {note = 1 : i64} : !calc.fixed<16, 8>
    %2 = calc.negate %1 : !calc.fixed<16, 8>
    %3 = "calc.multiply"(%1, %2) : (!calc.fixed<16, 8>, !calc.fixed<16, 8>) -> !calc.fixed<32, 16>
    %4 = calc.peek
    %5 = calc.shift %4 by 3 : i32
    %6 = calc.print() []
    %7 = calc.print after %6(%3, %5) [1, -2] in <"m", 2> : !calc.fixed<32, 16>, f64
    calc.scope {
    }
    %8 = calc.call @external(%4) : (i32) -> i32
    calc.choose %arg1, ^bb1(%8 : i32), ^bb2
  ^bb1(%9: i32):  // pred: ^bb0
    calc.return %9 : i32
  ^bb2:  // pred: ^bb0
    calc.return %4 : i32
  }
  calc.library @empty {
  }
  calc.library @cycle attributes {kind = !calc.record<name = "r", access = read|write, tags = ["a"]>} {
    %0 = calc.negate %0 : !calc.fixed<8, 0>
  }
}
