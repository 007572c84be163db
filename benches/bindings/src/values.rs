//! Making common types, attributes and locations.

use crate::{
    Sizes,
    measure::{self, time},
};
use std::hint::black_box;

const NAMES: [&str; 4] = ["main", "buffer", "loop_counter", "accumulate"];

/// Times two closures that each make a few things from a step's number, and checks that they make the same.
fn compare<A: ToString, B: ToString, const N: usize>(
    work: &str,
    sizes: Sizes,
    ours: impl Fn(usize) -> [A; N],
    theirs: impl Fn(usize) -> [B; N],
) {
    (0..20).for_each(|step| {
        assert_eq!(ours(step).map(|made| made.to_string()), theirs(step).map(|made| made.to_string()))
    });
    let measure = |&size: &usize| {
        let mut ours = || time(|| (0..size / N).for_each(|step| _ = black_box(ours(black_box(step))))).0;
        let mut theirs = || time(|| (0..size / N).for_each(|step| _ = black_box(theirs(black_box(step))))).0;
        let [ours, theirs] = measure::best(size, [&mut ours, &mut theirs]);
        (size, ours, theirs)
    };
    measure::row(work, "Melior", Some(2.0), &sizes.iter().map(measure).collect::<Vec<_>>());
}

pub fn run(sizes: Sizes) {
    use melior::ir::{self as peer, attribute, r#type};
    use mlirite::ir::{Attribute, FunctionType, Location, Type};
    let (context, other) = (&mlirite::Context::new(), &crate::melior_context());

    let ours = |step: usize| {
        let (i32, f32, size) = (Type::i32(context), Type::f32(context), 1 + step % 16);
        let function = *FunctionType::new(context, [i32, f32], f32);
        [i32, f32, Type::index(context), Type::tensor([size, 4], f32), Type::memref([size], i32), function]
    };
    let theirs = |step: usize| -> [peer::Type; 6] {
        let (i32, f32, size) = (r#type::IntegerType::new(other, 32).into(), peer::Type::float32(other), 1 + step % 16);
        let tensor = r#type::RankedTensorType::new(&[size as u64, 4], f32, None).into();
        let memref = r#type::MemRefType::new(i32, &[size as i64], None, None).into();
        [
            i32,
            f32,
            peer::Type::index(other),
            tensor,
            memref,
            r#type::FunctionType::new(other, &[i32, f32], &[f32]).into(),
        ]
    };
    compare("make types", sizes, ours, theirs);

    let ours = |step: usize| {
        let (number, name) = (step as i64 % 256, NAMES[step % 4]);
        [Attribute::new(context, number), Attribute::new(context, number as f64), Attribute::new(context, name)]
    };
    let (i64, f64) = (r#type::IntegerType::new(other, 64).into(), peer::Type::float64(other));
    let theirs = |step: usize| -> [peer::Attribute; 3] {
        let (number, name) = (step as i64 % 256, NAMES[step % 4]);
        let integer = attribute::IntegerAttribute::new(i64, number).into();
        [
            integer,
            attribute::FloatAttribute::new(other, f64, number as f64).into(),
            attribute::StringAttribute::new(other, name).into(),
        ]
    };
    compare("make attributes", sizes, ours, theirs);

    // Each location is new, as a front end's are.
    let (our_line, their_line) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let ours =
        |step| [Location::new(context, "src/program.toy", our_line.replace(our_line.get() + 1), step as u32 % 80)];
    let theirs =
        |step| [peer::Location::new(other, "src/program.toy", their_line.replace(their_line.get() + 1), step % 80)];
    compare("make new source locations", sizes, ours, theirs);
}
