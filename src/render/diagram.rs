//! A position, drawn in text.

use anstyle::{AnsiColor, Style};

use crate::rules::{Board, Field, FieldSet, Headings, Player, Position};

/// The field numbers stand beside the board if both fit into this many characters.
const MAX_WIDTH_WITH_KEY: usize = 76;
const GAP_TO_KEY: &str = "      ";

/// A field of the board shows its mark with one character on either side.
const CELL_WIDTH: usize = 3;

/// The lines of the board, with the last move in brackets and a winning line between stars, which
/// show without colour too. Beyond 3x3 the rows and columns have headings.
pub(crate) fn board(position: &Position, last_move: Option<Field>) -> Vec<String> {
    let board = position.rules().board();
    let winning_line = match last_move {
        Some(field) => position.winning_line(field),
        None => FieldSet::default(),
    };
    let lines = grid(board, CELL_WIDTH, |field| {
        cell(position, field, last_move, winning_line)
    });
    if board.longer_side() <= Board::CLASSIC.rows() {
        lines
    } else if board.is_small() {
        with_margins(&lines, &counted_from_0(board))
    } else {
        with_margins(&lines, &board.headings())
    }
}

/// The headings by which a player types `row column`.
fn counted_from_0(board: Board) -> Headings {
    let numbers = |count: usize| (0..count).map(|number| number.to_string()).collect();
    Headings {
        of_rows: numbers(board.rows()),
        of_columns: numbers(board.columns()),
    }
}

/// The lines of the board with its headings, and with a text of up to three characters in each
/// free field.
pub(super) fn annotated(position: &Position, text_of: impl Fn(Field) -> String) -> Vec<String> {
    let board = position.rules().board();
    let lines = grid(board, CELL_WIDTH, |field| {
        let text = match position.owner(field) {
            Some(owner) => owner.to_string(),
            None => text_of(field),
        };
        format!("{text:^CELL_WIDTH$}")
    });
    with_margins(&lines, &board.headings())
}

/// The board as a player sees it. While the game goes on, and if there is room, a key with the
/// field numbers stands beside a small board. A large one has the names in its headings.
pub(crate) fn board_with_key(position: &Position, last_move: Option<Field>) -> String {
    let mut lines = board(position, last_move);
    if !position.rules().board().is_small() {
        return indented(&lines);
    }
    let key = field_numbers(position.rules().board());
    let board_width = (CELL_WIDTH + 1) * position.rules().columns();
    let has_room = board_width + key[0].len() < MAX_WIDTH_WITH_KEY - GAP_TO_KEY.len();
    if has_room && position.outcome().is_none() {
        // The board may have one more line at its top, with the numbers of the columns.
        let first_row = lines.len() - key.len();
        let faint = Style::new().dimmed();
        for (line, numbers) in lines[first_row..].iter_mut().zip(&key) {
            *line += &format!("{GAP_TO_KEY}{faint}{}{faint:#}", numbers.trim_end());
        }
    }
    indented(&lines)
}

/// The board for a reader who must find the numbers of a log on it. A large board has no room for
/// a key, so each row ends with the numbers of its fields.
pub(super) fn board_of_log(position: &Position, last_move: Option<Field>) -> String {
    let rules = position.rules();
    if rules.board().is_small() {
        return board_with_key(position, last_move);
    }
    let mut lines = board(position, last_move);
    let faint = Style::new().dimmed();
    // The first line has the headings, and every other one after it a divider.
    for (row, line) in lines.iter_mut().skip(1).step_by(2).enumerate() {
        let first = row * rules.columns();
        let last = first + rules.columns() - 1;
        *line += &format!("  {faint}{first} to {last}{faint:#}");
    }
    indented(&lines)
}

/// The lines of a board on which each field shows its number.
pub(crate) fn field_numbers(board: Board) -> Vec<String> {
    let digits = (board.field_count() - 1).to_string().len();
    grid(board, digits + 2, |field| format!(" {field:>digits$} "))
}

/// Joins `lines` into a text, with two blanks before each and none after it.
pub(crate) fn indented(lines: &[String]) -> String {
    let mut text = String::new();
    for line in lines {
        text.push_str(format!("  {line}").trim_end());
        text.push('\n');
    }
    text
}

/// The sentence that announces the end of a game.
pub(crate) fn result(winner: Option<Player>) -> String {
    match winner {
        Some(winner) => format!("{winner} wins."),
        None => "It is a draw.".to_owned(),
    }
}

/// Draws one field. `{style}` starts a style in the terminal, and `{style:#}` ends it.
fn cell(
    position: &Position,
    field: Field,
    last_move: Option<Field>,
    winning_line: FieldSet,
) -> String {
    let Some(owner) = position.owner(field) else {
        return " ".repeat(CELL_WIDTH);
    };
    let colour = match owner {
        Player::X => AnsiColor::Cyan,
        Player::O => AnsiColor::Yellow,
    };
    let style = colour.on_default();
    if winning_line.contains(field) {
        let style = style.bold().invert();
        format!("{style}*{owner}*{style:#}")
    } else if last_move == Some(field) {
        let style = style.bold();
        format!("{style}[{owner}]{style:#}")
    } else {
        format!("{style} {owner} {style:#}")
    }
}

/// Puts a heading above each column of a grid, and one to the left of each row.
fn with_margins(grid_lines: &[String], headings: &Headings) -> Vec<String> {
    let above_cell = |heading: &String| format!("{:<CELL_WIDTH$}", format!("{heading:>2}"));
    let above: Vec<String> = headings.of_columns.iter().map(above_cell).collect();
    let digits = headings.of_rows.iter().map(String::len).max().unwrap_or(0);
    let blank = " ".repeat(digits);
    let mut lines = vec![format!("{blank} {}", above.join(" "))];
    for (index, line) in grid_lines.iter().enumerate() {
        let is_divider = index % 2 == 1;
        if is_divider {
            lines.push(format!("{blank} {line}"));
        } else {
            let row = &headings.of_rows[index / 2];
            lines.push(format!("{row:>digits$} {line}"));
        }
    }
    lines
}

/// The rows of a board, with a divider between each two. Every cell must show `cell_width`
/// characters.
fn grid(board: Board, cell_width: usize, draw_cell: impl Fn(Field) -> String) -> Vec<String> {
    let cells: Vec<String> = board.fields().map(draw_cell).collect();
    let divider = vec!["-".repeat(cell_width); board.columns()].join("+");
    let mut lines = Vec::new();
    for row in cells.chunks(board.columns()) {
        if !lines.is_empty() {
            lines.push(divider.clone());
        }
        lines.push(row.join("|"));
    }
    lines
}
