//! Finds what nearly all cases of a fault share, and are unlikely to share by accident.
//!
//! A *chance* is a situation in which the fault could have happened. It is a *case* if it did, and
//! *faultless* otherwise.

use libm::lgamma;

use super::circumstance::Circumstance;
use super::evidence::{FaultCase, FaultEvidence};
use super::fault::FaultKind;
use super::habit::Habit;
use super::response::Response;
use super::situation::Situation;
use crate::rules::Board;

/// The highest probability with which one kind of pattern is claimed for a fault that strikes at
/// random.
const MAX_P_VALUE: f64 = 1e-4;

const MAX_CIRCUMSTANCES: usize = 3;

/// At most this share of the cases may be exceptions to a pattern.
const MAX_EXCEPTIONS: f64 = 0.1;

/// Patterns are sought in only this many cases. What nearly all cases share is in at least one of them.
const SUGGESTING_CASES: usize = 8;

/// A list is claimed only if the fault strikes in this share of its chances. Where it is rarer, the
/// list is a side effect of some other cause, and would mislead.
const MIN_RATE_IN_LIST: f64 = 1.0 / 3.0;

/// Fewer misses than these are like those of a blind bot whatever their cause.
const MIN_BLIND_MISSES: usize = 20;

/// The misses of a blind bot are within this many standard deviations of their mean.
const BLIND_DEVIATIONS: f64 = 3.0;

/// What the cases of a fault share.
pub(super) struct Pattern {
    /// The most telling comes first. Each of the others narrows down those before it.
    pub(super) circumstances: Vec<Shared<Circumstance>>,
    pub(super) response: Option<Shared<Response>>,
    /// The share of the chances in those circumstances that are cases. In a long log it is an
    /// estimate, which is 1 only if that is certain.
    pub(super) rate: f64,
    /// Whether there are as many cases in these chances as moves on any free field would give.
    pub(super) is_blind: bool,
}

/// Something that is true of `holding` of `cases` cases.
pub(super) struct Shared<T> {
    pub(super) what: T,
    pub(super) holding: usize,
    pub(super) cases: usize,
    /// The logarithm of the probability that so many would share it by accident.
    log_p_value: f64,
}

impl<T> Shared<T> {
    pub(super) fn has_exceptions(&self) -> bool {
        self.holding < self.cases
    }

    /// Whether it is a find, given that it is one of so many `alternatives`.
    fn is_clear(&self, alternatives: f64) -> bool {
        self.log_p_value < (MAX_P_VALUE / alternatives).ln()
    }
}

impl Pattern {
    pub(super) fn of(evidence: &FaultEvidence, board: Board) -> Self {
        let mut chances = KeptChances {
            evidence,
            board,
            cases: evidence.cases.kept.iter().collect(),
            faultless: evidence.faultless.kept.iter().collect(),
        };
        let mut response = chances.most_telling_response();
        let mut candidates = chances.candidates();
        // The lines on which such a bot misses its wins are only those that it comes to last.
        if let Some(blocking) = chances.blocks_in_place_of_a_win(&candidates) {
            response = Some(blocking);
            candidates.retain(|candidate| {
                use Circumstance::{CouldBlockInstead, HigherBlock, LowerBlock, Mover};
                matches!(
                    candidate,
                    CouldBlockInstead | LowerBlock | HigherBlock | Mover(_)
                )
            });
        }

        let mut circumstances = Vec::new();
        while circumstances.len() < MAX_CIRCUMSTANCES
            && let Some(next) = chances.most_telling(&candidates)
        {
            chances
                .cases
                .retain(|case| next.what.holds(&case.situation));
            chances
                .faultless
                .retain(|situation| next.what.holds(situation));
            circumstances.push(next);
        }
        Self {
            circumstances,
            rate: chances.rate(chances.cases.len(), chances.faultless.len()),
            is_blind: response.is_none() && chances.is_blind(),
            response,
        }
    }
}

/// The chances of a sample that are in the circumstances found so far.
struct KeptChances<'a> {
    evidence: &'a FaultEvidence,
    board: Board,
    cases: Vec<&'a FaultCase>,
    faultless: Vec<&'a Situation>,
}

impl KeptChances<'_> {
    /// All that a few cases `suggest`, each once.
    fn suggested<T: PartialEq>(&self, suggest: fn(&FaultCase, FaultKind) -> Vec<T>) -> Vec<T> {
        let step = self.cases.len().div_ceil(SUGGESTING_CASES).max(1);
        let mut all = Vec::new();
        for case in self.cases.iter().step_by(step) {
            for suggestion in suggest(case, self.evidence.kind) {
                if !all.contains(&suggestion) {
                    all.push(suggestion);
                }
            }
        }
        all
    }

    /// The circumstances that may explain the cases. A list or a range takes in every case.
    fn candidates(&self) -> Vec<Circumstance> {
        let mut candidates = Vec::new();
        for mut candidate in
            self.suggested(|case, kind| Circumstance::all_of(&case.situation, kind))
        {
            let stays_brief = self.cases.iter().all(|case| {
                candidate.widen(&case.situation);
                candidate.is_brief(self.board)
            });
            if stays_brief && !candidates.contains(&candidate) {
                candidates.push(candidate);
            }
        }
        candidates
    }

    /// The share of cases among the chances that so many kept ones stand for.
    fn rate(&self, cases: usize, faultless: usize) -> f64 {
        let sample = &self.evidence.faultless;
        let cases = cases as f64 * self.evidence.cases.weight();
        // A sample may have missed a faultless chance, so one is added to keep the rate below 1.
        let faultless = faultless as f64 * sample.weight() + f64::from(!sample.is_whole());
        cases / (cases + faultless)
    }

    fn are_nearly_all(&self, holding: usize) -> bool {
        (self.cases.len() - holding) as f64 <= MAX_EXCEPTIONS * self.cases.len() as f64
    }

    /// How the cases share a circumstance, if it clearly tells them from the faultless chances.
    fn sharing(&self, circumstance: &Circumstance) -> Option<Shared<Circumstance>> {
        let holds = |situation: &Situation| circumstance.holds(situation);
        let holding = self
            .cases
            .iter()
            .filter(|case| holds(&case.situation))
            .count();
        if !self.are_nearly_all(holding) {
            return None;
        }
        let alike = self
            .faultless
            .iter()
            .filter(|situation| holds(situation))
            .count();
        let is_commoner_in_cases = holding * self.faultless.len() > alike * self.cases.len();
        let is_side_effect = circumstance.is_list() && self.rate(holding, alike) < MIN_RATE_IN_LIST;
        if !is_commoner_in_cases || is_side_effect {
            return None;
        }

        // This bounds the tail of Fisher's exact test, whose terms only get smaller.
        let exceptions = self.cases.len() - holding;
        let unlike = self.faultless.len() - alike;
        let log_probability = log_ways(holding, alike) + log_ways(exceptions, unlike)
            - log_ways(self.cases.len(), self.faultless.len());
        let shared = Shared {
            what: circumstance.clone(),
            holding,
            cases: self.cases.len(),
            log_p_value: log_probability + (exceptions as f64 + 1.0).ln(),
        };
        let alternatives = circumstance.alternatives(self.board.field_count());
        shared.is_clear(alternatives).then_some(shared)
    }

    /// The circumstance that best tells the cases from the faultless chances, if any does so clearly.
    fn most_telling(&self, candidates: &[Circumstance]) -> Option<Shared<Circumstance>> {
        let holds_always = |circumstance: &Circumstance| {
            self.cases
                .iter()
                .all(|case| circumstance.holds(&case.situation))
        };
        let is_vague = |candidate: &Circumstance| {
            let mut others = candidates.iter();
            others.any(|other| candidate.is_vaguer_than(other) && holds_always(other))
        };
        candidates
            .iter()
            .filter(|candidate| !is_vague(candidate))
            .filter_map(|candidate| self.sharing(candidate))
            .min_by(|one, other| one.log_p_value.total_cmp(&other.log_p_value))
    }

    /// How the cases share a response, if random mistakes clearly would not.
    fn responding(&self, response: Response) -> Option<Shared<Response>> {
        let probabilities: Vec<f64> = self
            .cases
            .iter()
            .filter_map(|case| response.probability(case, self.evidence.kind))
            .collect();
        let holding = probabilities.len();
        let log_probability: f64 = probabilities.into_iter().map(f64::ln).sum();
        let shared = Shared {
            what: response,
            holding,
            cases: self.cases.len(),
            log_p_value: log_probability + log_ways(holding, self.cases.len() - holding),
        };
        let alternatives = Habit::of_wrong_moves(self.board).len() as f64;
        (self.are_nearly_all(holding) && shared.is_clear(alternatives)).then_some(shared)
    }

    fn most_telling_response(&self) -> Option<Shared<Response>> {
        self.suggested(Response::all_of)
            .into_iter()
            .filter_map(|response| self.responding(response))
            .min_by(|one, other| one.log_p_value.total_cmp(&other.log_p_value))
    }

    /// The response of a bot that misses its wins because it blocks.
    fn blocks_in_place_of_a_win(&self, candidates: &[Circumstance]) -> Option<Shared<Response>> {
        if self.evidence.kind != FaultKind::MissedWin {
            return None;
        }
        let blocking = self.responding(Response::Habit(Habit::Blocking))?;
        if !blocking.has_exceptions() {
            return Some(blocking);
        }
        // A bot that overlooks a line also blocks in most cases. But all its cases have that line.
        match self.most_telling(candidates) {
            Some(circumstance) if !circumstance.has_exceptions() => None,
            _ => Some(blocking),
        }
    }

    /// Whether a bot that plays any free field would miss about as often in these chances.
    fn is_blind(&self) -> bool {
        let evidence = self.evidence;
        // A board counts as a case if one of several moves on it is a miss.
        if !evidence.kind.is_miss()
            || evidence.tried.is_some()
            || self.cases.len() < MIN_BLIND_MISSES
        {
            return false;
        }
        let of_a_case = evidence.cases.weight();
        let of_a_faultless = evidence.faultless.weight();
        let cases = self.cases.iter().map(|case| (&case.situation, of_a_case));
        let faultless = self
            .faultless
            .iter()
            .map(|&situation| (situation, of_a_faultless));
        let mut chances = 0.0;
        let mut expected = 0.0;
        for (situation, weight) in cases.chain(faultless) {
            chances += weight;
            expected += weight * situation.blind_miss_probability();
        }
        // A sample adds noise in proportion to its weight.
        let variance = of_a_case.max(of_a_faultless) * expected * (1.0 - expected / chances);
        let seen = self.cases.len() as f64 * of_a_case;
        (seen - expected).abs() < BLIND_DEVIATIONS * variance.sqrt()
    }
}

/// The logarithm of the number of ways to pick `some` things from among them and the `others`.
fn log_ways(some: usize, others: usize) -> f64 {
    let log_factorial = |count: usize| lgamma(count as f64 + 1.0);
    log_factorial(some + others) - log_factorial(some) - log_factorial(others)
}
