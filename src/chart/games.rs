//! Shows how many games stand behind each rate, where a race has made them unequal: as a number if
//! there is room, and else as a gauge.

use super::canvas::{Canvas, DrawingResult};
use super::geometry::Area;
use super::palette::{Colour, MUTED};
use super::text::TextStyle;
use crate::answer::Answer;
use crate::rules::FieldSet;
use crate::text::grouped;

/// No number of games is written wider.
pub(super) const WIDEST_TEXT: &str = "888M";
/// A smaller number would be hard to read.
const LEAST_SHARE_OF_SIZE: f64 = 0.75;
/// The least distance between two numbers or gauges that stand side by side.
const GAP: f64 = 1.0;

/// The games of a field, or of each field of a class.
#[derive(Clone, Copy)]
pub(super) struct GamesBehind {
    games: u64,
    /// The games of the fields that have played to the end.
    most: u64,
}

impl GamesBehind {
    /// It is `None` unless a race has given the fields of `answer` unequal games.
    pub(super) fn of(answer: &Answer, fields: FieldSet) -> Option<Self> {
        let counts = answer.counts().filter(|counts| counts.is_raced())?;
        let field = answer.stand_in(fields.first()?)?;
        Some(Self {
            games: counts.tallies()[field].games(),
            most: counts.games_per_field().1,
        })
    }

    pub(super) fn text(self) -> String {
        in_brief(self.games)
    }

    /// What a legend calls these numbers or gauges.
    pub(super) fn explanation(self) -> String {
        format!("games per field, up to {}", grouped(self.most))
    }

    fn share(self) -> f64 {
        self.games as f64 / self.most as f64
    }

    /// Draws a gauge from the left of `area`. The most games fill it.
    pub(super) fn draw_gauge(
        self,
        canvas: &mut Canvas,
        mut area: Area,
        colour: Colour,
    ) -> DrawingResult {
        canvas.fill(area.cut_left(self.share() * area.width()), colour)
    }

    /// Writes the number into `area` below an upright bar, or draws an upright gauge there.
    pub(super) fn draw_below_bar(self, canvas: &mut Canvas, mut area: Area) -> DrawingResult {
        let style: TextStyle = canvas.small.coloured(MUTED).centred();
        let style = style.shrunk_to_fit(WIDEST_TEXT, area.width() - 4.0 * GAP);
        if style.size >= LEAST_SHARE_OF_SIZE * canvas.small.size {
            return canvas.text(&self.text(), area.middle(), style);
        }
        area.cut_right(GAP.min(area.width() / 4.0));
        canvas.fill(area.cut_bottom(self.share() * area.height()), MUTED)
    }
}

/// A number in at most four characters, as in `640`, `4.2k` and `216k`.
fn in_brief(number: u64) -> String {
    let mut amount = number as f64;
    for unit in ["", "k", "M", "G", "T"] {
        if amount < 999.5 {
            let decimals = usize::from(amount < 9.95 && !unit.is_empty());
            return format!("{amount:.decimals$}{unit}");
        }
        amount /= 1000.0;
    }
    format!("{amount:.1}P")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brief_number_is_rounded_into_the_next_unit() {
        let numbers = [1, 999, 4160, 9999, 216_128, 999_600, 10_u64.pow(15)];
        let expected = ["1", "999", "4.2k", "10k", "216k", "1.0M", "1.0P"];
        assert_eq!(numbers.map(in_brief), expected);
    }
}
