//! Finds a pair of marks that a bot answers as if it were a threat.
//!
//! A program for 3x3 often lists its 24 threats one by one. With a wrong index in one of them, two
//! marks that make no line always draw the same move.

use std::collections::BTreeMap;

use super::board_counts::{BoardCounts, Choices};
use super::fault::Example;
use crate::rules::{Field, FieldSet, Player, Rules};

/// The triggers that 3x3 has: 36 pairs of marks, 7 other fields, and 2 holders.
pub(super) const TRIGGER_COUNT: f64 = 36.0 * 7.0 * 2.0;

/// Who has a pair of marks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Holder {
    Mover,
    Opponent,
}

/// Two marks of one player, and a free field that they may draw a move to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trigger {
    pub(super) holder: Holder,
    pub(super) marks: [Field; 2],
    pub(super) field: Field,
}

/// A trigger that has drawn the move every time.
pub(super) struct FalseThreat<'a> {
    pub(super) trigger: Trigger,
    pub(super) choices: u64,
    /// The logarithm of how unlikely that is for a bot that picks uniformly.
    pub(super) log_ratio: f64,
    pub(super) example: &'a Example,
}

/// The false threat that is least likely to be one by chance. Other boards than 3x3 have none.
pub(super) fn likeliest(boards: &BoardCounts, rules: Rules) -> Option<FalseThreat<'_>> {
    if !rules.is_classic() {
        return None;
    }
    let mut boards_by_trigger: BTreeMap<Trigger, Vec<&Choices>> = BTreeMap::new();
    for choices in boards.all() {
        for trigger in triggers(&choices.favourite, rules) {
            boards_by_trigger.entry(trigger).or_default().push(choices);
        }
    }
    boards_by_trigger
        .into_iter()
        .filter_map(|(trigger, boards)| false_threat(trigger, &boards))
        .max_by(|one, other| one.log_ratio.total_cmp(&other.log_ratio))
}

/// Sums up the `boards` that have a trigger, unless another field was ever played on one of them.
fn false_threat<'a>(trigger: Trigger, boards: &[&'a Choices]) -> Option<FalseThreat<'a>> {
    let always_follows = |choices: &&Choices| {
        choices.most == choices.total() && choices.favourite.played.field() == Some(trigger.field)
    };
    if !boards.iter().all(always_follows) {
        return None;
    }
    let log_ratio = |choices: &&Choices| {
        let candidates = choices.favourite.expected.len() as f64;
        choices.most as f64 * candidates.ln()
    };
    let examples = boards.iter().map(|choices| &choices.favourite);
    Some(FalseThreat {
        trigger,
        choices: boards.iter().map(|choices| choices.most).sum(),
        log_ratio: boards.iter().map(log_ratio).sum(),
        example: examples.min_by_key(|example| (example.moves.len(), example.line))?,
    })
}

/// All triggers on the board of an example.
fn triggers(example: &Example, rules: Rules) -> Vec<Trigger> {
    let position = example.position(rules);
    let mut triggers = Vec::new();
    for player in Player::BOTH {
        let holder = if player == position.to_move() {
            Holder::Mover
        } else {
            Holder::Opponent
        };
        for marks in pairs(position.marks(player)) {
            let with_field = |field| Trigger {
                holder,
                marks,
                field,
            };
            triggers.extend(example.expected.iter().map(with_field));
        }
    }
    triggers
}

fn pairs(fields: FieldSet) -> impl Iterator<Item = [Field; 2]> {
    fields.iter().flat_map(move |lower| {
        let higher_fields = fields.iter().filter(move |&field| field > lower);
        higher_fields.map(move |higher| [lower, higher])
    })
}
