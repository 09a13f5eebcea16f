//! The answer, in plain sentences.

use super::Standing;
use crate::rules::FieldSet;
use crate::stats::Metric;
use crate::text::{capitalised, listed, percent};

impl Standing {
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
    let others: Vec<String> = (Metric::ALL.into_iter().map(|metric| (metric, best_by(metric))))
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
