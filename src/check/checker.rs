//! The entry point of `check`: chooses the correct program that a file is compared with.

use super::baseline::{Baseline, Settings};
use super::fit::Fit;
use crate::bots::{BotKind, Pairing};
use crate::experiment::Counts;
use crate::formats::rows::RowOrder;
use crate::odds::ExactError;
use crate::rules::Rules;

/// The correct program is simulated with this many times the games of the file, so that the
/// sampling error of the simulation hardly matters.
const SIMULATED_GAMES_PER_OBSERVED_GAME: u64 = 20;

/// Even for a short file, the correct program is simulated with this many games per field.
const MIN_SIMULATED_GAMES: u64 = 20_000;

/// The simulation is limited to this many moves, which is about a second's work on any board.
const MAX_SIMULATED_MOVES: u64 = 1_000_000_000;

/// The kernel does not play the expert, whose games therefore take about this many times as long.
const EXPERT_SLOWDOWN: u64 = 50;

/// A quick look simulates this many times fewer games than a check.
const QUICK_LOOK_SAVING: u64 = 10;

/// What the program that wrote a file was meant to do.
#[derive(Clone, Copy)]
pub(crate) struct Expectation {
    pub(crate) rules: Rules,
    pub(crate) pairing: Pairing,
    /// The games that each field must have, if the user has said so.
    pub(crate) games_per_field: Option<u64>,
}

/// Checks any number of files. It keeps the odds that it has worked out for one file, and reuses
/// them for others.
#[derive(Default)]
pub(crate) struct Checker {
    baselines: Vec<Baseline>,
}

impl Checker {
    /// Checks the `counts` of a file. `order` describes its rows, if it has any.
    pub(crate) fn check(
        &mut self,
        counts: &Counts,
        order: Option<&RowOrder>,
        expectation: Expectation,
    ) -> Result<Fit, ExactError> {
        // A small board has exact odds.
        let is_simulated = !expectation.rules.board().is_small();
        let games = is_simulated.then(|| games_to_simulate(counts, expectation));
        let baseline = self.baseline(expectation, games)?;
        Ok(baseline.check(counts, order, expectation.games_per_field))
    }

    /// Whether `counts` might be those of the expected program. This is a quick
    /// look, by a short simulation, for a caller who has many programs to try.
    pub(crate) fn might_fit(
        &mut self,
        counts: &Counts,
        expectation: Expectation,
    ) -> Result<bool, ExactError> {
        let games = games_to_simulate(counts, expectation).div_ceil(QUICK_LOOK_SAVING);
        Ok(self.baseline(expectation, Some(games))?.accepts(counts))
    }

    /// The baseline for this program, which is built on the first call.
    fn baseline(
        &mut self,
        expectation: Expectation,
        simulated_games: Option<u64>,
    ) -> Result<&Baseline, ExactError> {
        let settings = Settings {
            rules: expectation.rules,
            pairing: expectation.pairing,
            simulated_games,
        };
        let known = self
            .baselines
            .iter()
            .position(|baseline| baseline.settings == settings);
        if let Some(index) = known {
            return Ok(&self.baselines[index]);
        }
        self.baselines.push(Baseline::new(settings)?);
        Ok(&self.baselines[self.baselines.len() - 1])
    }
}

/// The games per field with which to simulate the correct program.
fn games_to_simulate(counts: &Counts, expectation: Expectation) -> u64 {
    let board = expectation.rules.board();
    let games_per_field = counts.tallies().iter().map(|tally| tally.games());
    let games_in_file = games_per_field.max().unwrap_or(0);
    let wanted = (SIMULATED_GAMES_PER_OBSERVED_GAME * games_in_file).max(MIN_SIMULATED_GAMES);

    let max_moves = if expectation.pairing.has(BotKind::Expert) {
        MAX_SIMULATED_MOVES / EXPERT_SLOWDOWN
    } else {
        MAX_SIMULATED_MOVES
    };
    // There is a game for each opening field, and each game has up to one move per field.
    let moves_per_round = board.field_count().pow(2) as u64;
    wanted.min(max_moves / moves_per_round)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::Roster;
    use crate::experiment::{Detail, Experiment, Judging, Origin};

    /// A correct program, whose files are checked.
    struct CorrectProgram {
        rules: Rules,
        pairing: Pairing,
        games_per_field: u64,
        writes_draws: bool,
    }

    impl CorrectProgram {
        /// Hard against hard on 3x3, in files that tell draws from losses.
        fn classic(games_per_field: u64) -> Self {
            Self {
                rules: Rules::default(),
                pairing: Pairing::HARD,
                games_per_field,
                writes_draws: true,
            }
        }

        /// Checks `files` runs with different seeds, and counts those that do not fit.
        fn rejections_among(&self, files: u64) -> usize {
            let roster = Roster::default();
            let bots = self.pairing.bots(&roster);
            let expectation = Expectation {
                rules: self.rules,
                pairing: self.pairing,
                games_per_field: Some(self.games_per_field),
            };
            let mut checker = Checker::default();
            let mut rejections = 0;
            for seed in 0..files {
                let results = Experiment::new(self.rules, bots.x, bots.o)
                    .games(self.games_per_field)
                    .seed(seed)
                    .threads(1)
                    .run()
                    .unwrap();
                let origin =
                    Origin::File(results.counts.stated(), Detail::of_rows(self.writes_draws));
                let counts =
                    Counts::new(origin, results.counts.games().clone(), Judging::default());
                let fit = checker.check(&counts, None, expectation).unwrap();
                if !fit.fits() {
                    rejections += 1;
                }
            }
            rejections
        }
    }

    #[test]
    fn correct_files_with_draws_are_rarely_rejected() {
        for games in [2, 300] {
            let rejections = CorrectProgram::classic(games).rejections_among(5000);
            assert!(rejections <= 10, "{games} games: {rejections}");
        }
    }

    #[test]
    fn correct_files_without_draws_are_rarely_rejected() {
        for games in [100, 1000] {
            let program = CorrectProgram {
                writes_draws: false,
                ..CorrectProgram::classic(games)
            };
            let rejections = program.rejections_among(5000);
            assert!(rejections <= 10, "{games} games: {rejections}");
        }
    }

    #[test]
    fn short_files_of_unequal_bots_are_rarely_rejected() {
        let program = CorrectProgram {
            pairing: Pairing {
                x: BotKind::Perfect,
                o: BotKind::Easy,
            },
            ..CorrectProgram::classic(3)
        };
        assert!(program.rejections_among(1000) <= 4);
    }

    #[test]
    fn correct_files_are_rarely_rejected_against_a_simulation() {
        let program = CorrectProgram {
            rules: Rules::new(5, 4).unwrap(),
            ..CorrectProgram::classic(100)
        };
        assert!(program.rejections_among(500) <= 3);
    }

    #[test]
    fn correct_files_with_certain_results_are_never_rejected() {
        let always_draws = CorrectProgram {
            pairing: Pairing {
                x: BotKind::Perfect,
                o: BotKind::Perfect,
            },
            ..CorrectProgram::classic(10)
        };
        assert_eq!(always_draws.rejections_among(20), 0);

        let always_wins = CorrectProgram {
            rules: Rules::new(1, 1).unwrap(),
            ..CorrectProgram::classic(10)
        };
        assert_eq!(always_wins.rejections_among(20), 0);
    }
}
