llvm.func @pick(%p: !llvm.ptr, %x: i32) -> i32 {
  %field = llvm.getelementptr inbounds %p[%x, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  %y = llvm.load volatile %field : !llvm.ptr -> i32
  %sum = llvm.add %x, %y overflow<nsw> : i32
  llvm.switch %sum : i32, ^done(%x : i32) [0: ^done(%y : i32), 1: ^trap]
^trap:
  llvm.unreachable
^done(%result: i32):
  llvm.return %result : i32
}
