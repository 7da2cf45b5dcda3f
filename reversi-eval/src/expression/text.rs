//! Trees as s-expressions.

use std::{fmt, str::FromStr};

use super::{Count, Expression, Operator, Symbol};

/// Text that is not a tree, with the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct ExpressionError {
    line: usize,
    column: usize,
    message: String,
}

impl ExpressionError {
    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl FromStr for Expression {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Expression, ExpressionError> {
        let (mut tokens, mut symbols) = (Tokens { text, start: 0, end: 0 }, Vec::new());
        read_tree(&mut tokens, &mut symbols, 0)?;
        match tokens.next() {
            "" => Ok(Expression { symbols: symbols.into() }),
            "(" => Err(tokens.error("a second tree starts here, and only one is allowed".into())),
            _ => Err(tokens.unexpected("nothing more")),
        }
    }
}

pub(crate) fn opens_tree(text: &str) -> bool {
    Tokens { text, start: 0, end: 0 }.next() == "("
}

fn read_tree(
    tokens: &mut Tokens<'_>,
    symbols: &mut Vec<Symbol>,
    depth: usize,
) -> Result<(), ExpressionError> {
    let token = tokens.next();
    if token != "(" {
        let counts = Count::ALL.iter().flat_map(|count| count.symbols());
        let number = token.parse().ok().filter(|number: &f64| number.is_finite());
        let leaf = number.map(Symbol::Number).or_else(|| named(token, counts));
        symbols.push(leaf.ok_or_else(|| tokens.unexpected(OPERAND))?);
        return Ok(());
    } else if depth == Expression::MAX_DEPTH {
        return Err(tokens.error(format!("the tree is deeper than the limit of {depth}")));
    }

    let operator = named(tokens.next(), Operator::ALL.iter().copied().map(Symbol::Operator));
    symbols.push(operator.ok_or_else(|| tokens.unexpected("+, -, * or /"))?);
    read_tree(tokens, symbols, depth + 1)?;
    read_tree(tokens, symbols, depth + 1)?;
    match tokens.next() {
        ")" => Ok(()),
        _ => Err(tokens.unexpected("a closing parenthesis after two operands")),
    }
}

const OPERAND: &str = "a tree, a finite number, or black or white, alone or with \
                       _corners, _near_corners, _edges, _mobility or _stable";

fn named(token: &str, mut symbols: impl Iterator<Item = Symbol>) -> Option<Symbol> {
    symbols.find(|symbol| symbol.to_string().eq_ignore_ascii_case(token))
}

/// Stands on a parenthesis or a word, or on nothing at the end of the text.
struct Tokens<'a> {
    text: &'a str,
    start: usize,
    end: usize,
}

impl<'a> Tokens<'a> {
    fn next(&mut self) -> &'a str {
        const COMMENTS: [char; 2] = [';', '#'];

        let mut rest = self.text[self.end..].trim_start();
        while rest.starts_with(COMMENTS) {
            rest = rest.trim_start_matches(|next| next != '\n' && next != '\r').trim_start();
        }
        let ends_word =
            |next: char| next.is_whitespace() || "()".contains(next) || COMMENTS.contains(&next);
        let length = rest.find(ends_word).map_or(rest.len(), |length| length.max(1));
        self.start = self.text.len() - rest.len();
        self.end = self.start + length;
        &rest[..length]
    }

    fn unexpected(&self, expected: &str) -> ExpressionError {
        self.error(match String::from_iter(self.text[self.start..self.end].chars().take(40)) {
            token if token.is_empty() => format!("expected {expected}, found the end of the text"),
            token => format!("expected {expected}, found {token:?}"),
        })
    }

    fn error(&self, message: String) -> ExpressionError {
        let before = &self.text[..self.start];
        let column = 1 + before.chars().rev().take_while(|&symbol| symbol != '\n').count();
        ExpressionError { line: before.split('\n').count(), column, message }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tree(f, &mut self.symbols.iter())
    }
}

fn write_tree(
    f: &mut fmt::Formatter<'_>,
    symbols: &mut std::slice::Iter<'_, Symbol>,
) -> fmt::Result {
    match symbols.next().ok_or(fmt::Error)? {
        operator @ Symbol::Operator(_) => {
            write!(f, "({operator} ")?;
            write_tree(f, symbols)?;
            f.write_str(" ")?;
            write_tree(f, symbols)?;
            f.write_str(")")
        }
        leaf => write!(f, "{leaf}"),
    }
}
