//! Splits source text into tokens.

use mlirite::{Context, Result, ir::Location};

const KEYWORDS: [&str; 5] = ["fn", "let", "print", "return", "sum"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Name,
    Number,
    /// A keyword or a punctuation mark.
    Fixed,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'s, 'c> {
    pub kind: Kind,
    pub text: &'s str,
    pub location: Location<'c>,
}

/// Returns the tokens of a file. The last is an `End`, just after the one before it.
pub fn tokens<'s, 'c>(context: &'c Context, file: &str, source: &'s str) -> Result<Vec<Token<'s, 'c>>> {
    let mut tokens = Vec::new();
    let mut end = (1, 1);
    for (line, number) in source.strip_prefix('\u{feff}').unwrap_or(source).lines().zip(1..) {
        let code = line.split_once('#').map_or(line, |(code, _comment)| code);
        let column = |rest: &str| u32::try_from(code.len() - rest.len() + 1).unwrap_or(u32::MAX);
        let mut rest = code.trim_start();
        while let Some(first) = rest.chars().next() {
            let location = Location::new(context, file, number, column(rest));
            let (kind, length) = match first {
                '0'..='9' => (Kind::Number, number_length(rest)),
                _ if is_in_name(first) => (Kind::Name, rest.find(|next| !is_in_name(next)).unwrap_or(rest.len())),
                _ if "()[]{},;=+-*/@'".contains(first) => (Kind::Fixed, 1),
                _ => return Err(location.error(format!("unexpected character {first:?}"))),
            };
            let (text, after) = rest.split_at(length);
            tokens.push(Token { kind: if KEYWORDS.contains(&text) { Kind::Fixed } else { kind }, text, location });
            end = (number, column(after));
            rest = after.trim_start();
        }
    }
    tokens.push(Token { kind: Kind::End, text: "", location: Location::new(context, file, end.0, end.1) });
    Ok(tokens)
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Takes in all that clings to a number, so that `1.2.3` and `2x` are each one malformed number.
fn number_length(text: &str) -> usize {
    let is_inside = |&(index, character): &(usize, char)| {
        is_in_name(character) || character == '.' || ("+-".contains(character) && text[..index].ends_with(['e', 'E']))
    };
    text.char_indices().find(|next| !is_inside(next)).map_or(text.len(), |(length, _)| length)
}
