%one = arith.constant 1 : i32
%half = arith.constant 0.5 : f16
%sum = arith.addi %one, %one overflow<nsw, nuw> : i32
%low, %carry = arith.addui_extended %sum, %one : i32, i1
%less = arith.cmpf olt, %half, %half fastmath<nnan> : f16
%both = arith.andi %less, %carry : i1
%chosen = arith.select %both, %low, %one : i32
