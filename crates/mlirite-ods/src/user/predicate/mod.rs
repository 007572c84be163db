//! Translates ODS's predicates, which are C++, into expressions that mlirite evaluates.

mod parse;
mod vocabulary;

pub use parse::integer;
pub use vocabulary::builtin_name;

use super::{
    Reader,
    table::{Constraint, Expression},
};
use crate::{
    Record, names,
    read::{cpp_path, last_segment, one_line},
};

/// Where a predicate stands: what it belongs to, for messages, and the fields that `$name` can mean.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub reader: &'a Reader<'a>,
    pub owner: &'a str,
    pub fields: &'a [String],
}

impl Scope<'_> {
    /// Translates C++ in which `$_self` is the subject.
    pub fn parse(&self, text: &str, subject: &Expression) -> Option<Expression> {
        parse::parse(text, subject, self)
    }

    /// Translates a record's `predicate`. A part that cannot be translated, and has no function supplied, is reported.
    pub fn predicate(&self, record: Record, subject: &Expression) -> Expression {
        let text = record.record("predicate").map_or("true".into(), |predicate| self.expand(predicate));
        let standing_in = || self.parse(&self.stand_in(&one_line(&text)), subject);
        self.parse(&text, subject).or_else(standing_in).expect("a stand-in is always understood")
    }

    /// Reports a name that several fields have.
    pub fn check_names(&self) {
        let is_repeated = |&(index, name): &(usize, &String)| !name.is_empty() && self.fields[..index].contains(name);
        if let Some((_, name)) = self.fields.iter().enumerate().find(is_repeated) {
            self.reader.problem(format!("`{}` has several fields called `{name}`.", self.owner));
        }
    }

    /// Reads a field's constraint.
    pub fn constraint(&self, record: Record) -> Constraint {
        Constraint {
            summary: one_line(record.text("summary")),
            predicate: self.predicate(record, &Expression::SUBJECT),
        }
    }

    /// Reads a trait that is a predicate on a whole operation, type or attribute.
    pub fn condition(&self, record: Record) -> Constraint {
        Constraint { summary: one_line(record.text("summary")), predicate: self.predicate(record, &Expression::WHOLE) }
    }

    /// Puts a predicate's C++ together as TableGen does, with a call in place of each part that Rust must supply.
    fn expand(&self, predicate: Record) -> String {
        let children: Vec<_> = predicate.list("children").map(|child| format!("({})", self.expand(child))).collect();
        let joined = |separator, empty: &str| if children.is_empty() { empty.into() } else { children.join(separator) };
        let text = match predicate.record("kind").map(Record::name) {
            Some("PredCombinerAnd") => joined(" && ", "true"),
            Some("PredCombinerOr") => joined(" || ", "false"),
            Some("PredCombinerNot") => format!("!{}", children.concat()),
            // The replacement may name a variable of an enclosing lambda, so the whole is checked further out.
            Some("PredCombinerSubstLeaves") => {
                let text = children.concat().replace(predicate.text("pattern"), predicate.text("replacement"));
                if predicate.text("replacement").chars().all(char::is_alphanumeric) {
                    return text;
                }
                text
            }
            Some(_) => format!("{}{}{}", predicate.text("prefix"), children.concat(), predicate.text("suffix")),
            None => {
                let text = predicate.text("predExpr");
                text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).unwrap_or(text).into()
            }
        };
        if self.parse(&text, &Expression::SUBJECT).is_some() { text } else { self.stand_in(&one_line(&text)) }
    }

    fn stand_in(&self, text: &str) -> String {
        let is_about_subject = text.contains("$_self");
        let supplied = self.reader.generator.predicates.iter().position(|(cpp, _)| one_line(cpp) == text);
        if let Some(index) = supplied {
            return format!("@Supplied({index}, {})", if is_about_subject { "$_self" } else { "$_op" });
        }
        let parameter = if is_about_subject { "Type`, `Attribute` or `RegionRef" } else { "OperationRef" };
        self.reader.remediable(
            format!("`{}` has the C++ predicate `{text}`, which mlirite cannot evaluate.", self.owner),
            format!(
                "Write a Rust function from `{parameter}` to `bool`, and name it in build.rs with \
                 `.predicate({text:?}, \"crate::your_function\")`."
            ),
        );
        "true".into()
    }
}

impl parse::Names for Scope<'_> {
    fn field(&self, name: &str) -> Option<Expression> {
        self.fields.iter().position(|field| field == name || names::snake(field) == name).map(Expression::Field)
    }

    fn class(&self, class: &str) -> Option<String> {
        let class = cpp_path(class);
        if let Some(test) = vocabulary::class(class.strip_prefix("mlir::").unwrap_or(class)) {
            return Some(test);
        }
        if let Some(definition) = self.reader.definition_of(class) {
            let kind = [definition.text("typeName"), definition.text("attrName")].concat();
            return Some(format!("@Kind($0, {kind:?})"));
        }
        // An enumeration that is kept as an integer has a class of its own.
        let mut enumerations = self.reader.records.instances_of("EnumAttrInfo");
        let enumeration = enumerations.find(|record| record.text("specializedAttrClassName") == last_segment(class))?;
        Some(self.expand(enumeration.record("baseAttrClass")?.record("predicate")?).replace("$_self", "$0"))
    }

    fn getter(&self, class: &str, method: &str) -> Option<usize> {
        let definition = self.reader.parametrics[self.reader.own_parametric(class)?];
        let name = names::snake(method.strip_prefix("get")?);
        definition.arguments("parameters").position(|(_, parameter)| names::snake(parameter) == name)
    }

    fn supplied(&self, index: usize) -> Option<String> {
        let (_, function) = self.reader.generator.predicates.get(index)?;
        Some(format!("Supplied(|subject| subject.satisfies({function}))"))
    }
}
