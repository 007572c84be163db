//! Threads on which LLVM's fatal errors, such as an instruction that the target lacks, do not end the process.

use crate::{Error, Result};
use mlirite_sys::llvm::LLVMInstallFatalErrorHandler;
use std::{
    cell::Cell,
    ffi::{CStr, c_char},
    io::{self, Write},
    panic,
    sync::{
        Once,
        mpsc::{self, Receiver},
    },
    thread::{self, JoinHandle},
};

type Reporter = Box<dyn FnOnce(Error)>;

thread_local! {
    static REPORTER: Cell<Option<Reporter>> = const { Cell::new(None) };
}

/// A thread that works with LLVM. If LLVM gives up there, the thread sleeps for ever and keeps what it owns, since
/// LLVM can be neither resumed nor unwound.
pub struct Worker<T> {
    thread: JoinHandle<()>,
    outcome: Receiver<Result<T>>,
}

impl<T: Send + 'static> Worker<T> {
    pub fn start(thread: thread::Builder, work: impl FnOnce() -> Result<T> + Send + 'static) -> io::Result<Self> {
        static ONCE: Once = Once::new();
        // SAFETY: LLVM guards its handler with a lock.
        ONCE.call_once(|| unsafe { LLVMInstallFatalErrorHandler(give_up) });
        let (sender, outcome) = mpsc::channel();
        let thread = thread.spawn(move || {
            let reporter = sender.clone();
            REPORTER.set(Some(Box::new(move |error| _ = reporter.send(Err(error)))));
            _ = sender.send(work());
        })?;
        Ok(Self { thread, outcome })
    }

    pub fn finish(self) -> Result<T> {
        let outcome = self.outcome.recv();
        if !matches!(outcome, Ok(Err(_))) {
            self.thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
        outcome.expect("a thread that has not panicked has sent its outcome")
    }
}

unsafe extern "C" fn give_up(reason: *const c_char) {
    // SAFETY: LLVM passes a string that ends in NUL.
    let reason = unsafe { CStr::from_ptr(reason) }.to_string_lossy();
    let Ok(Some(report)) = REPORTER.try_with(Cell::take) else {
        // This is what LLVM does with no handler, before it ends the process.
        _ = writeln!(io::stderr(), "LLVM ERROR: {reason}");
        return;
    };
    report(Error::new(format!("LLVM cannot compile this for the target: {}", reason.trim_end())));
    loop {
        thread::park();
    }
}
