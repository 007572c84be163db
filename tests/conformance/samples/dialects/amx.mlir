%a = amx.tile_zero : !amx.tile<16x32xbf16>
%c = amx.tile_zero : !amx.tile<16x16xf32>
%d = amx.tile_mulf %a, %a, %c : !amx.tile<16x32xbf16>, !amx.tile<16x32xbf16>, !amx.tile<16x16xf32>
