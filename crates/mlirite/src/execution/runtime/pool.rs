//! The threads of an engine's parallel loops.

use super::failure::{self, Failure};
use crate::execution::generate::STACK_BYTES;
use std::{
    hint,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicI64, AtomicUsize, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// Runs the items from `begin` up to `end`.
pub type Task = unsafe extern "C" fn(data: *mut u8, begin: i64, end: i64);

/// Loops often come in quick succession, and waking a thread takes longer than a short one runs.
const PATIENCE: Duration = Duration::from_micros(100);
const RANGES_PER_THREAD: i64 = 4;

/// Workers that start with the first loop and end with the pool.
pub struct Pool {
    threads: usize,
    shared: Arc<Shared>,
    workers: OnceLock<Vec<JoinHandle<()>>>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    /// Counts the jobs and the closing. It changes under the lock, and can be watched without it.
    news: AtomicUsize,
    wake: Condvar,
}

#[derive(Default)]
struct State {
    job: Option<JobPointer>,
    sleepers: usize,
    is_closed: bool,
}

struct JobPointer(*const Job);

// SAFETY: a job is made for several threads to work on.
unsafe impl Send for JobPointer {}

/// A loop, on the stack of the thread that started it.
struct Job {
    task: Task,
    data: *mut u8,
    count: i64,
    step: i64,
    next: AtomicI64,
    /// The workers that may still touch the job.
    helpers: AtomicUsize,
    failure: Mutex<Option<Box<Failure>>>,
}

impl Pool {
    pub fn new(threads: usize) -> Self {
        Self { threads, shared: Arc::default(), workers: OnceLock::new() }
    }

    /// Runs a task over `0..count`. While the workers have another job, as in a nested loop, this thread does it all.
    ///
    /// # Safety
    ///
    /// The task must be safe to call with the data, on any thread, for disjoint ranges at once.
    pub unsafe fn run(&self, task: Task, data: *mut u8, count: i64) {
        let step = (count / (self.threads as i64).saturating_mul(RANGES_PER_THREAD)).max(1);
        let job = Job { task, data, count, step, next: 0.into(), helpers: 0.into(), failure: None.into() };
        if count <= 1 || self.threads == 1 || !self.offer(&job) {
            if count > 0 {
                // SAFETY: the caller vouches for the task.
                unsafe { task(data, 0, count) };
            }
            return;
        }
        job.work();
        lock(&self.shared.state).job = None;
        while !spin_until(|| job.helpers.load(Ordering::Acquire) == 0) {
            thread::sleep(PATIENCE);
        }
        if let Some(failure) = lock(&job.failure).take() {
            failure::raise(|| *failure);
        }
    }

    fn offer(&self, job: &Job) -> bool {
        self.workers.get_or_init(|| {
            let start = |_| {
                let shared = self.shared.clone();
                thread::Builder::new().name("mlirite".into()).stack_size(STACK_BYTES).spawn(move || shared.serve()).ok()
            };
            (1..self.threads).map_while(start).collect()
        });
        let mut state = lock(&self.shared.state);
        let is_free = state.job.is_none();
        if is_free {
            state.job = Some(JobPointer(job));
            self.shared.announce(state);
        }
        is_free
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let mut state = lock(&self.shared.state);
        state.is_closed = true;
        self.shared.announce(state);
        self.workers.take().into_iter().flatten().for_each(|worker| drop(worker.join()));
    }
}

impl Shared {
    fn announce(&self, state: MutexGuard<State>) {
        self.news.fetch_add(1, Ordering::Relaxed);
        let has_sleepers = state.sleepers > 0;
        drop(state);
        if has_sleepers {
            self.wake.notify_all();
        }
    }

    fn serve(&self) {
        let mut seen = 0;
        loop {
            let has_news = || self.news.load(Ordering::Relaxed) != seen;
            spin_until(has_news);
            let mut state = lock(&self.state);
            state.sleepers += 1;
            state = self.wake.wait_while(state, |_| !has_news()).unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
            seen = self.news.load(Ordering::Relaxed);
            if state.is_closed {
                return;
            }
            let Some(JobPointer(job)) = state.job else { continue };
            // SAFETY: the job's thread withdraws it under the lock, and then waits for each helper that has joined.
            let job = unsafe { &*job };
            job.helpers.fetch_add(1, Ordering::Relaxed);
            drop(state);
            job.work();
            if let Some(failure) = failure::take() {
                lock(&job.failure).get_or_insert(failure);
            }
            job.helpers.fetch_sub(1, Ordering::Release);
        }
    }
}

impl Job {
    fn work(&self) {
        loop {
            let begin = self.next.fetch_add(self.step, Ordering::Relaxed);
            if !(0..self.count).contains(&begin) {
                return;
            }
            // SAFETY: whoever made the job vouched for the task, and no other thread has this range.
            unsafe { (self.task)(self.data, begin, begin.saturating_add(self.step).min(self.count)) }
        }
    }
}

/// Waits a short while for a condition, and tells whether it came.
fn spin_until(is_ready: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        for _ in 0..64 {
            if is_ready() {
                return true;
            }
            hint::spin_loop();
        }
        thread::yield_now();
    }
    false
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
