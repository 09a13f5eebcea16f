//! What correct and faulty programs get: by the solver where that is quick, else by simulation.

use super::mistakes::{Counting, Fault};
use super::model::Model;
use crate::bot::{Bot, BotKind, Pairing};
use crate::rules::{Board, Field, FieldSet, Line, Position, Rules};
use crate::sim::{self, Engine, Plan};
use crate::solve::{BuiltIn, ExactError, Odds, Solver, evenly};
use crate::stats::{Proportion, Tally};
use crate::stream::Seed;

/// Fixed, so that a file always gets the same verdict; arbitrary, so that no user's run has it.
const SEED: Seed = Seed(0x7474_742d_6368_6563);

/// Games per field times the square of the fields: about a second's work on any board.
const KERNEL_EFFORT: u64 = 1_000_000_000;
const PLAIN_EFFORT: u64 = 2_000_000;

/// The correct program gets at least this many games per field, and 20 times those of the file.
const FEWEST_GAMES: u64 = 20_000;

pub(super) enum Results {
    Exact(Vec<Odds>),
    Sampled(Vec<Tally>),
}

impl Results {
    pub(super) fn of_correct(rules: Rules, pairing: Pairing, games: u64) -> Result<Self, ExactError> {
        let bots = BuiltIn::new(rules, pairing)?;
        match Solver::for_built_in(rules, &bots) {
            Ok(solver) => Ok(Self::Exact(solver.odds()?)),
            Err(_) => {
                let games = games.saturating_mul(20).clamp(FEWEST_GAMES, games_for(rules, KERNEL_EFFORT));
                Self::sampled(&Engine::new(rules, pairing)?, games)
            }
        }
    }

    pub(super) fn of_pairing(rules: Rules, pairing: Pairing) -> Result<Self, ExactError> {
        if is_quick(rules) {
            return Self::of_correct(rules, pairing, 0);
        }
        let games =
            if pairing.has(BotKind::Perfect) { games_for(rules, PLAIN_EFFORT) } else { FEWEST_GAMES / 2 };
        Self::sampled(&Engine::new(rules, pairing)?, games)
    }

    /// The pairing with the fault in each of its hard bots. Such a bot lets double threats stand,
    /// so it matters whether it answers a random one or, as most programs do, the first it finds.
    pub(super) fn of_fault(rules: Rules, pairing: Pairing, fault: Fault) -> Result<Vec<Self>, ExactError> {
        let sound = BuiltIn::new(rules, pairing)?;
        let results = |takes_first: bool| {
            let faulty = FaultyBot { fault, takes_first };
            let [x, o] = [pairing.x, pairing.o].map(|kind| -> &dyn Bot {
                if kind == BotKind::Hard { &faulty } else { &sound }
            });
            if is_quick(rules) {
                Ok(Self::Exact(Solver::for_any(rules, [x, o], evenly)?.odds()?))
            } else {
                Self::sampled(&Engine::with_bots(rules, x, o), games_for(rules, PLAIN_EFFORT))
            }
        };
        // A sampled model must be symmetric, since its mirror fields are pooled.
        [false].into_iter().chain(is_quick(rules).then_some(true)).map(results).collect()
    }

    /// None on larger boards: the simulation picks evenly, and this slip does not.
    pub(super) fn of_stepping(rules: Rules, pairing: Pairing) -> Result<Option<Self>, ExactError> {
        if !is_quick(rules) {
            return Ok(None);
        }
        let bots = BuiltIn::new(rules, pairing)?;
        Ok(Some(Self::Exact(Solver::for_any(rules, [&bots; 2], stepping_on)?.odds()?)))
    }

    /// Per line, and for both diagonals, a program whose win check lacks it. Mirror fields alone
    /// would not tell: without one diagonal, all nine fields win about equally often.
    pub(super) fn of_missing_lines(
        rules: Rules,
        pairing: Pairing,
    ) -> Result<Vec<(FieldSet, Self)>, ExactError> {
        // The perfect bot relies on the symmetry that a missing line breaks.
        if rules.with_at_least(false) != Rules::default() || pairing.has(BotKind::Perfect) {
            return Ok(Vec::new());
        }
        let (board, bots) = (rules.board(), BuiltIn::new(rules, pairing)?);
        let fields =
            |line: Line| (0..line.length).filter_map(|at| board.field(line.first + at * line.step)).collect();
        let mut lines: Vec<FieldSet> = rules.lines().into_iter().map(fields).collect();
        let diagonals: FieldSet = board.fields().step_by(2).collect();
        lines.push(diagonals);
        let without = |line: FieldSet| {
            Ok((line, Self::Exact(Solver::for_built_in(rules, &bots)?.overlooking(line).odds()?)))
        };
        lines.into_iter().map(without).collect()
    }

    fn sampled(engine: &Engine<'_>, games: u64) -> Result<Self, ExactError> {
        Ok(Self::Sampled(sim::tally(engine, Plan::whole(SEED, games))?))
    }

    pub(super) fn simulated(&self) -> Option<u64> {
        match self {
            Self::Exact(_) => None,
            Self::Sampled(tallies) => tallies.first().map(|tally| tally.games()),
        }
    }

    pub(super) fn counted(&self, counting: Counting) -> Model {
        match self {
            Self::Exact(odds) => Model::Exact(
                (odds.iter().map(|odds| counting.apply([odds.win, odds.draw, odds.loss])))
                    .map(|(ones, rows)| if rows > 0.0 { ones / rows } else { 0.0 })
                    .collect(),
            ),
            Self::Sampled(tallies) => Model::Sampled(
                (tallies.iter().map(|tally| counting.apply([tally.wins, tally.draws, tally.losses])))
                    .map(|(hits, trials)| Proportion { hits, trials })
                    .collect(),
            ),
        }
    }
}

/// Whether the solver can afford a dozen programs.
fn is_quick(rules: Rules) -> bool {
    rules.board() <= Board::CLASSIC
}

fn games_for(rules: Rules, effort: u64) -> u64 {
    effort / rules.board().field_count().pow(2) as u64
}

struct FaultyBot {
    fault: Fault,
    takes_first: bool,
}

impl Bot for FaultyBot {
    fn candidates(&self, position: &Position) -> FieldSet {
        let wins = position.winning_fields(position.to_move());
        let blocks = position.winning_fields(position.to_move().opponent());
        let urgent = match self.fault {
            Fault::NeverBlocks => wins,
            Fault::NeverWins => blocks,
            Fault::BlocksFirst => blocks.or(wins),
        };
        urgent.first().filter(|_| self.takes_first).map_or(urgent, FieldSet::from).or(position.free())
    }
}

/// A random move lands on `field` also when one of the taken fields just before it was drawn.
fn stepping_on(position: &Position, candidates: FieldSet, field: Field) -> u8 {
    if candidates != position.free() {
        return 1;
    }
    let count = position.rules().board().field_count();
    let distance = |other: Field| (field.index() + count - 1 - other.index()) % count + 1;
    candidates.iter().map(distance).min().unwrap_or(1) as u8
}
