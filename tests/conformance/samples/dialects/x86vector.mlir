%v = builtin.unrealized_conversion_cast to vector<8xf32>
%root = x86vector.avx.rsqrt %v : vector<8xf32>
%dot = x86vector.avx.intr.dot %v, %root : vector<8xf32>
