use core::{fmt, str::FromStr};

/// The number of squares along a side of the board: even, and from 4 to 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

impl Size {
    /// The size of Othello, 8.
    pub const STANDARD: Size = Size(8);
    pub(crate) const MAX: Size = Size(16);

    /// The size with this many squares along a side.
    ///
    /// # Errors
    ///
    /// If the number is odd, or outside 4 to 16.
    pub const fn new(side: usize) -> Result<Size, SizeError> {
        match side {
            4..=16 if side.is_multiple_of(2) => Ok(Size(side as u8)),
            _ => Err(SizeError(())),
        }
    }

    /// The number of squares along a side.
    #[inline]
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// The number of squares on the board, which is also the largest margin.
    #[inline]
    pub const fn area(self) -> u32 {
        self.0 as u32 * self.0 as u32
    }
}

impl Default for Size {
    fn default() -> Size {
        Size::STANDARD
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        Size::new(text.parse().map_err(|_| SizeError(()))?)
    }
}

/// The error for a number that is no [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is an even number from 4 to 16")]
pub struct SizeError(());
