//! The parts of a command-line tool.

mod input;
mod output;
mod report;

pub use input::Input;
pub use output::write_output;
pub use report::report;
