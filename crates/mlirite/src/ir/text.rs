//! Readies text for MLIR's parser, which recurses with no limit, as does its printer.
//!
//! Text nests in three ways: by brackets, by the operators of an affine expression, and by aliases that name each
//! other. The scanner measures all three. MLIR stops at the first mistake, so only text that is right up to some point
//! needs to be measured well.

use super::NESTING_LIMIT;
use crate::{Error, Position, Result};
use rustc_hash::FxHashMap;
use std::mem;

/// Returns the text as the parser may be given it, unless it nests too deeply.
pub(super) fn prepare<'t>(text: &'t str, name: &str) -> Result<&'t [u8]> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text).as_bytes();
    // To report the end of the text, MLIR steps back one byte.
    if text.is_empty() {
        return Ok(b" ");
    }
    // Each level takes a byte at least.
    if text.len() <= NESTING_LIMIT {
        return Ok(text);
    }
    let mut scanner = Scanner { text, frames: vec![Frame::default()], ..Scanner::default() };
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
    marks: Marks,
    /// The top level, and then each open bracket.
    frames: Vec<Frame>,
    /// Levels that MLIR may still be in, though they seem closed.
    doubtful: usize,
    /// The height of each alias that has more than one level. Most have one, so the table is seldom needed.
    aliases: FxHashMap<&'t [u8], usize>,
    /// The alias that is being defined, and where its value starts.
    definition: Option<(&'t [u8], usize)>,
    /// Where the last name of a type or an attribute ended.
    name_end: Option<usize>,
}

/// A list of elements within a pair of brackets.
#[derive(Default)]
struct Frame {
    bracket: u8,
    /// Whether it lies within the `<…>` of a dialect's type or attribute.
    is_in_body: bool,
    /// Whether an affine expression can lie directly in it.
    has_operators: bool,
    /// Whether the current element has had an operator. The first shares the level of the bracket.
    has_had_operator: bool,
    /// The level of its bracket, and that which the current element's operators have reached.
    base: usize,
    depth: usize,
    /// The height of the current element's tallest part.
    part: usize,
    /// The deepest level of the elements before it.
    deepest: usize,
}

impl<'t> Scanner<'t> {
    fn scan(&mut self, end: usize, is_in_doubt: bool) -> Result<(), TooDeep> {
        loop {
            let has_operators = self.frame().has_operators | (self.doubtful > 0);
            let at = self.marks.next(self.text, self.at, has_operators);
            if at >= end {
                self.at = self.at.max(end);
                return Ok(());
            }
            self.at = at + 1;
            let byte = self.text[at];
            match byte {
                b'<' if self.is_comparison() => {}
                b'>' if self.frame().bracket != b'<' || self.is_arrow() => {}
                b'(' | b'[' | b'{' | b'<' => self.open(byte)?,
                b')' | b']' | b'}' | b'>' => self.close()?,
                b'"' => self.string(),
                b'/' if self.text.get(self.at) == Some(&b'/') => self.comment(is_in_doubt)?,
                b'#' | b'!' => self.name()?,
                b',' if !is_in_doubt => self.end_element(),
                b'+' | b'*' => self.operator()?,
                b'-' if self.text.get(self.at) != Some(&b'>') => self.operator()?,
                // The last letters of `mod`, `floordiv` and `ceildiv`.
                b'd' if self.text[..at].ends_with(b"mo") => self.operator()?,
                b'v' if self.text[..at].ends_with(b"di") => self.operator()?,
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the top level is never closed")
    }

    /// Notes that the current element has a part of some height.
    #[inline(always)]
    fn add_part(&mut self, height: usize) -> Result<(), TooDeep> {
        let (doubtful, frame) = (self.doubtful, self.frame());
        frame.part = frame.part.max(height);
        if doubtful + frame.depth + frame.part > NESTING_LIMIT { Err(TooDeep) } else { Ok(()) }
    }

    #[inline(always)]
    fn open(&mut self, bracket: u8) -> Result<(), TooDeep> {
        let Frame { bracket: outer, is_in_body, depth, .. } = *self.frame();
        // The generic form puts regions in `({…})`.
        let is_generic_region = (bracket == b'{') & (outer == b'(');
        // Only an operation has such a brace, unless it is the first token of a dictionary.
        if bracket == b'{'
            && self.frames.len() == 1 + usize::from(is_generic_region)
            && self.definition.is_some_and(|(_, value)| value != self.at - 1)
        {
            self.end_definition();
        }
        let is_in_body = is_in_body | ((bracket == b'<') & (self.name_end == Some(self.at - 1)));
        let has_operators = is_in_body | matches!(bracket, b'(' | b'[');
        let base = depth + usize::from(!is_generic_region);
        self.frames.push(Frame { bracket, is_in_body, has_operators, base, depth: base, ..Frame::default() });
        self.add_part(0)
    }

    #[inline(always)]
    fn close(&mut self) -> Result<(), TooDeep> {
        let [.., outer, inner] = &self.frames[..] else { return Ok(()) };
        let height = inner.deepest.max(inner.depth + inner.part).saturating_sub(outer.depth);
        self.frames.pop();
        self.add_part(height)
    }

    fn operator(&mut self) -> Result<(), TooDeep> {
        let frame = self.frame();
        frame.depth += usize::from(mem::replace(&mut frame.has_had_operator, true));
        self.add_part(0)
    }

    #[inline(always)]
    fn end_element(&mut self) {
        let frame = self.frame();
        frame.deepest = frame.deepest.max(frame.depth + frame.part);
        (frame.depth, frame.part, frame.has_had_operator) = (frame.base, 0, false);
    }

    /// Tells whether the `<` just read compares, as in a set's constraints or in an operation's `%a < %b`.
    #[inline(always)]
    fn is_comparison(&mut self) -> bool {
        let Frame { bracket, is_in_body, .. } = *self.frame();
        let is_in_operation = !is_in_body && bracket != b'<';
        match self.token_at(self.at, is_in_body).0 {
            b'=' => is_in_operation || bracket == b'(',
            next => next == b'%' && is_in_operation,
        }
    }

    /// Tells whether the `>` just read ends `->`, rather than following a name that ends in `-`.
    #[inline(always)]
    fn is_arrow(&mut self) -> bool {
        let before = &self.text[..self.at - 1];
        let is_name = || {
            let start = before.iter().rposition(|&byte| !is_in_name(byte));
            start.is_some_and(|start| b"#!%^".contains(&before[start]) && !before[start + 1].is_ascii_digit())
        };
        before.ends_with(b"-") && (self.frame().is_in_body || !is_name())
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
        if !self.frame().is_in_body {
            self.at = self.line_end(self.at);
        } else if !is_in_doubt {
            let before = self.frame().depth;
            self.scan(self.line_end(self.at), true)?;
            self.doubtful += before.saturating_sub(self.frame().depth);
        }
        Ok(())
    }

    /// Reads the name of a type or an attribute, which may use or define an alias.
    fn name(&mut self) -> Result<(), TooDeep> {
        let (start, rest) = (self.at - 1, &self.text[self.at..]);
        let is_number = rest.first().is_some_and(u8::is_ascii_digit);
        let is_part = |byte: u8| if is_number { byte.is_ascii_digit() } else { is_in_name(byte) };
        self.at += rest.iter().take_while(|&&byte| is_part(byte)).count();
        self.name_end = Some(self.at);
        let name = &self.text[start..self.at];
        let height = self.aliases.get(name).copied();
        if height.is_none()
            && self.frames.len() == 1
            && let (b'=', equals) = self.token_at(self.at, false)
        {
            self.end_definition();
            self.definition = Some((name, self.token_at(equals + 1, false).1));
            return Ok(());
        }
        self.add_part(height.unwrap_or(1))
    }

    fn end_definition(&mut self) {
        let top = &mut self.frames[0];
        let height = mem::take(&mut top.deepest).max(mem::take(&mut top.part));
        if let Some((name, _)) = self.definition.take().filter(|_| height > 1) {
            self.aliases.insert(name, height);
        }
    }

    /// Returns the first byte of the next token, which is zero at the end, and where it is.
    #[inline(always)]
    fn token_at(&self, mut at: usize, is_in_body: bool) -> (u8, usize) {
        loop {
            match self.text[at..] {
                [b' ' | b'\t' | b'\n' | b'\r' | 0, ..] => at += 1,
                [b'/', b'/', ..] if !is_in_body => at = self.line_end(at),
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

/// A bit for each byte that matters, in one block of the text. Finding these takes no branch on the text.
#[derive(Default)]
struct Marks {
    /// Where the block ends.
    end: usize,
    /// Those that matter everywhere, and those that matter where an affine expression can be.
    bits: [u64; 2],
}

impl Marks {
    /// Returns the place of the first byte that matters from some place on.
    #[inline(always)]
    fn next(&mut self, text: &[u8], mut at: usize, has_operators: bool) -> usize {
        while at < text.len() {
            if !(at + 1..=at + 64).contains(&self.end) {
                *self = Self::of(text, at);
            }
            let ahead = self.bits[usize::from(has_operators)] >> (at + 64 - self.end);
            if ahead != 0 {
                return at + ahead.trailing_zeros() as usize;
            }
            at = self.end;
        }
        text.len()
    }

    #[inline(never)]
    fn of(text: &[u8], start: usize) -> Self {
        let (mut bits, mut at) = ([0; 2], text.len().min(start + 64));
        while at > start {
            at -= 1;
            let class = CLASSES[text[at] as usize] as u64;
            bits = [bits[0] << 1 | class & 1, bits[1] << 1 | class >> 1];
        }
        Self { end: start + 64, bits }
    }
}

/// For each byte, a bit for each of the two sets in [`Marks`].
static CLASSES: [u8; 256] = {
    let (mut classes, mut index) = ([0; 256], 0);
    while index < classes.len() {
        classes[index] = match index as u8 {
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b'!' | b'"' | b'#' | b'/' => 0b11,
            b'*' | b'+' | b',' | b'-' | b'd' | b'v' => 0b10,
            _ => 0,
        };
        index += 1;
    }
    classes
};

/// Counts the bytes before the first of two. A string can hold megabytes of data, so this takes a vector at a time.
fn length_before(text: &[u8], [one, other]: [u8; 2]) -> usize {
    let is_end = |byte: &u8| (*byte == one) | (*byte == other);
    let is_clear = |chunk: &&[u8; 32]| !chunk.iter().fold(false, |found, byte| found | is_end(byte));
    let clear = 32 * text.as_chunks().0.iter().take_while(is_clear).count();
    clear + text[clear..].iter().take_while(|byte| !is_end(byte)).count()
}
