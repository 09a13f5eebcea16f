//! A position: the marks on a board, whose turn it is, and whether the game has ended.

use std::fmt::{self, Write};
use std::hint::select_unpredictable;

use super::field::{Field, FieldSet, SmallSet};
use super::player::{Outcome, PerPlayer, Player};
use super::position_index::SmallPosition;
use super::threats::PairCounts;
use super::variant::Rules;

/// A position that legal play has reached: what a [`Bot`](crate::Bot) gets to see, and can try
/// moves on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    marks: PerPlayer<FieldSet>,
    free: FieldSet,
    /// The free fields on which each player would win at once.
    winning: PerPlayer<FieldSet>,
    to_move: Player,
    outcome: Option<Outcome>,
}

impl Position {
    /// The board before X's first move.
    pub fn empty(rules: Rules) -> Self {
        Self::unfinished(rules, PerPlayer::default(), Player::X)
    }

    /// The position with these `marks`. The caller must know that they do not end the game.
    pub(crate) fn unfinished(rules: Rules, marks: PerPlayer<FieldSet>, to_move: Player) -> Self {
        let free = rules.board().all() - marks.x - marks.o;
        Self {
            rules,
            marks,
            free,
            winning: marks.map(|own_marks| rules.completions(own_marks, free)),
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

    /// The fields that each player has taken.
    pub(crate) fn all_marks(&self) -> PerPlayer<FieldSet> {
        self.marks
    }

    /// The fields that nobody has taken.
    pub fn free(&self) -> FieldSet {
        self.free
    }

    /// The free fields on which `player` would win at once.
    #[inline]
    pub fn winning_fields(&self, player: Player) -> FieldSet {
        self.winning[player]
    }

    /// How the game has ended; `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The position after the player to move takes `field`; `None` if that is not free or the
    /// game is over.
    #[must_use]
    pub fn play(&self, field: Field) -> Option<Self> {
        if !self.is_legal(field) {
            return None;
        }
        Some(self.after(field))
    }

    fn is_legal(&self, field: Field) -> bool {
        self.outcome.is_none() && self.free.contains(field)
    }

    /// The same marks with the other player to move. No legal game has this position.
    pub(crate) fn after_pass(self) -> Self {
        Self {
            to_move: self.to_move.opponent(),
            ..self
        }
    }

    /// The position after the player to move takes `field`, which must be a legal move.
    pub(crate) fn after(mut self, field: Field) -> Self {
        self.take(field);
        self
    }

    /// Does what [`after`](Self::after) does, and faster, on a board of at most `ROOM` fields.
    #[inline(always)]
    pub(crate) fn after_within<const ROOM: usize>(&self, field: Field) -> Self {
        let mut next = self.copy_within::<ROOM>();
        next.take_within::<ROOM>(field);
        next
    }

    /// A copy of this position on a board of at most `ROOM` fields, which reads only their bits.
    #[inline(always)]
    pub(crate) fn copy_within<const ROOM: usize>(&self) -> Self {
        Self {
            marks: self.marks.map(FieldSet::within::<ROOM>),
            free: self.free.within::<ROOM>(),
            winning: self.winning.map(FieldSet::within::<ROOM>),
            ..*self
        }
    }

    /// Lets the player to move take `field`, which must be a legal move.
    #[inline(always)]
    pub(crate) fn take(&mut self, field: Field) {
        self.take_within::<{ FieldSet::ROOM }>(field);
    }

    /// Does what [`take`](Self::take) does, and faster, on a board of at most `ROOM` fields.
    #[inline(always)]
    pub(crate) fn take_within<const ROOM: usize>(&mut self, field: Field) {
        #[cfg(test)]
        assert!(self.is_legal(field));
        let mover = self.to_move;
        let opponent = mover.opponent();
        // The remainder changes nothing, but spares the shift through all of the set.
        let taken = FieldSet::of_number(field.index() % ROOM.next_power_of_two());
        let marks = (self.marks[mover] | taken).within::<ROOM>();
        let free = (self.free - taken).within::<ROOM>();
        let wins = !(self.winning[mover] & taken).within::<ROOM>().is_empty();

        self.outcome = end_of_game(mover, wins, free);
        self.marks[mover] = marks;
        self.free = free;
        self.winning[opponent] = self.winning[opponent].within::<ROOM>() & free;
        self.winning[mover] = self.rules.completions(marks, free).within::<ROOM>();
        self.to_move = opponent;
    }

    /// How the game ends if the player to move takes the free `field`; `None` if it goes on.
    #[inline]
    pub(crate) fn outcome_after(&self, field: Field) -> Option<Outcome> {
        let wins = self.winning[self.to_move].contains(field);
        end_of_game(self.to_move, wins, self.free - field.into())
    }

    /// The marks after the player to move takes the free `field`, on a small board. This is
    /// much cheaper than [`after`](Self::after), and enough to look the new position up.
    #[inline]
    pub(crate) fn small_after(&self, field: Field) -> SmallPosition {
        let x = self.marks.x.to_small();
        let o = self.marks.o.to_small();
        let new_mark: SmallSet = 1 << field.index();
        SmallPosition {
            taken: x | o | new_mark,
            x: x | self.to_move.choose(new_mark, 0),
        }
    }

    /// Counts the pairs of free fields that would together give each player a winning run. A pair
    /// that would complete several runs is counted once for each.
    #[inline]
    pub(crate) fn pair_counts(&self) -> PerPlayer<PairCounts> {
        self.rules.pair_counts(self.marks, self.free)
    }

    /// The free fields on which `player` would win at once if it had `field` too.
    #[inline]
    pub(crate) fn winning_fields_with(&self, player: Player, field: Field) -> FieldSet {
        let marks = self.marks[player] | field.into();
        self.rules.completions(marks, self.free - field.into())
    }

    /// The player who has taken `field`.
    pub(crate) fn owner(&self, field: Field) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.marks[player].contains(field))
    }

    /// The fields of the winning runs through the mark on `field`.
    #[cfg(feature = "cli")]
    pub(crate) fn winning_line(&self, field: Field) -> FieldSet {
        self.runs_through(field)
            .into_iter()
            .filter(|run| self.rules.run_wins(run.len()))
            .flat_map(FieldSet::iter)
            .collect()
    }

    /// The length of the longest run through the mark on `field`, or 0 if the field is free.
    #[cfg(feature = "cli")]
    pub(crate) fn longest_run(&self, field: Field) -> usize {
        let lengths = self.runs_through(field).into_iter().map(FieldSet::len);
        lengths.max().unwrap_or(0)
    }

    /// The run through the mark on `field` in each direction. Those of a free field are empty.
    #[cfg(feature = "cli")]
    fn runs_through(&self, field: Field) -> [FieldSet; 4] {
        match self.owner(field) {
            Some(owner) => self.rules.runs_through(self.marks[owner], field),
            None => [FieldSet::EMPTY; 4],
        }
    }
}

/// How a game has ended after a move that `wins` or not, and leaves these fields `free`.
#[inline(always)]
fn end_of_game(mover: Player, wins: bool, free: FieldSet) -> Option<Outcome> {
    let without_a_win = free.is_empty().then_some(Outcome::Draw);
    select_unpredictable(wins, Some(mover.victory()), without_a_win)
}

/// The board with a line for each row, and `X`, `O` or `.` for each field.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.rules.board();
        for field in board.fields() {
            let (row, column) = board.row_and_column(field);
            if row > 0 && column == 0 {
                formatter.write_char('\n')?;
            }
            formatter.write_char(self.owner(field).map_or('.', Player::symbol))?;
        }
        Ok(())
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::test_referee::{Referee, random_fields};

    /// Counts of all the games that can be played on a board up to 3x3.
    #[derive(Default)]
    struct GameCounts {
        wins: u32,
        draws: u32,
        losses: u32,
        /// The games that either player has won, by their number of moves.
        won_by_length: [u32; 10],
        /// The marks of X and of O in each position that came up.
        positions: HashSet<(FieldSet, FieldSet)>,
    }

    impl GameCounts {
        fn of(rules: Rules) -> Self {
            let mut counts = Self::default();
            counts.add_games_from(Position::empty(rules), 0);
            counts
        }

        fn add_games_from(&mut self, position: Position, moves_made: usize) {
            self.positions.insert((position.marks.x, position.marks.o));
            let Some(outcome) = position.outcome() else {
                for field in position.free().iter() {
                    self.add_games_from(position.after(field), moves_made + 1);
                }
                return;
            };
            match outcome {
                Outcome::Win => self.wins += 1,
                Outcome::Draw => self.draws += 1,
                Outcome::Loss => self.losses += 1,
            }
            if outcome != Outcome::Draw {
                self.won_by_length[moves_made] += 1;
            }
        }
    }

    /// The counts are those of OEIS A061526 to A061529.
    #[test]
    fn all_games_of_the_small_boards_match_the_published_counts() {
        let classic = GameCounts::of(Rules::default());
        assert_eq!(classic.wins, 131_184);
        assert_eq!(classic.draws, 46_080);
        assert_eq!(classic.losses, 77_904);
        assert_eq!(
            classic.won_by_length[5..],
            [1_440, 5_328, 47_952, 72_576, 81_792]
        );
        assert_eq!(classic.positions.len(), 5_478);

        let two_by_two = GameCounts::of(Rules::new(2, 2).unwrap());
        assert_eq!(two_by_two.wins, 24);
        assert_eq!(two_by_two.draws, 0);
        assert_eq!(two_by_two.losses, 0);
    }

    #[test]
    fn the_bit_board_agrees_with_a_naive_referee_on_every_board() {
        for rules in Rules::of_many_boards() {
            for seed in 0..8 {
                compare_random_game_with_referee(rules, seed);
            }
        }
    }

    fn compare_random_game_with_referee(rules: Rules, seed: u64) {
        // Putting off the win crowds the board, so that overlong runs come up.
        let puts_off_wins = seed % 2 == 1;
        let mut position = Position::empty(rules);
        let mut referee = Referee::new(rules);
        let mut fields_left = random_fields(rules, seed);
        while position.outcome().is_none() {
            for player in Player::BOTH {
                let winning = position.winning_fields(player).indices();
                assert_eq!(winning, referee.winning_fields(player), "{rules}");
            }

            let avoided = if puts_off_wins {
                position.winning_fields(position.to_move())
            } else {
                FieldSet::EMPTY
            };
            let next = fields_left
                .iter()
                .position(|&field| !avoided.contains(field));
            let field = fields_left.remove(next.unwrap_or(0));
            position.take(field);
            referee.play(field.index());

            assert_eq!(position.outcome(), referee.outcome(), "{rules}");
            let is_won = position.outcome().and_then(Outcome::winner).is_some();
            assert_eq!(position.winning_line(field).len() >= rules.win(), is_won);
        }
    }
}
