//! The rows of the one table that `scripts/bench` prints.

/// Prints a row of ratios to a peer, in bold where they miss the target, and then mlirite's own figures.
pub fn row(work: &str, peer: &str, target: Option<f64>, ratios: &[f64], figures: &str) {
    let mark = |ratio: &f64| if target.is_some_and(|target| *ratio < target) { "**" } else { "" };
    let ratios: Vec<_> = ratios.iter().map(|ratio| format!("{0}{ratio:.2}{0}", mark(ratio))).collect();
    let target = target.map(|target| target.to_string()).unwrap_or_default();
    println!("| {work} | {peer} | {target} | {} | {figures} |", ratios.join(", "));
}
