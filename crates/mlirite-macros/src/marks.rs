//! Makes it a compile error to implement a trait such as `Verify` for an item that lacks its mark.

use crate::{
    constraint::class,
    declaration::{Item, Kind, plain},
};
use mlirite_ods::names;

/// Each mark, the trait that it asks for, and the constant of `Probe` that finds the trait.
const MARKS: [(&str, &str, &str); 5] = [
    ("verify", "Verify", "VERIFY"),
    ("infer", "InferResults", "INFER"),
    ("fold", "Fold", "FOLD"),
    ("fold", "Fold", "FOLD_EACH"),
    ("canonicalize", "Canonicalizations", "CANONICALIZE"),
];

/// Returns Rust for the dialect's module.
pub fn checks(item: &Item) -> String {
    let class = class(item);
    let renamed = |old, new| names::camel(&format!("{}_{new}", class.strip_suffix(old).unwrap_or(&class)));
    let (rust, marks) = match item.kind {
        Kind::Enumeration | Kind::Flags => return String::new(),
        Kind::Type => (renamed("Type", "Type"), &MARKS[..1]),
        Kind::Attribute => (renamed("Attr", "Attribute"), &MARKS[..1]),
        Kind::Operation => (renamed("Op", "Operation") + "Ref", &MARKS[..]),
    };
    let has_mark = |mark: &str| {
        item.options.hooks.iter().any(|hook| hook == mark)
            || (mark == "infer" && item.options.traits.iter().any(|term| term.name() == "InferTypeOpInterface"))
    };
    let check = |(mark, r#trait, answer): &(&str, &str, &str)| {
        let message = format!("`{rust}` implements `{trait}`, so `{}` needs `#[{mark}]`", plain(&item.name));
        format!(
            "const _: () = {{
                 use ::mlirite::define::table::*;
                 if Probe::<{rust}<'static>>::{answer} {{ panic!({message:?}) }}
             }};"
        )
    };
    marks.iter().filter(|(mark, ..)| !has_mark(mark)).map(check).collect()
}
