//! Evaluates predicates, and the derivations of types.

use super::{
    hooks::Subject,
    table::{Constraint, Expression, Function},
    term::{self, Term},
};
use crate::{
    Context,
    raw::{self, define as native},
};

/// What an expression can refer to.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub dialect: raw::Dialect,
    pub whole: &'a Term,
    pub fields: &'a dyn Fn(usize) -> Option<Term>,
    /// The context, if we are outside MLIR and so may call users' functions.
    pub context: Option<&'a Context>,
}

/// A variable, its value, and the variables that were bound before it.
struct Binding<'a>(usize, &'a Term, Option<&'a Binding<'a>>);

impl Scope<'_> {
    /// Tells whether a constraint may hold for a subject.
    pub fn admits(self, constraint: &Constraint, subject: &Term) -> bool {
        let value = self.evaluate_in(&constraint.predicate, &Binding(0, subject, Some(&Binding(1, self.whole, None))));
        value.is_some_and(|value| value.truth() != Some(false))
    }

    /// Checks the conditions on the whole operation, type or attribute.
    pub fn check_conditions(self, conditions: &[Constraint]) -> Result<(), String> {
        let violated = conditions.iter().find(|condition| !self.admits(condition, self.whole));
        violated.map_or(Ok(()), |condition| Err(format!("failed to verify that {}", condition.summary)))
    }

    pub fn evaluate(self, expression: &Expression) -> Option<Term> {
        self.evaluate_in(expression, &Binding(1, self.whole, None))
    }

    fn evaluate_in(self, expression: &Expression, bindings: &Binding) -> Option<Term> {
        let (function, arguments) = match *expression {
            Expression::Integer(number) => return Some(Term::Integer(number.into())),
            Expression::Text(text) => return Some(Term::Text(text)),
            Expression::Field(slot) => return (self.fields)(slot),
            Expression::Constant(index) => return native::constant(self.dialect, index).map(Term::Attribute),
            Expression::Variable(variable) => {
                return Some(
                    std::iter::successors(Some(bindings), |binding| binding.2)
                        .find(|binding| binding.0 == variable)?
                        .1
                        .clone(),
                );
            }
            Expression::Apply(ref function, arguments) => (function, arguments),
        };
        let each = arguments.iter().map(|argument| self.evaluate_in(argument, bindings));
        let with = |variable, value: &Term, body| self.evaluate_in(body, &Binding(variable, value, Some(bindings)));
        match (function, arguments) {
            (Function::And, _) => decide(each, false),
            (Function::Or, _) => decide(each, true),
            (&Function::Let(variable), [value, body]) => with(variable, &self.evaluate_in(value, bindings)?, body),
            (&Function::All(variable), [list, body]) => match self.evaluate_in(list, bindings)? {
                Term::Absent | Term::Unknown => Some(Term::Unknown),
                list => decide(list.elements()?.iter().map(|element| with(variable, element, body)), false),
            },
            (&Function::Supplied(test), [subject]) => {
                Some(match (self.context, self.evaluate_in(subject, bindings)?) {
                    (None, _) | (_, Term::Absent | Term::Unknown) => Term::Unknown,
                    (Some(context), subject) => Subject::ask(context, subject, test).into(),
                })
            }
            _ => term::apply(native::context_of_dialect(self.dialect), function, each.collect::<Option<_>>()?),
        }
    }
}

/// Gives `decisive` as soon as a value is that, as `&&` and `||` do. An ill-formed value counts as false.
fn decide(values: impl Iterator<Item = Option<Term>>, decisive: bool) -> Option<Term> {
    let mut outcome = Term::from(!decisive);
    for value in values {
        match value.map_or(Some(false), |value| value.truth()) {
            Some(truth) if truth == decisive => return Some(decisive.into()),
            Some(_) => {}
            None => outcome = Term::Unknown,
        }
    }
    Some(outcome)
}

impl Expression {
    /// Tells whether it calls a user's function.
    pub(super) fn is_supplied(&self) -> bool {
        matches!(self, Self::Apply(function, arguments)
            if matches!(function, Function::Supplied(_)) || arguments.iter().any(Self::is_supplied))
    }
}
