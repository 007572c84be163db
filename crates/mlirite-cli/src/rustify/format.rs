//! Lays Rust out.

use mlirite::{Error, Result};

/// Formats items.
pub fn items(source: &str) -> Result<String> {
    let file = syn::parse_file(source).map_err(|error| Error::new(format!("cannot format the Rust: {error}")))?;
    Ok(prettyplease::unparse(&file))
}

/// A letter that only stand-ins for blocks hold, since [`string`] escapes it.
const MARK: char = '\u{1c1}';

/// Formats each block alone, behind a short stand-in. Given a call whole, the formatter would put every argument on a
/// line of its own, rather than opening the last one's block on the line of the call.
#[derive(Default)]
pub struct Blocks(Vec<String>);

impl Blocks {
    /// Returns an expression that stands for a block.
    pub fn stand_in(&mut self, statements: &str) -> Result<String> {
        self.0.push(unindented(statements)?);
        Ok(format!("{MARK}{}", self.0.len() - 1))
    }

    /// Formats statements as they stand in a function, with the blocks in their places.
    pub fn finish(&mut self, statements: &str) -> Result<String> {
        let mut output = String::new();
        self.expand(&unindented(statements)?, 4, &mut output);
        self.0.clear();
        Ok(output)
    }

    fn expand(&self, statements: &str, margin: usize, output: &mut String) {
        for line in statements.lines() {
            let (indentation, mut pieces) = (margin + line.len() - line.trim_start().len(), line.split(MARK));
            *output += &" ".repeat(margin);
            output.extend(pieces.next());
            for piece in pieces {
                let rest = piece.trim_start_matches(|character: char| character.is_ascii_digit());
                let index: usize = piece[..piece.len() - rest.len()].parse().expect("a number follows the mark");
                *output += "{\n";
                self.expand(&self.0[index], indentation + 4, output);
                *output += &format!("{}}}{rest}", " ".repeat(indentation));
            }
            output.push('\n');
        }
    }
}

fn unindented(statements: &str) -> Result<String> {
    let function = items(&format!("fn f() {{ {statements} }}"))?;
    Ok(function.lines().filter_map(|line| line.strip_prefix("    ")).flat_map(|line| [line, "\n"]).collect())
}

/// Writes an array.
pub fn array(elements: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(elements).join(", "))
}

/// Writes the shortest form of an [`mlirite::ir::List`], or the pattern that matches it.
pub fn list(elements: impl IntoIterator<Item = String>) -> String {
    let elements = Vec::from_iter(elements);
    match &elements[..] {
        [] => "()".into(),
        [only] => only.clone(),
        _ => array(elements),
    }
}

/// Writes a string literal, in which nothing is invisible.
pub fn string(text: &str) -> String {
    let is_plain = |character: char| character == '\'' || character.is_alphanumeric() && character != MARK;
    if text.contains('"') && !text.contains("\"#") && text.chars().all(|character| matches!(character, ' '..='~')) {
        return format!("r#\"{text}\"#");
    }
    let escape = |character: char| match is_plain(character) {
        true => character.to_string(),
        false => character.escape_default().to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Writes a literal that is `AsRef<[u8]>`.
pub fn bytes(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| format!("b\"{}\"", bytes.escape_ascii()), string)
}

/// Writes an integer where any integer type will do, and so where Rust takes a bare literal for an `i32`.
pub fn integer(value: i128) -> String {
    format!("{value}{}", integer_type(value).trim_start_matches("i32"))
}

/// Returns the Rust type of what [`integer`] writes.
pub fn integer_type(value: i128) -> &'static str {
    match value {
        _ if i32::try_from(value).is_ok() => "i32",
        _ if i64::try_from(value).is_ok() => "i64",
        _ => "i128",
    }
}
