//! Valid operations on which MLIR's folders, which every conversion calls, crash or never end.

use crate::{
    Result,
    dialect::builtin::ModuleOperationRef,
    ir::{Module, OperationRef},
};
use rustc_hash::FxHashSet;

/// Rewrites or refuses each in a verified module.
pub fn avoid_crashes(module: &Module) -> Result<()> {
    module.find_all::<ModuleOperationRef>().into_iter().try_for_each(|module| check_order(*module))?;
    #[cfg(all(feature = "arith", feature = "vector"))]
    {
        module.find_all().into_iter().try_for_each(vectors::bitcast)?;
        module.find_all().into_iter().try_for_each(vectors::insert)?;
        module.find_all().into_iter().try_for_each(vectors::mask)?;
    }
    Ok(())
}

/// Directly in a module, a value may be defined in terms of itself.
fn check_order(module: OperationRef) -> Result<()> {
    let mut defined = FxHashSet::default();
    for operation in module.region(0).blocks().flat_map(|block| block.operations()) {
        if operation.operands().any(|operand| !defined.contains(&operand)) {
            return Err(operation.error("is in no function, and uses a value before its definition"));
        }
        defined.extend(operation.results());
    }
    Ok(())
}

#[cfg(all(feature = "arith", feature = "vector"))]
mod vectors {
    use crate::{
        Builder, Result,
        dialect::{
            Mixed, arith,
            vector::{self, BitCastOperationRef, InsertOperationRef, MaskOperationRef},
        },
        ir::{IndexType, ShapedType, Type, Value, VectorType},
    };

    /// The folder asks for the width of an `index`, so this casts integers of 64 bits instead.
    pub fn bitcast(cast: BitCastOperationRef) -> Result<()> {
        let (b, source) = (Builder::before(*cast).at(cast.location()), cast.source());
        let (from, to) = (source.r#type(), cast.result().r#type());
        let (plain_from, plain_to) = (without_index(from)?, without_index(to)?);
        if (plain_from, plain_to) == (from, to) {
            return Ok(());
        }
        cast.replace(index_cast(b, vector::bitcast(b, index_cast(b, source, plain_from), plain_to), to))
    }

    fn without_index(r#type: Type) -> Result<Type> {
        match r#type.cast::<ShapedType>().filter(|vector| vector.element().is::<IndexType>()) {
            Some(vector) => Ok(*vector.with_element(Type::i64(r#type.context()))?),
            None => Ok(r#type),
        }
    }

    fn index_cast<'c>(b: Builder<'c>, value: Value<'c>, to: Type<'c>) -> Value<'c> {
        if value.r#type() == to { value } else { arith::index_cast(b, value, to) }
    }

    /// At a negative position the result is poison, for which any value may stand.
    pub fn insert(insert: InsertOperationRef) -> Result<()> {
        let is_negative = |place: &Mixed| match *place {
            Mixed::Constant(place) => place < 0,
            Mixed::Value(place) => place.constant::<i64>().is_some_and(i64::is_negative),
        };
        if insert.mixed_position().iter().any(is_negative) { insert.replace(insert.dest()) } else { Ok(()) }
    }

    pub fn mask(mask: MaskOperationRef) -> Result<()> {
        match mask.passthru() {
            Some(passthru) if !passthru.r#type().is::<VectorType>() => {
                Err(mask.error("has a passthru that is no vector"))
            }
            _ => Ok(()),
        }
    }
}
