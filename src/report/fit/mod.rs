//! Could a file have come from a correct program, and if not, what went wrong?

mod mistakes;
mod model;
mod programs;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub(crate) use self::mistakes::Mistake;
use self::mistakes::{Counting, Fault};
use self::model::{Model, mirror_p_value};
use self::programs::Results;
use super::{FORMAT_VERSION, Sample, to_json};
use crate::bot::{BotKind, Pairing};
use crate::rules::{Board, FieldSet, Rules};
use crate::solve::ExactError;
use crate::stats::Proportion;

/// The share of honest files that may be rejected.
pub(crate) const FALSE_ALARMS: f64 = 0.001;

/// The gap between mirror fields that a pass is honest about not having excluded.
const MIRROR_GAP: f64 = 0.05;

pub(crate) struct Fit {
    pub(crate) p_value: f64,
    pub(crate) seen: Vec<Proportion>,
    /// The chance of a win per field.
    pub(crate) expected: Vec<f64>,
    /// Games per field, where `expected` comes from a simulation.
    pub(crate) simulated: Option<u64>,
    /// If the file does not fit: the mistakes that would explain it.
    pub(crate) diagnosis: Vec<Mistake>,
    /// If it fits: the mistakes that it is too short to rule out.
    pub(crate) open: Vec<OpenMistake>,
}

pub(crate) struct OpenMistake {
    pub(crate) mistake: Mistake,
    /// Games per field that would show it. None if it is not modelled on this board, or too slight
    /// for our own simulation to see.
    pub(crate) games_needed: Option<u64>,
}

/// A correct program and the faulty ones, each with the win rates that it would write.
pub(crate) struct Examiner {
    board: Board,
    correct: Model,
    simulated: Option<u64>,
    suspects: Vec<(Mistake, Model)>,
    unmodelled: Vec<Mistake>,
}

impl Examiner {
    /// `games` is the most that a field of the file has; it sizes the simulation of large boards.
    pub(crate) fn new(rules: Rules, pairing: Pairing, games: u64) -> Result<Self, ExactError> {
        let results = Results::of_correct(rules, pairing, games)?;
        let mut suspects: Vec<(Mistake, Model)> =
            Counting::WRONG.map(|counting| (Mistake::Counting(counting), results.counted(counting))).into();
        for other in Pairing::all().filter(|&other| other != pairing) {
            match Results::of_pairing(rules, other) {
                Ok(results) => suspects.push((Mistake::Pairing(other), results.counted(Counting::Wins))),
                // The perfect bot is no suspect on a board where it does not exist.
                Err(ExactError::TooLarge) => {}
                Err(error) => return Err(error),
            }
        }
        for fault in Fault::ALL.into_iter().filter(|_| pairing.has(BotKind::Hard)) {
            let variants = Results::of_fault(rules, pairing, fault)?;
            suspects.extend(
                variants.iter().map(|results| (Mistake::Bot(fault), results.counted(Counting::Wins))),
            );
        }
        let mut unmodelled: Vec<Mistake> = Vec::new();
        match Results::of_stepping(rules, pairing)? {
            Some(results) => suspects.push((Mistake::StepsOn, results.counted(Counting::Wins))),
            None => unmodelled.push(Mistake::StepsOn),
        }
        let missing_lines = Results::of_missing_lines(rules, pairing)?;
        unmodelled.extend(missing_lines.is_empty().then_some(Mistake::MissingLine(FieldSet::default())));
        for (line, results) in missing_lines {
            suspects.push((Mistake::MissingLine(line), results.counted(Counting::Wins)));
        }
        let correct = results.counted(Counting::Wins);
        suspects.push((Mistake::IgnoresOpening, correct.averaged()));
        suspects.retain(|(_, model)| !model.is_same_as(&correct));
        Ok(Self { board: rules.board(), correct, simulated: results.simulated(), suspects, unmodelled })
    }

    pub(crate) fn examine(&self, sample: &Sample) -> Fit {
        let seen = proportions(sample);
        let mut fit = Fit {
            p_value: self.correct.overall_p_value(self.board, &seen),
            expected: self.correct.rates(),
            simulated: self.simulated,
            diagnosis: Vec::new(),
            open: Vec::new(),
            seen,
        };
        if fit.fits() {
            fit.open = self.open_mistakes(&fit.seen);
        } else {
            fit.diagnosis = self.diagnose(&fit.seen);
        }
        fit
    }

    fn diagnose(&self, seen: &[Proportion]) -> Vec<Mistake> {
        let reseeded = self.seems_reseeded(seen) && seen.iter().any(|field| field.trials > 1);
        let all: Proportion = seen.iter().copied().sum();
        let constant = [(0, false), (all.trials, true)].into_iter().find(|&(hits, _)| all.hits == hits);
        let mut diagnosis: Vec<Mistake> =
            constant.map(|(_, won)| Mistake::Constant { won }).into_iter().collect();
        diagnosis.extend(reseeded.then_some(Mistake::Reseeded));
        diagnosis.extend(
            self.fitting(seen).filter(|(_, model)| self.can_tell(model)).map(|(mistake, _)| *mistake),
        );
        diagnosis.dedup();
        // One game repeated makes mirror fields disagree too, with nothing else at fault.
        if !reseeded && mirror_p_value(self.board, seen) < FALSE_ALARMS {
            diagnosis.push(Mistake::MirrorsDisagree);
        }
        diagnosis
    }

    fn open_mistakes(&self, seen: &[Proportion]) -> Vec<OpenMistake> {
        let open = |mistake: Mistake, rates: Option<Vec<f64>>| OpenMistake {
            mistake,
            games_needed: rates.and_then(|rates| self.correct.games_to_reject(self.board, &rates)),
        };
        let mut mistakes: Vec<OpenMistake> = (self.fitting(seen))
            .map(|(mistake, model)| {
                open(*mistake, self.can_tell(model).then(|| model.smoothed_rates(self.board)))
            })
            .collect();
        // Of the variants of one mistake, the hardest to see sets the games.
        mistakes.dedup_by(|later, kept| {
            let same = later.mistake.name() == kept.mistake.name();
            if same {
                kept.games_needed = kept.games_needed.max(later.games_needed);
            }
            same
        });
        // A file may escape by luck, or for lack of a better simulation, at games that mostly suffice.
        let fewest = seen.iter().map(|field| field.trials).min();
        for open in
            mistakes.iter_mut().filter(|open| open.games_needed.is_some() && open.games_needed <= fewest)
        {
            open.games_needed = fewest.map(|games| 2 * games);
        }
        mistakes.extend(self.unmodelled.iter().map(|&mistake| open(mistake, None)));
        let mut rates = self.correct.smoothed_rates(self.board);
        if self.seems_reseeded(seen) {
            mistakes.push(open(Mistake::Reseeded, Some(rates.iter().map(|rate| rate.round()).collect())));
        }
        if self.board.size() > 1 {
            rates[0] += if rates[0] < 0.5 { MIRROR_GAP } else { -MIRROR_GAP };
            let lopsided = open(Mistake::MirrorsDisagree, Some(rates));
            mistakes.extend((lopsided.games_needed > fewest).then_some(lopsided));
        }
        mistakes.sort_by_key(|open| open.games_needed.unwrap_or(u64::MAX));
        mistakes
    }

    fn fitting(&self, seen: &[Proportion]) -> impl Iterator<Item = &(Mistake, Model)> {
        // Leaving out draws would all but never leave equal games.
        let unequal = seen.iter().any(|field| field.trials != seen[0].trials);
        (self.suspects.iter())
            .filter(move |(mistake, _)| unequal || *mistake != Mistake::Counting(Counting::WithoutDraws))
            .filter(move |(_, model)| model.p_value(self.board, seen) >= FALSE_ALARMS)
    }

    /// Whether a suspect is known to differ from the correct program, beyond its own noise.
    fn can_tell(&self, suspect: &Model) -> bool {
        match suspect {
            Model::Exact(_) => true,
            Model::Sampled(sample) => self.correct.p_value(self.board, sample) < FALSE_ALARMS,
        }
    }

    fn seems_reseeded(&self, seen: &[Proportion]) -> bool {
        let left_to_chance = self.correct.rates().iter().any(|&rate| 0.0 < rate && rate < 1.0);
        left_to_chance && seen.iter().all(|field| field.hits == 0 || field.hits == field.trials)
    }
}

fn proportions(sample: &Sample) -> Vec<Proportion> {
    sample.counts.iter().map(|counts| Proportion { hits: counts.wins, trials: counts.games }).collect()
}

impl Fit {
    pub(crate) fn fits(&self) -> bool {
        self.p_value >= FALSE_ALARMS
    }

    pub(crate) fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Document {
            version: u64,
            fits: bool,
            p_value: f64,
            diagnosis: Vec<String>,
            not_ruled_out: Vec<Open>,
            simulated_games: Option<u64>,
            fields: Vec<Entry>,
        }
        #[derive(Serialize)]
        struct Open {
            mistake: String,
            games_needed: Option<u64>,
        }
        #[derive(Serialize)]
        struct Entry {
            field: usize,
            games: u64,
            wins: u64,
            p_win: f64,
        }
        let open =
            |open: &OpenMistake| Open { mistake: open.mistake.name(), games_needed: open.games_needed };
        to_json(&Document {
            version: FORMAT_VERSION,
            fits: self.fits(),
            p_value: self.p_value,
            diagnosis: self.diagnosis.iter().map(|mistake| mistake.advice()).collect(),
            not_ruled_out: self.open.iter().map(open).collect(),
            simulated_games: self.simulated,
            fields: (self.seen.iter().zip(&self.expected).enumerate())
                .map(|(field, (seen, &p_win))| Entry { field, games: seen.trials, wins: seen.hits, p_win })
                .collect(),
        })
    }
}
