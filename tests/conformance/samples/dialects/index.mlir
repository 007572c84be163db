%two = index.constant 2
%sum = index.add %two, %two
%less = index.cmp slt(%two, %sum)
