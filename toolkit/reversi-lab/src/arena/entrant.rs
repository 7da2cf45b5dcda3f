use std::{fmt, sync::Arc};

use reversi_core::{Board, Rules};
use reversi_search::player::{Player, PlayerError};

use super::ArenaError;

type Factory<B> = dyn Fn() -> Result<Box<dyn Player<B>>, PlayerError> + Send + Sync;

/// A name, and a way to make the player that goes by it. Clones are cheap.
#[derive(Clone)]
pub struct Entrant<B: Rules = Board> {
    name: String,
    factory: Arc<Factory<B>>,
    pub(super) is_on_clock: bool,
}

impl<B: Rules> Entrant<B> {
    /// Each thread calls `make` for a player of its own, and again after that player forfeits.
    pub fn new<P: Player<B> + 'static>(
        name: impl Into<String>,
        make: impl Fn() -> Result<P, PlayerError> + Send + Sync + 'static,
    ) -> Entrant<B> {
        let factory: Arc<Factory<B>> = Arc::new(move || Ok(Box::new(make()?)));
        Entrant { name: name.into(), factory, is_on_clock: true }
    }

    /// The name in results and saved games.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same player under another name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Entrant<B> {
        Entrant { name: name.into(), ..self }
    }

    /// Whether it plays on the arena's clock, as by default. If not, it is neither told of the clock nor loses by it.
    #[must_use]
    pub fn with_clock(self, is_on_clock: bool) -> Entrant<B> {
        Entrant { is_on_clock, ..self }
    }

    /// A new player.
    ///
    /// # Errors
    ///
    /// If it cannot be started.
    pub fn make_player(&self) -> Result<Box<dyn Player<B>>, PlayerError> {
        (self.factory)()
    }

    pub(super) fn seat(&self) -> Result<Box<dyn Player<B>>, ArenaError> {
        self.make_player().map_err(|cause| ArenaError::Player { name: self.name.clone(), cause })
    }
}

impl<B: Rules> fmt::Debug for Entrant<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).finish_non_exhaustive()
    }
}
