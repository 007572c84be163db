//! Reads the JSON that `llvm-tblgen` writes.
//!
//! This runs unoptimised in each user's build, over as much as 60 MB. So it is plain loops over bytes, where a general
//! crate would take seconds to compile and several times as long to run.

use std::ops::{Index, Range};

/// A JSON value. TableGen's only numbers are integers.
#[derive(Debug, PartialEq)]
pub enum Value {
    Null,
    Integer(i64),
    Text(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
}

impl Value {
    pub fn integer(&self) -> Option<i64> {
        if let Self::Integer(integer) = self { Some(*integer) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Returns the items of a list, and none for anything else.
    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }
}

/// A missing member is null.
impl Index<&str> for Value {
    type Output = Value;

    fn index(&self, name: &str) -> &Value {
        let Self::Object(members) = self else { return &Self::Null };
        let mut rest = &members[..];
        while let [(key, value), others @ ..] = rest {
            if key.as_str() == name {
                return value;
            }
            rest = others;
        }
        &Self::Null
    }
}

/// Parses one value.
pub fn parse(source: &[u8]) -> Option<Value> {
    Reader { source, at: 0 }.value()
}

/// Returns the name and the place of each member of an object, without parsing them.
pub fn outline(source: &[u8]) -> Option<Vec<(String, Range<usize>)>> {
    Reader { source, at: 0 }.members(Reader::skip)
}

/// TableGen writes no space between tokens.
struct Reader<'s> {
    source: &'s [u8],
    at: usize,
}

impl Reader<'_> {
    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.at < self.source.len() && self.source[self.at] == byte;
        self.at += is_next as usize;
        is_next
    }

    fn expect(&mut self, byte: u8) -> Option<()> {
        if self.take(byte) { Some(()) } else { None }
    }

    fn value(&mut self) -> Option<Value> {
        Some(match self.source.get(self.at)? {
            b'"' => Value::Text(self.text()?),
            b'[' => Value::List(self.sequence(b'[', b']', Self::value)?),
            b'{' => Value::Object(self.members(Self::value)?),
            _ => match &self.source[self.skip()?] {
                b"null" => Value::Null,
                b"false" => Value::Integer(0),
                b"true" => Value::Integer(1),
                digits => Value::Integer(str::from_utf8(digits).ok()?.parse().ok()?),
            },
        })
    }

    fn members<T>(&mut self, value: fn(&mut Self) -> Option<T>) -> Option<Vec<(String, T)>> {
        self.sequence(b'{', b'}', |reader| {
            let name = reader.text()?;
            reader.expect(b':')?;
            Some((name, value(reader)?))
        })
    }

    fn sequence<T>(&mut self, open: u8, close: u8, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.expect(open)?;
        let mut items = Vec::new();
        while !self.take(close) {
            if !items.is_empty() {
                self.expect(b',')?;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    fn text(&mut self) -> Option<String> {
        self.expect(b'"')?;
        let (source, mut text) = (self.source, String::new());
        loop {
            let mut end = self.at;
            while end < source.len() && source[end] != b'"' && source[end] != b'\\' {
                end += 1;
            }
            text += str::from_utf8(source.get(self.at..end)?).ok()?;
            self.at = end;
            if self.take(b'"') {
                return Some(text);
            }
            text.push(self.escape()?);
        }
    }

    /// TableGen uses `\u` only for control characters, so there are no surrogates.
    fn escape(&mut self) -> Option<char> {
        let (character, length) = match self.source[self.at..] {
            [b'\\', b'n', ..] => ('\n', 2),
            [b'\\', b'r', ..] => ('\r', 2),
            [b'\\', b't', ..] => ('\t', 2),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte.into(), 2),
            [b'\\', b'u', a, b, c, d, ..] => {
                (char::from_u32(u32::from_str_radix(str::from_utf8(&[a, b, c, d]).ok()?, 16).ok()?)?, 6)
            }
            _ => return None,
        };
        self.at += length;
        Some(character)
    }

    /// Moves to the comma or the bracket after a value, and returns the value's place.
    fn skip(&mut self) -> Option<Range<usize>> {
        let (source, start, length) = (self.source, self.at, self.source.len());
        let (mut at, mut depth) = (start, 0usize);
        while at < length {
            match source[at] {
                b'"' => {
                    at += 1;
                    while at < length {
                        match source[at] {
                            b'"' => break,
                            b'\\' => at += 2,
                            _ => at += 1,
                        }
                    }
                }
                b',' | b']' | b'}' if depth == 0 => {
                    self.at = at;
                    return Some(start..at);
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            at += 1;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &[u8] = r#"{"a\"":{"list":[-1,null,[],"]}\\"],"flag":true},"b":"é\n\u001f"}"#.as_bytes();

    #[test]
    fn an_outline_gives_the_places_of_values() {
        let members = outline(SOURCE).unwrap();
        let [(first, record), (_, text)] = &members[..] else { panic!("{members:?}") };
        assert_eq!(first, "a\"");
        let record = parse(&SOURCE[record.clone()]).unwrap();
        let items = [Value::Integer(-1), Value::Null, Value::List(vec![]), Value::Text("]}\\".into())];
        assert_eq!(record["list"].items(), items);
        assert_eq!((record["flag"].integer(), &record["missing"]), (Some(1), &Value::Null));
        assert_eq!(parse(&SOURCE[text.clone()]).unwrap().text(), Some("é\n\x1f"));
    }

    #[test]
    fn text_that_ends_early_is_refused() {
        for length in 0..SOURCE.len() {
            assert!(outline(&SOURCE[..length]).is_none() && parse(&SOURCE[..length]).is_none(), "{length}");
        }
    }
}
