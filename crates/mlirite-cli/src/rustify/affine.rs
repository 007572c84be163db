//! Affine maps and integer sets. MLIR simplifies an expression as it is built, so each is checked by building it.

use super::{format, writer::Writer};
use mlirite::ir::{AffineConstraint, AffineExpression, AffineKind, AffineMap, AffineOperator, IntegerSet};
use std::collections::HashSet;

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    Product,
    Negation,
    Atom,
}

impl<'c> Writer<'c> {
    /// Returns the variable that holds a map.
    pub fn map(&mut self, map: AffineMap<'c>) -> String {
        self.constant(map.into(), "map", |writer| {
            let (name, dimensions) = (writer.ir("AffineMap"), map.dimension_count());
            let projection = map.as_projection().filter(|_| map.symbol_count() == 0);
            match (projection, constant(map)) {
                (Some(chosen), _) if chosen.iter().copied().eq(0..dimensions) => {
                    format!("{name}::identity(context, {dimensions})")
                }
                (Some(chosen), _) => format!("{name}::projection(context, {dimensions}, {chosen:?})"),
                (_, Some(value)) => format!("{name}::constant(context, {value})"),
                _ => {
                    let mut terms = Terms::default();
                    let results =
                        map.results().into_iter().map(|result| terms.write(result, Precedence::Sum)).collect();
                    terms.finish(writer, name, (dimensions, map.symbol_count()), results, &map.to_string())
                }
            }
        })
    }

    /// Returns the variable that holds a set.
    pub fn set(&mut self, set: IntegerSet<'c>) -> String {
        self.constant(set.into(), "set", |writer| {
            let (name, mut terms) = (writer.ir("IntegerSet"), Terms::default());
            let constraint = |constraint| match constraint {
                AffineConstraint::Zero(left) => Some(terms.write(left, Precedence::Atom)? + ".equals(0)"),
                AffineConstraint::NonNegative(left) => Some(terms.write(left, Precedence::Atom)? + ".at_least(0)"),
            };
            let constraints = set.constraints().into_iter().map(constraint).collect();
            terms.finish(writer, name, (set.dimension_count(), set.symbol_count()), constraints, &set.to_string())
        })
    }
}

/// Returns the number that a map of nothing gives.
pub fn constant(map: AffineMap) -> Option<i64> {
    let [result] = map.results()[..] else { return None };
    result.as_constant().filter(|_| map.dimension_count() + map.symbol_count() == 0)
}

/// What the expressions of one closure mention.
#[derive(Default)]
struct Terms {
    variables: HashSet<String>,
    has_constant: bool,
}

impl Terms {
    /// Writes the call that makes a map or a set from a closure, or else from its text.
    fn finish(
        self,
        writer: &mut Writer,
        name: &str,
        inputs: (usize, usize),
        results: Option<Vec<String>>,
        text: &str,
    ) -> String {
        let Some(results) = results else { return format!("{name}::parse(context, {})?", format::string(text)) };
        if self.has_constant {
            writer.ir("AffineExpression");
        }
        let pattern = |letter: char, count| {
            let variables = (0..count).map(|position| format!("{letter}{position}"));
            format::array(
                variables.map(|variable| if self.variables.contains(&variable) { variable } else { "_".into() }),
            )
        };
        format!(
            "{name}::from_fn(context, |{}, {}| {})",
            pattern('d', inputs.0),
            pattern('s', inputs.1),
            format::list(results)
        )
    }

    /// Writes an expression that holds together at least so tightly, unless Rust's operators would give another.
    fn write(&mut self, expression: AffineExpression, wanted: Precedence) -> Option<String> {
        let (code, precedence) = match expression.kind() {
            AffineKind::Dimension(position) => (self.variable('d', position), Precedence::Atom),
            AffineKind::Symbol(position) => (self.variable('s', position), Precedence::Atom),
            AffineKind::Constant(value) => {
                self.has_constant = true;
                (format!("AffineExpression::constant(context, {value})"), Precedence::Atom)
            }
            AffineKind::Binary(operator, left, right) => {
                left.binary(operator, right).ok().filter(|&built| built == expression)?;
                self.binary(operator, left, right)?
            }
        };
        Some(if precedence < wanted { format!("({code})") } else { code })
    }

    fn binary<'c>(
        &mut self,
        operator: AffineOperator,
        left: AffineExpression<'c>,
        right: AffineExpression<'c>,
    ) -> Option<(String, Precedence)> {
        use Precedence::{Atom, Negation, Product, Sum};
        Some(match operator {
            AffineOperator::Add => {
                let (sign, right) = subtrahend(right).map_or(('+', right), |subtrahend| ('-', subtrahend));
                (format!("{} {sign} {}", self.write(left, Sum)?, self.operand(right, Product)?), Sum)
            }
            AffineOperator::Mul if right.as_constant() == Some(-1) => {
                (format!("-{}", self.write(left, Atom)?), Negation)
            }
            AffineOperator::Mul => {
                (format!("{} * {}", self.write(left, Product)?, self.operand(right, Negation)?), Product)
            }
            AffineOperator::Mod => {
                (format!("{} % {}", self.write(left, Product)?, self.operand(right, Negation)?), Product)
            }
            AffineOperator::FloorDiv => {
                (format!("{}.floor_div({})", self.write(left, Atom)?, self.operand(right, Sum)?), Atom)
            }
            AffineOperator::CeilDiv => {
                (format!("{}.ceil_div({})", self.write(left, Atom)?, self.operand(right, Sum)?), Atom)
            }
        })
    }

    /// Writes a right operand, for which a plain number will do.
    fn operand(&mut self, expression: AffineExpression, wanted: Precedence) -> Option<String> {
        expression.as_constant().map(|value| value.to_string()).or_else(|| self.write(expression, wanted))
    }

    fn variable(&mut self, letter: char, position: usize) -> String {
        let name = format!("{letter}{position}");
        self.variables.insert(name.clone());
        name
    }
}

/// Returns what to subtract in order to add a negative term.
fn subtrahend(term: AffineExpression) -> Option<AffineExpression> {
    let factor = if let AffineKind::Binary(AffineOperator::Mul, _, factor) = term.kind() { factor } else { term };
    factor.as_constant().filter(|&factor| factor < 0 && factor != i64::MIN)?;
    let opposite = term.binary(AffineOperator::Mul, -1).ok()?;
    (opposite.binary(AffineOperator::Mul, -1).ok()? == term).then_some(opposite)
}
