//! Classes of mirror fields, and whether the games of a class may be pooled.

use super::estimate::Estimate;
use super::lead_test::LeadTest;
use super::metric::Metric;
use super::sample::Sample;
use crate::rules::{Field, FieldSet, MirrorClass, Openings};
use crate::sim::Tally;

/// Fields that are mirror images of each other, with their games pooled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Class {
    /// `corner`, `edge`, `centre`, or the way there from a corner, as in `1 down, 2 across`.
    /// Where marks make the board less symmetric, it lists the fields, as in `fields 1 and 3`.
    pub name: String,
    /// Its fields, as far as they are start fields.
    pub fields: FieldSet,
    /// All its fields, also those that were not played.
    pub all_fields: FieldSet,
    /// The sum of the start fields' tallies.
    pub tally: Tally,
    /// `None` without games.
    pub estimate: Option<Estimate>,
    /// Whether no other class is clearly ahead of it.
    pub contender: bool,
}

/// What is known about whether mirror fields have the same odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MirrorTrust {
    /// They do between built-in bots.
    Known,
    /// They should in the file of another program.
    Expected,
    /// They need not with an engine or a user's own bot.
    Unknown,
}

/// Why the fields are not pooled into classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unpooled {
    /// This field clearly differs from its mirror images.
    AsymmetricField(Field),
    /// A player need not treat mirror fields alike.
    SymmetryUnknown,
}

/// The mirror classes of the start fields, unless the players or the games speak against pooling.
pub(super) fn poolable_classes(
    openings: &Openings,
    samples: &[Sample],
    metric: Metric,
    symmetry: MirrorTrust,
) -> Result<Vec<MirrorClass>, Unpooled> {
    let false_alarm_rate = match symmetry {
        // Only a summary that was made up fails a test at this level.
        MirrorTrust::Known => 1e-12,
        MirrorTrust::Expected => 1e-3,
        MirrorTrust::Unknown => return Err(Unpooled::SymmetryUnknown),
    };
    // The Bonferroni correction counts two one-sided tests for each field.
    let test_count = 2 * openings.fields().len();
    let test = LeadTest::new(metric, false_alarm_rate / test_count as f64);
    for field in openings.fields().iter() {
        let images = openings.mirror_images(field) - FieldSet::from(field);
        if test.tells_apart(samples[field.index()], Sample::pooled(samples, images)) {
            return Err(Unpooled::AsymmetricField(field));
        }
    }
    Ok(openings.mirror_classes())
}
