//! Shows diagnostics to the user of a command, each with the line that it points to.

use super::input;
use crate::{Diagnostic, Error, Position, Severity};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use std::{
    collections::HashMap,
    io::{self, IsTerminal, Write},
    iter,
};

/// How many bytes of a line are shown on either side of a position. One constant can fill a line of megabytes.
const REACH: usize = 200;

/// Writes an error to standard error: its diagnostics, as [`report_diagnostics`] does, and then what failed.
pub fn report(error: &Error) {
    Reporter::default().error(error);
}

/// Writes diagnostics to standard error.
///
/// A terminal gets them framed and in colour, which `NO_COLOR` and `CLICOLOR_FORCE` override. Anything else gets MLIR's
/// `file:line:column: error: message`, which editors and FileCheck tests expect.
pub fn report_diagnostics(diagnostics: &[Diagnostic]) {
    Reporter::default().diagnostics(diagnostics);
}

/// Keeps the lines of the files that it has quoted.
#[derive(Default)]
pub(super) struct Reporter(HashMap<String, Vec<String>>);

impl Reporter {
    pub fn error(&mut self, error: &Error) {
        self.diagnostics(error.diagnostics());
        if !error.message().is_empty() {
            self.diagnostics(&[Diagnostic::new(Severity::Error, None, error.message())]);
        }
    }

    pub fn diagnostics(&mut self, diagnostics: &[Diagnostic]) {
        let is_framed = io::stderr().is_terminal() || AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        for diagnostic in diagnostics {
            let parts = || iter::once(diagnostic).chain(&diagnostic.notes);
            for Position { file, .. } in parts().filter_map(|part| part.position.as_ref()) {
                let lines = || input::recall(file).map(|text| text.split('\n').map(String::from).collect());
                self.0.entry(file.clone()).or_insert_with(|| lines().unwrap_or_default());
            }
            let text = if is_framed {
                let groups: Vec<_> = parts().enumerate().map(|(index, part)| self.framed(part, index == 0)).collect();
                Renderer::styled().render(&groups) + "\n\n"
            } else {
                parts().map(|part| self.plain(part)).collect()
            };
            // There is nowhere left to say that standard error is closed.
            let _ = anstream::stderr().write_all(text.as_bytes());
        }
    }

    /// Returns the part of a line around a position, and the position's offset in it.
    fn excerpt(&self, position: &Position) -> Option<(&str, usize)> {
        let line = self.0.get(&position.file)?.get((position.line as usize).checked_sub(1)?)?;
        let offset = line.floor_char_boundary((position.column as usize).saturating_sub(1));
        let (start, end) = (offset.saturating_sub(REACH), offset + REACH);
        let (start, end) = (line.floor_char_boundary(start), line.floor_char_boundary(end));
        Some((&line[start..end], offset - start))
    }

    fn plain(&self, diagnostic: &Diagnostic) -> String {
        let Diagnostic { severity, message, position, .. } = diagnostic;
        let Some(position) = position else { return format!("{severity}: {message}\n") };
        let excerpt = self.excerpt(position).map(|(line, offset)| {
            let margin: String = line[..offset].chars().map(|other| if other == '\t' { '\t' } else { ' ' }).collect();
            format!("{line}\n{margin}^\n")
        });
        format!("{position}: {severity}: {message}\n{}", excerpt.unwrap_or_default())
    }

    fn framed<'a>(&'a self, diagnostic: &'a Diagnostic, is_first: bool) -> Group<'a> {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
            Severity::Remark => Level::INFO.with_name("remark"),
        };
        let message = &diagnostic.message;
        let group =
            Group::with_title(if is_first { level.primary_title(message) } else { level.secondary_title(message) });
        let Some(position) = &diagnostic.position else { return group };
        let (file, number, column) = (&position.file, position.line as usize, position.column as usize);
        // The renderer works out the column, so it needs the line from its start. It trims long lines itself.
        match self.excerpt(position).and(self.0[file].get(number.wrapping_sub(1))) {
            Some(line) => {
                let start = line.floor_char_boundary(column.saturating_sub(1));
                let annotation = AnnotationKind::Primary.span(start..start + token_length(&line[start..]));
                group.element(Snippet::source(line).line_start(number).path(file).annotation(annotation))
            }
            None => group.element(Origin::path(file).line(number).char_column(column)),
        }
    }
}

/// Returns the length of the name at the start of some text, or else of its first character.
fn token_length(text: &str) -> usize {
    let is_in_name = |character: char| character.is_alphanumeric() || "_.$".contains(character);
    text.char_indices().skip(1).find(|&(_, character)| !is_in_name(character)).map_or(text.len(), |(length, _)| length)
}
