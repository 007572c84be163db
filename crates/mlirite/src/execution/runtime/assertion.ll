; Failed assertions in an engine.

; Whether one has ever failed. Until then, the test after a call is one load.
@mlirite.has_failed = internal global i8 0

declare void @mlirite.raise(ptr, ptr)
declare i64 @mlirite.is_raised()

define linkonce_odr hidden void @mlirite.fail_assertion(ptr %place, ptr %message) cold noinline {
  store atomic i8 1, ptr @mlirite.has_failed monotonic, align 1
  call void @mlirite.raise(ptr %place, ptr %message)
  ret void
}

define linkonce_odr hidden i1 @mlirite.must_return() {
entry:
  %flag = load atomic i8, ptr @mlirite.has_failed monotonic, align 1
  %is_clear = icmp eq i8 %flag, 0
  br i1 %is_clear, label %never, label %ask
never:
  ret i1 false
ask:
  %raised = call i64 @mlirite.is_raised() cold
  %is_raised = icmp ne i64 %raised, 0
  ret i1 %is_raised
}
