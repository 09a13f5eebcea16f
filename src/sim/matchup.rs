//! Plays single games on the plain path, and many by a shortcut where there is one.

use std::ops::Range;

use super::candidate_table::CandidateTable;
use super::kernel::{Kernel, MAX_BLOCKS};
use super::stream::{self, BLOCK_GAMES, BlockDice, Seed, Stretch};
use super::tally::{Block, Tally};
use crate::bots::{Bot, BotError, BotKind, Pairing};
use crate::cancellation::Cancellation;
use crate::engines::{Engine, EngineError};
use crate::rules::{Board, Field, Outcome, PerPlayer, Position, Rules};

/// Who makes the moves of one side.
#[derive(Clone, Copy)]
pub(crate) enum Contestant<'a> {
    Bot(&'a dyn Bot),
    Engine(&'a Engine),
}

impl Contestant<'_> {
    pub(crate) fn kind(self) -> Option<BotKind> {
        match self {
            Self::Bot(bot) => BotKind::of(bot),
            Self::Engine(_) => None,
        }
    }

    fn is_slow(self, board: Board) -> bool {
        matches!(self, Self::Engine(_)) || self.kind().is_some_and(|kind| kind.is_slow(board))
    }
}

#[derive(Debug)]
pub(crate) enum PlayError {
    Bot(BotError),
    Engine(String),
    Stopped,
}

impl From<EngineError> for PlayError {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::Failed(failure) => Self::Engine(failure.to_string()),
            EngineError::Stopped => Self::Stopped,
        }
    }
}

/// One game, played to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) moves: Vec<Field>,
    pub(crate) outcome: Outcome,
}

/// Consecutive games from one opening.
#[derive(Debug, PartialEq)]
pub(crate) struct Played {
    pub(crate) opening: Field,
    /// The number of the first game.
    pub(crate) first: u64,
    pub(crate) tally: Tally,
    /// The blocks that hold these games, with no bit set for any other game.
    pub(crate) blocks: Vec<Block>,
    /// Slow players play one game at a time, and it cannot cheaply be played again.
    pub(crate) record: Option<Record>,
}

/// A faster way to the results of the plain path, for built-in bots.
enum Shortcut<'a> {
    Kernel(Kernel),
    CandidateTable(CandidateTable<'a>),
}

impl<'a> Shortcut<'a> {
    fn new(rules: Rules, bots: PerPlayer<&'a dyn Bot>) -> Option<Self> {
        Kernel::new(rules, Pairing::of(bots)?)
            .map(Self::Kernel)
            .or_else(|| CandidateTable::new(rules, bots).map(Self::CandidateTable))
    }
}

/// A board with two players at it, and the seed of their games.
pub(crate) struct Matchup<'a> {
    pub(super) rules: Rules,
    players: PerPlayer<Contestant<'a>>,
    seed: Seed,
    stretches: Vec<Stretch>,
    shortcut: Option<Shortcut<'a>>,
    pub(crate) is_slow: bool,
}

impl<'a> Matchup<'a> {
    pub(crate) fn new(
        rules: Rules,
        players: PerPlayer<Contestant<'a>>,
        seed: Seed,
    ) -> Result<Self, BotError> {
        let (board, kinds) = (rules.board(), players.map(Contestant::kind));
        [kinds.x, kinds.o]
            .into_iter()
            .flatten()
            .try_for_each(|kind| kind.check_board(board))?;
        let shortcut = match (players.x, players.o) {
            (Contestant::Bot(x), Contestant::Bot(o)) => Shortcut::new(rules, PerPlayer { x, o }),
            _ => None,
        };
        let is_slow = players.x.is_slow(board) || players.o.is_slow(board);
        Ok(Self {
            rules,
            players,
            seed,
            stretches: stream::stretches(board.field_count() - 1),
            shortcut,
            is_slow,
        })
    }

    pub(crate) fn of_bots(
        rules: Rules,
        bots: PerPlayer<&'a dyn Bot>,
        seed: Seed,
    ) -> Result<Self, BotError> {
        Self::new(rules, bots.map(Contestant::Bot), seed)
    }

    /// Ends the processes of the engines.
    pub(crate) fn dismiss(&self, at_once: bool) {
        for player in [self.players.x, self.players.o] {
            if let Contestant::Engine(engine) = player {
                engine.dismiss(at_once);
            }
        }
    }

    /// Shows `visit` each of these games from `opening`, as the plain path plays it. Slow players
    /// ask `stop` at every move.
    pub(crate) fn replay(
        &self,
        opening: Field,
        games: Range<u64>,
        cancellation: &Cancellation<'_>,
        mut visit: impl FnMut(u64, &Record),
    ) -> Result<(), PlayError> {
        let (opened, free) = (
            Position::empty(self.rules).after(opening),
            self.rules.board().field_count() - 1,
        );
        let mut record = Record {
            moves: vec![opening],
            outcome: Outcome::Draw,
        };
        let mut sessions = self.players.map(|player| {
            if let Contestant::Engine(engine) = player {
                Some(engine.session(self.rules))
            } else {
                None
            }
        });
        for block in games.start / BLOCK_GAMES..games.end.div_ceil(BLOCK_GAMES) {
            let block_dice = BlockDice::new(self.seed, opening.index(), block, &self.stretches);
            for game in
                games.start.max(block * BLOCK_GAMES)..games.end.min((block + 1) * BLOCK_GAMES)
            {
                let (mut position, mut dice) = (opened, block_dice.dice(game, free));
                record.moves.truncate(1);
                record.outcome = loop {
                    let mover = position.to_move();
                    let field = match (position.outcome(), self.players[mover]) {
                        (Some(outcome), _) => break outcome,
                        _ if self.is_slow && cancellation.is_requested() => {
                            return Err(PlayError::Stopped);
                        }
                        (None, Contestant::Bot(bot)) => {
                            dice.pick(bot, &position).map_err(PlayError::Bot)?
                        }
                        (None, Contestant::Engine(_)) => {
                            dice.free -= 1;
                            sessions[mover]
                                .as_mut()
                                .expect("an engine has its sitting")
                                .ask(&record.moves, cancellation)?
                        }
                    };
                    position.take(field);
                    record.moves.push(field);
                };
                visit(game, &record);
            }
        }
        Ok(())
    }

    /// Enough games to be worth handing to a thread, yet done within a millisecond or so.
    pub(super) fn games_per_task(&self) -> u64 {
        let fields = self.rules.board().field_count();
        match self.shortcut {
            Some(Shortcut::Kernel(_)) => BLOCK_GAMES * (MAX_BLOCKS * (2048 / fields)) as u64,
            Some(Shortcut::CandidateTable(_)) => BLOCK_GAMES * (1024 / fields) as u64,
            None if self.is_slow => 1,
            None => BLOCK_GAMES * (128 / fields) as u64,
        }
    }

    /// Plays these games, of which there is at least one.
    pub(super) fn play(
        &self,
        opening: Field,
        games: Range<u64>,
        cancellation: &Cancellation<'_>,
    ) -> Result<Played, PlayError> {
        let first = games.start / BLOCK_GAMES;
        let (mut blocks, mut kept) = (
            vec![Block::default(); (games.end.div_ceil(BLOCK_GAMES) - first) as usize],
            None,
        );
        let mut one_by_one = Vec::new();
        match &self.shortcut {
            Some(Shortcut::Kernel(kernel)) => {
                let doubtful = kernel.play(self.seed, opening, first, &mut blocks);
                one_by_one.extend(doubtful.into_iter().map(|game| game..game + 1));
            }
            Some(Shortcut::CandidateTable(table)) => {
                for (number, block) in (first..).zip(&mut blocks) {
                    let dice = BlockDice::new(self.seed, opening.index(), number, &self.stretches);
                    *block = table.play(opening, &dice);
                }
            }
            None => one_by_one.push(games.clone()),
        }
        for games in one_by_one {
            self.replay(opening, games, cancellation, |game, record| {
                blocks[(game / BLOCK_GAMES - first) as usize]
                    .note(game % BLOCK_GAMES, record.outcome);
                kept = self.is_slow.then(|| record.clone());
            })?;
        }
        let head = (0, u64::MAX << (games.start % BLOCK_GAMES));
        let tail = (
            blocks.len() - 1,
            u64::MAX >> (games.end.wrapping_neg() % BLOCK_GAMES),
        );
        for (place, asked_for) in [head, tail] {
            blocks[place].wins &= asked_for;
            blocks[place].losses &= asked_for;
        }
        let wins: u64 = blocks
            .iter()
            .map(|block| u64::from(block.wins.count_ones()))
            .sum();
        let losses: u64 = blocks
            .iter()
            .map(|block| u64::from(block.losses.count_ones()))
            .sum();
        let tally = Tally {
            wins,
            draws: games.end - games.start - wins - losses,
            losses,
        };
        Ok(Played {
            opening,
            first: games.start,
            tally,
            blocks,
            record: kept,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::{Easy, Hard, Roster};

    #[test]
    fn the_kernel_gives_each_game_the_result_of_the_plain_bots_at_every_level() {
        let roster = Roster::default();
        let cases =
            Rules::all().flat_map(|rules| Pairing::all().map(move |pairing| (rules, pairing)));
        for (case, (rules, pairing)) in cases
            .filter(|(_, pairing)| Kernel::new(Rules::default(), *pairing).is_some())
            .enumerate()
        {
            let mut matchup =
                Matchup::of_bots(rules, pairing.bots(&roster), Seed(case as u64)).unwrap();
            assert_eq!(matchup.shortcut.is_some(), rules.win() > 1);
            // More blocks than a vector holds, the first and the last of them in part.
            let (board, games) = (rules.board(), 200..730);
            for opening in
                [0, case * 7 % board.field_count()].map(|index| board.field(index).unwrap())
            {
                matchup.shortcut = None;
                let expected = matchup
                    .play(opening, games.clone(), &Cancellation::never())
                    .unwrap();
                for kernel in Kernel::at_every_level(rules, pairing) {
                    matchup.shortcut = Some(Shortcut::Kernel(kernel));
                    assert_eq!(
                        matchup
                            .play(opening, games.clone(), &Cancellation::never())
                            .unwrap(),
                        expected,
                        "{rules}, {pairing}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_rare_games_that_the_kernel_cannot_tell_get_their_result_too() {
        let (rules, games) = (Rules::new(5, 4).unwrap(), 0..1 << 20);
        let opening = rules.board().field(7).unwrap();
        for x in [&Easy as &dyn Bot, &Hard] {
            let mut matchup = Matchup::of_bots(rules, PerPlayer { x, o: &Easy }, Seed(1)).unwrap();
            let fast = matchup
                .play(opening, games.clone(), &Cancellation::never())
                .unwrap();
            matchup.shortcut = None;
            assert!(
                fast == matchup
                    .play(opening, games.clone(), &Cancellation::never())
                    .unwrap()
            );
        }
    }

    #[test]
    fn the_candidate_table_gives_each_game_the_result_of_the_plain_bots() {
        let roster = Roster::default();
        let small =
            Rules::all().filter(|rules| rules.board() <= Board::LARGEST_SOLVED && rules.win() > 1);
        for (rules, pairing) in
            small.flat_map(|rules| Pairing::all().map(move |pairing| (rules, pairing)))
        {
            let [mut plain, mut by_table] =
                [0; 2].map(|_| Matchup::of_bots(rules, pairing.bots(&roster), Seed(2)).unwrap());
            (plain.shortcut, by_table.shortcut) = (
                None,
                CandidateTable::new(rules, pairing.bots(&roster)).map(Shortcut::CandidateTable),
            );
            assert!(by_table.shortcut.is_some());
            for opening in rules.board().fields() {
                let [fast, expected] = [&by_table, &plain].map(|matchup| {
                    matchup
                        .play(opening, 50..200, &Cancellation::never())
                        .unwrap()
                });
                assert_eq!(fast, expected, "{rules}, {pairing}");
            }
        }
    }
}
