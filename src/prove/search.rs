//! Depth-first proof-number search of the real game (Nagai, 2002).
//!
//! The attacker *succeeds* by winning, and the defender by any other end. Each position has two
//! numbers, as the player to move sees them: how many more positions at least must be settled to
//! show that it succeeds, and how many to show that it fails.
//!
//! ```text
//! to_succeed = the least to_fail after any move         one good move is enough
//! to_fail    = the sum of to_succeed after all moves    every move must be refuted
//! ```
//!
//! The search always follows the move that is cheapest to settle, and comes back when another has
//! become much cheaper. The numbers only steer it. Nothing but a 0 is taken for a fact.

use std::cmp::Reverse;

use super::board::ProofBoard;
use super::needs::FULL_WEIGHT;
use super::ordering::{OF_ATTACKER, OF_DEFENDER};
use super::pruning::Outlook;
use super::relaxed::{Defence, RelaxedSearch, RelaxedTurn};
use super::set::Set;
use super::table::PositionTable;
use super::work::Work;
use crate::rules::{Field, Player};

/// Stands for a number that can never be reached.
const ENDLESS: u32 = 1 << 30;

/// This many of the best-looking moves get a first look before one is followed.
const MOVES_LOOKED_AT: usize = 6;
/// The `to_fail` of a position that has had no look.
const UNSEEN_TO_FAIL: u32 = 10;

/// The relaxed game is tried where the attacker's potential is below this.
const MAX_POTENTIAL_TO_RELAX: u32 = 2 * FULL_WEIGHT;
/// It is given up after this many positions, or if the breaker's first choice fails.
const WORK_TO_RELAX: u64 = 100;
const BREAKERS_TRIES: usize = 1;

/// The proof numbers of a position, as the player to move sees them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Numbers {
    to_succeed: u32,
    to_fail: u32,
}

impl Numbers {
    const SUCCEEDS: Self = Self {
        to_succeed: 0,
        to_fail: ENDLESS,
    };
    const FAILS: Self = Self {
        to_succeed: ENDLESS,
        to_fail: 0,
    };
}

/// What is known about the player to move.
#[derive(Clone, Copy)]
pub(super) enum SearchFinding {
    /// It succeeds by this move. There is none if any move will do, or if the board is full.
    Succeeds(Option<Field>),
    Fails,
    Open {
        to_succeed: u32,
        to_fail: u32,
    },
}

impl SearchFinding {
    fn numbers(self) -> Numbers {
        match self {
            Self::Succeeds(_) => Numbers::SUCCEEDS,
            Self::Fails => Numbers::FAILS,
            Self::Open {
                to_succeed,
                to_fail,
            } => Numbers {
                to_succeed,
                to_fail,
            },
        }
    }
}

/// A move, and the numbers of the position after it.
#[derive(Clone, Copy)]
struct Child {
    field: Field,
    score: u32,
    numbers: Numbers,
    /// Whether the position has been searched before.
    is_known: bool,
}

/// The search for one claim.
pub(super) struct Search<'a, const WORDS: usize> {
    board: ProofBoard<'a, WORDS>,
    attacker: Player,
    table: PositionTable<Numbers>,
    /// The children of all positions on the way to the present one.
    children: Vec<Child>,
    relaxed: RelaxedSearch<'a, WORDS>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub(super) fn new(board: ProofBoard<'a, WORDS>, attacker: Player) -> Self {
        Self {
            relaxed: RelaxedSearch::new(board.layout, BREAKERS_TRIES),
            board,
            attacker,
            table: PositionTable::new(),
            children: Vec::new(),
        }
    }

    pub(super) fn board(&self) -> &ProofBoard<'a, WORDS> {
        &self.board
    }

    /// Lets its tables grow to `bytes` together.
    pub(super) fn allow(&mut self, bytes: usize) {
        let for_relaxed = bytes / 5;
        self.relaxed.allow(for_relaxed);
        self.table.allow(bytes - for_relaxed);
    }

    /// Searches until the board's position is settled or the `work` is used up. A later call goes
    /// on with what the table has kept.
    pub(super) fn go_on(&mut self, mover: Player, work: &mut Work<'_>) -> SearchFinding {
        let no_limits = Numbers {
            to_succeed: ENDLESS,
            to_fail: ENDLESS,
        };
        self.search(mover, no_limits, false, work)
    }

    /// Searches until one of the position's numbers reaches its limit.
    fn search(
        &mut self,
        mover: Player,
        limits: Numbers,
        is_known: bool,
        work: &mut Work<'_>,
    ) -> SearchFinding {
        let work_before = work.done();
        let moves = match self.look(mover, work) {
            Ok(moves) => moves,
            Err(settled) => return settled,
        };
        let relaxed_finding = if is_known {
            None
        } else {
            self.relax(mover, work)
        };
        let finding = relaxed_finding.unwrap_or_else(|| {
            let first = self.children.len();
            self.add_children(mover, moves);
            self.rate_children(first, mover, work);
            let finding = self.follow_children(first, mover, limits, work);
            self.children.truncate(first);
            finding
        });
        self.table
            .set(self.board.key, finding.numbers(), work.done() - work_before);
        finding
    }

    /// The moves that are worth a search, or the finding if the threats settle the position.
    #[inline(always)]
    fn look(&self, mover: Player, work: &mut Work<'_>) -> Result<Set<WORDS>, SearchFinding> {
        work.count();
        match self.board.outlook(mover) {
            Outlook::Open(moves) => Ok(moves),
            Outlook::Wins(field) => Err(SearchFinding::Succeeds(Some(field))),
            Outlook::Draws if mover != self.attacker => Err(SearchFinding::Succeeds(None)),
            Outlook::Draws | Outlook::Loses => Err(SearchFinding::Fails),
        }
    }

    /// Settles the position if the defender soon holds its relaxed game.
    fn relax(&mut self, mover: Player, work: &mut Work<'_>) -> Option<SearchFinding> {
        if self.board.potential(self.attacker) >= MAX_POTENTIAL_TO_RELAX {
            return None;
        }
        let turn = RelaxedTurn::of(mover, self.attacker);
        let needs = self.board.needs(self.attacker);
        match work.briefly(WORK_TO_RELAX, |work| self.relaxed.defend(needs, turn, work)) {
            Defence::Holds { .. } if turn == RelaxedTurn::Maker => Some(SearchFinding::Fails),
            Defence::Holds { first_move, .. } => Some(SearchFinding::Succeeds(first_move)),
            Defence::NotFound | Defence::Paused => None,
        }
    }

    /// Adds a child for each of the `moves`, the best-looking first.
    fn add_children(&mut self, mover: Player, moves: Set<WORDS>) {
        let preferences = if mover == self.attacker {
            &OF_ATTACKER
        } else {
            &OF_DEFENDER
        };
        let first = self.children.len();
        let mut has_idle_move = false;
        for field in moves {
            let score = preferences.score(&self.board, mover, field);
            // A mark on an idle field changes no window, now or later, so all such fields are alike.
            // One of them must be tried, since with exactly W it can be best to change nothing.
            if score == 0 && self.board.is_idle(field) {
                if has_idle_move {
                    continue;
                }
                has_idle_move = true;
            }
            self.children.push(Child {
                field,
                score,
                numbers: Numbers::default(),
                is_known: false,
            });
        }
        self.children[first..].sort_unstable_by_key(|child| (Reverse(child.score), child.field));
    }

    /// Gives each child from `first` on its numbers: from the table, or else by a guess.
    fn rate_children(&mut self, first: usize, mover: Player, work: &mut Work<'_>) {
        for (rank, index) in (first..self.children.len()).enumerate() {
            let field = self.children[index].field;
            let known = self.table.get(self.board.key_after(mover, field));
            let numbers = known.unwrap_or_else(|| self.guess(mover, field, rank, work));
            self.children[index].numbers = numbers;
            self.children[index].is_known = known.is_some();
            if numbers == Numbers::FAILS {
                // This move succeeds, so the later ones do not matter.
                self.children.truncate(index + 1);
                return;
            }
        }
    }

    /// First numbers for the position after a move. The fewer replies it leaves, and the better it
    /// ranks, the cheaper it seems to show that the opponent fails.
    #[inline(always)]
    fn guess(&mut self, mover: Player, field: Field, rank: usize, work: &mut Work<'_>) -> Numbers {
        let mut replies = UNSEEN_TO_FAIL;
        if rank < MOVES_LOOKED_AT {
            let undo = self.board.take(mover, field);
            let look = self.look(mover.opponent(), work);
            self.board.take_back(undo);
            match look {
                Ok(moves) => replies = moves.len() as u32,
                Err(settled) => return settled.numbers(),
            }
        }
        Numbers {
            to_succeed: 1,
            to_fail: replies + (rank * rank / 4) as u32,
        }
    }

    /// Searches the cheapest child from `first` on, again and again, until a limit is reached.
    fn follow_children(
        &mut self,
        first: usize,
        mover: Player,
        limits: Numbers,
        work: &mut Work<'_>,
    ) -> SearchFinding {
        loop {
            let choice = MoveChoice::among(&self.children[first..]);
            let child = self.children[first + choice.cheapest];
            let to_succeed = child.numbers.to_fail.min(ENDLESS - 1);
            let to_fail = choice.to_fail;
            if to_succeed == 0 {
                return SearchFinding::Succeeds(Some(child.field));
            }
            if to_fail == 0 {
                return SearchFinding::Fails;
            }
            if to_succeed >= limits.to_succeed || to_fail >= limits.to_fail || work.is_used_up() {
                return SearchFinding::Open {
                    to_succeed,
                    to_fail,
                };
            }

            // Changing between two children is costly, so one is followed until it is twice as
            // dear as the next.
            let childs_limits = Numbers {
                to_succeed: limits.to_fail - to_fail + child.numbers.to_succeed,
                to_fail: limits.to_succeed.min(2 * choice.next_cheapest + 1),
            };
            let undo = self.board.take(mover, child.field);
            let finding = self.search(mover.opponent(), childs_limits, child.is_known, work);
            self.board.take_back(undo);
            self.children[first + choice.cheapest] = Child {
                numbers: finding.numbers(),
                is_known: true,
                ..child
            };
        }
    }
}

/// What the children of a position say together.
struct MoveChoice {
    /// The index of the child with the least `to_fail`.
    cheapest: usize,
    /// The least `to_fail` of any other child.
    next_cheapest: u32,
    /// The number of the position itself.
    to_fail: u32,
}

impl MoveChoice {
    #[inline(always)]
    fn among(children: &[Child]) -> Self {
        let mut cheapest = 0;
        let mut least = ENDLESS;
        let mut next_cheapest = ENDLESS;
        let mut sum: u64 = 0;
        for (index, child) in children.iter().enumerate() {
            let cost = child.numbers.to_fail;
            sum += u64::from(child.numbers.to_succeed);
            next_cheapest = next_cheapest.min(cost.max(least));
            if cost < least {
                least = cost;
                cheapest = index;
            }
        }
        Self {
            cheapest,
            next_cheapest,
            to_fail: sum.min(u64::from(ENDLESS - 1)) as u32,
        }
    }
}
