//! Telling the fields below a game from those above the next.
//!
//! Each field keeps the place, above or below, that it had at the first game that had it.

use super::{context::Context, prose};
use crate::{ReadError, parts::lines::AnyLines};

/// No game has more lines of fields, which bounds the look ahead.
const MOST_LINES: usize = 64;

/// Adds the fields below a game to those that stood above it.
pub(crate) fn read_fields_below(
    lines: &mut AnyLines<'_>,
    context: &mut Context,
) -> Result<(), ReadError> {
    let (mut seen, mut block) = (Vec::new(), Vec::new());
    let (mut touches_game, mut touches_next) = (true, false);
    while seen.len() < MOST_LINES
        && let Some(line) = lines.next_if_sent()?
    {
        let (is_gap, found) = (line.trimmed().is_empty(), prose::fields(line.trimmed()));
        seen.push(line);
        match found {
            Some(found) => block.push((found, seen.len())),
            None if is_gap && block.is_empty() => touches_game = false,
            None => {
                touches_next = !is_gap;
                break;
            }
        }
    }

    let Context { preamble, above, below, is_prose, .. } = context;
    above.note(&preamble.fields);
    // Between two games, new fields join those that the text already has.
    let takes_any = match (touches_game, touches_next) {
        (true, false) => true,
        (true, true) => above.is_empty() || below.has_names(),
        (false, false) => !block.iter().any(|(found, _)| above.overlaps(found)),
        (false, true) => below.has_names() && above.is_empty(),
    };
    let mut taken = 0;
    for (found, end) in block {
        let is_own = takes_any || below.overlaps(&found) || (touches_game && found.is_result());
        if !is_own || above.overlaps(&found) || preamble.fields.overlaps(&found) {
            break;
        }
        below.note(&found);
        preamble.fields.update(found);
        (taken, *is_prose) = (end, true);
    }
    lines.put_all_back(seen.split_off(taken));
    Ok(())
}
