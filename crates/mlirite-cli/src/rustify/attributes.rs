//! Attributes, each in the plainest Rust that its place accepts.

use super::{format, numbers, types, writer::Writer};
use mlirite::{
    Error, Result,
    ir::{
        ArrayAttribute, Attribute, DictionaryAttribute, OperationRef, StringAttribute, SymbolAttribute, UnitAttribute,
    },
};

/// Verifying a named `linalg` operation adds this attribute.
const MEMOIZED: &str = "linalg.memoized_indexing_maps";

/// An expression that converts to an attribute.
pub struct Literal {
    pub code: String,
    /// Stands for its Rust type, which the elements of an array must share.
    form: String,
}

impl Literal {
    pub fn new(code: String, form: &str) -> Self {
        Self { code, form: form.into() }
    }

    pub fn attribute(code: String) -> Self {
        Self::new(code, "Attribute")
    }
}

impl<'c> Writer<'c> {
    /// Writes an expression of the type `Attribute`.
    pub fn attribute(&mut self, value: Attribute<'c>, hint: &str) -> String {
        let literal = self.literal(value, hint);
        self.converted(literal)
    }

    /// Writes an expression that is `Into<Attribute>`.
    pub fn attribute_like(&mut self, value: Attribute<'c>, hint: &str) -> String {
        let literal = self.literal(value, hint);
        if ["AffineMap", "Type"].contains(&literal.form.as_str()) { literal.code } else { self.converted(literal) }
    }

    /// Writes the name and the value of each attribute that an operation's definition does not have.
    pub fn discardable(&mut self, operation: OperationRef<'c>) -> Result<Vec<(String, String)>> {
        let memoized = operation.name().starts_with("linalg.").then_some(MEMOIZED);
        self.named_attributes(Some(*operation.discardable_attributes()), memoized)
    }

    /// Writes the names and the values in a dictionary, but for one.
    pub fn named_attributes(
        &mut self,
        dictionary: Option<Attribute<'c>>,
        left_out: Option<&str>,
    ) -> Result<Vec<(String, String)>> {
        let entries = dictionary.and_then(Attribute::cast).into_iter().flat_map(DictionaryAttribute::iter);
        let entries = entries.filter(|&(key, _)| left_out.is_none_or(|name| key != name));
        let entry = |(key, value)| {
            let key = name(key)?;
            Ok((format::string(key), self.literal(value, key.rsplit('.').next().unwrap_or(key)).code))
        };
        entries.map(entry).collect()
    }

    fn converted(&mut self, literal: Literal) -> String {
        match literal.form.as_str() {
            "Attribute" => literal.code,
            _ => format!("{}::new(context, {})", self.ir("Attribute"), literal.code),
        }
    }

    /// Writes a value for a place that takes any attribute.
    pub fn literal(&mut self, value: Attribute<'c>, hint: &str) -> Literal {
        if let Some(text) = value.cast().and_then(plain_text) {
            return Literal::new(format::string(text), "str");
        }
        if let Some(array) = value.cast() {
            return self.array(array, hint, false);
        }
        let plain = (value.cast().map(|r#type| Literal::new(self.r#type(r#type), "Type")))
            .or_else(|| value.cast().map(|map| Literal::new(self.map(map), "AffineMap")))
            .or_else(|| value.cast().map(|set| Literal::new(self.set(set), "IntegerSet")))
            .or_else(|| self.number(value, hint));
        plain.unwrap_or_else(|| {
            Literal::attribute(self.constructed(value, hint).unwrap_or_else(|| self.parsed(value, hint)))
        })
    }

    /// Writes an array. Its elements are `Attribute`s if that is asked for, or if their Rust types would differ.
    pub fn array(&mut self, array: ArrayAttribute<'c>, hint: &str, as_attributes: bool) -> Literal {
        let elements = array.iter().map(|element| self.literal(element, hint)).collect();
        let outcome = if as_attributes { Err(elements) } else { uniform_array(elements) };
        outcome.unwrap_or_else(|elements| {
            let elements = elements.into_iter().map(|element| Literal::attribute(self.converted(element))).collect();
            uniform_array(elements)
                .unwrap_or_else(|_| Literal::new(format!("Vec::<{}>::new()", self.ir("Attribute")), "empty"))
        })
    }

    /// Writes a call to the constructor of an attribute's kind.
    fn constructed(&mut self, value: Attribute<'c>, hint: &str) -> Option<String> {
        if value.is::<UnitAttribute>() {
            return Some(format!("{}::unit(context)", self.ir("Attribute")));
        }
        if let Some(elements) = numbers::dense_array(value, true) {
            return Some(format!("{}::dense_array(context, &{elements})", self.ir("Attribute")));
        }
        if let Some(symbol) = value.cast::<SymbolAttribute>() {
            let path: Vec<_> = symbol.path().into_iter().map(|name| format::bytes(name.as_bytes())).collect();
            return Some(format!("*{}::new(context, {})", self.ir("SymbolAttribute"), path.join(").join(")));
        }
        if let Some(string) = value.cast::<StringAttribute>().filter(|&string| is_untyped(string)) {
            return Some(format!(
                "*{}::new(context, {})",
                self.ir("StringAttribute"),
                format::bytes(string.as_bytes())
            ));
        }
        if let Some(layout) = value.cast() {
            let arguments = types::strides(layout);
            return Some(self.constant(value, hint, |writer| {
                format!("*{}::new(context, {arguments})?", writer.ir("StridedLayoutAttribute"))
            }));
        }
        (value.cast().map(|dictionary| self.dictionary(dictionary, hint)))
            .or_else(|| self.dense(value.cast()?, hint))
            .or_else(|| self.resource(value.cast()?))
            .or_else(|| self.dialect_attribute(value, hint))
    }

    fn dictionary(&mut self, dictionary: DictionaryAttribute<'c>, hint: &str) -> String {
        self.constant(*dictionary, hint, |writer| {
            let entry = |(key, value): (StringAttribute, _)| {
                format!("({}, {})", format::bytes(key.as_bytes()), writer.attribute(value, hint))
            };
            let mut entries = format::array(dictionary.iter().map(entry));
            if dictionary.is_empty() {
                entries += &format!(" as [(&str, {}); 0]", writer.ir("Attribute"));
            }
            format!("*{}::new(context, {entries})?", writer.ir("DictionaryAttribute"))
        })
    }

    /// Writes an attribute that has no plain form.
    fn parsed(&mut self, value: Attribute<'c>, hint: &str) -> String {
        self.constant(value, hint, |writer| {
            let text = value.to_string();
            // Each text has its own distinct attributes and its own names for resources.
            if text.contains("distinct[") || text.contains("dense_resource<") {
                writer.joint.push(value);
                return format!("joint[{}]", writer.joint.len() - 1);
            }
            format!("{}::parse(context, {})?", writer.ir("Attribute"), format::string(&text))
        })
    }

    /// Declares the attributes that are parsed together.
    pub fn joint_declaration(&mut self) -> String {
        if self.joint.is_empty() {
            return String::new();
        }
        let text = format::string(&ArrayAttribute::new(self.context, self.joint.iter().copied()).to_string());
        let (attribute, array) = (self.ir("Attribute"), self.ir("ArrayAttribute"));
        format!(
            "let joint = {attribute}::parse(context, {text})?.cast::<{array}>(); let joint: Vec<_> = joint.into_iter().flat_map({array}::iter).collect();"
        )
    }
}

/// Writes an array whose elements have one Rust type, or gives them back.
pub fn uniform_array(mut elements: Vec<Literal>) -> Result<Literal, Vec<Literal>> {
    let Some(mut form) = elements.first().map(|first| first.form.clone()) else { return Err(elements) };
    if elements.iter().any(|element| element.form != form) {
        // Rows of different lengths can still be vectors.
        let inner = |form: &str| Some(form.strip_prefix('[')?.rsplit_once(';')?.0.to_owned());
        let shared = inner(&form).filter(|first| elements.iter().all(|row| inner(&row.form).as_ref() == Some(first)));
        let Some(shared) = shared else { return Err(elements) };
        elements.iter_mut().for_each(|row| row.code.insert_str(0, "vec!"));
        form = format!("Vec<{shared}>");
    }
    let form = format!("[{form}; {}]", elements.len());
    Ok(Literal::new(format::array(elements.into_iter().map(|element| element.code)), &form))
}

fn is_untyped(string: StringAttribute) -> bool {
    string == StringAttribute::new(string.context(), string.as_bytes())
}

/// Returns the text of a string that a `&str` gives exactly.
pub fn plain_text(string: StringAttribute<'_>) -> Option<&str> {
    string.to_str().filter(|_| is_untyped(string))
}

/// Returns the name of an attribute.
pub fn name(key: StringAttribute<'_>) -> Result<&str> {
    key.to_str().ok_or_else(|| Error::new(format!("the attribute name {key} is not UTF-8, so no `&str` can give it")))
}
