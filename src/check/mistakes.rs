//! The mistakes that `check` knows, in words that a student can act on.

use crate::bots::Pairing;
use crate::rules::FieldSet;
use crate::text::capitalised;

/// The gap between mirror fields that a pass is honest about not having excluded.
pub(super) const MIRROR_GAP: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    /// Every row has the same result.
    Constant {
        won: bool,
    },
    Reseeded,
    IgnoresOpening,
    Pairing(Pairing),
    Bot(Fault),
    Counting(Counting),
    StepsOn,
    /// One line, or both diagonals.
    MissingLine(FieldSet),
    MirrorsDisagree,
}

/// A flaw in the hard bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NeverBlocks,
    NeverWins,
    BlocksFirst,
}

impl Fault {
    pub(super) const ALL: [Self; 3] = [Self::NeverBlocks, Self::NeverWins, Self::BlocksFirst];
}

/// Which games a program writes a 1 for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    Wins,
    WinsAndDraws,
    Losses,
    Decided,
    WithoutDraws,
    Inverted,
}

impl Counting {
    pub(super) const WRONG: [Self; 5] =
        [Self::WinsAndDraws, Self::Inverted, Self::Losses, Self::Decided, Self::WithoutDraws];

    /// Of wins, draws and losses: those that get a 1, and those that get a row.
    pub(super) fn apply<T: Copy + std::ops::Add<Output = T>>(self, [wins, draws, losses]: [T; 3]) -> (T, T) {
        let all = wins + draws + losses;
        match self {
            Self::Wins => (wins, all),
            Self::WinsAndDraws => (wins + draws, all),
            Self::Inverted => (draws + losses, all),
            Self::Losses => (losses, all),
            Self::Decided => (wins + losses, all),
            Self::WithoutDraws => (wins, wins + losses),
        }
    }
}

impl Mistake {
    pub(crate) fn name(self) -> String {
        match self {
            Self::Pairing(pairing) => return format!("the bots are {pairing}"),
            Self::MirrorsDisagree => {
                return format!("a biased choice moves one field by {:.0} points", 100.0 * MIRROR_GAP);
            }
            Self::MissingLine(_) => "a line is missing from the win check",
            Self::Constant { won: true } => "every row is a win",
            Self::Constant { won: false } => "no row is a win",
            Self::IgnoresOpening => "X opens at random, not on the start field",
            Self::Counting(Counting::Inverted) => "0 and 1 are swapped",
            Self::Reseeded => "the generator is re-seeded for every game",
            Self::Bot(Fault::NeverBlocks) => "the hard bot never blocks",
            Self::Bot(Fault::NeverWins) => "the hard bot never takes a win",
            Self::Bot(Fault::BlocksFirst) => "the hard bot blocks before it wins",
            Self::Counting(Counting::Wins) => "X's wins were counted",
            Self::Counting(Counting::WinsAndDraws) => "draws were counted as wins",
            Self::Counting(Counting::Losses) => "O's wins were counted",
            Self::Counting(Counting::Decided) => "every decided game was counted",
            Self::Counting(Counting::WithoutDraws) => "drawn games were left out",
            Self::StepsOn => "the bot steps to the next free field in place of drawing again",
        }
        .to_owned()
    }

    /// The mistake and its remedy, as a sentence.
    pub(crate) fn advice(self) -> String {
        let remedy = match self {
            Self::MirrorsDisagree => {
                return "Mirror fields disagree: a line is missing from the win check, or the random choice is biased."
                    .to_owned();
            }
            Self::Pairing(Pairing { x, o }) => {
                &format!("check which bot moves for each side, or pass --x {} --o {}", x.name(), o.name())
            }
            Self::Reseeded => {
                "each field has one result only, so call srand or its like once, before all games"
            }
            Self::Constant { .. } => {
                "look at the win check and at the value that is written, and write every game"
            }
            Self::IgnoresOpening => "put X's first mark on the start field before the bots take over",
            Self::Bot(Fault::NeverBlocks) => {
                "when it cannot win, let it take a field on which the opponent would win"
            }
            Self::Bot(Fault::NeverWins) => "let it look for a winning field of its own before anything else",
            Self::Bot(Fault::BlocksFirst) => {
                "look for its own win first, and for the opponent's only after that"
            }
            Self::MissingLine(line) if line.len() > 3 => "look at both diagonals",
            Self::MissingLine(line) => &format!("look at the line through {}", line.in_words()),
            Self::Counting(Counting::WithoutDraws) => "write a row for every game, with 0 for a draw",
            Self::Counting(_) => "write 1 only if X, who moves first, has won, and 0 for a draw or a loss",
            Self::StepsOn => "that favours fields behind taken ones, so draw until the field is free",
        };
        format!("{}: {remedy}.", capitalised(&self.name()))
    }
}
