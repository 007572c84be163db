wasmssa.func @sum() -> i32 {
  %one = wasmssa.const 1 : i32
  %two = wasmssa.add %one %one : i32
  wasmssa.return %two : i32
}
