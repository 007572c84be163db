//! Turns `assemblyFormat` into the elements that mlirite prints and parses, and checks that nothing is lost in them.

use super::{
    derivation::Derivations,
    predicate::Scope,
    table::{Code, Element, Rule, Slice, Syntax},
    traits::{is_operand, is_result},
};
use crate::{
    Record,
    format::{self, Fault, Fields},
    model::{Arity, AttributeKind, Operation, Role},
};

/// Returns an operation's syntax, and spells in full the fields that it qualifies.
pub fn of_operation(
    scope: Scope,
    operation: &Operation,
    record: Record,
    rules: &mut [Rule],
    derivations: &Derivations,
) -> Syntax {
    let result = match record.text("assemblyFormat").trim() {
        "" if operation.has_trait("FunctionOpInterface") => Ok(Syntax::FunctionLike),
        "" if record.flag("hasCustomAssemblyFormat") => Err(Fault::Unsupported("it is written in C++".into())),
        "" => Ok(Syntax::Generic),
        text => operation_format(operation, text, rules, derivations),
    };
    report(scope, result).unwrap_or(Syntax::Generic)
}

fn report<T>(Scope { reader, owner, .. }: Scope, result: Result<T, Fault>) -> Option<T> {
    let fault = |fault| match fault {
        Fault::Unsupported(cause) => {
            reader.warn(format!("`{owner}` gets the default syntax in place of its own, since {cause}."))
        }
        Fault::Invalid(cause) => reader.problem(format!("`{owner}` has a wrong format: {cause}.")),
    };
    result.map_err(fault).ok()
}

/// How often a format mentions each field, and each field's type.
type Counts = Vec<(usize, usize)>;

fn read(text: &str, fields: &dyn Fields, rules: &mut [Rule]) -> Result<(Vec<Element>, Counts), Fault> {
    let (mut elements, qualified) = format::parse(text, fields)?;
    for slot in qualified {
        if rules[slot].spelling.0.contains("Stripped") {
            rules[slot].spelling = Code(
                if rules[slot].spelling.0.contains("Separated") {
                    "Spelling::Separated(&Spelling::Full)"
                } else {
                    "Spelling::Full"
                }
                .into(),
            );
        }
    }
    let mut counts = vec![(0, 0); rules.len()];
    visit(&mut elements, &mut |element| match element {
        Element::Items(slots) | Element::Pairs(slots) => slots.0.iter().for_each(|&slot| counts[slot].0 += 1),
        Element::Flag(slot) => counts[*slot].0 += 1,
        Element::Types(slots) => slots.0.iter().for_each(|&slot| counts[slot].1 += 1),
        Element::Signature(inputs, outputs) => inputs.0.iter().chain(&outputs.0).for_each(|&slot| counts[slot].1 += 1),
        _ => {}
    });
    match counts.iter().position(|&(items, types)| items > 1 || types > 1) {
        Some(slot) => Err(Fault::Invalid(format!("`${}` comes twice", rules[slot].name))),
        None => Ok((elements, counts)),
    }
}

fn visit(elements: &mut [Element], visitor: &mut dyn FnMut(&mut Element)) {
    for element in elements {
        visitor(element);
        if let Element::Group { first, second, .. } = element {
            visit(&mut first.0, visitor);
            visit(&mut second.0, visitor);
        }
    }
}

fn operation_format(
    operation: &Operation,
    text: &str,
    rules: &mut [Rule],
    derivations: &Derivations,
) -> Result<Syntax, Fault> {
    let (mut elements, counts) = read(text, operation, rules)?;
    let mut known: Vec<_> =
        operation.fields.iter().zip(&counts).map(|(field, &(_, types))| types > 0 || !has_type(&field.role)).collect();
    let steps = derivations.solve(&mut known);
    for (slot, (field, &(items, types))) in operation.fields.iter().zip(&counts).enumerate() {
        let name = &rules[slot].name;
        let invalid = |cause: &str| Err(Fault::Invalid(format!("`${name}` {cause}")));
        match field.role {
            _ if matches!(field.arity, Arity::Nested(_)) => {
                return Err(Fault::Unsupported(format!("`${name}` is a list of lists")));
            }
            Role::Region
                if field.arity == Arity::Variadic
                    && operation.fields.get(slot + 1).is_some_and(|next| next.role == Role::Region) =>
            {
                return invalid("is a list of regions, so it must be the last region");
            }
            _ if types > 0 && !has_type(&field.role) => return invalid("has no type"),
            Role::Result(_) if items > 0 => return invalid("is a result, of which only the type can be written"),
            _ if !known[slot] && derivations.may_have_more => {
                return Err(Fault::Unsupported(format!("the parser cannot infer the type of `${name}`")));
            }
            _ if !known[slot] => return invalid("needs its type written"),
            Role::Operand(_) | Role::Region | Role::Successor if items == 0 => return invalid("is left out"),
            _ => {}
        }
    }
    let (mut dictionaries, mut fault) = (0, None);
    let is_ambiguous = |slots: &Slice<usize>, wanted: fn(&Role) -> bool| {
        slots
            .0
            .iter()
            .map(|&slot| &operation.fields[slot])
            .filter(|field| field.arity != Arity::One && wanted(&field.role))
            .count()
            > 1
    };
    visit(&mut elements, &mut |element| match element {
        Element::Dictionary { elided, .. } => {
            *elided = (0..counts.len())
                .filter(|&slot| counts[slot].0 > 0 && matches!(operation.fields[slot].role, Role::Attribute(_)))
                .collect();
            dictionaries += 1;
        }
        Element::Items(slots) if is_ambiguous(slots, is_operand) => fault = Some("`operands` spans several lists"),
        Element::Types(slots) | Element::Signature(_, slots) if is_ambiguous(slots, is_result) => {
            fault = Some("`results` spans several lists")
        }
        Element::Pairs(_) => fault = Some("it has `struct`"),
        _ => {}
    });
    match fault.or(is_colon_taken(operation, rules, &mut elements)
        .then_some("a colon follows an attribute that could have a type"))
    {
        _ if dictionaries != 1 => Err(Fault::Invalid("it needs one `attr-dict`".into())),
        Some(cause) => Err(Fault::Unsupported(cause.into())),
        None => Ok(Syntax::Format(Slice(elements), steps)),
    }
}

/// Tells whether MLIR's parser of attributes would take a colon that the format means for something else.
fn is_colon_taken(operation: &Operation, rules: &[Rule], elements: &mut [Element]) -> bool {
    let (mut is_open, mut is_taken) = (false, false);
    visit(elements, &mut |element| match element {
        Element::Space | Element::Newline | Element::Dictionary { .. } | Element::Group { .. } => {}
        Element::Items(Slice(slots)) if let [slot] = slots[..] => {
            let kinds = matches!(
                operation.fields[slot].role,
                Role::Attribute(AttributeKind::Any(_) | AttributeKind::Enumeration { .. })
            );
            is_open = kinds && rules[slot].spelling.0.ends_with("Full");
        }
        _ => is_taken |= std::mem::take(&mut is_open) && *element == Element::Literal(":".into()),
    });
    is_taken
}

fn has_type(role: &Role) -> bool {
    is_operand(role) || is_result(role)
}

impl Fields for Operation {
    fn slots(&self, word: &str) -> Option<Vec<usize>> {
        let wanted = match word {
            "operands" => is_operand,
            "results" => is_result,
            "regions" => |role: &Role| *role == Role::Region,
            "successors" => |role: &Role| *role == Role::Successor,
            _ => return Some(vec![self.slot(word.strip_prefix('$').filter(|name| !name.is_empty())?)?]),
        };
        Some((0..self.fields.len()).filter(|&slot| wanted(&self.fields[slot].role)).collect())
    }

    fn is_flag(&self, slot: usize) -> bool {
        self.fields[slot].role == Role::Attribute(AttributeKind::Unit)
    }
}

/// The parameters of a type or attribute, less an attribute's own type, which MLIR writes after it.
struct Parameters<'a> {
    names: &'a [String],
    written: Vec<usize>,
    listed: String,
}

impl Fields for Parameters<'_> {
    fn slots(&self, word: &str) -> Option<Vec<usize>> {
        let is_named = |slot: &&usize| word.strip_prefix('$') == Some(&self.names[**slot]);
        if word == "params" { Some(self.written.clone()) } else { Some(vec![*self.written.iter().find(is_named)?]) }
    }

    fn parameters(&self) -> Option<&str> {
        Some(&self.listed)
    }
}

/// Returns the format of a type or attribute, and spells in full the parameters that it qualifies.
pub fn of_parametric(scope: Scope, record: Record, rules: &mut [Rule], self_type: Option<usize>) -> Slice<Element> {
    let written: Vec<_> = (0..rules.len()).filter(|&slot| Some(slot) != self_type).collect();
    let can_be_absent = |rule: &Rule| rule.is_optional || rule.default.is_some();
    let mut listed = String::new();
    for (position, rule) in written.iter().map(|&slot| &rules[slot]).enumerate() {
        // Only the last parameter can be a bare list.
        let is_bracketed = rule.spelling.0.contains("Separated") && position + 1 < written.len();
        let (name, comma) = (&rule.name, if position == 0 { "" } else { "`,`" });
        let (open, close) = if is_bracketed { ("`[`", "`]`") } else { ("", "") };
        let is_skipped = can_be_absent(rule) && position + 1 == written.len();
        listed +=
            &if is_skipped { format!(" ({comma} ${name}^)?") } else { format!(" {comma} {open} ${name} {close}") };
    }
    let default = match written.iter().any(|&slot| can_be_absent(&rules[slot])) {
        _ if written.is_empty() => "",
        true => "`<` struct(params) `>`",
        false => "`<` params `>`",
    };
    let fields = Parameters { names: scope.fields, written, listed };
    let mut attempt = |text: &str| {
        let (mut elements, counts) = read(text, &fields, rules)?;
        let mut is_for_operations = false;
        visit(&mut elements, &mut |element| {
            is_for_operations |=
                matches!(element, Element::Dictionary { .. } | Element::Types(_) | Element::Signature(..));
        });
        match fields.written.iter().find(|&&slot| counts[slot].0 == 0) {
            _ if is_for_operations => Err(Fault::Invalid("it has a directive that is only for operations".into())),
            Some(&slot) => Err(Fault::Invalid(format!("`${}` is left out", scope.fields[slot]))),
            None => Ok(Slice(elements)),
        }
    };
    let result = match record.text("assemblyFormat").trim() {
        "" if record.flag("hasCustomAssemblyFormat") => Err(Fault::Unsupported("it is written in C++".into())),
        "" => attempt(default),
        text => attempt(text),
    };
    report(scope, result).or_else(|| attempt(default).ok()).unwrap_or(Slice(Vec::new()))
}
