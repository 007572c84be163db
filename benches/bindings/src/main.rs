//! Times mlirite beside Melior and MLIR's C++ builder, and prints rows of ratios. Above 1, mlirite is ahead.
//!
//! The arguments choose sections by name. `--quick` leaves out the largest size.

mod creation;
mod measure;
mod memory;
mod rebuild;
mod startup;
#[path = "../../table.rs"]
mod table;
mod text;
mod values;
mod walk;

use std::env;

/// The sizes at which each workload runs: small, large, and ten times large.
type Sizes<'a> = &'a [usize];

/// Where a side puts its text, when that is wanted.
type Text<'a> = Option<&'a mut String>;

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [flag, side] = &arguments[..]
        && flag == memory::CHILD
    {
        return memory::child(side);
    }
    let sizes = &[1_000, 100_000, 1_000_000][..if arguments.iter().any(|flag| flag == "--quick") { 2 } else { 3 }];
    let sections: [(&str, fn(Sizes)); 7] = [
        ("creation", creation::run),
        ("rebuild", rebuild::run),
        ("walk", walk::run),
        ("values", values::run),
        ("startup", startup::run),
        ("text", text::run),
        ("memory", memory::run),
    ];
    let chosen: Vec<_> = arguments.iter().filter(|argument| !argument.starts_with("--")).collect();
    for (name, run) in sections {
        if chosen.is_empty() || chosen.iter().any(|choice| *choice == name) {
            run(sizes);
        }
    }
}

/// Returns a context as Melior's README makes it.
fn melior_context() -> melior::Context {
    let registry = melior::dialect::DialectRegistry::new();
    melior::utility::register_all_dialects(&registry);
    let context = melior::Context::new();
    context.append_dialect_registry(&registry);
    context.load_all_available_dialects();
    context
}
