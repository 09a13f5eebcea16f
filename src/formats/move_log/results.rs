//! Counts the games of a log by their opening and their result, as rows are counted.

use super::game::LoggedGame;
use super::read::MoveLog;
use crate::analysis::DifferentGames;
use crate::experiment::{CountedGames, Counts, Detail, Judging, Origin, Results, Stated};
use crate::formats::table::{Problem, ReadError};
use crate::rules::{Field, Question};
use crate::sim::Tally;

/// The results of a log, and how far its moves bear them out.
pub(crate) struct LogResults {
    pub(crate) counts: Counts,
    /// The games that leave their result open, so that it was worked out by the rules.
    pub(crate) worked_out: u64,
    /// The games whose moves do not lead to the result that they state.
    pub(crate) contradicted: u64,
}

/// Reads a log to its end. Each game must begin with the moves of `question`, and the next move is
/// its opening. A game has the result that it states, or else the one by the rules. The
/// `run` that the log is of, if one is known, tells its players.
pub(crate) fn read_results(
    log: &mut MoveLog<'_>,
    question: &Question,
    run: Option<&Results>,
) -> Result<LogResults, ReadError> {
    let rules = question.rules();
    let board = rules.board();
    let mut tallies = vec![Tally::default(); board.field_count()];
    let mut moves = vec![0; board.field_count()];
    let mut different_games = vec![DifferentGames::default(); board.field_count()];
    let with_a_choice = question.fields_that_leave_a_choice();
    let mut worked_out = 0;
    let mut contradicted = 0;
    while let Some(game) = log.next_game()? {
        let opening = opening_of(&game, question)?;
        let by_the_rules = game.outcome_by(rules);
        let Some(outcome) = game.counted_as(by_the_rules) else {
            return Err(ReadError::at_line(game.line, "", Problem::NoResult(rules)));
        };
        worked_out += u64::from(game.counted_as(None).is_none());
        contradicted += u64::from(by_the_rules != Some(outcome));

        tallies[opening.index()].count(outcome.seen_by(question.openings().player()));
        moves[opening.index()] += game.numbers.len() as u64;

        if with_a_choice.contains(opening) {
            let fields: Vec<Field> = game.fields(board).flatten().collect();
            different_games[opening.index()] += &DifferentGames::of_game(&fields);
        }
    }

    if tallies.iter().all(|tally| tally.games() == 0) {
        return Err(Problem::NoGames.into());
    }

    let games = CountedGames {
        tallies,
        different: different_games,
    };
    let detail = Detail::Moves(moves);
    let counts = match run {
        Some(run) => run.counts_of_its_file(rules, games, detail),
        None => {
            let stated = Stated::of_openings(*question.openings(), log.is_board_inferred());
            Counts::new(Origin::File(stated, detail), games, Judging::default())
        }
    };
    Ok(LogResults {
        counts,
        worked_out,
        contradicted,
    })
}

/// Whether a log has the wins, draws and losses of `run` on each field, and no other games.
pub(crate) fn has_counts_of(log: &mut MoveLog<'_>, run: &Results) -> Result<bool, ReadError> {
    let question = run.setup.question;
    let mut tallies = vec![Tally::default(); run.tallies().len()];
    while let Some(game) = log.next_game()? {
        let index = opening_of(&game, &question)?.index();
        let stated = game.counted_as(None);
        let Some(outcome) = stated.or_else(|| game.counted_as(game.outcome_by(question.rules())))
        else {
            return Ok(false);
        };
        tallies[index].count(outcome.seen_by(question.openings().player()));
        if tallies[index].games() > run.tallies()[index].games() {
            return Ok(false);
        }
    }
    Ok(tallies == run.tallies())
}

/// The move that follows those of `question`, with which the game must begin.
fn opening_of(game: &LoggedGame, question: &Question) -> Result<Field, ReadError> {
    let mut fields = game.fields(question.rules().board());
    let mut given = question.moves().iter();
    if !given.all(|&field| fields.next() == Some(Some(field))) {
        return Err(ReadError::at_line(game.line, "", Problem::OtherPosition));
    }
    let opening = fields.next().flatten();
    opening
        .filter(|&field| question.fields().contains(field))
        .ok_or_else(|| ReadError::at_line(game.line, "", Problem::NoOpening))
}
