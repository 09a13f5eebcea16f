//! Puts faults, their patterns and their examples into sentences.

use super::choices::{Bias, Hits, Unevenness};
use super::circumstance::Circumstance;
use super::evidence::{FaultEvidence, Response};
use super::false_threat::{Holder, Trigger};
use super::fault::{Example, Fault, FaultKind, PlayedMove};
use super::habit::Habit;
use super::pattern::Pattern;
use super::situation::{GapPlace, LineDirection};
use crate::order;
use crate::rules::{Field, FieldSet, Outcome, Player, Rules};
use crate::text::{counted, grouped, listed, percent};

/// With fewer cases than these, the lack of a pattern says nothing.
const MIN_CASES_FOR_PATTERN: u64 = 5;

/// The fault that this evidence proves, if it has a case.
pub(super) fn proven_fault(evidence: &FaultEvidence, rules: Rules) -> Option<Fault> {
    let example = evidence.simplest.0.clone()?;
    let pattern = Pattern::of(evidence, rules.board());
    let headline = headline(evidence.kind, evidence.cases);
    Some(Fault {
        kind: evidence.kind,
        count: evidence.cases,
        text: format!("{headline}: {}.", describe(&pattern, evidence)),
        example_text: explain(&example, evidence.kind, rules),
        example,
    })
}

pub(super) fn uneven_choice(unevenness: Unevenness, rules: Rules) -> Fault {
    let example = unevenness.example;
    let kind = FaultKind::UnevenChoice;
    let finding = match unevenness.bias {
        Bias::Habit { habit, side, hits } => biased_habit(&habit, side, hits),
        Bias::FalseThreat(trigger) => false_threat(trigger, unevenness.choices),
        Bias::Favourites { most, total } => format!(
            "on the same board it tends to play the same field, such as {} in {} of {} \
             after {}, as if its random numbers repeated",
            what_was_played(example.played),
            grouped(most),
            counted(total, "game"),
            spaced(example.moves.iter().copied())
        ),
    };
    Fault {
        kind,
        count: unevenness.choices,
        text: format!("The bot's random moves are uneven: {finding}."),
        example_text: explain(&example, kind, rules),
        example,
    }
}

fn headline(kind: FaultKind, cases: u64) -> String {
    let times = match cases {
        1 => "once".to_owned(),
        _ => counted(cases, "time"),
    };
    let what = match kind {
        FaultKind::TakenField => "A field that is taken or off the board was played",
        FaultKind::AfterTheEnd => "The game went on after a win",
        FaultKind::Unfinished => "The game stopped before its end",
        FaultKind::WrongResult => "The wrong result was written",
        FaultKind::MissedWin => "The bot missed a win",
        FaultKind::MissedBlock => "The bot missed a block",
        FaultKind::NotACandidate => "The bot passed over its best moves",
        FaultKind::UnevenChoice => "The bot chose unevenly",
    };
    format!("{what} {times}")
}

/// The clauses on what all cases share, and on how often the fault happens there.
fn describe(pattern: &Pattern, evidence: &FaultEvidence) -> String {
    let cases = evidence.cases;
    let mut clauses: Vec<String> = pattern
        .circumstances
        .iter()
        .map(|circumstance| circumstance_in_words(circumstance, evidence))
        .collect();
    clauses.extend(pattern.response.as_ref().map(what_it_does));

    let chances = if pattern.circumstances.is_empty() {
        "the chances"
    } else {
        "those chances"
    };
    let mut rate = format!("in {} of {chances}", share_in_words(pattern.rate));
    if pattern.is_blind {
        rate += ", as often as a random move would";
    } else if clauses.is_empty() && cases < MIN_CASES_FOR_PATTERN {
        rate += ", too seldom to show a pattern";
    } else if clauses.is_empty() && evidence.faultless.total > 0 {
        rate += ", with no pattern";
    }
    clauses.push(rate);
    clauses.join("; ")
}

/// A percentage that is never rounded to none or to all.
fn share_in_words(rate: f64) -> String {
    if rate >= 1.0 {
        "all".to_owned()
    } else if rate > 0.99 {
        "over 99%".to_owned()
    } else if rate < 0.01 {
        "under 1%".to_owned()
    } else {
        percent(rate, 0)
    }
}

/// The clause that says that a circumstance holds in every case.
fn circumstance_in_words(circumstance: &Circumstance, evidence: &FaultEvidence) -> String {
    use Circumstance as Is;
    let all = grouped(evidence.cases);
    let fixed = match *circumstance {
        Is::Mover(player) => return only_for(player, evidence.kind),
        Is::Moves { first, last } => return only_on_moves(first, last, evidence.kind),
        Is::Openings(fields) => return format!("only in games opened on {}", any_of(fields)),
        Is::FieldIsDue(field) => return format!("all {all} are on field {field}"),
        Is::OnlyFields(fields) => return format!("all {all} are on {}", any_of(fields)),
        Is::OnlyFree(fields) => {
            return format!("only where nothing but {} is free", any_of(fields));
        }
        Is::LineIsDue(line) => return format!("always with the line {}", spaced(line.iter())),
        Is::OnlyLines(ref lines) => return only_on_lines(lines),
        Is::LastMoverHolds(fields) => {
            return format!("always once a player has {}", fields.in_words());
        }
        Is::Ending(outcome) => return format!("only when {}", outcome_in_words(outcome)),
        Is::SeveralAreDue => "always where several fields would have done",
        Is::Direction(LineDirection::Row) => "only on rows",
        Is::Direction(LineDirection::Column) => "only on columns",
        Is::Direction(LineDirection::FallingDiagonal) => "only on diagonals down to the right",
        Is::Direction(LineDirection::RisingDiagonal) => "only on diagonals down to the left",
        Is::Diagonals => "only on diagonals",
        Is::Gap(GapPlace::First) => "only on the first field of a line",
        Is::Gap(GapPlace::Inside) => "only in the middle of a line",
        Is::Gap(GapPlace::Last) => "only on the last field of a line",
        Is::OldLines => "only on lines that do not have their player's latest mark",
        Is::EmptyLine => "always while another line is wholly empty",
        Is::CouldBlockInstead => "always where it could have blocked instead",
        Is::LowerBlock => "always where it could have blocked instead, on a lower field",
        Is::HigherBlock => "always where it could have blocked instead, on a higher field",
        Is::CanWin => "always where the next move could win",
        Is::MustBlock => "always where a block is due",
        Is::WinOrBlock => "always where a win or a block is due",
        Is::NoWinOrBlock => "only where there is no win and no block",
        Is::Decided => "only when somebody has won",
    };
    fixed.to_owned()
}

fn only_for(player: Player, kind: FaultKind) -> String {
    match kind {
        FaultKind::AfterTheEnd => format!("only when {player} has won"),
        FaultKind::Unfinished => format!("only with {player} to move"),
        _ => format!("only as {player}"),
    }
}

fn only_on_moves(first: usize, last: usize, kind: FaultKind) -> String {
    let moves = if first == last {
        format!("move {first}")
    } else {
        format!("moves {first} to {last}")
    };
    match kind {
        FaultKind::AfterTheEnd => format!("only after a win on {moves}"),
        FaultKind::Unfinished => format!("only just before {moves}"),
        FaultKind::WrongResult => format!("only in games that end with {moves}"),
        _ => format!("only on {moves}"),
    }
}

fn only_on_lines(lines: &[FieldSet]) -> String {
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let mut lines = lines.to_vec();
    order::sort_by_key(&mut lines, |line| line.indices());
    let lines = lines.iter().map(|line| spaced(line.iter()));
    format!("only on the {noun} {}", listed(lines))
}

fn what_it_does(response: &Response) -> String {
    match response {
        Response::Habit(habit) => format!("it always plays {}", fields_of(habit)),
        Response::Same(PlayedMove::Result(word)) => {
            format!("the line always says \"{}\"", word.name())
        }
        Response::Same(played) => format!("it is always {}", what_was_played(*played)),
        Response::OffTheBoard => "it is always off the board".to_owned(),
    }
}

/// Names the fields that a habit picks, to follow the word "plays".
fn fields_of(habit: &Habit) -> String {
    let fixed = match *habit {
        Habit::Field(field) => return format!("field {field}"),
        Habit::Class(fields) => return any_of(fields),
        Habit::Lowest => "the lowest field that it can",
        Habit::Highest => "the highest field that it can",
        Habit::LowerHalf => "in the lower half of the fields that it can",
        Habit::AfterTaken => "the next field after a taken one",
        Habit::BeforeTaken => "the field just before a taken one",
        Habit::NextToLastMove => "next to the opponent's last move",
        Habit::Winning => "a field that completes its own line",
        Habit::Blocking => "a field that blocks the opponent's line",
        Habit::WinningOrBlocking => "a field that would win or block if it were free",
        Habit::OwnMark => "on a mark of its own",
        Habit::OpponentsMark => "on a mark of the opponent",
        Habit::AfterDue => "the field after the right one",
        Habit::BeforeDue => "the field before the right one",
        Habit::TransposedDue => "the right field with row and column swapped",
    };
    fixed.to_owned()
}

fn biased_habit(habit: &Habit, side: Option<Player>, hits: Hits) -> String {
    let who = match side {
        Some(player) => format!("as {player} it"),
        None => "it".to_owned(),
    };
    let fields = fields_of(habit);
    let finding = if hits.seen == hits.choices {
        format!("always plays {fields}")
    } else if hits.seen == 0 {
        format!("never plays {fields}")
    } else if hits.are_too_many() {
        format!("too often plays {fields}")
    } else {
        format!("too seldom plays {fields}")
    };
    format!(
        "{who} {finding}, in {} of {} where about {} would be fair",
        grouped(hits.seen),
        counted(hits.choices, "choice"),
        grouped(hits.expected.round() as u64)
    )
}

fn false_threat(trigger: Trigger, choices: u64) -> String {
    let holder = match trigger.holder {
        Holder::Mover => "it",
        Holder::Opponent => "the opponent",
    };
    format!(
        "where {holder} has fields {}, it plays field {} in all {}, as if those made a line",
        listed(trigger.marks),
        trigger.field,
        counted(choices, "choice")
    )
}

/// Says where an example is, what was played and what was due.
fn explain(example: &Example, kind: FaultKind, rules: Rules) -> String {
    let position = example.position(rules);
    let mover = position.to_move();
    let played = what_was_played(example.played);
    let due = any_of(example.expected);
    let ending = position.outcome().map(outcome_in_words).unwrap_or_default();
    let story = match kind {
        FaultKind::TakenField if example.expected.is_empty() => {
            format!("the board is full, but {mover} played {played}")
        }
        FaultKind::TakenField if example.played.field().is_some() => {
            format!("{mover} played {played}, which is taken; {due} was due")
        }
        FaultKind::TakenField => format!("{mover} played {played}; {due} was due"),
        FaultKind::AfterTheEnd => format!("{ending}, but {mover} went on with {played}"),
        FaultKind::Unfinished if example.played == PlayedMove::Nothing => {
            format!("nobody has won, but {mover} did not move; {due} was due")
        }
        FaultKind::Unfinished => {
            format!(
                "the line says {played}, but nobody has won and {mover} is to move; {due} was due"
            )
        }
        FaultKind::WrongResult => {
            let right = position.outcome().map(Outcome::name).unwrap_or_default();
            format!("{ending}, but the line says {played} in place of \"{right}\"")
        }
        FaultKind::MissedWin => format!("{mover} played {played}, but {due} would have won"),
        FaultKind::MissedBlock => format!("{mover} played {played}, but had to block on {due}"),
        FaultKind::NotACandidate => format!("{mover} played {played}, but {due} was due"),
        FaultKind::UnevenChoice => {
            let candidates = example.expected.in_words();
            format!("{mover} played {played}, where {candidates} should be equally likely")
        }
    };
    if example.moves.is_empty() {
        return format!("Line {}: {story}.", example.line);
    }
    let moves = spaced(example.moves.iter().copied());
    format!("Line {}, after {moves}: {story}.", example.line)
}

fn what_was_played(played: PlayedMove) -> String {
    match played {
        PlayedMove::Field(field) => format!("field {field}"),
        PlayedMove::OffTheBoard(number) => format!("{number}, which is off the board"),
        PlayedMove::Result(claim) => format!("\"{}\"", claim.name()),
        PlayedMove::Nothing => "nothing".to_owned(),
    }
}

fn outcome_in_words(outcome: Outcome) -> String {
    match outcome.winner() {
        Some(winner) => format!("{winner} has won"),
        None => "it is a draw".to_owned(),
    }
}

/// `field 4`, `field 0, 2 or 6`, or `one of 23 fields`.
fn any_of(fields: FieldSet) -> String {
    if fields.len() > Circumstance::MAX_FIELDS {
        return format!("one of {} fields", fields.len());
    }
    format!("field {}", listed(fields.iter()).replace(" and ", " or "))
}

/// The numbers of fields as a log has them.
fn spaced(fields: impl Iterator<Item = Field>) -> String {
    let numbers: Vec<String> = fields.map(|field| field.to_string()).collect();
    numbers.join(" ")
}
