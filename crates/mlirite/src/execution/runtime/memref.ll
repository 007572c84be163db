; Printing and copying memrefs of any rank. A descriptor is two pointers, an offset, the sizes and the strides.

@mlirite.unranked = private constant [10 x i8] c"Unranked \00"
@mlirite.header = private constant [59 x i8] c"%sMemref base@ = %#llx rank = %lld offset = %lld sizes = [\00"
@mlirite.strides = private constant [14 x i8] c"] strides = [\00"
@mlirite.data = private constant [11 x i8] c"] data = \0A\00"
@mlirite.separator = private constant [8 x i8] c", %s%*s\00"
@mlirite.empty = private constant [1 x i8] zeroinitializer

declare i32 @putchar(i32)

define internal void @mlirite.print_list(ptr %numbers, i64 %count) noinline {
entry:
  %is_empty = icmp eq i64 %count, 0
  br i1 %is_empty, label %done, label %item
item:
  %index = phi i64 [ 0, %entry ], [ %next, %separator ]
  %address = getelementptr i64, ptr %numbers, i64 %index
  %number = load i64, ptr %address
  call void @printI64(i64 %number)
  %next = add i64 %index, 1
  %is_last = icmp eq i64 %next, %count
  br i1 %is_last, label %done, label %separator
separator:
  call void @printComma()
  br label %item
done:
  ret void
}

; Prints the dimensions from %depth on, with %print for each element.
define internal void @mlirite.print_level(
    ptr %data, i64 %depth, i64 %rank, ptr %sizes, i64 %bytes, ptr %print) noinline {
entry:
  %is_element = icmp eq i64 %depth, %rank
  br i1 %is_element, label %element, label %list
element:
  call void %print(ptr %data)
  ret void
list:
  call i32 @putchar(i32 91)
  %size_address = getelementptr i64, ptr %sizes, i64 %depth
  %size = load i64, ptr %size_address
  %stride_address = getelementptr i64, ptr %size_address, i64 %rank
  %stride = load i64, ptr %stride_address
  %step = mul i64 %stride, %bytes
  %deeper = add i64 %depth, 1
  %is_empty = icmp eq i64 %size, 0
  br i1 %is_empty, label %done, label %item
item:
  %index = phi i64 [ 0, %list ], [ %next, %separator ]
  %distance = mul i64 %index, %step
  %inner = getelementptr i8, ptr %data, i64 %distance
  call void @mlirite.print_level(ptr %inner, i64 %deeper, i64 %rank, ptr %sizes, i64 %bytes, ptr %print)
  %next = add i64 %index, 1
  %is_last = icmp eq i64 %next, %size
  br i1 %is_last, label %done, label %separator
separator:
  %is_row = icmp eq i64 %deeper, %rank
  %break = select i1 %is_row, ptr @mlirite.empty, ptr @mlirite.newline
  %width = trunc i64 %deeper to i32
  call i32 (ptr, ...) @printf(ptr @mlirite.separator, ptr %break, i32 %width, ptr @mlirite.empty)
  br label %item
done:
  call i32 @putchar(i32 93)
  ret void
}

define internal ptr @mlirite.first_element(ptr %descriptor, i64 %bytes) {
  %header = load { ptr, ptr, i64 }, ptr %descriptor
  %base = extractvalue { ptr, ptr, i64 } %header, 1
  %offset = extractvalue { ptr, ptr, i64 } %header, 2
  %distance = mul i64 %offset, %bytes
  %first = getelementptr i8, ptr %base, i64 %distance
  ret ptr %first
}

define internal void @mlirite.print_memref(i1 %is_unranked, i64 %rank, ptr %descriptor, i64 %bytes, ptr %print) noinline {
entry:
  %header = load { ptr, i64, i64 }, ptr %descriptor
  %base = extractvalue { ptr, i64, i64 } %header, 1
  %offset = extractvalue { ptr, i64, i64 } %header, 2
  %sizes = getelementptr i64, ptr %descriptor, i64 3
  %strides = getelementptr i64, ptr %sizes, i64 %rank
  %prefix = select i1 %is_unranked, ptr @mlirite.unranked, ptr @mlirite.empty
  call i32 (ptr, ...) @printf(ptr @mlirite.header, ptr %prefix, i64 %base, i64 %rank, i64 %offset)
  call void @mlirite.print_list(ptr %sizes, i64 %rank)
  call i32 (ptr, ...) @printf(ptr @mlirite.strides)
  call void @mlirite.print_list(ptr %strides, i64 %rank)
  call i32 (ptr, ...) @printf(ptr @mlirite.data)
  %first = call ptr @mlirite.first_element(ptr %descriptor, i64 %bytes)
  %is_scalar = icmp eq i64 %rank, 0
  br i1 %is_scalar, label %scalar, label %levels
scalar:
  call i32 @putchar(i32 91)
  call void %print(ptr %first)
  call i32 @putchar(i32 93)
  br label %done
levels:
  call void @mlirite.print_level(ptr %first, i64 0, i64 %rank, ptr %sizes, i64 %bytes, ptr %print)
  br label %done
done:
  call void @printNewline()
  ret void
}

; Copies the last %remaining dimensions. Each size lies %rank numbers before its stride.
define internal void @mlirite.copy_level(
    ptr %from, ptr %to, ptr %from_sizes, ptr %to_sizes, i64 %remaining, i64 %rank, i64 %bytes) {
entry:
  %is_element = icmp eq i64 %remaining, 0
  br i1 %is_element, label %element, label %list
element:
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %bytes, i1 false)
  ret void
list:
  %size = load i64, ptr %from_sizes
  %from_stride_address = getelementptr i64, ptr %from_sizes, i64 %rank
  %to_stride_address = getelementptr i64, ptr %to_sizes, i64 %rank
  %from_stride = load i64, ptr %from_stride_address
  %to_stride = load i64, ptr %to_stride_address
  %from_step = mul i64 %from_stride, %bytes
  %to_step = mul i64 %to_stride, %bytes
  %from_rest = getelementptr i64, ptr %from_sizes, i64 1
  %to_rest = getelementptr i64, ptr %to_sizes, i64 1
  %fewer = sub i64 %remaining, 1
  %is_innermost = icmp eq i64 %fewer, 0
  %from_is_dense = icmp eq i64 %from_stride, 1
  %to_is_dense = icmp eq i64 %to_stride, 1
  %are_dense = and i1 %from_is_dense, %to_is_dense
  %is_row = and i1 %is_innermost, %are_dense
  br i1 %is_row, label %row, label %test
row:
  %length = mul i64 %size, %bytes
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %length, i1 false)
  ret void
test:
  %index = phi i64 [ 0, %list ], [ %next, %item ]
  %source = phi ptr [ %from, %list ], [ %next_source, %item ]
  %destination = phi ptr [ %to, %list ], [ %next_destination, %item ]
  %is_over = icmp sge i64 %index, %size
  br i1 %is_over, label %done, label %item
item:
  call void @mlirite.copy_level(
      ptr %source, ptr %destination, ptr %from_rest, ptr %to_rest, i64 %fewer, i64 %rank, i64 %bytes)
  %next = add i64 %index, 1
  %next_source = getelementptr i8, ptr %source, i64 %from_step
  %next_destination = getelementptr i8, ptr %destination, i64 %to_step
  br label %test
done:
  ret void
}

define linkonce_odr hidden void @memrefCopy(i64 %bytes, ptr %source, ptr %destination) noinline {
  %from_unranked = load { i64, ptr }, ptr %source
  %to_unranked = load { i64, ptr }, ptr %destination
  %rank = extractvalue { i64, ptr } %from_unranked, 0
  %from_descriptor = extractvalue { i64, ptr } %from_unranked, 1
  %to_descriptor = extractvalue { i64, ptr } %to_unranked, 1
  %from = call ptr @mlirite.first_element(ptr %from_descriptor, i64 %bytes)
  %to = call ptr @mlirite.first_element(ptr %to_descriptor, i64 %bytes)
  %from_sizes = getelementptr i64, ptr %from_descriptor, i64 3
  %to_sizes = getelementptr i64, ptr %to_descriptor, i64 3
  call void @mlirite.copy_level(ptr %from, ptr %to, ptr %from_sizes, ptr %to_sizes, i64 %rank, i64 %rank, i64 %bytes)
  ret void
}

; The printers of one element.

define internal void @mlirite.print_I8(ptr %address) {
  %value = load i8, ptr %address
  %wide = zext i8 %value to i32
  call i32 @putchar(i32 %wide)
  ret void
}

define internal void @mlirite.print_I16(ptr %address) {
  %value = load i16, ptr %address
  %wide = sext i16 %value to i64
  call void @printI64(i64 %wide)
  ret void
}

define internal void @mlirite.print_I32(ptr %address) {
  %value = load i32, ptr %address
  %wide = sext i32 %value to i64
  call void @printI64(i64 %wide)
  ret void
}

define internal void @mlirite.print_I64(ptr %address) {
  %value = load i64, ptr %address
  call void @printI64(i64 %value)
  ret void
}

define internal void @mlirite.print_Ind(ptr %address) {
  %value = load i64, ptr %address
  call void @printU64(i64 %value)
  ret void
}

define internal void @mlirite.print_F16(ptr %address) {
  %bits = load i16, ptr %address
  call void @printF16(i16 %bits)
  ret void
}

define internal void @mlirite.print_BF16(ptr %address) {
  %bits = load i16, ptr %address
  call void @printBF16(i16 %bits)
  ret void
}

define internal void @mlirite.print_F32(ptr %address) {
  %value = load float, ptr %address
  call void @printF32(float %value)
  ret void
}

define internal void @mlirite.print_F64(ptr %address) {
  %value = load double, ptr %address
  call void @printF64(double %value)
  ret void
}

define internal void @mlirite.print_C32(ptr %address) {
  call void @mlirite.print_complex(ptr %address, i64 4, ptr @mlirite.print_F32)
  ret void
}

define internal void @mlirite.print_C64(ptr %address) {
  call void @mlirite.print_complex(ptr %address, i64 8, ptr @mlirite.print_F64)
  ret void
}

define internal void @mlirite.print_complex(ptr %real, i64 %bytes, ptr %print) {
  %imaginary = getelementptr i8, ptr %real, i64 %bytes
  call i32 @putchar(i32 40)
  call void %print(ptr %real)
  call i32 @putchar(i32 44)
  call void %print(ptr %imaginary)
  call i32 @putchar(i32 41)
  ret void
}
