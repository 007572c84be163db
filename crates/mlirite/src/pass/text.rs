//! The syntax of pipeline text, such as `func.func(cse,canonicalize{max-iterations=3})`.

use crate::{Error, Result};

/// How deep brackets and nested pipelines may go. Both this parser and MLIR's pass manager recurse.
pub const DEPTH_LIMIT: usize = 32;

/// One of the parts between a pipeline's commas.
#[derive(Debug, PartialEq)]
pub enum Element<'t> {
    /// A name, and the text between the braces after it.
    Pass(&'t str, &'t str),
    /// The name of an operation, and the pipeline between the parentheses after it.
    Nest(&'t str, &'t str),
}

/// Splits a pipeline into its outermost elements.
pub fn elements(text: &str) -> Result<Vec<Element<'_>>> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    split(text, |byte| byte == b',')?.into_iter().map(|part| element(part.trim())).collect()
}

fn element(text: &str) -> Result<Element<'_>> {
    let length = text.find(|character: char| character.is_whitespace() || "{(".contains(character));
    let (name, rest) = text.split_at(length.unwrap_or(text.len()));
    let rest = rest.trim_start();
    match inside(rest) {
        _ if name.is_empty() => Err(Error::new("a pass's name is missing in the pipeline")),
        None if rest.is_empty() => Ok(Element::Pass(name, "")),
        Some(options) if rest.starts_with('{') => Ok(Element::Pass(name, options)),
        Some(pipeline) if rest.starts_with('(') => Ok(Element::Nest(name, pipeline)),
        _ => Err(Error::new(format!("a comma is missing in `{}`", excerpt(text)))),
    }
}

/// Splits `a=1 b="x y" c` into names and values. A name alone has an empty value.
pub fn options(text: &str) -> Result<Vec<(&str, &str)>> {
    let words = split(text, |byte| byte.is_ascii_whitespace())?.into_iter().filter(|word| !word.is_empty());
    Ok(words.map(|word| word.split_once('=').map_or((word, ""), |(name, value)| (name, unquote(value)))).collect())
}

/// Splits the value of an option that is a list.
pub fn list(text: &str) -> Result<Vec<&str>> {
    if text.is_empty() {
        return Ok(Vec::new());
    }
    Ok(split(text, |byte| byte == b',')?.into_iter().map(unquote).collect())
}

/// Writes a value so that MLIR reads back just that text, if its syntax, which has no escapes, allows.
pub fn quote(value: &str) -> Result<String> {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "+-./:_".contains(character);
    if !value.is_empty() && value.chars().all(is_plain) {
        return Ok(value.into());
    }
    if value.trim() != value {
        return Err(Error::new(format!("MLIR would drop the space around {value:?}")));
    }
    let mark = ['"', '\''].into_iter().find(|&mark| !value.contains(mark));
    let mark = mark.ok_or_else(|| Error::new(format!("MLIR cannot take both kinds of quotation mark in {value:?}")))?;
    Ok(format!("{mark}{value}{mark}"))
}

fn unquote(text: &str) -> &str {
    let text = text.trim();
    inside(text).filter(|_| text.starts_with(['"', '\'', '{'])).map_or(text, str::trim)
}

/// Returns what lies between the brackets or quotation marks, if one pair encloses the whole text.
fn inside(text: &str) -> Option<&str> {
    (text.len() >= 2 && group_length(text).ok()? == text.len()).then(|| &text[1..text.len() - 1])
}

/// Splits at each separator that is outside brackets and quotation marks.
fn split(text: &str, is_separator: impl Fn(u8) -> bool) -> Result<Vec<&str>> {
    let (mut parts, mut start, mut index) = (Vec::new(), 0, 0);
    while let Some(&byte) = text.as_bytes().get(index) {
        if is_separator(byte) {
            parts.push(&text[start..index]);
            start = index + 1;
        }
        index += if byte.is_ascii() { group_length(&text[index..])? } else { 1 };
    }
    parts.push(&text[start..]);
    Ok(parts)
}

/// Returns the length of the bracketed or quoted text at the start, or one for any other byte.
fn group_length(text: &str) -> Result<usize> {
    let (mut closers, mut index) = (Vec::new(), 0);
    while let Some(&byte) = text.as_bytes().get(index) {
        index += 1;
        match byte {
            b'{' => closers.push(b'}'),
            b'(' => closers.push(b')'),
            b'}' | b')' if closers.pop() != Some(byte) => {
                return Err(Error::new(format!("the pipeline has an unexpected `{}`", char::from(byte))));
            }
            // As in MLIR, a mark that is never closed stands for itself.
            b'"' | b'\'' => index += text[index..].find(char::from(byte)).map_or(0, |length| length + 1),
            _ => {}
        }
        if closers.is_empty() {
            return Ok(index);
        }
        if closers.len() > DEPTH_LIMIT {
            return Err(too_deep());
        }
    }
    let closer = closers.pop().map_or(')', char::from);
    Err(Error::new(format!("a `{closer}` is missing after `{}`", excerpt(text))))
}

pub fn too_deep() -> Error {
    Error::new(format!("the pipeline nests deeper than the limit of {DEPTH_LIMIT}"))
}

fn excerpt(text: &str) -> String {
    text.char_indices().nth(80).map_or_else(|| text.into(), |(length, _)| format!("{}…", &text[..length]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_within_brackets_and_quotes_do_not_split() {
        let parts = elements(" a { x=\"},\" } ,\n f.g (b, c),é").unwrap();
        assert_eq!(parts, [Element::Pass("a", " x=\"},\" "), Element::Nest("f.g", "b, c"), Element::Pass("é", "")]);
        assert_eq!(options(" a  b='x y' c={1, 2}").unwrap(), [("a", ""), ("b", "x y"), ("c", "1, 2")]);
        assert_eq!(list("\"a,b\", f(c,d),{e}").unwrap(), ["a,b", "f(c,d)", "e"]);
    }

    #[test]
    fn any_text_is_read_or_refused_and_what_is_quoted_reads_back() {
        let mut random = fastrand::Rng::with_seed(7);
        let alphabet: Vec<_> = "ab,={}()\"' é".chars().collect();
        for _ in 0..20_000 {
            let text: String = (0..random.usize(..9)).filter_map(|_| random.choice(&alphabet)).collect();
            let _ = (elements(&text), options(&text), list(&text));
            if let Ok(quoted) = quote(&text) {
                assert_eq!(options(&format!("a={quoted} b")).unwrap(), [("a", text.as_str()), ("b", "")]);
            }
        }
    }
}
