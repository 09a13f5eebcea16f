//! What correct and faulty programs get: by the solver where that is quick, else by simulation.

use rustc_hash::FxHashMap;

use super::mistakes::{Counting, Fault};
use super::model::Model;
use crate::bots::{Bot, BotKind, Pairing, Roster};
use crate::rules::{Board, Field, FieldSet, Line, PerPlayer, Player, Position, Rules};
use crate::sim::{Matchup, Seed, Tally, Workers};
use crate::solve::{ExactError, Odds, Solver};

/// Fixed, so that a file always gets the same verdict; arbitrary, so that no user's run has it.
const SEED: Seed = Seed(0x7474_742d_6368_6563);

/// Games per field times the square of the fields: about a second's work on any board.
const KERNEL_EFFORT: u64 = 1_000_000_000;
const PLAIN_EFFORT: u64 = 2_000_000;

/// The correct program gets at least this many games per field, and 20 times those of the file.
const FEWEST_GAMES: u64 = 20_000;

pub(super) enum Behaviour {
    Exact(Vec<Odds>),
    Sampled(Vec<Tally>),
}

impl Behaviour {
    pub(super) fn of_correct(rules: Rules, pairing: Pairing, games: u64) -> Result<Self, ExactError> {
        let roster = Roster::default();
        match Solver::new(rules, pairing.bots(&roster)) {
            Ok(solver) => Ok(Self::Exact(solver.odds()?)),
            Err(_) => {
                let games = games.saturating_mul(20).clamp(FEWEST_GAMES, games_for(rules, KERNEL_EFFORT));
                Self::sampled(rules, pairing.bots(&roster), games)
            }
        }
    }

    pub(super) fn of_pairing(rules: Rules, pairing: Pairing) -> Result<Self, ExactError> {
        if is_quick(rules) {
            return Self::of_correct(rules, pairing, 0);
        }
        let games =
            if pairing.has(BotKind::Perfect) { games_for(rules, PLAIN_EFFORT) } else { FEWEST_GAMES / 2 };
        Self::sampled(rules, pairing.bots(&Roster::default()), games)
    }

    /// The pairing with the fault in each of its hard bots. Such a bot lets double threats stand,
    /// so it matters whether it answers a random one or, as most programs do, the first it finds.
    pub(super) fn of_fault(rules: Rules, pairing: Pairing, fault: Fault) -> Result<Vec<Self>, ExactError> {
        let roster = Roster::default();
        let results = |takes_first: bool| {
            let faulty = FaultyBot { fault, takes_first };
            let bots = pairing.map(|kind| if kind == BotKind::Hard { &faulty } else { roster.get(kind) });
            if is_quick(rules) {
                Ok(Self::Exact(Solver::new(rules, bots)?.odds()?))
            } else {
                Self::sampled(rules, bots, games_for(rules, PLAIN_EFFORT))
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
        Ok(Some(Self::Exact(
            Solver::new(rules, pairing.bots(&Roster::default()))?.weighing(stepping_on).odds()?,
        )))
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
        let board = rules.board();
        let fields =
            |line: Line| (0..line.length).filter_map(|at| board.field(line.first + at * line.step)).collect();
        let lines: Vec<FieldSet> = rules.lines().into_iter().map(fields).collect();
        let diagonals: FieldSet = board.fields().step_by(2).collect();
        let without = |missing: FieldSet| {
            let lines = lines.iter().copied().filter(|&line| !(line - missing).is_empty()).collect();
            let mut program = OwnLines { lines, pairing, known: FxHashMap::default() };
            let odds = board.fields().map(|opening| program.after(PerPlayer::default(), Player::X, opening));
            (missing, Self::Exact(odds.map(|[win, draw, loss]| Odds { win, draw, loss }).collect()))
        };
        Ok(lines.iter().copied().chain([diagonals]).map(without).collect())
    }

    fn sampled(rules: Rules, bots: PerPlayer<&dyn Bot>, games: u64) -> Result<Self, ExactError> {
        Ok(Self::Sampled(Workers::per_core().tally(&Matchup::new(rules, bots, SEED)?, games)?))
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
                    .map(|(hits, trials)| Tally::of_wins(hits, trials))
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

/// Easy and hard bots on 3x3 whose program has its own list of winning lines.
struct OwnLines {
    lines: Vec<FieldSet>,
    pairing: Pairing,
    known: FxHashMap<(FieldSet, FieldSet), [f64; 3]>,
}

impl OwnLines {
    fn wins(&self, marks: FieldSet) -> bool {
        self.lines.iter().any(|&line| (line - marks).is_empty())
    }

    /// The chances of a win, a draw and a loss for X once `mover` has taken `field`.
    fn after(&mut self, mut marks: PerPlayer<FieldSet>, mover: Player, field: Field) -> [f64; 3] {
        marks[mover] = marks[mover] | field.into();
        let (free, next) = (Board::CLASSIC.all() - marks.x - marks.o, mover.opponent());
        if self.wins(marks[mover]) {
            return mover.choose([1.0, 0.0, 0.0], [0.0, 0.0, 1.0]);
        } else if free.is_empty() {
            return [0.0, 1.0, 0.0];
        } else if let Some(&chances) = self.known.get(&(marks.x, marks.o)) {
            return chances;
        }
        let winning = |player: Player| -> FieldSet {
            free.iter().filter(|&field| self.wins(marks[player] | field.into())).collect()
        };
        let candidates = if self.pairing[next] == BotKind::Hard {
            winning(next).or(winning(mover)).or(free)
        } else {
            free
        };
        let all: Vec<[f64; 3]> = candidates.iter().map(|field| self.after(marks, next, field)).collect();
        let chances =
            [0, 1, 2].map(|end| all.iter().map(|chances| chances[end]).sum::<f64>() / all.len() as f64);
        self.known.insert((marks.x, marks.o), chances);
        chances
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected rates come from a solver written apart from this one.
    #[test]
    fn stepping_to_the_next_free_field_has_its_known_odds() {
        let behaviour = Behaviour::of_stepping(Rules::default(), Pairing::HARD).unwrap().unwrap();
        let known = [0.3640, 0.2562, 0.3811, 0.2324, 0.3227, 0.2832, 0.3220, 0.2666, 0.3317];
        for (rate, known) in behaviour.counted(Counting::Wins).rates().into_iter().zip(known) {
            assert!((rate - known).abs() <= 5e-5, "{rate} is not {known}");
        }
    }
}
