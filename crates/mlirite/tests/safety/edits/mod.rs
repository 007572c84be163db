//! Sequences of edits over two contexts, checked against a model. Bytes decide each choice, so a fuzzer can drive it too.

mod actions;
mod model;
mod real;
mod world;

use crate::refusal;
use mlirite::Context;
use std::collections::BTreeMap;
use world::{Step, World};

/// How often each edit was carried out, and how often it was refused.
pub type Tally = BTreeMap<&'static str, [usize; 2]>;

/// Whether a sequence may forget owners, and so leak them.
#[derive(Clone, Copy, PartialEq)]
pub enum Leaks {
    Allowed,
    #[allow(dead_code, reason = "the fuzzer always allows them")]
    Forbidden,
}

/// Makes edits until the choices run out, and panics if mlirite and the model disagree.
pub fn run(choices: &[u8], leaks: Leaks, tally: &mut Tally) {
    let contexts = [Context::new(), Context::new()];
    contexts.iter().for_each(|context| context.allow_unregistered_dialects(true));
    let allowed = actions::ACTIONS.iter().filter(|(name, ..)| leaks == Leaks::Allowed || *name != "forget_owner");
    let actions: Vec<_> = allowed.flat_map(|action| std::iter::repeat_n(action, action.1)).collect();
    let mut world = World::new(&contexts[0], choices);
    while world.choices.len() > 0 {
        world.step = Step::new(&contexts[world.choose(4) / 3]);
        let ((name, _, action), roots) = (actions[world.choose(actions.len())], world.roots());
        action(&mut world);
        world.settle(&roots);
        if let Some(is_refused) = world.step.outcome {
            tally.entry(name).or_default()[usize::from(is_refused)] += 1;
        }
    }
    world.compare();
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::panic::{self, AssertUnwindSafe};

    /// Runs sequences until as many calls have been made as `MLIRITE_EDITS` says.
    fn run_random(first_seed: u64, leaks: Leaks) -> Tally {
        let wanted = std::env::var("MLIRITE_EDITS").map_or(20_000, |count| count.parse().unwrap());
        let (mut tally, mut seed) = (Tally::new(), first_seed);
        while tally.values().flatten().sum::<usize>() < wanted {
            let mut choices = [0; 2000];
            fastrand::Rng::with_seed(seed).fill(&mut choices);
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| run(&choices, leaks, &mut tally)));
            assert!(outcome.is_ok(), "the seed was {seed}");
            seed += 1;
        }
        tally
    }

    #[test]
    fn random_edits_agree_with_the_model() {
        run_random(0, Leaks::Forbidden);
    }

    #[test]
    fn leaking_edits_agree_with_the_model() {
        let tally = run_random(1 << 32, Leaks::Allowed);
        println!("{tally:?}");
        for (name, ..) in actions::ACTIONS {
            assert!(tally.get(name).is_some_and(|[done, _]| *done > 0), "`{name}` was never carried out");
        }
    }
}
