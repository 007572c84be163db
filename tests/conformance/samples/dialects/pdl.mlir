pdl.pattern @drop : benefit(1) {
  %type = pdl.type : i32
  %input = pdl.operand
  %root = pdl.operation "sample.copy"(%input : !pdl.value) -> (%type : !pdl.type)
  pdl.rewrite %root {
    pdl.replace %root with (%input : !pdl.value)
  }
}
