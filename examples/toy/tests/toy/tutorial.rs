//! Keeps the tutorial true to the example.

use crate::{output, toy};
use std::fs;

const TUTORIAL: &str = include_str!("../../../../docs/tutorial.md");

/// Returns the tutorial's code blocks in one language, of which there must be some.
fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = TUTORIAL.split("```").skip(1).step_by(2);
    let blocks: Vec<_> = fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect();
    assert!(!blocks.is_empty(), "the tutorial has no `{language}` block");
    blocks
}

#[test]
fn its_rust_is_taken_from_the_source() {
    let paths = ["src", "src/bin"].into_iter().flat_map(|path| fs::read_dir(path).unwrap());
    let paths = paths.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let sources: Vec<_> = paths.map(|path| fs::read_to_string(path).unwrap()).collect();
    for block in blocks("rust,ignore") {
        assert!(sources.iter().any(|source| source.contains(block)), "this is in no source file:\n{block}");
    }
}

#[test]
fn its_program_and_ir_are_the_real_ones() {
    assert_eq!(blocks("toy"), [include_str!("../../programs/covariance.toy")]);
    let stages = ["parsed", "simplified", "lowered"];
    let printed = stages.map(|stage| output(toy().args(["show", stage, "programs/covariance.toy"]), ""));
    for block in blocks("mlir") {
        assert!(printed.iter().any(|text| text.contains(block)), "no stage prints this:\n{block}");
    }
}
