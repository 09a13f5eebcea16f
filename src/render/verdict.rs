//! The answer, in plain sentences.

use crate::analysis::{Analysis, Class, Metric, Rank, Stop, Symmetry, Unpooled};
use crate::rules::FieldSet;
use crate::text::{capitalised, listed, percent};

/// More classes than this are counted in a sentence, not named.
const MAX_NAMED: usize = 2;

/// The subject of a sentence.
#[derive(PartialEq)]
struct Openings {
    words: String,
    is_plural: bool,
}

impl Openings {
    fn of_fields(fields: FieldSet) -> Self {
        Self {
            words: fields.in_words(),
            is_plural: fields.len() > 1,
        }
    }

    fn of_classes(classes: &[&Class], rank: Rank) -> Self {
        let named = |class: &&Class| match &*class.name {
            "centre" => "the centre".to_owned(),
            name @ ("corner" | "edge") => format!("the {name}s"),
            way => format!("the fields {way} from a corner"),
        };
        match classes {
            [only] => Self {
                words: named(only),
                is_plural: only.name != "centre",
            },
            _ if classes.len() > MAX_NAMED => Self {
                words: format!(
                    "{} {}classes",
                    classes.len(),
                    if rank == Rank::Best { "" } else { "other " }
                ),
                is_plural: true,
            },
            _ => Self {
                words: listed(classes.iter().map(named)),
                is_plural: true,
            },
        }
    }

    fn verb(&self, verb: &str) -> String {
        format!("{verb}{}", if self.is_plural { "" } else { "s" })
    }

    fn doing_best(&self, metrics: impl IntoIterator<Item = Metric>) -> String {
        let deed = |metric: Metric| match metric {
            Metric::Wins => self.verb("win") + " most",
            Metric::Score => self.verb("score") + " best",
            Metric::Unbeaten => self.verb("lose") + " least",
        };
        format!("{} {}", self.words, listed(metrics.into_iter().map(deed)))
    }

    fn being_behind(&self) -> String {
        format!(
            "{} {} clearly behind",
            self.words,
            if self.is_plural { "are" } else { "is" }
        )
    }
}

impl Analysis {
    /// Which opening is best, how sure that is, and what would settle it.
    pub(crate) fn verdict(&self) -> String {
        let why_unpooled = match self.classes {
            Ok(_) => String::new(),
            Err(Unpooled::NotAssumed) => {
                " An engine or a custom bot need not treat mirror fields alike, so none are pooled."
                    .to_owned()
            }
            Err(Unpooled::Disagrees(field)) => {
                format!(
                    " Field {field} clearly differs from its mirror images, so none are pooled."
                )
            }
        };
        self.answer() + &why_unpooled
    }

    fn answer(&self) -> String {
        if self.is_all_draws {
            let what = if self.is_exact() {
                "Every opening is a draw: X never wins"
            } else {
                "Every game was a draw: X won no game"
            };
            return format!("{what}, so no field is best.");
        }
        let Some((leaders, rate)) = self.leaders() else {
            return match (self.metric, self.is_exact()) {
                (Metric::Wins, false) => "X won no game, so no field is best.",
                (Metric::Wins, true) => "X never wins, so no field is best.",
                (_, false) => "X lost every game, so no field is best.",
                (_, true) => "X always loses, so no field is best.",
            }
            .to_owned();
        };
        let (all, rate) = (self.board.all(), percent(rate, self.decimals()));
        if all.len() == 1 {
            return format!(
                "Field 0 is the only field; its {} is {rate}.",
                self.metric.rate_name()
            );
        } else if self.best == all {
            return format!("All {} fields tie at {rate}.", all.len());
        }
        let claim = capitalised(&format!("{} ({rate})", leaders.doing_best([self.metric])));
        if self.is_exact()
            || self
                .classes
                .as_ref()
                .is_ok_and(|classes| classes.len() == 1)
        {
            return format!("{claim}.");
        } else if self.in_the_race.len() == 1 {
            return format!("{claim}, and every other opening is clearly behind.");
        }
        let lead = capitalised(&format!(
            "{} {} ({rate})",
            leaders.words,
            leaders.verb("lead")
        ));
        let behind = self
            .ranking(Rank::Behind)
            .map(|behind| format!("; {}", behind.being_behind()));
        let doubt = match (self.ranking(Rank::Contender), behind) {
            (Some(_), None) => ", but this sample cannot rule out any other opening".to_owned(),
            (Some(close), Some(behind)) => {
                format!(", but this sample cannot rule out {}{behind}", close.words)
            }
            (None, behind) => behind.unwrap_or_default(),
        };
        let outlook = match (self.race, self.symmetry) {
            (Some((tolerance, Stop::Tolerance)), _) => {
                format!(
                    "No opening is better than that by more than {} points.",
                    tolerance.0
                )
            }
            (None, Some(Symmetry::Known)) => {
                "A run with --until-decided would settle it.".to_owned()
            }
            _ => "More games would settle it.".to_owned(),
        };
        format!("{lead}{doubt}. {outlook}")
    }

    /// The classes of this rank, or the fields where nothing is pooled.
    fn ranking(&self, rank: Rank) -> Option<Openings> {
        if self.classes.is_ok() {
            let classes: Vec<&Class> = self
                .ranked_classes()
                .into_iter()
                .filter(|(_, own)| *own == rank)
                .map(|(class, _)| class)
                .collect();
            return (!classes.is_empty()).then(|| Openings::of_classes(&classes, rank));
        }
        let racing: FieldSet = self
            .in_the_race
            .iter()
            .flat_map(|fields| fields.iter())
            .collect();
        let fields = match rank {
            Rank::Best => self.best,
            Rank::Contender => racing - self.best,
            Rank::Behind => self.board.all() - racing,
        };
        (!fields.is_empty()).then(|| Openings::of_fields(fields))
    }

    /// None if the top rate is 0.
    fn leaders(&self) -> Option<(Openings, f64)> {
        let of_field = self.estimates[self.best.first()?.index()];
        let estimate = self
            .ranked_classes()
            .first()
            .map_or(of_field, |(class, _)| class.estimate);
        Some((self.ranking(Rank::Best)?, estimate?.rate))
    }

    /// A clause on the measures by which other openings are best, if there are any.
    pub(super) fn other_measures(&self, by: impl Fn(Metric) -> Self) -> Option<String> {
        let bests = Metric::ALL.iter().filter_map(|&metric| {
            Some((
                metric,
                Some(by(metric))
                    .filter(|other| other.best != self.board.all())?
                    .ranking(Rank::Best)?,
            ))
        });
        let bests: Vec<(Metric, Openings)> = bests
            .filter(|(_, best)| Some(best) != self.ranking(Rank::Best).as_ref())
            .collect();
        let others: Vec<String> = (bests.chunk_by(|one, other| one.1 == other.1))
            .map(|alike| {
                alike[0]
                    .1
                    .doing_best(alike.iter().map(|(metric, _)| *metric))
            })
            .collect();
        (!others.is_empty()).then(|| {
            format!(
                "the best opening depends on the measure: {}.",
                others.join("; ")
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Board;
    use crate::sim::Tally;

    #[test]
    fn the_verdict_says_how_sure_the_answer_is() {
        for (wins, games, expected) in [
            ([0; 9], 10, "X won no game, so no field is best."),
            ([10; 9], 10, "All 9 fields tie at 100.0%."),
            (
                [3, 2, 3, 2, 2, 2, 2, 2, 2],
                10,
                "The corners lead (25.0%), but this sample cannot rule out any other opening. More games would settle it.",
            ),
            (
                [9, 9, 9, 9, 90, 9, 9, 9, 9],
                100,
                "The centre wins most (90.0%), and every other opening is clearly behind.",
            ),
            (
                [60, 9, 61, 9, 55, 9, 59, 9, 60],
                100,
                "The corners lead (60.0%), but this sample cannot rule out the centre; the edges are clearly behind. More games would settle it.",
            ),
            (
                [90, 9, 9, 9, 9, 9, 9, 9, 9],
                100,
                "Field 0 wins most (90.0%), and every other opening is clearly behind. Field 0 clearly differs from its mirror images, so none are pooled.",
            ),
        ] {
            let tallies = wins.map(|wins| Tally::of_wins(wins, games));
            assert_eq!(
                Analysis::of_games(
                    Board::CLASSIC,
                    &tallies,
                    Metric::Wins,
                    Symmetry::Expected,
                    None
                )
                .verdict(),
                expected
            );
        }
    }
}
