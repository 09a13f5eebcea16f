//! The board on which a search makes moves and takes them back.
//!
//! For each player and window it keeps the *lack*: the number of marks that the player still needs
//! there. A window is *live* for a player until it is spoilt, by the opponent's mark inside it or by
//! the player's own on a flank. Marks stay, so a spoilt window never comes back to life. The *gaps*
//! of a window are its free fields.
//!
//! A *threat* is a free field on which a player would win. A *fork* is a move that makes several
//! threats. Only a player's own marks can flank its windows. So the one way to answer a threat is to
//! take its field, with exactly W too.

use super::bit_set::BitSet;
use super::field::{Field, FieldSet};
use super::player::{PerPlayer, Player};
use super::windows::{MAX_WINDOWS, PerWindow, Window, Windows};

/// The number of marks that a player needs to fill a window, plus [`SPOILT`] for each mark that
/// spoils it.
type Lack = u8;

/// This is more than any line is long, so it can be told from a true lack and be subtracted again.
const SPOILT: Lack = 16;

/// The highest lack for which the board lists the windows.
pub(crate) const MAX_LISTED_LACK: usize = 4;

/// A number for each lack that a live window can have. A spoilt window gets 0.
pub(crate) struct ByLack([u32; 256]);

impl ByLack {
    /// Takes the `numbers` for the lacks from 0 up. The last serves for all higher ones.
    pub(crate) const fn new(numbers: &[u32]) -> Self {
        let mut table = [0; 256];
        let mut lack = 0;
        while lack < SPOILT as usize {
            table[lack] = if lack < numbers.len() {
                numbers[lack]
            } else {
                table[lack - 1]
            };
            lack += 1;
        }
        Self(table)
    }

    #[inline(always)]
    fn of(&self, lack: Lack) -> u32 {
        self.0[usize::from(lack)]
    }
}

/// A position that is kept window by window.
pub(crate) struct WindowBoard<'a, const WORDS: usize> {
    windows: &'a Windows<WORDS>,
    /// What a window adds to the [total](Self::total) of a player.
    weights: &'a ByLack,
    free: BitSet<WORDS>,
    sides: PerPlayer<Side>,
}

/// How one player stands in all windows.
#[derive(Clone)]
struct Side {
    lacks: PerWindow<Lack>,
    /// For each listed lack, the windows that have had it. Some have another one by now. The last
    /// list has no meaning: all higher lacks go there, which is faster than leaving them out.
    lists: [PerWindow<Window>; MAX_LISTED_LACK + 2],
    sums: Sums,
}

/// The part of a [`Side`] that is faster to restore than to work out.
#[derive(Clone, Copy, Default)]
struct Sums {
    list_lengths: [u16; MAX_LISTED_LACK + 2],
    total: u32,
}

/// What it takes to undo a move.
pub(crate) struct Undo {
    mover: Player,
    field: Field,
    sums: PerPlayer<Sums>,
}

/// The fields on which one player can attack at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attacks<const WORDS: usize> {
    /// The fields on which it would make a threat.
    pub(crate) forcing: BitSet<WORDS>,
    /// The fields on which it would make threats in several windows. They may all be one field.
    pub(crate) crossings: BitSet<WORDS>,
}

impl<'a, const WORDS: usize> WindowBoard<'a, WORDS> {
    pub(crate) fn new(
        windows: &'a Windows<WORDS>,
        weights: &'a ByLack,
        marks: PerPlayer<FieldSet>,
    ) -> Self {
        let rules = windows.rules();
        let side = Side {
            lacks: PerWindow([rules.win() as Lack; MAX_WINDOWS]),
            lists: std::array::from_fn(|_| PerWindow([0; MAX_WINDOWS])),
            sums: Sums::default(),
        };
        let mut board = Self {
            windows,
            weights,
            free: rules.board().all().into(),
            sides: PerPlayer {
                x: side.clone(),
                o: side,
            },
        };
        for player in Player::BOTH {
            for field in marks[player] {
                board.take(player, field);
            }
        }
        // Lists that are made afresh are free of all windows that these marks have changed since.
        for player in Player::BOTH {
            let side = &mut board.sides[player];
            side.sums = Sums::default();
            for window in 0..windows.count() {
                side.sums.total += weights.of(side.lacks[window]);
                side.list(window);
            }
        }
        board
    }

    pub(crate) fn windows(&self) -> &'a Windows<WORDS> {
        self.windows
    }

    #[inline(always)]
    pub(crate) fn free(&self) -> BitSet<WORDS> {
        self.free
    }

    /// The sum of the weights of the windows that are live for `player`.
    #[inline(always)]
    pub(crate) fn total(&self, player: Player) -> u32 {
        self.sides[player].sums.total
    }

    /// Puts a mark of `mover` on the free `field`.
    #[inline]
    pub(crate) fn take(&mut self, mover: Player, field: Field) -> Undo {
        let sums = PerPlayer {
            x: self.sides.x.sums,
            o: self.sides.o.sums,
        };
        self.free = self.free - BitSet::of(field);
        let (own, opponent) = self.sides.own_and_opponent_mut(mover);
        for &window in self.windows.through(field) {
            own.set_lack(window, own.lacks[window] - 1, self.weights);
            own.list(window);
            opponent.set_lack(window, opponent.lacks[window] + SPOILT, self.weights);
        }
        for &window in self.windows.flanked_by(field) {
            own.set_lack(window, own.lacks[window] + SPOILT, self.weights);
        }
        Undo { mover, field, sums }
    }

    /// Undoes the last move.
    #[inline]
    pub(crate) fn take_back(&mut self, undo: Undo) {
        let Undo { mover, field, sums } = undo;
        self.free = self.free | BitSet::of(field);
        self.sides.x.sums = sums.x;
        self.sides.o.sums = sums.o;
        let (own, opponent) = self.sides.own_and_opponent_mut(mover);
        for &window in self.windows.through(field) {
            own.lacks[window] += 1;
            opponent.lacks[window] -= SPOILT;
        }
        for &window in self.windows.flanked_by(field) {
            own.lacks[window] -= SPOILT;
        }
    }

    /// For each window that has had this listed `lack` for `player`: its fields if it still has,
    /// and else none.
    #[inline(always)]
    fn lacking(&self, player: Player, lack: usize) -> impl Iterator<Item = BitSet<WORDS>> {
        let side = &self.sides[player];
        let listed = &side.lists[lack].0[..usize::from(side.sums.list_lengths[lack])];
        listed.iter().map(move |&window| {
            let has_lack = usize::from(side.lacks[window]) == lack;
            self.windows.fields(window).only_if(has_lack)
        })
    }

    /// The gaps of all windows in which `player` lacks so many marks, up to [`MAX_LISTED_LACK`].
    #[inline(always)]
    pub(crate) fn gaps(&self, player: Player, lack: usize) -> BitSet<WORDS> {
        let windows = self.lacking(player, lack);
        windows.fold(BitSet::EMPTY, |all, fields| all | fields) & self.free
    }

    /// The fields on which `player` would win at once.
    #[inline(always)]
    pub(crate) fn threats(&self, player: Player) -> BitSet<WORDS> {
        self.gaps(player, 1)
    }

    #[inline(always)]
    pub(crate) fn attacks(&self, player: Player) -> Attacks<WORDS> {
        let mut once: BitSet<WORDS> = BitSet::EMPTY;
        let mut twice: BitSet<WORDS> = BitSet::EMPTY;
        for fields in self.lacking(player, 2) {
            twice = twice | (once & fields);
            once = once | fields;
        }
        Attacks {
            forcing: once & self.free,
            crossings: twice & self.free,
        }
    }

    /// The fields on which `player` would make several threats at once.
    #[inline]
    pub(crate) fn forks(&self, player: Player) -> BitSet<WORDS> {
        let is_fork = |&field: &Field| self.threats_from(player, field).has_several();
        self.attacks(player).crossings.filter(is_fork).collect()
    }

    /// The gaps of the windows through `field` in which `player` lacks so many marks.
    #[inline(always)]
    pub(crate) fn gaps_through(&self, player: Player, field: Field, lack: usize) -> BitSet<WORDS> {
        let lacks = &self.sides[player].lacks;
        let mut fields: BitSet<WORDS> = BitSet::EMPTY;
        for &window in self.windows.through(field) {
            let has_lack = usize::from(lacks[window]) == lack;
            fields = fields | self.windows.fields(window).only_if(has_lack);
        }
        fields & self.free
    }

    /// The new threats that a mark on `field` would give `player`. A field inside a window is not
    /// its flank, so the mark spoils none of them.
    #[inline]
    pub(crate) fn threats_from(&self, player: Player, field: Field) -> BitSet<WORDS> {
        self.gaps_through(player, field, 2) - BitSet::of(field)
    }

    /// The number of `by_lack` for the lack that `player` has in `window`.
    #[inline(always)]
    pub(crate) fn number_of(&self, player: Player, window: Window, by_lack: &ByLack) -> u32 {
        by_lack.of(self.sides[player].lacks[window])
    }

    /// Adds up the number for `player`'s lack in each window through `field`.
    #[inline(always)]
    pub(crate) fn sum_through(&self, player: Player, field: Field, by_lack: &ByLack) -> u32 {
        let number = |&window: &Window| self.number_of(player, window, by_lack);
        self.windows.through(field).iter().map(number).sum()
    }

    /// Whether `field` is neither part nor flank of a window that is live for either player.
    pub(crate) fn is_idle(&self, field: Field) -> bool {
        let is_dead = |&window: &Window| {
            self.sides.x.lacks[window] >= SPOILT && self.sides.o.lacks[window] >= SPOILT
        };
        self.windows.through(field).iter().all(is_dead)
            && self.windows.flanked_by(field).iter().all(is_dead)
    }
}

impl Side {
    #[inline(always)]
    fn set_lack(&mut self, window: Window, lack: Lack, weights: &ByLack) {
        let change = weights
            .of(lack)
            .wrapping_sub(weights.of(self.lacks[window]));
        self.sums.total = self.sums.total.wrapping_add(change);
        self.lacks[window] = lack;
    }

    /// Enters `window` in the list for its lack.
    #[inline(always)]
    fn list(&mut self, window: Window) {
        let list = usize::from(self.lacks[window]).min(MAX_LISTED_LACK + 1);
        let length = &mut self.sums.list_lengths[list];
        self.lists[list][*length] = window;
        *length += 1;
    }
}
