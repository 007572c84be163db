//! Finding passes by name.

use super::{
    DISABLED, ENABLED, PassManager,
    invocation::{self, Invocation},
    step::{Action, ROOT},
    text::{self, Element},
};
use crate::{Error, Result};
use std::{cell::RefCell, collections::BTreeMap, fmt, rc::Rc, str::FromStr};

type Factory<'p> = Rc<dyn Fn(&Options<'_>) -> Result<PassManager<'p>> + 'p>;

/// The names that pipeline text can use: those of the enabled upstream passes, and your own, which come first.
///
/// ```
/// use mlirite::pass::{self, PassManager, Registry};
///
/// let registry = Registry::new()
///     .add("clean", "Simplifies the IR", PassManager::parse("canonicalize,cse")?)
///     .add_with_options("greet", "Prints a greeting", |options| {
///         let times = options.get("times")?.unwrap_or(1);
///         Ok(pass::from_fn(move |operation| Ok(println!("{}{}", "hello, ".repeat(times), operation.name()))))
///     });
/// let passes = registry.parse("clean,func.func(greet{times=2})")?;
/// assert_eq!(passes.to_string(), "builtin.module(canonicalize,cse,func.func(greet))");
/// # Ok::<_, mlirite::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Registry<'p> {
    entries: BTreeMap<String, (String, Factory<'p>)>,
}

impl<'p> Registry<'p> {
    /// Creates a registry of the enabled upstream passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a name and a one-line summary to a pass or a pipeline. Each mention of the name runs the same instance.
    #[track_caller]
    pub fn add(self, name: &str, summary: &str, passes: impl Into<PassManager<'p>>) -> Self {
        let passes = passes.into();
        self.add_with_options(name, summary, move |_| Ok(passes.clone()))
    }

    /// Names a pass or a pipeline that is made anew for each mention, from the options in braces after the name.
    ///
    /// An option that the closure does not ask for is an error.
    ///
    /// # Panics
    ///
    /// If pipeline text could not hold the name.
    #[track_caller]
    pub fn add_with_options<P: Into<PassManager<'p>>>(
        mut self,
        name: &str,
        summary: &str,
        make: impl Fn(&Options<'_>) -> Result<P> + 'p,
    ) -> Self {
        let is_name = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|character| character.is_alphanumeric() || "-_.".contains(character));
        assert!(is_name, "{name:?} cannot name a pass: use letters, digits, `-`, `_` and `.`");
        self.entries.insert(name.into(), (summary.into(), Rc::new(move |options| make(options).map(P::into))));
        self
    }

    /// Reads pipeline text, as [`PassManager::parse`] does.
    pub fn parse(&self, text: &str) -> Result<PassManager<'p>> {
        match &text::elements(text)?[..] {
            [Element::Nest(ROOT, pipeline)] => self.elements(&text::elements(pipeline)?),
            elements => self.elements(elements),
        }
    }

    /// Lists the name and the summary of each pass, your own first.
    pub fn passes(&self) -> impl Iterator<Item = (&str, &str)> {
        let upstream = ENABLED.iter().filter(|definition| !self.entries.contains_key(definition.name));
        let own = self.entries.iter().map(|(name, (summary, _))| (name.as_str(), summary.as_str()));
        own.chain(upstream.map(|definition| (definition.name, definition.summary)))
    }

    pub(super) fn elements(&self, elements: &[Element]) -> Result<PassManager<'p>> {
        elements.iter().try_fold(PassManager::new(), |passes, element| match *element {
            Element::Pass(name, options) => Ok(passes.add(self.make(name, options)?)),
            Element::Nest(operation, pipeline) => {
                Ok(passes.nest(operation, self.elements(&text::elements(pipeline)?)?))
            }
        })
    }

    /// Makes a pass from its name and the text of its options.
    pub(crate) fn make(&self, name: &str, options: &str) -> Result<PassManager<'p>> {
        if let Some((_, make)) = self.entries.get(name) {
            let options = Options { pass: name, given: text::options(options)?, asked: RefCell::default() };
            let passes = make(&options)?;
            options.refuse_unknown()?;
            return Ok(if passes.steps.len() == 1 { passes.named(name) } else { passes });
        }
        let definition = ENABLED.iter().find(|definition| definition.name == name).ok_or_else(|| self.unknown(name))?;
        Ok(PassManager::single(Action::Native(Invocation::parse(definition, options)?)))
    }

    #[cfg(feature = "driver")]
    pub(crate) fn check_name(&self, name: &str) -> Result<()> {
        if self.passes().any(|(other, _)| other == name) { Ok(()) } else { Err(self.unknown(name)) }
    }

    fn unknown(&self, name: &str) -> Error {
        Error::new(match DISABLED.iter().find(|(other, _)| *other == name) {
            Some((_, features)) => format!("the pass `{name}` needs mlirite's feature {features}"),
            None => format!("there is no pass `{name}`{}", suggestion(name, self.passes().map(|(name, _)| name))),
        })
    }
}

impl fmt::Debug for Registry<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_set().entries(self.entries.keys()).finish_non_exhaustive()
    }
}

/// The options that pipeline text gives to one of your passes. See [`Registry::add_with_options`].
#[derive(Debug)]
pub struct Options<'t> {
    pass: &'t str,
    given: Vec<(&'t str, &'t str)>,
    asked: RefCell<Vec<String>>,
}

impl<'t> Options<'t> {
    /// Returns the value of an option, if it is given.
    pub fn get<T: FromStr<Err: fmt::Display>>(&self, name: &str) -> Result<Option<T>> {
        self.values(name).last().map(|value| self.convert(name, value)).transpose()
    }

    /// Returns the comma-separated values of an option, which are none if it is not given.
    pub fn list<T: FromStr<Err: fmt::Display>>(&self, name: &str) -> Result<Vec<T>> {
        let lists = self.values(name).into_iter().map(text::list).collect::<Result<Vec<_>>>()?;
        lists.concat().into_iter().map(|value| self.convert(name, value)).collect()
    }

    /// Tells whether a flag is set, by its name alone or as `name=true`.
    pub fn flag(&self, name: &str) -> Result<bool> {
        let read = |value: &&str| invocation::flag(value).map_or_else(|| self.convert(name, value), Ok);
        self.values(name).last().map_or(Ok(false), read)
    }

    fn values(&self, name: &str) -> Vec<&'t str> {
        self.asked.borrow_mut().push(name.into());
        self.given.iter().filter(|(other, _)| *other == name).map(|&(_, value)| value).collect()
    }

    fn convert<T: FromStr<Err: fmt::Display>>(&self, name: &str, value: &str) -> Result<T> {
        value
            .parse()
            .map_err(|error| invocation::bad_option(self.pass, name, format!("cannot read `{value}`: {error}")))
    }

    fn refuse_unknown(&self) -> Result<()> {
        let asked = self.asked.borrow();
        match self.given.iter().find(|(name, _)| !asked.iter().any(|other| other == name)) {
            Some((name, _)) => Err(invocation::unknown_option(self.pass, name, asked.iter().map(String::as_str))),
            None => Ok(()),
        }
    }
}

/// Returns the end of a message that offers the known name most like a wrong one, or nothing if none is close.
pub fn suggestion<'a>(wrong: &str, known: impl Iterator<Item = &'a str>) -> String {
    let plausible = known.filter(|name| wrong.len() <= 2 * name.len());
    let scores = plausible.map(|name| (strsim::normalized_damerau_levenshtein(wrong, name), name));
    let best = scores.filter(|(score, _)| *score > 0.6).max_by(|left, right| left.0.total_cmp(&right.0));
    best.map(|(_, name)| format!("; did you mean `{name}`?")).unwrap_or_default()
}
