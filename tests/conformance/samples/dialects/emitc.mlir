emitc.include <"stdint.h">
emitc.func @twice(%x: i32) -> i32 {
  %cell = "emitc.variable"() <{value = 0 : i32}> : () -> !emitc.lvalue<i32>
  %old = emitc.load %cell : !emitc.lvalue<i32>
  %sum = emitc.add %x, %old : (i32, i32) -> i32
  emitc.switch %sum : i32
  case 1 {
    emitc.assign %x : i32 to %cell : !emitc.lvalue<i32>
    emitc.yield
  }
  default {
    emitc.yield
  }
  emitc.return %sum : i32
}
