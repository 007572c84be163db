; The back end calls these to round to bfloat, and GCC's library has them only from version 13.

define weak hidden bfloat @__truncsfbf2(float %value) {
  %bits = bitcast float %value to i32
  %high = lshr i32 %bits, 16
  %odd = and i32 %high, 1
  %bias = add i32 %odd, 32767
  %biased = add i32 %bits, %bias
  %rounded = lshr i32 %biased, 16
  %quiet = or i32 %high, 64
  %is_nan = fcmp uno float %value, %value
  %chosen = select i1 %is_nan, i32 %quiet, i32 %rounded
  %narrow = trunc i32 %chosen to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result
}

; Rounds to float towards zero and sets the last bit if that lost anything, so that rounding twice is still exact.
define weak hidden bfloat @__truncdfbf2(double %value) {
  %near = fptrunc double %value to float
  %back = fpext float %near to double
  %magnitude = call double @llvm.fabs.f64(double %value)
  %back_magnitude = call double @llvm.fabs.f64(double %back)
  %has_grown = fcmp ogt double %back_magnitude, %magnitude
  %is_inexact = fcmp one double %back, %value
  %excess = zext i1 %has_grown to i32
  %sticky = zext i1 %is_inexact to i32
  %bits = bitcast float %near to i32
  %truncated = sub i32 %bits, %excess
  %odd_bits = or i32 %truncated, %sticky
  %odd = bitcast i32 %odd_bits to float
  %result = call bfloat @__truncsfbf2(float %odd)
  ret bfloat %result
}
