//! Enumerations and bit flags as attributes.
//!
//! A dialect's attribute for a case has no constructor in the C API, so each is parsed once and remembered.

use super::{Attribute, IntegerAttribute, Target};
use crate::{
    Error, Result,
    definition::{EnumerationDefinition, Storage},
    ir::Type,
    raw,
};
use std::fmt;

/// An enumeration or a set of bit flags that ODS defines.
pub trait Enumeration: Copy {
    /// Its cases.
    const DEFINITION: &'static EnumerationDefinition;

    /// Returns the number that MLIR stores.
    fn number(self) -> u64;

    /// Returns the case or the flags with a number.
    fn from_number(number: u64) -> Option<Self>;
}

/// Writes a case, or flags, as IR spells them.
pub fn write_case(definition: &EnumerationDefinition, number: u64, output: &mut dyn fmt::Write) -> fmt::Result {
    if let Some((_, keyword)) = definition.cases.iter().find(|(case, _)| *case == number) {
        return output.write_str(keyword);
    }
    let flags = definition.cases.iter().filter(|(flag, _)| flag.is_power_of_two() && number & flag != 0);
    output.write_str(&flags.map(|(_, keyword)| *keyword).collect::<Vec<_>>().join(definition.separator.unwrap_or("|")))
}

#[inline]
pub(crate) fn attribute(target: Target, number: u64) -> Result<Attribute> {
    let (context, key) = (target.context, (&raw const *target.storage as usize, number));
    match context.memo().cases.attributes.try_get(key, || Ok(create(target, number)?.raw)) {
        Ok(raw) => Ok(Attribute::wrap(context, raw)),
        Err(error) => Err(error),
    }
}

#[cold]
fn create(Target { context, storage }: Target, number: u64) -> Result<Attribute> {
    match *storage {
        Storage::Enumeration(definition, None) => {
            let width = definition.width.min(64);
            Ok(Attribute::wrap(context, raw::Attribute::integer(Type::integer(context, width).raw, width, &[number])))
        }
        Storage::Enumeration(definition, Some((before, after))) => {
            let mut case = String::new();
            write_case(definition, number, &mut case).expect("a string accepts any text");
            // MLIR wants quotes around a case that is not a keyword.
            Attribute::parse(context, &format!("{before}{case}{after}"))
                .or_else(|error| Attribute::parse(context, &format!("{before}\"{case}\"{after}")).map_err(|_| error))
        }
        _ => Err(Error::new("the field does not hold an enumeration")),
    }
}

/// Returns the number of the case or the flags that an attribute holds.
#[inline]
pub(crate) fn number(attribute: Attribute, storage: &'static Storage) -> Option<u64> {
    let key = (&raw const *storage as usize, attribute.raw.address() as u64);
    attribute.context.memo().cases.numbers.try_get(key, || decode(attribute, storage).ok_or(())).ok()
}

#[cold]
fn decode(held: Attribute, storage: &'static Storage) -> Option<u64> {
    let &Storage::Enumeration(definition, syntax) = storage else { return None };
    if syntax.is_none() {
        let mask = u64::MAX >> (64 - definition.width.clamp(1, 64));
        let bits = held.cast::<IntegerAttribute>()?.value::<i128>().ok()? as u64 & mask;
        // A negative case has more bits than its attribute does.
        return Some(definition.cases.iter().map(|&(case, _)| case).find(|case| case & mask == bits).unwrap_or(bits));
    }
    let text = held.to_string();
    let cases = definition.cases.iter().filter(|(_, keyword)| text.contains(keyword));
    let makes_it = |&number: &u64| attribute(Target::new(held.context, storage), number).is_ok_and(|made| made == held);
    // Flags are the words after the attribute's own name.
    let words =
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty()).skip(2);
    let flags = cases.clone().filter(|(_, keyword)| words.clone().any(|word| word == *keyword));
    let union = definition.separator.map(|_| flags.fold(0, |all, (flag, _)| all | flag));
    union.into_iter().chain(cases.map(|&(number, _)| number)).find(makes_it)
}
