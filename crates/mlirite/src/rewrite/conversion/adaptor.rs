//! What a converting pattern knows of the new types.

use super::{casts::cast, types::TypeConverter};
use crate::{
    Builder, Result,
    dialect::builtin,
    ir::{BlockRef, List, OperationRef, RegionRef, Type, Value},
    raw,
};
use rustc_hash::FxHashMap;
use std::{fmt, ops::Index};

/// The converted operands of the matched operation, and the means to convert what else it has.
///
/// `adaptor[operation.lhs()]` and `adaptor[0]` give what an operand became. They panic unless that is one value.
pub struct Adaptor<'a, 'c> {
    pub(super) types: &'a TypeConverter<'c>,
    operation: OperationRef<'c>,
    /// What each operand became. A pattern that does not convert has none.
    operands: FxHashMap<raw::Value, Vec<Value<'c>>>,
    /// The operands before the pattern ran.
    originals: Vec<Value<'c>>,
}

impl<'a, 'c> Adaptor<'a, 'c> {
    /// Converts the operands if asked to, with casts before the operation where their definitions are not converted yet.
    #[inline]
    pub(in crate::rewrite) fn new(types: &'a TypeConverter<'c>, operation: OperationRef<'c>, converts: bool) -> Self {
        let mut adaptor = Self { types, operation, operands: FxHashMap::default(), originals: Vec::new() };
        if converts {
            let builder = Builder::before(operation).at(operation.location());
            adaptor.originals = operation.operands().to_vec();
            for &operand in &adaptor.originals {
                let convert = || cast(builder, &[operand], &types.convert(operand.r#type()));
                adaptor.operands.entry(operand.live()).or_insert_with(convert);
            }
        }
        adaptor
    }

    /// Returns the operations that define the converted operands.
    pub(super) fn definers(&self) -> Vec<OperationRef<'c>> {
        self.operands.values().filter_map(|parts| parts.first()?.defining_operation()).collect()
    }

    /// Returns all the values that an operand became, and panics if it is no operand of the matched operation.
    #[track_caller]
    pub fn parts(&self, operand: Value<'c>) -> &[Value<'c>] {
        let parts = self.operands.get(&operand.live_in(self.operation.context()));
        parts.expect("the value is no operand of the operation that is being converted")
    }

    /// Returns the values that a list of operands became, one after another.
    #[track_caller]
    pub fn values(&self, operands: impl List<Value<'c>>) -> Vec<Value<'c>> {
        let mut values = Vec::new();
        for &operand in operands.into_slice().as_ref() {
            values.extend_from_slice(self.parts(operand));
        }
        values
    }

    /// Returns the types that the results must become, one after another.
    #[track_caller]
    pub fn result_types(&self) -> Vec<Type<'c>> {
        self.types.convert_all(&self.operation.results().types())
    }

    /// Returns the type that the result must become, and panics unless there is just one.
    #[track_caller]
    pub fn result_type(&self) -> Type<'c> {
        let types = self.result_types();
        assert!(types.len() == 1, "the results become {} types, not one; `result_types` gives them all", types.len());
        types[0]
    }

    /// Returns what any list of types becomes.
    pub fn convert_types(&self, types: impl List<Type<'c>>) -> Vec<Type<'c>> {
        self.types.convert_all(types.into_slice().as_ref())
    }

    /// Converts the arguments of a region's blocks. Their users see the old types, through casts, until they are converted.
    #[track_caller]
    pub fn convert_region(&self, region: RegionRef<'c>) -> Result<()> {
        region.blocks().try_for_each(|block| self.convert_block(block))
    }

    fn convert_block(&self, block: BlockRef<'c>) -> Result<()> {
        for old in block.arguments().rev().filter(|old| !self.types.is_legal(old.r#type())) {
            let (index, location, types) = (old.index(), old.location(), self.types.convert(old.r#type()));
            let (old_type, uses) = (old.r#type(), old.uses());
            // Inserting and erasing take time for each later argument, so the first part takes the old one's place.
            let insert = |(&r#type, at)| block.insert_argument(at, r#type, location);
            let mut parts = Vec::from_iter(types.first().map(|&first| old.set_type(first)).map(|()| old));
            parts.extend(types.iter().zip(index..).skip(1).map(insert));
            if uses.len() > 0 {
                let whole = cast_back(Builder::at_start(block).at(location), &parts, old_type);
                uses.for_each(|edge| edge.user.set_operand(edge.index, whole));
            }
            if parts.is_empty() {
                block.erase_argument(index)?;
            }
        }
        Ok(())
    }

    /// Replaces any operation with converted values: all the parts of each result in turn, or else one value for each.
    /// Its users see the old types, through casts, until they are converted.
    #[track_caller]
    pub fn replace(&self, operation: OperationRef<'c>, values: impl List<Value<'c>>) -> Result<()> {
        let values = values.into_slice();
        let (mut values, results) = (values.as_ref(), operation.results());
        if !self.types.casts || values.iter().map(|value| value.r#type()).eq(results.clone().map(Value::r#type)) {
            return operation.replace(values);
        }
        let mut counts = Vec::from_iter(results.clone().map(|result| self.types.convert(result.r#type()).len()));
        let total: usize = counts.iter().sum();
        if values.len() != total && values.len() == counts.len() {
            counts.fill(1);
        } else if values.len() != total {
            return Err(operation.error(format!("has results that become {total} values, not {}", values.len())));
        }
        let builder = Builder::before(operation).at(operation.location());
        let mut replacements = Vec::new();
        for (result, count) in results.zip(counts) {
            let parts;
            (parts, values) = values.split_at(count);
            replacements.push(cast_back(builder, parts, result.r#type()));
        }
        operation.replace(replacements)
    }
}

/// Returns a value of an unconverted type that stands for its parts.
fn cast_back<'c>(builder: Builder<'c>, parts: &[Value<'c>], r#type: Type<'c>) -> Value<'c> {
    match parts {
        [only] if only.r#type() == r#type => *only,
        _ => builtin::unrealized_conversion_cast(builder, parts, r#type).result(0),
    }
}

impl<'c> Index<Value<'c>> for Adaptor<'_, 'c> {
    type Output = Value<'c>;

    #[track_caller]
    fn index(&self, operand: Value<'c>) -> &Value<'c> {
        match self.parts(operand) {
            [only] => only,
            parts => panic!("the operand became {} values, not one; `parts` gives them all", parts.len()),
        }
    }
}

impl<'c> Index<usize> for Adaptor<'_, 'c> {
    type Output = Value<'c>;

    #[track_caller]
    fn index(&self, index: usize) -> &Value<'c> {
        let count = self.originals.len();
        assert!(index < count, "there is no operand {index}: the count is {count}");
        &self[self.originals[index]]
    }
}

impl fmt::Debug for Adaptor<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Adaptor").finish_non_exhaustive()
    }
}
