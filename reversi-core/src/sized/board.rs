use super::{Set, Size, Square, set::Direction};
use crate::{Rules, SquareSet, Symmetry};

/// The discs on a board of any size, seen from the side to move. Its methods are in the trait [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) mover: Set,
    pub(crate) opponent: Set,
    pub(crate) size: Size,
}

/// Joins what `along` finds in each direction. Spelling them out lets each shift compile to constants.
#[inline(always)]
fn in_all_directions(along: impl Fn(Direction) -> Set) -> Set {
    let straight = along((1, 0)) | along((-1, 0)) | along((0, 1)) | along((0, -1));
    straight | along((1, 1)) | along((-1, -1)) | along((1, -1)) | along((-1, 1))
}

/// The unbroken runs of `discs` that start one step from the `origins`.
#[inline(always)]
fn runs(origins: Set, discs: Set, direction: Direction) -> Set {
    let (mut runs, mut front) = (Set::default(), origins.shift(direction) & discs);
    while !front.is_empty() {
        runs = runs | front;
        front = front.shift(direction) & discs;
    }
    runs
}

impl Board {
    /// The start position: four discs in the middle, crossed as on the standard board.
    pub fn start(size: Size) -> Board {
        let (near, far) = (size.get() / 2 - 1, size.get() / 2);
        let discs = |places: [(usize, usize); 2]| {
            places
                .into_iter()
                .filter_map(|(column, row)| Square::from_coords(column, row))
                .collect()
        };
        let mover = discs([(far, near), (near, far)]);
        Board { mover, opponent: discs([(near, near), (far, far)]), size }
    }

    /// Any placement of discs, unless the two sets share a square or reach beyond the board.
    pub fn new(size: Size, mover: Set, opponent: Set) -> Option<Board> {
        let misplaced = mover & opponent | (mover | opponent) & !Set::area(size);
        misplaced.is_empty().then_some(Board { mover, opponent, size })
    }

    /// The same discs on the standard board, if this one has its size.
    pub fn to_standard(self) -> Option<crate::Board> {
        let narrow = |discs: Set| discs.into_iter().filter_map(Square::to_standard).collect();
        (self.size == Size::STANDARD)
            .then(|| crate::Board { mover: narrow(self.mover), opponent: narrow(self.opponent) })
    }
}

impl Rules for Board {
    type Square = Square;
    type Set = Set;

    #[inline]
    fn size(self) -> Size {
        self.size
    }

    #[inline]
    fn mover(self) -> Set {
        self.mover
    }

    #[inline]
    fn opponent(self) -> Set {
        self.opponent
    }

    #[inline]
    fn empties(self) -> Set {
        Set::area(self.size) & !(self.mover | self.opponent)
    }

    #[inline]
    fn edges(self) -> [Set; 4] {
        let area = Set::area(self.size);
        [(0, 1), (-1, 0), (0, -1), (1, 0)].map(|inwards| area & !area.shift(inwards))
    }

    fn legal_squares(self) -> Set {
        let beyond_runs = in_all_directions(
            #[inline(always)]
            |direction| runs(self.mover, self.opponent, direction).shift(direction),
        );
        beyond_runs & self.empties()
    }

    fn flips(self, square: Square) -> Set {
        let disc = Set::from(square) & self.empties();
        in_all_directions(
            #[inline(always)]
            |direction| {
                let run = runs(disc, self.opponent, direction);
                if (run.shift(direction) & self.mover).is_empty() { Set::default() } else { run }
            },
        )
    }

    #[inline]
    fn play_unchecked(self, square: Square, flips: Set) -> Board {
        Board { mover: self.opponent ^ flips, opponent: self.mover ^ flips ^ square.into(), ..self }
    }

    #[inline]
    fn swapped(self) -> Board {
        Board { mover: self.opponent, opponent: self.mover, ..self }
    }

    fn transform(self, symmetry: Symmetry) -> Board {
        let image = |square: Square| {
            let (column, row, last) = (square.column(), square.row(), self.size.get() - 1);
            let (column, row) = match symmetry {
                Symmetry::Identity => (column, row),
                Symmetry::QuarterTurn => (last - row, column),
                Symmetry::HalfTurn => (last - column, last - row),
                Symmetry::ThreeQuarterTurn => (row, last - column),
                Symmetry::MirrorColumns => (last - column, row),
                Symmetry::MirrorRows => (column, last - row),
                Symmetry::MirrorDiagonal => (row, column),
                Symmetry::MirrorAntiDiagonal => (last - row, last - column),
            };
            Square::from_coords(column, row)
        };
        let [mover, opponent] =
            [self.mover, self.opponent].map(|discs| discs.into_iter().filter_map(image).collect());
        Board { mover, opponent, ..self }
    }

    /// Grows the discs that are held on every axis by a full line, the rim or a stable neighbour.
    fn stable_discs(self) -> Set {
        const AXES: [[Direction; 2]; 4] =
            [[(1, 0), (-1, 0)], [(0, 1), (0, -1)], [(1, 1), (-1, -1)], [(1, -1), (-1, 1)]];

        let (area, empties) = (Set::area(self.size), self.empties());
        let held_anyway = AXES.map(|[forth, back]| {
            let in_open_line = runs(empties, area, forth) | runs(empties, area, back);
            !(in_open_line & area.shift(forth) & area.shift(back))
        });
        let mut stable = Set::default();
        loop {
            let grown = AXES.iter().zip(held_anyway).fold(self.mover, |discs, (axis, held)| {
                discs & (held | stable.shift(axis[0]) | stable.shift(axis[1]))
            });
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

impl From<crate::Board> for Board {
    fn from(board: crate::Board) -> Board {
        let widen = |discs: crate::Bitboard| discs.into_iter().map(Square::from).collect();
        Board { mover: widen(board.mover), opponent: widen(board.opponent), size: Size::STANDARD }
    }
}
