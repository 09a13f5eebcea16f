//! The text of atlas.svg.
//!
//! It is a grid of tiles, with a row for each size of square and a column for each length of line.
//! The other boards have a last row of their own. A tile is two boards with two lines of text.

use ttt_stats::{Class, Field, Rules, Value};

use crate::entry::{Entry, Finding, SIZES};

const MARGIN: f64 = 20.0;
const TILE_WIDTH: f64 = 156.0;
const TILE_HEIGHT: f64 = 116.0;
/// The longer side of a board.
const BOARD_SIDE: f64 = 66.0;
const GAP_BETWEEN_BOARDS: f64 = 6.0;

const BEST_COLOUR: &str = "#b34700";
const LEVEL_COLOUR: &str = "#f0a868";
const OTHER_COLOUR: &str = "#e4e7eb";

const WIN_COLOUR: &str = "#b34700";
const DRAW_COLOUR: &str = "#d3dae1";
const LOSS_COLOUR: &str = "#74a3d4";
const OPEN_COLOUR: &str = "#f7f5fc";

const TITLE_FONT: u32 = 24;
const NORMAL_FONT: u32 = 15;
const SMALL_FONT: u32 = 12;

/// The top left corner of something on the page.
#[derive(Clone, Copy)]
struct Corner {
    left: f64,
    top: f64,
}

fn corner_of_tile(row: usize, column: usize) -> Corner {
    Corner {
        left: MARGIN + TILE_WIDTH * column as f64,
        top: MARGIN + TILE_HEIGHT * row as f64,
    }
}

pub fn svg(entries: &[Entry]) -> String {
    let square_count = SIZES.count();
    let end = corner_of_tile(square_count + 1, square_count);
    let width = end.left;
    let height = end.top;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle" fill="#1f2933">"##
    );
    svg += &format!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##);
    svg += &heading();

    let mut other_boards = 0;
    for entry in entries {
        let rules = entry.rules;
        if rules.rows() == rules.columns() && SIZES.contains(&rules.size()) {
            let corner = corner_of_tile(rules.size() - SIZES.start(), rules.win() - SIZES.start());
            svg += &tile(entry, corner);
        } else {
            svg += &tile(entry, corner_of_tile(square_count, other_boards));
            other_boards += 1;
        }
    }
    svg + "</svg>\n"
}

/// The title and the key, which stand in the empty upper right of the grid.
fn heading() -> String {
    let x = 910.0;
    let mut svg = text(
        "The best opening: by bots, and by proof",
        x,
        60.0,
        TITLE_FONT,
    );
    let key = [
        "Left, hard against hard. Dark: ahead of all others. Light: level with each other.",
        "Below: how often X wins there, and the lead in points.",
        "Right, perfect play. Dark orange: a win. Grey: a draw. Blue: a loss. Pale: open.",
    ];
    for (line, words) in (0..).zip(key) {
        svg += &text(words, x, 94.0 + 24.0 * f64::from(line), NORMAL_FONT);
    }
    svg
}

fn tile(entry: &Entry, corner: Corner) -> String {
    let finding = &entry.hard;
    let mut by_bots: Vec<(Field, &str)> = Vec::new();
    for class in &finding.classes {
        let colour = colour_of_class(finding, class);
        by_bots.extend(class.fields.iter().map(|field| (field, colour)));
    }
    let by_proof: Vec<(Field, &str)> = entry
        .proofs
        .iter()
        .map(|proof| (proof.field, colour_of_value(proof.value)))
        .collect();
    let second_corner = Corner {
        left: corner.left + BOARD_SIDE + GAP_BETWEEN_BOARDS,
        ..corner
    };
    let mut svg = board(entry.rules, &by_bots, corner);
    svg += &board(entry.rules, &by_proof, second_corner);

    let name = format!("{}, {} in a line", entry.board(), entry.rules.win());
    let lead = if finding.is_decided {
        format!("leads by {:.2}", finding.lead())
    } else {
        "level".to_owned()
    };
    let rate = format!("{:.2}%, {lead}", finding.best_percent());
    let middle = corner.left + BOARD_SIDE + GAP_BETWEEN_BOARDS / 2.0;
    let bottom = corner.top + BOARD_SIDE;
    svg += &text(&name, middle, bottom + 16.0, NORMAL_FONT);
    svg + &text(&rate, middle, bottom + 31.0, SMALL_FONT)
}

/// Draws a square of its colour for each field.
fn board(rules: Rules, colours: &[(Field, &str)], corner: Corner) -> String {
    let step = BOARD_SIDE / rules.rows().max(rules.columns()) as f64;
    // The gap between the squares makes the lines of the board.
    let side = step - 0.8;
    // A flat board stands on its caption.
    let top = corner.top + BOARD_SIDE - step * rules.rows() as f64;
    let mut svg = String::new();
    for (field, fill) in colours {
        let x = corner.left + step * (field.index() % rules.columns()) as f64;
        let y = top + step * (field.index() / rules.columns()) as f64;
        svg += &format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{side:.1}" height="{side:.1}" fill="{fill}"/>"#
        );
    }
    svg + "\n"
}

fn colour_of_class(finding: &Finding, class: &Class) -> &'static str {
    if !class.contender || finding.is_hopeless() {
        OTHER_COLOUR
    } else if finding.is_decided {
        BEST_COLOUR
    } else {
        LEVEL_COLOUR
    }
}

fn colour_of_value(value: Value) -> &'static str {
    match value {
        Value::Win => WIN_COLOUR,
        Value::Draw => DRAW_COLOUR,
        Value::Loss => LOSS_COLOUR,
        Value::CannotLose | Value::CannotWin | Value::Open => OPEN_COLOUR,
    }
}

/// A line of text that is centred on `x`, with its baseline at `y`.
fn text(words: &str, x: f64, y: f64, font_size: u32) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{font_size}\">{words}</text>\n")
}
