%mask = builtin.unrealized_conversion_cast to vector<[4]xi1>
%wide = arm_sve.convert_to_svbool %mask : vector<[4]xi1>
%a = builtin.unrealized_conversion_cast to vector<[4]xf32>
%low, %high = arm_sve.zip.x2 %a, %a : vector<[4]xf32>
