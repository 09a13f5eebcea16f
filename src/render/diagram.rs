//! A position, drawn in text.

use anstyle::{AnsiColor, Style};

use crate::rules::{Board, Field, Player, Position};

/// Up to this size the field numbers fit beside the board in 80 columns.
const LARGEST_WITH_KEY: usize = 7;

/// The board with the last move in brackets and a winning line between stars, which show
/// without colour too. Beyond 3x3 the rows and columns are numbered.
pub(crate) fn board(position: &Position, last_move: Option<Field>) -> Vec<String> {
    let board = position.rules().board();
    let winning_line = last_move
        .map(|field| position.winning_line(field))
        .unwrap_or_default();
    let lines = grid(board, 3, |field| {
        let Some(owner) = position.owner(field) else {
            return "   ".to_owned();
        };
        let colour: Style = owner
            .choose(AnsiColor::Cyan, AnsiColor::Yellow)
            .on_default();
        let (open, close, style) = match () {
            () if winning_line.contains(field) => ('*', '*', colour.bold().invert()),
            () if last_move == Some(field) => ('[', ']', colour.bold()),
            () => (' ', ' ', colour),
        };
        format!("{style}{open}{owner}{close}{style:#}")
    });
    if board <= Board::CLASSIC {
        return lines;
    }
    let columns: Vec<String> = (0..board.size())
        .map(|column| format!(" {column} "))
        .collect();
    let rows = (lines.iter().enumerate()).map(|(place, line)| {
        if place % 2 == 0 {
            format!("{} {line}", place / 2)
        } else {
            format!("  {line}")
        }
    });
    std::iter::once(format!("  {}", columns.join(" ")))
        .chain(rows)
        .collect()
}

/// The board as a player sees it: with the field numbers beside it where there is room.
pub(crate) fn board_with_key(position: &Position, last_move: Option<Field>) -> String {
    let mut lines = board(position, last_move);
    if position.rules().size() <= LARGEST_WITH_KEY && position.outcome().is_none() {
        let faint = Style::new().dimmed();
        for (line, numbers) in lines
            .iter_mut()
            .rev()
            .zip(field_numbers(position.rules().board()).iter().rev())
        {
            *line += &format!("      {faint}{}{faint:#}", numbers.trim_end());
        }
    }
    indented(&lines)
}

pub(crate) fn field_numbers(board: Board) -> Vec<String> {
    let digits = if board <= Board::CLASSIC { 1 } else { 2 };
    grid(board, digits + 2, |field| format!(" {field:>digits$} "))
}

pub(crate) fn indented(lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| format!("  {line}").trim_end().to_owned() + "\n")
        .collect()
}

pub(crate) fn result(winner: Option<Player>) -> String {
    winner.map_or("It is a draw.".to_owned(), |winner| {
        format!("{winner} wins.")
    })
}

fn grid(board: Board, cell_width: usize, cell: impl Fn(Field) -> String) -> Vec<String> {
    let cells: Vec<String> = board.fields().map(cell).collect();
    let divider = vec!["-".repeat(cell_width); board.size()].join("+");
    cells
        .chunks(board.size())
        .flat_map(|row| [divider.clone(), row.join("|")])
        .skip(1)
        .collect()
}
