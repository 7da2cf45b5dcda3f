//! Reading what follows the colon of a player's name.

use std::{fmt::Display, str::FromStr, time::Duration};

use reversi_core::Score;
use reversi_search::Clock;

use super::SpecError;

/// The `key=value` items that are still unread, and the keys that have been looked for.
pub(super) struct OptionList<'a> {
    items: Vec<(&'a str, &'a str)>,
    known: Vec<&'static str>,
}

impl OptionList<'_> {
    /// Lets `read` take the options that it knows, and refuses any others.
    pub(super) fn read<T>(
        text: &str,
        read: impl FnOnce(&mut OptionList<'_>) -> Result<T, SpecError>,
    ) -> Result<T, SpecError> {
        let items = text.split(',').filter(|item| !item.trim().is_empty()).map(|item| {
            let pair = item.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
            pair.ok_or_else(|| SpecError::new(format!("expected KEY=VALUE, found `{item}`")))
        });
        let mut options = OptionList { items: items.collect::<Result<_, _>>()?, known: Vec::new() };
        let value = read(&mut options)?;
        match (options.items.first(), options.known.join(", ")) {
            (None, _) => Ok(value),
            (Some(_), known) if known.is_empty() => {
                Err(SpecError::new("this player has no options"))
            }
            (Some((key, _)), known) => {
                Err(SpecError::new(format!("no option `{key}`; there are {known}")))
            }
        }
    }

    pub(super) fn take<T: FromStr<Err: Display>>(
        &mut self,
        key: &'static str,
    ) -> Result<Option<T>, SpecError> {
        self.take_with(key, str::parse)
    }

    pub(super) fn take_with<T, E: Display>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, SpecError> {
        self.known.push(key);
        match Vec::from_iter(self.items.extract_if(.., |(name, _)| *name == key))[..] {
            [] => Ok(None),
            [(_, value)] => parse(value)
                .map(Some)
                .map_err(|why| SpecError::about(format!("{key}={value}"), why)),
            _ => Err(SpecError::new(format!("`{key}` is given more than once"))),
        }
    }
}

/// Reads an amount of discs, such as the option `variety` takes.
///
/// # Errors
///
/// Unless it is a number from 0 to 128.
pub fn parse_discs(text: &str) -> Result<Score, SpecError> {
    let discs = text.parse().ok().filter(|discs| (0.0..=128.0).contains(discs));
    let expected = || SpecError::new("expected a number of discs from 0 to 128");
    discs.map(Score::from_discs).ok_or_else(expected)
}

/// Reads a time for the game and any increment for each move, such as `5m` or `1m+2s`.
///
/// # Errors
///
/// If either is no duration, or the first is zero.
pub fn parse_clock(text: &str) -> Result<Clock, SpecError> {
    let duration = |text| humantime::parse_duration(text).map_err(SpecError::new);
    let (time, increment) = text.split_once('+').unwrap_or((text, "0s"));
    match duration(time)? {
        Duration::ZERO => Err(SpecError::new("a clock needs some time on it")),
        time => Ok(Clock::new(time).with_increment(duration(increment)?)),
    }
}

/// Splits as a shell does, but keeps the backslashes of a Windows path: on Windows all, and
/// elsewhere those in front of a letter, a digit, a dot or an underscore, where they would escape nothing.
pub(super) fn split_command(line: &str) -> Result<Vec<String>, SpecError> {
    /// No argument can hold this character.
    const STAND_IN: char = '\0';

    let (mut hidden, mut symbols) = (String::new(), line.chars().peekable());
    while let Some(symbol) = symbols.next() {
        let is_in_path =
            |&next: &char| cfg!(windows) || next.is_alphanumeric() || "._".contains(next);
        match symbol {
            '\\' if symbols.peek().is_some_and(is_in_path) => hidden.push(STAND_IN),
            '\\' => hidden.extend([symbol].into_iter().chain(symbols.next())),
            _ => hidden.push(symbol),
        }
    }
    let words = shell_words::split(&hidden).map_err(SpecError::new)?;
    Ok(words.iter().map(|word| word.replace(STAND_IN, "\\")).collect())
}
