//! Makes a type or an attribute by parsing its syntax.

use super::{Definition, Spelling, Step};
use crate::{
    Context, Error, Result,
    definition::Storage,
    ir::{ArrayAttribute, Attribute, IntegerAttribute, StringAttribute, Type, case_number, write_case},
    raw,
};

/// The text of a type or an attribute, and the attributes that it refers to.
pub(crate) struct Text<'c> {
    context: &'c Context,
    text: String,
    parts: Vec<raw::Attribute>,
}

impl<'c> Text<'c> {
    pub fn new(context: &'c Context, start: impl Into<String>) -> Self {
        Self { context, text: start.into(), parts: Vec::new() }
    }

    pub fn push(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.text += text.as_ref();
        self
    }

    /// Appends types, with commas between them.
    #[track_caller]
    pub fn types(&mut self, types: &[Type<'c>]) -> &mut Self {
        for (index, &r#type) in types.iter().enumerate() {
            self.push(if index == 0 { "" } else { ", " }).part('!', r#type.into());
        }
        self
    }

    /// Appends a string in quotes, with escapes for whatever needs them.
    pub fn string(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.push(StringAttribute::new(self.context, bytes).to_string())
    }

    #[track_caller]
    fn part(&mut self, sigil: char, part: Attribute<'c>) -> &mut Self {
        self.parts.push(part.raw_in(self.context));
        self.push(format!("{sigil}mlirite_part<{}> ", self.parts.len() - 1))
    }

    /// Parses a type. An error says that one with this name cannot be made.
    pub fn parse_type(&self, name: &str) -> Result<Type<'c>> {
        Type::nested(self.context, self.parse(name, Type::parse)?.raw)
    }

    fn parse<T>(&self, name: &str, parse: fn(&'c Context, &str) -> Result<T>) -> Result<T> {
        self.context.raw().with_parts(&self.parts, || parse(self.context, &self.text)).map_err(|error| {
            // Places in our text would mean nothing to the user, and later diagnostics only repeat the first.
            let cause = error.diagnostics().first().map_or(error.message(), |diagnostic| &diagnostic.message);
            Error::new(format!("cannot make this `{name}`: {cause}"))
        })
    }
}

pub(super) fn create<'c>(
    context: &'c Context,
    definition: &Definition,
    values: &[Option<Attribute<'c>>],
) -> Result<Attribute<'c>> {
    let text = Text::new(context, format!("{}{}<", if definition.is_type { '!' } else { '#' }, definition.dialect));
    let mut writer = Writer { text, definition, values };
    writer.steps(definition.format)?;
    writer.text.push(">");
    for (parameter, value) in definition.parameters.iter().zip(values) {
        if let (Spelling::OwnType, &Some(r#type)) = (parameter.spelling, value) {
            writer.text.push(" : ").part('!', r#type);
        }
    }
    match definition.is_type {
        true => writer.text.parse_type(definition.class.name).map(Attribute::from),
        false => Attribute::nested(context, writer.text.parse(definition.class.name, Attribute::parse)?.raw),
    }
}

struct Writer<'a, 'c> {
    text: Text<'c>,
    definition: &'a Definition,
    values: &'a [Option<Attribute<'c>>],
}

impl<'c> Writer<'_, 'c> {
    fn steps(&mut self, steps: &[Step]) -> Result<()> {
        for step in steps {
            match *step {
                Step::Literal(literal) => _ = self.text.push(literal).push(" "),
                Step::Parameter(slot) => self.parameter(slot)?,
                Step::Struct(slots) => self.entries(slots)?,
                Step::Choice(given, _) if self.gives_any(given) => self.steps(given)?,
                Step::Choice(_, otherwise) => self.steps(otherwise)?,
            }
        }
        Ok(())
    }

    fn is_list(&self, slot: usize) -> bool {
        matches!(self.definition.parameters[slot].spelling, Spelling::List(_))
    }

    fn is_given(&self, slot: usize) -> bool {
        self.values[slot].is_some_and(|value| !self.is_list(slot) || elements(value).next().is_some())
    }

    fn gives_any(&self, steps: &[Step]) -> bool {
        steps.iter().any(|step| match *step {
            Step::Literal(_) => false,
            Step::Parameter(slot) => self.is_given(slot),
            Step::Struct(slots) => slots.iter().any(|&slot| self.is_given(slot)),
            Step::Choice(given, _) => self.gives_any(given),
        })
    }

    fn entries(&mut self, slots: &[usize]) -> Result<()> {
        let mut given: Vec<_> = slots.iter().copied().filter(|&slot| self.is_given(slot)).collect();
        // MLIR takes any comma after a list to continue it.
        given.sort_by_key(|&slot| self.is_list(slot));
        for (index, slot) in given.into_iter().enumerate() {
            self.text.push(if index == 0 { "" } else { ", " }).push(self.definition.parameters[slot].name).push(" = ");
            self.parameter(slot)?;
        }
        Ok(())
    }

    fn parameter(&mut self, slot: usize) -> Result<()> {
        let parameter = &self.definition.parameters[slot];
        let written = match self.values[slot] {
            Some(value) => self.value(value, parameter.spelling, parameter.storage),
            None => Err(Error::new("it is missing")),
        };
        written.map_err(|cause| self.definition.invalid(slot, cause))
    }

    /// Writes a value whose kind has been checked.
    fn value(&mut self, value: Attribute<'c>, spelling: Spelling, storage: &'static Storage) -> Result<()> {
        let integer = || value.cast::<IntegerAttribute>().expect("it is an integer");
        let bytes = || value.cast::<StringAttribute>().expect("it is a string").as_bytes();
        match (spelling, storage) {
            (Spelling::Attribute, _) => _ = self.text.part('#', value),
            (Spelling::ScalarType, _)
                if !value.cast().is_some_and(|it: Type| it.raw.is_integer() || it.raw.is_float()) =>
            {
                return Err(Error::new(format!("`{value}` is not an integer or a float")));
            }
            (Spelling::OwnType | Spelling::ScalarType | Spelling::Type, _) => _ = self.text.part('!', value),
            (Spelling::Bool, _) => _ = self.text.push(value.to_string()),
            (Spelling::String, _) => _ = self.text.string(bytes()),
            (Spelling::Keyword, _) if is_keyword(bytes()) => _ = self.text.push(String::from_utf8_lossy(bytes())),
            (Spelling::Keyword, _) => return Err(Error::new(format!("{value} is not a keyword"))),
            (Spelling::Case | Spelling::Flags, &Storage::Enumeration(enumeration, _)) => {
                let mut case = String::new();
                let number = case_number(value, storage).expect("it is a case");
                write_case(enumeration, number, &mut case).expect("a string accepts any text");
                let is_bare =
                    enumeration.separator.map_or(is_keyword(case.as_bytes()), |_| matches!(spelling, Spelling::Case));
                _ = if is_bare { self.text.push(case) } else { self.text.string(case) };
            }
            (Spelling::Integer | Spelling::Case | Spelling::Flags, _) => {
                _ = self.text.push(integer().value::<i128>()?.to_string())
            }
            (Spelling::List(&spelling), _) => {
                for (index, element) in elements(value).enumerate() {
                    self.text.push(if index == 0 { "" } else { ", " });
                    self.value(element, spelling, storage.element())?;
                }
            }
            // MLIR would print what it cannot parse.
            (Spelling::Sizes, _) if elements(value).next().is_none() => return Err(Error::new("it is empty")),
            (Spelling::Sizes, _) => {
                for size in elements(value) {
                    self.value(size, Spelling::Integer, storage.element())?;
                    self.text.push("x");
                }
            }
        }
        self.text.push(" ");
        Ok(())
    }
}

fn elements(list: Attribute<'_>) -> impl Iterator<Item = Attribute<'_>> {
    list.cast().into_iter().flat_map(ArrayAttribute::iter)
}

fn is_keyword(text: &[u8]) -> bool {
    text.first().is_some_and(|first| !first.is_ascii_digit()) && text.iter().all(|&byte| super::read::is_in_word(byte))
}
