//! Decides a position of the real game without a search, or else narrows down its moves.
//!
//! A *threat* is a free field on which a player would win. A *fork* is a move that makes several
//! threats. Only a player's own marks can flank its windows. So the one way to answer a threat is to
//! take its field, with exactly W too.

use super::board::ProofBoard;
use super::set::Set;
use crate::rules::{Field, Player};

/// What a look at the threats says about the player to move.
pub(super) enum Outlook<const WORDS: usize> {
    /// It wins by this move.
    Wins(Field),
    Loses,
    /// The board is full.
    Draws,
    /// Every move but these loses.
    Open(Set<WORDS>),
}

impl<const WORDS: usize> ProofBoard<'_, WORDS> {
    /// Looks at a position in which nobody has won yet.
    #[inline]
    pub(super) fn outlook(&self, mover: Player) -> Outlook<WORDS> {
        let own = self.attacks(mover);
        if let Some(field) = own.threats.first() {
            return Outlook::Wins(field);
        }
        if self.free.is_empty() {
            return Outlook::Draws;
        }
        // The mover cannot win at once, so any threat that it leaves open is taken.
        let opponents = self.attacks(mover.opponent());
        if opponents.threats.has_several() {
            return Outlook::Loses;
        }
        let must_block = !opponents.threats.is_empty();
        let mut moves = if must_block {
            opponents.threats
        } else {
            self.free
        };

        // After any of these moves the opponent has no threat. So it can block one threat of a
        // fork, and loses to another before a threat of its own could count.
        for field in own.crossings & moves {
            if self.threats_from(mover, field).has_several() {
                return Outlook::Wins(field);
            }
        }
        if must_block {
            return Outlook::Open(moves);
        }

        // By the same rule the mover loses if it leaves the opponent a fork, unless it makes a
        // threat first.
        for field in opponents.crossings {
            moves = moves & (own.forcing | self.ways_to_stop(mover.opponent(), field));
        }
        if moves.is_empty() {
            return Outlook::Loses;
        }
        Outlook::Open(moves)
    }

    /// The fields on which a mark keeps `player` from making a fork on `field`.
    #[inline(always)]
    fn ways_to_stop(&self, player: Player, field: Field) -> Set<WORDS> {
        let threats = self.threats_from(player, field);
        match threats.len() {
            0 | 1 => self.free,
            2 => threats | Set::of(field),
            // With one of three threats taken, two would still be left.
            _ => Set::of(field),
        }
    }
}
