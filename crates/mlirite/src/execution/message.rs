//! The messages with which compiled code reports a failure.

use crate::{
    Builder,
    dialect::llvm::{self, GlobalOperation, Linkage},
    ir::{Region, Type, Value},
};

/// Inserts the address of a C string that has the builder's position and then some text. The string goes at `top`.
pub fn located_message<'c>(top: Builder<'c>, b: Builder<'c>, name: &str, text: &str) -> Value<'c> {
    let place = b.location().position().map(|position| format!("{position}: ")).unwrap_or_default();
    let (context, text) = (b.context(), format!("{place}{text}\0"));
    let bytes = Type::llvm_array(text.len() as u64, Type::i8(context));
    let global = GlobalOperation::at(b).sym_name(name).global_type(bytes).constant(true).value(text);
    global.linkage(Linkage::Private).initializer(Region::new(context)).insert(top);
    llvm::mlir_addressof(b, name, Type::llvm_pointer(context))
}
