//! Turns the assembly format of a type or an attribute into the steps that write it.

use super::parameter::{OWN_TYPE, Parameter};
use crate::{
    format::{self, Element, Fields},
    source::Slice,
};

/// An element of a format, as in `mlirite::dialect::parametric`.
#[derive(Clone, Debug)]
pub enum Step {
    Literal(String),
    Parameter(usize),
    Struct(Vec<usize>),
    Choice(Vec<Step>, Vec<Step>),
}

/// Gives `None` if the format calls C++.
pub fn steps(text: &str, parameters: &[Parameter]) -> Option<Vec<Step>> {
    let written: Vec<_> = (0..parameters.len()).filter(|&slot| parameters[slot].spelling != OWN_TYPE).collect();
    let fields = Parameters { parameters, written };
    let steps = fields.steps(&format::parse(text, &fields).ok()?.0)?;
    (!steps.is_empty() || fields.written.is_empty()).then_some(steps)
}

struct Parameters<'a> {
    parameters: &'a [Parameter],
    written: Vec<usize>,
}

impl Fields for Parameters<'_> {
    fn slots(&self, word: &str) -> Option<Vec<usize>> {
        if word == "params" {
            return Some(self.written.clone());
        }
        let name = word.strip_prefix('$')?;
        Some(vec![self.parameters.iter().position(|parameter| parameter.name == name)?])
    }
}

impl Parameters<'_> {
    fn steps(&self, elements: &[Element]) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        for element in elements {
            match element {
                Element::Space | Element::Newline => {}
                Element::Literal(text) => steps.push(Step::Literal(text.clone())),
                Element::Pairs(Slice(slots)) => steps.push(Step::Struct(slots.clone())),
                // MLIR leaves out the commas of those that are absent, which a `Choice` cannot say.
                Element::Items(Slice(slots))
                    if slots.len() <= 1 || !slots.iter().any(|&slot| self.parameters[slot].is_optional) =>
                {
                    for (position, &slot) in slots.iter().enumerate() {
                        if position > 0 {
                            steps.push(Step::Literal(",".into()));
                        }
                        steps.push(Step::Parameter(slot));
                    }
                }
                Element::Group { is_inverted, first, second, .. } => {
                    let (given, otherwise) = if *is_inverted { (second, first) } else { (first, second) };
                    steps.push(Step::Choice(self.steps(&given.0)?, self.steps(&otherwise.0)?));
                }
                _ => return None,
            }
        }
        Some(steps)
    }
}
