%flag = builtin.unrealized_conversion_cast to i1
cf.assert %flag, "the flag is \"set\""
