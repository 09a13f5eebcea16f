//! Tests a file against a correct program and against the faulty ones.

use super::fit::{Fit, OpenMistake};
use super::mistakes::{Counting, Fault, MIRROR_GAP, Mistake};
use super::model::{FALSE_ALARMS, Model, mirror_p_value};
use super::programs::Behaviour;
use crate::bots::{BotError, BotKind, Pairing};
use crate::rules::{Board, FieldSet, Rules};
use crate::sim::Tally;
use crate::solve::ExactError;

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
        let behaviour = Behaviour::of_correct(rules, pairing, games)?;
        let mut suspects: Vec<(Mistake, Model)> =
            Counting::WRONG.map(|counting| (Mistake::Counting(counting), behaviour.counted(counting))).into();
        for other in Pairing::all().filter(|&other| other != pairing) {
            match Behaviour::of_pairing(rules, other) {
                Ok(behaviour) => suspects.push((Mistake::Pairing(other), behaviour.counted(Counting::Wins))),
                // The perfect bot is no suspect on a board where it does not exist.
                Err(ExactError::Bot(BotError::TooLarge)) => {}
                Err(error) => return Err(error),
            }
        }
        for fault in Fault::ALL.into_iter().filter(|_| pairing.has(BotKind::Hard)) {
            let variants = Behaviour::of_fault(rules, pairing, fault)?;
            suspects.extend(
                variants.iter().map(|behaviour| (Mistake::Bot(fault), behaviour.counted(Counting::Wins))),
            );
        }
        let mut unmodelled: Vec<Mistake> = Vec::new();
        match Behaviour::of_stepping(rules, pairing)? {
            Some(behaviour) => suspects.push((Mistake::StepsOn, behaviour.counted(Counting::Wins))),
            None => unmodelled.push(Mistake::StepsOn),
        }
        let missing_lines = Behaviour::of_missing_lines(rules, pairing)?;
        unmodelled.extend(missing_lines.is_empty().then_some(Mistake::MissingLine(FieldSet::default())));
        for (line, behaviour) in missing_lines {
            suspects.push((Mistake::MissingLine(line), behaviour.counted(Counting::Wins)));
        }
        let correct = behaviour.counted(Counting::Wins);
        suspects.push((Mistake::IgnoresOpening, correct.averaged()));
        suspects.retain(|(_, model)| !model.is_same_as(&correct));
        Ok(Self { board: rules.board(), correct, simulated: behaviour.simulated(), suspects, unmodelled })
    }

    pub(crate) fn examine(&self, tallies: &[Tally]) -> Fit {
        let seen = tallies.to_vec();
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

    fn diagnose(&self, seen: &[Tally]) -> Vec<Mistake> {
        let reseeded = self.seems_reseeded(seen) && seen.iter().any(|field| field.games() > 1);
        let all: Tally = seen.iter().copied().sum();
        let constant = [(0, false), (all.games(), true)].into_iter().find(|&(hits, _)| all.wins == hits);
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

    fn open_mistakes(&self, seen: &[Tally]) -> Vec<OpenMistake> {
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
        let fewest = seen.iter().map(|field| field.games()).min();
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

    fn fitting(&self, seen: &[Tally]) -> impl Iterator<Item = &(Mistake, Model)> {
        // Leaving out draws would all but never leave equal games.
        let unequal = seen.iter().any(|field| field.games() != seen[0].games());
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

    fn seems_reseeded(&self, seen: &[Tally]) -> bool {
        let left_to_chance = self.correct.rates().iter().any(|&rate| 0.0 < rate && rate < 1.0);
        left_to_chance && seen.iter().all(|field| field.wins == 0 || field.wins == field.games())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::Roster;
    use crate::sim::{Matchup, Seed, Workers};

    fn rejections(rules: Rules, pairing: Pairing, games: u64, files: u64) -> usize {
        let (examiner, roster) = (Examiner::new(rules, pairing, games).unwrap(), Roster::default());
        let is_rejected = |&seed: &Seed| {
            let tallies =
                Workers::Caller.tally(&Matchup::new(rules, pairing.bots(&roster), seed).unwrap(), games);
            examiner.correct.overall_p_value(rules.board(), &tallies.unwrap()) < FALSE_ALARMS
        };
        (0..files).map(Seed).filter(is_rejected).count()
    }

    #[test]
    fn honest_files_are_rarely_rejected() {
        let (classic, easy, perfect) = (Rules::default(), BotKind::Easy, BotKind::Perfect);
        assert!(rejections(classic, Pairing::HARD, 100, 2000) <= 6);
        assert!(rejections(classic, Pairing::HARD, 2, 2000) <= 6);
        assert!(rejections(classic, Pairing { x: perfect, o: easy }, 3, 1000) <= 4);
        assert!(rejections(Rules::new(5, 4).unwrap(), Pairing::HARD, 100, 500) <= 3);
        assert_eq!(rejections(classic, Pairing { x: perfect, o: perfect }, 10, 20), 0);
        assert_eq!(rejections(Rules::new(1, 1).unwrap(), Pairing::HARD, 10, 20), 0);
    }
}
