//! The scalar types that the generated code computes with.

use crate::{
    Builder,
    dialect::{
        arith::{self, AddFOperation, FastMathFlags, MulFOperation},
        vector,
    },
    ir::{FloatAttribute, FloatType, IndexType, IntegerAttribute, IntegerType, Signedness, Type, Value},
};

/// Returns the width of an integer, an index, or a float that LLVM computes with.
pub fn width(r#type: Type) -> Option<usize> {
    let integer = r#type.cast::<IntegerType>().filter(|integer| integer.signedness() == Signedness::Signless);
    let float = r#type.cast().map(FloatType::width).filter(|width| [16, 32, 64].contains(width));
    let index = r#type.is::<IndexType>().then_some(64);
    integer.map(IntegerType::width).or(float).or(index).map(|width| width as usize)
}

/// Inserts a number of a scalar type, or a vector that has it in each lane.
pub fn number<'c>(b: Builder<'c>, r#type: Type<'c>, number: f64) -> Value<'c> {
    let element = r#type.element_or_self();
    let attribute = match element.is::<FloatType>() {
        true => FloatAttribute::new(element, number).map(|float| *float),
        false => IntegerAttribute::new(element, number as i64).map(|integer| *integer),
    };
    let scalar = arith::constant(b, attribute.expect("the type holds the number"));
    if element == r#type { scalar } else { vector::broadcast(b, scalar, r#type) }
}

/// Inserts `left * right + addend` on floats, as one instruction where the target has it.
pub fn multiply_add<'c>(b: Builder<'c>, left: Value<'c>, right: Value<'c>, addend: Value<'c>) -> Value<'c> {
    let product = MulFOperation::at(b).lhs(left).rhs(right).fastmath(FastMathFlags::CONTRACT).insert(b);
    AddFOperation::at(b).lhs(product).rhs(addend).fastmath(FastMathFlags::CONTRACT).insert(b)
}
