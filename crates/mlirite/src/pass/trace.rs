//! Watching a pipeline run: the IR around each pass, its time, and what it changed.

use super::{run::targets, step::Step};
use crate::{
    Error, Result,
    ir::{Module, PrintOptions},
};
use rustc_hash::FxHashMap;
use std::{
    collections::BTreeMap,
    fmt,
    io::Write,
    time::{Duration, Instant},
};

type Filter<'w> = Box<dyn Fn(&str) -> bool + 'w>;

/// Records each pass of [`PassManager::run_traced`](super::PassManager::run_traced), and can print the IR around it.
///
/// It prints as a table of times and counts of operations. The alternate form, `{:#}`, also counts each kind.
///
/// ```
/// use mlirite::{Context, ir::Module, pass::{PassManager, Trace}};
///
/// let context = Context::new();
/// let mut module = Module::parse(&context, "module @unused attributes {sym_visibility = \"private\"} {} module {}")?;
/// let mut dumps = Vec::new();
/// let mut trace = Trace::printing_to(&mut dumps).only_changes(true);
/// PassManager::parse("cse,symbol-dce")?.run_traced(&mut module, &mut trace)?;
///
/// assert_eq!(trace.records()[1].changes["builtin.module"], -1);
/// drop(trace);
/// assert!(dumps.starts_with(b"// -----// IR Dump After SymbolDCE (symbol-dce)"));
/// # Ok::<_, mlirite::Error>(())
/// ```
#[must_use]
pub struct Trace<'w> {
    output: Option<Box<dyn Write + 'w>>,
    before: Filter<'w>,
    after: Filter<'w>,
    only_changes: bool,
    only_failures: bool,
    whole_module: bool,
    options: PrintOptions,
    records: Vec<Record>,
}

/// What one pass did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The pass's name.
    pub name: String,
    /// The names of the operations that it was nested under, outermost first.
    pub nesting: Vec<String>,
    /// The time that it took on the wall clock, with the verification after it.
    pub duration: Duration,
    /// How many operations the module held after it.
    pub operations: usize,
    /// By how much the number of operations of each name changed, where it did.
    pub changes: BTreeMap<String, isize>,
}

impl<'w> Trace<'w> {
    /// Creates a trace that prints nothing.
    pub fn new() -> Self {
        Self {
            output: None,
            before: Box::new(|_| false),
            after: Box::new(|_| true),
            only_changes: false,
            only_failures: false,
            whole_module: false,
            options: PrintOptions::default(),
            records: Vec::new(),
        }
    }

    /// Creates a trace that writes, after each pass, the operations that it ran on.
    pub fn printing_to(output: impl Write + 'w) -> Self {
        Self { output: Some(Box::new(output)), ..Self::new() }
    }

    /// Chooses by their names the passes to print before. By default there are none.
    pub fn before(self, is_chosen: impl Fn(&str) -> bool + 'w) -> Self {
        Self { before: Box::new(is_chosen), ..self }
    }

    /// Chooses by their names the passes to print after. By default those are all.
    pub fn after(self, is_chosen: impl Fn(&str) -> bool + 'w) -> Self {
        Self { after: Box::new(is_chosen), ..self }
    }

    /// Prints an operation after a pass only if its text changed.
    pub fn only_changes(self, only_changes: bool) -> Self {
        Self { only_changes, ..self }
    }

    /// Prints after a pass only if it failed.
    pub fn only_failures(self, only_failures: bool) -> Self {
        Self { only_failures, ..self }
    }

    /// Prints the whole module, even for a nested pass.
    pub fn whole_module(self, whole_module: bool) -> Self {
        Self { whole_module, ..self }
    }

    /// Sets how operations are printed.
    pub fn print_options(self, options: PrintOptions) -> Self {
        Self { options, ..self }
    }

    /// Returns a record of each pass that has run, even one that failed, in order.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub(super) fn observe<'c>(
        &mut self,
        step: &Step,
        path: &[String],
        module: &mut Module<'c>,
        run: impl FnOnce(&mut Module<'c>) -> Result<()>,
    ) -> Result<()> {
        let (name, title) = (step.name(), step.title());
        let [prints_before, prints_after] =
            [&self.before, &self.after].map(|filter| self.output.is_some() && filter(name));
        let needs_earlier = prints_before || (prints_after && self.only_changes);
        let earlier = if needs_earlier { self.texts(module, path) } else { Vec::new() };
        if prints_before {
            self.write(&format!("Before {title} ({name})"), &earlier)?;
        }

        let counts = count(module);
        let start = Instant::now();
        let result = run(module);
        self.records.push(Record::new(name, path, start.elapsed(), &counts, count(module)));

        if prints_after && (result.is_err() || !self.only_failures) {
            let mut texts = self.texts(module, path);
            if self.only_changes && result.is_ok() {
                let mut earlier = earlier.iter();
                texts.retain(|text| earlier.next() != Some(text));
            }
            let outcome = if result.is_ok() { "" } else { " Failed" };
            return result.and(self.write(&format!("After {title}{outcome} ({name})"), &texts));
        }
        result
    }

    fn texts(&self, module: &Module<'_>, path: &[String]) -> Vec<String> {
        let path = if self.whole_module { &[] } else { path };
        // Printing would otherwise verify an invalid module again for each operation.
        let options = PrintOptions { generic: self.options.generic || module.verify().is_err(), ..self.options };
        targets(module, path).into_iter().map(|target| target.to_text(&options)).collect()
    }

    fn write(&mut self, heading: &str, texts: &[String]) -> Result<()> {
        let Some(output) = &mut self.output else { return Ok(()) };
        let dump = |text: &String| format!("// -----// IR Dump {heading} //----- //\n{}\n\n", text.trim_end());
        let written = texts.iter().try_for_each(|text| output.write_all(dump(text).as_bytes()));
        written.and_then(|()| output.flush()).map_err(|error| Error::new(format!("cannot write the IR: {error}")))
    }
}

type Counts<'c> = FxHashMap<&'c str, isize>;

fn count<'c>(module: &Module<'c>) -> Counts<'c> {
    let mut counts = Counts::default();
    module.walk(|operation| *counts.entry(operation.name()).or_default() += 1);
    counts
}

impl Record {
    fn new<'c>(name: &str, path: &[String], duration: Duration, before: &Counts<'c>, mut after: Counts<'c>) -> Self {
        // The module does not hold itself.
        let operations = after.values().sum::<isize>().unsigned_abs() - 1;
        before.iter().for_each(|(name, count)| *after.entry(name).or_default() -= count);
        let changes = after.into_iter().filter(|&(_, change)| change != 0).map(|(name, change)| (name.into(), change));
        Self { name: name.into(), nesting: path.into(), duration, operations, changes: changes.collect() }
    }
}

impl Default for Trace<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Display for Trace<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let total: Duration = self.records.iter().map(|record| record.duration).sum();
        writeln!(formatter, "{:>10} {:>7} {:>11} {:>8}  pass", "seconds", "share", "operations", "change")?;
        for Record { name, nesting, duration, operations, changes } in &self.records {
            let (seconds, change) = (duration.as_secs_f64(), changes.values().sum::<isize>());
            let share = 100.0 * seconds / total.as_secs_f64().max(f64::MIN_POSITIVE);
            let nesting: String = nesting.iter().map(|name| format!("{name} > ")).collect();
            writeln!(formatter, "{seconds:>10.4} {share:>6.1}% {operations:>11} {change:>+8}  {nesting}{name}")?;
            if formatter.alternate() {
                changes.iter().try_for_each(|(name, change)| writeln!(formatter, "{change:>+39}    {name}"))?;
            }
        }
        write!(formatter, "{:>10.4} {:>6.1}% {:>20}  total", total.as_secs_f64(), 100.0, "")
    }
}

impl fmt::Debug for Trace<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Trace").field("records", &self.records).finish_non_exhaustive()
    }
}
