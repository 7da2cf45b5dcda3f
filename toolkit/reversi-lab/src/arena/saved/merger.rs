//! Reading saved games back.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    io::BufRead,
    marker::PhantomData,
    str::FromStr,
};

use reversi_core::{Board, Game, ParseError, Rules, sized};
use reversi_formats::text::bounded_lines;
use serde::Deserialize;
use serde_json::Value;

use super::{
    Header,
    lines::{FORMAT, GameLine, HeaderLine, VERSION},
};
use crate::arena::{GameRecord, Results};

/// Room for a header with the most players, each with a long command line.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Reads the saved games of one match, from one file or from those of its shards.
///
/// Every game is replayed and checked, and one that occurs twice counts once.
#[derive(Clone, Debug)]
pub struct Merger<B: Rules = Board> {
    header: Option<Header>,
    /// The line of each game by its number. A replayed game takes twenty times the memory.
    lines: BTreeMap<u64, Box<str>>,
    board: PhantomData<B>,
}

/// A line of saved games that was not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct MergeError {
    line: u64,
    cause: String,
}

impl MergeError {
    /// The line's number, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// Why a line is refused, and whether the lines after it can still be understood.
enum Rejection {
    Line(String),
    File(String),
}

impl Default for Merger {
    fn default() -> Merger {
        Merger { header: None, lines: BTreeMap::new(), board: PhantomData }
    }
}

impl Merger<sized::Board> {
    /// A merger for a match on any board. The default one reads only games on the standard board.
    pub fn of_any_size() -> Merger<sized::Board> {
        Merger { header: None, lines: BTreeMap::new(), board: PhantomData }
    }
}

impl<B: Rules> Merger<B>
where
    Game<B>: FromStr<Err = ParseError>,
{
    /// Takes the games of one file, and returns its faults. A bad game is
    /// skipped; a bad header, or that of another match, ends the reading.
    #[must_use = "the faults say which games are missing"]
    pub fn read(&mut self, source: impl BufRead) -> Vec<MergeError> {
        let (mut errors, mut has_header) = (Vec::new(), false);
        for (line, read) in (1..).zip(bounded_lines(source, MAX_LINE_BYTES)) {
            let taken = match read {
                Ok(read) if read.is_whole => self.take(
                    read.text.trim_start_matches('\u{feff}').trim_ascii_end(),
                    &mut has_header,
                ),
                Ok(_) => {
                    Err(Rejection::File(format!("longer than the limit of {MAX_LINE_BYTES} bytes")))
                }
                Err(error) => Err(Rejection::File(error.to_string())),
            };
            match taken {
                Ok(()) => {}
                Err(Rejection::Line(cause)) => errors.push(MergeError { line, cause }),
                Err(Rejection::File(cause)) => {
                    errors.push(MergeError { line, cause });
                    break;
                }
            }
        }
        errors
    }

    /// The header of the match, once one has been read.
    pub fn header(&self) -> Option<&Header> {
        self.header.as_ref()
    }

    /// The games in the order of their numbers, each replayed when its turn comes.
    pub fn games(&self) -> impl ExactSizeIterator<Item = GameRecord<B>> {
        self.lines.values().map(|line| self.replay(line))
    }

    /// The games summed up, as if one arena had played them all.
    pub fn results(&self) -> Results {
        let names = self.header.as_ref().map(|header| header.players.clone());
        let mut results = Results::new(names.unwrap_or_default());
        self.games().for_each(|record| results.add(&record));
        results
    }

    fn take(&mut self, text: &str, has_header: &mut bool) -> Result<(), Rejection> {
        if text.trim().is_empty() {
            return Ok(());
        }
        let value = serde_json::from_str::<Value>(text);
        match (value, self.header.as_ref().filter(|_| *has_header)) {
            (Ok(value), _) if value["format"] == FORMAT => {
                *has_header = true;
                self.take_header(&value).map_err(Rejection::File)
            }
            (_, None) => Err(Rejection::File(format!("expected the header of a {FORMAT} file"))),
            (Ok(value), Some(header)) => record_of(value, header)
                .and_then(|record| self.take_game(&record, text))
                .map_err(Rejection::Line),
            (Err(error), _) if error.is_eof() => {
                Err(Rejection::Line("the line is cut short".into()))
            }
            (Err(error), _) => Err(Rejection::Line(format!("column {}: not JSON", error.column()))),
        }
    }

    fn take_header(&mut self, value: &Value) -> Result<(), String> {
        let version = &value["version"];
        if *version != VERSION {
            return Err(format!("the file has version {version}, and only {VERSION} is known"));
        }
        let header = HeaderLine::deserialize(value).map_err(|error| error.to_string())?.check()?;
        let first = self.header.get_or_insert_with(|| header.clone());
        if let Some(field) = first.difference(&header) {
            return Err(format!("this is another match than the first: it differs in its {field}"));
        }
        first.games = first.games.max(header.games);
        Ok(())
    }

    fn take_game(&mut self, record: &GameRecord<B>, line: &str) -> Result<(), String> {
        let first = match self.lines.entry(record.number) {
            Entry::Occupied(first) => first.get().clone(),
            Entry::Vacant(place) => {
                place.insert(line.into());
                return Ok(());
            }
        };
        let first = self.replay(&first);
        if first.game == record.game && first.outcome() == record.outcome() {
            Ok(())
        } else {
            Err(format!("game {} was read before with other moves or another result", first.number))
        }
    }

    fn replay(&self, line: &str) -> GameRecord<B> {
        let parsed = serde_json::from_str(line).ok().zip(self.header.as_ref());
        let record = parsed.and_then(|(value, header)| record_of(value, header).ok());
        record.expect("the line was checked when it was read")
    }
}

fn record_of<B: Rules>(line: Value, header: &Header) -> Result<GameRecord<B>, String>
where
    Game<B>: FromStr<Err = ParseError>,
{
    GameLine::deserialize(line).map_err(|error| error.to_string())?.check(header)
}
