//! The mistakes that `check` knows by their odds, in words that a student can act on.

use super::behaviour::{Behaviour, Labels};
use super::habits::Look::{self, Block, Either, Win};
use super::habits::{Habit, Scan, stepping_on};
use super::house_rules::HouseRules;
use crate::bots::{Bot, BotKind, Pairing, Roster};
use crate::rules::{Board, FieldSet, PerPlayer, Rules};
use crate::solve::Solver;

pub(super) const ONE_PASS: &str = "one-pass";
pub(super) const OTHER_BOTS: &str = "other-bots";
pub(super) const DRAWS_LEFT_OUT: &str = "draws-left-out";

const COUNT_WINS: &str = "write 1 only if X, who moves first, has won, and 0 for a draw or a loss";

pub(super) struct Mistake {
    /// Fixed for good.
    pub(super) id: &'static str,
    pub(super) name: &'static str,
    pub(super) remedy: &'static str,
    /// The programs that have it; none where it is not modelled.
    pub(super) variants: fn(&Workshop<'_>) -> Vec<Variant>,
}

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        id: ONE_PASS,
        name: "the hard bot looks for wins and blocks in one pass",
        remedy: "search the whole board for its own win, and only then for the opponent's",
        variants: |shop| shop.looking(&[Either]),
    },
    Mistake {
        id: "never-wins",
        name: "the hard bot never takes a win",
        remedy: "let it look for a winning field of its own before anything else",
        variants: |shop| shop.looking(&[Block]),
    },
    Mistake {
        id: "never-blocks",
        name: "the hard bot never blocks",
        remedy: "when it cannot win, let it take a field on which the opponent would win",
        variants: |shop| shop.looking(&[Win]),
    },
    Mistake {
        id: "blocks-first",
        name: "the hard bot blocks before it wins",
        remedy: "look for its own win first, and for the opponent's only after that",
        variants: |shop| shop.looking(&[Block, Win]),
    },
    Mistake {
        id: "centre-first",
        name: "the hard bot prefers the centre, and perhaps the corners next",
        remedy: "when there is nothing to win or block, give every free field the same chance",
        variants: |shop| shop.preferring_the_centre(),
    },
    Mistake {
        id: "ninth-move",
        name: "a win on the last free field is missed",
        remedy: "play until the board is full, and look for a win before calling it a draw",
        variants: |shop| shop.with_rules(|rules| rules.last_move_counts = false),
    },
    Mistake {
        id: "x-moves-twice",
        name: "X moves again straight after the opening",
        remedy: "the opening is X's first move, so let O move next",
        variants: |shop| shop.with_rules(|rules| rules.x_moves_twice = true),
    },
    Mistake {
        id: "missing-line",
        name: "a line is missing from the win check",
        remedy: "look at all rows, columns and diagonals",
        variants: |shop| shop.lacking_a_line(),
    },
    Mistake {
        id: "steps-on",
        name: "the bot steps to the next free field in place of drawing again",
        remedy: "that favours fields behind taken ones, so draw until the field is free",
        variants: |shop| shop.stepping_on(),
    },
    Mistake {
        id: "ignores-opening",
        name: "X opens at random, not on the start field",
        remedy: "put X's first mark on the start field before the bots take over",
        variants: |shop| vec![shop.correct.averaged().into()],
    },
    Mistake {
        id: OTHER_BOTS,
        name: "other bots play",
        remedy: "check which bot moves for each side",
        variants: |shop| shop.other_pairings(),
    },
    Mistake {
        id: "draws-as-wins",
        name: "draws were counted as wins",
        remedy: COUNT_WINS,
        variants: |shop| shop.writing([Some(0), Some(0), Some(2)]),
    },
    Mistake {
        id: "inverted",
        name: "0 and 1 are swapped",
        remedy: COUNT_WINS,
        variants: |shop| shop.writing([Some(2), Some(0), Some(0)]),
    },
    Mistake {
        id: "o-wins-counted",
        name: "O's wins were counted",
        remedy: COUNT_WINS,
        variants: |shop| shop.writing([Some(2), Some(1), Some(0)]),
    },
    Mistake {
        id: "decided-counted",
        name: "every decided game was counted",
        remedy: COUNT_WINS,
        variants: |shop| shop.writing([Some(0), Some(1), Some(0)]),
    },
    Mistake {
        id: DRAWS_LEFT_OUT,
        name: "drawn games were left out",
        remedy: "write a row for every game, with 0 for a draw",
        variants: |shop| shop.writing([Some(0), None, Some(2)]),
    },
];

/// One program with a mistake.
pub(super) struct Variant {
    pub(super) behaviour: Behaviour,
    /// Where it has a name or a remedy of its own.
    pub(super) name: Option<String>,
    pub(super) remedy: Option<String>,
}

impl From<Behaviour> for Variant {
    fn from(behaviour: Behaviour) -> Self {
        Self {
            behaviour,
            name: None,
            remedy: None,
        }
    }
}

/// Builds faulty programs for one board and pairing.
pub(super) struct Workshop<'a> {
    pub(super) rules: Rules,
    pub(super) pairing: Pairing,
    pub(super) correct: &'a Behaviour,
    pub(super) roster: &'a Roster,
    /// A file that fits is not worth long simulations.
    pub(super) is_thorough: bool,
}

impl Workshop<'_> {
    /// Whether the solver can afford dozens of programs.
    fn is_quick(&self) -> bool {
        self.rules.board() <= Board::CLASSIC
    }

    fn behaviour(&self, bots: PerPlayer<&dyn Bot>, has_kernel: bool) -> Option<Behaviour> {
        // Games per field times the square of the fields, which the work grows with.
        let effort: u64 = if self.is_thorough { 2_000_000 } else { 50_000 };
        let games = if has_kernel {
            10_000
        } else {
            (effort / self.rules.board().field_count().pow(2) as u64).max(50)
        };
        if self.is_quick() {
            Solver::new(self.rules, bots)
                .ok()?
                .odds()
                .ok()
                .map(Behaviour::exact)
        } else {
            Behaviour::sampled(self.rules, bots, games).ok()
        }
    }

    /// The pairing with the habit in each of its hard bots.
    fn with_habit(&self, habit: &Habit) -> Vec<Variant> {
        let bots = self.pairing.map(|kind| {
            if kind == BotKind::Hard {
                habit
            } else {
                self.roster.get(kind)
            }
        });
        let behaviour = self
            .pairing
            .has(BotKind::Hard)
            .then(|| self.behaviour(bots, false))
            .flatten();
        behaviour
            .into_iter()
            .flat_map(|behaviour| behaviour.in_every_orientation(self.rules.board()))
            .map(Variant::from)
            .collect()
    }

    fn looking(&self, looks: &'static [Look]) -> Vec<Variant> {
        // A sampled model must be symmetric, since its mirror fields are pooled.
        let scans = if self.is_quick() {
            Scan::usual(self.rules)
        } else {
            vec![Scan::Any]
        };
        scans
            .into_iter()
            .flat_map(|scan| {
                self.with_habit(&Habit {
                    looks,
                    scan,
                    favourites: Vec::new(),
                })
            })
            .collect()
    }

    fn preferring_the_centre(&self) -> Vec<Variant> {
        let classes = self.rules.board().mirror_classes();
        let (corners, centre) = (classes[0].fields, classes[classes.len() - 1].fields);
        let in_order = [centre]
            .into_iter()
            .chain(corners.iter().map(FieldSet::from))
            .collect();
        let tastes = [vec![centre], vec![centre, corners]]
            .into_iter()
            .chain(self.is_quick().then_some(in_order));
        tastes
            .flat_map(|favourites| {
                self.with_habit(&Habit {
                    looks: &[Win, Block],
                    scan: Scan::Any,
                    favourites,
                })
            })
            .collect()
    }

    fn with_rules(&self, change: impl FnOnce(&mut HouseRules)) -> Vec<Variant> {
        let Some(mut rules) = HouseRules::new(self.rules, self.pairing) else {
            return Vec::new();
        };
        change(&mut rules);
        vec![rules.behaviour().into()]
    }

    /// Each line, and both diagonals. Mirror fields alone would not tell: without one diagonal, all
    /// nine fields win about equally often.
    fn lacking_a_line(&self) -> Vec<Variant> {
        let lines = self.rules.whole_lines().into_iter().map(|line| {
            (
                line,
                format!("look at the line through {}", line.in_words()),
            )
        });
        let diagonals = (
            self.rules.board().fields().step_by(2).collect(),
            "look at both diagonals".to_owned(),
        );
        let without = |(missing, remedy): (FieldSet, String)| {
            let variant = self
                .with_rules(|rules| rules.lines.retain(|&line| !(line - missing).is_empty()))
                .pop()?;
            Some(Variant {
                remedy: Some(remedy),
                ..variant
            })
        };
        lines.chain([diagonals]).filter_map(without).collect()
    }

    /// The simulation picks evenly, and this slip does not.
    fn stepping_on(&self) -> Vec<Variant> {
        let solver = Solver::new(self.rules, self.pairing.bots(self.roster))
            .ok()
            .filter(|_| self.is_quick());
        solver
            .and_then(|solver| solver.weighing(stepping_on).odds().ok())
            .map(|odds| Behaviour::exact(odds).into())
            .into_iter()
            .collect()
    }

    fn other_pairings(&self) -> Vec<Variant> {
        let variant = |other: Pairing| {
            let has_kernel = [other.x, other.o]
                .iter()
                .all(|kind| [BotKind::Easy, BotKind::Hard].contains(kind));
            let is_affordable = has_kernel || self.is_quick() || self.is_thorough;
            Some(Variant {
                behaviour: is_affordable
                    .then(|| self.behaviour(other.bots(self.roster), has_kernel))??,
                name: Some(format!("the bots are {other}")),
                remedy: Some(format!(
                    "check which bot moves for each side, or pass --x {} --o {}",
                    other.x, other.o
                )),
            })
        };
        Pairing::all()
            .filter(|&other| other != self.pairing && !other.has(BotKind::Master))
            .filter_map(variant)
            .collect()
    }

    fn writing(&self, labels: Labels) -> Vec<Variant> {
        vec![self.correct.labelled(labels).into()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected rates, in percent, come from a solver written apart from this one.
    #[test]
    fn the_faulty_programs_have_their_known_odds() {
        let (correct, roster) = (Behaviour::Exact(Vec::new()), Roster::default());
        let shop = Workshop {
            rules: Rules::default(),
            pairing: Pairing::HARD,
            correct: &correct,
            roster: &roster,
            is_thorough: false,
        };
        for (id, known) in [
            (
                "steps-on",
                [
                    36.40, 25.62, 38.11, 23.24, 32.27, 28.32, 32.20, 26.66, 33.17,
                ],
            ),
            (
                "one-pass",
                [33.3, 25.3, 31.5, 26.4, 28.8, 24.1, 33.3, 25.3, 31.5],
            ),
            (
                "never-wins",
                [22.3, 21.6, 22.3, 21.6, 11.9, 21.6, 22.3, 21.6, 22.3],
            ),
            (
                "blocks-first",
                [29.2, 23.6, 29.2, 23.6, 27.5, 23.6, 29.2, 23.6, 29.2],
            ),
            (
                "centre-first",
                [33.3, 16.7, 33.3, 16.7, 0.0, 16.7, 33.3, 16.7, 33.3],
            ),
            (
                "ninth-move",
                [32.3, 19.5, 32.3, 19.5, 30.0, 19.5, 32.3, 19.5, 32.3],
            ),
            (
                "x-moves-twice",
                [84.3, 76.0, 84.3, 76.0, 79.2, 76.0, 84.3, 76.0, 84.3],
            ),
        ] {
            let variants = (MISTAKES
                .iter()
                .find(|mistake| mistake.id == id)
                .unwrap()
                .variants)(&shop);
            let is_known = |variant: &Variant| {
                variant
                    .behaviour
                    .wins()
                    .rates()
                    .iter()
                    .zip(known)
                    .all(|(rate, known)| (100.0 * rate - known).abs() < 0.051)
            };
            assert!(variants.iter().any(is_known), "{id}");
        }
    }
}
