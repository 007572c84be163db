//! Prints by a format. What is printed has been verified.

use crate::{
    define::{
        table::{Element, Operation, Parametric, Rule, Spelling, Syntax},
        term::{self, Term},
    },
    definition::EnumerationDefinition,
    ir::write_case,
    raw::{
        self,
        define::{self as native, Printer},
    },
};

/// What is being printed.
struct Printing<'a> {
    dialect: raw::Dialect,
    printer: Printer,
    rules: &'a [Rule],
    items: &'a dyn Fn(usize) -> Vec<Term>,
    operation: Option<(&'a Operation, raw::Operation)>,
}

impl Operation {
    pub(crate) fn print(&self, dialect: raw::Dialect, printer: Printer, operation: raw::Operation) {
        let Syntax::Format(format, _) = self.syntax else { return printer.function(operation) };
        let items = |slot| self.items(operation, slot);
        Printing { dialect, printer, rules: self.rules, items: &items, operation: Some((self, operation)) }
            .elements(format);
    }
}

impl Parametric {
    pub(crate) fn print(&self, dialect: raw::Dialect, printer: Printer, instance: raw::Attribute) {
        printer.text(self.mnemonic());
        self.print_format(dialect, printer, instance, self.format);
    }

    pub(super) fn mnemonic(&self) -> &'static str {
        self.name.split_once('.').unwrap_or_default().1
    }

    fn print_format(&self, dialect: raw::Dialect, printer: Printer, instance: raw::Attribute, format: &[Element]) {
        let items = |slot| native::parameter(instance, slot).map(Term::Attribute).into_iter().collect();
        Printing { dialect, printer, rules: self.rules, items: &items, operation: None }.elements(format);
    }
}

impl Printing<'_> {
    fn elements(&self, elements: &[Element]) {
        let printer = self.printer;
        for element in elements {
            match *element {
                Element::Literal(text) => printer.text(text),
                Element::Space => printer.text(" "),
                Element::Newline => printer.newline(),
                Element::Flag(_) => {}
                Element::Items(slots) => self.separated(self.all(slots), |(slot, item)| self.item(slot, item)),
                Element::Types(slots) => self.separated(self.types(slots), |r#type| match slots {
                    &[slot] => self.attribute(&self.rules[slot].spelling, raw::Attribute::of_type(r#type)),
                    _ => printer.r#type(r#type),
                }),
                Element::Signature(inputs, results) => {
                    printer.r#type(raw::Type::function(
                        native::context_of_dialect(self.dialect),
                        &self.types(inputs),
                        &self.types(results),
                    ));
                }
                Element::Pairs(slots) => {
                    self.separated(self.all(slots).filter(|&(slot, _)| !self.is_default(slot)), |(slot, item)| {
                        let is_list = matches!(self.rules[slot].spelling, Spelling::Separated(_));
                        printer.text(self.rules[slot].name);
                        printer.text(if is_list { " = [" } else { " = " });
                        self.item(slot, item);
                        printer.text(if is_list { "]" } else { "" });
                    })
                }
                Element::Dictionary { has_keyword, elided } => self.dictionary(has_keyword, elided),
                Element::Group { anchor, is_inverted, first, second } => {
                    let is_present = self.all(anchor).any(|(slot, item)| match item {
                        Term::Region(operation, index) => operation.region(index).first_block().is_some(),
                        _ => !self.is_default(slot),
                    });
                    self.elements(if is_present != is_inverted { first } else { second });
                }
            }
        }
    }

    fn all<'s>(&'s self, slots: &'s [usize]) -> impl Iterator<Item = (usize, Term)> + 's {
        slots.iter().flat_map(|&slot| (self.items)(slot).into_iter().map(move |item| (slot, item)))
    }

    fn types(&self, slots: &[usize]) -> Vec<raw::Type> {
        self.all(slots)
            .filter_map(|(_, item)| if let Term::Value(value) = item { Some(value.get_type()) } else { None })
            .collect()
    }

    fn is_default(&self, slot: usize) -> bool {
        let default = self.rules[slot].default.and_then(|index| native::constant(self.dialect, index));
        default.is_some_and(|default| (self.items)(slot) == [Term::Attribute(default)])
    }

    fn separated<T>(&self, items: impl IntoIterator<Item = T>, print: impl Fn(T)) {
        for (index, item) in items.into_iter().enumerate() {
            self.printer.text(if index == 0 { "" } else { ", " });
            print(item);
        }
    }

    fn item(&self, slot: usize, item: Term) {
        match item {
            Term::Attribute(attribute) => self.attribute(&self.rules[slot].spelling, attribute),
            Term::Value(value) => self.printer.operand(value),
            Term::Block(block) => self.printer.successor(block),
            Term::Region(operation, index) => self.region(operation.region(index)),
            _ => {}
        }
    }

    /// Leaves out what the parser puts back: an empty block, and a terminator that has nothing to say.
    fn region(&self, region: raw::Region) {
        let Some((kind, _)) = self.operation else { return };
        let is_bare = |last: raw::Operation| {
            last.operand_count() + last.result_count() + last.region_count() + last.discardable().dictionary_length()
                == 0
                && last.properties().is_none()
        };
        let last = region.first_block().and_then(raw::Block::last_operation);
        self.printer.region(
            region,
            kind.definition.terminator.is_none() || !last.is_some_and(is_bare),
            !kind.has("SingleBlock"),
        );
    }

    fn dictionary(&self, has_keyword: bool, elided: &[usize]) {
        let Some((kind, operation)) = self.operation else { return };
        let slots = kind.definition.attribute_slots().filter(|slot| elided.contains(slot) || self.is_default(*slot));
        let segments = kind.definition.groups.iter().filter_map(|group| group.segments);
        self.printer.dictionary(
            operation,
            has_keyword,
            &slots.map(|slot| self.rules[slot].name).chain(segments).collect::<Vec<_>>(),
        );
    }

    fn attribute(&self, spelling: &Spelling, attribute: raw::Attribute) {
        let (printer, elements) = (self.printer, || Term::Attribute(attribute).elements().unwrap_or_default());
        match *spelling {
            Spelling::Untyped(_) => printer.attribute(attribute, false),
            Spelling::SymbolName if attribute.is_string() => printer.symbol_name(attribute.string_bytes()),
            Spelling::Case(definition) if let Some(number) = term::unsigned(attribute) => {
                self.case(definition, number as u64)
            }
            Spelling::Stripped(kind) if native::parametric_of(attribute).is_some_and(|own| std::ptr::eq(own, kind)) => {
                let format = if let [Element::Space, rest @ ..] = kind.format { rest } else { kind.format };
                kind.print_format(self.dialect, printer, attribute, format);
            }
            Spelling::Separated(spelling) => self.separated(elements(), |element| {
                if let Term::Attribute(element) = element {
                    self.attribute(spelling, element);
                }
            }),
            Spelling::DenseArray(_) => {
                printer.text(&format!("{:?}", elements().iter().filter_map(Term::number).collect::<Vec<_>>()))
            }
            _ => printer.attribute(attribute, true),
        }
    }

    fn case(&self, definition: &EnumerationDefinition, number: u64) {
        let mut text = String::new();
        write_case(definition, number, &mut text).expect("a string accepts any text");
        let separator = definition.separator.unwrap_or("\0");
        for (index, keyword) in text.split(separator).enumerate() {
            self.printer.text(if index == 0 { "" } else { separator });
            self.printer.keyword_or_string(keyword);
        }
    }
}
