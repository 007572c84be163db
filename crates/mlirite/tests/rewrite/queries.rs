//! Effects and dominance.
#![forbid(unsafe_code)]

use crate::{named, parse};
use mlirite::{
    Context,
    dialect::{arith, cf, func},
    ir::{Dominance, Effect, EffectKind, Module, Type},
};

const BUSY: &str = "func.func @f(%x: i32, %c: i1) {
    %two = arith.constant 2 : i32
    %half = arith.divui %x, %two : i32
    %ratio = arith.divsi %x, %x : i32
    %m = memref.alloc() : memref<i32>
    scf.if %c {
        %old = memref.load %m[] : memref<i32>
        memref.store %old, %m[] : memref<i32>
    }
    memref.dealloc %m : memref<i32>
    func.call @f(%x, %c) : (i32, i1) -> ()
    return
}";

#[test]
fn effects_are_known_before_and_after_an_edit() {
    let context = Context::new();
    let module = parse(&context, BUSY);
    let first = |name| named(&module, name)[0];
    let on_buffer = |kind| Effect { kind, value: Some(first("memref.alloc").result(0)) };
    for _ in 0..2 {
        assert_eq!(first("memref.alloc").effects().unwrap(), [on_buffer(EffectKind::Allocate)]);
        assert_eq!(first("memref.dealloc").effects().unwrap(), [on_buffer(EffectKind::Free)]);
        let nested = first("scf.if").effects().unwrap();
        assert!(
            nested.len() == 2
                && [EffectKind::Read, EffectKind::Write].iter().all(|&kind| nested.contains(&on_buffer(kind)))
        );
        assert!(
            first("func.call").may_have_effect(EffectKind::Free) && !first("scf.if").may_have_effect(EffectKind::Free)
        );
        assert!(first("arith.divui").is_pure() && !first("arith.divsi").is_speculatable());
        let dead =
            ["arith.divsi", "arith.constant", "scf.if", "func.call", "func.return"].map(|name| first(name).is_dead());
        assert_eq!(dead, [true, false, false, false, false]);
        arith::constant(module.builder(), 0);
    }
}

#[test]
fn nothing_is_known_of_invalid_operations() {
    let context = Context::new();
    let module = parse(&context, BUSY);
    let first = |name| named(&module, name)[0];
    assert_eq!(first("arith.divui").deep_copy().effects(), None);
    first("memref.store").set_operands(());
    assert_eq!((first("memref.store").effects(), first("scf.if").effects()), (None, None));
    assert!(first("arith.divui").is_pure(), "its neighbours are still valid");

    let two = first("arith.constant").result(0);
    two.set_type(Type::f32(&context));
    assert!(!first("arith.divui").is_pure());
}

#[test]
fn operations_dominate_across_regions() {
    let context = Context::new();
    let module = parse(&context, BUSY);
    let (dominance, first) = (Dominance::new(), |name| named(&module, name)[0]);
    let [alloc, choice, load, dealloc] = ["memref.alloc", "scf.if", "memref.load", "memref.dealloc"].map(first);
    assert!(dominance.dominates(alloc, load) && dominance.dominates(choice, load) && dominance.dominates(load, load));
    assert!(!dominance.dominates(load, dealloc) && !dominance.dominates(dealloc, load));
    assert!(dominance.post_dominates(dealloc, load) && !dominance.post_dominates(load, alloc));
    assert!(dominance.is_available(alloc.result(0), load) && dominance.is_available(choice.operand(0), load));
    assert!(!dominance.is_available(load.result(0), dealloc) && !dominance.is_available(load.result(0), load));

    let global = arith::constant(module.builder(), 0);
    assert!(dominance.is_available(global, first("func.func")), "a module's body is a graph");
    assert!(!dominance.is_available(global, load), "a function is isolated");
}

/// A block dominates another if taking it away cuts the other off.
#[test]
fn dominators_agree_with_their_definition_on_random_graphs() {
    let (context, mut random) = (Context::new(), fastrand::Rng::with_seed(1));
    for _ in 0..150 {
        let (module, count) = (Module::new(&context), random.usize(2..10));
        let function = func::define(module.builder(), "f", Type::i1(&context), ());
        let mut blocks = vec![function.entry()];
        blocks.extend((1..count).map(|_| function.body().append(module.builder().new_block(()))));
        let edges = Vec::from_iter(
            (0..count).map(|_| Vec::from_iter((0..random.usize(..5).min(2)).map(|_| random.usize(1..count)))),
        );
        for (block, next) in blocks.iter().zip(&edges) {
            match next[..] {
                [] => _ = func::return_(block.builder(), ()),
                [only] => _ = cf::br(block.builder(), (), blocks[only]),
                _ => _ = cf::cond_br(block.builder(), blocks[0].argument(0), (), (), blocks[next[0]], blocks[next[1]]),
            }
        }
        let reached = |start: usize, without: Option<usize>| {
            let (mut found, mut pending) = (Vec::new(), vec![start]);
            while let Some(block) = pending.pop() {
                if Some(block) != without && !found.contains(&block) {
                    found.push(block);
                    pending.extend(&edges[block]);
                }
            }
            found
        };
        let dominance = Dominance::new();
        for second in 0..count {
            let dominators = Vec::from_iter((0..count).filter(|&first| !reached(0, Some(first)).contains(&second)));
            for first in 0..count {
                assert_eq!(
                    dominance.block_dominates(blocks[first], blocks[second]),
                    dominators.contains(&first),
                    "{module}"
                );
                let escapes = reached(second, Some(first)).iter().any(|&block| edges[block].is_empty());
                assert_eq!(dominance.block_post_dominates(blocks[first], blocks[second]), !escapes, "{module}");
            }
            let is_reachable = reached(0, None).contains(&second);
            assert_eq!(dominance.is_reachable(blocks[second]), is_reachable);
            let others = dominators.into_iter().filter(|&first| first != second && is_reachable);
            let nearest = others.max_by_key(|&first| reached(0, Some(first)).len());
            assert_eq!(dominance.immediate_dominator(blocks[second]), nearest.map(|index| blocks[index]));
        }
    }
}
