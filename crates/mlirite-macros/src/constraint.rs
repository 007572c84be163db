//! Writes the types, defaults and traits of a declaration in ODS's terms. A name that means nothing here is ODS's own.

use crate::declaration::{Field, Item, Kind, Term, plain};
use mlirite_ods::names;
use syn::{Error, Result};

/// The items of the dialect, which terms can name.
#[derive(Clone, Copy)]
pub struct Items<'a>(pub &'a [Item]);

/// Returns a TableGen string.
pub fn quote(text: &str) -> String {
    let printable = text.replace(|character: char| character.is_control() && character != '\n', " ");
    format!("\"{}\"", printable.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// Returns the C++ class that TableGen would give an item.
pub fn class(item: &Item) -> String {
    let suffix = match item.kind {
        Kind::Enumeration | Kind::Flags => "",
        Kind::Type => "Type",
        Kind::Attribute => "Attr",
        Kind::Operation => "Op",
    };
    names::camel(&format!("{}_{suffix}", plain(&item.name)))
}

/// Splits a name such as `ui8`.
fn number(name: &str) -> Option<(&str, u32)> {
    let (prefix, width) = name.split_at(name.find(|character: char| character.is_ascii_digit())?);
    Some((prefix, width.parse().ok()?))
}

fn join(terms: &[Term], write: impl Fn(&Term) -> String) -> String {
    terms.iter().map(write).collect::<Vec<_>>().join(", ")
}

/// Writes a term as it stands, with a function for its parts.
fn verbatim(term: &Term, part: impl Fn(&Term) -> String) -> String {
    match term {
        Term::Named(_, arguments) if arguments.is_empty() => term.name(),
        Term::Named(_, arguments) => format!("{}<{}>", term.name(), join(arguments, part)),
        Term::Alternatives(terms) | Term::List(terms) => format!("[{}]", join(terms, part)),
        Term::Text(text) => quote(text),
        Term::Number(number) => number.clone(),
    }
}

impl<'a> Items<'a> {
    fn find(self, term: &Term, kinds: &[Kind]) -> Option<&'a Item> {
        self.0.iter().find(|item| kinds.contains(&item.kind) && plain(&item.name) == term.name().trim_end_matches('_'))
    }

    /// Writes what a value's type must be.
    pub fn type_constraint(self, term: Option<&Term>) -> String {
        let Some(term) = term else { return "AnyType".into() };
        let (name, element) = (term.name(), || self.type_constraint(term.arguments().first()));
        match (name.as_str(), number(&name)) {
            _ if let Some(item) = self.find(term, &[Kind::Type]) => format!("Own_{}", class(item)),
            _ if let Term::Alternatives(_) = term => {
                format!("AnyTypeOf<{}>", verbatim(term, |part| self.type_constraint(Some(part))))
            }
            (_, Some((prefix @ ("i" | "si" | "ui"), width))) => format!("{}<{width}>", prefix.to_uppercase()),
            (_, Some(("f" | "bf", _))) => name.to_uppercase(),
            ("index", _) => "Index".into(),
            ("Integer", _) => "AnySignlessInteger".into(),
            ("Float", _) => "AnyFloat".into(),
            ("Tensor" | "RankedTensor" | "MemRef", _) => format!("{name}Of<[{}]>", element()),
            ("Vector", _) => format!("VectorOfAnyRankOf<[{}]>", element()),
            _ => verbatim(term, |part| self.type_constraint(Some(part))),
        }
    }

    fn attribute(self, term: &Term) -> String {
        let (name, argument) = (term.name(), term.arguments().first());
        let element = argument.map(Term::name).unwrap_or_default();
        match (name.as_str(), number(&name), argument) {
            _ if let Some(item) = self.find(term, &[Kind::Attribute]) => format!("Own_{}", class(item)),
            _ if let Some(item) = self.find(term, &[Kind::Enumeration, Kind::Flags]) => {
                format!("Own_{}_Attr", class(item))
            }
            _ if let Term::Alternatives(_) = term => {
                format!("AnyAttrOf<{}>", verbatim(term, |part| self.attribute(part)))
            }
            (_, Some(("i" | "f", _)), _) => format!("{}Attr", name.to_uppercase()),
            (_, Some(("u", width)), _) => format!("UI{width}Attr"),
            ("bool", ..) => "BoolAttr".into(),
            ("usize", ..) => "IndexAttr".into(),
            ("String", ..) => "StrAttr".into(),
            ("Symbol", ..) => "FlatSymbolRefAttr".into(),
            ("Attribute", ..) => "AnyAttr".into(),
            ("Flag", ..) => "UnitAttr".into(),
            ("Elements" | "AffineMap" | "Dictionary", ..) | ("Type", _, None) => format!("{name}Attr"),
            ("Type", ..) => format!("TypeAttrOf<{}>", self.type_constraint(argument)),
            ("FunctionType", ..) => "TypeAttrOf<FunctionType>".into(),
            ("Option", _, Some(inner)) => format!("OptionalAttr<{}>", self.attribute(inner)),
            ("Vec", ..) if matches!(number(&element), Some(("i" | "f", _))) => {
                format!("Dense{}ArrayAttr", element.to_uppercase())
            }
            ("Vec", _, Some(inner)) => {
                format!("TypedArrayAttrBase<{}, {}>", self.attribute(inner), quote(&format!("array of {element}")))
            }
            _ => verbatim(term, |part| self.attribute(part)),
        }
    }

    /// Writes an operation's field, and returns the list in ODS that it belongs to.
    pub fn field(self, field: &Field) -> (&'static str, String) {
        let outer = field.r#type.name();
        let inner =
            field.r#type.arguments().first().filter(|_| outer == "Vec" || outer == "Option").unwrap_or(&field.r#type);
        let (list, variadic, constraint) = match inner.name().as_str() {
            "Value" => ("values", "Variadic", self.type_constraint(inner.arguments().first())),
            "Region" => (
                "regions",
                "VariadicRegion",
                inner
                    .arguments()
                    .first()
                    .map_or("AnyRegion".into(), |blocks| format!("SizedRegion<{}>", self.attribute(blocks))),
            ),
            "Block" => ("successors", "VariadicSuccessor", "AnySuccessor".into()),
            "String" if field.name == "sym_name" => return ("attributes", "SymbolNameAttr".into()),
            _ => {
                let attribute = self.attribute(&field.r#type);
                let default = field
                    .default
                    .as_ref()
                    .map(|value| format!("DefaultValuedAttr<{attribute}, {}>", quote(&cpp_value(value))));
                return ("attributes", default.unwrap_or(attribute));
            }
        };
        let constraint = match outer.as_str() {
            "Vec" => format!("{variadic}<{constraint}>"),
            "Option" => format!("Optional<{constraint}>"),
            _ => constraint,
        };
        (list, constraint)
    }

    /// Writes a parameter of a type or an attribute.
    pub fn parameter(self, field: &Field) -> Result<String> {
        if let ("Type", [constraint]) = (field.r#type.name().as_str(), field.r#type.arguments()) {
            return Ok(self.type_constraint(Some(constraint)));
        }
        if field.r#type.name() == "SelfType" {
            return Ok("AttributeSelfTypeParameter<\"\">".into());
        }
        let cpp_type = quote(&self.cpp_type(&field.r#type)?);
        Ok(field
            .default
            .as_ref()
            .map(|value| format!("DefaultValuedParameter<{cpp_type}, {}>", quote(&cpp_value(value))))
            .unwrap_or(cpp_type))
    }

    fn cpp_type(self, term: &Term) -> Result<String> {
        let name = term.name();
        Ok(match (name.as_str(), number(&name), term.arguments()) {
            _ if let Some(item) = self.find(term, &[Kind::Enumeration, Kind::Flags, Kind::Type, Kind::Attribute]) => {
                format!("::own::{}", class(item))
            }
            (_, Some(("i", width @ (8 | 16 | 32 | 64))), []) => format!("int{width}_t"),
            (_, Some(("u", width @ (8 | 16 | 32 | 64))), []) => format!("uint{width}_t"),
            ("f32", _, []) => "float".into(),
            ("f64", _, []) => "double".into(),
            ("bool" | "Type" | "Attribute", _, []) => name,
            ("String", _, []) => "StringRef".into(),
            ("Vec", _, [element]) => format!("ArrayRef<{}>", self.cpp_type(element)?),
            ("Option", _, [inner]) => format!("optional<{}>", self.cpp_type(inner)?),
            _ => {
                let kinds = "a number, `bool`, `String`, `Type`, `Attribute`, an item of this dialect, or a `Vec` or `Option` of one";
                return Err(Error::new(term.span(), format!("a parameter must be {kinds}")));
            }
        })
    }

    /// Writes a trait, whose arguments may name the dialect's operations or the item's fields.
    pub fn r#trait(self, item: &Item, term: &Term) -> String {
        let name = term.name();
        match name.as_str() {
            "Function" => "FunctionOpInterface, IsolatedFromAbove".into(),
            "Return" => "Terminator, ReturnLike, Pure".into(),
            "Call" => "CallOpInterface".into(),
            "Branch" => "Terminator, BranchOpInterface, Pure".into(),
            "HasParent" | "ParentOneOf" | "SingleBlockImplicitTerminator" => {
                verbatim(term, |part| self.operation(part))
            }
            _ if item.fields.iter().chain(&item.results).any(|field| field.name == name) => quote(&name),
            _ if term.arguments().is_empty() && !matches!(term, Term::List(_)) => self.type_constraint(Some(term)),
            _ => verbatim(term, |part| self.r#trait(item, part)),
        }
    }

    fn operation(self, term: &Term) -> String {
        match self.find(term, &[Kind::Operation]) {
            Some(item) => quote(&class(item)),
            None => verbatim(term, |part| self.operation(part)),
        }
    }
}

fn cpp_value(term: &Term) -> String {
    match term {
        Term::List(elements) => format!("{{{}}}", join(elements, cpp_value)),
        Term::Alternatives(flags) => flags.iter().map(cpp_value).collect::<Vec<_>>().join(" | "),
        _ => verbatim(term, cpp_value),
    }
}
