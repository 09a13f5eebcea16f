//! The marks on a board, and what follows from them.

use super::field::{Field, FieldSet, SmallSet};
use super::player::{Outcome, PerPlayer, Player};
use super::variant::Rules;

/// A position that legal play has reached: what a [`Bot`](crate::Bot) gets to see, and can try
/// moves on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    marks: PerPlayer<FieldSet>,
    free: FieldSet,
    /// Kept per player, since a move changes only the mover's.
    completions: PerPlayer<FieldSet>,
    to_move: Player,
    outcome: Option<Outcome>,
}

impl Position {
    /// The board before X's first move.
    pub fn empty(rules: Rules) -> Self {
        Self::unfinished(rules, PerPlayer::default(), Player::X)
    }

    /// For `marks` with which a game goes on.
    pub(crate) fn unfinished(rules: Rules, marks: PerPlayer<FieldSet>, to_move: Player) -> Self {
        let (free, completions) = (
            rules.board().all() - marks.x - marks.o,
            marks.map(|marks| rules.completions(marks)),
        );
        Self {
            rules,
            marks,
            free,
            completions,
            to_move,
            outcome: None,
        }
    }

    /// The rules of this game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.to_move
    }

    /// The fields that `player` has taken.
    pub fn marks(&self, player: Player) -> FieldSet {
        self.marks[player]
    }

    /// The fields that nobody has taken.
    pub fn free(&self) -> FieldSet {
        self.free
    }

    /// The free fields on which `player` would win at once.
    #[inline]
    pub fn winning_fields(&self, player: Player) -> FieldSet {
        self.completions[player] & self.free()
    }

    /// How the game has ended; `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The position after the player to move takes `field`; `None` if that is not free or the
    /// game is over.
    #[must_use]
    pub fn play(&self, field: Field) -> Option<Self> {
        (self.outcome.is_none() && self.free().contains(field)).then(|| self.after(field))
    }

    /// Shows `visit` each pair of free fields that would together give `player` a winning run.
    #[inline]
    pub(crate) fn winning_pairs(&self, player: Player, visit: impl FnMut(FieldSet)) {
        self.rules
            .winning_pairs(self.marks[player], self.free, visit);
    }

    /// X's fields and the taken ones after the player to move takes `field`, on a board up to 4x4.
    #[inline]
    pub(crate) fn small_after(&self, field: Field) -> (SmallSet, SmallSet) {
        let (x, field): (SmallSet, SmallSet) = (self.marks.x.small(), 1 << field.index());
        (
            x | self.to_move.choose(field, 0),
            x | self.marks.o.small() | field,
        )
    }

    pub(crate) fn owner(&self, field: Field) -> Option<Player> {
        [Player::X, Player::O]
            .into_iter()
            .find(|&player| self.marks(player).contains(field))
    }

    /// How the game ends if the player to move takes the free `field`.
    #[inline]
    pub(crate) fn outcome_after(&self, field: Field) -> Option<Outcome> {
        let wins = self.completions[self.to_move].contains(field);
        let draw = (self.free() == field.into()).then_some(Outcome::Draw);
        std::hint::select_unpredictable(wins, Some(self.to_move.victory()), draw)
    }

    /// The position after the player to move takes the free `field`.
    pub(crate) fn after(mut self, field: Field) -> Self {
        self.take(field);
        self
    }

    /// The same, in place.
    #[inline(always)]
    pub(crate) fn take(&mut self, field: Field) {
        debug_assert!(self.outcome.is_none() && self.free.contains(field));
        let (mover, marks) = (self.to_move, self.marks[self.to_move] | field.into());
        self.outcome = self.outcome_after(field);
        (self.marks[mover], self.free) = (marks, self.free - field.into());
        self.completions[mover] = self.rules.completions(marks);
        self.to_move = mover.opponent();
    }

    /// The fields of the winning runs through the mark on `field`.
    pub(crate) fn winning_line(&self, field: Field) -> FieldSet {
        self.runs(field)
            .filter(|run| self.rules.run_wins(run.len()))
            .flat_map(FieldSet::iter)
            .collect()
    }

    /// The length of the longest run through the mark on `field`.
    pub(crate) fn longest_run(&self, field: Field) -> usize {
        self.runs(field).map(FieldSet::len).max().unwrap_or(0)
    }

    fn runs(&self, field: Field) -> impl Iterator<Item = FieldSet> {
        self.owner(field)
            .into_iter()
            .flat_map(move |owner| self.rules.runs_through(self.marks(owner), field))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::referee::{Referee, random_fields};

    #[derive(Default)]
    struct Census {
        by_outcome: [u32; 3],
        won_at_ply: [u32; 10],
        positions: HashSet<[u128; 2]>,
    }

    fn enumerate(position: Position, ply: usize, census: &mut Census) {
        census
            .positions
            .insert([position.marks.x.0, position.marks.o.0]);
        match position.outcome() {
            Some(outcome) => {
                census.by_outcome[outcome as usize] += 1;
                census.won_at_ply[ply] += u32::from(outcome != Outcome::Draw);
            }
            None => position
                .free()
                .iter()
                .for_each(|field| enumerate(position.after(field), ply + 1, census)),
        }
    }

    /// The counts are those of OEIS A061526 to A061529.
    #[test]
    fn all_games_of_the_small_boards_match_the_published_counts() {
        let mut census = Census::default();
        enumerate(Position::empty(Rules::default()), 0, &mut census);
        assert_eq!(census.by_outcome, [77_904, 46_080, 131_184]);
        assert_eq!(
            census.won_at_ply[5..],
            [1_440, 5_328, 47_952, 72_576, 81_792]
        );
        assert_eq!(census.positions.len(), 5_478);

        let mut census = Census::default();
        enumerate(Position::empty(Rules::new(2, 2).unwrap()), 0, &mut census);
        assert_eq!(census.by_outcome, [0, 0, 24]);
    }

    #[test]
    fn the_bit_board_agrees_with_a_naive_referee_on_every_board() {
        for (rules, seed) in Rules::all().flat_map(|rules| (0..24).map(move |seed| (rules, seed))) {
            let (mut position, mut referee) = (Position::empty(rules), Referee::new(rules));
            let mut order = random_fields(rules, seed);
            while position.outcome().is_none() {
                for player in [Player::X, Player::O] {
                    assert_eq!(
                        position.winning_fields(player).indices(),
                        referee.winning_fields(player),
                        "{rules}"
                    );
                }
                // Putting off the win crowds the board, so that overlong runs come up.
                let winning = position.winning_fields(position.to_move());
                let quiet = order
                    .iter()
                    .position(|&field| seed % 2 == 0 || !winning.contains(field));
                let field = order.remove(quiet.unwrap_or(0));
                position = position.after(field);
                assert_eq!(position.outcome(), referee.play(field.index()), "{rules}");
                let won = position.outcome().and_then(Outcome::winner).is_some();
                assert_eq!(position.winning_line(field).len() >= rules.win(), won);
            }
        }
    }
}
