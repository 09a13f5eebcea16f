//! What a program does in the place of the right thing.

use super::evidence::FaultCase;
use super::fault::{FaultKind, PlayedMove};
use super::habit::Habit;

#[derive(Clone, PartialEq)]
pub(super) enum Response {
    Habit(Habit),
    /// It is this number off the board, this character, or this word for the result.
    Same(PlayedMove),
    OffTheBoard,
}

impl Response {
    /// The responses that may be at work in a `case` of this `kind`.
    pub(super) fn all_of(case: &FaultCase, kind: FaultKind) -> Vec<Self> {
        match case.played {
            // What follows the end is not the fault, and any negative number says "no win".
            _ if matches!(kind, FaultKind::AfterTheEnd | FaultKind::OverlookedWin) => Vec::new(),
            PlayedMove::Field(_) => {
                let habits = Habit::of_wrong_moves(case.situation.board());
                habits.into_iter().map(Self::Habit).collect()
            }
            PlayedMove::OffTheBoard(_) => vec![Self::Same(case.played), Self::OffTheBoard],
            PlayedMove::Character(_) | PlayedMove::Result(_) => vec![Self::Same(case.played)],
            PlayedMove::Nothing => Vec::new(),
        }
    }

    /// The probability that a random mistake would be of this sort, or `None` if the `case` is not.
    pub(super) fn probability(&self, case: &FaultCase, kind: FaultKind) -> Option<f64> {
        let situation = &case.situation;
        match (self, case.played) {
            (Self::Habit(habit), PlayedMove::Field(field)) => {
                let wrong_fields = match kind {
                    FaultKind::TakenField => situation.taken(),
                    FaultKind::FalseWin => situation.board().all() - situation.due,
                    _ => situation.position.free() - situation.due,
                };
                let picks = habit.picks(situation, wrong_fields);
                let share = picks.len() as f64 / wrong_fields.len() as f64;
                picks.contains(field).then_some(share)
            }
            // A wrong field is either taken or off the board, and then too high or too low.
            (Self::OffTheBoard, PlayedMove::OffTheBoard(_)) => Some(0.5),
            (Self::Same(same), PlayedMove::OffTheBoard(_)) if *same == case.played => Some(0.25),
            // A wrong character is a mark, a blank or something else.
            (Self::Same(same), PlayedMove::Character(_)) if *same == case.played => Some(1.0 / 3.0),
            // There are two wrong results.
            (Self::Same(same), played) if *same == played => Some(0.5),
            _ => None,
        }
    }
}
