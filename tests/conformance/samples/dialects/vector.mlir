%v = builtin.unrealized_conversion_cast to vector<4x2xf32>
%i = builtin.unrealized_conversion_cast to index
%row = vector.extract %v[%i] : vector<2xf32> from vector<4x2xf32>
%even, %odd = vector.deinterleave %row : vector<2xf32> -> vector<1xf32>
%sums = vector.multi_reduction <add>, %v, %row [0] : vector<4x2xf32> to vector<2xf32>
%parts:2 = vector.to_elements %sums : vector<2xf32>
