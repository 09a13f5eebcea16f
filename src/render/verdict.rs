//! The answer to which opening is best, in plain sentences.

use super::openings::Openings;
use crate::analysis::{Analysis, Class, Metric, Rank, Stop, Symmetry, Unpooled};
use crate::rules::FieldSet;
use crate::text::{capitalised, percent};

impl Analysis {
    /// Says which opening is best, how sure that is, and what would settle it.
    pub(crate) fn verdict(&self) -> String {
        let answer = self.answer();
        let Err(unpooled) = self.classes else {
            return answer;
        };
        let reason = match unpooled {
            Unpooled::SymmetryUnknown => {
                "An engine or a custom bot need not treat mirror fields alike".to_owned()
            }
            Unpooled::AsymmetricField(field) => {
                format!("Field {field} clearly differs from its mirror images")
            }
        };
        format!("{answer} {reason}, so none are pooled.")
    }

    /// A clause that names the openings that are best by other metrics, if they are other openings.
    /// `analyse_by` gives the analysis of the same games or odds by a metric.
    pub(super) fn best_by_other_metrics(
        &self,
        analyse_by: impl Fn(Metric) -> Self,
    ) -> Option<String> {
        let own_best = self.openings_of_rank(Rank::Best);
        // Neighbouring metrics by which the same openings are best share an entry.
        let mut findings: Vec<(Openings, Vec<Metric>)> = Vec::new();
        for &metric in Metric::ALL {
            let other = analyse_by(metric);
            let Some(best) = other.openings_of_rank(Rank::Best) else {
                continue;
            };
            let all_fields_tie = other.best == self.board.all();
            if all_fields_tie || own_best.as_ref() == Some(&best) {
                continue;
            }
            match findings.last_mut() {
                Some((openings, metrics)) if *openings == best => metrics.push(metric),
                _ => findings.push((best, vec![metric])),
            }
        }
        if findings.is_empty() {
            return None;
        }
        let clauses: Vec<String> = findings
            .iter()
            .map(|(openings, metrics)| openings.are_best_by(metrics))
            .collect();
        let clauses = clauses.join("; ");
        Some(format!(
            "the best opening depends on the measure: {clauses}."
        ))
    }

    fn answer(&self) -> String {
        let (leaders, top_rate) = match self.leaders() {
            Some(leaders) if !self.is_all_draws => leaders,
            _ => return format!("{}, so no field is best.", self.why_none_is_best()),
        };
        let rate = percent(top_rate, self.decimals());
        let field_count = self.board.field_count();
        if field_count == 1 {
            let rate_name = self.metric.rate_name();
            return format!("Field 0 is the only field; its {rate_name} is {rate}.");
        }
        if self.best == self.board.all() {
            return format!("All {field_count} fields tie at {rate}.");
        }

        let claim = capitalised(&leaders.are_best_by(&[self.metric]));
        let has_one_class = matches!(self.classes.as_deref(), Ok([_]));
        if self.is_exact() || has_one_class {
            return format!("{claim} ({rate}).");
        }
        if self.in_the_race.len() == 1 {
            return format!("{claim} ({rate}), and every other opening is clearly behind.");
        }

        let lead = capitalised(&leaders.are_leading());
        let rivals = self.clauses_on_rivals();
        let outlook = self.outlook();
        format!("{lead} ({rate}){rivals}. {outlook}")
    }

    /// Explains games that are all draws, or a top rate of 0.
    fn why_none_is_best(&self) -> &'static str {
        if self.is_exact() {
            if self.is_all_draws {
                "Every opening is a draw: X never wins"
            } else if self.metric == Metric::Wins {
                "X never wins"
            } else {
                "X always loses"
            }
        } else if self.is_all_draws {
            "Every game was a draw: X won no game"
        } else if self.metric == Metric::Wins {
            "X won no game"
        } else {
            "X lost every game"
        }
    }

    /// Continues the sentence on an uncertain lead with the contenders and those that are behind.
    fn clauses_on_rivals(&self) -> String {
        let behind = self.openings_of_rank(Rank::Behind);
        let mut clauses = String::new();
        if let Some(contenders) = self.openings_of_rank(Rank::Contender) {
            clauses += ", but this sample cannot rule out ";
            clauses += match behind {
                Some(_) => &contenders.words,
                None => "any other opening",
            };
        }
        if let Some(behind) = behind {
            clauses += &format!("; {}", behind.are_behind());
        }
        clauses
    }

    /// Says what would settle an uncertain lead, or why that is not needed.
    fn outlook(&self) -> String {
        if let Some((tolerance, Stop::Tolerance)) = self.race {
            let points = tolerance.0;
            format!("No opening is better than that by more than {points} points.")
        } else if self.race.is_none() && self.symmetry == Some(Symmetry::Known) {
            "A run with --until-decided would settle it.".to_owned()
        } else {
            "More games would settle it.".to_owned()
        }
    }

    /// The best openings and their rate, or `None` if the top rate is 0.
    fn leaders(&self) -> Option<(Openings, f64)> {
        let best_field = self.best.first()?;
        let estimate = match self.ranked_classes().first() {
            Some((best_class, _)) => best_class.estimate?,
            None => self.estimates[best_field.index()]?,
        };
        let leaders = self.openings_of_rank(Rank::Best)?;
        Some((leaders, estimate.rate))
    }

    /// The classes of this rank, or the fields where nothing is pooled. It is `None` if none has it.
    fn openings_of_rank(&self, rank: Rank) -> Option<Openings> {
        if self.classes.is_ok() {
            let classes = self.classes_of_rank(rank);
            (!classes.is_empty()).then(|| Openings::of_classes(&classes, rank))
        } else {
            let fields = self.unpooled_fields_of_rank(rank);
            (!fields.is_empty()).then(|| Openings::of_fields(fields))
        }
    }

    fn classes_of_rank(&self, rank: Rank) -> Vec<&Class> {
        self.ranked_classes()
            .into_iter()
            .filter(|&(_, own_rank)| own_rank == rank)
            .map(|(class, _)| class)
            .collect()
    }

    fn unpooled_fields_of_rank(&self, rank: Rank) -> FieldSet {
        let not_ruled_out: FieldSet = self
            .in_the_race
            .iter()
            .flat_map(|fields| fields.iter())
            .collect();
        match rank {
            Rank::Best => self.best,
            Rank::Contender => not_ruled_out - self.best,
            Rank::Behind => self.board.all() - not_ruled_out,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Board;
    use crate::sim::Tally;

    /// The verdict on another program's file with so many `wins` in `games` games on each field.
    fn verdict(wins: [u64; 9], games: u64) -> String {
        let tallies = wins.map(|wins| Tally::of_wins(wins, games));
        let symmetry = Symmetry::Expected;
        Analysis::of_games(Board::CLASSIC, &tallies, Metric::Wins, symmetry, None).verdict()
    }

    #[test]
    fn the_verdict_says_how_sure_the_answer_is() {
        assert_eq!(verdict([0; 9], 10), "X won no game, so no field is best.");
        assert_eq!(verdict([10; 9], 10), "All 9 fields tie at 100.0%.");
        assert_eq!(
            verdict([3, 2, 3, 2, 2, 2, 2, 2, 2], 10),
            "The corners lead (25.0%), but this sample cannot rule out any other opening. \
             More games would settle it."
        );
        assert_eq!(
            verdict([9, 9, 9, 9, 90, 9, 9, 9, 9], 100),
            "The centre wins most (90.0%), and every other opening is clearly behind."
        );
        assert_eq!(
            verdict([60, 9, 61, 9, 55, 9, 59, 9, 60], 100),
            "The corners lead (60.0%), but this sample cannot rule out the centre; \
             the edges are clearly behind. More games would settle it."
        );
        assert_eq!(
            verdict([90, 9, 9, 9, 9, 9, 9, 9, 9], 100),
            "Field 0 wins most (90.0%), and every other opening is clearly behind. \
             Field 0 clearly differs from its mirror images, so none are pooled."
        );
    }
}
