//! Tests whether a bot picks uniformly among its candidates where it has no win and no block.

use super::board_counts::BoardCounts;
use super::fault::{Example, Place, Simplest};
use super::habit::Habit;
use super::situation::Situation;
use crate::analysis::against_chance;
use crate::rules::{Board, Field, PerPlayer, Player};
use crate::sim::Tally;

/// The shares of honest logs that the two tests may reject. Together they are 1 in 1,000.
const FALSE_ALARMS_OF_HABITS: f64 = 0.0008;
const FALSE_ALARMS_OF_BOARDS: f64 = 0.0002;

/// Each habit is tested for both players together, and for each alone.
const SIDES: [Option<Player>; 3] = [None, Some(Player::X), Some(Player::O)];

/// A habit is the explanation if it has this share of the evidence that the single boards have.
/// Where games repeat, some habit stands out by accident, but explains little.
const MIN_EXPLAINED: f64 = 1.0 / 3.0;

/// The choices of a log.
pub(super) struct ChoiceTest {
    habits: Vec<HabitCounts>,
    boards: BoardCounts,
    pub(super) choices: u64,
}

struct HabitCounts {
    habit: Habit,
    counts: PerPlayer<Counts>,
}

/// Counts the choices in which a habit would pick some of the candidates, but not all.
#[derive(Default)]
struct Counts {
    hits: Hits,
    simplest_hit: Simplest,
    simplest_miss: Simplest,
}

/// How often the choices agree with a habit.
#[derive(Clone, Copy, Default)]
pub(super) struct Hits {
    pub(super) choices: u64,
    pub(super) seen: u64,
    /// The mean of `seen` for a bot that picks uniformly.
    pub(super) expected: f64,
}

/// How the choices of a log are uneven.
pub(super) enum Bias {
    Habit {
        habit: Habit,
        /// The player who has it, or `None` for both.
        side: Option<Player>,
        hits: Hits,
    },
    /// Boards have their favourites. That of the example was played `most` times of `total`.
    Favourites { most: u64, total: u64 },
}

pub(super) struct Unevenness {
    pub(super) bias: Bias,
    /// The choices that the test has counted.
    pub(super) choices: u64,
    pub(super) example: Example,
}

impl Hits {
    pub(super) fn are_too_many(self) -> bool {
        self.seen as f64 > self.expected
    }

    /// The binomial test with the mean chance. Chances that differ from choice to choice make the
    /// count vary less, so it errs on the safe side.
    fn p_value(self) -> f64 {
        let chance = self.expected / self.choices.max(1) as f64;
        against_chance(Tally::of_wins(self.seen, self.choices), chance)
    }

    /// The logarithm of the likelihood ratio. It ranks habits whose p-values all round to 0.
    fn log_ratio(self) -> f64 {
        let term = |seen: u64, expected: f64| match seen {
            0 => 0.0,
            _ => seen as f64 * (seen as f64 / expected).ln(),
        };
        let expected_misses = self.choices as f64 - self.expected;
        term(self.seen, self.expected) + term(self.choices - self.seen, expected_misses)
    }
}

impl HabitCounts {
    fn of_side(&self, side: Option<Player>) -> impl Iterator<Item = &Counts> {
        Player::BOTH
            .into_iter()
            .filter(move |&player| side.is_none_or(|side| side == player))
            .map(|player| &self.counts[player])
    }

    fn hits(&self, side: Option<Player>) -> Hits {
        let mut sum = Hits::default();
        for counts in self.of_side(side) {
            sum.choices += counts.hits.choices;
            sum.seen += counts.hits.seen;
            sum.expected += counts.hits.expected;
        }
        sum
    }

    fn unevenness(&self, side: Option<Player>) -> Option<Unevenness> {
        let hits = self.hits(side);
        let examples = self.of_side(side).filter_map(|counts| {
            if hits.are_too_many() {
                counts.simplest_hit.0.as_ref()
            } else {
                counts.simplest_miss.0.as_ref()
            }
        });
        let example = examples.min_by_key(|example| example.moves.len())?;
        Some(Unevenness {
            bias: Bias::Habit {
                habit: self.habit.clone(),
                side,
                hits,
            },
            choices: hits.choices,
            example: example.clone(),
        })
    }
}

impl ChoiceTest {
    pub(super) fn new(board: Board) -> Self {
        let without_counts = |habit| HabitCounts {
            habit,
            counts: PerPlayer::default(),
        };
        let habits = Habit::of_choices(board).into_iter();
        Self {
            habits: habits.map(without_counts).collect(),
            boards: BoardCounts::default(),
            choices: 0,
        }
    }

    /// Counts the choice of `field`, which must be one of several that are due.
    pub(super) fn add(&mut self, situation: &Situation, field: Field, place: Place<'_>) {
        self.choices += 1;
        self.boards.add(situation, field, place);

        let candidates = situation.due;
        let chance_of_each = 1.0 / candidates.len() as f64;
        for entry in &mut self.habits {
            let picks = entry.habit.picks(situation, candidates);
            if picks.is_empty() || picks == candidates {
                continue;
            }
            let counts = &mut entry.counts[situation.mover()];
            counts.hits.choices += 1;
            counts.hits.expected += picks.len() as f64 * chance_of_each;
            if picks.contains(field) {
                counts.hits.seen += 1;
                counts.simplest_hit.offer(place);
            } else {
                counts.simplest_miss.offer(place);
            }
        }
    }

    /// Tells how the choices are uneven, if they clearly are.
    pub(super) fn unevenness(&self) -> Option<Unevenness> {
        let level = FALSE_ALARMS_OF_HABITS / (self.habits.len() * SIDES.len()) as f64;
        let of_boards = self.boards.log_ratio();
        let boards_are_uneven = of_boards > -FALSE_ALARMS_OF_BOARDS.ln();

        let mut best = None;
        let mut highest = if boards_are_uneven {
            MIN_EXPLAINED * of_boards
        } else {
            0.0
        };
        for entry in &self.habits {
            for side in SIDES {
                let hits = entry.hits(side);
                if hits.log_ratio() > highest && hits.p_value() < level {
                    highest = hits.log_ratio();
                    best = entry.unevenness(side);
                }
            }
        }
        if best.is_none() && boards_are_uneven {
            return self.favourites();
        }
        best
    }

    fn favourites(&self) -> Option<Unevenness> {
        let choices = self.boards.most_uneven()?;
        Some(Unevenness {
            bias: Bias::Favourites {
                most: choices.most,
                total: choices.total(),
            },
            choices: self.boards.total(),
            example: choices.favourite.clone(),
        })
    }
}
