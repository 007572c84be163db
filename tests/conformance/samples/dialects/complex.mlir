%z = complex.constant [1.0 : f32, -2.0 : f32] : complex<f32>
%square = complex.mul %z, %z fastmath<fast> : complex<f32>
%real = complex.re %square : complex<f32>
