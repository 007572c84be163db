//! Moving IR between threads.

use crate::{assert_contains, assert_fails, assert_refused, refusal, sample};
use mlirite::{
    Context,
    ir::{Module, OwnedModule},
    pass::{Canonicalize, PassManager},
};
use std::{
    sync::{Barrier, LazyLock},
    thread,
};

fn owned_sample() -> OwnedModule {
    OwnedModule::new(Context::new(), |context| Ok(sample(context).0)).unwrap()
}

#[test]
fn a_module_moves_to_another_thread_and_back() {
    let mut owned = owned_sample();
    let worker = thread::spawn(move || {
        owned.with(|module| module.set_attribute("my.visited", true)).unwrap();
        owned
    });
    assert_contains(worker.join().unwrap().with(|module| module.to_string()), "my.visited");
}

#[test]
fn contexts_work_at_once_and_each_runs_passes_on_threads() {
    static TEXT: LazyLock<String> = LazyLock::new(|| {
        let body = "{ %x = arith.constant 2 : i32  %y = arith.muli %x, %x : i32  return %y : i32 }\n";
        (0..16).map(|index| format!("func.func @f{index}() -> i32 {body}")).collect()
    });
    let start = Barrier::new(4);
    let work = || {
        start.wait();
        let context = Context::new();
        let mut module = Module::parse(&context, &TEXT).unwrap();
        PassManager::new().nest("func.func", Canonicalize::new()).run(&mut module).unwrap();
        module.to_string().matches("arith.constant 4").count()
    };
    let counts = thread::scope(|scope| [(); 4].map(|()| scope.spawn(work)).map(|worker| worker.join().unwrap()));
    assert_eq!(counts, [16; 4]);
}

#[test]
fn an_owned_module_survives_a_panic_and_can_be_replaced() {
    let mut owned = owned_sample();
    assert!(refusal::catch(|| owned.with(|_| panic!())).is_err());
    assert_contains(owned.with(|module| module.to_string()), "arith.addi");
    owned.with(|module| *module = Module::new(module.context()));
    assert_eq!(owned.with(|module| module.body().operations().count()), 0);
    assert_fails("error", OwnedModule::new(Context::new(), |context| Module::parse(context, "nonsense")));
}

#[test]
fn leaking_a_context_does_not_get_its_module_into_another() {
    let (mut owned, other): (_, &Context) = (owned_sample(), Box::leak(Box::default()));
    assert_refused("another context", || owned.with(|module| *module = Module::new(other)));
    assert_refused("another context", || owned.with(|_| ()));
    assert_refused("another context", || OwnedModule::new(Context::new(), |_| Ok(Module::new(other))));
}
