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
pub fn row(work: &str, peer: &str, target: &str, measurements: &[(usize, f64, f64)]) {
    let list = |cell: fn(&(usize, f64, f64)) -> String| measurements.iter().map(cell).collect::<Vec<_>>().join(", ");
    let ratios = list(|(_, ours, theirs)| format!("{:.2}", theirs / ours));
    let costs = list(|&(count, ours, _)| format!("{:.0}", ours / count as f64 * 1e9));
    println!("| {work} | {peer} | {target} | {ratios} | {costs} ns |");
}
