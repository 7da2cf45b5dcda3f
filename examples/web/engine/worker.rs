//! The searches. These calls take time, so the page makes them in a worker.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use reversi_core::{
    Rules,
    sized::{self, Position, Size},
};
use reversi_eval::{AnyEvaluator, NamedEvaluator, Network};
use reversi_lab::{arena::random_openings, players::Roster};
use reversi_search::{
    Limits, Options,
    book::Book,
    player::{NewGame, Player, Turn},
};
use reversi_study::{Engine, analysis::Review};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Result, game, record};

/// A combat needs two players, and each has a table of its own.
const MOST_PLAYERS: usize = 2;
const TABLE_MEGABYTES: usize = 16;

#[wasm_bindgen]
extern "C" {
    /// WebAssembly has no clock of its own.
    #[wasm_bindgen(js_namespace = Date)]
    fn now() -> f64;

    /// A function that is told each move of a review.
    #[wasm_bindgen(typescript_type = "(judged: string) => void")]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn call(listener: &Listener, this: JsValue, judged: &str);
}

/// The moment at which searches stop, in the milliseconds of `Date.now`.
#[derive(Clone, Default)]
struct Deadline(Arc<AtomicU64>);

impl Deadline {
    fn set(&self, moment: f64) {
        self.0.store(moment as u64, Relaxed);
    }

    fn stop_test(&self) -> impl Fn() -> bool + use<> {
        let shared = self.0.clone();
        move || now() as u64 >= shared.load(Relaxed)
    }
}

/// The engine and the players of one worker.
#[wasm_bindgen]
#[expect(missing_debug_implementations, reason = "only JavaScript sees it")]
pub struct WorkerEngine {
    pub(crate) engine: Engine,
    roster: Roster,
    players: HashMap<(String, Size), Box<dyn Player<sized::Board>>>,
    deadline: Deadline,
    book: Arc<Book>,
}

#[wasm_bindgen]
impl WorkerEngine {
    /// Without the network's weights, it makes do with a linear evaluator.
    #[wasm_bindgen(constructor)]
    pub fn new(weights: Option<Vec<u8>>, book: Option<Vec<u8>>) -> Result<WorkerEngine> {
        let network = weights.as_deref().map(Network::from_bytes).transpose()?;
        let evaluator =
            network.map(AnyEvaluator::from).map(NamedEvaluator::from).unwrap_or_default();
        let book = Arc::new(book.as_deref().map(Book::read).transpose()?.unwrap_or_default());
        let (options, deadline) =
            (Options::default().with_table_megabytes(TABLE_MEGABYTES), Deadline::default());
        let roster = Roster::default()
            .with_evaluator(evaluator.clone())
            .with_loaded_book(book.clone())
            .with_options(options.clone())
            .with_clock(true)
            .with_stop_test(deadline.stop_test());
        Ok(WorkerEngine {
            engine: Engine::new(evaluator, options),
            roster,
            players: HashMap::new(),
            book,
            deadline,
        })
    }

    /// The square that a player such as `engine:skill=5` chooses by the deadline.
    pub fn choose(&mut self, game: &str, player: &str, seed: u32, deadline: f64) -> Result<String> {
        let game = game::read(game)?;
        let (size, turn) =
            (game.board().size(), Turn::new(&game).ok_or(JsError::new("the game is over"))?);
        let key = (player.to_owned(), size);
        if self.players.len() == MOST_PLAYERS && !self.players.contains_key(&key) {
            self.players.clear();
        }
        let player = match self.players.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(self.roster.sized_entrant(&player.parse()?, size)?.make_player()?)
            }
        };
        player.start_game(&NewGame::default().with_seed(seed.into()))?;
        self.deadline.set(deadline);
        Ok(player.choose(&turn)?.to_string())
    }

    /// A few random moves that leave the game about even.
    pub fn deal(&mut self, size: usize, seed: u32) -> Result<String> {
        let start = Position::start_sized(Size::new(size)?);
        let opening = self.engine.most_even(random_openings(start, size as u32, seed.into()))?;
        Ok(game::write(opening.ok_or(JsError::new("there is no opening of that length"))?))
    }

    /// Every legal move's score by the deadline, best first. The book has a say too.
    pub fn scores(&mut self, game: &str, deadline: f64) -> Result<String> {
        let board = game::read(game)?.board();
        let limits =
            Limits::default().with_top_moves(usize::MAX).with_stop_test(self.deadline.stop_test());
        self.deadline.set(deadline);
        let report = self.engine.search(board, &limits, |_| {})?;
        Ok(json!(self.book.revise(board, report)).to_string())
    }

    /// One of three passes over a game, from 0. The last is that of `reversi analyze`.
    pub fn review(&mut self, record: &str, pass: usize, listener: &Listener) -> Result<String> {
        let (game, tags) = record::read(record)?;
        let is_large = game.board().size() > Size::STANDARD;
        let quick =
            |depth, exact_from| Limits::default().with_depth(depth).with_exact_from(exact_from);
        let limits = match (pass, is_large) {
            (0, false) => quick(6, 14),
            (1, false) => quick(10, 20),
            (0, true) => quick(2, 10),
            (1, true) => quick(3, 14),
            _ => Review::default_limits(game.board().size()),
        };
        let review = Review::new(limits).with_book(self.book.clone()).with_tags(&tags);
        let tell = |judged: &_| listener.call(JsValue::NULL, &json!(judged).to_string());
        Ok(json!(self.engine.review(&game, &review, tell)?).to_string())
    }

    /// The nodes of a search to a depth from an empty table, for timing it.
    pub fn nodes(&mut self, game: &str, depth: u32) -> Result<f64> {
        self.engine.clear();
        let limits = Limits::default().with_depth(depth);
        Ok(self.engine.search(game::read(game)?.board(), &limits, |_| {})?.nodes() as f64)
    }
}
