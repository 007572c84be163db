//! One run of the tool over each part of its input.

use super::{
    Opt,
    arguments::{Arguments, Strictness, Watching},
    expectations::Expectations,
};
use crate::{
    Context, Error, Result, Severity,
    driver::{Input, report::Reporter, write_output},
    ir::{Module, PrintOptions},
    pass::{PassManager, Trace},
};
use std::{
    io::{self, Write},
    mem,
    path::Path,
};

struct Session<'a, 'p> {
    tool: &'a Opt<'p>,
    arguments: &'a Arguments,
    passes: PassManager<'p>,
    trace: Option<Trace<'a>>,
    reporter: Reporter,
    output: Vec<u8>,
}

pub fn run<'p>(tool: &Opt<'p>, arguments: &Arguments, passes: PassManager<'p>) -> Result<()> {
    let input = Input::read(&arguments.input)?;
    let (input, passes) = match tool.trust {
        Some(trust) => trust.extend_to(input, passes),
        None => (input, passes),
    };
    let watching = &arguments.watching;
    if watching.dump_pass_pipeline {
        tell(&passes.to_string());
    }
    let trace = trace(watching, arguments.printing.options());
    let mut session = Session { tool, arguments, passes, trace, reporter: Reporter::default(), output: Vec::new() };
    let outcome = match arguments.split_input_file.as_deref() {
        Some(marker) if !marker.is_empty() && input.bytecode.is_none() => session.run_parts(&input, marker),
        _ => session.run_part(&input, 0),
    };
    match &session.trace {
        Some(trace) if watching.statistics => tell(&format!("{trace:#}")),
        Some(trace) if watching.timing => tell(&trace.to_string()),
        _ => {}
    }
    outcome.and_then(|()| write_output(&arguments.output, &session.output))
}

fn tell(text: &str) {
    // There is nowhere left to say that standard error is closed.
    let _ = writeln!(io::stderr(), "{text}");
}

fn trace(watching: &Watching, options: PrintOptions) -> Option<Trace<'_>> {
    let Watching { before, after, only_changes, only_failures, .. } = watching;
    let after_all = watching.after_all || (after.is_empty() && (*only_changes || *only_failures));
    let prints = watching.before_all || after_all || !before.is_empty() || !after.is_empty();
    (prints || watching.timing || watching.statistics).then(|| {
        Trace::printing_to(io::stderr())
            .before(|name| watching.before_all || before.iter().any(|other| other == name))
            .after(move |name| after_all || after.iter().any(|other| other == name))
            .only_changes(*only_changes)
            .only_failures(*only_failures)
            .whole_module(watching.whole_module)
            .print_options(options)
    })
}

impl Session<'_, '_> {
    fn run_parts(&mut self, input: &Input, marker: &str) -> Result<()> {
        let (mut count, mut failures, mut lines, mut columns) = (0, 0, 0, 0);
        for text in parts(&input.text, marker) {
            let separator = &self.arguments.output_split_marker;
            if count > 0 && !separator.is_empty() {
                self.output.extend(separator.bytes().chain(*b"\n"));
            }
            // White space in place of what came before keeps each position as it is in the whole file.
            let padded = "\n".repeat(lines) + &" ".repeat(columns) + text;
            let part = Input { name: input.name.clone(), text: padded, bytecode: None, ..*input };
            if let Err(error) = self.run_part(&part, lines) {
                self.reporter.error(&error);
                failures += 1;
            }
            // A test reads the output of the parts that succeed, whatever becomes of the others.
            if self.arguments.output == Path::new("-") {
                write_output(&self.arguments.output, &mem::take(&mut self.output))?;
            }
            count += 1;
            lines += text.matches('\n').count();
            columns = text.rsplit_once('\n').map_or(columns + text.len(), |(_, last)| last.len()) + marker.len();
        }
        if failures == 0 { Ok(()) } else { Err(Error::new(format!("{failures} of the input's {count} parts failed"))) }
    }

    fn run_part(&mut self, input: &Input, empty_lines: usize) -> Result<()> {
        let context = self.context()?;
        let (outcome, mut diagnostics) = context.collect_diagnostics(|| self.transform(input, &context));
        let Some(strictness) = self.arguments.verify_diagnostics else {
            self.reporter.diagnostics(&diagnostics);
            return outcome;
        };
        if let Err(error) = outcome {
            // No comment can expect a failure that comes with no error of its own, such as a mistake in the pipeline.
            if error.diagnostics().iter().all(|diagnostic| diagnostic.severity != Severity::Error) {
                return Err(error);
            }
            diagnostics.extend_from_slice(error.diagnostics());
        }
        Expectations::read(input, empty_lines)?.check(&diagnostics, strictness == Strictness::All)
    }

    fn context(&self) -> Result<Context> {
        let context = Context::new();
        self.tool.dialects.iter().try_for_each(|dialect| context.register(dialect))?;
        self.tool.setups.iter().try_for_each(|setup| setup(&context))?;
        if self.arguments.allow_unregistered_dialect {
            context.allow_unregistered_dialects(true);
        }
        Ok(context)
    }

    fn transform(&mut self, input: &Input, context: &Context) -> Result<()> {
        (self.tool.stage)("reading the input");
        input.bytecode_size().into_iter().for_each(&self.tool.bytecode_stage);
        let mut module = input.parse(context)?;
        if self.arguments.verify_roundtrip {
            (self.tool.stage)("printing the input and reading it back");
            self.check_round_trips(&module)?;
        }
        (self.tool.stage)("running the passes");
        match &mut self.trace {
            Some(trace) => self.passes.run_traced(&mut module, trace)?,
            None => self.passes.run(&mut module)?,
        }
        (self.tool.stage)("writing the output");
        if self.arguments.emit_bytecode {
            self.output.extend(module.to_bytecode()?);
        } else {
            self.output.extend(module.to_text(&self.arguments.printing.options()).bytes().chain(*b"\n"));
        }
        Ok(())
    }

    fn check_round_trips(&self, module: &Module<'_>) -> Result<()> {
        let text = |module: &Module<'_>, generic| module.to_text(&PrintOptions { generic, ..PrintOptions::default() });
        for (is_generic, form) in [(true, "generic"), (false, "custom")] {
            let context = self.context()?;
            let failure = format!("the {form} form does not parse back to the same IR");
            match Module::parse_named(&context, &text(module, is_generic), "<printed>") {
                Ok(copy) if text(&copy, true) == text(module, true) => {}
                Ok(_) => return Err(Error::new(failure)),
                Err(error) => return Err(Error::with_diagnostics(failure, error.diagnostics().into())),
            }
        }
        Ok(())
    }
}

/// Splits text at each marker but those that begin a longer rule, such as `// ------------`.
fn parts<'t>(text: &'t str, marker: &str) -> Vec<&'t str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (index, _) in text.match_indices(marker) {
        let end = index + marker.len();
        if !(marker.ends_with('-') && text[end..].starts_with('-')) {
            parts.push(&text[start..index]);
            start = end;
        }
    }
    parts.push(&text[start..]);
    parts
}
