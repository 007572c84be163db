//! The creation workloads through Melior's two APIs. Where one cannot build an operation, its untyped builder does.

use super::{EMPTY, Text, Workload};
use crate::measure::time;
use melior::{
    Context,
    dialect::{arith, memref, ods, scf},
    ir::{
        Block, BlockLike, BlockRef, Location, Module, Operation, Region, RegionLike, Type, Value, ValueLike,
        attribute::IntegerAttribute,
        operation::{OperationBuilder, OperationLike, OperationMutLike},
        r#type::{IntegerType, MemRefType},
    },
};

fn in_function<'c>(
    context: &'c Context,
    text: Text,
    fill: impl for<'a> FnOnce(&'a Block<'c>, [Value<'c, 'a>; 3]),
) -> f64 {
    let module = Module::parse(context, EMPTY).unwrap();
    let function = module.body().first_operation().unwrap();
    let block: BlockRef = function.region(0).unwrap().first_block().unwrap();
    let mut end = block.terminator_mut().unwrap();
    end.remove_from_parent();
    let (seconds, ()) = time(|| fill(&block, [0, 1, 2].map(|index| block.argument(index).unwrap().into())));
    // SAFETY: the operation is in no block now, so nothing else owns it.
    block.append_operation(unsafe { Operation::from_raw(end.to_raw()) });
    text.into_iter().for_each(|text| *text = module.as_operation().to_string());
    seconds
}

fn metadata<'c>(buffer: Value<'c, '_>, here: Location<'c>) -> Operation<'c> {
    let builder = OperationBuilder::new("memref.extract_strided_metadata", here);
    builder.add_operands(&[buffer]).enable_result_type_inference().build().unwrap()
}

fn region_of(block: Block) -> Region {
    let region = Region::new();
    region.append_block(block);
    region
}

pub fn by_hand(context: &Context, workload: Workload, count: usize, text: Text) -> f64 {
    use arith::CmpiPredicate::{Eq, Ne, Sle, Slt};
    in_function(context, text, |block, [x, index, buffer]| {
        let (here, mut last) = (Location::unknown(context), x);
        let (i32, index_type, buffer_type) =
            (x.r#type(), index.r#type(), MemRefType::try_from(buffer.r#type()).unwrap());
        for step in 0..count {
            match workload {
                Workload::Plain => last = block.append_operation(arith::addi(last, x, here)).result(0).unwrap().into(),
                Workload::Predicates => {
                    let predicate = match step % 4 {
                        0 => Eq,
                        1 => Ne,
                        2 => Slt,
                        _ => Sle,
                    };
                    block.append_operation(arith::cmpi(context, predicate, x, x, here));
                }
                Workload::Constants => {
                    let value = IntegerAttribute::new(i32, (step % 1000) as i64);
                    block.append_operation(arith::constant(context, value.into(), here));
                }
                Workload::Segments => {
                    block.append_operation(memref::alloc(context, buffer_type, &[index, index], &[], None, here));
                }
                Workload::Derived => _ = block.append_operation(memref::load(buffer, &[index, index], here)),
                Workload::Inferred => _ = block.append_operation(metadata(buffer, here)),
                Workload::Regions => {
                    let body = Block::new(&[(index_type, here), (i32, here)]);
                    let sum = body.append_operation(arith::addi(body.argument(1).unwrap().into(), x, here));
                    body.append_operation(scf::r#yield(&[sum.result(0).unwrap().into()], here));
                    let builder = OperationBuilder::new("scf.for", here).add_operands(&[index, index, index, last]);
                    let operation = builder.add_results(&[i32]).add_regions([region_of(body)]).build().unwrap();
                    last = block.append_operation(operation).result(0).unwrap().into();
                }
            }
        }
    })
}

pub fn generated(context: &Context, workload: Workload, count: usize, text: Text) -> f64 {
    if matches!(workload, Workload::Segments | Workload::Inferred | Workload::Regions) {
        return by_hand(context, workload, count, text);
    }
    in_function(context, text, |block, [x, index, buffer]| {
        let (here, i32, mut last) = (Location::unknown(context), x.r#type(), x);
        let (i1, i64): (Type, Type) = (IntegerType::new(context, 1).into(), IntegerType::new(context, 64).into());
        let predicates = [0, 1, 2, 3].map(|number| IntegerAttribute::new(i64, number).into());
        for step in 0..count {
            match workload {
                Workload::Plain => {
                    last = block
                        .append_operation(ods::arith::addi(context, last, x, here).into())
                        .result(0)
                        .unwrap()
                        .into();
                }
                Workload::Predicates => {
                    block.append_operation(ods::arith::cmpi(context, i1, x, x, predicates[step % 4], here).into());
                }
                Workload::Constants => {
                    let value = IntegerAttribute::new(i32, (step % 1000) as i64);
                    block.append_operation(ods::arith::constant(context, i32, value.into(), here).into());
                }
                _ => _ = block.append_operation(ods::memref::load(context, i32, buffer, &[index, index], here).into()),
            }
        }
    })
}
