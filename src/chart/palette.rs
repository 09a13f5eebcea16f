//! The colours and signs of charts.
//!
//! Colours that appear together differ in lightness, so that they can be told apart in grey print
//! and with red-green blindness. In every chart a darker orange is better for the player who takes
//! the start field, and blue is a loss.

use plotters::style::RGBColor;

use crate::analysis::Standing;
use crate::prove::Value;
use crate::rules::Player;

pub(super) type Colour = RGBColor;

pub(super) const WHITE: Colour = rgb(0xffffff);
/// For most text, and for intervals.
pub(super) const INK: Colour = rgb(0x1f2933);
/// For text that matters less, and for the line on which bars stand.
pub(super) const MUTED: Colour = rgb(0x55616e);
/// For grid lines, and for fields without games.
pub(super) const GRID: Colour = rgb(0xe4e7eb);
/// For what the reader should see first.
pub(super) const ACCENT: Colour = rgb(0xb34700);
/// For fields that do not stand out.
pub(super) const PLAIN: Colour = rgb(0xd3dae1);
/// For fields on which files agree with each other, or with a correct program.
pub(super) const AGREEMENT: Colour = rgb(0xa8dcc4);

/// For the line that marks an exact rate.
pub(super) const EXACT: Colour = rgb(0x0b2545);

pub(super) const WINS: Colour = ACCENT;
pub(super) const DRAWS: Colour = PLAIN;
pub(super) const LOSSES: Colour = rgb(0x74a3d4);

/// One colour for each file of a comparison.
pub(super) const SERIES: [Colour; 6] = [
    rgb(0x2f6fb0),
    rgb(0xf2b632),
    rgb(0x0b2545),
    rgb(0xc9e2f5),
    rgb(0x7a3000),
    rgb(0x9a9a9a),
];

/// Marks the single field with the highest rate.
pub(super) const STAR: &str = "★";
/// Marks a field on which a file is off from a correct program.
pub(super) const CROSS: &str = "✕";

/// The colour that is written `#rrggbb` on the web.
const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    RGBColor(red, green, blue)
}

/// The colour of a standing. The better the standing, the darker it is.
pub(super) fn standing_colour(standing: Standing) -> Colour {
    match standing {
        Standing::Leading => ACCENT,
        Standing::NotRuledOut => rgb(0xeb9a55),
        Standing::Behind => PLAIN,
    }
}

/// The sign of a standing, for places where colour already means something else. Fields that are
/// behind have none. The signs differ in shape, since they are white on a dark cell.
pub(super) fn standing_sign(standing: Standing) -> Option<&'static str> {
    match standing {
        Standing::Leading => Some("◆"),
        Standing::NotRuledOut => Some("○"),
        Standing::Behind => None,
    }
}

/// The colour of a proven value. One that is half known has a pale shade of what it may still be.
pub(super) fn value_colour(value: Value) -> Colour {
    match value {
        Value::Win => WINS,
        Value::Draw => DRAWS,
        Value::Loss => LOSSES,
        Value::CannotLose => rgb(0xf3c49b),
        Value::CannotWin => rgb(0xaecbe9),
        Value::Open => rgb(0xf7f5fc),
    }
}

/// The colour of a player's moves in a line. No value has it.
pub(super) fn move_colour(player: Player) -> Colour {
    player.choose(INK, rgb(0xf2d45c))
}

/// The sign of the terminal, with a true minus for the hyphen.
pub(super) fn value_sign(value: Value) -> String {
    value.sign().replace('-', "−")
}

/// The colour at `share`, from 0 to 1, of the way from a pale orange to a dark one.
pub(super) fn heat(share: f64) -> Colour {
    /// The scale itself begins so close to white that a cell would not show on the page.
    const PALEST: f64 = 0.1;
    let place = PALEST + (1.0 - PALEST) * share.clamp(0.0, 1.0);
    let colour = colorous::ORANGES.eval_continuous(place);
    RGBColor(colour.r, colour.g, colour.b)
}

/// Dark or white, whichever reads better on `background`.
pub(super) fn ink_on(background: Colour) -> Colour {
    const MIDDLE_GREY: u32 = 128;
    if lightness(background) < MIDDLE_GREY {
        WHITE
    } else {
        INK
    }
}

/// The grey, from 0 to 255, as which a colour is printed. The weights are those of ITU-R BT.601.
fn lightness(RGBColor(red, green, blue): Colour) -> u32 {
    (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAR_STEP: u32 = 40;

    #[test]
    fn the_standings_can_be_told_apart_in_grey() {
        let grey = |standing| lightness(standing_colour(standing));
        assert!(grey(Standing::Leading) + CLEAR_STEP < grey(Standing::NotRuledOut));
        assert!(grey(Standing::NotRuledOut) + CLEAR_STEP < grey(Standing::Behind));
        assert!(lightness(ACCENT) + CLEAR_STEP < lightness(AGREEMENT));
    }

    #[test]
    fn a_win_a_loss_and_a_draw_can_be_told_apart_in_grey() {
        let grey = |value| lightness(value_colour(value));
        assert!(grey(Value::Win) + CLEAR_STEP < grey(Value::Loss));
        assert!(grey(Value::Loss) + CLEAR_STEP < grey(Value::Draw));
    }
}
