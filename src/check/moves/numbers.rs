//! Judges the numbers that `random_v` has given.

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::fault::Fault;
use super::wording::against_a_fair_count;
use crate::formats::move_log::{Call, Function};
use crate::rules::Board;
use crate::text::{counted, grouped};

const FIELDS: usize = Board::CLASSIC.field_count();

/// So many numbers do not come twice in the same order by chance.
const REPEATED_STRETCH: usize = 40;

/// The faults in the range, the period and the frequencies of the numbers.
pub(super) fn faults(calls: &[&Call], false_alarms: f64) -> Vec<Fault> {
    let numbers = numbers_of(calls);
    let proven = [out_of_range(&numbers), repetition(&numbers)];
    let mut faults: Vec<Fault> = proven.into_iter().flatten().collect();
    if faults.is_empty() {
        faults.extend(unevenness(&numbers, false_alarms));
    }
    faults
}

/// Finds that a number tells something about the next. All must be in range.
pub(super) fn dependence(calls: &[&Call], false_alarms: f64) -> Option<Fault> {
    let numbers = numbers_of(calls);
    let pairs = numbers
        .chunks_exact(2)
        .map(|pair| pair[0] as usize * FIELDS + pair[1] as usize);
    let outlier = Outlier::among(pairs, FIELDS * FIELDS, false_alarms)?;
    let finding = format!(
        "gives numbers that depend on each other: {} follows {} {}",
        outlier.value % FIELDS,
        outlier.value / FIELDS,
        outlier.in_words("pair")
    );
    Some(fault("dependent-numbers", outlier.total, &finding))
}

fn numbers_of(calls: &[&Call]) -> Vec<i64> {
    calls
        .iter()
        .flat_map(|call| &call.numbers)
        .copied()
        .collect()
}

fn fault(id: &'static str, count: u64, finding: &str) -> Fault {
    Fault {
        id,
        function: Some(Function::RandomV),
        count,
        text: format!("{} {finding}.", Function::RandomV.name()),
        exhibit: None,
    }
}

fn out_of_range(numbers: &[i64]) -> Option<Fault> {
    let is_wrong = |number: &&i64| !(0..FIELDS as i64).contains(number);
    let example = numbers.iter().find(is_wrong)?;
    let count = numbers.iter().filter(is_wrong).count() as u64;
    let finding = format!(
        "gives numbers outside 0 to 8, such as {example}, in {} of {}",
        grouped(count),
        counted(numbers.len() as u64, "call")
    );
    Some(fault("out-of-range", count, &finding))
}

fn repetition(numbers: &[i64]) -> Option<Fault> {
    let mut stretches = numbers.windows(REPEATED_STRETCH).rev();
    let last = stretches.next()?;
    let period = stretches.position(|earlier| earlier == last)? as u64 + 1;
    let finding = match period {
        1 => format!("repeats itself: it gives {} again and again", last[0]),
        _ => format!("repeats itself after {}", counted(period, "number")),
    };
    Some(fault("repeated-numbers", numbers.len() as u64, &finding))
}

fn unevenness(numbers: &[i64], false_alarms: f64) -> Option<Fault> {
    let values = numbers.iter().map(|&number| number as usize);
    let outlier = Outlier::among(values, FIELDS, false_alarms)?;
    let finding = format!(
        "is uneven: it gives {} {}",
        outlier.value,
        outlier.in_words("call")
    );
    Some(fault("uneven-numbers", outlier.total, &finding))
}

/// The value whose count is furthest from a fair one.
struct Outlier {
    value: usize,
    count: u64,
    total: u64,
    fair_count: f64,
}

impl Outlier {
    /// There is one only if a chi-squared test denies that the `values` below `limit` are equally likely.
    fn among(values: impl Iterator<Item = usize>, limit: usize, false_alarms: f64) -> Option<Self> {
        let mut counts = vec![0_u64; limit];
        for value in values {
            counts[value] += 1;
        }
        let total: u64 = counts.iter().sum();
        if total == 0 {
            return None;
        }
        let fair_count = total as f64 / limit as f64;
        let deviation = |value: usize| (counts[value] as f64 - fair_count).powi(2) / fair_count;
        let chi_squared = ChiSquared::new(limit as f64 - 1.0).ok()?;
        if chi_squared.sf((0..limit).map(deviation).sum()) >= false_alarms {
            return None;
        }
        let value =
            (0..limit).max_by(|&one, &other| deviation(one).total_cmp(&deviation(other)))?;
        Some(Self {
            value,
            count: counts[value],
            total,
            fair_count,
        })
    }

    fn in_words(&self, noun: &str) -> String {
        against_a_fair_count(self.count, self.total, noun, self.fair_count)
    }
}
