//! Guesses which moves of the real game to try first. A poor guess costs time, and nothing else.

use std::cmp::Reverse;
use std::ops::{Add, Range, Sub};

use super::layout::BitLayout;
use super::tuning::Taste;
use crate::order;
use crate::rules::{
    BitSet, DIRECTION_COUNT, Field, FieldSet, Player, Position, Window, WindowBoard,
};

/// A move and its score in one number, which is quick to sort. The better move is the lesser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RankedMove(u32);

impl RankedMove {
    const MAX_SCORE: u32 = u32::MAX >> 8;

    #[inline(always)]
    fn new(field: Field, score: u64) -> Self {
        let shortfall = u64::from(Self::MAX_SCORE).saturating_sub(score) as u32;
        Self((shortfall << 8) | field.index() as u32)
    }

    #[inline(always)]
    pub(super) fn field(self) -> Field {
        Field::with_index((self.0 & 0xff) as usize)
    }

    /// It is 0 exactly if the field is in no live window.
    #[inline(always)]
    pub(super) fn score(self) -> u32 {
        Self::MAX_SCORE - (self.0 >> 8)
    }
}

/// What some windows score as the mover's, and as its opponent's.
#[derive(Clone, Copy, Default)]
struct Scores {
    own: u32,
    opponents: u32,
}

impl Add for Scores {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            own: self.own + other.own,
            opponents: self.opponents + other.opponents,
        }
    }
}

impl Sub for Scores {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self {
            own: self.own - other.own,
            opponents: self.opponents - other.opponents,
        }
    }
}

/// The working space for scoring moves.
#[derive(Default)]
pub(super) struct Ranker {
    /// For each window, the scores of all earlier ones together.
    sums: Vec<Scores>,
}

impl Ranker {
    /// Adds each of the `moves` to `ranked` with its score, in no order.
    #[inline]
    pub(super) fn score<const WORDS: usize>(
        &mut self,
        board: &WindowBoard<'_, WORDS>,
        mover: Player,
        taste: &Taste,
        moves: BitSet<WORDS>,
        ranked: &mut Vec<RankedMove>,
    ) {
        let windows = board.windows();
        let scores_of = |window: Window| Scores {
            own: board.number_of(mover, window, &taste.for_own_windows),
            opponents: board.number_of(mover.opponent(), window, &taste.for_opponents_windows),
        };
        let windows_of_a_field = DIRECTION_COUNT * windows.rules().win();
        if moves.len() * windows_of_a_field < usize::from(windows.count()) {
            let of_line =
                |line: Range<Window>| line.map(scores_of).fold(Scores::default(), Scores::add);
            ranked.extend(moves.map(|field| rank(field, windows.by_line(field), taste, of_line)));
            return;
        }

        // For many moves it is faster to go through all windows once.
        let mut sum = Scores::default();
        self.sums.resize(usize::from(windows.count()) + 1, sum);
        for (window, place) in (0..).zip(&mut self.sums[1..]) {
            sum = sum + scores_of(window);
            *place = sum;
        }
        let before = |window: Window| self.sums[usize::from(window)];
        let of_line = |line: Range<Window>| before(line.end) - before(line.start);
        ranked.extend(moves.map(|field| rank(field, windows.by_line(field), taste, of_line)));
    }
}

/// Scores a field by its `lines`. Two good lines that cross there are worth more than their sum.
#[inline(always)]
fn rank(
    field: Field,
    lines: &[Range<Window>],
    taste: &Taste,
    scores_of: impl Fn(Range<Window>) -> Scores,
) -> RankedMove {
    let mut sum = Scores::default();
    let mut own_crossings: u64 = 0;
    let mut opponents_crossings: u64 = 0;
    for line in lines {
        let scores = scores_of(line.clone());
        own_crossings += u64::from(sum.own) * u64::from(scores.own);
        opponents_crossings += u64::from(sum.opponents) * u64::from(scores.opponents);
        sum = sum + scores;
    }
    let crossings = own_crossings * taste.for_own_crossings
        + opponents_crossings * taste.for_opponents_crossings;
    RankedMove::new(
        field,
        u64::from(sum.own + sum.opponents) + (crossings >> 20),
    )
}

/// Orders `moves` of the player to move, who may be the `attacker` or its opponent. Of two that
/// look alike, the one nearer to the middle comes first.
pub(super) fn likeliest_first<const WORDS: usize>(
    layout: &BitLayout<WORDS>,
    position: &Position,
    attacker: Player,
    moves: FieldSet,
) -> Vec<Field> {
    let mover = position.to_move();
    let taste = layout.tuning.taste(mover == attacker);
    let mut ranked: Vec<RankedMove> = Vec::new();
    let board = layout.board(position);
    Ranker::default().score(&board, mover, taste, moves.into(), &mut ranked);
    let distance = |field: Field| position.rules().board().squared_distance_from_middle(field);
    order::sort_by_key(&mut ranked, |ranked| {
        (Reverse(ranked.score()), distance(ranked.field()))
    });
    ranked.into_iter().map(RankedMove::field).collect()
}
