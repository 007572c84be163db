//! Agreement with `mlir-opt`.

#![cfg(feature = "all-dialects")]

use crate::{Outcome, opt};
use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

const MARKER: &str = "// -----\n";

/// These operations are not part of MLIR: `mlir-opt` has them only where it is built with upstream's tests.
const TEST_OPERATIONS: &str = "transform.test_";

/// Functions on which MLIR's own folders read through a bad pointer, in `mlir-opt` too.
const FAULTY_FOLDS: &[&str] = &[
    "@bitcast_index_no_fold(",
    "@from_elements_with_poison(",
    "@from_elements_with_vector_element_type(",
    "@insert_scalar_poison_idx_dense_dest(",
    "@no_fold_alltrue_mask_empty_body_scalar_result(",
    "@no_fold_empty_mask_scalar_result_with_passthru(",
];

fn mlir_opt(arguments: &[&str], input: &[u8]) -> Outcome {
    let prefix = env::var_os("MLIRITE_PREFIX").filter(|prefix| !prefix.is_empty());
    let program = prefix.map_or("mlir-opt-22".into(), |prefix| Path::new(&prefix).join("bin/mlir-opt"));
    Outcome::of(Command::new(program).args(arguments), input)
}

fn files(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "mlir")).collect()
}

#[test]
fn the_corpus_prints_as_with_mlir_opt() {
    let Some(corpus) = env::var_os("MLIRITE_CORPUS") else {
        return eprintln!("skipped: MLIRITE_CORPUS is not set");
    };
    let texts: Vec<_> = files(corpus.as_ref()).iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let all: Vec<_> = texts.iter().flat_map(|text| text.split(MARKER)).collect();
    for (pipeline, faults) in [("builtin.module()", &[][..]), ("builtin.module(canonicalize,cse)", FAULTY_FOLDS)] {
        let is_excepted = |case: &str| case.contains(TEST_OPERATIONS) || faults.iter().any(|name| case.contains(name));
        let cases: Vec<_> = all.iter().copied().filter(|case| !is_excepted(case)).collect();
        assert!(100 * cases.len() > 99 * all.len());
        for batch in cases.chunks(200) {
            let (arguments, input) = (["--split-input-file", "--pass-pipeline", pipeline], batch.join(MARKER));
            let outcomes = [opt(&arguments, &input), mlir_opt(&arguments, input.as_bytes())];
            let [ours, theirs] = outcomes.map(|outcome| String::from_utf8(outcome.output).unwrap());
            assert_eq!([&ours, &theirs].map(|text| text.split(MARKER).count()), [batch.len(); 2]);
            ours.split(MARKER).zip(theirs.split(MARKER)).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
        }
    }
}

/// Lists each pass, and each option after its pass, from lines that start as they do.
fn names(text: &str, pass_start: &str, option_start: &str) -> BTreeSet<String> {
    let (mut names, mut pass) = (BTreeSet::new(), "");
    for line in text.lines() {
        if let Some(rest) = line.strip_prefix(pass_start) {
            pass = rest.split(' ').next().unwrap();
            names.insert(pass.into());
        } else if let Some((option, _)) = line.strip_prefix(option_start).and_then(|rest| rest.split_once(['=', ' '])) {
            names.insert(format!("{pass} {}", option.trim_start_matches('-')));
        }
    }
    names
}

#[test]
fn each_pass_and_option_is_one_of_mlir_opts_and_the_other_way_round() {
    let listing = opt(&["--list-passes"], "").text();
    let listing: Vec<_> = listing.lines().filter(|line| line.starts_with("--") || line.contains("=<")).collect();
    let ours = names(&listing.join("\n"), "--", "    ");
    let mut theirs = names(&mlir_opt(&["--help"], b"").text(), "      --", "        -");
    if mlirite::sys::MLIR_VERSION == 21 {
        // mlirite does not support the `mesh` dialect.
        theirs.retain(|name| name != "mesh-spmdization" && !name.starts_with("sharding-propagation"));
    }
    assert_eq!(ours.difference(&theirs).collect::<Vec<_>>(), [""; 0]);
    let is_for_upstreams_tests =
        |name: &&String| name.contains("test") && !ours.contains(name.split(' ').next().unwrap());
    assert_eq!(theirs.difference(&ours).filter(|name| !is_for_upstreams_tests(name)).collect::<Vec<_>>(), [""; 0]);
}
