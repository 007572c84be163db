//! Timing, and the rows of the table.

use std::time::Instant;

/// Returns the seconds that a closure takes, and its result.
pub fn time<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// Runs the sides in turn, more often the smaller the size, and returns the best of the times that each reports.
pub fn best<const N: usize>(size: usize, mut sides: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    let rounds = (1_000_000 / size).clamp(3, 200);
    for _ in 0..if cfg!(debug_assertions) { rounds.min(20) } else { rounds } {
        for (best, side) in best.iter_mut().zip(&mut sides) {
            *best = best.min(side());
        }
    }
    best
}

/// Prints a row from a pair of times per size: the ratios, then mlirite's cost for each of that many things.
///
/// A debug build need only match Melior's. The C++ peer is always optimised, so there it is left out.
pub fn row(work: &str, peer: &str, target: Option<f64>, measurements: &[(usize, f64, f64)]) {
    let ratios: Vec<_> = measurements.iter().map(|(_, ours, theirs)| theirs / ours).collect();
    let costs = measurements.iter().map(|&(count, ours, _)| format!("{:.0}", ours / count as f64 * 1e9));
    let costs = costs.collect::<Vec<_>>().join(", ") + " ns";
    if !cfg!(debug_assertions) {
        crate::table::row(work, peer, target, &ratios, &costs);
    } else if peer != "C++" {
        crate::table::row(&format!("debug build: {work}"), peer, target.map(|target| target.min(1.0)), &ratios, &costs);
    }
}
