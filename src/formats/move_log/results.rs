//! Counts the games of a log by their opening and their result, as rows are counted.

use super::error::{LogError, LogProblem};
use super::game::LoggedGame;
use super::read::MoveLog;
use crate::analysis::{DifferentGames, Metric};
use crate::experiment::{Results, Setup};
use crate::rules::{Field, Outcome, Position, Question, Rules};
use crate::sim::Tally;

/// The results of a log, and how far its moves bear them out.
pub(crate) struct LogResults {
    pub(crate) results: Results,
    /// The games that state no result, so that it was worked out by the rules.
    pub(crate) worked_out: u64,
    /// The games whose moves do not lead to the result that they state.
    pub(crate) contradicted: u64,
}

/// Reads a log to its end. Each game must begin with the moves of `question`, and the next move is
/// its opening. A game has the result that it states, or else the one by the rules.
pub(crate) fn read_results(
    log: &mut MoveLog<'_>,
    question: &Question,
) -> Result<LogResults, LogError> {
    let rules = question.rules();
    let board = rules.board();
    let mut tallies = vec![Tally::default(); board.field_count()];
    let mut moves = vec![0; board.field_count()];
    let mut different_games = vec![DifferentGames::default(); board.field_count()];
    let with_a_choice = question.fields_that_leave_a_choice();
    let mut worked_out = 0;
    let mut contradicted = 0;
    while let Some(game) = log.next_game()? {
        let mut fields = game.fields(board);
        if !question
            .moves()
            .iter()
            .all(|&given| fields.next() == Some(Some(given)))
        {
            return Err(LogError::at_line(game.line, LogProblem::OtherPosition));
        }
        let Some(opening) = fields
            .next()
            .flatten()
            .filter(|&field| question.fields().contains(field))
        else {
            return Err(LogError::at_line(game.line, LogProblem::NoOpening));
        };
        let by_the_rules = outcome_of(&game, rules);
        let Some(outcome) = game.result.or(by_the_rules) else {
            return Err(LogError::at_line(game.line, LogProblem::NoResult(rules)));
        };
        worked_out += u64::from(game.result.is_none());
        contradicted += u64::from(by_the_rules != Some(outcome));

        tallies[opening.index()].count(outcome.seen_by(question.openings().player()));
        moves[opening.index()] += game.numbers.len() as u64;

        if with_a_choice.contains(opening) {
            let fields: Vec<Field> = game.fields(board).flatten().collect();
            different_games[opening.index()] += &DifferentGames::of_game(&fields);
        }
    }

    let mut results = Results::new(
        Setup::of_openings(*question.openings()),
        tallies,
        Metric::Wins,
    )
    .with_different_games(different_games);
    results.moves = Some(moves);
    Ok(LogResults {
        results,
        worked_out,
        contradicted,
    })
}

/// How a game ends, if all its moves are legal and the last one ends it.
fn outcome_of(game: &LoggedGame, rules: Rules) -> Option<Outcome> {
    let mut position = Position::empty(rules);
    for field in game.fields(rules.board()) {
        position = position.play(field?)?;
    }
    position.outcome()
}
