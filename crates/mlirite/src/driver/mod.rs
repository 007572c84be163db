//! The parts of a command-line tool: [`Opt`] is a whole one in the manner of `mlir-opt`, and the rest serve any other.

mod input;
mod opt;
mod output;
mod report;
#[allow(unsafe_code)]
mod trust;

pub use input::Input;
pub use opt::Opt;
pub use output::write_output;
pub use report::{report, report_diagnostics};
