//! Plays the games between two players.
//!
//! The plain path plays one game at a time, move by move, and defines what the games of a seed
//! are. For built-in bots there are shortcuts that give the same results faster.

use std::ops::Range;

use super::candidate_table::CandidateTable;
use super::kernel::{Kernel, Start};
use super::played::{KnownGames, Played, Record};
use super::stream::{self, BLOCK_GAMES, BlockDice, Dice, Seed, Stretch};
use super::tally::Block;
use crate::bots::{Bot, BotError, BotKind, Pairing};
use crate::cancellation::{Cancellation, Cancelled};
use crate::engines::{Engine, EngineError, EngineFailure, EngineSession};
use crate::rules::{Board, Field, FieldSet, Outcome, PerPlayer, Position, Question, Rules};

/// Who makes the moves of one side.
#[derive(Clone, Copy)]
pub(crate) enum Contestant<'a> {
    Bot(&'a dyn Bot),
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the program has engines")
    )]
    Engine(&'a Engine),
}

impl<'a> Contestant<'a> {
    /// Which built-in bot this is, if it is one.
    pub(crate) fn kind(self) -> Option<BotKind> {
        match self {
            Self::Bot(bot) => BotKind::of(bot),
            Self::Engine(_) => None,
        }
    }

    fn is_slow(self, board: Board) -> bool {
        match self {
            Self::Bot(bot) => BotKind::of(bot).is_some_and(|kind| kind.is_slow(board)),
            Self::Engine(_) => true,
        }
    }

    fn prepare(self, rules: Rules) -> Mover<'a> {
        match self {
            Self::Bot(bot) => Mover::Bot(bot),
            Self::Engine(engine) => Mover::Engine(engine.session(rules)),
        }
    }
}

/// A contestant that is ready to move on this thread, for which an engine needs its own process.
enum Mover<'a> {
    Bot(&'a dyn Bot),
    Engine(EngineSession<'a>),
}

/// Why a game was not played to its end.
#[derive(Debug)]
pub(crate) enum PlayError {
    Bot(BotError),
    Engine(Box<EngineFailure>),
    Cancelled,
}

impl From<EngineError> for PlayError {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::Failed(failure) => Self::Engine(failure),
            EngineError::Stopped => Self::Cancelled,
        }
    }
}

impl From<Cancelled> for PlayError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// A faster way to the results of the plain path, for built-in bots.
pub(super) enum Shortcut<'a> {
    Kernel(Kernel),
    CandidateTable(CandidateTable<'a>),
}

impl<'a> Shortcut<'a> {
    /// The fastest shortcut for these players, if there is any.
    fn new(rules: Rules, players: PerPlayer<Contestant<'a>>) -> Option<Self> {
        let (Contestant::Bot(x), Contestant::Bot(o)) = (players.x, players.o) else {
            return None;
        };
        let bots = PerPlayer { x, o };
        let pairing = Pairing::of(bots)?;
        if let Some(kernel) = Kernel::new(rules, pairing) {
            return Some(Self::Kernel(kernel));
        }
        CandidateTable::new(rules, bots).map(Self::CandidateTable)
    }
}

/// A position with two players at it, and the seed of their games.
pub(crate) struct Matchup<'a> {
    pub(super) question: Question,
    players: PerPlayer<Contestant<'a>>,
    seed: Seed,
    stretches: Vec<Stretch>,
    pub(super) shortcut: Option<Shortcut<'a>>,
    /// Whether a game takes so long that each is handed on by itself, with its moves.
    pub(crate) is_slow: bool,
    known_games: KnownGames,
}

impl<'a> Matchup<'a> {
    /// Fails if a built-in bot cannot play on this board.
    pub(crate) fn new(
        question: Question,
        players: PerPlayer<Contestant<'a>>,
        seed: Seed,
    ) -> Result<Self, BotError> {
        let rules = question.rules();
        let board = rules.board();
        for player in [players.x, players.o] {
            if let Some(kind) = player.kind() {
                kind.check_board(board)?;
            }
        }
        Ok(Self {
            question,
            players,
            seed,
            stretches: stream::stretches(question.position().free().len() - 1),
            shortcut: Shortcut::new(rules, players),
            is_slow: players.x.is_slow(board) || players.o.is_slow(board),
            known_games: KnownGames::new(),
        })
    }

    #[cfg(feature = "cli")]
    pub(crate) fn of_bots(
        question: Question,
        bots: PerPlayer<&'a dyn Bot>,
        seed: Seed,
    ) -> Result<Self, BotError> {
        Self::new(question, bots.map(Contestant::Bot), seed)
    }

    /// Takes these games as they are when their turn comes, in place of playing them.
    pub(crate) fn with_known_games(self, known_games: KnownGames) -> Self {
        Self {
            known_games,
            ..self
        }
    }

    /// Ends the processes of the engines. Unless `at_once`, they get time to end by themselves.
    pub(crate) fn dismiss(&self, at_once: bool) {
        for player in [self.players.x, self.players.o] {
            if let Contestant::Engine(engine) = player {
                engine.dismiss(at_once);
            }
        }
    }

    /// Plays these games from `opening` on the plain path, and shows `visit` each with its number.
    pub(crate) fn replay(
        &self,
        opening: Field,
        games: Range<u64>,
        cancellation: &Cancellation<'_>,
        mut visit: impl FnMut(u64, &Record),
    ) -> Result<(), PlayError> {
        let after_opening = self.question.position().after(opening);
        let free_fields = after_opening.free().len();
        let mut movers = self
            .players
            .map(|player| player.prepare(self.question.rules()));
        // One record serves all games, so that none of them allocates.
        let mut record = Record {
            moves: [self.question.moves(), &[opening]].concat(),
            outcome: Outcome::Draw,
        };
        let given_moves = record.moves.len();
        // A set has room for the largest board, and a smaller one need not pay for that.
        let play_to_the_end = match self.question.rules().board().field_count() {
            ..=9 => Self::play_to_the_end::<9>,
            10..=16 => Self::play_to_the_end::<16>,
            17..=64 => Self::play_to_the_end::<64>,
            65..=128 => Self::play_to_the_end::<128>,
            _ => Self::play_to_the_end::<{ FieldSet::ROOM }>,
        };
        for block in blocks_of(&games) {
            let block_dice = BlockDice::new(self.seed, opening.index(), block, &self.stretches);
            let first = games.start.max(block * BLOCK_GAMES);
            let end = games.end.min((block + 1) * BLOCK_GAMES);
            for game in first..end {
                let dice = block_dice.dice(game, free_fields);
                record.moves.truncate(given_moves);
                record.outcome = play_to_the_end(
                    self,
                    &after_opening,
                    dice,
                    &mut movers,
                    &mut record.moves,
                    cancellation,
                )?;
                visit(game, &record);
            }
        }
        Ok(())
    }

    /// Plays on from `start` on a board of at most `ROOM` fields, and adds each move to `moves`.
    fn play_to_the_end<const ROOM: usize>(
        &self,
        start: &Position,
        mut dice: Dice<'_>,
        movers: &mut PerPlayer<Mover<'_>>,
        moves: &mut Vec<Field>,
        cancellation: &Cancellation<'_>,
    ) -> Result<Outcome, PlayError> {
        let mut position = start.copy_within::<ROOM>();
        loop {
            if let Some(outcome) = position.outcome() {
                return Ok(outcome);
            }
            // For fast players, asking at every move would cost more than the move.
            if self.is_slow {
                cancellation.check()?;
            }
            let field = match &mut movers[position.to_move()] {
                Mover::Bot(bot) => dice.pick::<ROOM>(*bot, &position).map_err(PlayError::Bot)?,
                Mover::Engine(session) => {
                    // The dice count the free fields, also when another player takes one.
                    dice.free -= 1;
                    session.ask(moves, cancellation)?
                }
            };
            position.take_within::<ROOM>(field);
            moves.push(field);
        }
    }

    /// Enough games to be worth handing to a thread, yet done within a millisecond or so.
    pub(super) fn games_per_task(&self) -> u64 {
        if self.is_slow {
            return 1;
        }
        // A game takes about as long as the board has fields.
        let fields = self.question.rules().board().field_count();
        let blocks = match &self.shortcut {
            Some(Shortcut::Kernel(kernel)) => kernel.blocks_per_task(),
            Some(Shortcut::CandidateTable(_)) => 1024 / fields,
            None => (128 / fields).max(1),
        };
        blocks as u64 * BLOCK_GAMES
    }

    /// Plays the games of one task by the fastest way. A task has at least one game, and with slow
    /// players exactly one.
    pub(super) fn play(
        &self,
        opening: Field,
        games: Range<u64>,
        cancellation: &Cancellation<'_>,
    ) -> Result<Played, PlayError> {
        let player = self.question.openings().player();
        if self.is_slow {
            let record = self.record_of(opening, games.start, cancellation)?;
            return Ok(Played::of_record(player, opening, games.start, record));
        }
        let block_numbers = blocks_of(&games);
        let first_block = block_numbers.start;
        let mut blocks = vec![Block::default(); (block_numbers.end - first_block) as usize];
        let mut for_plain_path: Vec<Range<u64>> = Vec::new();
        let position = self.question.position().after(opening);
        if let Some(outcome) = position.outcome() {
            blocks.fill(Block::all(outcome.seen_by(player)));
            return Ok(Played::of_blocks(opening, games, blocks));
        }
        match &self.shortcut {
            Some(Shortcut::Kernel(kernel)) => {
                let start = Start {
                    seed: self.seed,
                    opening,
                    position,
                    stretches: &self.stretches,
                };
                let in_doubt = kernel.play(&start, first_block, &mut blocks);
                for game in in_doubt {
                    for_plain_path.push(game..game + 1);
                }
            }
            Some(Shortcut::CandidateTable(table)) => {
                for (number, block) in block_numbers.zip(&mut blocks) {
                    let dice = BlockDice::new(self.seed, opening.index(), number, &self.stretches);
                    *block = table.play(&position, &dice);
                }
            }
            None => for_plain_path.push(games.clone()),
        }
        for games in for_plain_path {
            self.replay(opening, games, cancellation, |game, record| {
                let block = &mut blocks[(game / BLOCK_GAMES - first_block) as usize];
                block.note(game % BLOCK_GAMES, record.outcome.seen_by(player));
            })?;
        }
        Ok(Played::of_blocks(opening, games, blocks))
    }

    /// One game with its moves. It is played on the plain path, unless it is known.
    pub(crate) fn record_of(
        &self,
        opening: Field,
        game: u64,
        cancellation: &Cancellation<'_>,
    ) -> Result<Record, PlayError> {
        if let Some(known) = self.known_games.get(&(opening, game)) {
            return Ok(known.clone());
        }
        let mut played: Option<Record> = None;
        self.replay(opening, game..game + 1, cancellation, |_, record| {
            played = Some(record.clone());
        })?;
        Ok(played.expect("one game was asked for"))
    }
}

/// The numbers of the blocks that hold these games.
fn blocks_of(games: &Range<u64>) -> Range<u64> {
    games.start / BLOCK_GAMES..games.end.div_ceil(BLOCK_GAMES)
}
