//! The functions that lowered code expects to find.
//!
//! Most are LLVM IR that is linked into the module, so that an engine and an object get the same ones. An engine has
//! its own failures and threads.

pub mod failure;
mod pool;

use super::{Compiler, call::Binding};
use crate::{
    Error, Result,
    raw::llvm::{Machine, Module},
};
use pool::{Pool, Task};
use std::{ffi::CStr, fmt::Write, mem};

const PRINT: &str = include_str!("print.ll");
const MEMREF: &str = include_str!("memref.ll");
const STANDALONE: &str = include_str!("standalone.ll");
const BFLOAT: &str = include_str!("bfloat.ll");
const ASSERTION: &str = include_str!("assertion.ll");
pub const SOURCES: [&str; 5] = [PRINT, MEMREF, STANDALONE, BFLOAT, ASSERTION];

/// Defines the runtime's functions that a module declares, but for those that Rust functions are bound to.
pub fn link(module: &mut Module, compiler: &Compiler, is_standalone: bool, machine: &Machine) -> Result<()> {
    let is_bound = |name: &str| !is_standalone && compiler.bindings.contains_key(name);
    if module.functions().any(|function| function.body().computes_bfloat) {
        module.link(module.context().parse(BFLOAT, machine)?)?;
    }
    let is_32_bit = machine.pointer_bytes() != 8;
    if let Some(abort) =
        module.function("abort").filter(|abort| !abort.is_defined() && !is_bound("abort") && !is_32_bit)
    {
        abort.set_name("mlirite.abort");
    }

    let mut text = [PRINT, MEMREF].concat();
    if is_standalone {
        // `_SC_NPROCESSORS_ONLN` differs between systems.
        let name = if compiler.target.triple().contains("linux") { 84 } else { 58 };
        text += &format!("{STANDALONE}@mlirite.processors_name = private constant i32 {name}\n");
    } else {
        text += ASSERTION;
    }
    let missing = module.functions().filter(|function| !function.is_defined() && function.is_used());
    let mut is_needed = false;
    for (name, function) in missing.map(|function| (function.name(), function)).filter(|(name, _)| !is_bound(name)) {
        text.extend(memref_printer(&name));
        let head = format!(" @{name}(");
        let is_ours = text.lines().any(|line| line.starts_with("define linkonce") && line.contains(&head));
        let allocates = ["malloc", "aligned_alloc"].contains(&&*name) && function.type_text().contains("i64");
        if is_32_bit && (is_ours || allocates) {
            return Err(Error::new(format!("`{name}` is called with 64-bit sizes, so it needs a 64-bit target")));
        }
        is_needed |= is_ours;
    }
    if is_needed {
        let runtime = module.context().parse(&text, machine)?;
        for replaced in runtime.functions().filter(|function| function.is_defined() && is_bound(&function.name())) {
            replaced.set_name("mlirite.replaced");
        }
        module.link(runtime)?;
    }
    Ok(())
}

/// Writes one of the runner's `printMemrefF32`, `_mlir_ciface_printMemrefF32`, `printMemref2dF32` and so on.
fn memref_printer(name: &str) -> Option<String> {
    const ELEMENTS: [(&str, u8); 11] = [
        ("I8", 1),
        ("I16", 2),
        ("I32", 4),
        ("I64", 8),
        ("Ind", 8),
        ("BF16", 2),
        ("F16", 2),
        ("F32", 4),
        ("F64", 8),
        ("C32", 8),
        ("C64", 16),
    ];
    let plain = name.strip_prefix("_mlir_ciface_");
    let rest = plain.unwrap_or(name).strip_prefix("printMemref")?;
    let (rank, (element, bytes)) = ELEMENTS.iter().find_map(|entry| Some((rest.strip_suffix(entry.0)?, entry)))?;
    let rank = if rank.is_empty() { None } else { Some(rank.strip_suffix('d')?.parse::<u8>().ok()?) };
    let mut text = format!("define linkonce_odr hidden void @{name}");
    text += match (plain, rank) {
        (None, None) => "(i64 %rank, ptr %descriptor) {\n",
        (None, Some(_)) => return None,
        (Some(_), Some(_)) => "(ptr %descriptor) {\n",
        (Some(_), None) => {
            "(ptr %unranked) {\n%pair = load { i64, ptr }, ptr %unranked\n%rank = extractvalue { i64, ptr } %pair, 0\n\
             %descriptor = extractvalue { i64, ptr } %pair, 1\n"
        }
    };
    let shape = rank.map_or("i1 true, i64 %rank".into(), |rank| format!("i1 false, i64 {rank}"));
    let arguments = format!("{shape}, ptr %descriptor, i64 {bytes}, ptr @mlirite.print_{element}");
    writeln!(text, "call void @mlirite.print_memref({arguments})\nret void\n}}").ok()?;
    Some(text)
}

/// Returns an engine's own implementation of a runtime function.
pub fn binding(name: &str, threads: usize) -> Option<Binding> {
    Some(match name {
        "mlirite_fail" => Binding::unguarded::<*const u8, ()>(|frame| {
            // SAFETY: the program passes a message that ends in NUL.
            let message = unsafe { CStr::from_ptr(frame.read()) };
            failure::raise(|| failure::Failure::Error(Error::new(message.to_string_lossy())));
        }),
        "mlirite.raise" => Binding::unguarded::<(*const u8, *const u8), ()>(|frame| {
            // SAFETY: an assertion passes its place and its message, which both end in NUL.
            let [place, message] = unsafe { [CStr::from_ptr(frame.read()), CStr::from_ptr(frame.read())] };
            let text = format!("{}{}", place.to_string_lossy(), message.to_string_lossy());
            failure::raise(|| failure::Failure::Error(Error::new(text)));
        }),
        "mlirite.is_raised" => {
            Binding::unguarded::<(), i64>(|frame| frame.rewound().write(i64::from(failure::is_raised())))
        }
        "mlirite_parallel_threads" => Binding::unguarded::<(), i64>(move |frame| frame.rewound().write(threads)),
        "mlirite_parallel_for" => {
            let pool = Pool::new(threads);
            Binding::unguarded::<(*const u8, *const u8, i64), ()>(move |frame| {
                // SAFETY: the program passes a task of that type, which may run on several threads with its data.
                unsafe { pool.run(mem::transmute::<*const u8, Task>(frame.read()), frame.read(), frame.read()) }
            })
        }
        _ => return None,
    })
}
