//! WTHOR, the French federation's binary base of tournament games.

use std::{
    fs::{self, File},
    io::{self, BufReader, Read},
    path::Path,
};

use encoding_rs::WINDOWS_1252;
use reversi_core::{Position, Square, record::Record};

use crate::{Entry, GameResult, Place, ReadError, ReadErrorKind, Tags, parts::replay::Replay};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;

/// The format has no magic number. It starts with the century, which no text does.
pub(crate) fn starts_with(first_byte: u8) -> bool {
    (19..=21).contains(&first_byte)
}

/// The names that a WTHOR game file refers to by number.
#[derive(Clone, Debug, Default)]
pub struct WthorNames {
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl WthorNames {
    /// Reads the contents of `WTHOR.JOU` and `WTHOR.TRN`. Either may be empty.
    pub fn new(players: &[u8], tournaments: &[u8]) -> WthorNames {
        let names = |file: &[u8], width| {
            let text = |name: &[u8]| {
                let name = name.split(|&byte| byte == 0).next().unwrap_or(name);
                WINDOWS_1252.decode_without_bom_handling(name).0.into()
            };
            file.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(width).map(text).collect()
        };
        WthorNames { players: names(players, 20), tournaments: names(tournaments, 26) }
    }

    /// From the name files beside a game file, in either letter case, as far as they are there.
    pub(crate) fn beside(games: &Path) -> io::Result<WthorNames> {
        /// Games number their names in 16 bits.
        const MOST_BYTES: u64 = 2 << 20;

        let folder =
            games.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        let entries = Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten());
        let read = |names: [&str; 2]| {
            let named =
                |name| entries.iter().find(|entry| entry.file_name().eq_ignore_ascii_case(name));
            let mut bytes = Vec::new();
            if let Some(entry) = names.into_iter().find_map(named) {
                File::open(entry.path())?.take(MOST_BYTES).read_to_end(&mut bytes)?;
            }
            io::Result::Ok(bytes)
        };
        Ok(WthorNames::new(&read(["WTHOR.JOU", "WTH.JOU"])?, &read(["WTHOR.TRN", "WTH.TRN"])?))
    }
}

pub(crate) struct Wthor<R> {
    source: BufReader<R>,
    games: u32,
    year: u16,
}

impl<R: Read> Wthor<R> {
    pub(crate) fn new(source: R) -> Result<Wthor<R>, ReadErrorKind> {
        let mut source = BufReader::new(source);
        let header = take(&mut source, HEADER_BYTES)?;
        match header[..] {
            [.., 0 | 8, 1, _, _] => Err(ReadErrorKind::NoWthorGames("puzzles")),
            [_, _, _, _, 0, 0, 0, 0, _, _, 0, 0, _, _, _, _] => {
                Err(ReadErrorKind::NoWthorGames("names"))
            }
            [_, _, _, _, a, b, c, d, _, _, low, high, 0 | 8, 0, _, _] => Ok(Wthor {
                source,
                games: u32::from_le_bytes([a, b, c, d]),
                year: u16::from_le_bytes([low, high]),
            }),
            [.., 10, _, _, _] => Err(ReadErrorKind::NoWthorGames("10x10 games")),
            _ => Err(ReadErrorKind::NoWthorGames("a damaged header")),
        }
    }

    pub(crate) fn next(
        &mut self,
        record: u64,
        names: &WthorNames,
    ) -> Option<Result<Entry, ReadError>> {
        let place = Place { record: Some(record), ..Place::default() };
        let announced = record <= self.games.into();
        let game = match take(&mut self.source, GAME_BYTES) {
            Ok(bytes) if bytes.is_empty() && !announced => return None,
            Ok(bytes) if bytes.len() == GAME_BYTES && announced => self.decode(&bytes, names),
            Ok(_) => Err(ReadErrorKind::WrongGameCount { games: self.games }),
            Err(error) => Err(error.into()),
        };
        Some(match game {
            Ok((record, tags)) => Ok(Entry { record, tags, place, warning: None }),
            Err(kind) => Err(ReadError::new(place, kind)),
        })
    }

    fn decode(&self, bytes: &[u8], names: &WthorNames) -> Result<(Record, Tags), ReadErrorKind> {
        let mut replay = Replay::new(Position::START);
        let moves = &bytes[8..];
        let played = moves.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
        for (number, &code) in (1..).zip(&moves[..played]) {
            let digit = |value: u8| usize::from(value).wrapping_sub(1);
            let square = Square::from_coords(digit(code % 10), digit(code / 10));
            replay.play(square.ok_or(ReadErrorKind::NoSuchMove { number })?.into(), None)?;
        }

        let name = |names: &[String], at: usize| {
            let name = names.get(usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])));
            name.filter(|name| !name.is_empty()).cloned()
        };
        let tags = Tags {
            event: name(&names.tournaments, 0),
            black: name(&names.players, 2),
            white: name(&names.players, 4),
            date: Some(self.year.to_string()),
            result: (bytes[6] <= 64)
                .then(|| GameResult::from_margin(2.0 * f64::from(bytes[6]) - 64.0)),
            ..Tags::default()
        };
        Ok((Record::Game(replay.game), tags))
    }
}

/// Fewer bytes only at the end of the file.
fn take(source: &mut impl Read, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count);
    source.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
