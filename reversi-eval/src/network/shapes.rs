//! The groups of squares that a network looks at, and their text.

use std::{fmt, path::Path, str::FromStr};

use reversi_core::{Bitboard, Square, Symmetry};

use crate::{LoadError, load};

/// Rows, diagonals and corners, and the access to an edge, to the squares behind it and to a corner.
/// A weight file of version 1 names no shapes, and has these.
const PLAIN: &str = "
    a1b1c1d1e1f1g1h1b2g2 a1b1c1a2b2c2a3b3c3 a1b1c1d1a2b2c2d2
    a2b2c2d2e2f2g2h2 a3b3c3d3e3f3g3h3 a4b4c4d4e4f4g4h4
    a1b2c3d4e5f6g7h8 b1c2d3e4f5g6h7 c1d2e3f4g5h6 d1e2f3g4h5e1f2g3h4
    access:b1c1d1e1f1g1 access:c2d2e2f2d3e3 access:a1b1a2b2c2b3";

const ACCESS: &str = "access:";

/// The shapes of a [`Network`](crate::Network).
///
/// In text, each is a word of squares. It sees the discs on them, or with `access:` in front,
/// which of them are empty and who may move there. A shape stands for all its symmetric places.
///
/// ```
/// use reversi_eval::training::Shapes;
///
/// let shapes: Shapes = "a1b1c1d1e1f1g1h1 a1b2c3d4 access:a1b1a2b2".parse()?;
/// assert_eq!(shapes.to_string().lines().count(), 3);
/// # Ok::<_, reversi_eval::training::ShapesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shapes(Vec<Shape>);

/// Text that is not a list of [`Shapes`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapesError {
    /// The text has no word.
    #[error("there are no shapes")]
    Empty,
    /// A word is not a shape.
    #[error("shape {number} is not a word of different squares, like a1b1c1 or {ACCESS}a1b1c1")]
    #[non_exhaustive]
    NotSquares {
        /// The word's number, from 1.
        number: usize,
    },
    /// A shape has too many configurations.
    #[error("shape {number} has more than {limit} squares")]
    #[non_exhaustive]
    TooLarge {
        /// The word's number, from 1.
        number: usize,
        /// The most squares for a shape of its kind.
        limit: usize,
    },
    /// There are too many shapes of one kind.
    #[error(
        "shape {number} is past the limit of {limit} of its kind, \
         where one that is not symmetric counts twice"
    )]
    #[non_exhaustive]
    TooMany {
        /// The word's number, from 1.
        number: usize,
        /// The most shapes of its kind.
        limit: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) sight: Sight,
    pub(super) squares: Vec<Square>,
}

/// What a shape sees on its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// Which are empty, and whose discs are on the others.
    Discs,
    /// Which are empty, and who may move there.
    Access,
}

impl Sight {
    /// The states that it tells apart on one square.
    pub fn base(self) -> u16 {
        match self {
            Sight::Discs => 3,
            Sight::Access => 5,
        }
    }

    /// The most squares of a shape. With more, a configuration would not fit 16 bits.
    pub fn most_squares(self) -> usize {
        u16::MAX.ilog(self.base()) as usize
    }

    /// A quartet is the four places that a shape has as the board turns. These fill whole vectors.
    pub(super) const fn most_quartets(self) -> usize {
        match self {
            Sight::Discs => 16,
            Sight::Access => 4,
        }
    }
}

impl Shape {
    /// A reflection that takes the squares onto themselves. Without one, a shape has two quartets.
    pub(super) fn mirror(&self) -> Option<Symmetry> {
        use Symmetry::{MirrorAntiDiagonal, MirrorColumns, MirrorDiagonal, MirrorRows};

        let set = Bitboard::from_iter(self.squares.iter().copied());
        [MirrorColumns, MirrorAntiDiagonal, MirrorDiagonal, MirrorRows]
            .into_iter()
            .find(|&mirror| set.transform(mirror) == set)
    }

    fn quartets(&self) -> usize {
        if self.mirror().is_some() { 1 } else { 2 }
    }

    fn parse(word: &str) -> Option<Shape> {
        let (sight, names) =
            word.strip_prefix(ACCESS).map_or((Sight::Discs, word), |rest| (Sight::Access, rest));
        let square = |start: usize| names.get(start..start + 2)?.parse().ok();
        let squares: Vec<Square> =
            (0..names.len()).step_by(2).map(square).collect::<Option<_>>()?;
        let different = Bitboard::from_iter(squares.iter().copied()).count() as usize;
        (different > 0 && different == squares.len()).then_some(Shape { sight, squares })
    }
}

impl Shapes {
    /// Reads a text file.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is not a list of shapes.
    pub fn load(path: impl AsRef<Path>) -> Result<Shapes, LoadError> {
        load::parse_file(path.as_ref(), |bytes| Ok(load::decode(bytes).parse()?))
    }

    /// A list of one shape, unless that has no squares or too many.
    pub fn single(sight: Sight, squares: Bitboard) -> Option<Shapes> {
        let squares = Vec::from_iter(squares);
        let fits = (1..=sight.most_squares()).contains(&squares.len());
        fits.then(|| Shapes(vec![Shape { sight, squares }]))
    }

    /// Those that see discs come first.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Shape> {
        self.0.iter()
    }
}

impl Default for Shapes {
    /// Rows, diagonals and corners.
    fn default() -> Shapes {
        PLAIN.parse().expect("the plain shapes are valid")
    }
}

impl FromStr for Shapes {
    type Err = ShapesError;

    fn from_str(text: &str) -> Result<Shapes, ShapesError> {
        let (mut shapes, mut quartets) = (Vec::new(), [0; 2]);
        for (number, word) in (1..).zip(text.split_whitespace()) {
            let shape = Shape::parse(&word.to_ascii_lowercase())
                .ok_or(ShapesError::NotSquares { number })?;
            let sight = shape.sight;
            if shape.squares.len() > sight.most_squares() {
                return Err(ShapesError::TooLarge { number, limit: sight.most_squares() });
            }
            quartets[sight as usize] += shape.quartets();
            if quartets[sight as usize] > sight.most_quartets() {
                return Err(ShapesError::TooMany { number, limit: sight.most_quartets() });
            }
            shapes.push(shape);
        }
        shapes.sort_by_key(|shape| shape.sight);
        if shapes.is_empty() { Err(ShapesError::Empty) } else { Ok(Shapes(shapes)) }
    }
}

impl fmt::Display for Shapes {
    /// Each shape has a line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for shape in self.iter() {
            f.write_str(if shape.sight == Sight::Access { ACCESS } else { "" })?;
            shape.squares.iter().try_for_each(|square| write!(f, "{square}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
