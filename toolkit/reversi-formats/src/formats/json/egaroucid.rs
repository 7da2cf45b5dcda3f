//! Egaroucid, which saves each position under its number of discs, with the move that led there.

use reversi_core::{Bitboard, Board, Color, Game, Position, Square};
use serde_json::Value;

use crate::{
    ReadErrorKind, Tags, Warning,
    parts::{fields::Fields, replay::Replay},
};

pub(super) fn is_game(root: &Value) -> bool {
    nodes(root).first().is_some_and(|first| first.get("policy").is_some())
}

pub(super) fn read(
    root: &Value,
    warnings: &mut Vec<Warning>,
) -> Result<(Game, Tags), ReadErrorKind> {
    let nodes = nodes(root);
    let mut replay = Replay::new(position(nodes[0]).unwrap_or(Position::START));
    for (number, &node) in (1..).zip(&nodes[1..]) {
        // Egaroucid numbers the squares from h8.
        let index = node["policy"].as_u64().and_then(|policy| 63u64.checked_sub(policy));
        let square = index.and_then(|index| Square::from_index(index as usize));
        replay.play(square.ok_or(ReadErrorKind::NoSuchMove { number })?.into(), None)?;

        // Its side to move is the one after any pass, so only the discs are compared.
        let discs = |at: Position| [Color::Black, Color::White].map(|color| at.discs(color));
        if position(node).is_some_and(|saved| discs(saved) != discs(replay.game.position())) {
            return Err(ReadErrorKind::LateSetup);
        }
    }

    let text = |value: &Value| {
        value.as_str().map(String::from).or(value.as_u64().map(|number| number.to_string()))
    };
    let pairs = root.as_object().into_iter().flatten();
    let pairs = Vec::from_iter(pairs.filter_map(|(name, value)| Some((name, text(value)?))));
    let fields = Fields::of(pairs.iter().map(|(name, value)| (name.as_str(), value.as_str())));
    let tags = fields.tags(replay.game.position(), None, warnings)?;
    Ok((replay.game, tags))
}

/// The positions, in the order of the game.
fn nodes(root: &Value) -> Vec<&Value> {
    (0..=64).filter_map(|discs: u32| root.get(discs.to_string())).collect()
}

fn position(node: &Value) -> Option<Position> {
    let discs = |key: &str| Some(Bitboard(node[key].as_u64()?.reverse_bits()));
    let board = Board::new(discs("board_player")?, discs("board_opponent")?).ok()?;
    Some(Position::new(board, if node["player"] == 1 { Color::White } else { Color::Black }))
}
