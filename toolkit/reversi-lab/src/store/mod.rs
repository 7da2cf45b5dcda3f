//! The files from which training, evolution and proofs resume.

mod envelope;
mod error;
mod fingerprint;

pub(crate) use envelope::{Envelope, Magic};
pub use error::FileError;
pub(crate) use fingerprint::{Fingerprint, probe_boards, score_bits};
