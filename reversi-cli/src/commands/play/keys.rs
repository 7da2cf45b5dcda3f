//! Playing on a terminal, with single keys.

use std::{collections::VecDeque, io, thread, time::Duration};

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use reversi_core::{Bitboard, Square};
use reversi_search::Cancel;

use super::{
    Sitting,
    terminal::{POLL, Screen},
};
use crate::diagram::Diagram;

const HELP: &str = "type a square, or pick one with the arrows and Enter\n?: hint   Backspace: take back   q: quit";

/// Long enough to see your own move before the reply turns it over.
const PAUSE: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Column(usize),
    Row(usize),
    /// Columns and rows to go.
    Arrow(i32, i32),
    Enter,
    Hint,
    Back,
    Escape,
    Quit,
    /// Any other key, or a change of the window's size.
    Other,
}

pub(super) fn play(sitting: &mut Sitting, quit: &Cancel) -> Result<()> {
    let screen = Screen::enter()?;
    let (mut cursor, mut column) = (Square::D4, None);
    let mut typed_ahead = VecDeque::new();
    while !quit.is_cancelled() {
        let legal = sitting.game().position().board().legal_squares();
        let choosing = !sitting.is_over() && !sitting.awaits_opponent();
        if choosing && !legal.contains(cursor) {
            cursor = nearest(legal, cursor, (0, 0));
        }
        screen.draw(&picture(sitting, choosing.then_some(cursor), column))?;

        let key = if sitting.awaits_opponent() {
            wait_for_opponent(sitting, quit, &mut typed_ahead)?
        } else {
            typed_ahead.pop_front().map_or_else(|| next_key(quit), Ok)?
        };
        match (key, column.take()) {
            (Key::Quit, _) => break,
            (Key::Column(letter), _) => column = Some(letter),
            (Key::Row(row), Some(column)) => {
                Square::from_coords(column, row).into_iter().for_each(|square| sitting.play(square))
            }
            (Key::Arrow(across, down), _) => cursor = nearest(legal, cursor, (across, down)),
            (Key::Enter, None) if choosing => sitting.play(cursor),
            (Key::Hint, _) => cursor = sitting.hint().unwrap_or(cursor),
            (Key::Back, None) => sitting.take_back(),
            (Key::Other, kept) => column = kept,
            _ => {}
        }
    }
    Ok(())
}

fn picture(sitting: &Sitting, cursor: Option<Square>, column: Option<usize>) -> String {
    let prompt = match column {
        _ if sitting.awaits_opponent() => "thinking...".into(),
        _ if sitting.is_over() => String::new(),
        Some(column) => format!("your move: {}_", char::from(b'a' + column as u8)),
        None => "your move:".into(),
    };
    let diagram = Diagram { cursor, ..sitting.diagram() };
    format!("you play {}\n\n{diagram}\n\n{}\n{prompt}\n\n{HELP}", sitting.person(), sitting.news())
}

/// Gives the key that called the thinking off, if one did. Moves typed meanwhile are kept, but
/// not Enter, which habit adds to a typed square.
fn wait_for_opponent(
    sitting: &mut Sitting,
    quit: &Cancel,
    typed_ahead: &mut VecDeque<Key>,
) -> Result<Key> {
    let cancel = Cancel::new();
    thread::scope(|scope| {
        let thinker = scope.spawn(|| {
            thread::sleep(PAUSE);
            sitting.let_opponent_move(&cancel)
        });
        let mut watch = || loop {
            match poll_key()? {
                _ if quit.is_cancelled() => return Ok(Key::Quit),
                Some(key @ (Key::Quit | Key::Back)) => return io::Result::Ok(key),
                Some(key @ (Key::Column(_) | Key::Row(_))) => typed_ahead.push_back(key),
                _ if thinker.is_finished() => return Ok(Key::Other),
                _ => {}
            }
        };
        let key = watch();
        cancel.cancel();
        thinker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        Ok(key?)
    })
}

/// The closest of the squares in a direction, or else `from`. Going straight counts as closer.
fn nearest(squares: Bitboard, from: Square, (across, down): (i32, i32)) -> Square {
    let offset = |to: Square| {
        (to.column() as i32 - from.column() as i32, to.row() as i32 - from.row() as i32)
    };
    let ahead = |(x, y): (i32, i32)| x * across + y * down;
    let distance = |(x, y): (i32, i32)| 2 * (x.abs() + y.abs()) - ahead((x, y));
    let candidates =
        squares.into_iter().filter(|&to| (across, down) == (0, 0) || ahead(offset(to)) > 0);
    candidates.min_by_key(|&to| distance(offset(to))).unwrap_or(from)
}

fn next_key(quit: &Cancel) -> io::Result<Key> {
    while !quit.is_cancelled() {
        if let Some(key) = poll_key()? {
            return Ok(key);
        }
    }
    Ok(Key::Quit)
}

fn poll_key() -> io::Result<Option<Key>> {
    if !event::poll(POLL)? {
        return Ok(None);
    }
    Ok(Some(match event::read()? {
        Event::Key(key) if !key.is_release() => meaning(key),
        _ => Key::Other,
    }))
}

fn meaning(KeyEvent { code, modifiers, .. }: KeyEvent) -> Key {
    match code {
        KeyCode::Char('c' | 'd') if modifiers.contains(KeyModifiers::CONTROL) => Key::Quit,
        // What Backspace sends on some terminals.
        KeyCode::Char('h') if modifiers.contains(KeyModifiers::CONTROL) => Key::Back,
        KeyCode::Char(symbol) => match symbol.to_ascii_lowercase() {
            letter @ 'a'..='h' => Key::Column(letter as usize - 'a' as usize),
            digit @ '1'..='8' => Key::Row(digit as usize - '1' as usize),
            ' ' => Key::Enter,
            '?' => Key::Hint,
            'u' => Key::Back,
            'q' => Key::Quit,
            _ => Key::Other,
        },
        KeyCode::Left => Key::Arrow(-1, 0),
        KeyCode::Right => Key::Arrow(1, 0),
        KeyCode::Up => Key::Arrow(0, -1),
        KeyCode::Down => Key::Arrow(0, 1),
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Back,
        KeyCode::Esc => Key::Escape,
        _ => Key::Other,
    }
}
