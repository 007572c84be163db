//! Readies text for MLIR's parser, which recurses with no limit, as does its printer.
//!
//! Text nests in three ways: by brackets, by the operators of an affine expression, and by aliases that name each
//! other. The scanner measures all three. MLIR stops at the first mistake, so only text that is right up to some point
//! needs to be measured well.

use super::NESTING_LIMIT;
use crate::{Error, Position, Result};
use rustc_hash::FxHashMap;

/// Returns the text as the parser may be given it, unless it nests too deeply.
pub(super) fn prepare<'t>(text: &'t str, name: &str) -> Result<&'t [u8]> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text).as_bytes();
    // Each level takes a byte at least.
    if text.len() <= NESTING_LIMIT {
        return Ok(text);
    }
    let mut scanner = Scanner { text, ..Scanner::default() };
    match scanner.scan(text.len(), false) {
        Ok(()) => Ok(text),
        Err(TooDeep) => Err(Error::at(
            Some(position(&text[..scanner.at - 1], name)),
            format!("the text nests more than {NESTING_LIMIT} deep, which is the limit"),
        )),
    }
}

fn position(before: &[u8], name: &str) -> Position {
    let number = |count: usize| u32::try_from(count + 1).unwrap_or(u32::MAX);
    let line = before.iter().filter(|&&byte| byte == b'\n').count();
    let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
    Position { file: name.into(), line: number(line), column: number(column) }
}

struct TooDeep;

#[derive(Default)]
struct Scanner<'t> {
    text: &'t [u8],
    at: usize,
    /// The innermost open bracket, or the top level.
    frame: Frame,
    outer: Vec<Frame>,
    /// Levels that MLIR may still be in, though they seem closed.
    doubtful: usize,
    /// The height of each alias.
    aliases: FxHashMap<&'t [u8], usize>,
    /// The alias that is being defined, and where its value starts.
    definition: Option<(&'t [u8], usize)>,
    /// Where the last name of a type or an attribute ended.
    name_end: Option<usize>,
}

/// A list of elements within a pair of brackets.
#[derive(Clone, Copy, Default)]
struct Frame {
    bracket: u8,
    /// Whether it lies within the `<…>` of a dialect's type or attribute.
    is_in_body: bool,
    /// The levels around it.
    base: usize,
    /// What the bracket counts for. It shares its level with the first operator.
    cost: usize,
    /// The current element's operators, and the height of its tallest part.
    operators: usize,
    part: usize,
    /// The height of the tallest element before that.
    tallest: usize,
}

impl Frame {
    fn levels(&self) -> usize {
        self.cost.max(self.operators)
    }

    fn depth(&self) -> usize {
        self.base + self.levels()
    }

    fn height(&self) -> usize {
        self.levels() + self.part
    }
}

impl<'t> Scanner<'t> {
    fn scan(&mut self, end: usize, is_in_doubt: bool) -> Result<(), TooDeep> {
        while self.at < end {
            let has_operators = matches!(self.frame.bracket, b'(' | b'[') || self.frame.is_in_body || self.doubtful > 0;
            let wanted = if has_operators { STRUCTURE | EXPRESSION } else { STRUCTURE };
            self.at += skip(&self.text[self.at..end], wanted);
            let Some(&byte) = self.text[..end].get(self.at) else { break };
            self.at += 1;
            match byte {
                // `<=` and `>=` compare, in a set's constraints.
                b'<' if self.frame.bracket == b'(' && self.token_at(self.at).0 == b'=' => {}
                b'>' if self.frame.bracket != b'<' || self.is_arrow() => {}
                b'(' | b'[' | b'{' | b'<' => self.open(byte),
                b')' | b']' | b'}' | b'>' => self.close(),
                b'"' => self.string(),
                b'/' if self.text.get(self.at) == Some(&b'/') => self.comment(is_in_doubt)?,
                b'#' | b'!' => self.name(),
                b',' if !is_in_doubt => self.end_element(),
                b'+' | b'*' => self.frame.operators += 1,
                b'-' => self.frame.operators += usize::from(self.text.get(self.at) != Some(&b'>')),
                // The last letters of `mod`, `floordiv` and `ceildiv`.
                b'd' => self.frame.operators += usize::from(self.text[..self.at].ends_with(b"mod")),
                b'v' => self.frame.operators += usize::from(self.text[..self.at].ends_with(b"div")),
                _ => {}
            }
            if self.doubtful + self.frame.base + self.frame.height() > NESTING_LIMIT {
                return Err(TooDeep);
            }
        }
        Ok(())
    }

    fn open(&mut self, bracket: u8) {
        // The generic form puts regions in `({…})`.
        let is_generic_region = bracket == b'{' && self.frame.bracket == b'(';
        if bracket == b'{' && self.outer.len() == usize::from(is_generic_region) {
            // Only an operation has such a brace, unless it is the first token of a dictionary.
            if self.definition.is_some_and(|(_, value)| value != self.at - 1) {
                self.end_definition();
            }
        }
        self.outer.push(self.frame);
        self.frame = Frame {
            bracket,
            is_in_body: self.frame.is_in_body || (bracket == b'<' && self.name_end == Some(self.at - 1)),
            base: self.frame.depth(),
            cost: usize::from(!is_generic_region),
            ..Frame::default()
        };
    }

    fn close(&mut self) {
        let Some(outer) = self.outer.pop() else { return };
        let height = self.frame.tallest.max(self.frame.height());
        self.frame = Frame { part: outer.part.max(height), ..outer };
    }

    fn end_element(&mut self) {
        self.frame =
            Frame { tallest: self.frame.tallest.max(self.frame.height()), operators: 0, part: 0, ..self.frame };
    }

    /// Tells whether the `>` just read ends `->`, rather than following a name that ends in `-`.
    fn is_arrow(&self) -> bool {
        let before = &self.text[..self.at - 1];
        let is_name = || {
            let start = before.iter().rposition(|&byte| !is_in_name(byte));
            start.is_some_and(|start| b"#!%^".contains(&before[start]) && !before[start + 1].is_ascii_digit())
        };
        before.ends_with(b"-") && (self.frame.is_in_body || !is_name())
    }

    fn string(&mut self) {
        loop {
            self.at += length_before(&self.text[self.at..], [b'"', b'\\']);
            let is_escape = self.text.get(self.at) == Some(&b'\\');
            self.at = self.text.len().min(self.at + 1 + usize::from(is_escape));
            if !is_escape {
                return;
            }
        }
    }

    /// MLIR finds the end of a dialect's `<…>` as if there were no comments, and then parses it as if there were. So
    /// there the rest of the line is scanned, but the levels that it closes go on counting.
    fn comment(&mut self, is_in_doubt: bool) -> Result<(), TooDeep> {
        if !self.frame.is_in_body {
            self.at = self.line_end(self.at);
        } else if !is_in_doubt {
            let before = self.frame.depth();
            self.scan(self.line_end(self.at), true)?;
            self.doubtful += before.saturating_sub(self.frame.depth());
        }
        Ok(())
    }

    /// Reads the name of a type or an attribute, which may use or define an alias.
    fn name(&mut self) {
        let (start, rest) = (self.at - 1, &self.text[self.at..]);
        let is_number = rest.first().is_some_and(u8::is_ascii_digit);
        self.at +=
            rest.iter().take_while(|&&byte| if is_number { byte.is_ascii_digit() } else { is_in_name(byte) }).count();
        self.name_end = Some(self.at);
        let name = &self.text[start..self.at];
        if name.contains(&b'.') {
            return;
        }
        if let Some(&height) = self.aliases.get(name) {
            self.frame.part = self.frame.part.max(height);
        } else if self.outer.is_empty()
            && let (b'=', equals) = self.token_at(self.at)
        {
            self.end_definition();
            self.definition = Some((name, self.token_at(equals + 1).1));
        }
    }

    fn end_definition(&mut self) {
        let top = self.outer.first_mut().unwrap_or(&mut self.frame);
        let height = top.tallest.max(top.part);
        *top = Frame::default();
        self.aliases.extend(self.definition.take().map(|(name, _)| (name, height)));
    }

    /// Returns the first byte of the next token, which is zero at the end, and where it is.
    fn token_at(&self, mut at: usize) -> (u8, usize) {
        loop {
            match self.text[at..] {
                [b' ' | b'\t' | b'\n' | b'\r' | 0, ..] => at += 1,
                [b'/', b'/', ..] if !self.frame.is_in_body => at = self.line_end(at),
                [byte, ..] => return (byte, at),
                [] => return (0, at),
            }
        }
    }

    fn line_end(&self, at: usize) -> usize {
        at + length_before(&self.text[at..], [b'\n', b'\r'])
    }
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | b'-')
}

/// The bytes that matter everywhere, and those that matter where an affine expression can be.
const STRUCTURE: u8 = 1;
const EXPRESSION: u8 = 2;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b'"' | b'/' | b'#' | b'!' => STRUCTURE,
            b',' | b'+' | b'-' | b'*' | b'd' | b'v' => EXPRESSION,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Counts the bytes before the first of some classes.
#[inline]
fn skip(text: &[u8], wanted: u8) -> usize {
    let mut length = 0;
    for chunk in text.as_chunks::<8>().0 {
        let found = u64::from_le_bytes(chunk.map(|byte| CLASSES[usize::from(byte)])) & u64::from_le_bytes([wanted; 8]);
        if found != 0 {
            return length + found.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length + text[length..].iter().take_while(|&&byte| CLASSES[usize::from(byte)] & wanted == 0).count()
}

/// Counts the bytes before the first of two. A string can hold megabytes of data, so this takes a vector at a time.
fn length_before(text: &[u8], [one, other]: [u8; 2]) -> usize {
    let is_end = |byte: &u8| (*byte == one) | (*byte == other);
    let is_clear = |chunk: &&[u8; 32]| !chunk.iter().fold(false, |found, byte| found | is_end(byte));
    let clear = 32 * text.as_chunks().0.iter().take_while(is_clear).count();
    clear + text[clear..].iter().take_while(|byte| !is_end(byte)).count()
}
