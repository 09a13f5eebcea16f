//! Picks, from all that the cases of a fault share, what is unlikely to be shared by accident.
//!
//! A *chance* is a situation in which the fault could have happened. It is a *case* if it did, and
//! *faultless* otherwise.

use libm::lgamma;

use super::circumstance::Circumstance;
use super::evidence::{FaultEvidence, Response};
use super::habit::Habit;
use super::situation::Situation;
use crate::rules::Board;

/// The highest probability with which one kind of pattern is claimed for a fault that strikes at
/// random.
const MAX_P_VALUE: f64 = 1e-4;

const MAX_CIRCUMSTANCES: usize = 3;

/// A list is claimed only if the fault strikes in this share of its chances. Where it is rarer, the
/// list is a side effect of some other cause, and would mislead.
const MIN_RATE_IN_LIST: f64 = 1.0 / 3.0;

/// Fewer misses than these are like those of a blind bot whatever their cause.
const MIN_BLIND_MISSES: f64 = 20.0;

/// The misses of a blind bot are within this many standard deviations of their mean.
const BLIND_DEVIATIONS: f64 = 3.0;

/// What the cases of a fault share.
pub(super) struct Pattern {
    /// The most telling comes first. Each of the others narrows down those before it.
    pub(super) circumstances: Vec<Circumstance>,
    pub(super) response: Option<Response>,
    /// The share of the chances in those circumstances that are cases. In a long log it is an
    /// estimate, which is 1 only if that is certain.
    pub(super) rate: f64,
    /// Whether there are as many cases in these chances as moves on any free field would give.
    pub(super) is_blind: bool,
}

impl Pattern {
    pub(super) fn of(evidence: &FaultEvidence, board: Board) -> Self {
        let mut faultless: Vec<&Situation> = evidence.faultless.kept.iter().collect();
        let mut circumstances = Vec::new();
        while circumstances.len() < MAX_CIRCUMSTANCES
            && let Some(next) = most_telling(evidence, &faultless, board)
        {
            faultless.retain(|situation| next.holds(situation));
            circumstances.push(next.clone());
        }

        let response = most_telling_response(evidence, board);
        // A sample may have missed a faultless chance, so one is added to keep the rate below 1.
        let is_sampled = evidence.faultless.weight() > 1.0;
        let chances = evidence.chances_with(faultless.len()) + f64::from(is_sampled);
        Self {
            circumstances,
            rate: evidence.cases as f64 / chances,
            is_blind: response.is_none() && is_blind(evidence, &faultless),
            response,
        }
    }
}

/// The circumstance that best tells the cases from the `faultless` chances, if any does so clearly.
fn most_telling<'a>(
    evidence: &'a FaultEvidence,
    faultless: &[&Situation],
    board: Board,
) -> Option<&'a Circumstance> {
    let mut best = None;
    let mut lowest = 0.0;
    for circumstance in &evidence.circumstances {
        let alike = faultless
            .iter()
            .filter(|situation| circumstance.holds(situation))
            .count();
        let rate = evidence.cases as f64 / evidence.chances_with(alike);
        let mut others = evidence.circumstances.iter();
        let is_vague = others.any(|other| circumstance.is_vaguer_than(other));
        if is_vague || (circumstance.is_list() && rate < MIN_RATE_IN_LIST) {
            continue;
        }
        let alternatives = circumstance.alternatives(board.field_count());
        let log_p_value = log_p_value_of(evidence, alike, faultless.len());
        let is_clear = log_p_value < (MAX_P_VALUE / alternatives).ln();
        if is_clear && log_p_value < lowest {
            best = Some(circumstance);
            lowest = log_p_value;
        }
    }
    best
}

/// The logarithm of the probability that a circumstance would hold in every case, if the cases were
/// drawn at random from all chances. It holds in `alike` of the `faultless` ones that were kept. This
/// is Fisher's exact test.
fn log_p_value_of(evidence: &FaultEvidence, mut alike: usize, faultless: usize) -> f64 {
    let weight = evidence.faultless.weight();
    if weight > 1.0 {
        // A sample may lack a rare circumstance, which must not make it look impossible.
        alike = faultless.min(alike + 1);
    }
    let cases = evidence.cases as f64;
    let log_ways = |others: usize| {
        let others = others as f64 * weight;
        lgamma(cases + others + 1.0) - lgamma(others + 1.0)
    };
    log_ways(alike) - log_ways(faultless)
}

fn most_telling_response(evidence: &FaultEvidence, board: Board) -> Option<Response> {
    let alternatives = Habit::of_wrong_moves(board).len() as f64;
    evidence
        .responses
        .iter()
        .filter(|shared| shared.log_p_value < (MAX_P_VALUE / alternatives).ln())
        .min_by(|one, other| one.log_p_value.total_cmp(&other.log_p_value))
        .map(|shared| shared.response.clone())
}

/// Whether a bot that plays any free field would miss about as often in the cases and the `faultless`
/// chances together.
fn is_blind(evidence: &FaultEvidence, faultless: &[&Situation]) -> bool {
    let cases = evidence.cases as f64;
    if !evidence.kind.is_miss() || cases < MIN_BLIND_MISSES {
        return false;
    }
    let weight = evidence.faultless.weight();
    let in_faultless: f64 = faultless
        .iter()
        .map(|situation| situation.blind_miss_probability())
        .sum();
    let expected = evidence.blind_misses + weight * in_faultless;
    let chances = evidence.chances_with(faultless.len());
    // A sample adds noise in proportion to its weight.
    let variance = weight.max(1.0) * expected * (1.0 - expected / chances);
    (cases - expected).abs() < BLIND_DEVIATIONS * variance.sqrt()
}
