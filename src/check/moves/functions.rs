//! Judges what a student's functions have answered on every board.

use super::choices::ChoiceTest;
use super::evidence::Dossier;
use super::fault::{Fault, FaultKind, Place, PlayedMove, position_after};
use super::situation::Situation;
use super::{mishaps, numbers, wording};
use crate::bots::{Bot, Easy, Hard};
use crate::formats::move_log::{Call, Function};
use crate::rules::{Board, FieldSet, PerPlayer, Player, Position, Rules};

/// The faults that the `calls` show, in the order of the functions. Each of the three statistical tests
/// may accuse the share `false_alarms` of correct programs.
pub(super) fn faults(calls: &[Call], false_alarms: f64) -> Vec<Fault> {
    let mut faults = Vec::new();
    for function in Function::ALL {
        let calls = calls_of(function, calls);
        faults.extend(mishaps::faults(function, &calls));
        faults.extend(match function {
            Function::CheckWin => wrong_answers(function, &calls, judge_winner),
            Function::Policy => wrong_answers(function, &calls, judge_winning_field),
            Function::RandomV => numbers::faults(&calls, false_alarms),
            Function::HardBot => wrong_moves(function, &calls, &Hard, false_alarms),
            Function::EasyBot => wrong_moves(function, &calls, &Easy, false_alarms),
        });
    }
    faults
}

/// The calls by which a function is judged. If `check_win` overlooks a win, the game goes on and the bot
/// is given a board that is over. What it does there is no fault of its own.
pub(super) fn calls_of(function: Function, calls: &[Call]) -> Vec<&Call> {
    let is_over = |call: &Call| position_of(call).outcome().is_some();
    calls
        .iter()
        .filter(|call| call.function == function)
        .filter(|call| function == Function::CheckWin || !is_over(call))
        .collect()
}

/// The board that the function was given.
fn position_of(call: &Call) -> Position {
    position_after(&call.moves, Rules::default())
}

/// The same marks with `player` to move.
fn with_mover(position: &Position, player: Player) -> Position {
    let marks = PerPlayer {
        x: position.marks(Player::X),
        o: position.marks(Player::O),
    };
    Position::unfinished(position.rules(), marks, player)
}

fn place_of(call: &Call, played: PlayedMove, expected: FieldSet) -> Place<'_> {
    Place {
        line: call.line,
        moves: &call.moves,
        played,
        expected,
        sign: None,
    }
}

fn proven_faults(dossier: &Dossier) -> Vec<Fault> {
    let all = dossier.0.iter();
    all.filter_map(|evidence| wording::proven_fault(evidence, Rules::default()))
        .collect()
}

/// The faults of a function that is asked once per board. `judge` notes one answer.
fn wrong_answers(
    function: Function,
    calls: &[&Call],
    judge: fn(&mut Dossier, &Call, i64),
) -> Vec<Fault> {
    let mut dossier = Dossier::new(Some(function));
    for call in calls {
        if let Some(&answer) = call.numbers.first() {
            judge(&mut dossier, call, answer);
        }
    }
    proven_faults(&dossier)
}

/// Judges the character that `check_win` has returned.
fn judge_winner(dossier: &mut Dossier, call: &Call, code: i64) {
    let position = position_of(call);
    let place = place_of(call, PlayedMove::Character(code), FieldSet::EMPTY);
    let named = Player::BOTH
        .into_iter()
        .find(|player| code == i64::from(player.choose(b'x', b'o')));
    let winner = position.outcome().and_then(|outcome| outcome.winner());

    if winner.is_some()
        && let [earlier @ .., last] = call.moves.as_slice()
    {
        let situation = Situation::new(position_after(earlier, Rules::default()), (*last).into());
        dossier.note(
            FaultKind::MissedWinner,
            &situation,
            (named != winner).then_some(place),
        );
    } else {
        // The player who is taken for the winner counts as the one who has moved last.
        let mover = named.map_or(position.to_move(), Player::opponent);
        let situation = Situation::new(with_mover(&position, mover), FieldSet::EMPTY);
        dossier.note(
            FaultKind::FalseWinner,
            &situation,
            (code != i64::from(b' ')).then_some(place),
        );
    }
}

/// Judges the number that `policy` has returned.
fn judge_winning_field(dossier: &mut Dossier, call: &Call, number: i64) {
    let position = position_of(call);
    let sign = call.sign.unwrap_or(position.to_move());
    let wins = position.winning_fields(sign);
    let situation = Situation::new(with_mover(&position, sign), wins);
    let played = PlayedMove::of_number(number, Board::CLASSIC);
    let place = Place {
        sign: Some(sign),
        ..place_of(call, played, wins)
    };

    let is_winning = played.field().is_some_and(|field| wins.contains(field));
    let is_false = number >= 0 && !is_winning;
    dossier.note(FaultKind::FalseWin, &situation, is_false.then_some(place));
    if !wins.is_empty() && !is_false {
        dossier.note(
            FaultKind::OverlookedWin,
            &situation,
            (!is_winning).then_some(place),
        );
    }
}

/// The faults of a level of `bot_move`, which should play as `bot` does.
fn wrong_moves(
    function: Function,
    calls: &[&Call],
    bot: &dyn Bot,
    false_alarms: f64,
) -> Vec<Fault> {
    let rules = Rules::default();
    let mut dossier = Dossier::new(Some(function));
    let mut choices = ChoiceTest::new(rules);
    for call in calls {
        let mut situation = Situation::new(position_of(call), FieldSet::EMPTY);
        situation.ask(bot);
        let free = situation.position.free();

        let mut first_taken = None;
        let mut first_miss = None;
        for &number in &call.numbers {
            let played = PlayedMove::of_number(number, rules.board());
            let place = place_of(call, played, situation.due);
            match played.field().filter(|&field| free.contains(field)) {
                None => first_taken = first_taken.or(Some(place)),
                Some(field) if !situation.due.contains(field) => {
                    first_miss = first_miss.or(Some(place))
                }
                Some(field) if situation.is_free_choice() => choices.add(&situation, field, place),
                Some(_) => {}
            }
        }
        dossier.note(FaultKind::TakenField, &situation, first_taken);
        if situation.due != free {
            dossier.note(situation.possible_miss(), &situation, first_miss);
        }
    }
    let mut faults = proven_faults(&dossier);
    let unevenness = choices.unevenness(false_alarms);
    faults.extend(unevenness.map(|found| wording::uneven_choice(found, Some(function), rules)));
    faults
}
