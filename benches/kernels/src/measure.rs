//! Timing, checking and reporting.

use cpu_time::ThreadTime;
use std::{
    hint::black_box,
    time::{Duration, Instant},
};

const BUDGET: Duration = Duration::from_millis(250);

/// Returns the least seconds that a call takes of this thread's time, which other processes hardly disturb.
pub fn best<T>(run: impl FnMut() -> T) -> f64 {
    let start = ThreadTime::now();
    best_by(|| start.elapsed(), run)
}

/// Returns the least seconds that a call takes by the wall clock.
pub fn best_elapsed<T>(run: impl FnMut() -> T) -> f64 {
    let start = Instant::now();
    best_by(|| start.elapsed(), run)
}

fn best_by<T>(clock: impl Fn() -> Duration, mut run: impl FnMut() -> T) -> f64 {
    let (mut best, mut calls, mut rounds) = (f64::INFINITY, 1, 0);
    while rounds < 3 || clock() < BUDGET {
        let before = clock();
        (0..calls).for_each(|_| drop(black_box(run())));
        let seconds = (clock() - before).as_secs_f64();
        // Calls go in batches that are long beside reading the clock.
        if seconds < 2e-4 {
            calls *= 2;
        } else {
            (best, rounds) = (best.min(seconds / f64::from(calls)), rounds + 1);
        }
    }
    best
}

/// Panics unless results agree to a tolerance, relative to the largest of them.
pub fn check(work: &str, ours: &[f64], theirs: &[f64], tolerance: f64) {
    let limit = tolerance * theirs.iter().fold(0.0, |largest, value| value.abs().max(largest));
    let agree = ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(our, their)| (our - their).abs() <= limit);
    assert!(agree, "{work}: the results differ from the peer's");
}

/// Prints a row, and returns its ratio.
pub fn report(work: &str, ours: f64, (peer, theirs): (&str, f64), target: f64) -> f64 {
    let time = if ours < 1e-3 { format!("{:.2} µs", ours * 1e6) } else { format!("{:.2} ms", ours * 1e3) };
    crate::table::row(work, peer, Some(target), &[theirs / ours], &time);
    theirs / ours
}
