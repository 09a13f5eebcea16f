//! The board on which the master tries moves and takes them back.
//!
//! For each player and window it keeps the *lack*: the number of marks that the player still needs
//! to fill the window. Threats, forks and the worth of a position all follow from the lacks, and a
//! move changes only those of the windows at its field. The *gaps* of a window are its free fields.

use crate::rules::{
    Field, FieldSet, MAX_WINDOWS, PairCounts, PerPlayer, Player, Rules, Window, Windows,
};

/// The number of marks that a player needs to fill a window, plus [`SPOILT`] for each mark that
/// keeps the player from winning there.
type LineLack = u8;

/// What a spoiling mark adds to a lack. It is more than any line is long, so it can be told from a
/// true lack, and subtracted again when the mark is taken back.
const SPOILT: LineLack = 16;

/// The highest lack for which the board can list the windows.
const MAX_LISTED_LACK: usize = 3;

/// What a window with at least one mark is worth, by its lack. The last entry serves for all
/// higher lacks.
const WORTH_BY_LACK: [i32; 6] = [0, 90, 36, 12, 3, 1];

/// How promising it is to add a mark to a window of one's own, by one's own lack.
const BUILDING_BY_LACK: [i32; 7] = [0, 0, 40, 34, 10, 2, 1];

/// How promising it is to spoil a window for the opponent, by the opponent's lack.
const SPOILING_BY_LACK: [i32; 7] = [0, 0, 44, 24, 6, 1, 1];

/// What a window is worth, for every value that a [`LineLack`] can have.
type WorthTable = [i32; 256];

/// A set of windows, with a bit for each.
type WindowSet<const WORDS: usize> = [u64; WORDS];

/// A position that is kept window by window. It has room for `WORDS` times 64 windows.
pub(super) struct SearchBoard<const WORDS: usize> {
    windows: Windows,
    worth_table: WorthTable,
    free: FieldSet,
    sides: PerPlayer<MasterSide<WORDS>>,
}

/// How one player stands in all windows.
#[derive(Clone)]
struct MasterSide<const WORDS: usize> {
    lacks: [LineLack; MAX_WINDOWS],
    totals: Totals<WORDS>,
}

/// What follows from the lacks of one player.
#[derive(Clone, Copy)]
struct Totals<const WORDS: usize> {
    /// The worth of all windows together.
    worth: i32,
    /// The windows that lack 1, 2 and 3 marks. Set 0 has no meaning: changes for all other lacks go
    /// there, which is faster than leaving them out.
    windows_by_lack: [WindowSet<WORDS>; MAX_LISTED_LACK + 1],
}

/// The totals of both players from before a move. Restoring them is faster than working them out.
pub(super) struct Snapshot<const WORDS: usize>(PerPlayer<Totals<WORDS>>);

impl<const WORDS: usize> MasterSide<WORDS> {
    /// Changes the lack of one window, and the totals with it.
    #[inline(always)]
    fn set_lack(&mut self, window: Window, lack: LineLack, worth_table: &WorthTable) {
        let old = usize::from(self.lacks[window]);
        let new = usize::from(lack);
        self.lacks[window] = lack;
        self.totals.worth += worth_table[new] - worth_table[old];
        self.totals.toggle(window, old);
        self.totals.toggle(window, new);
    }
}

impl<const WORDS: usize> Totals<WORDS> {
    const ZERO: Self = Self {
        worth: 0,
        windows_by_lack: [[0; WORDS]; MAX_LISTED_LACK + 1],
    };

    /// Takes `window` out of the set for `lack` if it is in there, and else puts it in.
    #[inline(always)]
    fn toggle(&mut self, window: Window, lack: usize) {
        let set = if lack <= MAX_LISTED_LACK { lack } else { 0 };
        self.windows_by_lack[set][window / 64] ^= 1 << (window % 64);
    }
}

impl<const WORDS: usize> SearchBoard<WORDS> {
    pub(super) fn new(rules: Rules, windows: Windows, marks: PerPlayer<FieldSet>) -> Self {
        let mut board = Self::empty(rules, windows);
        for player in Player::BOTH {
            for field in marks[player].iter() {
                board.take(player, field);
            }
        }
        board
    }

    fn empty(rules: Rules, windows: Windows) -> Self {
        let worth_table = std::array::from_fn(|lack| worth_of_window(rules, lack));
        // Spoilt windows count for nothing, so they agree with totals of zero.
        let mut side = MasterSide {
            lacks: [SPOILT; MAX_WINDOWS],
            totals: Totals::ZERO,
        };
        for window in 0..windows.count() {
            side.set_lack(window, rules.win() as LineLack, &worth_table);
        }
        Self {
            windows,
            worth_table,
            free: rules.board().all(),
            sides: PerPlayer {
                x: side.clone(),
                o: side,
            },
        }
    }

    pub(super) fn free(&self) -> FieldSet {
        self.free
    }

    /// What all windows together are worth to `player`.
    pub(super) fn worth(&self, player: Player) -> i32 {
        self.sides[player].totals.worth
    }

    /// Saves what [`take_back`](Self::take_back) needs to undo the next move.
    #[inline(always)]
    pub(super) fn snapshot(&self) -> Snapshot<WORDS> {
        Snapshot(PerPlayer {
            x: self.sides.x.totals,
            o: self.sides.o.totals,
        })
    }

    /// Puts a mark of `player` on the free `field`.
    pub(super) fn take(&mut self, player: Player, field: Field) {
        self.free.remove(field);
        let (own, opponent) = self.sides.own_and_opponent_mut(player);
        for &window in self.windows.through(field) {
            own.set_lack(window, own.lacks[window] - 1, &self.worth_table);
            opponent.set_lack(window, opponent.lacks[window] + SPOILT, &self.worth_table);
        }
        for &window in self.windows.flanked_by(field) {
            own.set_lack(window, own.lacks[window] + SPOILT, &self.worth_table);
        }
    }

    /// Undoes the last [`take`](Self::take), given the snapshot from just `before` it.
    pub(super) fn take_back(&mut self, player: Player, field: Field, before: &Snapshot<WORDS>) {
        self.free.insert(field);
        let (own, opponent) = self.sides.own_and_opponent_mut(player);
        for &window in self.windows.through(field) {
            own.lacks[window] += 1;
            opponent.lacks[window] -= SPOILT;
        }
        for &window in self.windows.flanked_by(field) {
            own.lacks[window] -= SPOILT;
        }
        self.sides.x.totals = before.0.x;
        self.sides.o.totals = before.0.o;
    }

    /// Shows `visit` the gaps of each window in which `player` lacks `lack` marks, which is 1 to 3.
    #[inline(always)]
    fn visit_gaps(&self, player: Player, lack: usize, mut visit: impl FnMut(FieldSet)) {
        let windows = self.sides[player].totals.windows_by_lack[lack];
        for (word, mut bits) in windows.into_iter().enumerate() {
            while bits != 0 {
                let window = 64 * word + bits.trailing_zeros() as usize;
                visit(self.windows.fields(window) & self.free);
                // This clears the lowest bit.
                bits &= bits - 1;
            }
        }
    }

    /// The gaps of all windows in which `player` lacks `lack` marks, which is 1 to 3.
    pub(super) fn gaps(&self, player: Player, lack: usize) -> FieldSet {
        let mut all = FieldSet::EMPTY;
        self.visit_gaps(player, lack, |gaps| all = all | gaps);
        all
    }

    /// The fields on which `player` would win at once.
    pub(super) fn threats(&self, player: Player) -> FieldSet {
        self.gaps(player, 1)
    }

    /// The fields on which `player` would make a threat.
    pub(super) fn threatening_moves(&self, player: Player) -> FieldSet {
        self.gaps(player, 2)
    }

    /// The gaps of the windows through `field` in which `player` lacks two marks.
    pub(super) fn threatening_moves_through(&self, player: Player, field: Field) -> FieldSet {
        let lacks = &self.sides[player].lacks;
        let mut fields = FieldSet::EMPTY;
        for &window in self.windows.through(field) {
            if lacks[window] == 2 {
                fields = fields | self.windows.fields(window);
            }
        }
        fields & self.free
    }

    /// The threats that a mark on `field` would give `player`.
    pub(super) fn threats_from(&self, player: Player, field: Field) -> FieldSet {
        self.threatening_moves_through(player, field) - field.into()
    }

    /// The fields on which `player` would make several threats at once.
    pub(super) fn forks(&self, player: Player) -> FieldSet {
        let mut counts = PairCounts::default();
        self.visit_gaps(player, 2, |pair| counts.add(pair));
        let is_fork = |&field: &Field| self.threats_from(player, field).has_several();
        counts.at_least_two.iter().filter(is_fork).collect()
    }

    /// A quick guess at how good a mark on `field` is, by what it builds for `player` and what it
    /// spoils for the opponent.
    pub(super) fn promise(&self, player: Player, field: Field) -> i32 {
        let own_lacks = &self.sides[player].lacks;
        let opponent_lacks = &self.sides[player.opponent()].lacks;
        let mut promise = 0;
        for &window in self.windows.through(field) {
            promise += promise_of_window(&BUILDING_BY_LACK, own_lacks[window]);
            promise += promise_of_window(&SPOILING_BY_LACK, opponent_lacks[window]);
        }
        promise
    }
}

/// What a window with this lack is worth. One that is empty or spoilt is worth nothing.
fn worth_of_window(rules: Rules, lack: usize) -> i32 {
    if lack >= rules.win() {
        return 0;
    }
    WORTH_BY_LACK[lack.min(WORTH_BY_LACK.len() - 1)]
}

/// Looks a lack up in a table of promises. Beyond its end a window gives 1, or 0 if it is spoilt.
#[inline(always)]
fn promise_of_window(by_lack: &[i32], lack: LineLack) -> i32 {
    let beyond_table = i32::from(lack < SPOILT);
    let listed = by_lack.get(usize::from(lack));
    listed.copied().unwrap_or(beyond_table)
}
