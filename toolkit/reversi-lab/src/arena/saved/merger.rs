//! Reading saved games back.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    io::{BufRead, Read},
    str::FromStr,
    sync::OnceLock,
};

use reversi_core::{Board, Game, ParseError, Rules, sized};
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
    /// The games replayed, once they have been asked for all together.
    records: OnceLock<Vec<GameRecord<B>>>,
}

/// A line of saved games that was not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: u64,
    cause: String,
}

impl ReadError {
    /// The line's number, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// Why a line is refused, and whether the lines after it can still be understood.
enum Fault {
    Line(String),
    File(String),
}

impl Default for Merger {
    fn default() -> Merger {
        Merger { header: None, lines: BTreeMap::new(), records: OnceLock::new() }
    }
}

impl Merger<sized::Board> {
    /// A merger for a match on any board. The default one reads only games on the standard board.
    pub fn of_any_size() -> Merger<sized::Board> {
        Merger { header: None, lines: BTreeMap::new(), records: OnceLock::new() }
    }
}

impl<B: Rules> Merger<B>
where
    Game<B>: FromStr<Err = ParseError>,
{
    /// Takes the games of one file, and returns its faults. A bad game is
    /// skipped; a bad header, or that of another match, ends the reading.
    #[must_use = "the faults say which games are missing"]
    pub fn read(&mut self, mut source: impl BufRead) -> Vec<ReadError> {
        self.records.take();
        let (mut errors, mut has_header) = (Vec::new(), false);
        for line in 1.. {
            let taken = match next_line(&mut source) {
                Ok(Some(text)) => self.take(text.trim_start_matches('\u{feff}'), &mut has_header),
                Ok(None) => break,
                Err(cause) => Err(Fault::File(cause)),
            };
            match taken {
                Ok(()) => {}
                Err(Fault::Line(cause)) => errors.push(ReadError { line, cause }),
                Err(Fault::File(cause)) => {
                    errors.push(ReadError { line, cause });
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

    /// The same games, all kept in memory. For a long match, [`games`](Merger::games) needs far less.
    pub fn records(&self) -> impl ExactSizeIterator<Item = &GameRecord<B>> {
        self.records.get_or_init(|| self.games().collect()).iter()
    }

    /// The games summed up, as if one arena had played them all.
    pub fn results(&self) -> Results {
        let names = self.header.as_ref().map(|header| header.players.clone());
        let mut results = Results::new(names.unwrap_or_default());
        self.games().for_each(|record| results.add(&record));
        results
    }

    fn take(&mut self, text: &str, has_header: &mut bool) -> Result<(), Fault> {
        if text.trim().is_empty() {
            return Ok(());
        }
        let value = serde_json::from_str::<Value>(text);
        match (value, self.header.as_ref().filter(|_| *has_header)) {
            (Ok(value), _) if value["format"] == FORMAT => {
                *has_header = true;
                self.take_header(&value).map_err(Fault::File)
            }
            (_, None) => Err(Fault::File(format!("expected the header of a {FORMAT} file"))),
            (Ok(value), Some(header)) => record_of(value, header)
                .and_then(|record| self.take_game(&record, text))
                .map_err(Fault::Line),
            (Err(error), _) if error.is_eof() => Err(Fault::Line("the line is cut short".into())),
            (Err(error), _) => Err(Fault::Line(format!("column {}: not JSON", error.column()))),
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

fn next_line(source: &mut impl BufRead) -> Result<Option<String>, String> {
    let mut bytes = Vec::new();
    let read = source.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes);
    match read.map_err(|error| error.to_string())? as u64 {
        0 => Ok(None),
        MAX_LINE_BYTES => Err(format!("longer than the limit of {MAX_LINE_BYTES} bytes")),
        _ => Ok(Some(String::from_utf8_lossy(bytes.trim_ascii_end()).into())),
    }
}
