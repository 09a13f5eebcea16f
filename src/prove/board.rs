//! The real game: a board on which a search makes moves and takes them back.
//!
//! For each player and window it keeps the *lack*: the number of marks that the player still needs
//! there. A window is *live* for a player until it is spoilt, by the opponent's mark inside it or by
//! the player's own on a flank. Marks stay, so a spoilt window never comes back to life.

use super::layout::BitLayout;
use super::needs::{Need, weight_of};
use super::set::Set;
use super::table::Key;
use crate::rules::{Field, PerPlayer, Player, Position, Window};

/// The number of marks that a player needs to fill a window, plus [`SPOILT`] for each mark that
/// spoils it.
type Lack = u16;

/// This is more than any line is long, so it can be told from a true lack and be subtracted again.
const SPOILT: Lack = 16;

/// A number for each lack, and in the last place one for all spoilt windows.
pub(super) type ByLack = [u32; SPOILT as usize + 1];

pub(super) struct ProofBoard<'a, const WORDS: usize> {
    pub(super) layout: &'a BitLayout<WORDS>,
    pub(super) free: Set<WORDS>,
    /// Stands for the marks.
    pub(super) key: Key,
    sides: PerPlayer<Side>,
}

/// How one player stands in all windows.
#[derive(Clone)]
struct Side {
    lacks: Vec<Lack>,
    /// Every window whose lack has come down to 2 or less. Some have been spoilt since.
    nearly_full: Vec<Window>,
    /// The sum of the weights of its live windows.
    potential: u32,
}

/// What it takes to undo a move.
pub(super) struct Undo {
    mover: Player,
    field: Field,
    nearly_full_count: usize,
    potentials: PerPlayer<u32>,
}

/// The fields on which one player can attack at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Attacks<const WORDS: usize> {
    /// The fields on which it would win.
    pub(super) threats: Set<WORDS>,
    /// The fields on which it would make a threat.
    pub(super) forcing: Set<WORDS>,
    /// The fields on which it would make threats in several windows. They may all be one field.
    pub(super) crossings: Set<WORDS>,
}

impl<'a, const WORDS: usize> ProofBoard<'a, WORDS> {
    pub(super) fn new(layout: &'a BitLayout<WORDS>, position: &Position) -> Self {
        let count = layout.fields.len();
        let lack = layout.rules.win() as Lack;
        let side = Side {
            lacks: vec![lack; count],
            nearly_full: (0..count).filter(|_| lack <= 2).collect(),
            potential: count as u32 * weight_of(lack),
        };
        let mut board = Self {
            layout,
            free: layout.rules.board().all().into(),
            key: 0,
            sides: PerPlayer {
                x: side.clone(),
                o: side,
            },
        };
        for player in Player::BOTH {
            for field in position.marks(player).iter() {
                board.take(player, field);
            }
        }
        board
    }

    /// The key of the position after `mover` takes `field`.
    #[inline(always)]
    pub(super) fn key_after(&self, mover: Player, field: Field) -> Key {
        self.key ^ self.layout.mark_keys[mover][field.index()]
    }

    /// Puts a mark of `mover` on the free `field`.
    #[inline]
    pub(super) fn take(&mut self, mover: Player, field: Field) -> Undo {
        let undo = Undo {
            mover,
            field,
            nearly_full_count: self.sides[mover].nearly_full.len(),
            potentials: PerPlayer {
                x: self.sides.x.potential,
                o: self.sides.o.potential,
            },
        };
        self.key = self.key_after(mover, field);
        self.free = self.free - Set::of(field);
        let (own, opponent) = self.sides.own_and_opponent_mut(mover);
        for &window in self.layout.windows.through(field) {
            own.fill(window);
            opponent.spoil(window);
        }
        for &window in self.layout.windows.flanked_by(field) {
            own.spoil(window);
        }
        undo
    }

    /// Undoes the last move.
    #[inline]
    pub(super) fn take_back(&mut self, undo: Undo) {
        let Undo { mover, field, .. } = undo;
        self.key ^= self.layout.mark_keys[mover][field.index()];
        self.free = self.free | Set::of(field);
        self.sides.x.potential = undo.potentials.x;
        self.sides.o.potential = undo.potentials.o;
        let (own, opponent) = self.sides.own_and_opponent_mut(mover);
        own.nearly_full.truncate(undo.nearly_full_count);
        for &window in self.layout.windows.through(field) {
            own.lacks[window] += 1;
            opponent.lacks[window] -= SPOILT;
        }
        for &window in self.layout.windows.flanked_by(field) {
            own.lacks[window] -= SPOILT;
        }
    }

    /// The sum of the weights of the windows that are live for `player`.
    pub(super) fn potential(&self, player: Player) -> u32 {
        self.sides[player].potential
    }

    #[inline]
    pub(super) fn attacks(&self, player: Player) -> Attacks<WORDS> {
        let side = &self.sides[player];
        let mut attacks = Attacks::default();
        for &window in &side.nearly_full {
            let gaps = self.layout.fields[window] & self.free;
            let pair = gaps.only_if(side.lacks[window] == 2);
            attacks.threats = attacks.threats | gaps.only_if(side.lacks[window] == 1);
            attacks.crossings = attacks.crossings | (attacks.forcing & pair);
            attacks.forcing = attacks.forcing | pair;
        }
        attacks
    }

    /// The new threats that a mark on `field` would give `player`. A field inside a window is not
    /// its flank, so the mark spoils none of them.
    #[inline]
    pub(super) fn threats_from(&self, player: Player, field: Field) -> Set<WORDS> {
        let lacks = &self.sides[player].lacks;
        let mut fields: Set<WORDS> = Set::EMPTY;
        for &window in self.layout.windows.through(field) {
            fields = fields | self.layout.fields[window].only_if(lacks[window] == 2);
        }
        (fields & self.free) - Set::of(field)
    }

    /// Adds up the number for `player`'s lack in each window through `field`.
    #[inline(always)]
    pub(super) fn sum_through(&self, player: Player, field: Field, by_lack: &ByLack) -> u32 {
        let lacks = &self.sides[player].lacks;
        let number = |&window: &Window| by_lack[usize::from(lacks[window].min(SPOILT))];
        self.layout.windows.through(field).iter().map(number).sum()
    }

    /// Whether `field` is neither part nor flank of a window that is live for either player.
    pub(super) fn is_idle(&self, field: Field) -> bool {
        let windows = &self.layout.windows;
        let is_dead = |&window: &Window| {
            self.sides.x.lacks[window] >= SPOILT && self.sides.o.lacks[window] >= SPOILT
        };
        windows.through(field).iter().all(is_dead) && windows.flanked_by(field).iter().all(is_dead)
    }

    /// What `player` still needs of each of its live windows.
    pub(super) fn needs(&self, player: Player) -> impl Iterator<Item = Need<WORDS>> {
        let lacks = self.sides[player].lacks.iter().enumerate();
        let live = lacks.filter(|&(_, &lack)| lack < SPOILT);
        live.map(|(window, &lack)| Need {
            fields: self.layout.fields[window] & self.free,
            window: window as u16,
            weight: weight_of(lack),
        })
    }
}

impl Side {
    /// Notes a mark of its own inside `window`.
    #[inline(always)]
    fn fill(&mut self, window: Window) {
        let lack = &mut self.lacks[window];
        // The mark doubles the weight.
        self.potential += weight_of(*lack);
        *lack -= 1;
        if *lack == 2 {
            self.nearly_full.push(window);
        }
    }

    #[inline(always)]
    fn spoil(&mut self, window: Window) {
        let lack = &mut self.lacks[window];
        self.potential -= weight_of(*lack);
        *lack += SPOILT;
    }
}
