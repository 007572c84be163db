//! Cases of enumerations that are known only at run time.

use crate::{definition::EnumerationDefinition, ir::Enumeration};

/// The number of a case or of a set of flags. The field that it is read from or written to says of which enumeration.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct AnyCase(pub u64);

impl Enumeration for AnyCase {
    const DEFINITION: &'static EnumerationDefinition =
        &EnumerationDefinition { name: "AnyCase", width: 64, separator: None, cases: &[] };

    fn number(self) -> u64 {
        self.0
    }

    fn from_number(number: u64) -> Option<Self> {
        Some(Self(number))
    }
}
