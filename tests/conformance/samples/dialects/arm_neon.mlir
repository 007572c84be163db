%a = builtin.unrealized_conversion_cast to vector<8xi8>
%product = arm_neon.intr.smull %a, %a : vector<8xi8> to vector<8xi16>
