//! The syntax of a declaration.

use proc_macro2::{Ident, Span, TokenTree};
use std::path::PathBuf;
use syn::{
    Error, Lit, LitStr, Result, Token, braced, bracketed,
    ext::IdentExt,
    parenthesized,
    parse::{Parse, ParseStream},
    token,
};

pub struct Declaration {
    pub program: PathBuf,
    pub include: PathBuf,
    pub documentation: String,
    pub visibility: Vec<TokenTree>,
    pub name: Ident,
    pub items: Vec<Item>,
}

pub struct Item {
    pub kind: Kind,
    pub name: Ident,
    pub options: Options,
    /// Parameters, or an operation's operands, attributes, regions and successors.
    pub fields: Vec<Field>,
    pub results: Vec<Field>,
    pub cases: Vec<Ident>,
}

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Kind {
    Enumeration,
    Flags,
    Type,
    Attribute,
    Operation,
}

/// What an item's attributes say.
#[derive(Default)]
pub struct Options {
    pub documentation: String,
    pub name: Option<String>,
    pub format: Option<String>,
    pub traits: Vec<Term>,
    /// `verify`, `fold`, `canonicalize` and `infer`.
    pub hooks: Vec<Ident>,
}

pub struct Field {
    pub name: String,
    pub r#type: Term,
    pub default: Option<Term>,
}

/// A type, a trait, a value, or an argument of one.
pub enum Term {
    /// A name with its arguments in angle brackets.
    Named(Ident, Vec<Term>),
    Alternatives(Vec<Term>),
    List(Vec<Term>),
    Text(String),
    Number(String),
}

/// Returns a name without what it needs to differ from a keyword.
pub fn plain(name: &Ident) -> String {
    name.unraw().to_string().trim_end_matches('_').into()
}

fn list<T: Parse>(input: ParseStream) -> Result<Vec<T>> {
    Ok(input.parse_terminated(T::parse, Token![,])?.into_iter().collect())
}

fn parenthesized_list<T: Parse>(input: ParseStream) -> Result<Vec<T>> {
    let content;
    parenthesized!(content in input);
    list(&content)
}

impl Parse for Declaration {
    fn parse(input: ParseStream) -> Result<Self> {
        let (program, include) = (input.parse::<LitStr>()?.value().into(), input.parse::<LitStr>()?.value().into());
        let (documentation, mut visibility, mut items) =
            (input.parse::<Options>()?.documentation, Vec::new(), Vec::new());
        while input.peek(Token![pub]) || input.peek(token::Paren) {
            visibility.push(input.parse()?);
        }
        input.parse::<Token![mod]>()?;
        let name = input.parse()?;
        let content;
        braced!(content in input);
        while !content.is_empty() {
            items.push(content.parse()?);
        }
        Ok(Self { program, include, documentation, visibility, name, items })
    }
}

impl Parse for Options {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut options = Self::default();
        while input.parse::<Option<Token![#]>>()?.is_some() {
            let content;
            bracketed!(content in input);
            let name: Ident = content.parse()?;
            let text = || content.parse::<Token![=]>().and_then(|_| Ok(content.parse::<LitStr>()?.value()));
            match name.to_string().as_str() {
                "doc" => options.documentation += &format!("{}\n", text()?),
                "format" => options.format = Some(text()?),
                "name" => options.name = Some(text()?),
                "traits" => options.traits.extend(parenthesized_list(&content)?),
                "verify" | "fold" | "canonicalize" | "infer" => options.hooks.push(name),
                _ => {
                    return Err(Error::new(
                        name.span(),
                        "expected `traits`, `format`, `name`, `verify`, `fold`, `canonicalize` or `infer`",
                    ));
                }
            }
        }
        Ok(options)
    }
}

impl Parse for Item {
    fn parse(input: ParseStream) -> Result<Self> {
        let (options, keyword) = (input.parse()?, Ident::parse_any(input)?);
        let kind = match keyword.to_string().as_str() {
            "enum" => Kind::Enumeration,
            "flags" => Kind::Flags,
            "type" => Kind::Type,
            "attribute" => Kind::Attribute,
            "fn" => Kind::Operation,
            _ => return Err(Error::new(keyword.span(), "expected `fn`, `type`, `attribute`, `enum` or `flags`")),
        };
        let (fields, results, cases) = Default::default();
        let mut item = Self { kind, name: Ident::parse_any(input)?, options, fields, results, cases };
        if let Kind::Enumeration | Kind::Flags = kind {
            let content;
            braced!(content in input);
            item.cases = content
                .parse_terminated(|case| case.parse::<Options>().and_then(|_| case.parse()), Token![,])?
                .into_iter()
                .collect();
            return Ok(item);
        }
        if input.peek(token::Paren) {
            item.fields = parenthesized_list(input)?;
        }
        if kind == Kind::Operation && input.parse::<Option<Token![->]>>()?.is_some() {
            item.results =
                if input.peek(token::Paren) { parenthesized_list(input)? } else { vec![Field::result(input.parse()?)] };
        }
        input.parse::<Token![;]>().map(|_| item)
    }
}

impl Field {
    fn result(r#type: Term) -> Self {
        Self { name: if r#type.name() == "Vec" { "results" } else { "result" }.into(), r#type, default: None }
    }
}

impl Parse for Field {
    fn parse(input: ParseStream) -> Result<Self> {
        input.parse::<Options>()?;
        let name = plain(&Ident::parse_any(input)?);
        input.parse::<Token![:]>()?;
        let r#type = input.parse()?;
        let default = input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Self { name, r#type, default })
    }
}

impl Parse for Term {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut alternatives = vec![Self::single(input)?];
        while input.parse::<Option<Token![|]>>()?.is_some() {
            alternatives.push(Self::single(input)?);
        }
        Ok(if alternatives.len() == 1 { alternatives.remove(0) } else { Self::Alternatives(alternatives) })
    }
}

impl Term {
    fn single(input: ParseStream) -> Result<Self> {
        if input.peek(token::Bracket) {
            let content;
            bracketed!(content in input);
            return list(&content).map(Self::List);
        }
        if !input.peek(Ident::peek_any) {
            return match input.parse()? {
                Lit::Str(text) => Ok(Self::Text(text.value())),
                Lit::Int(number) => Ok(Self::Number(number.base10_digits().into())),
                Lit::Float(number) => Ok(Self::Number(number.base10_digits().into())),
                other => Err(Error::new(other.span(), "expected a name, a number, a string or a list")),
            };
        }
        let (name, mut arguments) = (Ident::parse_any(input)?, Vec::new());
        if input.parse::<Option<Token![<]>>()?.is_some() {
            arguments.push(input.parse()?);
            while input.parse::<Option<Token![,]>>()?.is_some() {
                arguments.push(input.parse()?);
            }
            input.parse::<Token![>]>()?;
        }
        Ok(Self::Named(name, arguments))
    }

    /// Returns its name, or nothing if it has none.
    pub fn name(&self) -> String {
        if let Self::Named(name, _) = self { name.unraw().to_string() } else { String::new() }
    }

    pub fn arguments(&self) -> &[Self] {
        if let Self::Named(_, arguments) = self { arguments } else { &[] }
    }

    pub fn span(&self) -> Span {
        if let Self::Named(name, _) = self { name.span() } else { Span::call_site() }
    }
}
