//! Parses by a format: what operations, types and attributes have in common.

use super::operation::Parts;
use crate::{
    define::{
        table::{Dialect, Element, Parametric, Rule, Spelling},
        term,
    },
    definition::EnumerationDefinition,
    raw::{
        self, DenseArrayElement,
        define::{self as native, Failed, Parsed, Parser},
    },
};

/// What has been parsed so far.
pub struct Parsing<'a> {
    pub reader: Reader,
    pub rules: &'a [Rule],
    /// One per field.
    pub attributes: Vec<Option<raw::Attribute>>,
    pub parts: Option<Parts<'a>>,
}

/// Parses single things. Where one is not required, it may be absent.
#[derive(Clone, Copy)]
pub struct Reader {
    pub dialect: raw::Dialect,
    pub parser: Parser,
}

impl Dialect {
    /// An attribute's text may have been followed by a type.
    pub(crate) fn parse_instance(
        &self,
        dialect: raw::Dialect,
        parser: Parser,
        is_type: bool,
        r#type: Option<raw::Type>,
    ) -> Result<raw::Attribute, Failed> {
        let reader = Reader { dialect, parser };
        let kinds = self.parametrics.iter().filter(|kind| kind.is_type == is_type);
        let Some(kind) = kinds.clone().find(|kind| parser.literal(kind.mnemonic())) else {
            let (noun, names) =
                (if is_type { "types" } else { "attributes" }, kinds.map(Parametric::mnemonic).collect::<Vec<_>>());
            return Err(reader.fail(&format!(
                "expected one of the {noun} of '{}': {}",
                self.definition.name(),
                names.join(", ")
            )));
        };
        reader.instance(kind, r#type, true)?.ok_or(Failed)
    }
}

impl<'a> Parsing<'a> {
    pub fn new(reader: Reader, rules: &'a [Rule], parts: Option<Parts<'a>>) -> Self {
        Self { reader, rules, attributes: vec![None; rules.len()], parts }
    }

    /// Returns whether the elements were there, which the first of them decides.
    pub fn elements(&mut self, elements: &'static [Element], mut is_required: bool) -> Result<bool, Failed> {
        for element in elements.iter().filter(|element| !matches!(element, Element::Space | Element::Newline)) {
            if !self.element(element, is_required)? && !is_required {
                return Ok(false);
            }
            is_required = true;
        }
        Ok(true)
    }

    fn element(&mut self, element: &'static Element, is_required: bool) -> Result<bool, Failed> {
        let reader = self.reader;
        match *element {
            Element::Literal(text) => reader.literal(text, is_required),
            Element::Flag(slot) => {
                self.attributes[slot] = Some(raw::Attribute::unit(reader.context()));
                Ok(true)
            }
            Element::Group { first, second, .. } => {
                Ok(self.elements(first, false)? || self.elements(second, true).map(|_| false)?)
            }
            Element::Pairs(slots) => {
                Ok(!reader.separated(false, |is_required| self.pair(slots, is_required))?.is_empty())
            }
            Element::Items(&[slot]) if self.parts.as_ref().is_none_or(|parts| parts.is_attribute(slot)) => {
                let rule = &self.rules[slot];
                self.attributes[slot] = reader.attribute(&rule.spelling, is_required && !rule.is_optional)?;
                Ok(self.attributes[slot].is_some())
            }
            _ => self.parts.as_mut().map_or(Ok(false), |parts| parts.element(element, is_required)),
        }
    }

    fn pair(&mut self, slots: &[usize], is_required: bool) -> Parsed<()> {
        let reader = self.reader;
        let mut vacant = slots.iter().copied().filter(|&slot| self.attributes[slot].is_none());
        let Some(slot) = vacant.find(|&slot| reader.parser.literal(self.rules[slot].name)) else {
            return reader.expect(None, is_required, "the name of a parameter that has not been given");
        };
        let spelling = &self.rules[slot].spelling;
        reader.literal("=", true)?;
        let is_bracketed = matches!(spelling, Spelling::Separated(_)) && reader.parser.literal("[");
        self.attributes[slot] = reader.attribute(spelling, true)?;
        if is_bracketed {
            reader.literal("]", true)?;
        }
        Ok(Some(()))
    }
}

impl Reader {
    pub fn context(self) -> raw::Context {
        native::context_of_dialect(self.dialect)
    }

    pub fn fail(self, message: &str) -> Failed {
        self.parser.report(self.parser.position(), message);
        Failed
    }

    pub fn expect<T>(self, found: Option<T>, is_required: bool, wanted: &str) -> Parsed<T> {
        if found.is_none() && is_required { Err(self.fail(&format!("expected {wanted}"))) } else { Ok(found) }
    }

    fn literal(self, text: &str, is_required: bool) -> Result<bool, Failed> {
        let is_there = self.parser.literal(text);
        if is_required && !is_there { Err(self.fail(&format!("expected '{text}'"))) } else { Ok(is_there) }
    }

    /// Parses things with commas between them. The function is told whether it must find one.
    pub fn separated<T>(self, is_required: bool, mut one: impl FnMut(bool) -> Parsed<T>) -> Result<Vec<T>, Failed> {
        let mut all = Vec::from_iter(one(is_required)?);
        while !all.is_empty() && self.parser.literal(",") {
            all.extend(one(true)?);
        }
        Ok(all)
    }

    fn instance(self, kind: &Parametric, r#type: Option<raw::Type>, is_required: bool) -> Parsed<raw::Attribute> {
        let (start, mut parsing) = (self.parser.position(), Parsing::new(self, kind.rules, None));
        if !parsing.elements(kind.format, is_required)? {
            return Ok(None);
        }
        if let Some(slot) = kind.self_type {
            parsing.attributes[slot] = r#type.map(raw::Attribute::of_type);
        }
        kind.instantiate(self.dialect, &parsing.attributes).map(Some).map_err(|message| {
            self.parser.report(start, &message);
            Failed
        })
    }

    pub fn r#type(self, spelling: &Spelling, is_required: bool) -> Parsed<raw::Type> {
        match spelling {
            Spelling::Stripped(kind) if !self.parser.is_at("!") => {
                Ok(self.instance(kind, None, is_required)?.map(raw::Attribute::type_value))
            }
            _ => self.expect(self.parser.r#type()?, is_required, "a type"),
        }
    }

    fn attribute(self, spelling: &Spelling, is_required: bool) -> Parsed<raw::Attribute> {
        let parser = self.parser;
        let constant_type = |index| native::constant(self.dialect, index).map(raw::Attribute::type_value);
        // MLIR does not look for these when it is asked for an attribute that may be absent.
        let is_optional = !is_required && !["array<", "distinct[", "strided<"].iter().any(|start| parser.is_at(start));
        match *spelling {
            Spelling::Untyped(index) => parser.attribute(constant_type(index), is_optional),
            Spelling::SymbolName => self.expect(parser.symbol_name(), is_required, "a symbol name"),
            Spelling::Case(definition) => self.case(definition, is_required),
            Spelling::Stripped(kind) if !parser.is_at("#") && !parser.is_at("!") => {
                self.instance(kind, None, is_required)
            }
            Spelling::Separated(spelling) => {
                let elements = self.separated(false, |is_required| self.attribute(spelling, is_required))?;
                Ok((is_required || !elements.is_empty()).then(|| raw::Attribute::array(self.context(), &elements)))
            }
            Spelling::DenseArray(index) if self.literal("[", is_required)? => {
                self.dense_array(constant_type(index).ok_or(Failed)?).map(Some)
            }
            Spelling::DenseArray(_) => Ok(None),
            Spelling::Full | Spelling::Stripped(_) => parser.attribute(None, is_optional),
        }
    }

    fn dense_array(self, element: raw::Type) -> Result<raw::Attribute, Failed> {
        let numbers =
            self.separated(false, |is_required| match self.parser.attribute(Some(element), !is_required)? {
                Some(number) => {
                    self.expect(term::integer(number).filter(|_| number.get_type() == element), true, "an integer")
                }
                None => Ok(None),
            })?;
        self.literal("]", true)?;
        Ok(match element.integer_width() {
            32 => i32::dense_array(self.context(), &numbers.iter().map(|&number| number as i32).collect::<Vec<_>>()),
            _ => i64::dense_array(self.context(), &numbers.iter().map(|&number| number as i64).collect::<Vec<_>>()),
        })
    }

    fn case(self, definition: &EnumerationDefinition, mut is_required: bool) -> Parsed<raw::Attribute> {
        let separator = definition.separator.map(str::trim);
        let named = |keyword: &str| {
            definition.cases.iter().find(|(_, known)| *known == keyword.trim()).map(|&(number, _)| number)
        };
        let mut number = 0;
        loop {
            let found = match self.parser.string() {
                Some(quoted) => {
                    is_required = true;
                    let text = String::from_utf8_lossy(quoted.string_bytes());
                    match separator {
                        Some(separator) => {
                            text.split_terminator(separator).try_fold(0, |all, keyword| Some(all | named(keyword)?))
                        }
                        None => named(&text),
                    }
                }
                None => {
                    definition.cases.iter().find(|(_, keyword)| self.parser.literal(keyword)).map(|&(number, _)| number)
                }
            };
            let Some(found) = found else {
                let keywords: Vec<_> = definition.cases.iter().map(|&(_, keyword)| keyword).collect();
                return self.expect(None, is_required, &format!("one of {}", keywords.join(", ")));
            };
            (number, is_required) = (number | found, true);
            if !separator.is_some_and(|separator| self.parser.literal(separator)) {
                return Ok(Some(raw::Attribute::integer(
                    raw::Type::signless(self.context(), definition.width),
                    definition.width,
                    &[number],
                )));
            }
        }
    }
}
