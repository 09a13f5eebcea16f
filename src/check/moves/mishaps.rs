//! The faults of a function that crashes, hangs or spoils the board.

use super::fault::{Example, Exhibit, Fault, PlayedMove};
use crate::formats::move_log::{Call, Function, Mishap, spelled};
use crate::rules::{FieldSet, Rules};

const CRASH: &str = "crash";
const HANG: &str = "hang";
const SPOILED_BOARD: &str = "spoiled-board";

/// One fault for each sort of mishap in the `calls`, shown on its simplest board.
pub(super) fn faults(function: Function, calls: &[&Call]) -> Vec<Fault> {
    let mut faults = Vec::new();
    for id in [CRASH, HANG, SPOILED_BOARD] {
        let mut cases: Vec<(&Call, &Mishap)> = Vec::new();
        for &call in calls {
            if let Some(mishap) = &call.mishap
                && id_of(mishap) == Some(id)
            {
                cases.push((call, mishap));
            }
        }
        if let Some(&(call, mishap)) = cases.iter().min_by_key(|(call, _)| call.moves.len()) {
            let example = example_of(call);
            let what = what_happens(mishap, function, &example);
            faults.push(Fault {
                id,
                function: Some(function),
                count: cases.len() as u64,
                text: format!("{} {what}.", function.name()),
                exhibit: exhibit(mishap, function, example),
            });
        }
    }
    faults
}

fn id_of(mishap: &Mishap) -> Option<&'static str> {
    match mishap {
        Mishap::Absent => None,
        Mishap::Crashes | Mishap::Exits => Some(CRASH),
        Mishap::Hangs => Some(HANG),
        Mishap::WritesOutside | Mishap::Leaves(_) => Some(SPOILED_BOARD),
    }
}

fn example_of(call: &Call) -> Example {
    Example {
        line: call.line,
        moves: call.moves.clone(),
        played: PlayedMove::Nothing,
        expected: FieldSet::EMPTY,
        sign: call.sign,
    }
}

fn what_happens(mishap: &Mishap, function: Function, example: &Example) -> &'static str {
    let left = match mishap {
        Mishap::Absent | Mishap::Crashes => return "crashes",
        Mishap::Exits => return "ends the program",
        Mishap::Hangs => return "hangs, or waits for a second or more",
        Mishap::WritesOutside => return "writes outside the board",
        Mishap::Leaves(left) => left,
    };
    if !matches!(function, Function::HardBot | Function::EasyBot) {
        return "does not leave the board as it was";
    }
    let given = spelled(&example.position(Rules::default()));
    let marks = given.chars().zip(left.chars());
    match marks.filter(|(before, after)| before != after).count() {
        0 => "sets no mark, or sets it on one of its own",
        1 => "sets another mark than its own",
        _ => "changes more than one field",
    }
}

fn exhibit(mishap: &Mishap, function: Function, example: Example) -> Option<Exhibit> {
    let position = example.position(Rules::default());
    let mut story = match function {
        Function::RandomV => return None,
        Function::CheckWin => "it was given this board".to_owned(),
        _ => {
            let sign = example.sign.unwrap_or(position.to_move());
            format!("it was given this board and the sign {sign}")
        }
    };
    if let Mishap::Leaves(left) = mishap {
        let left = left.to_uppercase();
        story += &format!(
            ", and left the rows [{}] [{}] [{}]",
            &left[..3],
            &left[3..6],
            &left[6..]
        );
    }
    Some(Exhibit::new(example, &story))
}
