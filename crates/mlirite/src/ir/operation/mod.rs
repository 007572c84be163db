//! Operations.

mod attributes;
mod copy;
mod edit;
mod generic;
mod owner;
mod reference;

pub(crate) use attributes::write_properties;
pub use copy::Mapping;
pub use generic::OperationBuilder;
pub use owner::{Instance, Operation, TypedOperation};
pub use reference::OperationRef;
