//! Long loops hold memory flat. This is one test in a process of its own, so that nothing else moves the figure.
#![forbid(unsafe_code)]
#![cfg(all(target_os = "linux", feature = "arith", feature = "func"))]

use mlirite::{
    Context,
    dialect::{arith, func},
    ir::{Module, Type},
};

fn resident_kilobytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse().unwrap()
}

/// Fails if the rounds after a warm-up keep as much as 32 bytes each, which is the least that an allocation takes.
fn assert_flat(what: &str, rounds: usize, mut round: impl FnMut()) {
    // The heap takes some hundreds of contexts to settle.
    (0..(rounds / 10).max(1_000)).for_each(|_| round());
    let before = resident_kilobytes();
    (0..rounds).for_each(|_| round());
    let growth = resident_kilobytes().saturating_sub(before);
    println!("{rounds} {what}: {growth} kB more");
    assert!(growth * 1024 < rounds * 32, "{rounds} {what} took {growth} kB");
}

fn module(context: &Context) -> Module<'_> {
    let module = Module::new(context);
    func::func(module.builder(), "f", Type::i32(context), |b, x| arith::addi(b, x, x));
    module
}

#[test]
fn memory_stays_flat() {
    assert_flat("contexts", 10_000, || drop(Module::new(&Context::new())));
    assert_flat("contexts with dialects", 2_000, || drop(module(&Context::new())));

    let context = Context::new();
    assert_flat("modules", 10_000, || drop(module(&context)));
    let lasting = Module::new(&context);
    assert_flat("modules beside another", 10_000, || drop(module(&context)));

    let (b, one) = (lasting.builder(), arith::constant(lasting.builder(), 1));
    let sum = |x| arith::addi(b, x, x).defining_operation().unwrap();
    assert_flat("erased operations", 200_000, || sum(one).erase().unwrap());
    assert_flat("definitions dropped before their users", 50_000, || {
        let definition = sum(one).detach().unwrap();
        let user = sum(definition.result(0));
        drop(definition);
        user.erase().unwrap();
    });
}
