//! Parses the assembly format of a type or an attribute.

use super::parameter::{OWN_TYPE, Parameter};

/// An element of a format, as in `mlirite::dialect::parametric`.
#[derive(Clone, Debug)]
pub enum Step {
    Literal(String),
    Parameter(usize),
    Struct(Vec<usize>),
    Choice(Vec<Step>, Vec<Step>),
}

/// Gives `None` if the format calls C++.
pub fn parse(text: &str, parameters: &mut [Parameter]) -> Option<Vec<Step>> {
    let mut parser = Parser { rest: text, parameters };
    let (steps, _) = parser.steps()?;
    let is_printed = |parameter: &Parameter| parameter.spelling != OWN_TYPE;
    let is_whole = parser.rest.is_empty() && (!steps.is_empty() || !parser.parameters.iter().any(is_printed));
    is_whole.then_some(steps)
}

struct Parser<'a> {
    rest: &'a str,
    parameters: &'a mut [Parameter],
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        self.eat(token).then_some(())
    }

    /// Reads as far as it can, and also tells whether there was an anchor.
    fn steps(&mut self) -> Option<(Vec<Step>, bool)> {
        let (mut steps, mut has_anchor) = (Vec::new(), false);
        loop {
            if self.eat("`") {
                let literal;
                (literal, self.rest) = self.rest.split_once('`')?;
                steps.extend((!["", "\\n"].contains(&literal.trim())).then(|| Step::Literal(literal.into())));
            } else if self.eat("^") {
                has_anchor = true;
            } else if self.eat("(") {
                steps.push(self.choice()?);
            } else if self.eat("struct(") {
                steps.push(Step::Struct(self.arguments()?));
            } else if self.eat("qualified(") {
                steps.extend(self.arguments()?.into_iter().map(Step::Parameter));
            } else if self.eat("sizes(") {
                let slot = *self.arguments()?.first()?;
                self.parameters[slot].spelling = "Sizes".into();
                steps.push(Step::Parameter(slot));
            } else if let Some(slots) = self.parameters() {
                // MLIR leaves out the commas of those that are absent, which a `Choice` cannot say.
                if slots.len() > 1 && slots.iter().any(|&slot| self.parameters[slot].is_optional) {
                    return None;
                }
                steps.extend(
                    slots.into_iter().flat_map(|slot| [Step::Literal(",".into()), Step::Parameter(slot)]).skip(1),
                );
            } else {
                return Some((steps, has_anchor));
            }
        }
    }

    /// Reads the rest of `(…)?` or `(…):(…)?`.
    fn choice(&mut self) -> Option<Step> {
        let (first, is_anchored) = self.steps()?;
        self.expect(")")?;
        let mut second = Vec::new();
        if self.eat(":") {
            self.expect("(")?;
            (second, _) = self.steps()?;
            self.expect(")")?;
        }
        self.expect("?")?;
        Some(if is_anchored { Step::Choice(first, second) } else { Step::Choice(second, first) })
    }

    fn arguments(&mut self) -> Option<Vec<usize>> {
        let mut slots = self.parameters()?;
        while self.eat(",") {
            slots.extend(self.parameters()?);
        }
        self.expect(")").map(|()| slots)
    }

    /// Reads `$name` or `params`.
    fn parameters(&mut self) -> Option<Vec<usize>> {
        if self.eat("params") {
            return Some(
                (0..self.parameters.len()).filter(|&slot| self.parameters[slot].spelling != OWN_TYPE).collect(),
            );
        }
        self.expect("$")?;
        let length =
            self.rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(self.rest.len());
        let slot = self.parameters.iter().position(|parameter| parameter.name == self.rest[..length])?;
        self.rest = &self.rest[length..];
        Some(vec![slot])
    }
}
