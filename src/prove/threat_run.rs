//! Looks for a *run of threats*: a win in which each move but the last makes a threat.
//!
//! The opponent has one block for each, so nothing else is searched, with exactly W too. The search
//! may miss a run, but what it finds is one.

use super::work::Work;
use super::zones::Zones;
use crate::rules::{BitSet, Field, Player, WindowBoard};

/// A win of the player to move.
#[derive(Clone, Copy)]
pub(super) struct Victory<const WORDS: usize> {
    pub(super) first_move: Field,
    pub(super) zones: Zones<WORDS>,
}

/// A run of threats for `player`, who is to move, with its first `zone_count` zones worked out. At
/// most `max_threats` are tried in all.
pub(super) fn find<const WORDS: usize>(
    board: &mut WindowBoard<'_, WORDS>,
    player: Player,
    max_threats: u32,
    zone_count: usize,
    work: &mut Work<'_>,
) -> Option<Victory<WORDS>> {
    if let Some(field) = board.threats(player).first() {
        return Some(Victory {
            first_move: field,
            zones: Zones::of(BitSet::of(field)),
        });
    }
    let mut search = ThreatRun {
        board,
        player,
        zone_count,
        threats_left: max_threats,
    };
    search.go_on(BitSet::FULL, work)
}

struct ThreatRun<'a, 'b, const WORDS: usize> {
    board: &'a mut WindowBoard<'b, WORDS>,
    player: Player,
    zone_count: usize,
    /// How many more threats may be tried.
    threats_left: u32,
}

impl<const WORDS: usize> ThreatRun<'_, '_, WORDS> {
    /// Goes on with a threat on one of the `promising` fields, or with a block that makes one.
    fn go_on(&mut self, promising: BitSet<WORDS>, work: &mut Work<'_>) -> Option<Victory<WORDS>> {
        let blocks = self.board.threats(self.player.opponent());
        if blocks.has_several() {
            return None;
        }
        let must_block = !blocks.is_empty();
        let attacks = self.board.attacks(self.player);
        let moves = attacks.forcing & if must_block { blocks } else { promising };

        for field in attacks.crossings & moves {
            if self.board.threats_from(self.player, field).has_several() {
                let undo = self.board.take(self.player, field);
                let victory = self.victory_by(field, Zones::of(BitSet::EMPTY));
                self.board.take_back(undo);
                return Some(victory);
            }
        }
        for field in moves {
            if self.threats_left == 0 {
                break;
            }
            // Only threats that build on this one follow it. Others are tried without it.
            let next = self.board.gaps_through(self.player, field, 3) - BitSet::of(field);
            if next.is_empty() {
                continue;
            }
            self.threats_left -= 1;
            work.count(1);
            let undo = self.board.take(self.player, field);
            let later = self.after_block(next, work);
            let victory = later.map(|later| self.victory_by(field, later.zones));
            self.board.take_back(undo);
            if victory.is_some() {
                return victory;
            }
        }
        None
    }

    fn after_block(&mut self, next: BitSet<WORDS>, work: &mut Work<'_>) -> Option<Victory<WORDS>> {
        let block = self.board.threats(self.player).first()?;
        let undo = self.board.take(self.player.opponent(), block);
        let victory = self.go_on(next, work);
        self.board.take_back(undo);
        victory
    }

    /// The win that begins with the move just made on `field`, and goes on within `later` zones.
    fn victory_by(&self, field: Field, later: Zones<WORDS>) -> Victory<WORDS> {
        let here = Zones::of_outlook(self.board, self.player.opponent(), self.zone_count);
        Victory {
            first_move: field,
            zones: Zones::of(BitSet::of(field)) | here | later,
        }
    }
}
