//! Parses ODS's `assemblyFormat`, and places spaces as ODS does.
#![cfg_attr(not(feature = "generator"), allow(dead_code, reason = "only users' formats have their faults reported"))]

use crate::{names::is_identifier, source::Slice};

/// Its `Debug` output is the source of an `Element` of `mlirite::define::table`.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Element {
    Literal(String),
    Space,
    Newline,
    Items(Slice<usize>),
    Flag(usize),
    Types(Slice<usize>),
    Signature(Slice<usize>, Slice<usize>),
    Pairs(Slice<usize>),
    Dictionary { has_keyword: bool, elided: Slice<usize> },
    Group { anchor: Slice<usize>, is_inverted: bool, first: Slice<Element>, second: Slice<Element> },
}

/// Why a format cannot be used.
pub enum Fault {
    /// It is right, but needs C++ or something else that mlirite lacks.
    Unsupported(String),
    Invalid(String),
}

/// What the words of a format stand for.
pub trait Fields {
    /// Returns the slots that a `$name`, or a word such as `operands`, stands for.
    fn slots(&self, word: &str) -> Option<Vec<usize>>;

    fn is_flag(&self, _slot: usize) -> bool {
        false
    }

    /// Returns the format that `params` is short for.
    fn parameters(&self) -> Option<&str> {
        None
    }
}

const PUNCTUATION: &[&str] =
    &[",", ":", "->", "(", ")", "<", ">", "[", "]", "{", "}", "=", "?", "+", "-", "*", "/", "|", "..."];

/// Returns the elements, and the slots that must be spelt in full.
pub fn parse(text: &str, fields: &dyn Fields) -> Result<(Vec<Element>, Vec<usize>), Fault> {
    let mut parser =
        Parser { tokens: tokens(text), fields, qualified: Vec::new(), wants_space: true, after_punctuation: false };
    let (elements, _) = parser.sequence("")?;
    Ok((elements, parser.qualified))
}

/// Splits a format, and reverses it.
fn tokens(mut text: &str) -> Vec<&str> {
    let is_in_word = |character: char| character.is_ascii_alphanumeric() || "$_-".contains(character);
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = match first {
            '`' => text[1..].find('`').map_or(1, |end| end + 2),
            _ if is_in_word(first) => text.find(|next| !is_in_word(next)).unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        tokens.extend(Some(&text[..length]).filter(|_| !first.is_whitespace()));
        text = &text[length..];
    }
    tokens.reverse();
    tokens
}

struct Parser<'a> {
    tokens: Vec<&'a str>,
    fields: &'a dyn Fields,
    qualified: Vec<usize>,
    wants_space: bool,
    after_punctuation: bool,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> &'a str {
        self.tokens.pop().unwrap_or_default()
    }

    fn take(&mut self, token: &str) -> bool {
        self.tokens.last().copied().unwrap_or_default() == token && self.next() == token
    }

    fn expect(&mut self, token: &str) -> Result<(), Fault> {
        if self.take(token) {
            Ok(())
        } else {
            Err(Fault::Invalid(format!("expected `{token}` before `{}`", self.next())))
        }
    }

    /// Reads elements up to a token. Also returns the slots of the one that is marked as an anchor.
    fn sequence(&mut self, end: &str) -> Result<(Vec<Element>, Option<Slice<usize>>), Fault> {
        let (mut elements, mut anchor) = (Vec::new(), None);
        while !self.take(end) {
            // A flag that anchors a group is not written, unless the group starts with it.
            if let [.., "^", name] = self.tokens[..]
                && let Some(&[slot]) = self.fields.slots(name).as_deref()
                && self.fields.is_flag(slot)
                && !elements.is_empty()
            {
                self.next();
                elements.push(Element::Flag(slot));
            } else {
                self.element(&mut elements)?;
            }
            if self.take("^") {
                anchor = Some(match elements.last() {
                    Some(Element::Items(slots) | Element::Types(slots) | Element::Pairs(slots)) => slots.clone(),
                    Some(Element::Flag(slot)) => Slice(vec![*slot]),
                    _ => return Err(Fault::Invalid("`^` must follow a field or its type".into())),
                });
            }
        }
        Ok((elements, anchor))
    }

    fn element(&mut self, elements: &mut Vec<Element>) -> Result<(), Fault> {
        let token = self.next();
        let element = match token {
            "(" => self.group()?,
            "attr-dict" | "attr-dict-with-keyword" => {
                self.after_punctuation = false;
                Element::Dictionary { has_keyword: token != "attr-dict", elided: Slice(Vec::new()) }
            }
            "params" if let Some(format) = self.fields.parameters() => {
                self.tokens.extend(tokens(format));
                return Ok(());
            }
            "custom" | "oilist" | "prop-dict" | "ref" => return Err(Fault::Unsupported(format!("it has `{token}`"))),
            _ if token.len() > 1 && token.starts_with('`') => {
                return self.literal(&token[1..token.len() - 1], elements);
            }
            _ => {
                if self.wants_space || !self.after_punctuation {
                    elements.push(Element::Space);
                }
                (self.wants_space, self.after_punctuation) = (true, false);
                self.item(token)?
            }
        };
        elements.push(element);
        Ok(())
    }

    fn literal(&mut self, text: &str, elements: &mut Vec<Element>) -> Result<(), Fault> {
        if let "" | " " | "\\n" = text {
            elements.extend(match text {
                "" => None,
                " " => Some(Element::Space),
                _ => Some(Element::Newline),
            });
            (self.wants_space, self.after_punctuation) = (false, text != " ");
            return Ok(());
        }
        let is_punctuation = PUNCTUATION.contains(&text);
        if !is_punctuation && !is_identifier(&text.replace(['.', '$'], "0")) {
            return Err(Fault::Invalid(format!("`{text}` is neither a keyword nor punctuation")));
        }
        let tight = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        if self.wants_space && !(text.len() == 1 && tight.contains(text)) {
            elements.push(Element::Space);
        }
        (self.wants_space, self.after_punctuation) = (!["<", "(", "{", "["].contains(&text), is_punctuation);
        elements.push(Element::Literal(text.into()));
        Ok(())
    }

    fn item(&mut self, token: &str) -> Result<Element, Fault> {
        if !["functional-type", "qualified", "struct", "type"].contains(&token) {
            return self.slots(token).map(Element::Items);
        }
        self.expect("(")?;
        let first = self.next();
        let element = match token {
            "qualified" => {
                let inner = self.item(first)?;
                if let Element::Items(slots) | Element::Types(slots) = &inner {
                    self.qualified.extend(&slots.0);
                }
                inner
            }
            "type" => Element::Types(self.slots(first)?),
            "struct" => {
                let mut slots = self.slots(first)?;
                while self.take(",") {
                    let word = self.next();
                    slots.0.extend(self.slots(word)?.0);
                }
                Element::Pairs(slots)
            }
            _ => {
                self.expect(",")?;
                let second = self.next();
                Element::Signature(self.slots(first)?, self.slots(second)?)
            }
        };
        self.expect(")").map(|()| element)
    }

    fn slots(&self, word: &str) -> Result<Slice<usize>, Fault> {
        self.fields.slots(word).map(Slice).ok_or_else(|| match word {
            "" => Fault::Invalid("it ends too early".into()),
            "custom" | "qualified" | "ref" => Fault::Unsupported(format!("it has `{word}` within another directive")),
            _ => Fault::Invalid(format!("`{word}` is not a field or a directive")),
        })
    }

    /// Reads `(first)?` or `(first) : (second)?`, after its first parenthesis.
    fn group(&mut self) -> Result<Element, Fault> {
        let (first, anchor) = self.sequence(")")?;
        let (second, late_anchor) =
            if self.take(":") { self.expect("(").and_then(|()| self.sequence(")"))? } else { Default::default() };
        self.expect("?")?;
        let is_inverted = anchor.is_none();
        let anchor = anchor.or(late_anchor).ok_or(Fault::Invalid("an optional group needs an anchor, `^`".into()))?;
        Ok(Element::Group { anchor, is_inverted, first: Slice(first), second: Slice(second) })
    }
}
