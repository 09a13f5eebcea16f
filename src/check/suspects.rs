//! The faulty programs of one setting, ranked by how well they explain a file.

use std::cell::OnceCell;

use super::behaviour::Behaviour;
use super::fit::{Cause, OpenMistake};
use super::mistakes::{DRAWS_LEFT_OUT, MISTAKES, Mistake, Workshop};
use super::model::{Model, nearest};
use super::test::{Evidence, FALSE_ALARMS, Test};
use crate::rules::Board;
use crate::sim::Tally;

/// A cause with less of the total likelihood than this is not named beside better ones.
const WORTH_NAMING: f64 = 0.01;

/// The likely mistake has this much of it, and fits the file this well.
const CLEAR: (f64, f64) = (0.95, 0.01);

struct Program {
    wins: Model,
    draws: Model,
    /// Per field, the logarithms of the chances of a hit and of a miss: for the wins, then the draws.
    logarithms: [Vec<[f64; 2]>; 2],
}

impl Program {
    fn new(board: Board, behaviour: &Behaviour) -> Self {
        let (wins, draws) = (behaviour.wins(), behaviour.draws());
        let logarithms = [&wins, &draws].map(|model| {
            model
                .likely_rates(board)
                .into_iter()
                .map(|rate| [rate, 1.0 - rate].map(|chance| chance.max(1e-300).ln()))
                .collect()
        });
        Self {
            wins,
            draws,
            logarithms,
        }
    }

    fn log_likelihood(&self, evidence: &Evidence) -> f64 {
        let of = |(tally, [hit, miss]): (&Tally, &[f64; 2])| {
            tally.wins as f64 * hit + (tally.games() - tally.wins) as f64 * miss
        };
        evidence
            .wins
            .iter()
            .zip(&self.logarithms[0])
            .chain(evidence.draws.iter().flatten().zip(&self.logarithms[1]))
            .map(of)
            .sum()
    }

    fn p_value(&self, board: Board, evidence: &Evidence) -> f64 {
        let of_wins = self.wins.p_value(board, &evidence.wins);
        evidence.draws.as_ref().map_or(of_wins, |draws| {
            2.0 * of_wins.min(self.draws.p_value(board, draws))
        })
    }
}

/// The programs that one sentence describes.
struct Suspect {
    name: String,
    cause: Cause,
    /// The share of its mistake's variants that each of its programs is.
    weight: f64,
    programs: Vec<Program>,
    games_needed: OnceCell<Option<u64>>,
}

impl Suspect {
    /// That of its likeliest program. Leaving out draws would all but never leave equal games.
    fn p_value(&self, board: Board, evidence: &Evidence) -> f64 {
        if self.cause.id == DRAWS_LEFT_OUT
            && evidence
                .wins
                .iter()
                .all(|tally| tally.games() == evidence.wins[0].games())
        {
            return 0.0;
        }
        let scored = self
            .programs
            .iter()
            .map(|program| (program.log_likelihood(evidence), program));
        scored
            .max_by(|one, other| one.0.total_cmp(&other.0))
            .map_or(0.0, |(_, program)| program.p_value(board, evidence))
    }
}

pub(super) struct Suspects {
    board: Board,
    correct: Program,
    suspects: Vec<Suspect>,
    unmodelled: Vec<&'static Mistake>,
}

impl Suspects {
    pub(super) fn new(shop: &Workshop<'_>) -> Self {
        let board = shop.rules.board();
        let mut all = Self {
            board,
            correct: Program::new(board, shop.correct),
            suspects: Vec::new(),
            unmodelled: Vec::new(),
        };
        for mistake in MISTAKES {
            let variants = (mistake.variants)(shop);
            all.unmodelled
                .extend(variants.is_empty().then_some(mistake));
            let weight = 1.0 / variants.len() as f64;
            for variant in variants {
                let (program, name) = (
                    Program::new(board, &variant.behaviour),
                    variant.name.unwrap_or_else(|| mistake.name.to_owned()),
                );
                let cause = Cause::new(
                    mistake.id,
                    &name,
                    variant.remedy.as_deref().unwrap_or(mistake.remedy),
                );
                match all.suspects.last_mut() {
                    _ if program.wins.is_same_as(&all.correct.wins)
                        && program.draws.is_same_as(&all.correct.draws) => {}
                    Some(last) if last.cause.text == cause.text => last.programs.push(program),
                    _ => all.suspects.push(Suspect {
                        name,
                        cause,
                        weight,
                        programs: vec![program],
                        games_needed: OnceCell::new(),
                    }),
                }
            }
        }
        all
    }

    /// The causes that fit, likeliest first, and whether the first clearly beats all else. Each
    /// mistake, and bad luck of a correct program, starts with the same weight.
    pub(super) fn rank(&self, evidence: &Evidence) -> (Vec<Cause>, bool) {
        let programs = self
            .suspects
            .iter()
            .flat_map(|suspect| &suspect.programs)
            .chain([&self.correct]);
        let top = programs
            .map(|program| program.log_likelihood(evidence))
            .fold(f64::MIN, f64::max);
        let likelihood = |program: &Program| (program.log_likelihood(evidence) - top).exp();
        let mut fitting: Vec<(f64, f64, &Suspect)> = (self.suspects.iter())
            .map(|suspect| {
                (
                    suspect.weight * suspect.programs.iter().map(likelihood).sum::<f64>(),
                    suspect.p_value(self.board, evidence),
                    suspect,
                )
            })
            .filter(|&(_, p_value, suspect)| {
                p_value >= FALSE_ALARMS
                    && suspect
                        .programs
                        .iter()
                        .any(|program| self.can_tell(program))
            })
            .collect();
        fitting.sort_by(|one, other| other.0.total_cmp(&one.0));
        let total = fitting
            .iter()
            .map(|(likelihood, ..)| likelihood)
            .sum::<f64>()
            + likelihood(&self.correct);
        let Some(&(best, p_value, _)) = fitting.first() else {
            return (Vec::new(), false);
        };
        let named = fitting
            .iter()
            .filter(|(likelihood, ..)| *likelihood >= WORTH_NAMING * best);
        (
            named.map(|(.., suspect)| suspect.cause.clone()).collect(),
            best >= CLEAR.0 * total && p_value >= CLEAR.1,
        )
    }

    /// The mistakes that the file does not rule out. Of the variants of one, the hardest to see sets the games.
    pub(super) fn open(&self, evidence: &Evidence, test: &Test) -> Vec<OpenMistake> {
        let right = self.correct.wins.smoothed_rates(self.board);
        let games_needed = |suspect: &Suspect| {
            let rates = suspect
                .programs
                .iter()
                .filter(|program| self.can_tell(program))
                .map(|program| program.wins.smoothed_rates(self.board));
            test.games_to_reject(&nearest(rates, &right)?)
        };
        let fitting = self
            .suspects
            .iter()
            .filter(|suspect| suspect.p_value(self.board, evidence) >= FALSE_ALARMS);
        let mut open: Vec<OpenMistake> = fitting
            .filter(|suspect| {
                evidence.draws.is_some()
                    || suspect
                        .programs
                        .iter()
                        .any(|program| !program.wins.is_same_as(&self.correct.wins))
            })
            .map(|suspect| OpenMistake {
                mistake: suspect.name.clone(),
                games_needed: *suspect.games_needed.get_or_init(|| games_needed(suspect)),
            })
            .collect();
        open.dedup_by(|later, kept| {
            kept.games_needed = kept
                .games_needed
                .max(later.games_needed.filter(|_| later.mistake == kept.mistake));
            later.mistake == kept.mistake
        });
        // On 3x3, what is not modelled is a slip of a hard bot where none plays.
        let unmodelled = self
            .unmodelled
            .iter()
            .filter(|_| self.board > Board::CLASSIC);
        open.into_iter()
            .chain(unmodelled.map(|mistake| OpenMistake {
                mistake: mistake.name.to_owned(),
                games_needed: None,
            }))
            .collect()
    }

    /// Whether a program is known to differ from the correct one, beyond its own noise.
    fn can_tell(&self, program: &Program) -> bool {
        match &program.wins {
            Model::Exact(_) => true,
            Model::Sampled(sample) => self.correct.wins.p_value(self.board, sample) < FALSE_ALARMS,
        }
    }
}
