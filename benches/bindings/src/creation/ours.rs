//! The creation workloads through mlirite's two builders.

use super::{EMPTY, Text, Workload};
use crate::measure::time;
use mlirite::{
    Context,
    dialect::{
        arith::{self, AddIOperation, CmpIOperation, CmpIPredicate, ConstantOperation},
        func::{self, FuncOperationRef},
        memref::{self, AllocOperation, ExtractStridedMetadataOperation, LoadOperation},
        scf::{self, ForOperation, YieldOperation},
    },
    ir::{Block, BlockRef, Location, Module, Value},
};

const PREDICATES: [CmpIPredicate; 4] = [CmpIPredicate::Eq, CmpIPredicate::Ne, CmpIPredicate::Slt, CmpIPredicate::Sle];

fn in_function<'c>(context: &'c Context, text: Text, fill: impl FnOnce(BlockRef<'c>, [Value<'c>; 3])) -> f64 {
    let module = Module::parse(context, EMPTY).unwrap();
    let block = module.find_all::<FuncOperationRef>()[0].entry();
    block.terminator().unwrap().erase().unwrap();
    let (seconds, ()) = time(|| fill(block, block.arguments().to_array().unwrap()));
    func::return_(block.builder(), ());
    text.into_iter().for_each(|text| *text = module.to_string());
    seconds
}

pub fn typestate(context: &Context, workload: Workload, count: usize, text: Text) -> f64 {
    in_function(context, text, |block, [x, index, buffer]| {
        let (here, mut last) = (Location::unknown(context), x);
        let (i32, index_type, buffer_type) = (x.r#type(), index.r#type(), buffer.r#type());
        for step in 0..count {
            match workload {
                Workload::Plain => {
                    last = block.append(AddIOperation::builder(context, here).lhs(last).rhs(x).build()).result(0)
                }
                Workload::Predicates => {
                    block.append(
                        CmpIOperation::builder(context, here).predicate(PREDICATES[step % 4]).lhs(x).rhs(x).build(),
                    );
                }
                Workload::Constants => {
                    block.append(ConstantOperation::builder(context, here).value((step % 1000) as i32).build());
                }
                Workload::Segments => {
                    block.append(
                        AllocOperation::builder(context, here)
                            .memref(buffer_type)
                            .dynamic_sizes([index, index])
                            .build(),
                    );
                }
                Workload::Derived => {
                    block.append(LoadOperation::builder(context, here).memref(buffer).indices([index, index]).build());
                }
                Workload::Inferred => {
                    block.append(ExtractStridedMetadataOperation::builder(context, here).source(buffer).build());
                }
                Workload::Regions => {
                    let body = Block::new(context, &[(index_type, here), (i32, here)]);
                    let sum = body.append(AddIOperation::builder(context, here).lhs(body.argument(1)).rhs(x).build());
                    body.append(YieldOperation::builder(context, here).results(sum.result(0)).build());
                    let bounded =
                        ForOperation::builder(context, here).lower_bound(index).upper_bound(index).step(index);
                    last = block.append(bounded.init_args(last).region(body.into()).build()).result(0);
                }
            }
        }
    })
}

/// Each operation also gets the location of its Rust line, which the peers do not pay for.
pub fn inserting(context: &Context, workload: Workload, count: usize, text: Text) -> f64 {
    in_function(context, text, |block, [x, index, buffer]| {
        let (b, buffer_type, mut last) = (block.builder(), buffer.r#type(), x);
        for step in 0..count {
            match workload {
                Workload::Plain => last = arith::addi(b, last, x),
                Workload::Predicates => _ = arith::cmpi(b, PREDICATES[step % 4], x, x),
                Workload::Constants => _ = arith::constant(b, (step % 1000) as i32),
                Workload::Segments => _ = memref::alloc(b, [index, index], (), buffer_type),
                Workload::Derived => _ = memref::load(b, buffer, [index, index]),
                Workload::Inferred => _ = memref::extract_strided_metadata(b, buffer),
                Workload::Regions => last = scf::for_(b, index, index, index, last, |b, _, sum| arith::addi(b, sum, x)),
            }
        }
    })
}
