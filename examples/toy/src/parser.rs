//! Parses a program straight into IR. Each operation gets the location of its token.

use crate::{
    NESTING_LIMIT,
    dialect::toy::{self, Operator},
    lexer::{self, Kind, Token},
};
use mlirite::{
    Builder, Context, Error, Result,
    dialect::func::{self, FuncOperationRef},
    ir::{Attribute, Location, Module, Value},
};
use std::collections::HashMap;

/// Parses a program. Its statements become the function `main`, and no matrix has a shape yet.
pub fn parse<'c>(context: &'c Context, file: &str, source: &str) -> Result<Module<'c>> {
    let module = Module::new(context);
    let start = Location::new(context, file, 1, 1);
    module.set_location(start);
    let main = func::define(module.builder().at(start), "main", (), ());
    let mut parser = Parser {
        tokens: lexer::tokens(context, file, source)?,
        position: 0,
        depth: 0,
        unshaped: toy::UnshapedType::new(context),
        functions: HashMap::new(),
        variables: HashMap::new(),
    };
    let b = main.entry().builder();
    while parser.peek().kind != Kind::End {
        match parser.accept("fn") {
            Some(_) => parser.function(module.builder())?,
            None => parser.statement(b, "`fn`, `let` or `print`")?,
        }
    }
    func::return_(b.at(parser.peek().location), ());
    Ok(module)
}

struct Parser<'s, 'c> {
    tokens: Vec<Token<'s, 'c>>,
    position: usize,
    /// How many parentheses are open.
    depth: usize,
    unshaped: toy::UnshapedType<'c>,
    functions: HashMap<&'s str, FuncOperationRef<'c>>,
    variables: HashMap<&'s str, Value<'c>>,
}

impl<'s, 'c> Parser<'s, 'c> {
    /// `name(parameters) { statements return expression; }`
    fn function(&mut self, b: Builder<'c>) -> Result<()> {
        let name = self.take(Kind::Name, "a name")?;
        if name.text == "main" {
            return Err(name.location.error("`main` is the name of the program itself"));
        }
        if let Some(first) = self.functions.get(name.text) {
            let error = name.location.error(format!("`{}` is defined twice", name.text));
            return Err(error.with_note(first.location().position(), "the first definition is here"));
        }
        let parameters = self.list(|parser| parser.take(Kind::Name, "a name"))?;
        let inputs = vec![*self.unshaped; parameters.len()];
        let function = func::define(b.at(name.location), name.text, inputs, self.unshaped);
        function.set_attribute("sym_visibility", "private")?;

        let outer = std::mem::take(&mut self.variables);
        for (parameter, argument) in parameters.iter().zip(function.entry().arguments()) {
            if self.variables.insert(parameter.text, argument).is_some() {
                return Err(parameter.location.error(format!("two parameters are called `{}`", parameter.text)));
            }
        }
        let b = function.entry().builder();
        self.expect("{")?;
        while self.peek().text != "return" {
            self.statement(b, "`let`, `print` or `return`")?;
        }
        let location = self.expect("return")?;
        func::return_(b.at(location), self.expression(b)?);
        self.expect(";")?;
        self.expect("}")?;
        self.variables = outer;
        // Only now can it be called, so there is no recursion, which could never end without an `if`.
        self.functions.insert(name.text, function);
        Ok(())
    }

    /// `let name = expression;` or `print expression;`
    fn statement(&mut self, b: Builder<'c>, expected: &str) -> Result<()> {
        if self.accept("let").is_some() {
            let name = self.take(Kind::Name, "a name")?;
            self.expect("=")?;
            let value = self.expression(b)?;
            self.variables.insert(name.text, value);
        } else {
            let location = self.accept("print").ok_or_else(|| self.unexpected(expected))?;
            toy::print(b.at(location), self.expression(b)?);
        }
        self.expect(";").map(drop)
    }

    /// Terms, joined by `+` and `-`.
    fn expression(&mut self, b: Builder<'c>) -> Result<Value<'c>> {
        let mut value = self.term(b)?;
        loop {
            let operator = match self.peek().text {
                "+" => Operator::Add,
                "-" => Operator::Subtract,
                _ => return Ok(value),
            };
            let location = self.advance().location;
            value = toy::elementwise(b.at(location), operator, value, self.term(b)?, self.unshaped);
        }
    }

    /// Factors, joined by `*`, `/` and `@`.
    fn term(&mut self, b: Builder<'c>) -> Result<Value<'c>> {
        let mut value = self.factor(b)?;
        while ["*", "/", "@"].contains(&self.peek().text) {
            let Token { text, location, .. } = self.advance();
            let (b, other) = (b.at(location), self.factor(b)?);
            value = match text {
                "*" => toy::elementwise(b, Operator::Multiply, value, other, self.unshaped),
                "/" => toy::elementwise(b, Operator::Divide, value, other, self.unshaped),
                _ => toy::product(b, value, other, self.unshaped),
            };
        }
        Ok(value)
    }

    /// An atom, with perhaps a `-` before it and any number of `'` after it.
    fn factor(&mut self, b: Builder<'c>) -> Result<Value<'c>> {
        let minus = self.accept("-");
        let mut value = self.atom(b)?;
        while let Some(location) = self.accept("'") {
            value = toy::transpose(b.at(location), value, self.unshaped);
        }
        Ok(minus.map_or(value, |location| {
            let b = b.at(location);
            toy::elementwise(b, Operator::Multiply, value, self.literal(b, 1, &[-1.0]), self.unshaped)
        }))
    }

    /// A number, a matrix, a variable, a call, a `sum`, or an expression in parentheses.
    fn atom(&mut self, b: Builder<'c>) -> Result<Value<'c>> {
        let token = self.peek();
        let b = b.at(token.location);
        match (token.kind, token.text) {
            (Kind::Number, _) => self.number().map(|number| self.literal(b, 1, &[number])),
            (_, "[") => self.matrix(b),
            (_, "(") => self.parenthesized(|parser| parser.expression(b)),
            (_, "sum") => {
                self.advance();
                Ok(toy::sum(b, self.parenthesized(|parser| parser.expression(b))?, self.unshaped))
            }
            _ => {
                let name = self.take(Kind::Name, "an expression")?.text;
                if self.peek().text == "(" {
                    return self.call(b, name);
                }
                let variable = self.variables.get(name).copied();
                variable.ok_or_else(|| token.location.error(format!("there is no variable `{name}`")))
            }
        }
    }

    fn call(&mut self, b: Builder<'c>, name: &str) -> Result<Value<'c>> {
        let missing = || b.location().error(format!("no function `{name}` is defined before this"));
        let function = *self.functions.get(name).ok_or_else(missing)?;
        let arguments = self.list(|parser| parser.expression(b))?;
        let (wanted, given) = (function.entry().arguments().len(), arguments.len());
        if wanted != given {
            let error = b.location().error(format!("wrong number of arguments: `{name}` takes {wanted}, not {given}"));
            return Err(error.with_note(function.location().position(), "it is defined here"));
        }
        Ok(function.call(b, arguments).at(0))
    }

    /// `[1, 2; 3, 4]`
    fn matrix(&mut self, b: Builder<'c>) -> Result<Value<'c>> {
        self.expect("[")?;
        let rows = self.separated(";", |parser| Ok((parser.peek().location, parser.separated(",", Self::number)?)))?;
        self.expect("]")?;
        let columns = rows[0].1.len();
        if let Some((location, row)) = rows.iter().find(|(_, row)| row.len() != columns) {
            return Err(location.error(format!("this row has length {}, and the first has {columns}", row.len())));
        }
        let elements: Vec<_> = rows.into_iter().flat_map(|(_, row)| row).collect();
        Ok(self.literal(b, columns, &elements))
    }

    fn literal(&self, b: Builder<'c>, columns: usize, elements: &[f64]) -> Value<'c> {
        toy::literal(b, Attribute::tensor(b.context(), [elements.len() / columns, columns], elements), self.unshaped)
    }

    fn number(&mut self) -> Result<f64> {
        let sign = if self.accept("-").is_some() { -1.0 } else { 1.0 };
        let Token { text, location, .. } = self.take(Kind::Number, "a number")?;
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        Ok(sign * number.ok_or_else(|| location.error(format!("`{text}` is not a number that fits `f64`")))?)
    }

    /// Any number of items, between parentheses and with commas.
    fn list<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.parenthesized(
            |parser| if parser.peek().text == ")" { Ok(Vec::new()) } else { parser.separated(",", item) },
        )
    }

    /// One item or more.
    fn separated<T>(&mut self, separator: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.accept(separator).is_some() {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// All the parser's recursion passes through here.
    fn parenthesized<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let location = self.expect("(")?;
        if self.depth == NESTING_LIMIT {
            return Err(location.error(format!("parentheses nest more than {NESTING_LIMIT} deep")));
        }
        self.depth += 1;
        let result = inside(self)?;
        self.depth -= 1;
        self.expect(")").map(|_| result)
    }

    fn peek(&self) -> Token<'s, 'c> {
        self.tokens[self.position]
    }

    fn advance(&mut self) -> Token<'s, 'c> {
        self.position += 1;
        self.tokens[self.position - 1]
    }

    fn accept(&mut self, text: &str) -> Option<Location<'c>> {
        (self.peek().text == text).then(|| self.advance().location)
    }

    fn expect(&mut self, text: &str) -> Result<Location<'c>> {
        self.accept(text).ok_or_else(|| self.unexpected(&format!("`{text}`")))
    }

    fn take(&mut self, kind: Kind, expected: &str) -> Result<Token<'s, 'c>> {
        if self.peek().kind == kind { Ok(self.advance()) } else { Err(self.unexpected(expected)) }
    }

    fn unexpected(&self, expected: &str) -> Error {
        let Token { kind, text, location } = self.peek();
        let found = if kind == Kind::End { "the end of the file".into() } else { format!("`{text}`") };
        location.error(format!("expected {expected}, found {found}"))
    }
}
