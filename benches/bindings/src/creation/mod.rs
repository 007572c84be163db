//! Creating and appending operations. Each side fills the same function, and the texts are compared.

mod ours;
mod theirs;

use crate::{Sizes, Text, measure};
use std::{ffi::c_void, ptr, slice};

/// What each step adds. The order is that of `Workload` in `peer.cpp`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub enum Workload {
    Plain,
    Predicates,
    Constants,
    Segments,
    Derived,
    Inferred,
    Regions,
}

const WORKLOADS: [(Workload, &str); 7] = [
    (Workload::Plain, "plain (`arith.addi`)"),
    (Workload::Predicates, "an enumeration (`arith.cmpi`)"),
    (Workload::Constants, "one of a thousand integers (`arith.constant`)"),
    (Workload::Segments, "segments (`memref.alloc`)"),
    (Workload::Derived, "a result that ODS derives (`memref.load`)"),
    (Workload::Inferred, "results that C++ infers (`memref.extract_strided_metadata`)"),
    (Workload::Regions, "a region (`scf.for` around two operations)"),
];

/// The function that each side starts from.
const EMPTY: &str = "func.func @f(%x: i32, %index: index, %buffer: memref<?x?xi32>) { return }";

pub use ours::typestate;

pub fn cpp(workload: Workload, count: usize, text: Text) -> f64 {
    type Print = unsafe extern "C" fn(*const u8, usize, *mut c_void);
    unsafe extern "C" {
        fn peer_create(workload: Workload, count: usize, print: Option<Print>, data: *mut c_void) -> f64;
    }
    unsafe extern "C" fn receive(bytes: *const u8, length: usize, text: *mut c_void) {
        // SAFETY: the peer passes that many bytes, and the string that it was given.
        unsafe { *text.cast::<String>() = String::from_utf8_lossy(slice::from_raw_parts(bytes, length)).into() }
    }
    let (print, data) =
        text.map_or((None, ptr::null_mut()), |text| (Some(receive as Print), ptr::from_mut(text).cast()));
    // SAFETY: the string outlives the call.
    unsafe { peer_create(workload, count, print, data) }
}

pub fn run(sizes: Sizes) {
    let (context, peer) = (mlirite::Context::new(), crate::melior_context());
    let (mut to_melior, mut to_cpp) = (vec![(1.0, 1.0); sizes.len()], vec![(1.0, 1.0); sizes.len()]);
    for (workload, name) in WORKLOADS {
        let sides: [&dyn Fn(usize, Text) -> f64; 5] = [
            &|count, text| ours::typestate(&context, workload, count, text),
            &|count, text| ours::inserting(&context, workload, count, text),
            &|count, text| theirs::by_hand(&peer, workload, count, text),
            &|count, text| theirs::generated(&peer, workload, count, text),
            &|count, text| cpp(workload, count, text),
        ];
        let texts = sides.map(|side| {
            let mut text = String::new();
            side(50, Some(&mut text));
            text
        });
        texts.iter().for_each(|text| assert_eq!(text.trim(), texts[0].trim(), "the sides differ for {workload:?}"));

        let mut rows = [const { Vec::new() }; 3];
        for (index, &size) in sizes.iter().enumerate() {
            let mut runs = sides.map(|side| move || side(size, None));
            let [typestate, inserting, by_hand, generated, cpp] =
                measure::best(size, runs.each_mut().map(|run| run as _));
            let (melior, slower) = (by_hand.min(generated), typestate.max(inserting));
            rows[0].push((size, typestate, melior));
            rows[1].push((size, inserting, melior));
            rows[2].push((size, slower, cpp));
            for (mean, theirs) in [(&mut to_melior[index], melior), (&mut to_cpp[index], cpp)] {
                let share = 1.0 / WORKLOADS.len() as f64;
                *mean = (mean.0 * slower.powf(share), mean.1 * theirs.powf(share));
            }
        }
        measure::row(&format!("create with {name}, typestate"), "Melior", Some(2.0), &rows[0]);
        measure::row("the same, insertion point", "Melior", Some(2.0), &rows[1]);
        measure::row("the slower of the two", "C++", None, &rows[2]);
    }
    for (peer, target, means) in [("Melior", 2.5, to_melior), ("C++", 1.3, to_cpp)] {
        let means: Vec<_> = sizes.iter().zip(means).map(|(&size, (ours, theirs))| (size, ours, theirs)).collect();
        measure::row("create: geometric mean of the slower builder", peer, Some(target), &means);
    }
}
