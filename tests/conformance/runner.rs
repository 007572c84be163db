//! The program into which `scripts/conformance` compiles a shard of cases. It writes the generic form of each case that
//! its arguments name to `CASE.actual`.
#![forbid(unsafe_code)]

use mlirite::{
    Context,
    ir::{Module, PrintOptions},
};
use std::{env, error::Error, fs};

type Build = for<'c> fn(&'c Context) -> mlirite::Result<Module<'c>>;

macro_rules! cases {
    ($($case:ident),*) => {
        $(mod $case;)*
        const CASES: &[(&str, Build)] = &[$((stringify!($case), $case::build)),*];
    };
}

include!("cases.rs");

fn main() -> Result<(), Box<dyn Error>> {
    for name in env::args().skip(1) {
        let (_, build) = CASES.iter().find(|(case, _)| *case == name).ok_or("there is no such case")?;
        let context = Context::new();
        let text = build(&context)?.to_text(&PrintOptions { generic: true, ..Default::default() });
        fs::write(format!("{name}.actual"), text)?;
    }
    Ok(())
}
