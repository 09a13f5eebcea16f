//! Tests whether a bot picks uniformly among its candidates where it has no win and no block.

use super::board_counts::BoardCounts;
use super::false_threat::{self, TRIGGER_COUNT, Trigger};
use super::fault::{Example, Place, Simplest};
use super::habit::Habit;
use super::situation::Situation;
use crate::analysis::against_chance;
use crate::rules::{Field, PerPlayer, Player, Rules};
use crate::sim::Tally;

/// The shares that the three tests have in the false alarms.
const SHARE_OF_HABITS: f64 = 0.7;
const SHARE_OF_THREATS: f64 = 0.1;
const SHARE_OF_BOARDS: f64 = 0.2;

/// Each habit is tested for both players together, and for each alone.
const SIDES: [Option<Player>; 3] = [None, Some(Player::X), Some(Player::O)];

/// A habit or a false threat is the explanation if it has this share of the single boards' evidence.
/// Where games repeat, some habit stands out by accident, but explains little.
const MIN_EXPLAINED: f64 = 1.0 / 3.0;

/// The choices of a log.
pub(super) struct ChoiceTest {
    rules: Rules,
    habits: Vec<HabitCounts>,
    boards: BoardCounts,
    pub(super) choices: u64,
}

struct HabitCounts {
    habit: Habit,
    counts: PerPlayer<ChoiceCounts>,
}

/// Counts the choices in which a habit would pick some of the candidates, but not all.
#[derive(Default)]
struct ChoiceCounts {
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
    /// This trigger always draws the move.
    FalseThreat(Trigger),
    /// Boards have their favourites. That of the example was played `most` times of `total`.
    Favourites { most: u64, total: u64 },
}

pub(super) struct Unevenness {
    pub(super) bias: Bias,
    /// The choices that the test has counted.
    pub(super) choices: u64,
    pub(super) example: Example,
    /// The logarithm of how much likelier the choices are with this bias than without.
    log_ratio: f64,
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
    fn of_side(&self, side: Option<Player>) -> impl Iterator<Item = &ChoiceCounts> {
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
            log_ratio: hits.log_ratio(),
        })
    }
}

impl ChoiceTest {
    pub(super) fn new(rules: Rules) -> Self {
        let without_counts = |habit| HabitCounts {
            habit,
            counts: PerPlayer::default(),
        };
        let habits = Habit::of_choices(rules.board()).into_iter();
        Self {
            rules,
            habits: habits.map(without_counts).collect(),
            boards: BoardCounts::default(),
            choices: 0,
        }
    }

    /// Counts the choice of `field`, which must be one of several that are due.
    pub(super) fn add(&mut self, situation: &Situation, field: Field, place: Place<'_>) {
        self.choices += situation.times;
        self.boards.add(situation, field, place);

        let candidates = situation.due;
        let mover = situation.mover();
        let expected_of_each = situation.times as f64 / candidates.len() as f64;
        let count = |entry: &mut HabitCounts, picks: usize, is_hit: bool| {
            let counts = &mut entry.counts[mover];
            counts.hits.choices += situation.times;
            counts.hits.expected += picks as f64 * expected_of_each;
            if is_hit {
                counts.hits.seen += situation.times;
                counts.simplest_hit.offer(place);
            } else {
                counts.simplest_miss.offer(place);
            }
        };
        // Most habits are those of one field, which picks nothing unless it is a candidate.
        let (of_fields, others) = self.habits.split_at_mut(self.rules.board().field_count());
        for candidate in candidates {
            count(&mut of_fields[candidate], 1, candidate == field);
        }
        for entry in others {
            let picks = entry.habit.picks(situation, candidates);
            if !picks.is_empty() && picks != candidates {
                count(entry, picks.len(), picks.contains(field));
            }
        }
    }

    /// Finds in what way the choices are uneven, if they clearly are. At most the share
    /// `false_alarms` of honest logs is accused.
    pub(super) fn unevenness(&self, false_alarms: f64) -> Option<Unevenness> {
        let favourites = self.clear_favourites(SHARE_OF_BOARDS * false_alarms);
        let evidence_of_boards = favourites.as_ref().map_or(0.0, |found| found.log_ratio);
        // Of equal maxima the last is taken, so the simplest habit has to come last.
        let habits = self
            .clear_habits(SHARE_OF_HABITS * false_alarms)
            .into_iter()
            .rev();
        self.clear_false_threat(SHARE_OF_THREATS * false_alarms)
            .into_iter()
            .chain(habits)
            .filter(|found| found.log_ratio >= MIN_EXPLAINED * evidence_of_boards)
            .max_by(|one, other| one.log_ratio.total_cmp(&other.log_ratio))
            .or(favourites)
    }

    fn clear_habits(&self, false_alarms: f64) -> Vec<Unevenness> {
        let level = false_alarms / (self.habits.len() * SIDES.len()) as f64;
        let mut found = Vec::new();
        for entry in &self.habits {
            for side in SIDES {
                if entry.hits(side).p_value() < level {
                    found.extend(entry.unevenness(side));
                }
            }
        }
        found
    }

    fn clear_false_threat(&self, false_alarms: f64) -> Option<Unevenness> {
        let threat = false_threat::likeliest(&self.boards, self.rules)?;
        let is_clear = threat.log_ratio > (TRIGGER_COUNT / false_alarms).ln();
        is_clear.then(|| Unevenness {
            bias: Bias::FalseThreat(threat.trigger),
            choices: threat.choices,
            example: threat.example.clone(),
            log_ratio: threat.log_ratio,
        })
    }

    fn clear_favourites(&self, false_alarms: f64) -> Option<Unevenness> {
        let log_ratio = self.boards.log_ratio();
        if log_ratio <= -false_alarms.ln() {
            return None;
        }
        let choices = self.boards.most_uneven()?;
        Some(Unevenness {
            bias: Bias::Favourites {
                most: choices.most,
                total: choices.total(),
            },
            choices: self.boards.total(),
            example: choices.favourite.clone(),
            log_ratio,
        })
    }
}
