//! Rebuilding real functions from a plain description of them, as a front end builds IR from its syntax tree.
//!
//! The functions are those of the corpus that `MLIRITE_CORPUS` names which use only the operations in `ours.rs`. Each side
//! has its types beforehand, and makes the attributes as it goes. Flags and discardable attributes are left out.

mod ours;
mod recipe;
mod theirs;

use crate::{Sizes, measure};
use recipe::Recipe;
use std::env;

pub fn run(sizes: Sizes) {
    let Some(corpus) = env::var_os("MLIRITE_CORPUS") else {
        return eprintln!("MLIRITE_CORPUS is not set, so no real functions are rebuilt");
    };
    let (recipe, context, peer) = (Recipe::read(corpus.as_ref()), mlirite::Context::new(), crate::melior_context());
    let (mut our_text, mut their_text) = (String::new(), String::new());
    let all = recipe.sample(recipe.operation_count());
    ours::rebuild(&context, &recipe, &all, Some(&mut our_text));
    theirs::rebuild(&peer, &recipe, &all, Some(&mut their_text));
    assert!(our_text.trim() == their_text.trim(), "the sides differ");

    let measure = |&size: &usize| {
        let sample = recipe.sample(size);
        let (mut ours, mut theirs) =
            (|| ours::rebuild(&context, &recipe, &sample, None), || theirs::rebuild(&peer, &recipe, &sample, None));
        let [ours, theirs] = measure::best(size, [&mut ours, &mut theirs]);
        (sample.iter().map(|(_, function)| function.operation_count).sum(), ours, theirs)
    };
    let work = format!("rebuild {} real functions of {} operations", all.len(), recipe.operation_count());
    measure::row(&work, "Melior", Some(2.0), &sizes.iter().map(measure).collect::<Vec<_>>());
}
