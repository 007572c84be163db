//! The table in `docs/dialects.md`.

use crate::definitions;
use mlirite::dialect::ENABLED;

const PAGE: &str = include_str!("../../../docs/dialects.md");
const MANIFEST: &str = include_str!("../../../crates/mlirite/Cargo.toml");

/// Tells whether a feature lists another.
fn enables(feature: &str, other: &str) -> bool {
    let (_, list) = MANIFEST.split_once(&format!("\n{feature} = [")).unwrap();
    list.split(']').next().unwrap().contains(&format!("\"{other}\""))
}

#[test]
fn the_table_lists_each_dialect_with_its_operations_and_features() {
    let row = |dialect: &&mlirite::definition::DialectDefinition| {
        let name = dialect.name();
        let sets: Vec<_> =
            ["default", "cpu"].into_iter().filter(|set| enables(set, name)).map(|set| format!("`{set}`")).collect();
        assert!(name == "builtin" || enables("all-dialects", name));
        let sets = if name == "builtin" { "always".into() } else { sets.join(", ") };
        vec![format!("`{name}`"), dialect.operations().len().to_string(), sets]
    };
    let (_, table) = PAGE.split_once("| dialect |").unwrap();
    let rows = table.lines().skip(2).take_while(|line| line.starts_with('|'));
    let cells = |line: &str| line.split('|').skip(1).take(3).map(|cell| cell.trim().to_owned()).collect::<Vec<_>>();
    assert_eq!(rows.map(cells).collect::<Vec<_>>(), ENABLED.iter().map(row).collect::<Vec<_>>());

    let count = definitions().count();
    let total = format!("{},{:03} operations in {} dialects", count / 1000, count % 1000, ENABLED.len() - 1);
    assert!(PAGE.contains(&total), "the page should say `{total}`");
}
