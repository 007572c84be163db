//! Translates a C++ expression, as far as it stays within the [`vocabulary`].

use super::vocabulary;
use crate::{read::last_segment, user::table::Expression};

/// What the names in an expression mean, beyond the vocabulary.
pub trait Names {
    /// Returns the meaning of `$name`.
    fn field(&self, name: &str) -> Option<Expression>;
    /// Returns a test of `$0` for a C++ class, in C++.
    fn class(&self, class: &str) -> Option<String>;
    /// Returns the index of the parameter that a class's getter reads.
    fn getter(&self, class: &str, method: &str) -> Option<usize>;
    /// Returns the source of the function behind `@Supplied(index, ...)`.
    fn supplied(&self, index: usize) -> Option<String>;
}

/// Binary operators from the loosest to the tightest, each with its translation.
const OPERATORS: &[&[(&str, &str)]] = &[
    &[("||", "@Or($0, $1)")],
    &[("&&", "@And($0, $1)")],
    &[("|", "@BitOr($0, $1)")],
    &[("&", "@BitAnd($0, $1)")],
    &[("==", "@Equal($0, $1)"), ("!=", "!@Equal($0, $1)")],
    &[("<", "@Less($0, $1)"), (">", "@Less($1, $0)"), ("<=", "!@Less($1, $0)"), (">=", "!@Less($0, $1)")],
    &[("+", "@Add($0, $1)"), ("-", "@Add($0, -$1)")],
    &[("*", "@Multiply($0, $1)"), ("/", "@Divide($0, $1)"), ("%", "$0 - $0 / $1 * $1")],
];

/// Translates an expression in which `$_self` stands for `subject`.
pub fn parse(text: &str, subject: &Expression, names: &dyn Names) -> Option<Expression> {
    let bindings = vec![("$_self".into(), subject.clone()), ("$_op".into(), Expression::WHOLE)];
    Parser { rest: text, bindings, variables: 2, names }.whole()
}

struct Parser<'a> {
    rest: &'a str,
    bindings: Vec<(String, Expression)>,
    /// How many variables are taken.
    variables: usize,
    names: &'a dyn Names,
}

impl<'a> Parser<'a> {
    fn whole(mut self) -> Option<Expression> {
        let expression = self.expression()?;
        self.peek().is_empty().then_some(expression)
    }

    /// Translates a definition from the vocabulary, in which `$0` is the first argument.
    fn expand(&self, definition: &str, arguments: &[Expression]) -> Option<Expression> {
        let bindings = arguments.iter().enumerate().map(|(index, argument)| (format!("${index}"), argument.clone()));
        Parser { rest: definition, bindings: bindings.collect(), ..*self }.whole()
    }

    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let is_in_name = |character: char| character.is_ascii_alphanumeric() || "_:$@".contains(character);
        let length = match self.rest.chars().next() {
            None => 0,
            Some('"') => self.rest[1..].find('"').map_or(1, |end| end + 2),
            Some(first) if is_in_name(first) => self.rest.find(|next| !is_in_name(next)).unwrap_or(self.rest.len()),
            _ if ["||", "&&", "==", "!=", "<=", ">=", "->"].iter().any(|pair| self.rest.starts_with(pair)) => 2,
            Some(other) => other.len_utf8(),
        };
        &self.rest[..length]
    }

    fn next(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest[token.len()..];
        token
    }

    fn take(&mut self, token: &str) -> Option<()> {
        (self.peek() == token).then(|| self.rest = &self.rest[token.len()..])
    }

    /// Skips the text up to and including a character, and returns what came before it.
    fn until(&mut self, end: char) -> Option<&'a str> {
        let (skipped, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(skipped)
    }

    fn expression(&mut self) -> Option<Expression> {
        self.binary(0)
    }

    fn binary(&mut self, level: usize) -> Option<Expression> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some((_, definition)) = operators.iter().find(|(symbol, _)| self.take(symbol).is_some()) {
            let right = self.binary(level + 1)?;
            left = self.expand(definition, &[left, right])?;
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Expression> {
        for (symbol, definition) in [("!", "@Not($0)"), ("-", "@Negate($0)"), ("~", "-1 - $0")] {
            if self.take(symbol).is_some() {
                let operand = self.unary()?;
                return self.expand(definition, &[operand]);
            }
        }
        let (mut receiver, mut class) = self.primary()?;
        loop {
            if self.take("[").is_some() {
                receiver = Expression::apply("Index", [receiver, self.expression()?]);
                self.take("]")?;
            } else if self.take(".").or_else(|| self.take("->")).is_some() {
                let method = self.next();
                if let Some(index) = self.names.getter(class, method) {
                    self.take("(").and_then(|()| self.take(")"))?;
                    (receiver, class) = (Expression::apply(format!("Parameter({index})"), [receiver]), "");
                } else if (last_segment(class), method) == ("IntegerAttr", "getValue") {
                    // An `APInt` has a width, so the attribute goes on standing for it.
                    self.take("(").and_then(|()| self.take(")"))?;
                } else {
                    (receiver, class) = self.call(method, vec![receiver])?;
                }
            } else {
                return Some(receiver);
            }
        }
    }

    /// Also returns the class that the expression was cast to, if any.
    fn primary(&mut self) -> Option<(Expression, &'a str)> {
        let token = self.next();
        let expression = match token {
            "(" => {
                let inner = self.expression()?;
                self.take(")").map(|()| inner)?
            }
            "{" => Expression::apply("List", self.list("}")?),
            "[" => self.called_lambda()?,
            "true" | "false" => Expression::Integer((token == "true").into()),
            _ if last_segment(token) == "kDynamic" => Expression::Integer(i64::MIN),
            _ if token.starts_with('"') => {
                Expression::Text(token[1..].strip_suffix('"').filter(|text| !text.contains('\\'))?.into())
            }
            _ if token.starts_with(|first: char| first.is_ascii_digit()) => Expression::Integer(integer(token)?),
            _ => match self.bindings.iter().rfind(|(name, _)| name == token) {
                Some((_, bound)) => bound.clone(),
                None if token.starts_with('$') => self.names.field(&token[1..])?,
                None => return self.call(last_segment(token), Vec::new()),
            },
        };
        Some((expression, ""))
    }

    fn list(&mut self, end: &str) -> Option<Vec<Expression>> {
        let mut elements = Vec::new();
        while self.take(end).is_none() {
            if !elements.is_empty() {
                self.take(",")?;
            }
            elements.push(self.expression()?);
        }
        Some(elements)
    }

    /// Reads the rest of a call to a function, or to a method of the first argument.
    fn call(&mut self, name: &str, mut arguments: Vec<Expression>) -> Option<(Expression, &'a str)> {
        let classes = if self.take("<").is_some() { self.until('>')?.trim() } else { "" };
        self.take("(")?;
        if name == "equal_to" {
            self.take(")").and_then(|()| self.take("("))?;
        }
        if let Some(definition) = vocabulary::quantifier(name) {
            return Some((self.quantified(definition)?, ""));
        }
        arguments.extend(self.list(")")?);
        let result = match (name, &arguments[..]) {
            ("cast" | "static_cast" | "ArrayRef", [argument]) => return Some((argument.clone(), classes)),
            ("isa" | "isa_and_nonnull" | "isa_and_present" | "hasTrait", [_]) => {
                let tests = classes.split(',').map(|class| self.expand(&self.names.class(class.trim())?, &arguments));
                tests
                    .collect::<Option<Vec<_>>>()?
                    .into_iter()
                    .reduce(|left, right| Expression::apply("Or", [left, right]))?
            }
            ("@Kind", [subject, Expression::Text(kind)]) => {
                Expression::apply(format!("Kind({kind:?})"), [subject.clone()])
            }
            ("@Constant", [Expression::Integer(index)]) => Expression::Constant(*index as usize),
            ("@Supplied", [Expression::Integer(index), subject]) => {
                Expression::apply(self.names.supplied(*index as usize)?, [subject.clone()])
            }
            _ if name.starts_with('@') => Expression::apply(&name[1..], arguments),
            (_, []) => self.names.field(&crate::names::snake(name.strip_prefix("get")?))?,
            _ => self.expand(&vocabulary::function(name, arguments.len())?, &arguments)?,
        };
        Some((result, ""))
    }

    /// Reads the arguments of `all_of` or its like: a list and a lambda.
    fn quantified(&mut self, (before, within): (&str, &str)) -> Option<Expression> {
        let list = self.expression()?;
        self.take(",").and_then(|()| self.take("["))?;
        let variable = self.variables;
        self.variables += 1;
        let body = self.lambda(Expression::Variable(variable))?;
        self.take(")")?;
        self.expand(before, &[Expression::apply(format!("All({variable})"), [list, self.expand(within, &[body])?])])
    }

    /// Reads `[](Type name) { return body; }(argument)`, after its first bracket.
    fn called_lambda(&mut self) -> Option<Expression> {
        let variable = self.variables;
        self.variables += 1;
        let body = self.lambda(Expression::Variable(variable))?;
        self.take("(")?;
        let argument = self.expression()?;
        self.take(")").map(|()| Expression::apply(format!("Let({variable})"), [argument, body]))
    }

    fn lambda(&mut self, argument: Expression) -> Option<Expression> {
        self.until(']').and_then(|_| self.take("("))?;
        let parameter = self.until(')')?.rsplit([' ', '&']).next()?;
        self.take("{").and_then(|()| self.take("return"))?;
        self.bindings.push((parameter.into(), argument));
        let body = self.expression()?;
        self.bindings.pop();
        self.take(";").and_then(|()| self.take("}")).map(|()| body)
    }
}

/// Reads a C++ integer literal.
pub fn integer(literal: &str) -> Option<i64> {
    let digits = literal.trim_end_matches(['u', 'U', 'l', 'L']);
    match digits.strip_prefix("0x") {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None if digits.len() > 1 && digits.starts_with('0') => i64::from_str_radix(digits, 8).ok(),
        None => digits.parse().ok(),
    }
}
