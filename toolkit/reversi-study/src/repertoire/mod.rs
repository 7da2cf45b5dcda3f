//! The openings that a player means to know, and drills on them.
//!
//! An [`Excerpt`] takes lines from a book, a [`Repertoire`] holds any lines, and a [`Drill`] asks for them.
//!
//! ```
//! use reversi_core::{Color, Game, Square};
//! use reversi_study::repertoire::{Attempt, Drill, Repertoire};
//!
//! let mut repertoire = Repertoire::new(Color::White);
//! repertoire.add(&"f5d6c3d3".parse::<Game>()?);
//! let mut drill = Drill::new(repertoire, 1).expect("white has moves to know");
//! drill.let_opponent_move();
//! assert_eq!(drill.play(Square::D6)?, Attempt::Right);
//! drill.let_opponent_move();
//! assert_eq!(drill.play(Square::F4)?, Attempt::Slip { answer: Square::D3 });
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod drill;
mod excerpt;
mod slip;

pub use drill::{Attempt, Drill, Miss};
pub use excerpt::Excerpt;
use reversi_core::{Board, Color, Game, Move, Position, Square};
use rustc_hash::{FxHashMap, FxHashSet};
pub use slip::cost_of_slip;

/// The moves that one side means to play.
///
/// It knows positions and not transcripts, so mirrored lines and other orders of moves are the same to it.
#[derive(Clone, Debug)]
pub struct Repertoire {
    side: Color,
    nodes: FxHashMap<Key, Node>,
    /// Every position follows from one of these.
    starts: Vec<Position>,
}

/// A position under all of its images, after any forced pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key(Board, Color);

#[derive(Clone, Debug)]
struct Node {
    /// The image that the first transcript had, which is the one that the player will know best.
    as_written: Position,
    /// How many positions were added before this one.
    number: usize,
    children: Vec<Key>,
    /// The side's own move leads here.
    is_answer: bool,
}

impl Key {
    fn of(position: Position) -> Key {
        let position = after_any_pass(position);
        Key(position.board().canonical().0, position.turn())
    }
}

fn after_any_pass(position: Position) -> Position {
    position.play(Move::Pass).unwrap_or(position)
}

impl Repertoire {
    /// An empty repertoire for this side.
    pub fn new(side: Color) -> Repertoire {
        Repertoire { side, nodes: FxHashMap::default(), starts: Vec::new() }
    }

    /// Adds a transcript.
    pub fn add(&mut self, game: &Game) {
        if !self.nodes.contains_key(&Key::of(game.start())) {
            self.starts.push(game.start());
        }
        let mut positions = Vec::from_iter(game.positions().map(after_any_pass));
        positions.dedup();
        for pair in positions.windows(2) {
            let (is_own, child) = (pair[0].turn() == self.side, Key::of(pair[1]));
            let parent = self.node(pair[0]);
            if !parent.children.contains(&child) {
                parent.children.push(child);
            }
            self.node(pair[1]).is_answer |= is_own;
        }
    }

    fn node(&mut self, as_written: Position) -> &mut Node {
        let number = self.nodes.len();
        let new = Node { as_written, number, children: Vec::new(), is_answer: false };
        self.nodes.entry(Key::of(as_written)).or_insert(new)
    }

    /// The side that it is for.
    pub fn side(&self) -> Color {
        self.side
    }

    /// How many lines there are to learn. A line ends with the side's last move, and lines that
    /// end in one position are one.
    pub fn line_count(&self) -> usize {
        self.ends().len()
    }

    /// The positions in which the lines end, in the order of the transcripts.
    fn ends(&self) -> Vec<Key> {
        let ends = self.nodes.iter().filter(|&(&key, node)| node.is_answer && !self.asks(key));
        let mut ends = Vec::from_iter(ends.map(|(&key, _)| key));
        ends.sort_unstable_by_key(|key| self.nodes[key].number);
        ends
    }

    /// Whether the side has a move to know in this position or further on.
    fn asks(&self, key: Key) -> bool {
        self.nodes.get(&key).is_some_and(|node| {
            let is_own_turn = key.1 == self.side;
            node.children.iter().any(|&child| is_own_turn || self.asks(child))
        })
    }

    /// This position and all that follow from it.
    fn below(&self, top: Key) -> FxHashSet<Key> {
        let (mut found, mut open) = (FxHashSet::from_iter([top]), vec![top]);
        while let Some(key) = open.pop() {
            open.extend(self.children(key).iter().filter(|&&child| found.insert(child)));
        }
        found
    }

    fn children(&self, key: Key) -> &[Key] {
        self.nodes.get(&key).map_or(&[], |node| &node.children)
    }

    /// The square that leads from a position to one of its children, as written if that is possible.
    fn square_to(&self, position: Position, child: Key) -> Option<Square> {
        let squares = position.board().legal_squares().into_iter();
        let results = squares.filter_map(|square| Some((square, position.play(square).ok()?)));
        let matching = results.filter(|&(_, after)| Key::of(after) == child);
        let is_mirrored = |after| after_any_pass(after) != self.nodes[&child].as_written;
        matching.min_by_key(|&(_, after)| is_mirrored(after)).map(|(square, _)| square)
    }
}
