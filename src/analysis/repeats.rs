//! Tells players who repeat the same games from players who leave them to chance.
//!
//! Chance repeats games too: a small board has only so many, and a long run meets each of them
//! again and again. So the share of repeats says nothing. What gives away players without a random
//! move is that their different games stay fewer than a single random move would make them.

use std::collections::BTreeSet;
use std::ops::AddAssign;

use super::sample::Sample;
use crate::rules::{Field, FieldSet};
use crate::sim::Tally;
use crate::text::fingerprint;

/// Games are too few to tell unless each different one was played this often on average.
const MIN_TIMES_PLAYED: u64 = 3;

/// The different games from one opening. Parts of a run add up to the same value in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DifferentGames {
    /// How many games were compared. That leaves out those of a file that did not count them.
    pub(crate) among: u64,
    /// A checksum of each different game, or `None` if there are more than [`Self::MAX_COUNTED`].
    pub(crate) checksums: Option<BTreeSet<u64>>,
}

impl Default for DifferentGames {
    fn default() -> Self {
        Self {
            among: 0,
            checksums: Some(BTreeSet::new()),
        }
    }
}

impl DifferentGames {
    /// Counting ends here, so that a run of any length needs little memory and a small summary.
    pub(crate) const MAX_COUNTED: usize = 16;

    /// The one game that has these `moves`.
    pub(crate) fn of_game(moves: &[Field]) -> Self {
        let moves: Vec<u8> = moves.iter().map(|field| field.index() as u8).collect();
        Self {
            among: 1,
            checksums: Some(BTreeSet::from([fingerprint(&moves)])),
        }
    }

    /// How many different games there are at least.
    pub(crate) fn at_least(&self) -> u64 {
        match &self.checksums {
            Some(checksums) => checksums.len() as u64,
            None => Self::MAX_COUNTED as u64 + 1,
        }
    }
}

impl AddAssign<&Self> for DifferentGames {
    fn add_assign(&mut self, other: &Self) {
        self.among += other.among;
        let Some(own) = &mut self.checksums else {
            return;
        };
        let Some(others) = &other.checksums else {
            self.checksums = None;
            return;
        };
        own.extend(others);
        if own.len() > Self::MAX_COUNTED {
            self.checksums = None;
        }
    }
}

/// What is known of the chance in the games of a run with an engine, or of a log.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Chance {
    /// A built-in bot has new dice for each game, which make the games independent if they are
    /// ever used.
    OfABot,
    /// Other players may have none, and still vary a little with their timing or their memory.
    Unknown,
}

impl Chance {
    /// The most different games per field, on average, that pass for games without chance.
    fn max_games_without(self) -> u64 {
        match self {
            Self::OfABot => 1,
            // One random move gives at least seven, the free fields at X's second move on 3x3.
            Self::Unknown => 5,
        }
    }
}

/// Whether there are far fewer different games than chance explains. The fields are judged
/// together, since one of them alone may well have a forced line of play.
pub(crate) fn are_repeats(fields: &[DifferentGames], chance: Chance) -> bool {
    let compared_fields = fields.iter().filter(|field| field.among > 0).count() as u64;
    let compared: u64 = fields.iter().map(|field| field.among).sum();
    let different: u64 = fields.iter().map(DifferentGames::at_least).sum();
    compared > 0
        && different <= chance.max_games_without() * compared_fields
        && different * MIN_TIMES_PLAYED <= compared
}

/// The sample of a field whose games are repeats: it is worth as much as its different games.
pub(crate) fn without_repeats(tally: Tally, different: &DifferentGames) -> Sample {
    Sample {
        tally,
        // Games that were never compared are at least one game.
        independent_games: different.at_least().max(1).min(tally.games()),
    }
}

/// How little the games of players who repeat themselves are worth, over all fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repeats {
    pub(crate) games: u64,
    pub(crate) count_as: u64,
}

impl Repeats {
    /// Returns `None` if every game on these `fields` counts.
    pub(super) fn among(samples: &[Sample], fields: FieldSet) -> Option<Self> {
        let all = Sample::pooled(samples, fields);
        let games = all.tally.games();
        (all.independent_games < games).then_some(Self {
            games,
            count_as: all.independent_games,
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    /// The different games among games with these checksums.
    fn counted(games: impl Iterator<Item = u64>) -> DifferentGames {
        let mut different = DifferentGames::default();
        for checksum in games {
            different += &DifferentGames {
                among: 1,
                checksums: Some(BTreeSet::from([checksum])),
            };
        }
        different
    }

    /// Nine fields, each of which has `games` games that go round `different` ones.
    fn in_turn(different: u64, games: u64) -> Vec<DifferentGames> {
        vec![counted((0..games).map(|game| game % different)); 9]
    }

    #[test]
    fn a_handful_of_games_are_repeats_once_each_was_played_three_times() {
        for different in 1..=5 {
            let too_short = in_turn(different, 3 * different - 1);
            assert!(!are_repeats(&too_short, Chance::Unknown));
            for games in [3 * different, 1000] {
                let fields = in_turn(different, games);
                assert!(are_repeats(&fields, Chance::Unknown));
                assert_eq!(are_repeats(&fields, Chance::OfABot), different == 1);
            }
        }
    }

    #[test]
    fn one_random_move_among_seven_is_never_taken_for_repeats() {
        let mut random = Pcg64::seed_from_u64(1);
        for _ in 0..200 {
            let mut fields = vec![DifferentGames::default(); 9];
            for games in 1..=60 {
                for field in &mut fields {
                    *field += &counted([random.random_range(0..7)].into_iter());
                }
                assert!(!are_repeats(&fields, Chance::Unknown), "{games} games");
            }
        }
    }

    #[test]
    fn parts_add_up_to_the_whole_and_keep_no_checksums_beyond_the_limit() {
        for (games, expected) in [(16, Some(16)), (17, None), (40, None)] {
            let whole = counted(0..games);
            assert_eq!(whole.checksums.as_ref().map(BTreeSet::len), expected);
            for cut in 0..=games {
                let mut sum = counted(cut..games);
                sum += &counted(0..cut);
                assert_eq!(sum, whole);
            }
        }
    }
}
