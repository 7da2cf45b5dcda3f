//! What GGF and SGF share: `(;NAME[value]NAME[value]...)`.

use reversi_core::{notation::Scanner, sized::Size};

use crate::{
    ReadErrorKind,
    error::{RecordError, expected},
};

pub(crate) struct Property<'a> {
    /// The name is kept in upper case.
    pub(crate) name: String,
    pub(crate) value: Scanner<'a>,
}

/// The first closing parenthesis ends the main line, and only variations follow it.
pub(crate) fn main_line<'a>(
    scanner: &mut Scanner<'a>,
    escapes: bool,
) -> Result<Vec<Property<'a>>, RecordError> {
    let (mut properties, mut name) = (Vec::new(), String::new());
    loop {
        scanner.eat_while(|next| "(;".contains(next) || next.is_whitespace());
        if scanner.eat(")") {
            return Ok(properties);
        }
        // A value without a name is one more for the name before.
        if scanner.peek() != Some('[') {
            let letter = || scanner.eat_with(|next| next.is_ascii_alphanumeric().then_some(next));
            name = short_name(std::iter::from_fn(letter).take(16).collect());
            scanner.skip_space();
        }
        if !scanner.eat("[") {
            return Err(expected(scanner, "a property such as B[f5], or the closing parenthesis"));
        }
        let mut escaped = false;
        let value = scanner.split_off(|next| {
            let ends = next == ']' && !escaped;
            escaped = escapes && next == '\\' && !escaped;
            ends
        });
        if !scanner.eat("]") {
            return Err(expected(scanner, "a closing bracket"));
        }
        properties.push(Property { name: name.clone(), value });
    }
}

/// Up to FF[3], only the capitals of a name count, so that `AddBlack` is `AB`.
fn short_name(mut name: String) -> String {
    if name.len() > 2 && name.contains(char::is_uppercase) {
        name.retain(|letter| !letter.is_ascii_lowercase());
    }
    name.make_ascii_uppercase();
    name
}

/// The number of moves that were dealt, in our own property `DL`.
pub(crate) fn dealt_moves(value: &Scanner<'_>) -> Result<usize, RecordError> {
    value.rest().trim().parse().map_err(|_| expected(value, "the number of moves that were dealt"))
}

/// Takes the number of squares along a side.
pub(crate) fn scan_size(scanner: &mut Scanner<'_>) -> Result<Size, RecordError> {
    scanner.skip_space();
    let place = scanner.clone();
    match scanner.eat_number() {
        Some(size) => Size::new(size as usize)
            .map_err(|_| RecordError::at(&place, ReadErrorKind::UnknownSize { size })),
        None => Err(expected(&place, "the size of the board")),
    }
}
