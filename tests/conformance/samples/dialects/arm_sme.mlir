%tile = arm_sme.zero : vector<[4]x[4]xf32>
%v = builtin.unrealized_conversion_cast to vector<[4]xf32>
%sum = arm_sme.outerproduct %v, %v kind<sub> acc(%tile) : vector<[4]xf32>, vector<[4]xf32>
%length = arm_sme.streaming_vl <word>
