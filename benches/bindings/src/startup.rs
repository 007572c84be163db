//! From nothing to a verified function.

use crate::{
    Sizes,
    measure::{self, time},
};

fn ours() -> (f64, String) {
    use mlirite::{
        Context,
        dialect::{arith, func},
        ir::{Module, Type},
    };
    let (creating, context) = time(Context::new);
    let (building, module) = time(|| {
        let (module, index) = (Module::new(&context), Type::index(&context));
        func::func(module.builder(), "add", [index, index], |b, [x, y]| arith::addi(b, x, y));
        module.verify().unwrap();
        module
    });
    (creating + building, module.to_string())
}

fn theirs() -> (f64, String) {
    use melior::{
        dialect::{arith, func},
        ir::{attribute::*, operation::OperationLike, r#type::FunctionType, *},
    };
    let (creating, context) = time(crate::melior_context);
    let (building, module) = time(|| {
        let (here, index) = (Location::unknown(&context), Type::index(&context));
        let (module, region, block) = (Module::new(here), Region::new(), Block::new(&[(index, here), (index, here)]));
        let [x, y] = [0, 1].map(|index| block.argument(index).unwrap().into());
        let sum = block.append_operation(arith::addi(x, y, here));
        block.append_operation(func::r#return(&[sum.result(0).unwrap().into()], here));
        region.append_block(block);
        let signature = TypeAttribute::new(FunctionType::new(&context, &[index, index], &[index]).into());
        module.body().append_operation(func::func(
            &context,
            StringAttribute::new(&context, "add"),
            signature,
            region,
            &[],
            here,
        ));
        assert!(module.as_operation().verify());
        module
    });
    (creating + building, module.as_operation().to_string())
}

pub fn run(_: Sizes) {
    assert_eq!(ours().1, theirs().1);
    let [ours, theirs] = measure::best(50_000, [&mut || ours().0, &mut || theirs().0]);
    measure::row("new context to first verified function", "Melior", Some(5.0), &[(1, ours, theirs)]);
}
