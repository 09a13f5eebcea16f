//! Reads one line of a log as a game.

use crate::formats::rows::cells::{Separator, Splitter};
use crate::formats::rows::values;
use crate::rules::{Board, Field, Outcome, Position, Rules};

/// What may stand between the numbers besides blanks and commas.
const SEPARATORS: [char; 3] = [';', '|', ':'];

/// A game as a log has it, which need not obey the rules.
pub(crate) struct LoggedGame {
    /// The first line of the file has the number 1.
    pub(crate) line: u64,
    /// X's result, if the line states one.
    pub(crate) result: Option<Outcome>,
    /// The numbers of the fields as played, which may be off the board.
    pub(crate) numbers: Vec<i64>,
}

impl LoggedGame {
    /// The field of each move, or `None` for a number that is off the `board`.
    pub(crate) fn fields(&self, board: Board) -> impl Iterator<Item = Option<Field>> {
        let field = move |&number: &i64| board.field(usize::try_from(number).ok()?);
        self.numbers.iter().map(field)
    }

    /// How the game ends, if all its moves are legal and the last one ends it.
    pub(super) fn outcome_by(&self, rules: Rules) -> Option<Outcome> {
        let mut position = Position::empty(rules);
        for field in self.fields(rules.board()) {
            position = position.play(field?)?;
        }
        position.outcome()
    }

    /// Whether it is a whole game by these rules, with the result that it states.
    pub(crate) fn obeys(&self, rules: Rules) -> bool {
        let outcome = self.outcome_by(rules);
        outcome.is_some() && self.result.or(outcome) == outcome
    }
}

/// A line that is no game.
pub(super) struct NoGame {
    /// The first cell that does not belong in a game.
    pub(super) cell: String,
    /// Whether most of its cells would fit a game. It is then a damaged game, and not a title.
    pub(super) is_damaged_game: bool,
}

/// Reads lines as games, and reuses its buffers from line to line.
pub(super) struct GameParser {
    splitter: Splitter,
}

impl GameParser {
    pub(super) fn new() -> Self {
        Self {
            splitter: Splitter::new(Separator::Blanks),
        }
    }

    /// Reads the `content` of the line with the number `line`. Its separators may be mixed, as in
    /// `win: [4, 0, 8]`.
    pub(super) fn parse(&mut self, line: u64, content: &str) -> Result<LoggedGame, NoGame> {
        let content = content.replace(SEPARATORS, " ");
        let cells = self.splitter.split(&content);
        // Between other separators a comma may be a decimal comma, as in `4,0;8,0`.
        if cells.len() > 1
            && let Ok(game) = game_of(line, &cells)
        {
            return Ok(game);
        }
        game_of(line, &self.splitter.split(&content.replace(',', " ")))
    }
}

fn game_of(line: u64, cells: &[&str]) -> Result<LoggedGame, NoGame> {
    let result = cells.first().and_then(|cell| result_word(cell));
    let mut moves = if result.is_some() { &cells[1..] } else { cells };
    // A table fills up its shorter games with missing values.
    while let [others @ .., last] = moves
        && values::is_missing(last)
    {
        moves = others;
    }

    let numbers: Vec<i64> = moves.iter().filter_map(|cell| whole_number(cell)).collect();
    let stray_count = moves.len() - numbers.len();
    if stray_count > 0 {
        let stray = moves.iter().find(|cell| whole_number(cell).is_none());
        return Err(NoGame {
            cell: stray.copied().unwrap_or_default().to_owned(),
            is_damaged_game: 2 * stray_count < cells.len(),
        });
    }
    Ok(LoggedGame {
        line,
        result,
        numbers,
    })
}

fn result_word(cell: &str) -> Option<Outcome> {
    [Outcome::Win, Outcome::Draw, Outcome::Loss]
        .into_iter()
        .find(|outcome| cell.eq_ignore_ascii_case(outcome.name()))
}

fn whole_number(cell: &str) -> Option<i64> {
    let number = values::number(cell)?;
    (number.fract() == 0.0).then_some(number as i64)
}
