//! The verdict, in plain sentences.

use crate::analysis::{Class, Finding, Metric, NextStep, Repeats, Standing, Unpooled, Verdict};
use crate::rules::{Board, FieldSet};
use crate::text::{capitalised, grouped, listed, percent};

/// More classes than this are counted in a sentence, not named.
const MAX_NAMED_CLASSES: usize = 2;

/// Whether a sentence says what would settle an open question. That may name a flag, and so does
/// not suit a chart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Advice {
    Without,
    #[cfg(feature = "cli")]
    With,
}

impl Verdict {
    /// Says which opening is best and how sure that is. The `truth` that its games have missed
    /// comes first, since it is the answer.
    pub(super) fn sentence(&self, truth: Option<&Self>, advice: Advice) -> String {
        let mut sentences = match truth {
            Some(truth) => vec![
                format!(
                    "{} by the exact odds.",
                    capitalised(&truth.finding_in_words(""))
                ),
                format!("In this sample {}.", self.finding_in_words("its games")),
            ],
            None => vec![format!(
                "{}.",
                capitalised(&self.finding_in_words("this sample"))
            )],
        };
        if let Finding::Open(next_step) = self.finding
            && advice != Advice::Without
            && !truth.is_some_and(Self::has_rival_classes)
        {
            sentences.push(next_step_in_words(next_step).to_owned());
        }
        sentences.extend(self.remarks());
        sentences.join(" ")
    }

    /// A clause that names the openings that are best by other metrics, if they are other openings.
    /// `verdict_by` gives the verdict on the same games or odds by a metric.
    #[cfg(feature = "cli")]
    pub(super) fn best_by_other_metrics(
        &self,
        verdict_by: impl Fn(Metric) -> Self,
    ) -> Option<String> {
        let own_leaders = NamedOpenings::with_standing(self, Standing::Leading);
        // Neighbouring metrics by which the same openings lead share an entry.
        let mut entries: Vec<(NamedOpenings, Vec<Metric>)> = Vec::new();
        for &metric in Metric::ALL {
            let other = verdict_by(metric);
            let Some(leaders) = NamedOpenings::with_standing(&other, Standing::Leading) else {
                continue;
            };
            let has_no_favourite = matches!(other.finding, Finding::OnlyField | Finding::AllTie);
            if has_no_favourite || own_leaders.as_ref() == Some(&leaders) {
                continue;
            }
            match entries.last_mut() {
                Some((openings, metrics)) if *openings == leaders => metrics.push(metric),
                _ => entries.push((leaders, vec![metric])),
            }
        }
        if entries.is_empty() {
            return None;
        }
        let clauses: Vec<String> = entries
            .iter()
            .map(|(openings, metrics)| openings.are_best_by(metrics))
            .collect();
        let clauses = clauses.join("; ");
        Some(format!(
            "the best opening depends on the measure: {clauses}."
        ))
    }

    /// Whether several classes are contenders. With exact odds that is a tie, which no games settle.
    fn has_rival_classes(&self) -> bool {
        self.classes
            .iter()
            .flatten()
            .filter(|class| class.contender)
            .count()
            > 1
    }

    /// The finding, without a capital letter or a full stop. `games` names the games that leave
    /// rivals open.
    fn finding_in_words(&self, games: &str) -> String {
        let Some(leaders) = NamedOpenings::with_standing(self, Standing::Leading) else {
            return format!("{}, so no field is best", self.why_none_is_best());
        };
        let rate = percent(self.top_rate, self.decimals);
        let are_best = leaders.are_best_by(&[self.metric]);
        let are_leading = format!(
            "{} ({rate}){}",
            leaders.are_leading(),
            self.clauses_on_rivals(games)
        );
        match self.finding {
            Finding::AllDraws | Finding::NoPoints => unreachable!("no opening leads"),
            Finding::OnlyField => {
                let rate_name = self.metric.rate_name();
                let field = self.openings.board().in_words(self.best);
                format!("{field} is the only field; its {rate_name} is {rate}")
            }
            Finding::AllTie => format!("all {} fields tie at {rate}", self.best.len()),
            Finding::Certain => format!("{are_best} ({rate})"),
            Finding::Decided => {
                format!("{are_best} ({rate}), and every other opening is clearly behind")
            }
            Finding::WithinTolerance(tolerance) => format!(
                "{are_leading}. No opening is better than that by more than {} points",
                tolerance.0
            ),
            Finding::Open(_) => are_leading,
        }
    }

    /// Explains games that are all draws, or a top rate of 0.
    fn why_none_is_best(&self) -> String {
        let player = self.openings.player();
        match (self.finding, self.metric) {
            (Finding::AllDraws, _) if self.is_exact => {
                format!("every opening is a draw: {player} never wins")
            }
            (Finding::AllDraws, _) => format!("every game was a draw: {player} won no game"),
            (_, Metric::Wins) if self.is_exact => format!("{player} never wins"),
            (_, Metric::Wins) => format!("{player} won no game"),
            _ if self.is_exact => format!("{player} always loses"),
            _ => format!("{player} lost every game"),
        }
    }

    /// Continues the sentence on an uncertain lead with the openings that do not lead.
    fn clauses_on_rivals(&self, games: &str) -> String {
        let behind = NamedOpenings::with_standing(self, Standing::Behind);
        let mut clauses = String::new();
        if let Some(not_ruled_out) = NamedOpenings::with_standing(self, Standing::NotRuledOut) {
            clauses += &format!(", but {games} cannot rule out ");
            clauses += match behind {
                Some(_) => &not_ruled_out.words,
                None => "any other opening",
            };
        }
        if let Some(behind) = behind {
            clauses += &format!("; {}", behind.are_behind());
        }
        clauses
    }

    /// What a reader needs to square the finding with the rates of single fields.
    fn remarks(&self) -> Vec<String> {
        let mut sentences: Vec<String> = Vec::new();
        if let Some(remark) = self.remark_on_best_fields() {
            sentences.push(remark);
        }
        if self.leaves_out_rivals() {
            sentences.push("The fields that were left out may be better.".to_owned());
        }
        if let Some(repeats) = self.repeats {
            sentences.push(format!("{}.", capitalised(&repeats.clause())));
        }
        if let Err(unpooled) = self.classes {
            sentences.push(remark_on_pooling(self.openings.board(), unpooled));
        }
        sentences
    }

    /// Whether a free field was not played, and no mirror image can stand in for it.
    fn leaves_out_rivals(&self) -> bool {
        match self.classes {
            Ok(_) => !self.openings.stand_for_all_free_fields(),
            Err(_) => self.openings.fields() != self.openings.free(),
        }
    }

    /// Explains fields that have the top rate though their class does not lead.
    fn remark_on_best_fields(&self) -> Option<String> {
        let outsiders = self.best - self.fields(Standing::Leading);
        if outsiders.is_empty() {
            return None;
        }
        let place = if outsiders == self.best {
            "the highest"
        } else {
            "among the highest"
        };
        let clause = NamedOpenings::of_fields(self.openings.board(), outsiders).are(place);
        Some(format!("{} in this sample only.", capitalised(&clause)))
    }
}

impl Repeats {
    /// Says how little the games are worth, and why.
    pub(crate) fn clause(self) -> String {
        format!(
            "the players repeat the same games, so these {} count as {}",
            grouped(self.games),
            grouped(self.count_as)
        )
    }
}

fn remark_on_pooling(board: Board, unpooled: Unpooled) -> String {
    let reason = match unpooled {
        Unpooled::SymmetryUnknown => {
            "An engine or a custom bot need not treat mirror fields alike".to_owned()
        }
        Unpooled::AsymmetricField(field) => {
            let field = board.label(field);
            format!("Field {field} clearly differs from its mirror images")
        }
    };
    format!("{reason}, so none are pooled.")
}

fn next_step_in_words(next_step: NextStep) -> &'static str {
    match next_step {
        NextStep::RunUntilDecided => "A run with --until-decided would settle it.",
        NextStep::LiftTheLimit => "More games would settle it: run --resume --until-decided.",
        NextStep::PlayMoreGames => "More games would settle it.",
        NextStep::AddRandomMove => "More games would not settle it.",
    }
}

/// Names one or more openings, as in `the corners` or `field 4`, and makes verbs agree with that.
#[derive(PartialEq)]
struct NamedOpenings {
    words: String,
    is_plural: bool,
}

impl NamedOpenings {
    /// Names the classes that have a standing, or the fields where nothing is pooled. Returns
    /// `None` if no opening has it.
    fn with_standing(verdict: &Verdict, standing: Standing) -> Option<Self> {
        let fields = verdict.fields(standing);
        if fields.is_empty() {
            return None;
        }
        let board = verdict.openings.board();
        let Ok(classes) = &verdict.classes else {
            return Some(Self::of_fields(board, fields));
        };
        // Such classes are named by their fields anyway.
        if !verdict.openings.has_all_symmetries() {
            return Some(Self::of_fields(board, fields));
        }
        let classes: Vec<&Class> = classes
            .iter()
            .filter(|class| verdict.standing_of(class.fields) == Some(standing))
            .collect();
        Some(Self::of_classes(&classes, standing))
    }

    fn of_fields(board: Board, fields: FieldSet) -> Self {
        Self {
            words: board.in_words(fields),
            is_plural: fields.len() > 1,
        }
    }

    /// Names `classes`, which all have this `standing`.
    fn of_classes(classes: &[&Class], standing: Standing) -> Self {
        if let [only] = classes {
            return Self {
                words: class_in_words(only),
                is_plural: only.name != "centre",
            };
        }
        let count = classes.len();
        let words = if count <= MAX_NAMED_CLASSES {
            listed(classes.iter().map(|class| class_in_words(class)))
        } else if standing == Standing::Leading {
            format!("{count} classes")
        } else {
            format!("{count} other classes")
        };
        Self {
            words,
            is_plural: true,
        }
    }

    /// A clause such as `the centre scores best and loses least`.
    fn are_best_by(&self, metrics: &[Metric]) -> String {
        let predicates = metrics.iter().map(|metric| match metric {
            Metric::Wins => self.verb("win") + " most",
            Metric::Score => self.verb("score") + " best",
            Metric::Unbeaten => self.verb("lose") + " least",
        });
        format!("{} {}", self.words, listed(predicates))
    }

    /// A clause such as `the corners lead`.
    fn are_leading(&self) -> String {
        format!("{} {}", self.words, self.verb("lead"))
    }

    /// A clause such as `the edges are clearly behind`.
    fn are_behind(&self) -> String {
        self.are("clearly behind")
    }

    /// A clause that says what these openings are, with `is` or `are`.
    fn are(&self, what: &str) -> String {
        let verb = if self.is_plural { "are" } else { "is" };
        format!("{} {verb} {what}", self.words)
    }

    /// The form of a regular verb that agrees with these openings.
    fn verb(&self, infinitive: &str) -> String {
        let ending = if self.is_plural { "" } else { "s" };
        format!("{infinitive}{ending}")
    }
}

fn class_in_words(class: &Class) -> String {
    match class.name.as_str() {
        "centre" => "the centre".to_owned(),
        "corner" => "the corners".to_owned(),
        "edge" => "the edges".to_owned(),
        way => format!("the fields {way} from a corner"),
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::analysis::{Analysis, MirrorTrust, Race, Tolerance};
    use crate::rules::Openings;
    use crate::sim::Tally;

    /// The verdict on so many `wins` in `games` games on each field of 3x3.
    fn verdict(wins: [u64; 9], games: u64, symmetry: MirrorTrust) -> Verdict {
        let tallies = wins.map(|wins| Tally::of_wins(wins, games));
        let openings = Openings::of_empty(Board::CLASSIC);
        Analysis::of_games(&openings, &tallies, Metric::Wins, symmetry, None).verdict()
    }

    /// What the terminal says about the file of another program.
    fn text(wins: [u64; 9], games: u64) -> String {
        verdict(wins, games, MirrorTrust::Expected).sentence(None, Advice::With)
    }

    #[test]
    fn the_verdict_says_how_sure_the_answer_is() {
        assert_eq!(text([0; 9], 10), "X won no game, so no field is best.");
        assert_eq!(text([10; 9], 10), "All 9 fields tie at 100.0%.");
        assert_eq!(
            text([3, 2, 3, 2, 2, 2, 2, 2, 2], 10),
            "The corners lead (25.0%), but this sample cannot rule out any other opening. \
             More games would settle it."
        );
        assert_eq!(
            text([9, 9, 9, 9, 90, 9, 9, 9, 9], 100),
            "The centre wins most (90.0%), and every other opening is clearly behind."
        );
        assert_eq!(
            text([60, 9, 61, 9, 55, 9, 59, 9, 60], 100),
            "The corners lead (60.0%), but this sample cannot rule out the centre; \
             the edges are clearly behind. More games would settle it."
        );
        assert_eq!(
            text([90, 9, 9, 9, 9, 9, 9, 9, 9], 100),
            "Field 0 wins most (90.0%), and every other opening is clearly behind. \
             Field 0 clearly differs from its mirror images, so none are pooled."
        );
    }

    #[test]
    fn an_opening_that_has_left_the_race_stays_behind_whatever_its_rate() {
        // The edges and the centre were ruled out when the corners were luckier.
        let mut tallies = [Tally::of_wins(40, 100); 9];
        for corner in [0, 2, 6, 8] {
            tallies[corner] = Tally::of_wins(3500 + corner as u64, 10_000);
        }
        let race = Race {
            tolerance: Tolerance::USUAL,
            by_this_metric: true,
        };
        let openings = Openings::of_empty(Board::CLASSIC);
        let analysis = Analysis::of_games(
            &openings,
            &tallies,
            Metric::Wins,
            MirrorTrust::Known,
            Some(race),
        );
        assert_eq!(analysis.best.indices(), [8]);
        assert_eq!(analysis.contenders.indices(), [0, 2, 6, 8]);
        assert_eq!(analysis.ranked_classes()[0].name, "corner");
        assert_eq!(
            analysis.verdict().sentence(None, Advice::With),
            "The corners win most (35.0%), and every other opening is clearly behind."
        );
    }

    #[test]
    fn only_the_advice_names_a_flag() {
        let verdict = verdict([3, 2, 3, 2, 2, 2, 2, 2, 2], 10, MirrorTrust::Known);
        let sentence =
            "The corners lead (25.0%), but this sample cannot rule out any other opening.";
        assert_eq!(verdict.sentence(None, Advice::Without), sentence);
        assert_eq!(
            verdict.sentence(None, Advice::With),
            format!("{sentence} A run with --until-decided would settle it.")
        );
    }

    #[test]
    fn a_best_field_outside_the_leading_class_is_the_highest_in_this_sample_only() {
        let alone = verdict([4, 5, 4, 2, 2, 2, 4, 2, 4], 10, MirrorTrust::Known)
            .sentence(None, Advice::Without);
        assert!(alone.starts_with("The corners lead (40.0%)"), "{alone}");
        assert!(alone.ends_with(". Field 1 is the highest in this sample only."));

        let tied = verdict([5, 5, 4, 5, 2, 1, 4, 1, 4], 10, MirrorTrust::Known)
            .sentence(None, Advice::Without);
        assert!(tied.ends_with(". Fields 1 and 3 are among the highest in this sample only."));
    }
}
