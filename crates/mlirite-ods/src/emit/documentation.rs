//! Makes ODS prose fit for rustdoc.

use crate::model::Documentation;

/// Returns Markdown in which nothing looks like Rust code, so that rustdoc runs none of it as a test.
pub fn markdown(documentation: &Documentation) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let mut output = format!("{}\n\n", documentation.summary);
    let mut fence = None;
    for line in documentation.description.replace('\t', "    ").replace('\r', "").lines() {
        let text = line.trim();
        let is_fence =
            text.starts_with("```") && !text.trim_start_matches('`').contains('`') || text.starts_with("~~~");
        match (is_fence, fence) {
            (true, None) => {
                fence = Some(indentation(line));
                output += "```text";
            }
            (true, Some(_)) => {
                fence = None;
                output += "```";
            }
            (false, Some(margin)) => output += &line[indentation(line).min(margin)..],
            // Indented prose would be taken for a code block.
            (false, None) => output += text,
        }
        output.push('\n');
    }
    if fence.is_some() {
        output += "```";
    }
    output.trim().into()
}

/// Returns a `doc` attribute. The text is a string literal, so it cannot become code.
pub fn attribute(text: &str) -> String {
    format!("#[doc = {text:?}]")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_never_left_as_rust() {
        let description = "\n    Prose.\n\n        indented\n\n    ```\n    a\n      b\n    ```\n    ```mlir\n    open";
        let documentation = Documentation { summary: "Adds".into(), description: description.into() };
        assert_eq!(
            markdown(&documentation),
            "Adds\n\n\nProse.\n\nindented\n\n```text\na\n  b\n```\n```text\nopen\n```"
        );
    }
}
