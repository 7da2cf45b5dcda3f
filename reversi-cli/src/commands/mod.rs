//! One module for each subcommand, or for a few that belong together.

pub(crate) mod analyze;
pub(crate) mod bench;
pub(crate) mod book;
pub(crate) mod convert;
pub(crate) mod evolve;
pub(crate) mod matches;
pub(crate) mod perft;
pub(crate) mod play;
pub(crate) mod positions;
pub(crate) mod proof;
pub(crate) mod protocols;
pub(crate) mod show;
pub(crate) mod study;
pub(crate) mod train;

const PLAYERS: &str = "\
Players:
  random
  greedy               the most discs after its move
  gain[:OPTIONS]       its flips minus the opponent's: depth=4, and bonuses corner=0, near=0, edge=0
  engine[:OPTIONS]     skill=N, level=N, depth=N, time=T, nodes=N, exact=EMPTIES, selectivity=N,
                       eval=NAME|FILE, threads=1, hash=MB, book=bundled|off|FILE, variety=DISCS;
                       with no limit and no --clock, depth=8, or 4 on other boards than 8x8
  expr:FILE            the square that a tree values most; the tree may stand in place of the file
  gtp:COMMAND LINE     an external program; the line is split into words, never given to a shell
  gtp:clock=off,COMMAND LINE
                       the same, but neither told of a match's --clock nor bound by it

Example:
  reversi match engine:depth=6,eval=classic 'gtp:gtp-rhino -l 3' --games 20";
