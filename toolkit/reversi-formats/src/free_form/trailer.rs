//! Telling the fields below a game from those above the next.

use super::prose;
use crate::{
    ReadError,
    parts::{
        fields::Fields,
        lines::{AnyLines, Line, is_blank},
    },
};

/// No game has more lines of fields, which bounds the look ahead.
const MOST_LINES: usize = 64;

/// Adds the fields below a game to those that stood above it, and says whether there were any.
pub(crate) fn read_fields_below(
    lines: &mut AnyLines<'_>,
    fields: &mut Fields,
) -> Result<bool, ReadError> {
    let is_empty = |line: &Line| line.rest().chars().all(is_blank);
    let (mut seen, mut below, mut is_adjacent, mut heads_record) =
        (Vec::new(), Vec::new(), true, false);
    while seen.len() < MOST_LINES
        && let Some(line) = lines.next_if_sent()?
    {
        let (is_gap, found) = (is_empty(&line), prose::fields(line.rest().trim_matches(is_blank)));
        seen.push(line);
        match found {
            Some(found) => below.push(found),
            None if is_gap && below.is_empty() => is_adjacent = false,
            None => {
                heads_record = !is_gap;
                break;
            }
        }
    }

    // Fields that touch the next record head it, unless they also touch a game that has none above it.
    let only_result = heads_record && !fields.is_empty();
    let is_own = |found: &Fields| !only_result || found.is_result();
    let are_all_new = below.iter().all(|found| !fields.overlaps(found));
    let first_field = seen.iter().position(|line| !is_empty(line)).unwrap_or(0);
    let taken = match is_adjacent || (are_all_new && !heads_record) {
        true => below.into_iter().take_while(is_own).map_while(|found| fields.add(found)).count(),
        false => 0,
    };
    lines.put_all_back(seen.split_off(if taken > 0 { first_field + taken } else { 0 }));
    Ok(taken > 0)
}
