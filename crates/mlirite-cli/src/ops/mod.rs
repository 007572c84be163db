//! `mlirite ops`.

pub mod catalog;
mod page;

use catalog::Catalog;
use mlirite::{Error, Result, dialect::ENABLED, driver};
use std::path::Path;

/// Lists the operations, or shows one with the Rust that builds it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mlirite ops                List every operation
  mlirite ops vector         List those of one dialect
  mlirite ops arith.cmpi     Show the fields, the Rust call and the documentation")]
pub struct Arguments {
    /// An operation such as `arith.addi`, or a dialect.
    name: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut catalog = Catalog::default();
    let text = match arguments.name.as_deref() {
        None => list(&mut catalog, names()),
        Some(name) => match ENABLED.iter().find(|dialect| dialect.name() == name) {
            Some(dialect) => list(&mut catalog, dialect.operations().iter().map(|operation| operation.name())),
            None => {
                let entry = names().find(|&known| known == name).and_then(|name| catalog.get(name));
                page::write(&*entry.ok_or_else(|| unknown(name))?)
            }
        },
    };
    driver::write_output(Path::new("-"), text.as_bytes())
}

fn names() -> impl Iterator<Item = &'static str> {
    ENABLED.iter().flat_map(|dialect| dialect.operations()).map(|operation| operation.name())
}

fn list(catalog: &mut Catalog, names: impl Iterator<Item = &'static str>) -> String {
    let line =
        |entry: &catalog::Entry| format!("{:38}  {}", entry.operation.name, entry.operation.documentation.summary);
    names.filter_map(|name| catalog.get(name)).map(|entry| format!("{}\n", line(&entry).trim_end())).collect()
}

fn unknown(name: &str) -> Error {
    let near: Vec<_> = near_names(name).iter().map(|near| format!("`{near}`")).collect();
    Error::new(match near.is_empty() {
        true => format!("there is no operation `{name}`; `mlirite ops` lists them all"),
        false => format!("there is no operation `{name}`; did you mean {}?", near.join(", ")),
    })
}

/// Finds a few names: first those spelt most nearly so, with or without their dialect, and then those that hold the name.
fn near_names(name: &str) -> Vec<&'static str> {
    let wanted = name.to_lowercase().replace("::", ".");
    let limit = wanted.len().div_ceil(4);
    let edits = |known: &str| {
        let known = known.to_lowercase();
        let mnemonic = known.split_once('.').map_or(known.as_str(), |(_, mnemonic)| mnemonic);
        let spellings = [&known, mnemonic].into_iter().filter(|text| text.len().abs_diff(wanted.len()) <= limit);
        spellings.map(|text| strsim::osa_distance(text, &wanted)).min().filter(|&edits| edits <= limit)
    };
    let candidates: Vec<_> =
        names().chain(ENABLED.iter().map(|dialect| dialect.name())).map(|known| (known, edits(known))).collect();
    let fewest = candidates.iter().filter_map(|&(_, edits)| edits).min();
    let (nearest, others): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|&(_, edits)| edits.is_some() && edits == fewest);
    let mut holders: Vec<_> = others.into_iter().filter(|(known, _)| known.to_lowercase().contains(&wanted)).collect();
    holders.sort_by_key(|(known, _)| known.len());
    nearest.into_iter().chain(holders).take(5).map(|(known, _)| known).collect()
}
