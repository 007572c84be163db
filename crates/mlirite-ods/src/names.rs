//! Rust names for what ODS names.

use heck::{ToShoutySnakeCase, ToSnakeCase};
use std::collections::HashSet;

const KEYWORDS: &[&str] = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro",
    "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "self", "static", "struct", "super",
    "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// Returns the name of a function or a field: `valueToStore` gives `value_to_store`, and `in` gives `in_`.
pub fn snake(name: &str) -> String {
    identifier(ascii(name).to_snake_case())
}

/// Returns the name of a constant.
pub fn constant(name: &str) -> String {
    identifier(ascii(name).to_shouty_snake_case())
}

/// Returns the name of a type or a variant. Capitals in mixed-case words stay, so that `AddI` reads as it does in C++.
pub fn camel(name: &str) -> String {
    let mut result = String::new();
    for word in ascii(name).split('_').filter(|word| !word.is_empty()) {
        let (first, rest) = word.split_at(1);
        // `f32_16x16` must not run its numbers together.
        if result.ends_with(|last: char| last.is_ascii_digit())
            && word.starts_with(|first: char| first.is_ascii_digit())
        {
            result.push('_');
        }
        result += &first.to_ascii_uppercase();
        result += rest;
    }
    identifier(result)
}

/// Returns the name of a dialect's module, which is its namespace.
pub fn module(dialect: &str) -> String {
    if KEYWORDS.contains(&dialect) { format!("r#{dialect}") } else { dialect.into() }
}

/// Tells whether a name is an identifier in both C++ and Rust, keywords aside.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}

/// Hands out each name once.
#[derive(Debug, Default)]
pub struct Scope(HashSet<String>);

impl Scope {
    /// Creates a scope in which some names are taken.
    pub fn reserving(names: &[&str]) -> Self {
        Self(names.iter().map(|&name| name.into()).collect())
    }

    /// Returns the name, followed by as many underscores as make it new.
    pub fn claim(&mut self, mut name: String) -> String {
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}

fn ascii(name: &str) -> String {
    name.replace(|character: char| !character.is_ascii_alphanumeric(), "_")
}

fn identifier(name: String) -> String {
    match name.chars().next() {
        None => "unnamed".into(),
        Some('0'..='9') => format!("_{name}"),
        _ if KEYWORDS.contains(&name.as_str()) => name + "_",
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_becomes_an_identifier() {
        assert_eq!(snake("valueToStore"), "value_to_store");
        assert_eq!(snake("in"), "in_");
        assert_eq!(snake("2d.sdot"), "_2d_sdot");
        assert_eq!(snake("x() {} // é"), "x");
        assert_eq!(camel("mfma_f32_16x16"), "MfmaF32_16x16");
        assert_eq!(camel("AddI"), "AddI");
        assert_eq!(camel("self"), "Self_");
    }

    #[test]
    fn a_scope_never_repeats_a_name() {
        let mut scope = Scope::reserving(&["build"]);
        assert_eq!([scope.claim("build".into()), scope.claim("build".into())], ["build_", "build__"]);
    }
}
