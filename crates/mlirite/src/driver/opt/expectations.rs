//! The comments that `--verify-diagnostics` checks, such as `// expected-error @+1 {{text}}`.

use crate::{Diagnostic, Error, Position, Result, Severity, driver::Input};
use regex_lite::Regex;
use std::{collections::BTreeMap, iter, sync::LazyLock};

static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"expected-(error|note|remark|warning)(-re)? *(?:@([+-][0-9]+|above|below|unknown))? *\{\{(.*)\}\}\s*$")
        .expect("the pattern is valid")
});

/// What an input expects, by the line where it does. `None` is for diagnostics with no position.
pub struct Expectations<'i> {
    file: &'i str,
    by_line: BTreeMap<Option<i64>, Vec<Expectation<'i>>>,
}

struct Expectation<'i> {
    severity: Severity,
    text: &'i str,
    pattern: Option<Regex>,
    /// Where the comment is.
    position: Position,
    is_met: bool,
}

impl<'i> Expectations<'i> {
    /// Reads an input that starts with some empty lines, which are skipped.
    pub fn read(input: &'i Input, empty_lines: usize) -> Result<Self> {
        let mut by_line = BTreeMap::<_, Vec<_>>::new();
        let (mut above, mut waiting) = (0, Vec::new());
        for (line, number) in input.text[empty_lines..].split('\n').zip(empty_lines as u32 + 1..) {
            let here = i64::from(number);
            let Some(comment) = line.contains("expected-").then(|| COMMENT.captures(line)).flatten() else {
                above = here;
                if !waiting.is_empty() {
                    by_line.entry(Some(here)).or_default().append(&mut waiting);
                }
                continue;
            };
            let part = |index| comment.get(index).map_or("", |part| part.as_str());
            let column = comment.get(0).map_or(0, |whole| whole.start()) + 1;
            let position = Position { file: input.name.clone(), line: number, column: column as u32 };
            let expectation = Expectation::new(part(1), part(4), !part(2).is_empty(), position)?;
            let target = match part(3) {
                "below" => {
                    waiting.push(expectation);
                    continue;
                }
                "above" => Some(above),
                "unknown" => None,
                "" => Some(here),
                offset => Some(offset.parse().map_or(i64::MAX, |offset| here.saturating_add(offset))),
            };
            by_line.entry(target).or_default().push(expectation);
        }
        // Nothing is below these, so they can only be missed.
        by_line.entry(Some(i64::MAX)).or_default().append(&mut waiting);
        Ok(Self { file: &input.name, by_line })
    }

    /// Fails with an error for each expectation that is not met and, if strict, each diagnostic that meets none.
    pub fn check(mut self, diagnostics: &[Diagnostic], is_strict: bool) -> Result<()> {
        let all = diagnostics.iter().flat_map(|diagnostic| iter::once(diagnostic).chain(&diagnostic.notes));
        let mut errors: Vec<_> = all.filter_map(|diagnostic| self.meet(diagnostic)).filter(|_| is_strict).collect();
        for missed in self.by_line.into_values().flatten().filter(|expectation| !expectation.is_met) {
            let message = format!("expected {} \"{}\" was not produced", missed.severity, missed.text);
            errors.push(Diagnostic::new(Severity::Error, Some(missed.position), message));
        }
        if errors.is_empty() { Ok(()) } else { Err(Error::with_diagnostics("", errors)) }
    }

    /// Marks the expectation that a diagnostic meets, or returns the complaint that there is none.
    fn meet(&mut self, Diagnostic { severity, message, position, .. }: &Diagnostic) -> Option<Diagnostic> {
        let is_here = position.as_ref().is_none_or(|position| position.file == self.file);
        let on_line = self.by_line.get_mut(&position.as_ref().map(|position| position.line.into())).filter(|_| is_here);
        let candidates = on_line.into_iter().flatten().filter(|expectation| expectation.matches(message));
        let (position, complaint) = match candidates.min_by_key(|other| (other.severity != *severity, other.is_met)) {
            Some(expectation) if expectation.severity == *severity => {
                expectation.is_met = true;
                return None;
            }
            Some(Expectation { position, severity: expected, .. }) => {
                (Some(position.clone()), format!("'{severity}' diagnostic emitted when expecting a '{expected}'"))
            }
            None => (position.clone(), format!("unexpected {severity}: {message}")),
        };
        Some(Diagnostic::new(Severity::Error, position, complaint))
    }
}

impl<'i> Expectation<'i> {
    fn new(severity: &str, text: &'i str, has_patterns: bool, position: Position) -> Result<Self> {
        let severity = match severity {
            "error" => Severity::Error,
            "note" => Severity::Note,
            "remark" => Severity::Remark,
            _ => Severity::Warning,
        };
        let pattern = has_patterns.then(|| pattern(text)).transpose();
        let pattern = pattern.map_err(|cause| Error::at(Some(position.clone()), cause))?;
        Ok(Self { severity, text, pattern, position, is_met: false })
    }

    fn matches(&self, message: &str) -> bool {
        self.pattern.as_ref().map_or_else(|| message.contains(self.text), |pattern| pattern.is_match(message))
    }
}

/// Makes one regular expression of text that has some between `{{` and `}}`.
fn pattern(mut text: &str) -> Result<Regex, String> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{") {
        let (expression, rest) = rest.split_once("}}").ok_or("found start of regex with no end '}}'")?;
        pattern += &format!("{}(?s:{expression})", regex_lite::escape(literal));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text))).map_err(|error| format!("invalid regex: {error}"))
}
