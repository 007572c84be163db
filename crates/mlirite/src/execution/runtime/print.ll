; What `vector.print` calls, and the clocks of MLIR's runner. Output is flushed at each line, as Rust's is.

@mlirite.signed = private constant [5 x i8] c"%lld\00"
@mlirite.unsigned = private constant [5 x i8] c"%llu\00"
@mlirite.real = private constant [3 x i8] c"%g\00"
@mlirite.string = private constant [3 x i8] c"%s\00"
@mlirite.open = private constant [3 x i8] c"( \00"
@mlirite.close = private constant [3 x i8] c" )\00"
@mlirite.comma = private constant [3 x i8] c", \00"
@mlirite.newline = private constant [2 x i8] c"\0A\00"
@mlirite.flops = private constant [11 x i8] c"%f GFLOPS\0A\00"

declare i32 @printf(ptr, ...)
declare i32 @dprintf(i32, ptr, ...)
declare i32 @fflush(ptr)
declare i32 @clock_gettime(i32, ptr)

define linkonce_odr hidden void @printI64(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @mlirite.signed, i64 %value)
  ret void
}

define linkonce_odr hidden void @printU64(i64 %value) noinline {
  call i32 (ptr, ...) @printf(ptr @mlirite.unsigned, i64 %value)
  ret void
}

define linkonce_odr hidden void @printF64(double %value) noinline {
  call i32 (ptr, ...) @printf(ptr @mlirite.real, double %value)
  ret void
}

define linkonce_odr hidden void @printF32(float %value) noinline {
  %wide = fpext float %value to double
  call void @printF64(double %wide)
  ret void
}

define linkonce_odr hidden void @printF16(i16 %bits) noinline {
  %value = bitcast i16 %bits to half
  %wide = fpext half %value to float
  call void @printF32(float %wide)
  ret void
}

define linkonce_odr hidden void @printBF16(i16 %bits) noinline {
  %low = zext i16 %bits to i32
  %high = shl i32 %low, 16
  %value = bitcast i32 %high to float
  call void @printF32(float %value)
  ret void
}

define linkonce_odr hidden void @printOpen() noinline {
  call i32 (ptr, ...) @printf(ptr @mlirite.open)
  ret void
}

define linkonce_odr hidden void @printClose() noinline {
  call i32 (ptr, ...) @printf(ptr @mlirite.close)
  ret void
}

define linkonce_odr hidden void @printComma() noinline {
  call i32 (ptr, ...) @printf(ptr @mlirite.comma)
  ret void
}

define linkonce_odr hidden void @printString(ptr %text) noinline {
  call i32 (ptr, ...) @printf(ptr @mlirite.string, ptr %text)
  call i32 @fflush(ptr null)
  ret void
}

define linkonce_odr hidden void @printNewline() noinline {
  call void @printString(ptr @mlirite.newline)
  ret void
}

define linkonce_odr hidden void @printFlops(double %flops) noinline {
  %billions = fdiv double %flops, 1.0e9
  call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @mlirite.flops, double %billions)
  ret void
}

define linkonce_odr hidden i64 @nanoTime() noinline {
  %time = alloca { i64, i64 }
  call i32 @clock_gettime(i32 0, ptr %time)
  %parts = load { i64, i64 }, ptr %time
  %seconds = extractvalue { i64, i64 } %parts, 0
  %rest = extractvalue { i64, i64 } %parts, 1
  %whole = mul i64 %seconds, 1000000000
  %total = add i64 %whole, %rest
  ret i64 %total
}

define linkonce_odr hidden i64 @_mlir_ciface_nanoTime() {
  %time = call i64 @nanoTime()
  ret i64 %time
}

define linkonce_odr hidden double @rtclock() {
  %time = call i64 @nanoTime()
  %real = sitofp i64 %time to double
  %seconds = fdiv double %real, 1.0e9
  ret double %seconds
}

declare void @abort()

; Stands in for `abort`, which would lose the message of a failed `cf.assert`.
define linkonce_odr hidden void @mlirite.abort() cold noinline {
  call i32 @fflush(ptr null)
  call void @abort()
  unreachable
}
