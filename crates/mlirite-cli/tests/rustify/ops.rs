//! `mlirite ops`.

use crate::{assert_contains, mlirite};
use mlirite::dialect::ENABLED;

fn first_words(arguments: &[&str]) -> Vec<String> {
    mlirite(arguments, "").unwrap().lines().map(|line| line.split(' ').next().unwrap().into()).collect()
}

#[test]
fn each_operation_has_one_line_that_starts_with_its_name() {
    let names = ENABLED.iter().flat_map(|dialect| dialect.operations()).map(|operation| operation.name());
    assert_eq!(first_words(&["ops"]), Vec::from_iter(names));
    assert_eq!(first_words(&["ops", "cf"]), ["cf.assert", "cf.br", "cf.cond_br", "cf.switch"]);
}

#[test]
fn a_page_has_the_fields_the_calls_and_the_prose() {
    let page = |name| mlirite(&["ops", name], "").unwrap();
    let cmpi =
        ["derived result", "arith::CmpIPredicate::{Eq, Ne,", "arith::cmpi(b, predicate, lhs, rhs)", "comparison"];
    assert_contains(&page("arith.cmpi"), &cmpi);
    assert_contains(&page("arith.addi"), &["(`overflowFlags` in IR)", ".overflow_flags(overflow_flags) // may be"]);
    assert_contains(
        &page("scf.for"),
        &["scf::for_(b, lower,", "scf::ForOperation::at(b)", "\n      .region(region)\n"],
    );
    assert_contains(&page("tensor.extract_slice"), &["mixed_offsets, mixed_sizes, mixed_strides, result_type)"]);
}

#[test]
fn an_unknown_name_brings_near_ones() {
    for (name, near) in [
        ("arith.adi", "`arith.addi`"),
        ("matmul", "`linalg.matmul`"),
        ("arith::AddI", "`arith.addi`"),
        ("transfer", "`vector.transfer_read`"),
        ("vectr", "`vector`"),
        ("zzzzzzzz", "`mlirite ops` lists them all"),
    ] {
        assert_contains(&mlirite(&["ops", name], "").unwrap_err(), &[name, near]);
    }
}
