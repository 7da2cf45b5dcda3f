use std::{fmt, str::FromStr};

/// One of several equal parts of a job, written `I/N` with `I` from 1 to `N`.
///
/// The pieces of the job are dealt out in turn, so that every piece is in exactly one shard.
///
/// ```
/// use reversi_lab::Shard;
///
/// let shard: Shard = "2/3".parse()?;
/// let pieces: Vec<u64> = (0..9).filter(|&index| shard.contains(index)).collect();
/// assert_eq!(pieces, [1, 4, 7]);
/// assert!("0/3".parse::<Shard>().is_err() && "4/3".parse::<Shard>().is_err());
/// # Ok::<_, reversi_lab::ShardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// Part `number` of `count`.
    ///
    /// # Errors
    ///
    /// Unless `number` is from 1 to `count`.
    pub fn new(number: u64, count: u64) -> Result<Shard, ShardError> {
        if (1..=count).contains(&number) {
            Ok(Shard { number, count })
        } else {
            Err(ShardError(()))
        }
    }

    /// Whether the piece with this index, counted from 0, belongs to the shard.
    pub fn contains(self, index: u64) -> bool {
        index % self.count == self.number - 1
    }

    /// How many of a job's pieces belong to the shard.
    pub(crate) fn size_of(self, pieces: u64) -> u64 {
        pieces.saturating_sub(self.number - 1).div_ceil(self.count)
    }
}

impl Default for Shard {
    /// The whole job, `1/1`.
    fn default() -> Shard {
        Shard { number: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Shard, ShardError> {
        let (number, count) = text.split_once('/').ok_or(ShardError(()))?;
        let parse = |part: &str| part.trim().parse().map_err(|_| ShardError(()));
        Shard::new(parse(number)?, parse(count)?)
    }
}

/// The error for numbers that make no [`Shard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N with I from 1 to N, such as 2/4")]
pub struct ShardError(());
