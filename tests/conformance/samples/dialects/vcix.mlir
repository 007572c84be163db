%v = builtin.unrealized_conversion_cast to vector<[4]xi32>
%length = builtin.unrealized_conversion_cast to i64
%result = "vcix.v.iv"(%v, %length) <{imm = 5 : i64, opcode = 3 : i64}> : (vector<[4]xi32>, i64) -> vector<[4]xi32>
