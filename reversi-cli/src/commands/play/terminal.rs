//! Taking over the terminal, and giving it back however the program ends.

use std::{io, io::Write, panic, time::Duration};

use anyhow::{Context, Result};
use crossterm::{cursor, execute, queue, terminal};

/// How often a wait looks for a reason to end.
pub(super) const POLL: Duration = Duration::from_millis(20);

pub(super) struct Screen(());

impl Screen {
    pub(super) fn enter() -> Result<Screen> {
        // A panic's message would otherwise vanish with the screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode().context("cannot read single keys")?;
        let screen = Screen(());
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    /// Writes over the last picture, which flickers less than clearing it.
    pub(super) fn draw(&self, text: &str) -> io::Result<()> {
        let mut out = io::stdout();
        for (row, line) in (0..).zip(text.lines()) {
            queue!(out, cursor::MoveTo(0, row))?;
            write!(anstream::stdout(), "{line}")?;
            queue!(out, terminal::Clear(terminal::ClearType::UntilNewLine))?;
        }
        execute!(out, terminal::Clear(terminal::ClearType::FromCursorDown))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Failures are ignored, since they mean that the terminal is gone.
fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(false) {
        let _ = execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
