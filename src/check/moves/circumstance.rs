//! What the cases of a fault may have in common, such as the player or the line.
//!
//! A field is *due* if a correct bot may take it. A line is *at stake* if a mark on a due field
//! would complete it for the attacker.

use super::fault::FaultKind;
use super::situation::{GapPlace, LineDirection, Situation, Threat};
use crate::rules::{Board, Field, FieldSet, Outcome, Player};

/// A statement about a situation, which is true or not.
#[derive(Clone, PartialEq)]
pub(super) enum Circumstance {
    Mover(Player),
    /// The move has a number in this range.
    Moves {
        first: usize,
        last: usize,
    },
    /// The game was opened on one of these fields.
    Openings(FieldSet),
    /// This field is due, and perhaps others.
    FieldIsDue(Field),
    /// No other fields than these are due.
    OnlyFields(FieldSet),
    SeveralAreDue,
    /// This line is at stake, and perhaps others.
    LineIsDue(FieldSet),
    /// No other lines than these are at stake.
    OnlyLines(Vec<FieldSet>),
    Direction(LineDirection),
    Diagonals,
    Gap(GapPlace),
    /// The lines at stake do not pass through the attacker's latest mark.
    OldLines,
    /// A line that is not at stake has no mark at all.
    EmptyLine,
    CouldBlockInstead,
    /// A block is possible on a lower field than every win.
    LowerBlock,
    /// A block is possible on a higher field than every win.
    HigherBlock,
    CanWin,
    MustBlock,
    WinOrBlock,
    NoWinOrBlock,
    /// No other fields than these are free.
    OnlyFree(FieldSet),
    /// The player who has just moved has all of these fields.
    LastMoverHolds(FieldSet),
    /// The move that is due ends the game like this.
    Ending(Outcome),
    /// The move that is due wins.
    Decided,
}

impl Circumstance {
    /// A longer list of fields or lines would not help a student to find the bug.
    pub(super) const MAX_FIELDS: usize = 10;
    const MAX_LINES: usize = 4;

    /// All that holds in a `case` of a fault of this `kind`, and could explain it. Of two statements
    /// that come to the same, the more helpful one is first.
    pub(super) fn all_of(case: &Situation, kind: FaultKind) -> Vec<Self> {
        use FaultKind as Kind;
        let mut all = match kind {
            Kind::TakenField | Kind::Unfinished | Kind::FalseWin => Self::about_the_position(case),
            Kind::NotACandidate => Self::about_due_fields(case),
            // `check_win` does not know which mark came last.
            Kind::MissedWinner => Self::about_lines(case),
            Kind::FalseWinner => Vec::new(),
            _ => [
                Self::about_due_fields(case),
                Self::about_lines(case),
                Self::about_gaps(),
            ]
            .concat(),
        };
        match kind {
            Kind::MissedWin => {
                all.extend([Self::CouldBlockInstead, Self::LowerBlock, Self::HigherBlock]);
            }
            Kind::Unfinished | Kind::FalseWinner => {
                all.push(Self::LastMoverHolds(last_movers_marks(case)));
            }
            _ => {}
        }
        if kind == Kind::WrongResult {
            all.extend(ending(case).map(Self::Ending));
            all.push(Self::Decided);
        } else if kind != Kind::FalseWinner {
            all.push(Self::Mover(case.mover()));
        }
        all.push(Self::Moves {
            first: case.move_number(),
            last: case.move_number(),
        });
        all.push(Self::Openings(case.opening.into_iter().collect()));
        all.retain(|circumstance| circumstance.holds(case));
        all
    }

    fn about_the_position(case: &Situation) -> Vec<Self> {
        vec![
            Self::CanWin,
            Self::MustBlock,
            Self::WinOrBlock,
            Self::NoWinOrBlock,
            Self::OnlyFree(case.position.free()),
        ]
    }

    fn about_due_fields(case: &Situation) -> Vec<Self> {
        let mut all = vec![Self::OnlyFields(case.due), Self::SeveralAreDue];
        all.extend(case.due.iter().map(Self::FieldIsDue));
        all
    }

    fn about_lines(case: &Situation) -> Vec<Self> {
        let lines: Vec<FieldSet> = case.threats().iter().map(|threat| threat.line).collect();
        let mut all = vec![
            Self::Direction(LineDirection::Row),
            Self::Direction(LineDirection::Column),
            Self::Diagonals,
            Self::OnlyLines(lines.clone()),
            Self::Direction(LineDirection::FallingDiagonal),
            Self::Direction(LineDirection::RisingDiagonal),
        ];
        all.extend(lines.into_iter().map(Self::LineIsDue));
        all.extend([Self::OldLines, Self::EmptyLine]);
        all
    }

    fn about_gaps() -> Vec<Self> {
        [GapPlace::First, GapPlace::Inside, GapPlace::Last]
            .map(Self::Gap)
            .into()
    }

    /// Widens a range or a set so that it takes in another `case`. Other statements stay as they are.
    pub(super) fn widen(&mut self, case: &Situation) {
        match self {
            Self::Moves { first, last } => {
                *first = case.move_number().min(*first);
                *last = case.move_number().max(*last);
            }
            Self::Openings(fields) => *fields = *fields | case.opening.into_iter().collect(),
            Self::OnlyFields(fields) => *fields = *fields | case.due,
            Self::OnlyFree(fields) => *fields = *fields | case.position.free(),
            Self::LastMoverHolds(fields) => *fields = *fields & last_movers_marks(case),
            Self::OnlyLines(lines) => {
                for threat in case.threats() {
                    if !lines.contains(&threat.line) {
                        lines.push(threat.line);
                    }
                }
            }
            _ => {}
        }
    }

    /// Whether the statement is short enough to be a hint. A list of nearly all fields is none.
    pub(super) fn is_brief(&self, board: Board) -> bool {
        let max_fields = Self::MAX_FIELDS.min(2 * board.field_count() / 3);
        match self {
            Self::Openings(fields)
            | Self::OnlyFields(fields)
            | Self::OnlyFree(fields)
            | Self::LastMoverHolds(fields) => (1..=max_fields).contains(&fields.len()),
            Self::OnlyLines(lines) => lines.len() <= Self::MAX_LINES,
            _ => true,
        }
    }

    /// Whether the statement lists several fields or lines, which were taken from the cases.
    pub(super) fn is_list(&self) -> bool {
        match self {
            Self::Openings(fields) | Self::OnlyFields(fields) | Self::OnlyFree(fields) => {
                fields.has_several()
            }
            Self::OnlyLines(lines) => lines.len() > 1,
            _ => false,
        }
    }

    /// Whether this is a list of fields or lines, and `other` names the one that matters.
    pub(super) fn is_vaguer_than(&self, other: &Self) -> bool {
        let has_same_subject = matches!(
            (self, other),
            (Self::OnlyFields(_), Self::FieldIsDue(_)) | (Self::OnlyLines(_), Self::LineIsDue(_))
        );
        has_same_subject && self.is_list()
    }

    /// Whether the statement is true of `situation`. One about all lines at stake is false if
    /// there are none.
    pub(super) fn holds(&self, situation: &Situation) -> bool {
        let wins = situation.wins();
        let blocks = situation.blocks();
        let all_threats = |test: &dyn Fn(Threat) -> bool| {
            let threats = situation.threats();
            !threats.is_empty() && threats.into_iter().all(test)
        };
        match *self {
            Self::Mover(player) => situation.mover() == player,
            Self::Moves { first, last } => (first..=last).contains(&situation.move_number()),
            Self::Openings(fields) => situation
                .opening
                .is_some_and(|opening| fields.contains(opening)),
            Self::FieldIsDue(field) => situation.due.contains(field),
            Self::OnlyFields(fields) => situation.due.is_subset(fields),
            Self::SeveralAreDue => situation.due.has_several(),
            Self::LineIsDue(line) => situation.threats().iter().any(|threat| threat.line == line),
            Self::OnlyLines(ref lines) => all_threats(&|threat| lines.contains(&threat.line)),
            Self::Direction(direction) => all_threats(&|threat| threat.direction == direction),
            Self::Diagonals => all_threats(&is_diagonal),
            Self::Gap(place) => all_threats(&|threat| threat.gap_place() == place),
            Self::OldLines => all_threats(&|threat| is_old(threat, situation)),
            Self::EmptyLine => has_empty_line(situation),
            Self::CouldBlockInstead => !blocks.is_subset(wins),
            Self::LowerBlock => blocks
                .iter()
                .any(|block| wins.iter().all(|win| block < win)),
            Self::HigherBlock => blocks
                .iter()
                .any(|block| wins.iter().all(|win| block > win)),
            Self::CanWin => !wins.is_empty(),
            Self::MustBlock => wins.is_empty() && !blocks.is_empty(),
            Self::WinOrBlock => !(wins | blocks).is_empty(),
            Self::NoWinOrBlock => (wins | blocks).is_empty(),
            Self::OnlyFree(fields) => situation.position.free().is_subset(fields),
            Self::LastMoverHolds(fields) => fields.is_subset(last_movers_marks(situation)),
            Self::Ending(outcome) => ending(situation) == Some(outcome),
            Self::Decided => ending(situation).and_then(Outcome::winner).is_some(),
        }
    }

    /// At most this many statements of its sort could have been made on a board with `field_count`
    /// fields. The more there are, the likelier it is that one holds by chance.
    pub(super) fn alternatives(&self, field_count: usize) -> f64 {
        let field_count = field_count as f64;
        // A line is known by its first field and its direction.
        let line_count = field_count * LineDirection::ALL.len() as f64;
        match self {
            Self::Moves { .. } => field_count.powi(2),
            Self::FieldIsDue(_) => field_count,
            Self::Openings(fields)
            | Self::OnlyFields(fields)
            | Self::OnlyFree(fields)
            | Self::LastMoverHolds(fields) => field_count.powi(fields.len() as i32),
            Self::LineIsDue(_) => line_count,
            Self::OnlyLines(lines) => line_count.powi(lines.len() as i32),
            Self::Direction(_) => LineDirection::ALL.len() as f64,
            Self::Gap(_) | Self::Ending(_) => 3.0,
            _ => 2.0,
        }
    }
}

fn last_movers_marks(situation: &Situation) -> FieldSet {
    situation.position.marks(situation.mover().opponent())
}

fn ending(situation: &Situation) -> Option<Outcome> {
    situation.position.outcome_after(situation.due.first()?)
}

fn is_diagonal(threat: Threat) -> bool {
    !matches!(threat.direction, LineDirection::Row | LineDirection::Column)
}

fn is_old(threat: Threat, situation: &Situation) -> bool {
    let latest_mark = situation.last_moves[situation.attacker];
    latest_mark.is_some_and(|field| !threat.line.contains(field))
}

fn has_empty_line(situation: &Situation) -> bool {
    let untouched = situation.position.free() - situation.due;
    let lines = situation.position.rules().whole_lines();
    lines.into_iter().any(|line| line.is_subset(untouched))
}
