//! Playing on a terminal, with single keys.

use std::{collections::VecDeque, io, thread, time::Duration};

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use reversi_core::{Rules, sized::Square};
use reversi_search::Cancel;

use super::{
    lesson::Lesson,
    terminal::{POLL, Screen},
};

/// This is long enough to see your own move before the reply turns it over.
const PAUSE: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Letter(char),
    Digit(char),
    /// Columns and rows to go.
    Arrow(i32, i32),
    Enter,
    Hint,
    Next,
    Back,
    Escape,
    Quit,
    /// Any other key, or a change of the window's size.
    Other,
}

pub(super) fn play(lesson: &mut impl Lesson, quit: &Cancel) -> Result<()> {
    let screen = Screen::enter()?;
    let side = lesson.game().board().size().get();
    let mut cursor =
        Square::from_coords(side / 2 - 1, side / 2 - 1).expect("the middle is a square");
    let mut typed = String::new();
    let (mut typed_ahead, mut previous) = (VecDeque::new(), Key::Other);
    while !quit.is_cancelled() && !lesson.is_finished() {
        let legal = lesson.game().board().legal_squares().into_iter();
        let choosing = !lesson.is_over() && !lesson.awaits_opponent();
        if choosing {
            cursor = nearest(legal.clone(), cursor, (0, 0));
        }
        screen.draw(&picture(lesson, choosing.then_some(cursor), &typed))?;

        let key = if lesson.awaits_opponent() {
            wait_for_opponent(lesson, quit, &mut typed_ahead)?
        } else {
            typed_ahead.pop_front().map_or_else(|| next_key(lesson, quit), Ok)?
        };
        let mut enter =
            |name: &str| name.parse().into_iter().try_for_each(|square| lesson.play(square));
        let so_far = std::mem::take(&mut typed);
        let follows_digit = matches!(previous, Key::Digit(_));
        previous = if key == Key::Other && choosing { previous } else { key };
        match key {
            Key::Quit => break,
            Key::Letter(letter) => typed.push(letter),
            // The row may yet turn out to be 10 or more.
            Key::Digit('1') if so_far.len() == 1 && side >= 10 => typed = so_far + "1",
            Key::Digit(digit) => enter(&format!("{so_far}{digit}"))?,
            // Habit adds Enter to a typed square, and after a pass it would play another.
            Key::Enter if so_far.is_empty() && follows_digit => {}
            Key::Enter if so_far.is_empty() && choosing => enter(&cursor.to_string())?,
            Key::Enter => enter(&so_far)?,
            Key::Next => _ = lesson.next()?,
            Key::Arrow(across, down) => cursor = nearest(legal, cursor, (across, down)),
            Key::Hint => cursor = lesson.hint()?.unwrap_or(cursor),
            Key::Back if so_far.is_empty() => {
                typed_ahead.clear();
                lesson.take_back()?;
            }
            Key::Other => typed = so_far,
            _ => {}
        }
    }
    Ok(())
}

fn picture<L: Lesson>(lesson: &L, cursor: Option<Square>, typed: &str) -> String {
    let prompt = match typed {
        _ if lesson.awaits_opponent() => "thinking...".into(),
        _ if lesson.is_over() => String::new(),
        "" => "your move:".into(),
        _ => format!("your move: {typed}_"),
    };
    let diagram = match cursor {
        Some(square) => lesson.diagram().with_cursor(square),
        None => lesson.diagram(),
    };
    let help = format!(
        "type a square, or pick one with the arrows and Enter\n?: hint   Backspace: take back   Tab: next {}   q: quit",
        L::PART
    );
    format!("{}\n\n{diagram}\n\n{}\n{prompt}\n\n{help}", lesson.heading(), lesson.news())
}

/// Gives the key that called the thinking off, if one did. Moves typed meanwhile are kept, but
/// not Enter, which habit adds to a typed square.
fn wait_for_opponent(
    lesson: &mut impl Lesson,
    quit: &Cancel,
    typed_ahead: &mut VecDeque<Key>,
) -> Result<Key> {
    let cancel = Cancel::new();
    thread::scope(|scope| {
        let thinker = scope.spawn(|| {
            thread::sleep(PAUSE);
            lesson.let_opponent_move(&cancel)
        });
        let mut watch = || loop {
            match poll_key()? {
                _ if quit.is_cancelled() => return Ok(Key::Quit),
                Some(key @ (Key::Quit | Key::Back)) => return io::Result::Ok(key),
                Some(key @ (Key::Letter(_) | Key::Digit(_))) => typed_ahead.push_back(key),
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
fn nearest(
    squares: impl Iterator<Item = Square>,
    from: Square,
    (across, down): (i32, i32),
) -> Square {
    let offset = |to: Square| {
        (to.column() as i32 - from.column() as i32, to.row() as i32 - from.row() as i32)
    };
    let ahead = |(x, y): (i32, i32)| x * across + y * down;
    let distance = |(x, y): (i32, i32)| 2 * (x.abs() + y.abs()) - ahead((x, y));
    let candidates = squares.filter(|&to| (across, down) == (0, 0) || ahead(offset(to)) > 0);
    candidates.min_by_key(|&to| distance(offset(to))).unwrap_or(from)
}

/// A tick of the clock counts as a key, so that the screen is drawn again.
fn next_key(lesson: &mut impl Lesson, quit: &Cancel) -> io::Result<Key> {
    let heading = lesson.heading();
    while !quit.is_cancelled() {
        if lesson.check_clock() || lesson.heading() != heading {
            return Ok(Key::Other);
        } else if let Some(key) = poll_key()? {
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
            letter @ 'a'..='p' => Key::Letter(letter),
            digit @ '0'..='9' => Key::Digit(digit),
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
        KeyCode::Tab => Key::Next,
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Back,
        KeyCode::Esc => Key::Escape,
        _ => Key::Other,
    }
}
