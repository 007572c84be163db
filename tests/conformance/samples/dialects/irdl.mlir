irdl.dialect @sample {
  irdl.operation @copy {
    %any = irdl.any
    irdl.operands(source: %any, rest: variadic %any)
    irdl.results(result: %any)
  }
}
