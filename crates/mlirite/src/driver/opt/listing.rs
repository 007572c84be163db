//! What `--list-passes` and `--show-dialects` print.

use crate::{
    Result,
    definition::DialectDefinition,
    dialect,
    driver::write_output,
    pass::{self, Registry},
};
use std::path::Path;

pub fn passes(registry: &Registry) -> Result<()> {
    let mut text = String::new();
    for (name, summary) in registry.passes() {
        text += &format!("--{name}\n    {summary}\n");
        let definition =
            pass::ENABLED.iter().find(|definition| (definition.name, definition.summary) == (name, summary));
        for option in definition.iter().flat_map(|definition| definition.options) {
            let (kind, repeat) = (option.kind.expectation(), if option.is_list() { ", …" } else { "" });
            text += &format!("    {}=<{kind}{repeat}>\n        {}\n", option.name, option.description);
        }
    }
    write_output(Path::new("-"), text.as_bytes())
}

pub fn dialects(own: &[&'static DialectDefinition]) -> Result<()> {
    let mut names: Vec<_> = dialect::ENABLED.iter().chain(own).map(|dialect| dialect.name()).collect();
    names.sort_unstable();
    write_output(Path::new("-"), format!("Available Dialects: {}\n", names.join(",")).as_bytes())
}
