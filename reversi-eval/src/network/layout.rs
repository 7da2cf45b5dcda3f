//! Which configurations share a row, and how the row is turned for each.

use std::{array, fmt, ops::Range};

use reversi_core::{Board, Square, Symmetry, simd::Kernel};

use super::{
    Row, Shapes, Weights,
    access::AccessGroups,
    shapes::{Shape, Sight},
};
use crate::configurations::{self, Groups};

/// The most rows that are summed for a board.
pub const MOST_INPUTS: usize = 4 * (Sight::Discs.most_quartets() + Sight::Access.most_quartets());

/// A quartet has a place after each of these turns.
const TURNS: [Symmetry; 4] =
    [Symmetry::Identity, Symmetry::QuarterTurn, Symmetry::HalfTurn, Symmetry::ThreeQuarterTurn];

/// A square in the octant of each block. Two blocks on is a quarter turn on.
const OCTANTS: [Square; 8] = [
    Square::B1,
    Square::G1,
    Square::H2,
    Square::H7,
    Square::G8,
    Square::B8,
    Square::A7,
    Square::A2,
];

/// Finds the rows that a board picks. A configuration shares its row with its mirror image.
#[derive(Clone)]
pub struct Layout {
    pub(super) shapes: Shapes,
    /// In these two, each quartet has four lanes in a row.
    pub(super) discs: Groups,
    pub(super) access: AccessGroups,
    /// A table of all configurations has a slot for each. These two say where each quartet's begin.
    pub(super) disc_offsets: Vec<usize>,
    pub(super) access_offsets: Vec<usize>,
    /// This has the input of each configuration where its shape has not been turned.
    unturned: Vec<ActiveRow>,
    /// These rows belong to a configuration that is its own mirror image.
    symmetric: Vec<ActiveRow>,
    /// This says where each shape's rows begin, and then where they end.
    first_rows: Vec<usize>,
}

/// A row that a board picks, and how it lies on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActiveRow(u32);

impl ActiveRow {
    /// The row's first block goes to `first_block`, which settles where the others go.
    #[inline(always)]
    fn new(row: usize, first_block: usize) -> ActiveRow {
        ActiveRow((8 * row + first_block % 8) as u32)
    }

    fn mirrored(row: usize, mirror: Symmetry) -> ActiveRow {
        let octant = OCTANTS.iter().position(|&square| square == OCTANTS[0].transform(mirror));
        ActiveRow::new(row, octant.expect("symmetries keep these squares together"))
    }

    /// The index among [`Weights::rows`].
    #[inline(always)]
    pub fn row(self) -> usize {
        self.0 as usize / 8
    }

    /// The block of the row that is added to this block of the sum, from 0 to 7.
    #[inline(always)]
    pub fn block(self, of_sum: usize) -> usize {
        // The octants run round the board, and a mirror image counts them the other way round.
        let first = self.0 as usize;
        (if self.is_mirrored() { first.wrapping_sub(of_sum) } else { of_sum.wrapping_sub(first) })
            % 8
    }

    #[inline(always)]
    pub(super) fn is_mirrored(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline(always)]
    fn turned(self, quarters: usize) -> ActiveRow {
        ActiveRow::new(self.row(), self.0 as usize + 2 * quarters)
    }
}

impl Layout {
    /// Works out the rows, which takes a millisecond or two.
    pub fn new(shapes: &Shapes) -> Layout {
        let mut layout = Layout {
            shapes: shapes.clone(),
            discs: Groups::NONE,
            access: AccessGroups::none(),
            disc_offsets: Vec::new(),
            access_offsets: Vec::new(),
            unturned: Vec::new(),
            symmetric: Vec::new(),
            first_rows: vec![0],
        };
        for shape in shapes.iter() {
            layout.add_quartet(shape.sight, &shape.squares);
            let end = match shape.mirror() {
                Some(mirror) => layout.add_symmetric_rows(shape, mirror),
                None => layout.add_rows_and_twin(shape),
            };
            layout.first_rows.push(end);
        }
        layout
    }

    /// The number of rows that are summed for a board. Each four in a row come from one shape.
    pub fn inputs(&self) -> usize {
        4 * (self.disc_offsets.len() + self.access_offsets.len())
    }

    /// The rows to sum for a board. Those past the number of [`inputs`](Layout::inputs) mean nothing.
    #[inline(always)]
    pub fn pick<K: Kernel>(&self, kernel: K, board: &Board) -> [ActiveRow; MOST_INPUTS] {
        let discs = self.discs.read(board);
        let access = super::read_access(kernel, &self.access, board);
        let quartets = (self.disc_offsets.iter().zip(discs.0.as_chunks::<4>().0))
            .chain(self.access_offsets.iter().zip(access.0.as_chunks().0));
        let mut picked = [ActiveRow::default(); MOST_INPUTS];
        for (inputs, (offset, turns)) in picked.as_chunks_mut::<4>().0.iter_mut().zip(quartets) {
            *inputs = array::from_fn(|turn| {
                self.unturned[offset + usize::from(turns[turn])].turned(turn)
            });
        }
        picked
    }

    /// Makes the rows of symmetric configurations symmetric, by averaging them with their mirror
    /// images. Rounding does the same, so a trainer should not let them drift apart.
    pub fn symmetrize(&self, weights: &mut Weights) {
        for mirrored in &self.symmetric {
            let row = &mut weights.rows[mirrored.row()];
            *row = Row(array::from_fn(|block| {
                let (own, image) = (row.0[block], row.0[mirrored.block(block)]);
                array::from_fn(|channel| (own[channel] + image[channel]) / 2.0)
            }));
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.first_rows[self.first_rows.len() - 1]
    }

    pub(super) fn rows_by_shape(&self) -> impl Iterator<Item = (&Shape, Range<usize>)> {
        self.shapes.iter().zip(self.first_rows.windows(2).map(|ends| ends[0]..ends[1]))
    }

    /// The input of each slot. Those that are not mirrored have the rows in their order.
    pub(super) fn slots(&self) -> &[ActiveRow] {
        &self.unturned
    }

    /// Its slots are the next to be added.
    fn add_quartet(&mut self, sight: Sight, squares: &[Square]) {
        let offsets = match sight {
            Sight::Discs => &mut self.disc_offsets,
            Sight::Access => &mut self.access_offsets,
        };
        for (lane, turn) in (4 * offsets.len()..).zip(TURNS) {
            match sight {
                Sight::Discs => self.discs.place(lane, squares, turn),
                Sight::Access => self.access.place(lane, squares, turn),
            }
        }
        offsets.push(self.unturned.len());
    }

    /// Gives a row to the first of each two mirror images, and says where the rows end.
    fn add_symmetric_rows(&mut self, shape: &Shape, mirror: Symmetry) -> usize {
        let places = shape.squares.iter().filter_map(|square| {
            shape.squares.iter().position(|&other| other == square.transform(mirror))
        });
        let (offset, mut row) = (self.unturned.len(), self.rows());
        for image in configurations::permuted(&Vec::from_iter(places), shape.sight.base()) {
            let image = offset + usize::from(image);
            if let Some(original) = self.unturned.get(image) {
                self.unturned.push(ActiveRow::mirrored(original.row(), mirror));
                continue;
            }
            if image == self.unturned.len() {
                self.symmetric.push(ActiveRow::mirrored(row, mirror));
            }
            self.unturned.push(ActiveRow::new(row, 0));
            row += 1;
        }
        row
    }

    /// Gives a row to each configuration, and says where the rows end.
    /// The shape's mirror image is a quartet of its own, which has the same rows.
    fn add_rows_and_twin(&mut self, shape: &Shape) -> usize {
        const MIRROR: Symmetry = Symmetry::MirrorDiagonal;

        let configurations = usize::from(shape.sight.base().pow(shape.squares.len() as u32));
        let rows = self.rows()..self.rows() + configurations;
        self.unturned.extend(rows.clone().map(|row| ActiveRow::new(row, 0)));
        let twin = Vec::from_iter(shape.squares.iter().map(|square| square.transform(MIRROR)));
        self.add_quartet(shape.sight, &twin);
        self.unturned.extend(rows.clone().map(|row| ActiveRow::mirrored(row, MIRROR)));
        rows.end
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layout").field("rows", &self.rows()).finish_non_exhaustive()
    }
}
