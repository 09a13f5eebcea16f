//! The answer, in plain sentences.

use crate::analysis::{Analysis, Metric};
use crate::rules::FieldSet;
use crate::text::{capitalised, listed, percent};

impl Analysis {
    /// Which field is best, and how sure that is.
    pub(crate) fn verdict(&self) -> String {
        let Some(leader) = self.best.first() else {
            return match (self.metric, self.exact) {
                (Metric::Wins, false) => "X won no game, so no field is best.",
                (Metric::Wins, true) => "X never wins, so no field is best.",
                (_, false) => "X lost every game, so no field is best.",
                (_, true) => "X always loses, so no field is best.",
            }
            .to_owned();
        };
        let rate =
            percent(self.estimates[leader.index()].map_or(0.0, |estimate| estimate.rate), self.decimals());
        let all = self.board.all();
        if all.len() == 1 {
            return format!("Field 0 is the only field; its {} is {rate}.", self.metric.rate_name());
        }
        if self.best == all {
            return format!("All {} fields tie at {rate}.", all.len());
        }
        let lead = capitalised(&format!("{} ({rate})", claim(self.best, self.metric)));
        let close = self.contenders - self.best;
        if self.exact {
            format!("{lead}.")
        } else if close.is_empty() {
            format!("{lead}, and every other field is clearly behind.")
        } else if self.contenders == all {
            format!("{lead}, but this sample cannot rule out any other field.")
        } else if self.contenders == self.board.mirror_images(leader) {
            let images = if close.len() == 1 { "image" } else { "images" };
            format!("{lead}, and all but the mirror {images} {} are clearly behind.", listed(close.iter()))
        } else {
            let others = close.in_words().replace(" fields", " other fields");
            format!("{lead}, but this sample cannot rule out {others}.")
        }
    }
}

/// A clause on the measures by which other fields are best, if there are any.
pub(super) fn other_measures(shown: Metric, best_by: impl Fn(Metric) -> FieldSet) -> Option<String> {
    let others: Vec<String> = (Metric::ALL.iter().map(|&metric| (metric, best_by(metric))))
        .filter(|&(_, best)| !best.is_empty() && best != best_by(shown))
        .map(|(metric, best)| claim(best, metric))
        .collect();
    (!others.is_empty()).then(|| format!("the best field depends on the measure: {}.", others.join("; ")))
}

fn claim(fields: FieldSet, metric: Metric) -> String {
    let (verb, degree) = match metric {
        Metric::Wins => ("win", "most"),
        Metric::Score => ("score", "best"),
        Metric::Unbeaten => ("lose", "least"),
    };
    format!("{} {verb}{} {degree}", fields.in_words(), if fields.len() == 1 { "s" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Board;
    use crate::sim::Tally;

    #[test]
    fn the_verdict_says_how_sure_the_answer_is() {
        let verdict = |wins: [u64; 9], games: u64| {
            Analysis::of_games(Board::CLASSIC, &wins.map(|wins| Tally::of_wins(wins, games)), Metric::Wins)
                .verdict()
        };
        assert_eq!(verdict([0; 9], 10), "X won no game, so no field is best.");
        assert_eq!(verdict([10; 9], 10), "All 9 fields tie at 100.0%.");
        assert_eq!(
            verdict([3, 2, 3, 2, 2, 2, 2, 2, 2], 10),
            "Fields 0 and 2 win most (30.0%), but this sample cannot rule out any other field."
        );
        assert_eq!(
            verdict([9, 9, 9, 9, 90, 9, 9, 9, 9], 100),
            "Field 4 wins most (90.0%), and every other field is clearly behind."
        );
        assert_eq!(
            verdict([60, 9, 61, 9, 9, 9, 59, 9, 58], 100),
            "Field 2 wins most (61.0%), and all but the mirror images 0, 6 and 8 are clearly behind."
        );
        assert_eq!(
            verdict([60, 59, 9, 9, 9, 9, 9, 9, 9], 100),
            "Field 0 wins most (60.0%), but this sample cannot rule out field 1."
        );
    }
}
