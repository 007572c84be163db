%x = builtin.unrealized_conversion_cast to vector<4xf32>
%root = math.sqrt %x fastmath<afn, nnan> : vector<4xf32>
%sine, %cosine = math.sincos %root : vector<4xf32>
%odd = math.isnan %sine : vector<4xf32>
