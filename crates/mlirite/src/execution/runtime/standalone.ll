; Failure and threads for code that runs without an engine. They are weak, so a program can bring its own.

@mlirite.failure = private constant [11 x i8] c"error: %s\0A\00"

declare void @exit(i32)
declare i64 @sysconf(i32)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)

define linkonce void @mlirite_fail(ptr %message) cold {
  call i32 (i32, ptr, ...) @dprintf(i32 2, ptr @mlirite.failure, ptr %message)
  call void @exit(i32 1)
  unreachable
}

; A job is the task, its data, the number of items, how many to take at once, and the first one not taken.
%mlirite.job = type { ptr, ptr, i64, i64, i64 }

define internal ptr @mlirite.work(ptr %job) {
entry:
  %fixed = load { ptr, ptr, i64, i64 }, ptr %job
  %task = extractvalue { ptr, ptr, i64, i64 } %fixed, 0
  %data = extractvalue { ptr, ptr, i64, i64 } %fixed, 1
  %count = extractvalue { ptr, ptr, i64, i64 } %fixed, 2
  %step = extractvalue { ptr, ptr, i64, i64 } %fixed, 3
  %next = getelementptr %mlirite.job, ptr %job, i32 0, i32 4
  br label %take
take:
  %begin = atomicrmw add ptr %next, i64 %step monotonic
  %is_over = icmp sge i64 %begin, %count
  br i1 %is_over, label %done, label %run
run:
  %limit = add i64 %begin, %step
  %end = call i64 @llvm.smin.i64(i64 %limit, i64 %count)
  call void %task(ptr %data, i64 %begin, i64 %end)
  br label %take
done:
  ret ptr null
}

; Works on a job with this many more threads. The share of one that cannot start falls to the others.
define internal void @mlirite.share(ptr %job, i64 %helpers) {
entry:
  %handle = alloca i64
  %wants_more = icmp sgt i64 %helpers, 0
  br i1 %wants_more, label %start, label %work
start:
  %status = call i32 @pthread_create(ptr %handle, ptr null, ptr @mlirite.work, ptr %job)
  %has_started = icmp eq i32 %status, 0
  br i1 %has_started, label %rest, label %work
rest:
  %fewer = sub i64 %helpers, 1
  call void @mlirite.share(ptr %job, i64 %fewer)
  %thread = load i64, ptr %handle
  call i32 @pthread_join(i64 %thread, ptr null)
  ret void
work:
  call ptr @mlirite.work(ptr %job)
  ret void
}

define linkonce void @mlirite_parallel_for(ptr %task, ptr %data, i64 %count) {
  %job = alloca %mlirite.job
  %available = call i64 @mlirite_parallel_threads()
  %ranges = mul i64 %available, 4
  %share = sdiv i64 %count, %ranges
  %step = call i64 @llvm.smax.i64(i64 %share, i64 1)
  %with_task = insertvalue %mlirite.job zeroinitializer, ptr %task, 0
  %with_data = insertvalue %mlirite.job %with_task, ptr %data, 1
  %with_count = insertvalue %mlirite.job %with_data, i64 %count, 2
  %with_step = insertvalue %mlirite.job %with_count, i64 %step, 3
  store %mlirite.job %with_step, ptr %job
  %threads = call i64 @llvm.smin.i64(i64 %available, i64 %count)
  %helpers = sub i64 %threads, 1
  call void @mlirite.share(ptr %job, i64 %helpers)
  ret void
}

define linkonce i64 @mlirite_parallel_threads() {
  %name = load i32, ptr @mlirite.processors_name
  %processors = call i64 @sysconf(i32 %name)
  %threads = call i64 @llvm.smax.i64(i64 %processors, i64 1)
  ret i64 %threads
}
