//! The symbols that the pipeline adds to a module, and the calls from its code to the runtime.

use crate::{
    Builder, Context,
    dialect::{
        arith, builtin, func,
        llvm::{self, GlobalOperation, Linkage},
        scf,
    },
    ir::{BlockRef, List, Mapping, MemRefType, OperationRef, Region, StringAttribute, Type, Value, Values},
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
        let (context, name) = (b.context(), self.fresh_name("message"));
        let place = b.location().position().map(|position| format!("{position}: ")).unwrap_or_default();
        let text = format!("{place}{complaint}\0");
        let bytes = llvm_type(context, &format!("array<{} x i8>", text.len()));
        let global = GlobalOperation::at(b).sym_name(&name).global_type(bytes).constant(true).value(text);
        global.linkage(Linkage::Private).initializer(Region::new(context)).insert(self.top(b));
        self.call(b, "mlirite_fail", &[llvm::mlir_addressof(b, name, pointer(context))], &[]);
    }
}

/// Returns the operations at the top of a module.
pub fn members<'c>(module: OperationRef<'c>) -> impl Iterator<Item = OperationRef<'c>> {
    module.region(0).blocks().flat_map(|block| block.operations())
}

/// Returns a builder that inserts before an operation, with its location.
pub fn before(operation: OperationRef) -> Builder {
    Builder::before(operation).at(operation.location())
}

/// Returns a builder that inserts after an operation, with its location.
pub fn after(operation: OperationRef) -> Builder {
    Builder::after(operation).at(operation.location())
}

/// Inserts a copy of a block's operations with some arguments, and returns what stands for its terminator's operands.
pub fn inline<'c>(b: Builder<'c>, block: BlockRef<'c>, arguments: &[Value<'c>]) -> Vec<Value<'c>> {
    let mut mapping = Mapping::new();
    mapping.extend(block.arguments().zip(arguments.iter().copied()));
    for operation in block.operations().filter(|operation| !operation.is_terminator()) {
        b.insert(operation.copy_with(&mut mapping));
    }
    block.terminator().into_iter().flat_map(OperationRef::operands).map(|result| mapping.value(result)).collect()
}

pub fn llvm_type<'c>(context: &'c Context, text: &str) -> Type<'c> {
    Type::parse(context, &format!("!llvm.{text}")).expect("the text is a type of the llvm dialect")
}

pub fn pointer(context: &Context) -> Type<'_> {
    llvm_type(context, "ptr")
}

/// Returns the struct that a memref becomes: its allocation, data, offset, sizes and strides.
pub fn descriptor(memref: MemRefType) -> Type {
    let lists = if memref.rank() == 0 { String::new() } else { format!(", array<{} x i64>", memref.rank()).repeat(2) };
    llvm_type(memref.context(), &format!("struct<(ptr, ptr, i64{lists})>"))
}

/// Converts between a type and what it is lowered to. The conversion cancels out in the end.
pub fn convert<'c>(b: Builder<'c>, value: Value<'c>, to: impl List<Type<'c>>) -> Value<'c> {
    builtin::unrealized_conversion_cast(b, value, to).result(0)
}
