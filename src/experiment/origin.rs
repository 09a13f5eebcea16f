//! Where counted games come from, and what is known of their settings.

use super::setup::{BotName, Setup};
use crate::bots::Pairing;
use crate::rules::{Board, Openings, PerPlayer, Question, Rules};
use crate::sim::Seed;

/// Where counted games come from.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// A run of ours, of which everything is known.
    Run(Setup),
    /// Rows, a log, or a summary that was made of those.
    File(Stated, Detail),
}

/// How much a file tells of each game.
#[derive(Clone, Debug)]
pub(crate) enum Detail {
    /// Whether it was won. The other games count as losses, though some may be draws.
    Wins,
    /// Whether it was won, drawn or lost.
    Outcomes,
    /// Its moves too. These are the moves of all games of each opening together.
    #[cfg(feature = "cli")]
    Moves(Vec<u64>),
}

impl Detail {
    /// What rows tell, or a summary of them.
    pub(crate) fn of_rows(knows_draws: bool) -> Self {
        if knows_draws {
            Self::Outcomes
        } else {
            Self::Wins
        }
    }
}

/// The question, the players and the seed, as far as something states them. Rows tell only the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stated {
    pub(crate) openings: Openings,
    /// Whether nothing but the field numbers in a file has told the board.
    pub(crate) is_board_inferred: bool,
    pub(crate) rules: Option<Rules>,
    pub(crate) bots: PerPlayer<Option<BotName>>,
    pub(crate) seed: Option<Seed>,
    /// The revision of the master bot, if it plays.
    pub(crate) revision: Option<u32>,
}

impl Stated {
    /// Nothing but the start fields and their position.
    pub(crate) fn of_openings(openings: Openings, is_board_inferred: bool) -> Self {
        Self {
            openings,
            is_board_inferred,
            rules: None,
            bots: PerPlayer::default(),
            seed: None,
            revision: None,
        }
    }

    pub(crate) fn of_question(question: Question) -> Self {
        Self {
            rules: Some(question.rules()),
            ..Self::of_openings(*question.openings(), false)
        }
    }

    pub(crate) fn of_run(setup: Setup) -> Self {
        Self {
            bots: setup.bots.map(Some),
            seed: Some(setup.seed),
            revision: setup.revision,
            ..Self::of_question(setup.question)
        }
    }

    pub(crate) fn board(&self) -> Board {
        self.openings.board()
    }

    /// The question, if the rules are known.
    pub(crate) fn question(&self) -> Option<Question> {
        Question::new(self.rules?, self.openings).ok()
    }

    /// The players, if both are known.
    pub(crate) fn players(&self) -> Option<PerPlayer<BotName>> {
        Some(PerPlayer {
            x: self.bots.x?,
            o: self.bots.o?,
        })
    }

    /// The players, if both are known and built in.
    pub(crate) fn pairing(&self) -> Option<Pairing> {
        Some(Pairing {
            x: self.bots.x?.kind()?,
            o: self.bots.o?.kind()?,
        })
    }

    /// Whether either player is known and passes `test`.
    pub(super) fn has(&self, test: impl Fn(BotName) -> bool) -> bool {
        [self.bots.x, self.bots.o].into_iter().flatten().any(test)
    }

    /// The setup of a run, if all that decides its games is stated.
    pub(crate) fn setup(&self) -> Option<Setup> {
        Some(Setup {
            question: self.question()?,
            bots: self.players()?,
            seed: self.seed?,
            revision: self.revision,
        })
    }
}
