//! Decides what a translated module exports and imports.

use super::Artifact;
use crate::{
    Error, Result,
    execution::{Compiler, Format, runtime, signature::Declaration},
    ir,
    raw::llvm::{Global, Linkage, Machine, Module},
};

/// The tables of an engine's global constructors and destructors.
pub const CONSTRUCTORS: &str = "mlirite.constructors";
pub const DESTRUCTORS: &str = "mlirite.destructors";

/// Hides private functions, adds the runtime, and returns an artifact that has the symbols but no code yet.
pub fn settle(
    module: &mut Module,
    lowered: &ir::Module,
    compiler: &Compiler,
    format: Option<Format>,
    machine: &Machine,
) -> Result<Artifact> {
    for private in Declaration::all(lowered).filter(|function| function.is_private && function.has_body) {
        if let Some(function) = module.function(private.name).filter(|function| function.linkage() == Linkage::External)
        {
            function.set_linkage(Linkage::Internal);
        }
    }
    let is_bound = |name: &str| format.is_none() && compiler.bindings.contains_key(name);
    let mut artifact = Artifact::default();
    for function in module.functions().filter(|function| function.is_defined() || is_bound(&function.name())) {
        // LLVM must not take a user's `exp` or `abs` for the C library's. On a definition, the attribute would also keep
        // LLVM from inferring anything about it.
        function.add_call_attribute("nobuiltin");
        if is_exported(function) {
            let r#type = function.type_text();
            // C and Rust read a whole byte of a Boolean.
            if r#type.starts_with("i1 ") {
                function.add_result_attribute("zeroext");
            }
            artifact.exports.push((function.name(), r#type));
        }
    }
    match format {
        None => {
            artifact.table_lengths = [("llvm.global_ctors", CONSTRUCTORS), ("llvm.global_dtors", DESTRUCTORS)]
                .map(|(old, new)| export_table(module, old, new))
        }
        Some(format) => settle_main(module, format, machine)?,
    }
    runtime::link(module, compiler, format.is_some(), machine)?;

    let imports = module.globals().filter(|global| !global.is_defined() && global.linkage() == Linkage::External);
    let wanted = imports
        .map(|global| (global.name(), global))
        .filter(|(name, global)| global.is_used() && !name.starts_with("llvm."));
    artifact.imports = wanted.map(|(name, global)| (name, global.type_text())).collect();
    Ok(artifact)
}

fn is_exported(function: Global) -> bool {
    let is_visible = matches!(function.linkage(), Linkage::External | Linkage::Weak | Linkage::WeakOdr);
    function.is_defined() && is_visible && function.has_c_convention() && !function.name().contains('\0')
}

/// Turns one of LLVM's special tables into a plain variable for the engine to read, and returns its length.
fn export_table(module: &Module, old: &str, new: &str) -> usize {
    let Some(table) = module.variable(old) else { return 0 };
    table.set_name(new);
    table.set_linkage(Linkage::External);
    table.array_length().unwrap_or(0)
}

/// Makes a `main` that returns nothing exit with success.
fn settle_main(module: &mut Module, format: Format, machine: &Machine) -> Result<()> {
    const RENAMED: &str = "mlirite.main";
    let Some(main) = module.function("main").filter(|main| is_exported(*main)) else {
        let is_needed = format == Format::Executable;
        return if is_needed { Err(Error::new("an executable needs a public function `main`")) } else { Ok(()) };
    };
    if main.type_text() != "void ()" {
        return Ok(());
    }
    main.set_name(RENAMED);
    // Inlining it into a function with no line table would lose its own.
    if !main.has_attribute("alwaysinline") {
        main.add_attribute("noinline");
    }
    let wrapper = format!("declare void @{RENAMED}()\ndefine i32 @main() {{\ncall void @{RENAMED}()\nret i32 0\n}}");
    module.link(module.context().parse(&wrapper, machine)?)?;
    module.function(RENAMED).inspect(|main| main.set_linkage(Linkage::Internal));
    Ok(())
}
