//! The command line, which follows `mlir-opt`'s.

use crate::{
    Error, Result,
    ir::PrintOptions,
    pass::{PassManager, Registry},
};
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser, ValueEnum};
use std::{collections::HashSet, ffi::OsString, path::PathBuf};

const MARKER: &str = "// -----";
const PASSES: &str = "Passes, which run in the order given";

const EXAMPLES: &str = "\
Examples of arguments:
  input.mlir --canonicalize --cse
  input.mlir --canonicalize=\"max-iterations=3 top-down=false\" -o output.mlir
  input.mlir --pass-pipeline=\"builtin.module(func.func(cse),symbol-dce)\"
  test.mlir --split-input-file --verify-diagnostics

One dash does as well as two. --list-passes shows each pass with its options.";

/// Runs passes on MLIR and prints the result, with the flags of mlir-opt.
#[derive(Parser)]
#[command(name = "opt", version, args_override_self = true, after_help = EXAMPLES)]
pub struct Arguments {
    /// The file to read, as text or bytecode; `-` is standard input
    #[arg(default_value = "-")]
    pub input: PathBuf,
    /// The file to write, which is left as it was if anything fails; `-` is standard output
    #[arg(short, long, alias = "o", default_value = "-", value_name = "FILE")]
    pub output: PathBuf,
    /// The passes to run, as pipeline text
    #[arg(short, long, alias = "p", value_name = "PIPELINE")]
    pass_pipeline: Option<String>,
    /// Takes each part of the input between two markers as a file of its own
    #[arg(long, value_name = "MARKER", num_args = 0..=1, require_equals = true, default_missing_value = MARKER)]
    pub split_input_file: Option<String>,
    /// The marker between the parts of the output
    #[arg(long, value_name = "MARKER", default_value = MARKER)]
    pub output_split_marker: String,
    /// Checks diagnostics against the input's `expected-error {{…}}` comments
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    pub verify_diagnostics: Option<Strictness>,
    /// Checks that the input, printed in either form, parses back to the same IR
    #[arg(long)]
    pub verify_roundtrip: bool,
    /// Accepts operations, types and attributes of unknown dialects
    #[arg(long)]
    pub allow_unregistered_dialect: bool,
    /// Writes bytecode in place of text
    #[arg(long)]
    pub emit_bytecode: bool,
    /// Keeps MLIR's passes on one thread
    #[arg(long)]
    mlir_disable_threading: bool,
    /// Lists the passes and their options
    #[arg(long)]
    pub list_passes: bool,
    /// Lists the dialects
    #[arg(long)]
    pub show_dialects: bool,
    /// Each pass's result is always verified
    #[arg(long, hide = true)]
    verify_each: bool,
    #[command(flatten, next_help_heading = "Printing")]
    pub printing: Printing,
    #[command(flatten, next_help_heading = "Watching the passes, on standard error")]
    pub watching: Watching,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Strictness {
    /// Each diagnostic must be expected
    All,
    /// Other diagnostics are ignored
    OnlyExpected,
}

#[derive(clap::Args)]
pub struct Printing {
    /// Prints operations in the generic form
    #[arg(long)]
    mlir_print_op_generic: bool,
    /// Prints locations
    #[arg(long)]
    mlir_print_debuginfo: bool,
    /// Prints attributes, types and locations in place, with no aliases
    #[arg(long)]
    mlir_print_local_scope: bool,
    /// Leaves out what regions hold
    #[arg(long)]
    mlir_print_skip_regions: bool,
    /// Leaves out the data of constants with more elements than this
    #[arg(long, value_name = "COUNT")]
    mlir_elide_elementsattrs_if_larger: Option<usize>,
}

impl Printing {
    pub fn options(&self) -> PrintOptions {
        PrintOptions {
            generic: self.mlir_print_op_generic,
            locations: self.mlir_print_debuginfo,
            local_scope: self.mlir_print_local_scope,
            skip_regions: self.mlir_print_skip_regions,
            elide_above: self.mlir_elide_elementsattrs_if_larger,
        }
    }
}

#[derive(clap::Args)]
pub struct Watching {
    /// Prints the pipeline
    #[arg(long)]
    pub dump_pass_pipeline: bool,
    /// Prints the IR before each pass
    #[arg(long = "mlir-print-ir-before-all")]
    pub before_all: bool,
    /// Prints the IR after each pass
    #[arg(long = "mlir-print-ir-after-all")]
    pub after_all: bool,
    /// Prints the IR before these passes
    #[arg(long = "mlir-print-ir-before", value_name = "PASSES", value_delimiter = ',')]
    pub before: Vec<String>,
    /// Prints the IR after these passes
    #[arg(long = "mlir-print-ir-after", value_name = "PASSES", value_delimiter = ',')]
    pub after: Vec<String>,
    /// Prints the IR after a pass only if it changed
    #[arg(long = "mlir-print-ir-after-change")]
    pub only_changes: bool,
    /// Prints the IR after a pass only if that failed
    #[arg(long = "mlir-print-ir-after-failure")]
    pub only_failures: bool,
    /// Prints the whole module, even for a nested pass
    #[arg(long = "mlir-print-ir-module-scope")]
    pub whole_module: bool,
    /// Prints the time that each pass took
    #[arg(long = "mlir-timing")]
    pub timing: bool,
    /// Prints the times, and how many operations of each kind each pass added or removed
    #[arg(long = "mlir-pass-statistics")]
    pub statistics: bool,
}

pub fn command(registry: &Registry) -> clap::Command {
    let flags = registry.passes().map(|(name, summary)| {
        let flag = Arg::new(flag_id(name)).long(name.to_owned()).help(summary.to_owned()).help_heading(PASSES);
        let flag = flag.value_name("OPTIONS").num_args(0..=1).require_equals(true).default_missing_value("");
        flag.action(ArgAction::Append).hide_short_help(true).conflicts_with("pass_pipeline")
    });
    Arguments::command().args(flags)
}

fn flag_id(pass: &str) -> String {
    format!("pass {pass}")
}

/// Reads the arguments and the pipeline that they give. There are none if all that they ask for is help.
pub fn parse<'p>(registry: &Registry<'p>, words: Vec<OsString>) -> Result<Option<(Arguments, PassManager<'p>)>> {
    let command = command(registry);
    let words = normalize(&command, words);
    let usage = |error: clap::Error| Error::new(error.render().to_string().trim_start_matches("error: ").trim_end());
    let matches = match command.try_get_matches_from(words) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Err(usage(error)),
        Err(help) => {
            // A reader that has seen enough is no error.
            let _ = help.print();
            return Ok(None);
        }
    };
    let arguments = Arguments::from_arg_matches(&matches).map_err(usage)?;
    let Watching { before, after, .. } = &arguments.watching;
    before.iter().chain(after).try_for_each(|name| registry.check_name(name))?;
    let passes = match arguments.pass_pipeline.as_deref().map(str::trim) {
        // Here the outermost name always stands for the module.
        Some(text) => match text.strip_prefix("any(") {
            Some(rest) => registry.parse(&format!("builtin.module({rest}"))?,
            None => registry.parse(text)?,
        },
        None => flagged_passes(registry, &matches)?,
    };
    let passes = if arguments.mlir_disable_threading { passes.without_threads() } else { passes };
    Ok(Some((arguments, passes)))
}

fn flagged_passes<'p>(registry: &Registry<'p>, matches: &ArgMatches) -> Result<PassManager<'p>> {
    let mut flags = Vec::new();
    for (name, _) in registry.passes() {
        let id = flag_id(name);
        let (places, options) = (matches.indices_of(&id), matches.get_many::<String>(&id));
        flags.extend(places.into_iter().flatten().zip(options.into_iter().flatten().map(|options| (name, options))));
    }
    flags.sort();
    let add = |passes: PassManager<'p>, (_, (name, options)): (_, (_, &String))| {
        Ok(passes.add(registry.make(name, options)?))
    };
    flags.into_iter().try_fold(PassManager::new(), add)
}

/// Turns LLVM's spellings into clap's: a long flag may have one dash, and a switch may have `=true` or `=false`.
fn normalize(command: &clap::Command, words: Vec<OsString>) -> Vec<OsString> {
    let switches = command.get_arguments().filter(|flag| matches!(flag.get_action(), ArgAction::SetTrue));
    let switches: HashSet<_> = switches.filter_map(Arg::get_long).collect();
    let mut are_flags_over = false;
    let respell = |word: OsString| {
        are_flags_over |= word == "--";
        let flag =
            word.to_str().filter(|word| word.len() > 2 && !are_flags_over).and_then(|word| word.strip_prefix('-'));
        let Some(flag) = flag.map(|flag| flag.strip_prefix('-').unwrap_or(flag)) else { return Some(word) };
        match flag.split_once('=') {
            Some((name, "true" | "1")) if switches.contains(name) => Some(format!("--{name}").into()),
            Some((name, "false" | "0")) if switches.contains(name) => None,
            _ => Some(format!("--{flag}").into()),
        }
    };
    words.into_iter().filter_map(respell).collect()
}
