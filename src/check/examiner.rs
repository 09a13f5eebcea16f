//! Tests files against a correct program, and explains those that do not fit.

use std::cell::OnceCell;

use super::behaviour::Behaviour;
use super::fit::{Cause, Fit, OpenMistake};
use super::mistakes::{MISTAKES, ONE_PASS, OTHER_BOTS, Workshop};
use super::model::{mirror_p_value, nearest};
use super::suspects::Suspects;
use super::symptoms;
use super::test::{Evidence, FALSE_ALARMS, Findings, Test};
use crate::analysis::Metric;
use crate::bots::{BotKind, Pairing, Roster};
use crate::experiment::{Results, Setup};
use crate::formats::rows::RowOrder;
use crate::rules::{Board, FieldSet, Rules};
use crate::sim::Tally;
use crate::solve::{ExactError, Solver};

/// The gap between mirror fields that a pass is honest about not having excluded.
const MIRROR_GAP: f64 = 0.05;

/// Games per field times the square of the fields: about a second's work on any board.
const EFFORT: u64 = 1_000_000_000;

/// A simulation of the correct program has at least this many games per field, and 20 times those of the file.
const FEWEST_GAMES: u64 = 20_000;

/// Fewer rows than this that are all wins are the start of a 3x3 file, and not a smaller board.
const FEWEST_ROWS: u64 = 20;

/// What a file is held against.
#[derive(Clone, Copy)]
pub(crate) struct Expectation {
    pub(crate) rules: Rules,
    pub(crate) pairing: Pairing,
    /// Per field.
    pub(crate) games: Option<u64>,
}

/// Checks any number of files, and works out the odds of each setting once.
#[derive(Default)]
pub(crate) struct Checker {
    examiners: Vec<Examiner>,
}

impl Checker {
    /// The rows as they are to be checked, where the user stated no board.
    pub(crate) fn on_likeliest_board(results: Results) -> Results {
        if results.setup != Setup::of_board(results.setup.board)
            || results.setup.board >= Board::CLASSIC
            || results.total_games() >= FEWEST_ROWS
        {
            return results;
        }
        let mut tallies = results.tallies().to_vec();
        tallies.resize(Board::CLASSIC.field_count(), Tally::default());
        let mut widened = Results::new(Setup::of_board(Board::CLASSIC), tallies, Metric::Wins);
        widened.knows_draws = results.knows_draws;
        widened
    }

    pub(crate) fn check(
        &mut self,
        results: &Results,
        order: Option<&RowOrder>,
        expected: Expectation,
    ) -> Result<Fit, ExactError> {
        let Expectation {
            rules,
            pairing,
            games,
        } = expected;
        // Without the kernel, a game takes some fifty times as long.
        let slowness = if pairing.has(BotKind::Expert) { 50 } else { 1 };
        let most = EFFORT / slowness / rules.board().field_count().pow(2) as u64;
        let simulated = (rules.board() > Board::LARGEST_SOLVED).then(|| {
            (20 * results.games_per_field().1)
                .max(FEWEST_GAMES)
                .min(most)
        });
        let known = self.examiners.iter().position(|examiner| {
            (examiner.rules, examiner.pairing, examiner.simulated) == (rules, pairing, simulated)
        });
        if known.is_none() {
            self.examiners
                .push(Examiner::new(rules, pairing, simulated)?);
        }
        Ok(
            self.examiners[known.unwrap_or(self.examiners.len() - 1)]
                .examine(results, order, games),
        )
    }
}

struct Examiner {
    rules: Rules,
    pairing: Pairing,
    simulated: Option<u64>,
    roster: Roster,
    correct: Behaviour,
    test: Test,
    /// From short simulations, for files that fit, and from thorough ones.
    suspects: [OnceCell<Suspects>; 2],
    games_for_mirror_gap: OnceCell<Option<u64>>,
}

impl Examiner {
    fn new(rules: Rules, pairing: Pairing, simulated: Option<u64>) -> Result<Self, ExactError> {
        let (board, roster) = (rules.board(), Roster::default());
        let correct = match simulated {
            Some(games) => Behaviour::sampled(rules, pairing.bots(&roster), games)?,
            None => Behaviour::exact(Solver::new(rules, pairing.bots(&roster))?.odds()?),
        };
        let shop = Workshop {
            rules,
            pairing,
            correct: &correct,
            roster: &roster,
            is_thorough: false,
        };
        let subtle = MISTAKES
            .iter()
            .filter(|mistake| mistake.id == ONE_PASS && board <= Board::CLASSIC);
        let right = correct.wins().rates();
        // Which way its scan runs is not known, so mirror fields count alike.
        let symmetric = |rates: Vec<f64>| -> Vec<f64> {
            board
                .fields()
                .map(|field| {
                    board
                        .images(field)
                        .iter()
                        .map(|image| rates[image.index()])
                        .sum::<f64>()
                        / 8.0
                })
                .collect()
        };
        let variants = subtle
            .flat_map(|mistake| (mistake.variants)(&shop))
            .map(|variant| symmetric(variant.behaviour.wins().rates()));
        let test = Test::new(board, &correct, nearest(variants, &right));
        Ok(Self {
            rules,
            pairing,
            simulated,
            roster,
            correct,
            test,
            suspects: Default::default(),
            games_for_mirror_gap: OnceCell::new(),
        })
    }

    fn suspects(&self, is_thorough: bool) -> &Suspects {
        let shop = Workshop {
            rules: self.rules,
            pairing: self.pairing,
            correct: &self.correct,
            roster: &self.roster,
            is_thorough,
        };
        self.suspects[usize::from(is_thorough && self.rules.board() > Board::CLASSIC)]
            .get_or_init(|| Suspects::new(&shop))
    }

    fn examine(&self, results: &Results, order: Option<&RowOrder>, games: Option<u64>) -> Fit {
        let (board, evidence) = (
            self.rules.board(),
            Evidence::new(results.tallies(), results.knows_draws),
        );
        let (Findings { far, close }, incomplete) = (
            self.test.findings(&evidence),
            symptoms::incomplete(board, &evidence.wins, games),
        );
        let (explanations, is_clear) = if far < FALSE_ALARMS {
            self.explain(&evidence, order)
        } else {
            (Vec::new(), true)
        };
        let mut fit = Fit {
            rules: self.rules,
            pairing: self.pairing,
            p_value: if incomplete.is_some() {
                0.0
            } else {
                far.min(close)
            },
            seen: evidence.wins.clone(),
            knows_draws: results.knows_draws,
            expected: self.correct.odds(board),
            simulated: self.simulated,
            off: FieldSet::default(),
            is_clear: is_clear || incomplete.is_some(),
            causes: incomplete
                .into_iter()
                .chain((close < FALSE_ALARMS).then(symptoms::too_regular))
                .chain(explanations)
                .collect(),
            open: Vec::new(),
        };
        if fit.fits() {
            fit.open = self.open_mistakes(&evidence);
        } else {
            fit.off = self.test.fields_off(&evidence);
        }
        fit
    }

    /// The causes, likeliest first, and whether the first is clear.
    fn explain(&self, evidence: &Evidence, order: Option<&RowOrder>) -> (Vec<Cause>, bool) {
        if self.has_one_result_per_field(&evidence.wins)
            && evidence.wins.iter().any(|tally| tally.games() > 1)
        {
            let other_bots = self
                .suspects(true)
                .rank(evidence)
                .0
                .into_iter()
                .filter(|cause| cause.id == OTHER_BOTS);
            return (
                symptoms::one_result_per_field(&evidence.wins)
                    .into_iter()
                    .chain(other_bots)
                    .collect(),
                false,
            );
        } else if let Some(reseeded) =
            order.and_then(|order| symptoms::clumped(&evidence.wins, order))
        {
            return (vec![reseeded], true);
        }
        match self.suspects(true).rank(evidence) {
            (causes, _)
                if causes.is_empty()
                    && mirror_p_value(self.rules.board(), &evidence.wins) < FALSE_ALARMS =>
            {
                (vec![symptoms::mirrors_disagree()], false)
            }
            ranking => ranking,
        }
    }

    fn open_mistakes(&self, evidence: &Evidence) -> Vec<OpenMistake> {
        let (board, mut open) = (
            self.rules.board(),
            self.suspects(false).open(evidence, &self.test),
        );
        // A file may escape by luck, or for lack of a better simulation, at games that mostly suffice.
        let fewest = evidence.wins.iter().map(|tally| tally.games()).min();
        for open in open
            .iter_mut()
            .filter(|open| open.games_needed.is_some() && open.games_needed <= fewest)
        {
            open.games_needed = fewest.map(|games| 2 * games);
        }
        let mut rates = self.test.wins.smoothed_rates(board);
        if self.has_one_result_per_field(&evidence.wins) {
            let games_needed = self
                .test
                .games_to_reject(&rates.iter().map(|rate| rate.round()).collect::<Vec<f64>>());
            open.push(OpenMistake {
                mistake: symptoms::RESEEDED.to_owned(),
                games_needed,
            });
        }
        rates[0] += if rates[0] < 0.5 {
            MIRROR_GAP
        } else {
            -MIRROR_GAP
        };
        let games_needed = *self
            .games_for_mirror_gap
            .get_or_init(|| self.test.games_to_reject(&rates));
        if board.size() > 1 && games_needed > fewest {
            open.push(OpenMistake {
                mistake: format!(
                    "a biased choice moves one field by {:.0} points",
                    100.0 * MIRROR_GAP
                ),
                games_needed,
            });
        }
        open.sort_by_key(|open| open.games_needed.unwrap_or(u64::MAX));
        open
    }

    fn has_one_result_per_field(&self, seen: &[Tally]) -> bool {
        let left_to_chance = self
            .test
            .wins
            .rates()
            .iter()
            .any(|&rate| 0.0 < rate && rate < 1.0);
        left_to_chance
            && seen
                .iter()
                .all(|tally| tally.wins == 0 || tally.wins == tally.games())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::experiment::Experiment;

    fn rejections(
        rules: Rules,
        pairing: Pairing,
        games: u64,
        files: u64,
        knows_draws: bool,
    ) -> usize {
        let (mut checker, roster) = (Checker::default(), Roster::default());
        let mut is_rejected = |&seed: &u64| {
            let experiment = Experiment::new(rules, roster.get(pairing.x), roster.get(pairing.o));
            let mut results = experiment.games(games).seed(seed).threads(1).run().unwrap();
            results.knows_draws = knows_draws;
            !checker
                .check(
                    &results,
                    None,
                    Expectation {
                        rules,
                        pairing,
                        games: Some(games),
                    },
                )
                .unwrap()
                .fits()
        };
        (0..files).filter(&mut is_rejected).count()
    }

    #[test]
    fn honest_files_are_rarely_rejected() {
        let (classic, easy, perfect) = (Rules::default(), BotKind::Easy, BotKind::Perfect);
        for (games, knows_draws) in [(2, true), (100, false), (300, true), (1000, false)] {
            let rejected = rejections(classic, Pairing::HARD, games, 5000, knows_draws);
            assert!(rejected <= 10, "{games} games: {rejected}");
        }
        assert!(
            rejections(
                classic,
                Pairing {
                    x: perfect,
                    o: easy
                },
                3,
                1000,
                true
            ) <= 4
        );
        assert!(rejections(Rules::new(5, 4).unwrap(), Pairing::HARD, 100, 500, true) <= 3);
        assert_eq!(
            rejections(
                classic,
                Pairing {
                    x: perfect,
                    o: perfect
                },
                10,
                20,
                true
            ),
            0
        );
        assert_eq!(
            rejections(Rules::new(1, 1).unwrap(), Pairing::HARD, 10, 20, true),
            0
        );
    }
}
