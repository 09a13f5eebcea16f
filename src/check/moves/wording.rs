//! Puts faults, their patterns and their examples into sentences.
//!
//! Fields keep their numbers on every board, since the log has those, and the JSON these sentences.

use super::choices::{Bias, Hits, Unevenness};
use super::circumstance::Circumstance;
use super::evidence::FaultEvidence;
use super::false_threat::{Holder, Trigger};
use super::fault::{Example, Exhibit, Fault, FaultKind, PlayedMove, spaced};
use super::habit::Habit;
use super::pattern::{Pattern, Shared};
use super::response::Response;
use super::situation::{GapPlace, LineDirection};
use crate::formats::move_log::Function;
use crate::order;
use crate::rules::{FieldSet, Outcome, Player, Rules, numbers_in_words};
use crate::text::{counted, grouped, listed, percent};

pub(super) const UNEVEN_CHOICE: &str = "uneven-choice";

/// With fewer cases than these, the lack of a pattern says nothing.
const MIN_CASES_FOR_PATTERN: u64 = 5;

/// The fault that this evidence proves, if it has a case.
pub(super) fn proven_fault(evidence: &FaultEvidence, rules: Rules) -> Option<Fault> {
    let example = evidence.simplest.0.clone()?;
    let pattern = Pattern::of(evidence, rules.board());
    let story = story_of(&example, evidence.kind, rules);
    Some(Fault {
        id: evidence.kind.id(),
        function: evidence.tried,
        count: evidence.cases.total,
        text: format!("{}: {}.", headline(evidence), describe(&pattern, evidence)),
        exhibit: Some(Exhibit::new(example, &story)),
    })
}

/// `tried` is the function that has made the choices on every board, or `None` for those in games.
pub(super) fn uneven_choice(
    unevenness: Unevenness,
    tried: Option<Function>,
    rules: Rules,
) -> Fault {
    let example = unevenness.example;
    let played = what_was_played(example.played);
    let finding = match unevenness.bias {
        Bias::Habit { habit, side, hits } => biased_habit(&habit, side, hits),
        Bias::FalseThreat(trigger) => false_threat(trigger, unevenness.choices),
        Bias::Favourites { most, total } => format!(
            "on the same board it tends to play the same field, such as {played} in {} of {} \
             on the board of line {}, as if its random numbers repeated",
            grouped(most),
            counted(total, "choice"),
            example.line
        ),
    };
    let story = format!(
        "{} played {played}, where {} should be equally likely",
        example.position(rules).to_move(),
        numbers_in_words(example.expected)
    );
    Fault {
        id: UNEVEN_CHOICE,
        function: tried,
        count: unevenness.choices,
        text: format!(
            "{} picks its random moves unevenly: {finding}.",
            subject(tried)
        ),
        exhibit: Some(Exhibit::new(example, &story)),
    }
}

fn subject(tried: Option<Function>) -> &'static str {
    tried.map_or("The bot", Function::name)
}

fn headline(evidence: &FaultEvidence) -> String {
    let how_often = match (evidence.tried, evidence.cases.total) {
        (Some(Function::Policy), cases) => format!("in {}", counted(cases, "call")),
        (Some(_), cases) => format!("on {}", counted(cases, "board")),
        (None, 1) => "once".to_owned(),
        (None, cases) => counted(cases, "time"),
    };
    let who = subject(evidence.tried);
    let (who, what) = match evidence.kind {
        FaultKind::MissedWinner => (who, "did not name the winner"),
        FaultKind::FalseWinner => (who, "did not give ' ' where nobody has won,"),
        FaultKind::OverlookedWin => (who, "overlooked a winning field"),
        FaultKind::FalseWin => (who, "gave a field that does not win"),
        FaultKind::TakenField => (who, "played a field that is taken or off the board"),
        FaultKind::AfterTheEnd => ("The game", "went on after a win"),
        FaultKind::Unfinished => ("The game", "stopped before its end"),
        FaultKind::WrongResult => ("The wrong result", "was written"),
        FaultKind::MissedWin => (who, "missed a win"),
        FaultKind::MissedBlock => (who, "missed a block"),
        FaultKind::NotACandidate => (who, "passed over its best moves"),
    };
    format!("{who} {what} {how_often}")
}

/// The clauses on what the cases share, and on how often the fault happens there.
fn describe(pattern: &Pattern, evidence: &FaultEvidence) -> String {
    let mut clauses = clauses_on(pattern, evidence.kind);
    let chances = match (evidence.tried, pattern.circumstances.is_empty()) {
        (None, true) => "the chances",
        (None, false) => "those chances",
        (Some(_), true) => "the cases in which it can happen",
        (Some(_), false) => "such cases",
    };
    let mut rate = format!("in {} of {chances}", share_in_words(pattern.rate));
    if pattern.is_blind {
        rate += ", as often as a random move would";
    } else if clauses.is_empty() && evidence.cases.total < MIN_CASES_FOR_PATTERN {
        rate += ", too seldom to show a pattern";
    } else if clauses.is_empty() && evidence.faultless.total > 0 {
        rate += ", with no pattern";
    }
    if !evidence.cases.is_whole() {
        rate += &format!(
            ", by a sample of {}",
            counted(evidence.cases.kept.len() as u64, "case")
        );
    }
    clauses.push(rate);
    clauses.join("; ")
}

/// A clause for each circumstance, and then one for the response. Only blocking in place of a win comes
/// first, since it is the slip itself.
fn clauses_on(pattern: &Pattern, kind: FaultKind) -> Vec<String> {
    let on_circumstance = |shared: &Shared<Circumstance>| {
        with_exceptions(&circumstance_in_words(shared, kind), shared)
    };
    let circumstances = pattern.circumstances.iter();
    let Some(response) = &pattern.response else {
        return circumstances.map(on_circumstance).collect();
    };

    let mut clauses = Vec::new();
    if kind == FaultKind::MissedWin && response.what == Response::Habit(Habit::Blocking) {
        clauses.push(with_exceptions("it blocks where it could win", response));
        let others = circumstances.filter(|shared| shared.what != Circumstance::CouldBlockInstead);
        clauses.extend(others.map(on_circumstance));
    } else {
        clauses.extend(circumstances.map(on_circumstance));
        clauses.push(with_exceptions(&what_it_does(response, kind), response));
    }
    clauses
}

/// Puts in front of a `clause` for how many cases it is true, unless that is all.
fn with_exceptions<T>(clause: &str, shared: &Shared<T>) -> String {
    if !shared.has_exceptions() {
        return clause.to_owned();
    }
    let holding = grouped(shared.holding as u64);
    format!(
        "{holding} of {} times {clause}",
        grouped(shared.cases as u64)
    )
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

/// The clause on a circumstance. Without exceptions, it says that the fault happens only there.
fn circumstance_in_words(shared: &Shared<Circumstance>, kind: FaultKind) -> String {
    use Circumstance as Is;
    let all_are = format!("all {} are", grouped(shared.cases as u64));
    let (stress, clause) = match shared.what {
        Is::Mover(player) => ("only", for_player(player, kind)),
        Is::Moves { first, last } => ("only", on_moves(first, last, kind)),
        Is::Openings(fields) => ("only", format!("in games opened on {}", any_of(fields))),
        Is::FieldIsDue(field) => (all_are.as_str(), format!("on field {field}")),
        Is::OnlyFields(fields) => (all_are.as_str(), format!("on {}", any_of(fields))),
        Is::OnlyFree(fields) => (
            "only",
            format!("where nothing but {} is free", any_of(fields)),
        ),
        Is::LineIsDue(line) => ("always", format!("with the line {}", spaced(line.iter()))),
        Is::OnlyLines(ref lines) => ("only", on_lines(lines)),
        Is::LastMoverHolds(fields) => (
            "always",
            format!("once a player has {}", numbers_in_words(fields)),
        ),
        Is::Ending(outcome) => ("only", format!("when {}", outcome.in_words())),
        Is::SeveralAreDue => ("always", "where several fields would have done".into()),
        Is::Direction(LineDirection::Row) => ("only", "on rows".into()),
        Is::Direction(LineDirection::Column) => ("only", "on columns".into()),
        Is::Direction(LineDirection::FallingDiagonal) => {
            ("only", "on diagonals down to the right".into())
        }
        Is::Direction(LineDirection::RisingDiagonal) => {
            ("only", "on diagonals down to the left".into())
        }
        Is::Diagonals => ("only", "on diagonals".into()),
        Is::Gap(GapPlace::First) => ("only", "on the first field of a line".into()),
        Is::Gap(GapPlace::Inside) => ("only", "in the middle of a line".into()),
        Is::Gap(GapPlace::Last) => ("only", "on the last field of a line".into()),
        Is::OldLines => (
            "only",
            "on lines that do not have their player's latest mark".into(),
        ),
        Is::EmptyLine => ("always", "while another line is wholly empty".into()),
        Is::CouldBlockInstead => ("always", "where it could have blocked instead".into()),
        Is::LowerBlock => (
            "always",
            "where it could have blocked instead, on a lower field".into(),
        ),
        Is::HigherBlock => (
            "always",
            "where it could have blocked instead, on a higher field".into(),
        ),
        Is::CanWin => ("always", "where the next move could win".into()),
        Is::MustBlock => ("always", "where a block is due".into()),
        Is::WinOrBlock => ("always", "where a win or a block is due".into()),
        Is::NoWinOrBlock => ("only", "where there is no win and no block".into()),
        Is::Decided => ("only", "when somebody has won".into()),
    };
    if shared.has_exceptions() {
        clause
    } else {
        format!("{stress} {clause}")
    }
}

fn for_player(player: Player, kind: FaultKind) -> String {
    match kind {
        FaultKind::AfterTheEnd | FaultKind::MissedWinner => format!("when {player} has won"),
        FaultKind::Unfinished => format!("with {player} to move"),
        FaultKind::OverlookedWin | FaultKind::FalseWin => format!("for {player}"),
        _ => format!("as {player}"),
    }
}

fn on_moves(first: usize, last: usize, kind: FaultKind) -> String {
    let range = |first: usize, last: usize| {
        if first == last {
            format!("move {first}")
        } else {
            format!("moves {first} to {last}")
        }
    };
    let moves = range(first, last);
    match kind {
        FaultKind::AfterTheEnd | FaultKind::MissedWinner => format!("after a win on {moves}"),
        FaultKind::FalseWinner => format!("after {}", range(first - 1, last - 1)),
        FaultKind::Unfinished => format!("just before {moves}"),
        FaultKind::WrongResult => format!("in games that end with {moves}"),
        _ => format!("on {moves}"),
    }
}

fn on_lines(lines: &[FieldSet]) -> String {
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let mut lines = lines.to_vec();
    order::sort_by_key(&mut lines, |line| line.indices());
    let lines = lines.iter().map(|line| spaced(line.iter()));
    format!("on the {noun} {}", listed(lines))
}

fn what_it_does(shared: &Shared<Response>, kind: FaultKind) -> String {
    let always = if shared.has_exceptions() {
        ""
    } else {
        "always "
    };
    let verb = if kind == FaultKind::FalseWin {
        "gives"
    } else {
        "plays"
    };
    match shared.what {
        Response::Habit(ref habit) => format!("it {always}{verb} {}", fields_of(habit)),
        Response::Same(played @ PlayedMove::Result(_)) => {
            format!("the line {always}says {}", what_was_played(played))
        }
        Response::Same(played @ PlayedMove::Character(_)) => {
            format!("it {always}gives {}", what_was_played(played))
        }
        Response::Same(played) => format!("it is {always}{}", what_was_played(played)),
        Response::OffTheBoard => format!("it is {always}off the board"),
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
        Habit::OwnMark => "a field with its own mark",
        Habit::OpponentsMark => "a field with the opponent's mark",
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
    let count = against_a_fair_count(hits.seen, hits.choices, "choice", hits.expected);
    format!("{who} {finding}, {count}")
}

/// As in `in 40 of 90 calls where about 10 would be fair`.
pub(super) fn against_a_fair_count(seen: u64, total: u64, noun: &str, fair: f64) -> String {
    format!(
        "in {} of {} where about {} would be fair",
        grouped(seen),
        counted(total, noun),
        grouped(fair.round() as u64)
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

/// Says what was played in an example, and what was due.
fn story_of(example: &Example, kind: FaultKind, rules: Rules) -> String {
    let position = example.position(rules);
    let mover = position.to_move();
    let played = what_was_played(example.played);
    let due = any_of(example.expected);
    let ending = position
        .outcome()
        .map(Outcome::in_words)
        .unwrap_or_default();
    let sign = example.sign.unwrap_or(mover);
    let number = example.played.number().unwrap_or_default();
    match kind {
        FaultKind::MissedWinner => format!("{ending}, but it gave {played}"),
        FaultKind::FalseWinner => format!("nobody has won, but it gave {played}"),
        FaultKind::FalseWin if example.expected.is_empty() => {
            format!("it gave {number} for {sign}, who wins on no field")
        }
        FaultKind::OverlookedWin | FaultKind::FalseWin => {
            format!("it gave {number} for {sign}, who wins on {due}")
        }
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
    }
}

fn what_was_played(played: PlayedMove) -> String {
    match played {
        PlayedMove::Field(field) => format!("field {field}"),
        PlayedMove::OffTheBoard(number) => format!("{number}, which is off the board"),
        PlayedMove::Character(code) => match u8::try_from(code) {
            Ok(byte @ b' '..=b'~') => format!("'{}'", char::from(byte)),
            _ => format!("the character with the code {code}"),
        },
        PlayedMove::Result(claim) => format!("\"{}\"", claim.name()),
        PlayedMove::Nothing => "nothing".to_owned(),
    }
}

/// `field 4`, `field 0, 2 or 6`, or `one of 23 fields`.
fn any_of(fields: FieldSet) -> String {
    if fields.len() > Circumstance::MAX_FIELDS {
        return format!("one of {} fields", fields.len());
    }
    format!("field {}", listed(fields.iter()).replace(" and ", " or "))
}
