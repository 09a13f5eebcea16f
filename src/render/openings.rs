//! Fields or classes as the subject of an English sentence.

use crate::analysis::{Class, Metric, Standing, Verdict};
use crate::rules::FieldSet;
use crate::text::listed;

/// More classes than this are counted in a sentence, not named.
const MAX_NAMED_CLASSES: usize = 2;

/// Names one or more openings, as in `the corners` or `field 4`, and makes verbs agree with that.
#[derive(PartialEq)]
pub(super) struct NamedOpenings {
    pub(super) words: String,
    is_plural: bool,
}

impl NamedOpenings {
    /// Names the classes that have a standing, or the fields where nothing is pooled. Returns
    /// `None` if no opening has it.
    pub(super) fn with_standing(verdict: &Verdict, standing: Standing) -> Option<Self> {
        let fields = verdict.fields(standing);
        if fields.is_empty() {
            return None;
        }
        let Ok(classes) = &verdict.classes else {
            return Some(Self::of_fields(fields));
        };
        // Such classes are named by their fields anyway.
        if !verdict.openings.has_all_symmetries() {
            return Some(Self::of_fields(fields));
        }
        let classes: Vec<&Class> = classes
            .iter()
            .filter(|class| verdict.standing_of(class.fields) == Some(standing))
            .collect();
        Some(Self::of_classes(&classes, standing))
    }

    pub(super) fn of_fields(fields: FieldSet) -> Self {
        Self {
            words: fields.in_words(),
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
    pub(super) fn are_best_by(&self, metrics: &[Metric]) -> String {
        let predicates = metrics.iter().map(|metric| match metric {
            Metric::Wins => self.verb("win") + " most",
            Metric::Score => self.verb("score") + " best",
            Metric::Unbeaten => self.verb("lose") + " least",
        });
        format!("{} {}", self.words, listed(predicates))
    }

    /// A clause such as `the corners lead`.
    pub(super) fn are_leading(&self) -> String {
        format!("{} {}", self.words, self.verb("lead"))
    }

    /// A clause such as `the edges are clearly behind`.
    pub(super) fn are_behind(&self) -> String {
        self.are("clearly behind")
    }

    /// A clause that says what these openings are, with `is` or `are`.
    pub(super) fn are(&self, what: &str) -> String {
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
