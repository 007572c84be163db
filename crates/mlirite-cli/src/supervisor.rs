//! Does the command's work in a child process, so that any crash becomes an error that names its stage.
//!
//! A signal handler would not do: MLIR's threads have no spare stack for one, and a kernel can corrupt whatever it uses.

use mlirite::{Error, Result};
use std::os::unix::process::ExitStatusExt;
use std::{
    ffi::{CStr, c_int},
    io, panic,
    process::{ExitCode, ExitStatus},
    ptr,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicU8, Ordering::Relaxed},
    },
};

/// The name of the current stage, up to a NUL, in memory that both processes share.
type Board = [AtomicU8; 256];

static BOARD: OnceLock<&Board> = OnceLock::new();

/// The limit on memory that the process had, while a lower one is in force.
static USUAL_MEMORY: Mutex<Option<libc::rlimit>> = Mutex::new(None);

/// Runs the work. The process must have one thread.
pub fn supervise(work: fn() -> ExitCode) -> Result<ExitCode> {
    let failure = |error| Error::new(format!("cannot start: {error}"));
    let board = shared_board().map_err(failure)?;
    BOARD.get_or_init(|| board);
    stage("starting");
    let parent = std::process::id();
    // SAFETY: with one thread, the child may do anything. An inherited wish to ignore children would lose its status.
    let child = unsafe {
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        libc::fork()
    };
    if check(child).map_err(failure)? == 0 {
        end_with(parent);
        return panic::catch_unwind(work).map_err(|_| Error::new(format!("panicked while {}", read(board))));
    }
    let status = wait(child).map_err(failure)?;
    match status.signal() {
        None => Ok(ExitCode::from(status.code().unwrap_or(1) as u8)),
        Some(libc::SIGPROF) => Err(Error::new(format!("gave up {}: it takes too long, so it is damaged", read(board)))),
        Some(signal) => Err(Error::new(format!("crashed while {}: {}", read(board), describe(signal)))),
    }
}

/// Names the work that is starting, so as to end the sentence "crashed while".
pub fn stage(name: &str) {
    let Some(board) = BOARD.get() else { return };
    let name = &name[..name.floor_char_boundary(board.len() - 1)];
    board.iter().zip(name.bytes().chain([0])).for_each(|(cell, byte)| cell.store(byte, Relaxed));
    if let Some(usual) = USUAL_MEMORY.lock().unwrap_or_else(PoisonError::into_inner).take() {
        limit(0, usual);
    }
}

/// Starts reading bytecode of some size. Until the next stage, time and memory are limited to many times what that needs.
pub fn bytecode_stage(size: usize) {
    stage("reading bytecode");
    let mut usual = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: it writes only to its argument.
    unsafe { libc::getrlimit(libc::RLIMIT_DATA, &raw mut usual) };
    *USUAL_MEMORY.lock().unwrap_or_else(PoisonError::into_inner) = Some(usual);
    let memory = (size as libc::rlim_t).saturating_mul(1 << 10).saturating_add(1 << 30);
    limit(2 + size / (1 << 18), libc::rlimit { rlim_cur: memory.min(usual.rlim_cur), ..usual });
}

/// Limits the CPU time from now on, where zero is no limit, and the memory.
fn limit(seconds: usize, memory: libc::rlimit) {
    let time = |seconds| libc::timeval { tv_sec: seconds as libc::time_t, tv_usec: 0 };
    let timer = libc::itimerval { it_interval: time(0), it_value: time(seconds) };
    // SAFETY: both only read their arguments.
    unsafe {
        libc::setitimer(libc::ITIMER_PROF, &raw const timer, ptr::null_mut());
        libc::setrlimit(libc::RLIMIT_DATA, &raw const memory);
    }
}

fn shared_board() -> io::Result<&'static Board> {
    let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
    // SAFETY: a fresh mapping is aligned and full of zeros, and this one is never unmapped.
    unsafe {
        let memory = libc::mmap(ptr::null_mut(), size_of::<Board>(), access, flags, -1, 0);
        if memory == libc::MAP_FAILED { Err(io::Error::last_os_error()) } else { Ok(&*memory.cast()) }
    }
}

fn read(board: &Board) -> String {
    let bytes: Vec<_> = board.iter().map(|cell| cell.load(Relaxed)).take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).into()
}

/// Makes this process end when its parent is killed.
fn end_with(parent: u32) {
    #[cfg(target_os = "linux")]
    // SAFETY: it takes only numbers.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL)
    };
    if std::os::unix::process::parent_id() != parent {
        std::process::exit(1);
    }
}

fn wait(child: libc::pid_t) -> io::Result<ExitStatus> {
    let mut status = 0;
    // SAFETY: it writes only to its argument. This process handles no signal that could interrupt it.
    check(unsafe { libc::waitpid(child, &raw mut status, 0) })?;
    Ok(ExitStatus::from_raw(status))
}

fn describe(signal: c_int) -> String {
    // SAFETY: the text is valid until the next call, and this process has one thread.
    unsafe { CStr::from_ptr(libc::strsignal(signal)) }.to_string_lossy().to_lowercase()
}

fn check(result: c_int) -> io::Result<c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
