//! What the legend of each kind of chart says. It explains only what the chart shows.

use super::bars::{Bars, Grouping, Measure};
use super::games::GamesBehind;
use super::legend::{Entries, Swatch};
use super::palette::{
    self, ACCENT, CROSS, Colour, DRAWS, GRID, INK, LOSSES, SERIES, STAR, WINS, standing_colour,
};
use super::subject::Subject;
use super::text::Orientation;
use crate::analysis::{Standing, Verdict};
use crate::answer::Answer;
use crate::prove::Value;
use crate::rules::Player;

/// How a chart shows the standings of the verdict.
#[derive(Clone, Copy)]
pub(super) enum ShownBy {
    Colours,
    /// Signs in this colour.
    Signs(Colour),
    ColoursAndSigns,
}

/// The legend of a bar chart: its files, and what its colours and signs mean.
pub(super) fn of_bars(subject: &Subject<'_>, bars: &Bars, orientation: Orientation) -> Entries {
    let mut entries = Entries::default();
    let is_single = subject.series.len() == 1;
    match bars.measure {
        Measure::Rate => {
            if !is_single {
                let swatches = SERIES.into_iter().map(Swatch::Fill);
                entries.files = swatches.zip(subject.labels()).collect();
            }
            add_standings(&mut entries, subject, ShownBy::Colours);
        }
        Measure::Outcomes => {
            if !is_single {
                // Stacks have no colour to spare, so their order tells the files apart.
                let labels = subject.numbered_labels().into_iter();
                entries.files = labels.map(|label| (Swatch::None, label)).collect();
            }
            let player = subject.openings().player();
            entries.note(Swatch::Fill(WINS), format!("{player} wins"));
            entries.note(Swatch::Fill(DRAWS), "draw");
            entries.note(Swatch::Fill(LOSSES), format!("{player} loses"));
            // A horizontal bar has its sign in its label, and a vertical bar has it above itself.
            let sign_colour = match orientation {
                Orientation::Horizontal => INK,
                Orientation::Vertical => ACCENT,
            };
            add_standings(&mut entries, subject, ShownBy::Signs(sign_colour));
        }
    }
    add_star(&mut entries, subject, ACCENT);
    add_cross(&mut entries, subject, ACCENT);
    if bars.measure == Measure::Rate && subject.answers().any(|answer| answer.counts().is_some()) {
        entries.note(Swatch::Interval, "95% interval");
    }
    if bars.has_true_rates() {
        entries.note(Swatch::TrueRate, "exact rate");
    }
    if let Some(games) = bars.any_games() {
        let place = match orientation {
            Orientation::Horizontal => "beside",
            Orientation::Vertical => "below",
        };
        entries.note(
            Swatch::None,
            format!("{place} the bars: {}", games.explanation()),
        );
    }
    if bars.grouping == Grouping::ByField {
        add_remark_on_mirrors(&mut entries, subject);
    }
    entries
}

/// The legend of a line, and of the values beside it.
pub(super) fn of_line(subject: &Subject<'_>) -> Entries {
    let mut entries = if subject.has_only_a_line() {
        Entries::default()
    } else {
        of_heat_map(subject, ShownBy::Signs(INK))
    };
    for player in Player::BOTH {
        let words = format!("move of {player}");
        entries.note(Swatch::Fill(palette::move_colour(player)), words);
    }
    entries
}

pub(super) fn of_heat_map(subject: &Subject<'_>, standings: ShownBy) -> Entries {
    let mut entries = Entries::default();
    add_standings(&mut entries, subject, standings);
    add_star(&mut entries, subject, INK);
    add_cross(&mut entries, subject, INK);
    for value in Value::ALL {
        if subject
            .with_values()
            .any(|answer| !answer.fields_with(value).is_empty())
        {
            let words = format!("{} {}", palette::value_sign(value), value.meaning());
            entries.note(Swatch::Fill(palette::value_colour(value)), words);
        }
    }
    let openings = subject.openings();
    if subject
        .answers()
        .any(|answer| answer.covered() != openings.free())
    {
        entries.note(Swatch::Fill(GRID), "blank: left out");
    }
    add_remark_on_mirrors(&mut entries, subject);
    add_gauge(&mut entries, subject);

    // Pooled games can put a class behind where single fields show nothing. The remark would then
    // seem to contradict the sentence.
    let has_fields_behind = subject
        .verdict()
        .is_some_and(|verdict| !verdict.fields(Standing::Behind).is_empty());
    if subject.is_flat() && !has_fields_behind && openings.fields().has_several() {
        let remark = "single fields differ by no more than chance";
        entries.note(Swatch::Sign("≈", INK), remark);
    }
    entries
}

/// Adds an entry for each standing that some field has.
pub(super) fn add_standings(entries: &mut Entries, subject: &Subject<'_>, shown_by: ShownBy) {
    let Some(verdict) = subject.verdict() else {
        return;
    };
    for standing in [Standing::Leading, Standing::NotRuledOut, Standing::Behind] {
        if verdict.fields(standing).is_empty() {
            continue;
        }
        let words = in_words(standing, verdict);
        let fill = Swatch::Fill(standing_colour(standing));
        match (shown_by, palette::standing_sign(standing)) {
            (ShownBy::Colours, _) => entries.note(fill, words),
            (ShownBy::Signs(colour), Some(sign)) => entries.note(Swatch::Sign(sign, colour), words),
            (ShownBy::Signs(_), None) => entries.note(Swatch::None, format!("no mark: {words}")),
            (ShownBy::ColoursAndSigns, Some(sign)) => entries.note(fill, format!("{sign} {words}")),
            (ShownBy::ColoursAndSigns, None) => entries.note(fill, format!("no mark: {words}")),
        }
    }
}

fn in_words(standing: Standing, verdict: &Verdict) -> &'static str {
    match standing {
        Standing::Leading if verdict.classes.is_ok() => "leading class",
        Standing::Leading => "leading field",
        Standing::NotRuledOut => "not ruled out",
        Standing::Behind if verdict.is_exact => "behind",
        Standing::Behind => "clearly behind",
    }
}

fn add_star(entries: &mut Entries, subject: &Subject<'_>, colour: Colour) {
    if subject.has_best_outside_the_lead() {
        entries.note(Swatch::Sign(STAR, colour), "highest in this sample only");
    } else if !subject.best().is_empty() && subject.answers().any(Answer::is_raced) {
        entries.note(Swatch::Sign(STAR, colour), "best field that is not behind");
    } else if !subject.best().is_empty() {
        entries.note(Swatch::Sign(STAR, colour), "best field");
    }
}

fn add_cross(entries: &mut Entries, subject: &Subject<'_>, colour: Colour) {
    if !subject.off().is_empty() {
        entries.note(Swatch::Sign(CROSS, colour), "off");
    }
}

fn add_gauge(entries: &mut Entries, subject: &Subject<'_>) {
    let games_of = |answer: &Answer| GamesBehind::of(answer, answer.openings().fields());
    let Some(games) = subject.answers().find_map(games_of) else {
        return;
    };
    let words = match subject.series.len() {
        1 => games.explanation(),
        _ => "games per field, up to the most of each file".to_owned(),
    };
    entries.note(Swatch::Sign("▁", INK), words);
}

fn add_remark_on_mirrors(entries: &mut Entries, subject: &Subject<'_>) {
    if subject.answers().any(Answer::fills_in_mirrors) {
        entries.note(Swatch::None, "mirror fields filled in");
    }
}
