//! Decides a position of the real game without a search, or else narrows down its moves.

use crate::rules::{BitSet, Field, Player, WindowBoard};

/// What a look at the threats says about the player to move.
pub(super) enum Outlook<const WORDS: usize> {
    /// It wins by this move.
    Wins(Field),
    Loses,
    /// The board is full.
    Draws,
    /// Every move but these loses.
    Open(BitSet<WORDS>),
}

/// Looks at a position in which nobody has won yet.
#[inline]
pub(super) fn outlook<const WORDS: usize>(
    board: &WindowBoard<'_, WORDS>,
    mover: Player,
) -> Outlook<WORDS> {
    if let Some(field) = board.threats(mover).first() {
        return Outlook::Wins(field);
    }
    if board.free().is_empty() {
        return Outlook::Draws;
    }
    // The mover cannot win at once, so any threat that it leaves open is taken.
    let opponent = mover.opponent();
    let threats = board.threats(opponent);
    if threats.has_several() {
        return Outlook::Loses;
    }
    let must_block = !threats.is_empty();
    let mut moves = if must_block { threats } else { board.free() };

    // After any of these moves the opponent has no threat. So it can block one threat of a
    // fork, and loses to another before a threat of its own could count.
    let own = board.attacks(mover);
    for field in own.crossings & moves {
        if board.threats_from(mover, field).has_several() {
            return Outlook::Wins(field);
        }
    }
    if must_block {
        return Outlook::Open(moves);
    }

    // By the same rule the mover loses if it leaves the opponent a fork, unless it makes a
    // threat first.
    for field in board.attacks(opponent).crossings {
        let threats = board.threats_from(opponent, field);
        if threats.has_several() {
            moves = moves & (own.forcing | threats.spoilers_of(field));
        }
    }
    if moves.is_empty() {
        return Outlook::Loses;
    }
    Outlook::Open(moves)
}
