//! Catches the panics that a test expects, and keeps them off standard error.

use std::{
    cell::RefCell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

thread_local! {
    /// It is `Some` while a panic is expected.
    static REPORT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs a closure. If it panics, the error is `file:line: message`.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let (place, message) = (panic.location().unwrap(), panic.payload_as_str().unwrap_or_default());
            let text = format!("{}:{}: {message}", place.file(), place.line());
            if REPORT.with_borrow_mut(|report| report.as_mut().map(|report| *report = text)).is_none() {
                usual(panic);
            }
        }));
    });
    REPORT.set(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let report = REPORT.take();
    outcome.map_err(|_| report.unwrap_or_default())
}
