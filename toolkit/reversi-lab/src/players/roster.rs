//! Turning names into players.

use std::{collections::BTreeMap, fmt, path::Path, sync::Arc, time::Duration};

use reversi_core::{
    Rules, Score,
    sized::{self, Size},
};
use reversi_eval::{Expression, NamedEvaluator};
use reversi_protocol::gtp::GtpPlayer;
use reversi_search::{
    self as search, Cancel, Limits, Options, Searcher,
    book::{Book, BookPlayer},
    player::{AnySize, Greedy, Player, PlayerError, Random, SearchPlayer, Skill, Skilled},
};

use super::{
    PlayerSpec, SpecError,
    spec::{EngineSpec, Kind},
    standard::OnStandardBoard,
};
use crate::{arena::Entrant, evolve::TreePlayer};

const ENGINE_DEPTH: u32 = 8;
/// Other boards have no selective search, and the larger ones many more moves.
const SIZED_ENGINE_DEPTH: u32 = 4;

/// The games of a skill vary with the seed, in its book too.
const SKILLED_VARIETY: f64 = 1.0;

type Maker = Arc<dyn Fn(&str) -> Result<Box<dyn Player>, PlayerError> + Send + Sync>;

/// The names that a program knows, and the settings for whatever a name leaves out.
///
/// Each evaluator is loaded once, however many players use it.
#[derive(Clone)]
pub struct Roster {
    registered: BTreeMap<String, Maker>,
    evaluator: NamedEvaluator,
    other_evaluators: BTreeMap<String, NamedEvaluator>,
    book: UsualBook,
    variety: Option<Score>,
    options: Options,
    timeout: Duration,
    has_clock: bool,
    stop_test: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

#[derive(Clone)]
enum UsualBook {
    Named(String),
    Loaded(Arc<Book>),
}

impl Default for Roster {
    /// The built-in names, with the strongest bundled evaluator and book.
    fn default() -> Roster {
        Roster {
            registered: BTreeMap::new(),
            evaluator: NamedEvaluator::default(),
            other_evaluators: BTreeMap::new(),
            book: UsualBook::Named(Book::NAMES[0].into()),
            variety: None,
            options: Options::default(),
            timeout: Duration::from_secs(60),
            has_clock: false,
            stop_test: None,
        }
    }
}

impl Roster {
    /// The evaluator of engines that name none.
    #[must_use]
    pub fn with_evaluator(self, evaluator: NamedEvaluator) -> Roster {
        Roster { evaluator, ..self }
    }

    /// The [book](Book::named) of engines that name none.
    #[must_use]
    pub fn with_book(self, name_or_path: &str) -> Roster {
        Roster { book: UsualBook::Named(name_or_path.into()), ..self }
    }

    /// The same for a book that is already in memory.
    #[must_use]
    pub fn with_loaded_book(self, book: impl Into<Arc<Book>>) -> Roster {
        Roster { book: UsualBook::Loaded(book.into()), ..self }
    }

    /// The [variety](Book::choose) of engines that name none. By default it is a disc with a skill, and else 0.
    #[must_use]
    pub fn with_variety(self, variety: Score) -> Roster {
        Roster { variety: Some(variety), ..self }
    }

    /// The code path, and the table size of engines that name none. Their threads are not set by this.
    #[must_use]
    pub fn with_options(self, options: Options) -> Roster {
        Roster { options, ..self }
    }

    /// The [timeout](GtpPlayer::with_timeout) of external programs.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Roster {
        Roster { timeout, ..self }
    }

    /// Whether the games have a clock. Without one, an engine that names no limit
    /// searches to depth 8, or to 4 on other boards than the standard one.
    #[must_use]
    pub fn with_clock(self, has_clock: bool) -> Roster {
        Roster { has_clock, ..self }
    }

    /// Gives every engine this [stop test](Limits::with_stop_test), beside its own limits.
    #[must_use]
    pub fn with_stop_test(self, test: impl Fn() -> bool + Send + Sync + 'static) -> Roster {
        Roster { stop_test: Some(Arc::new(test)), ..self }
    }

    /// Adds a name for the standard board, or replaces a built-in one.
    /// `make` gets the text after the colon, and is called for each player that is needed.
    pub fn register<P: Player + 'static>(
        &mut self,
        name: impl Into<String>,
        make: impl Fn(&str) -> Result<P, PlayerError> + Send + Sync + 'static,
    ) {
        self.registered.insert(name.into(), Arc::new(move |options| Ok(Box::new(make(options)?))));
    }

    /// Reads a built-in or a registered name.
    ///
    /// # Errors
    ///
    /// If it is unknown, or a built-in player has no such options.
    pub fn parse(&self, text: &str) -> Result<PlayerSpec, SpecError> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let Some(make) = self.registered.get(name).cloned() else {
            return PlayerSpec::built_in(text, self.registered.keys());
        };
        let options = options.to_owned();
        let kind = Kind::Registered(Entrant::new(text, move || make(&options)));
        Ok(PlayerSpec { text: text.into(), kind, is_written: true })
    }

    /// The entrant that makes this player for the standard board. It is named as it was written.
    ///
    /// # Errors
    ///
    /// If its evaluator, book or tree cannot be read.
    pub fn entrant(&mut self, spec: &PlayerSpec) -> Result<Entrant, SpecError> {
        self.on_standard_board(spec).map_err(blame(spec))
    }

    /// The same for a board of any size. At size 8, it is as fast as [`entrant`](Roster::entrant).
    ///
    /// # Errors
    ///
    /// As for that, and if the player, its evaluator or its book is not for this size.
    pub fn sized_entrant(
        &mut self,
        spec: &PlayerSpec,
        size: Size,
    ) -> Result<Entrant<sized::Board>, SpecError> {
        if size != Size::STANDARD {
            return self.on_other_board(spec, size).map_err(blame(spec));
        }
        let entrant = self.entrant(spec)?;
        let make = move || Ok(OnStandardBoard::new(entrant.make_player()?));
        Ok(Entrant::new(&spec.text, make).with_clock(spec.is_on_clock()))
    }

    /// Whether a player can be told of a clock. An external one is started, to ask it for its commands.
    ///
    /// # Errors
    ///
    /// If that cannot be started or fails to answer, or the wait is cancelled.
    pub fn can_be_told_time(
        &self,
        spec: &PlayerSpec,
        cancel: &Cancel,
    ) -> Result<bool, PlayerError> {
        let Kind::Gtp { program, arguments, .. } = &spec.kind else { return Ok(true) };
        GtpPlayer::spawn(program, arguments)?.with_timeout(self.timeout).has_time_commands(cancel)
    }

    fn on_standard_board(&mut self, spec: &PlayerSpec) -> Result<Entrant, SpecError> {
        let (name, simd, timeout) = (&spec.text, self.options.simd(), self.timeout);
        Ok(match spec.kind.clone() {
            Kind::Registered(entrant) => entrant,
            Kind::Random => Entrant::new(name, || Ok(Random::default())),
            Kind::Greedy => Entrant::new(name, || Ok(Greedy::default())),
            Kind::Gain(gain) => Entrant::new(name, move || Ok(gain.clone().with_simd(simd))),
            Kind::Tree(source) => {
                let tree: Expression = match source.starts_with('(') && !Path::new(&source).exists()
                {
                    true => source.parse().map_err(SpecError::new)?,
                    false => Expression::load(source).map_err(SpecError::new)?,
                };
                Entrant::new(name, move || Ok(TreePlayer(tree.clone())))
            }
            Kind::Gtp { program, arguments, is_on_clock } => Entrant::new(name, move || {
                Ok(GtpPlayer::spawn(&program, &arguments)?.with_timeout(timeout))
            })
            .with_clock(is_on_clock),
            Kind::Engine(spec) => {
                let (limits, options) = self.settings(&spec, Size::STANDARD);
                let evaluator = self.evaluator_of(&spec).get().map_err(SpecError::new)?;
                let book = self.book_of(&spec)?;
                let variety = spec.variety.or(self.variety).unwrap_or(match spec.skill {
                    Some(_) => Score::from_discs(SKILLED_VARIETY),
                    None => Score::ZERO,
                });
                Entrant::new(name, move || {
                    let searcher = Searcher::with_options(evaluator.clone(), &options)?;
                    let player =
                        with_skill(SearchPlayer::new(searcher, limits.clone()), spec.skill);
                    Ok(BookPlayer::new(book.clone(), player).with_variety(variety))
                })
            }
        })
    }

    fn on_other_board(
        &mut self,
        spec: &PlayerSpec,
        size: Size,
    ) -> Result<Entrant<sized::Board>, SpecError> {
        let name = &spec.text;
        Ok(match spec.kind.clone() {
            Kind::Random => Entrant::new(name, || Ok(AnySize(Random::default()))),
            Kind::Greedy => Entrant::new(name, || Ok(AnySize(Greedy::default()))),
            Kind::Gain(gain) => Entrant::new(name, move || Ok(AnySize(gain.clone()))),
            Kind::Tree(_) | Kind::Gtp { .. } | Kind::Registered(_) => {
                return Err(SpecError::new("this player is for the 8x8 board only"));
            }
            Kind::Engine(spec) => {
                if spec.book.as_deref().is_some_and(|book| !Book::NAMES.contains(&book)) {
                    return Err(SpecError::new("books are for the 8x8 board only"));
                }
                let (limits, options) = self.settings(&spec, size);
                let evaluator = self.evaluator_of(&spec).for_any_size().map_err(SpecError::new)?;
                Entrant::new(name, move || {
                    let searcher =
                        search::sized::Searcher::with_options(evaluator.clone(), &options)?;
                    Ok(with_skill(
                        search::sized::SearchPlayer::new(searcher, limits.clone()),
                        spec.skill,
                    ))
                })
            }
        })
    }

    fn evaluator_of(&mut self, spec: &EngineSpec) -> &NamedEvaluator {
        match spec.eval.as_deref().filter(|&name| Some(name) != self.evaluator.name()) {
            Some(name) => self.other_evaluators.entry(name.into()).or_insert_with(|| name.into()),
            None => &self.evaluator,
        }
    }

    fn book_of(&self, spec: &EngineSpec) -> Result<Arc<Book>, SpecError> {
        match (&spec.book, &self.book) {
            (None, _) if !spec.skill.is_none_or(Skill::knows_openings) => Ok(Arc::default()),
            (None, UsualBook::Loaded(book)) => Ok(book.clone()),
            (Some(name), _) | (None, UsualBook::Named(name)) => {
                Book::named(name).map(Arc::new).map_err(SpecError::new)
            }
        }
    }

    fn settings(&self, spec: &EngineSpec, size: Size) -> (Limits, Options) {
        let depth = if size == Size::STANDARD { ENGINE_DEPTH } else { SIZED_ENGINE_DEPTH };
        let mut limits = spec.limits(size, (!self.has_clock).then_some(depth));
        if let Some(test) = self.stop_test.clone() {
            limits = limits.with_stop_test(move || test());
        }
        let mut options = self.options.clone().with_threads(spec.threads);
        if let Some(megabytes) = spec.hash {
            options = options.with_table_megabytes(megabytes);
        }
        (limits, options)
    }
}

impl fmt::Debug for Roster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Roster")
            .field("registered", &self.registered.keys())
            .finish_non_exhaustive()
    }
}

fn with_skill<B: Rules>(
    player: impl Player<B> + 'static,
    skill: Option<Skill>,
) -> Box<dyn Player<B>> {
    match skill {
        Some(skill) => Box::new(Skilled::new(skill, player)),
        None => Box::new(player),
    }
}

fn blame(spec: &PlayerSpec) -> impl FnOnce(SpecError) -> SpecError {
    move |cause| {
        if spec.is_written { SpecError::about(format!("player {spec}"), cause) } else { cause }
    }
}
