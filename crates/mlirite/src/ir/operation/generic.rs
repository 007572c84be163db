//! Building an operation from its name.

use super::Operation;
use crate::{
    Error, Result,
    ir::{Attribute, BlockRef, List, Location, Region, Type, Value},
};

/// MLIR counts an operation's regions in 23 bits.
const REGION_LIMIT: usize = (1 << 23) - 1;

/// Builds an operation whose name is known only at run time, as its generic form would spell it.
///
/// Nothing is inferred, and segment sizes are attributes like any other. Prefer the operation's own builder.
///
/// ```
/// # use mlirite::{Context, ir::{Location, OperationBuilder, Type}};
/// let context = Context::new();
/// context.allow_unregistered_dialects(true);
/// let operation = OperationBuilder::new("my.source", Location::unknown(&context)).results(Type::f32(&context)).build()?;
/// assert_eq!(operation.to_string(), r#"%0 = "my.source"() : () -> f32"#);
/// # Ok::<_, mlirite::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct OperationBuilder<'c> {
    name: String,
    location: Location<'c>,
    results: Vec<Type<'c>>,
    operands: Vec<Value<'c>>,
    regions: Vec<Region<'c>>,
    successors: Vec<BlockRef<'c>>,
    attributes: Vec<(String, Attribute<'c>)>,
    properties: Option<Attribute<'c>>,
}

impl<'c> OperationBuilder<'c> {
    /// Starts with a name such as `arith.addi`.
    pub fn new(name: &str, location: Location<'c>) -> Self {
        let (results, operands, regions, successors, attributes) = Default::default();
        Self { name: name.into(), location, results, operands, regions, successors, attributes, properties: None }
    }

    /// Adds results.
    pub fn results(mut self, types: impl List<Type<'c>>) -> Self {
        self.results.extend(types.into_slice().as_ref());
        self
    }

    /// Adds operands.
    pub fn operands(mut self, values: impl List<Value<'c>>) -> Self {
        self.operands.extend(values.into_slice().as_ref());
        self
    }

    /// Adds regions.
    pub fn regions(mut self, regions: impl IntoIterator<Item = Region<'c>>) -> Self {
        self.regions.extend(regions);
        self
    }

    /// Adds successors.
    pub fn successors(mut self, blocks: impl List<BlockRef<'c>>) -> Self {
        self.successors.extend(blocks.into_slice().as_ref());
        self
    }

    /// Sets an attribute or a property.
    pub fn attribute(mut self, name: &str, value: impl Into<Attribute<'c>>) -> Self {
        self.attributes.push((name.into(), value.into()));
        self
    }

    /// Sets the properties all at once, from what [`properties`](super::OperationRef::properties) returns.
    pub fn properties(mut self, properties: Option<Attribute<'c>>) -> Self {
        self.properties = properties;
        self
    }

    /// Creates the operation.
    #[track_caller]
    pub fn build(self) -> Result<Operation<'c>> {
        let context = self.location.context();
        let kind = context.operation_kind(&self.name)?;
        if self.regions.len() > REGION_LIMIT {
            return Err(Error::new(format!("an operation can have at most {REGION_LIMIT} regions")));
        }
        let (results, mut operands, mut successors) =
            (Type::all_raw_in(&self.results, context), Vec::new(), Vec::new());
        for value in self.operands {
            operands.push(value.live_in(context));
        }
        for block in self.successors {
            successors.push(block.live_in(context));
        }
        for block in self.regions.iter().flat_map(Region::blocks) {
            context.assert_same(block.context());
        }
        let (regions, dictionary) = (self.regions.len(), context.caches.empty_dictionary);
        let raw = kind.create(self.location.raw, &results, &operands, &successors, regions, dictionary, None);
        let operation = Operation::own(context, raw);
        if let Some(properties) = self.properties {
            let properties = properties.raw_in(context);
            let failure = format_args!("`{}` cannot have those properties", self.name);
            context.capture(failure, || raw.properties_storage().filter(|_| raw.set_properties(properties)))?;
        }
        for (name, value) in self.attributes {
            operation.write_attribute(&name, Some(value))?;
        }
        for (index, region) in self.regions.into_iter().enumerate() {
            operation.region(index).extend(region);
        }
        Ok(operation)
    }
}
