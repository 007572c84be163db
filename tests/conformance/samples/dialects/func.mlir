func.func private @external(i32) -> (i32, i32)
func.func @swap(%x: i32) -> (i32, i32) {
  %pair:2 = func.call @external(%x) : (i32) -> (i32, i32)
  return %pair#1, %pair#0 : i32, i32
}
