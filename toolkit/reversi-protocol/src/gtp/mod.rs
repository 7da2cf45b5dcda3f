//! Both ends of the Go Text Protocol.
//!
//! A [`Server`] puts any player into a GUI or a match, and a [`GtpPlayer`] makes a player of another program.
//!
//! ```
//! use std::io;
//! use reversi_protocol::gtp::Server;
//! use reversi_search::player::Gain;
//!
//! // A real engine serves `io::stdin()` and `io::stdout()`.
//! let (commands, mut replies) = ("play black f5\ngenmove white\n", Vec::new());
//! Server::new(Gain::new(1)).serve(commands.as_bytes(), &mut replies, io::sink())?;
//! assert_eq!(replies, b"= \n\n= f4\n\n");
//! # Ok::<_, io::Error>(())
//! ```

mod player;
mod server;

pub use player::GtpPlayer;
pub use server::Server;
