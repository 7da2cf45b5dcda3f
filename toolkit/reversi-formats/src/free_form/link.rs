//! Links to a game, such as `https://example.org/board?kifu=f5d6&move=2`.

use reversi_core::{
    notation::{Scanner, starts_with_position},
    sized::Size,
};

use super::{plain, prose};
use crate::{
    ReadError, ReadErrorKind,
    parts::{
        fields::Fields,
        lines::Line,
        moves::starts_with_move,
        passage::{Found, Passage},
    },
};

/// Whether a line has a link to a game, and no other record.
pub(crate) fn opens(line: &str) -> bool {
    let is_only_link = |link| !line.split(link).any(prose::holds_record);
    link_in(line).is_some_and(|link| {
        parameters(link).iter().any(|(_, value)| is_record(value)) && is_only_link(link)
    })
}

pub(crate) fn read(line: &Line, size: Size, fields: &mut Fields) -> Found {
    let parameters = parameters(link_in(line.rest()).unwrap_or_default());
    let pairs = || parameters.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let fault = |why| Err(ReadError::in_line(line.number, ReadErrorKind::Misfit(why)));
    let [record] =
        Vec::from_iter(pairs().map(|(_, value)| value).filter(|value| is_record(value)))[..]
    else {
        return fault("the link has more than one position or list of moves");
    };
    fields.update(Fields::of(pairs()));
    let entry = plain::read_one(&Passage::at(line), record, 0, size, fields)?;

    // Our own page says how many moves its links should have.
    let has_game = pairs().any(|pair| pair == ("game", record));
    let promised = pairs()
        .find(|&(name, _)| has_game && name == "moves")
        .and_then(|(_, count)| count.parse().ok());
    if promised
        .is_some_and(|count: usize| count > entry.clone().into_game().record.history().len() + 1)
    {
        return fault("the link has fewer moves than it says, so it may be cut short");
    }
    Ok(entry)
}

fn link_in(line: &str) -> Option<&str> {
    let start = line.find("https://").or_else(|| line.find("http://"))?;
    let link = line[start..].split_whitespace().next()?;
    Some(link.trim_end_matches(|mark| ").,>".contains(mark) || prose::QUOTES.contains(&mark)))
}

/// The last part of the path counts as a parameter without a name.
fn parameters(link: &str) -> Vec<(String, String)> {
    let mut parts = link.split(['?', '#']);
    let path = parts.next().unwrap_or_default().trim_end_matches('/');
    let pairs = path
        .splitn(4, '/')
        .nth(3)
        .and_then(|path| path.rsplit('/').next())
        .into_iter()
        .chain(parts);
    let pairs = pairs.flat_map(|part| form_urlencoded::parse(part.as_bytes()).into_owned());
    pairs
        .map(|(name, value)| if value.is_empty() { (value, name) } else { (name, value) })
        .collect()
}

fn is_record(value: &str) -> bool {
    (starts_with_move(value)
        && (prose::holds_record(value) || value.parse::<reversi_core::Game>().is_ok()))
        || (value.len() > 16 && starts_with_position(&Scanner::new(value)))
}
