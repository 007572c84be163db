//! The ways to get from text to callable code at O2. Each is timed from the text.

use crate::Result;
use melior::{ExecutionEngine, dialect::DialectRegistry, pass::PassManager, utility};
use mlirite::{Context, execution::Compiler, ir::Module};
use std::{
    any::Any,
    env, fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

const PIPELINE: &str = "builtin.module(convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)";

/// Compiled functions, and what keeps them loaded.
pub struct Compiled {
    pub time: Duration,
    pub functions: Vec<*const ()>,
    _owner: Box<dyn Any>,
}

fn names(count: usize) -> impl Iterator<Item = String> {
    (0..count).map(|index| format!("f{index}"))
}

pub fn ours(text: &str, count: usize, compiler: Compiler) -> Result<Compiled> {
    let (start, context) = (Instant::now(), Context::new());
    let module = Module::parse(&context, text)?;
    let engine = compiler.jit(&module)?;
    let address = |name: String| Ok(engine.function::<(&[i64], i64), i64>(&name)?.address());
    let functions = names(count).map(address).collect::<Result<_>>()?;
    Ok(Compiled { time: start.elapsed(), functions, _owner: Box::new(engine) })
}

pub fn melior(text: &str, count: usize) -> Result<Compiled> {
    let registry = DialectRegistry::new();
    utility::register_all_dialects(&registry);
    utility::register_all_passes();
    let (start, context) = (Instant::now(), melior::Context::new());
    context.append_dialect_registry(&registry);
    utility::register_all_llvm_translations(&context);
    let mut module = melior::ir::Module::parse(&context, text).ok_or("Melior cannot parse the program")?;
    let passes = PassManager::new(&context);
    utility::parse_pass_pipeline(passes.as_operation_pass_manager(), PIPELINE)?;
    passes.run(&mut module)?;
    let engine = ExecutionEngine::new(&module, 2, &[], false, false);
    let functions = names(count).map(|name| engine.lookup(&name).cast_const()).collect();
    Ok(Compiled { time: start.elapsed(), functions, _owner: Box::new(engine) })
}

/// Linking and loading the object are not timed.
pub fn tools(text: &str, count: usize, directory: &Path) -> Result<Compiled> {
    let shell = |script: String| -> Result<()> {
        let status = Command::new("bash").args(["-o", "pipefail", "-c", &script]).current_dir(directory).status()?;
        if status.success() { Ok(()) } else { Err(format!("`{script}` failed").into()) }
    };
    let config = env::var("MLIRITE_PREFIX").map_or("llvm-config-22".into(), |prefix| prefix + "/bin/llvm-config");
    let programs = String::from_utf8(Command::new(config).arg("--bindir").output()?.stdout)?;
    let target = format!("-O2 -mtriple={} -mcpu=native", mlirite::execution::Target::host().triple());
    fs::write(directory.join("in.mlir"), text)?;
    let start = Instant::now();
    shell(format!(
        "PATH='{}'; mlir-opt in.mlir --pass-pipeline='{PIPELINE}' | mlir-translate --mlir-to-llvmir \
         | opt {target} | llc {target} -relocation-model=pic -filetype=obj -o out.o",
        programs.trim()
    ))?;
    let time = start.elapsed();
    let path = tempfile::Builder::new().suffix(".so").tempfile_in(directory)?.into_temp_path();
    shell(format!("cc -shared -Wl,-Bsymbolic out.o -o '{}'", path.display()))?;
    // SAFETY: the library has no initialisers, and its symbols are taken as plain addresses.
    let library = unsafe { libloading::Library::new(&*path) }?;
    let functions = names(count).map(|name| Ok(*unsafe { library.get(name.as_bytes()) }?)).collect::<Result<_>>()?;
    Ok(Compiled { time, functions, _owner: Box::new(library) })
}
