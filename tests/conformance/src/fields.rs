//! Each field of each operation, whether or not any IR at hand uses it.

use crate::definitions;
use mlirite::{
    Context,
    definition::{Arity, Role, Storage},
    dialect::support::{AnyCase, Fields},
    ir::{
        IntoAttribute, Location, Operation, OperationBuilder, Target,
        kind::{Case, Kind},
    },
};

fn blank<'c>(context: &'c Context, name: &str) -> Operation<'c> {
    OperationBuilder::new(name, Location::unknown(context)).build().unwrap()
}

/// The getter of such a field returns no `Option`.
#[test]
fn every_defaulted_attribute_has_a_value() {
    let (context, mut missing) = (Context::new(), Vec::new());
    for definition in definitions() {
        let operation = blank(&context, definition.name());
        for field in definition.fields().iter().filter(|field| field.arity == Arity::Defaulted) {
            let is_flag = matches!(field.role, Role::Attribute(Storage::Unit) | Role::Property(Storage::Unit));
            if operation.attribute(field.name).is_none() && !is_flag {
                missing.push(format!("{} {}", definition.name(), field.name));
            }
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_case_of_every_enumeration_is_written_and_read_back() {
    let (context, mut faults, mut count) = (Context::new(), Vec::new(), 0);
    for definition in definitions() {
        let operation = blank(&context, definition.name());
        for (slot, field) in definition.fields().iter().enumerate() {
            let (Role::Attribute(outer) | Role::Property(outer)) = field.role else { continue };
            let storage = if let &Storage::Array(element) = outer { element } else { outer };
            let Storage::Enumeration(enumeration, _) = storage else { continue };
            let mut numbers: Vec<_> = enumeration.cases.iter().map(|&(number, _)| number).collect();
            // Two flags at once need the separator.
            let flags = numbers.iter().filter(|number| number.is_power_of_two());
            numbers.extend(enumeration.separator.map(|_| flags.rev().take(2).sum::<u64>()));
            let mut is_accepted = !std::ptr::eq(storage, outer);
            for number in numbers {
                let case = AnyCase(number);
                let made = IntoAttribute::<Case<AnyCase>>::into_attribute(case, Target::new(&context, storage));
                if made.as_ref().ok().and_then(|&made| Case::read(made?, storage)) != Some(case) {
                    faults.push(format!("{} {} = {number}: {made:?}", definition.name(), field.name));
                }
                // Some fields admit only some cases.
                let fields = Fields::of(*operation).unwrap();
                is_accepted |= fields.set_attribute::<Case<AnyCase>>(slot, case).is_ok()
                    && fields.optional_attribute::<Case<AnyCase>>(slot) == Some(case);
                count += 1;
            }
            if !is_accepted {
                faults.push(format!("{} {} takes no case", definition.name(), field.name));
            }
        }
    }
    assert!(faults.is_empty() && count > 1000, "{} of {count}: {faults:#?}", faults.len());
}
