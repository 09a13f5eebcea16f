//! The mistakes that `check` recognises by their odds, in words that a student can act on.

use super::distribution::Recording;
use super::fault_injector::{FaultInjector, Variant};
use super::faulty_bot::BotPass;
use super::faulty_rules::RuleFault;
use crate::bots::{BotKind, Pairing};
use crate::rules::Outcome;

pub(super) const OTHER_BOTS_ID: &str = "other-bots";
pub(super) const DRAWS_LEFT_OUT_ID: &str = "draws-left-out";

/// The remedy for every mistake that writes a 1 for the wrong games.
const COUNT_ONLY_WINS: &str =
    "write 1 only if X, who moves first, has won, and 0 for a draw or a loss";

/// A mistake that people make when they write the experiment themselves.
pub(super) struct Mistake {
    /// Names the mistake for scripts, so it must never change.
    pub(super) id: &'static str,
    pub(super) part: ProgramPart,
    /// Says what is wrong.
    pub(super) description: &'static str,
    /// Says how to mend it.
    pub(super) remedy: &'static str,
    /// Builds the programs that have this mistake. It gives none where the mistake is not modelled.
    pub(super) variants: fn(&FaultInjector<'_>) -> Vec<Variant>,
}

impl Mistake {
    /// Whether a program in which these bots play can have the mistake.
    pub(super) fn is_possible_with(&self, pairing: Pairing) -> bool {
        match self.part {
            ProgramPart::HardBot => pairing.has(BotKind::Hard),
            ProgramPart::Any => true,
        }
    }
}

/// The part of a program that a mistake is in.
pub(super) enum ProgramPart {
    HardBot,
    /// A part that every program has, such as the rules or the writing of rows.
    Any,
}

/// The subtlest of the common mistakes. A part of the goodness-of-fit test is aimed at it alone.
pub(super) const ONE_PASS: Mistake = Mistake {
    id: "one-pass",
    part: ProgramPart::HardBot,
    description: "the hard bot looks for wins and blocks in one pass",
    remedy: "search the whole board for its own win, and only then for the opponent's",
    variants: |injector| injector.searching_in(&[BotPass::WinsAndBlocks]),
};

/// Every mistake that is recognised by its odds.
pub(super) const MISTAKES: &[Mistake] = &[
    ONE_PASS,
    Mistake {
        id: "never-wins",
        part: ProgramPart::HardBot,
        description: "the hard bot never takes a win",
        remedy: "let it look for a winning field of its own before anything else",
        variants: |injector| injector.searching_in(&[BotPass::Blocks]),
    },
    Mistake {
        id: "never-blocks",
        part: ProgramPart::HardBot,
        description: "the hard bot never blocks",
        remedy: "when it cannot win, let it take a field on which the opponent would win",
        variants: |injector| injector.searching_in(&[BotPass::Wins]),
    },
    Mistake {
        id: "blocks-first",
        part: ProgramPart::HardBot,
        description: "the hard bot blocks before it wins",
        remedy: "look for its own win first, and for the opponent's only after that",
        variants: |injector| injector.searching_in(&[BotPass::Blocks, BotPass::Wins]),
    },
    Mistake {
        id: "centre-first",
        part: ProgramPart::HardBot,
        description: "the hard bot prefers the centre, and perhaps the corners next",
        remedy: "when there is nothing to win or block, give every free field the same chance",
        variants: |injector| injector.preferring_the_centre(),
    },
    Mistake {
        id: "ninth-move",
        part: ProgramPart::Any,
        description: "a win on the last free field is missed",
        remedy: "play until the board is full, and look for a win before calling it a draw",
        variants: |injector| injector.breaking_a_rule(RuleFault::IgnoresWinOnLastField),
    },
    Mistake {
        id: "x-moves-twice",
        part: ProgramPart::Any,
        description: "X moves again straight after the opening",
        remedy: "the opening is X's first move, so let O move next",
        variants: |injector| injector.breaking_a_rule(RuleFault::XMovesTwice),
    },
    Mistake {
        id: "missing-line",
        part: ProgramPart::Any,
        description: "a line is missing from the win check",
        remedy: "look at all rows, columns and diagonals",
        variants: |injector| injector.lacking_a_line(),
    },
    Mistake {
        id: "steps-on",
        part: ProgramPart::Any,
        description: "the bot steps to the next free field in place of drawing again",
        remedy: "that favours fields behind taken ones, so draw until the field is free",
        variants: |injector| injector.stepping_on(),
    },
    Mistake {
        id: "ignores-opening",
        part: ProgramPart::Any,
        description: "X opens at random, not on the start field",
        remedy: "put X's first mark on the start field before the bots take over",
        variants: |injector| injector.ignoring_the_opening(),
    },
    Mistake {
        id: OTHER_BOTS_ID,
        part: ProgramPart::Any,
        description: "other bots play",
        remedy: "check which bot moves for each side",
        variants: |injector| injector.playing_other_bots(),
    },
    Mistake {
        id: "draws-as-wins",
        part: ProgramPart::Any,
        description: "draws were counted as wins",
        remedy: COUNT_ONLY_WINS,
        variants: |injector| {
            injector.recording(Recording {
                win_as: Outcome::Win,
                draw_as: Some(Outcome::Win),
                loss_as: Outcome::Loss,
            })
        },
    },
    Mistake {
        id: "inverted",
        part: ProgramPart::Any,
        description: "0 and 1 are swapped",
        remedy: COUNT_ONLY_WINS,
        variants: |injector| {
            injector.recording(Recording {
                win_as: Outcome::Loss,
                draw_as: Some(Outcome::Win),
                loss_as: Outcome::Win,
            })
        },
    },
    Mistake {
        id: "o-wins-counted",
        part: ProgramPart::Any,
        description: "O's wins were counted",
        remedy: COUNT_ONLY_WINS,
        variants: |injector| {
            injector.recording(Recording {
                win_as: Outcome::Loss,
                draw_as: Some(Outcome::Draw),
                loss_as: Outcome::Win,
            })
        },
    },
    Mistake {
        id: "decided-counted",
        part: ProgramPart::Any,
        description: "every decided game was counted",
        remedy: COUNT_ONLY_WINS,
        variants: |injector| {
            injector.recording(Recording {
                win_as: Outcome::Win,
                draw_as: Some(Outcome::Draw),
                loss_as: Outcome::Win,
            })
        },
    },
    Mistake {
        id: DRAWS_LEFT_OUT_ID,
        part: ProgramPart::Any,
        description: "drawn games were left out",
        remedy: "write a row for every game, with 0 for a draw",
        variants: |injector| {
            injector.recording(Recording {
                win_as: Outcome::Win,
                draw_as: None,
                loss_as: Outcome::Loss,
            })
        },
    },
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::Roster;
    use crate::check::distribution::Distribution;
    use crate::check::fault_injector::Effort;
    use crate::rules::Rules;

    /// The expected percentages are rounded to one decimal or more.
    const TOLERANCE: f64 = 0.051;

    /// Asserts that a variant of the mistake wins so many percent of its games from each field,
    /// with hard against hard on 3x3. The expected values come from an independent solver.
    fn assert_a_variant_wins(id: &str, expected_percent: [f64; 9]) {
        let injector = FaultInjector {
            rules: Rules::default(),
            pairing: Pairing::HARD,
            // The mistakes that are tested here do not start from the correct odds.
            correct: &Distribution::Exact(Vec::new()),
            roster: &Roster::default(),
            effort: Effort::Quick,
        };
        let mistake = MISTAKES.iter().find(|mistake| mistake.id == id).unwrap();
        let variants = (mistake.variants)(&injector);

        let wins_as_expected = |variant: &Variant| {
            let rates = variant.distribution.win_rates().per_field();
            rates
                .iter()
                .zip(expected_percent)
                .all(|(rate, percent)| (100.0 * rate - percent).abs() < TOLERANCE)
        };
        assert!(variants.iter().any(wins_as_expected), "{id}");
    }

    #[test]
    fn faulty_bots_have_their_known_odds() {
        assert_a_variant_wins(
            "steps-on",
            [
                36.40, 25.62, 38.11, 23.24, 32.27, 28.32, 32.20, 26.66, 33.17,
            ],
        );
        assert_a_variant_wins(
            "one-pass",
            [33.3, 25.3, 31.5, 26.4, 28.8, 24.1, 33.3, 25.3, 31.5],
        );
        assert_a_variant_wins(
            "never-wins",
            [22.3, 21.6, 22.3, 21.6, 11.9, 21.6, 22.3, 21.6, 22.3],
        );
        assert_a_variant_wins(
            "blocks-first",
            [29.2, 23.6, 29.2, 23.6, 27.5, 23.6, 29.2, 23.6, 29.2],
        );
        assert_a_variant_wins(
            "centre-first",
            [33.3, 16.7, 33.3, 16.7, 0.0, 16.7, 33.3, 16.7, 33.3],
        );
    }

    #[test]
    fn faulty_rules_have_their_known_odds() {
        assert_a_variant_wins(
            "ninth-move",
            [32.3, 19.5, 32.3, 19.5, 30.0, 19.5, 32.3, 19.5, 32.3],
        );
        assert_a_variant_wins(
            "x-moves-twice",
            [84.3, 76.0, 84.3, 76.0, 79.2, 76.0, 84.3, 76.0, 84.3],
        );
    }
}
