//! The symbols that the pipeline adds to a module, and the calls from its code to the runtime.

use super::edit::members;
use crate::{
    Builder,
    dialect::{arith, func, llvm, scf},
    execution::located_message,
    ir::{OperationRef, StringAttribute, Type, Value, Values},
};
use rustc_hash::FxHashSet;
use std::cell::RefCell;

/// Adds symbols to a module.
pub struct Runtime<'c> {
    module: OperationRef<'c>,
    names: RefCell<FxHashSet<Vec<u8>>>,
}

impl<'c> Runtime<'c> {
    pub fn new(module: OperationRef<'c>) -> Self {
        let names = members(module).filter_map(|member| member.attribute("sym_name")?.cast::<StringAttribute>());
        Self { module, names: RefCell::new(names.map(|name| name.as_bytes().to_vec()).collect()) }
    }

    /// Returns a builder for the end of the module, which gives the location that another gives.
    pub fn top(&self, b: Builder<'c>) -> Builder<'c> {
        b.to_end_of(self.module.region(0).entry().expect("a module has a block"))
    }

    /// Returns a name that the module does not have.
    pub fn fresh_name(&self, stem: &str) -> String {
        let mut names = self.names.borrow_mut();
        let mut candidates = (names.len()..).map(|number| format!("mlirite.{stem}.{number}"));
        candidates.find(|name| names.insert(name.clone().into_bytes())).expect("there is no last number")
    }

    /// Calls a function of the runtime, and declares it the first time.
    pub fn call(&self, b: Builder<'c>, name: &str, arguments: &[Value<'c>], results: &[Type<'c>]) -> Values<'c> {
        if self.names.borrow_mut().insert(name.into()) {
            func::declare(self.top(b), name, arguments.iter().map(|argument| argument.r#type()), results);
        }
        func::call(b, name, arguments, results).results()
    }

    /// Runs `then` if a condition holds or there is none. Otherwise it makes the call fail, and runs `otherwise`.
    pub fn require(
        &self,
        b: Builder<'c>,
        condition: Option<Value<'c>>,
        complaint: &str,
        then: impl FnOnce(Builder<'c>) -> Vec<Value<'c>>,
        otherwise: impl FnOnce(Builder<'c>) -> Vec<Value<'c>>,
    ) -> Vec<Value<'c>> {
        let Some(condition) = condition else { return then(b) };
        scf::if_(b, llvm::intr_expect(b, condition, arith::constant(b, true)), then, |b| {
            self.fail(b, complaint);
            otherwise(b)
        })
    }

    fn fail(&self, b: Builder<'c>, complaint: &str) {
        let message = located_message(self.top(b), b, &self.fresh_name("message"), complaint);
        self.call(b, "mlirite_fail", &[message], &[]);
    }
}
