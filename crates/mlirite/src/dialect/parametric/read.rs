//! Finds the parameters of a type or an attribute, by matching its outline against its syntax.

use super::{Definition, Parameter, Spelling, Step};
use crate::{
    Context, Error, Result,
    definition::{EnumerationDefinition, Storage},
    ir::{ArrayAttribute, Attribute, Few, IntoAttribute, StringAttribute, Target, case_attribute, kind},
    raw::{self, Outline},
};

type Values<'c> = Few<Option<Attribute<'c>>>;

/// Takes an attribute of the definition's class, or one that holds such a type. What its text leaves out is `None`.
pub(super) fn parameters<'c>(definition: &Definition, instance: Attribute<'c>) -> Result<Values<'c>> {
    let outline = Outline::of(instance.raw);
    let own_type =
        |parameter: &Parameter| matches!(parameter.spelling, Spelling::OwnType).then(|| instance.r#type().into());
    let mut values = definition.parameters.iter().map(own_type).collect();
    let mut cursor = Cursor { context: instance.context, text: &outline.text, parts: &outline.parts };
    match cursor.steps(definition.format, definition.parameters, &mut values) {
        Some(()) if cursor.text.trim_ascii().is_empty() => Ok(values),
        _ => Err(Error::new(format!("`{instance}` does not follow the syntax of `{}`", definition.class.name))),
    }
}

/// Returns the value that a parameter has when it is left out, if that is known.
pub(super) fn default<'c>(context: &'c Context, parameter: &Parameter) -> Option<Attribute<'c>> {
    match (parameter.spelling, parameter.default?) {
        (Spelling::String, text) => Some(*StringAttribute::new(context, text)),
        (spelling, text) => Cursor { context, text: text.as_bytes(), parts: &[] }.value(spelling, parameter.storage),
    }
}

/// The rest of an outline. A method that gives `None` may have moved it, unless it is called through `attempt`.
#[derive(Clone, Copy)]
struct Cursor<'o, 'c> {
    context: &'c Context,
    text: &'o [u8],
    parts: &'o [Option<raw::Attribute>],
}

impl<'o, 'c> Cursor<'o, 'c> {
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    fn steps(&mut self, steps: &[Step], parameters: &[Parameter], values: &mut Values<'c>) -> Option<()> {
        for step in steps {
            match *step {
                Step::Literal(literal) => self.literal(literal)?,
                Step::Parameter(slot) => values[slot] = self.parameter(&parameters[slot])?,
                Step::Struct(slots) => {
                    let mut separator = "";
                    // They are printed in order.
                    for &slot in slots {
                        let key = |ahead: &mut Self| {
                            [separator, parameters[slot].name, "="].iter().try_for_each(|part| ahead.literal(part))
                        };
                        if self.attempt(key).is_some() {
                            (values[slot], separator) = (self.parameter(&parameters[slot])?, ",");
                        }
                    }
                }
                Step::Choice(given, otherwise) => {
                    let mut found = values.clone();
                    match self.attempt(|ahead| ahead.steps(given, parameters, &mut found)) {
                        Some(()) => *values = found,
                        None => self.steps(otherwise, parameters, values)?,
                    }
                }
            }
        }
        Some(())
    }

    fn literal(&mut self, literal: &str) -> Option<()> {
        self.text = self.text.trim_ascii_start().strip_prefix(literal.as_bytes())?;
        Some(())
    }

    fn take(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<&'o str> {
        let text = self.text.trim_ascii_start();
        let taken;
        (taken, self.text) = text.split_at(text.iter().take_while(|&&byte| is_wanted(byte)).count());
        str::from_utf8(taken).ok().filter(|taken| !taken.is_empty())
    }

    /// Reads a part, which C++ can leave null even where the syntax needs one.
    fn part(&mut self) -> Option<Option<Attribute<'c>>> {
        self.text = self.text.trim_ascii_start().strip_prefix(&[Outline::MARK])?;
        Some(self.parts.split_off_first()?.map(|raw| Attribute::wrap(self.context, raw)))
    }

    fn parameter(&mut self, parameter: &Parameter) -> Option<Option<Attribute<'c>>> {
        match parameter.spelling {
            Spelling::Attribute | Spelling::ScalarType | Spelling::Type => self.part(),
            Spelling::Sizes if self.literal("x").is_some() => Some(Some(self.list(|_, _| None))),
            spelling => self.value(spelling, parameter.storage).map(Some),
        }
    }

    fn value(&mut self, spelling: Spelling, storage: &'static Storage) -> Option<Attribute<'c>> {
        let context = self.context;
        Some(match (spelling, storage) {
            (Spelling::Attribute | Spelling::OwnType | Spelling::ScalarType | Spelling::String | Spelling::Type, _) => {
                self.part()??
            }
            (Spelling::Bool, _) => Attribute::new(context, self.take(is_in_word)?.parse::<bool>().ok()?),
            (Spelling::Keyword, _) => Attribute::new(context, self.take(is_in_word)?),
            (Spelling::Case | Spelling::Flags, &Storage::Enumeration(enumeration, _)) => {
                case_attribute(Target::new(context, storage), self.cases(enumeration)?).ok()?
            }
            (Spelling::Integer | Spelling::Case | Spelling::Flags, _) => {
                let number: i128 = self.take(|byte| byte.is_ascii_digit() || byte == b'-')?.parse().ok()?;
                IntoAttribute::<kind::Integer>::into_attribute(number, Target::new(context, storage)).ok()??
            }
            (Spelling::List(&spelling), _) => self.list(|ahead, is_first| {
                ahead.literal(if is_first { "" } else { "," })?;
                ahead.value(spelling, storage.element())
            }),
            (Spelling::Sizes, _) => self.list(|ahead, _| {
                ahead.value(Spelling::Integer, storage.element()).filter(|_| ahead.literal("x").is_some())
            }),
        })
    }

    fn list(&mut self, element: impl Fn(&mut Self, bool) -> Option<Attribute<'c>>) -> Attribute<'c> {
        let mut elements = Vec::new();
        while let Some(next) = self.attempt(|ahead| element(ahead, elements.is_empty())) {
            elements.push(next);
        }
        *ArrayAttribute::new(self.context, elements)
    }

    /// Reads a case, or flags, with or without quotes.
    fn cases(&mut self, enumeration: &EnumerationDefinition) -> Option<u64> {
        let is_quoted = self.literal("\"").is_some();
        let mut number = self.case(enumeration).or((is_quoted && enumeration.separator.is_some()).then_some(0))?;
        while let Some(separator) = enumeration.separator
            && let Some(flag) =
                self.attempt(|ahead| ahead.literal(separator.trim()).and_then(|()| ahead.case(enumeration)))
        {
            number |= flag;
        }
        self.literal(if is_quoted { "\"" } else { "" }).map(|()| number)
    }

    fn case(&mut self, enumeration: &EnumerationDefinition) -> Option<u64> {
        let text = self.text.trim_ascii_start();
        let is_next = |keyword: &str| {
            text.strip_prefix(keyword.as_bytes()).is_some_and(|rest| rest.first().is_none_or(|&next| !is_in_word(next)))
        };
        let &(number, keyword) =
            enumeration.cases.iter().filter(|case| is_next(case.1)).max_by_key(|case| case.1.len())?;
        self.literal(keyword).map(|()| number)
    }
}

pub(super) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$')
}
