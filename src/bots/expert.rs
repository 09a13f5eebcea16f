//! The bot that looks four moves ahead.
//!
//! It does not search. Within four moves only threats and forks can decide a game, so it reasons
//! about those. `rules::window_board` explains the words.

use crate::rules::{BitSet, Field, FieldSet, PairCounts, Player, Position};

/// Of the hard bot's candidates, keeps those with the best minimax value over four moves. So it
/// wins, else blocks, else makes a fork, else avoids every move that lets the opponent make one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expert;

impl Expert {
    #[inline]
    pub(super) fn choose(&self, position: &Position) -> FieldSet {
        let mover = position.to_move();
        let opponent = mover.opponent();

        let wins = position.winning_fields(mover);
        let blocks = position.winning_fields(opponent);
        let urgent = wins.or(blocks);
        if !urgent.is_empty() {
            return urgent;
        }

        let counts = position.pair_counts();
        let own = ForkAttacks::of(position, mover, &counts[mover]);
        if !own.forks.is_empty() {
            return own.forks;
        }

        let opponent_forks = ForkAttacks::of(position, opponent, &counts[opponent]).forks;
        if opponent_forks.is_empty() {
            return position.free();
        }

        let quiet_moves = position.free() - own.threatening;
        let safe = safe_quiet_moves(position, quiet_moves, opponent_forks)
            | safe_threatening_moves(position, own.threatening, opponent_forks);
        // If every move loses, they are all equally good.
        safe.or(position.free())
    }
}

/// The moves with which one player can attack.
struct ForkAttacks {
    /// The fields on which a mark makes at least one threat.
    threatening: FieldSet,
    /// The fields on which a mark makes several threats.
    forks: FieldSet,
}

impl ForkAttacks {
    #[inline(always)]
    fn of(position: &Position, player: Player, counts: &PairCounts) -> Self {
        // The same pair is counted twice if it completes two overlapping runs on one line. Together
        // those are longer than a winning line, so this happens only where longer runs win too.
        let forks = if position.rules().at_least() {
            let is_fork =
                |&field: &Field| position.winning_fields_with(player, field).has_several();
            counts.at_least_two.iter().filter(is_fork).collect()
        } else {
            counts.at_least_two
        };
        Self {
            threatening: counts.at_least_one,
            forks,
        }
    }
}

/// Those of `moves`, which make no threat, that allow no fork. The opponent is free to choose its
/// reply, so such a move must spoil every one of its forks.
fn safe_quiet_moves(position: &Position, moves: FieldSet, opponent_forks: FieldSet) -> FieldSet {
    let mut safe = moves;
    for fork in opponent_forks.iter() {
        safe = safe & spoilers(position, fork);
    }
    safe
}

/// Those of `moves`, which each make a threat, that allow no fork. The opponent has to block the
/// threat, so only a fork on that very field is a danger.
fn safe_threatening_moves(
    position: &Position,
    moves: FieldSet,
    opponent_forks: FieldSet,
) -> FieldSet {
    let is_safe = |&field: &Field| {
        let forced_reply = position.winning_fields_with(position.to_move(), field);
        let forking_reply = forced_reply & opponent_forks;
        forking_reply
            .iter()
            .all(|fork| spoilers(position, fork).contains(field))
    };
    moves.iter().filter(is_safe).collect()
}

/// The fields on which the player to move can spoil the opponent's `fork`.
fn spoilers(position: &Position, fork: Field) -> FieldSet {
    let opponent = position.to_move().opponent();
    let threats: BitSet<4> = position.winning_fields_with(opponent, fork).into();
    threats.spoilers_of(fork).into()
}
