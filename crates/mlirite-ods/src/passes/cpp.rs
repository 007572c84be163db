//! Reads the little C++ that options are declared in.

use super::{Arity, Kind, PassOption};
use heck::ToUpperCamelCase;

/// Describes an option from its C++ type, and the arguments that list its values if it is an enumeration.
pub fn option(name: &str, description: &str, cpp_type: &str, arguments: &str, is_list: bool) -> PassOption {
    let kind = match cpp_type {
        "bool" => Kind::Flag,
        "double" | "float" => Kind::Float,
        "int" | "int32_t" => Kind::Integer("i32", i32::MIN.into(), i32::MAX.into()),
        "int64_t" => Kind::Integer("i64", i64::MIN.into(), i64::MAX.into()),
        "unsigned" | "uint32_t" => Kind::Integer("u32", 0, u32::MAX.into()),
        "uint64_t" => Kind::Integer("u64", 0, u64::MAX.into()),
        _ if arguments.contains("clEnumValN") => Kind::Choice(type_name(cpp_type), cases(arguments)),
        _ => Kind::Text,
    };
    let arity = if is_list { Arity::Many } else { Arity::One };
    PassOption { name: name.into(), description: description.into(), kind, arity, needs_trust: false }
}

/// Finds the members of a struct that read `Option<TYPE> member{*this, "name", desc("…"), …};`.
pub fn options_of_struct(header: &str, name: &str) -> Option<Vec<PassOption>> {
    let lines: Vec<_> = header.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = lines.join("\n");
    let (body, _) = code.split_once(&format!("struct {name}"))?.1.split_once("\n};")?;
    let member = |text: &str| {
        let (cpp_type, rest) = text.split_once('>')?;
        let (arguments, _) = rest.split_once("};")?;
        let texts = strings(arguments);
        Some(option(texts.first()?, texts.get(1)?, cpp_type, arguments, false))
    };
    body.split("::Option<").skip(1).map(member).collect()
}

/// Returns the word and the description in each `clEnumValN(VALUE, "word", "description")`.
fn cases(arguments: &str) -> Vec<(String, String)> {
    let case = |text| {
        let mut texts = strings(text).into_iter();
        Some((texts.next()?, texts.next().unwrap_or_default()))
    };
    arguments.split("clEnumValN").skip(1).filter_map(case).collect()
}

/// Names an enumeration as C++ does. One word alone, such as `tosa::Level`, keeps its namespace.
fn type_name(cpp_type: &str) -> String {
    let mut parts = cpp_type.rsplit([':', ' ']).filter(|part| !part.is_empty());
    let name = parts.next().unwrap_or_default();
    let is_one_word = name.chars().filter(char::is_ascii_uppercase).count() == 1;
    format!("{}_{name}", parts.next().filter(|_| is_one_word).unwrap_or_default()).to_upper_camel_case()
}

/// Returns the string literals in some code, with adjacent ones joined.
fn strings(code: &str) -> Vec<String> {
    let code = code.replace("\\\"", "'").replace("\\n", " ");
    let pieces: Vec<_> = code.split('"').collect();
    let mut strings = Vec::<String>::new();
    for &[gap, text] in pieces.as_chunks().0 {
        match strings.last_mut() {
            Some(last) if gap.trim().is_empty() => *last += text,
            _ => strings.push(text.into()),
        }
    }
    strings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_read_from_a_struct() {
        let header = r#"
struct Mine : Base {
  // PassOptions::Option<bool> gone{*this, "gone", desc("")};
  PassOptions::Option<a::Level> level{*this, "level", desc("How " "far"),
      values(clEnumValN(Low, "low", "Not " "far"), clEnumValN(High, "8k", ""))};
  PassOptions::Option<int32_t> width{*this, "vl", desc("Lanes"), init(0)};
};"#;
        let options = options_of_struct(header, "Mine").unwrap();
        let [level, width] = &options[..] else { panic!("{options:?}") };
        assert_eq!((level.name.as_str(), level.description.as_str()), ("level", "How far"));
        let Kind::Choice(name, cases) = &level.kind else { panic!("{level:?}") };
        assert_eq!(name, "ALevel");
        assert_eq!(cases, &[("low".into(), "Not far".into()), ("8k".into(), String::new())]);
        assert!(matches!(width.kind, Kind::Integer("i32", ..)));
    }
}
