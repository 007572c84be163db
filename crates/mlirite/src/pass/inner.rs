//! Pipelines that are the values of options, and so are read and run by MLIR alone.

use super::{
    Registry,
    definition::Kind,
    step::{self, Action},
    text::{self, Element},
};
use crate::{Error, Result};

pub use super::invocation::Encoded as Inner;

/// Checks a pipeline for whichever operation its pass runs on.
pub fn on_any(text: &str) -> Result<Inner> {
    check(step::ANY, text)
}

/// Checks a pipeline for each function.
pub fn on_function(text: &str) -> Result<Inner> {
    check("func.func", text)
}

/// Checks a pipeline that names its operation, as in `func.func(cse)`.
pub fn anchored(text: &str) -> Result<Inner> {
    let [Element::Nest(anchor, pipeline)] = text::elements(text)?[..] else {
        return Err(Error::new(format!("`{text}` does not name its operation, as `func.func(cse)` does")));
    };
    let inner = check(anchor, pipeline)?;
    Ok(Inner { text: format!("{anchor}({})", inner.text), ..inner })
}

fn check(root: &str, text: &str) -> Result<Inner> {
    let mut steps = Registry::new().elements(&text::elements(text)?)?.steps;
    let (mut unchecked, mut texts) = (None, Vec::new());
    for step in &mut steps {
        step.path = step.place(root)?;
        let Action::Native(invocation) = &step.action else { unreachable!("the registry has only upstream passes") };
        // MLIR's parser counts braces even in quotation marks, so text with one could end the pass and start another.
        let mut plain = invocation.options().filter(|(option, _)| matches!(option.kind, Kind::Name | Kind::Text));
        if let Some(value) = plain.find_map(|(_, values)| values.iter().find(|value| value.contains(['{', '}']))) {
            return Err(Error::new(format!("MLIR cannot take the brace in {value:?} here")));
        }
        let (name, options) = (invocation.definition.name, invocation.encode()?);
        unchecked = unchecked.or(options.unchecked);
        texts.push(if options.text.is_empty() { name.into() } else { format!("{name}{{{}}}", options.text) });
    }
    Ok(Inner { text: step::join(steps.iter().map(|step| step.path.as_slice()).zip(texts)), unchecked })
}
