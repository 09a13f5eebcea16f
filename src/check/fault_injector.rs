//! Puts mistakes into a correct program, and works out the odds that result.

use super::distribution::{Distribution, Recording};
use super::faulty_bot::{BotPass, FaultyBot, ScanOrder, weight_when_stepping_on};
use super::faulty_rules::{self, RuleFault, has_only_easy_and_hard_bots};
use crate::bots::{Bot, BotKind, Pairing, Roster};
use crate::odds::Solver;
use crate::rules::{Board, FieldSet, PerPlayer, Rules};

/// The games per field for a pairing that the kernel plays, which is fast on any board.
const GAMES_WITH_KERNEL: u64 = 10_000;

/// No simulation has fewer games per field than this.
const MIN_GAMES: u64 = 50;

/// One of the faulty programs that have a certain mistake.
pub(super) struct Variant {
    pub(super) distribution: Distribution,
    /// Replaces the description of the mistake, if this variant has a more exact one.
    pub(super) description: Option<String>,
    /// Replaces the remedy of the mistake, if this variant has a more exact one.
    pub(super) remedy: Option<String>,
}

impl Variant {
    fn new(distribution: Distribution) -> Self {
        Self {
            distribution,
            description: None,
            remedy: None,
        }
    }
}

/// How much time to spend on simulating faulty programs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// This is enough to list the mistakes that a file does not rule out.
    Quick,
    /// This is needed to tell which mistake a file has.
    Thorough,
}

impl Effort {
    /// The games per field that this effort affords for bots that the kernel does not play.
    fn games_per_field(self, board: Board) -> u64 {
        let budget: u64 = match self {
            Self::Quick => 50_000,
            Self::Thorough => 2_000_000,
        };
        // There is a game for each opening field, and each game has up to one move per field.
        let moves_per_round = board.field_count().pow(2) as u64;
        (budget / moves_per_round).max(MIN_GAMES)
    }
}

/// Whether faulty programs on `board` get exact odds. There are dozens of them, and beyond 3x3 the
/// solver would take too long for so many.
pub(super) fn solves_faulty_programs(board: Board) -> bool {
    board.is_tiny()
}

/// Builds the faulty programs for one set of rules and one pairing.
///
/// Each method that is named after a mistake returns the variants of that mistake. It returns none
/// if the mistake is not modelled for the board and the bots.
pub(super) struct FaultInjector<'a> {
    pub(super) rules: Rules,
    pub(super) pairing: Pairing,
    /// The odds of the program without any mistake.
    pub(super) correct: &'a Distribution,
    pub(super) roster: &'a Roster,
    pub(super) effort: Effort,
}

impl FaultInjector<'_> {
    /// Programs whose hard bots make these `passes` over the board, one for each common scan order.
    pub(super) fn searching_in(&self, passes: &'static [BotPass]) -> Vec<Variant> {
        let scan_orders = if self.uses_solver() {
            ScanOrder::common(self.rules)
        } else {
            // The samples of mirror fields are pooled, so a simulated bot must be symmetric.
            vec![ScanOrder::Random]
        };
        scan_orders
            .into_iter()
            .map(|scan_order| FaultyBot {
                passes,
                scan_order,
                preferred_fields: Vec::new(),
            })
            .flat_map(|bot| self.replacing_hard_bots(&bot))
            .collect()
    }

    /// Programs whose hard bots take the centre, and perhaps a corner, in place of a random field.
    pub(super) fn preferring_the_centre(&self) -> Vec<Variant> {
        let classes = self.rules.board().mirror_classes();
        let corners = classes[0].fields;
        let centre = classes[classes.len() - 1].fields;

        let mut preferences = vec![vec![centre], vec![centre, corners]];
        // A bot that tries the corners in a fixed order is not symmetric, so it is not simulated.
        if self.uses_solver() {
            let mut fixed_order = vec![centre];
            fixed_order.extend(corners.iter().map(FieldSet::from));
            preferences.push(fixed_order);
        }

        preferences
            .into_iter()
            .map(|preferred_fields| FaultyBot {
                passes: &[BotPass::Wins, BotPass::Blocks],
                scan_order: ScanOrder::Random,
                preferred_fields,
            })
            .flat_map(|bot| self.replacing_hard_bots(&bot))
            .collect()
    }

    /// The program that gets the rules of the game wrong in this way.
    pub(super) fn breaking_a_rule(&self, fault: RuleFault) -> Vec<Variant> {
        match faulty_rules::distribution_with(fault, self.rules, self.pairing) {
            Some(distribution) => vec![Variant::new(distribution)],
            None => Vec::new(),
        }
    }

    /// Programs whose win check lacks one line, or both diagonals.
    ///
    /// Comparing mirror fields would not find all of these. Without one diagonal, for example, all
    /// nine fields win about equally often.
    pub(super) fn lacking_a_line(&self) -> Vec<Variant> {
        let mut variants = Vec::new();
        for line in self.rules.whole_lines() {
            let remedy = format!("look at the line through {}", line.in_words());
            if let Some(variant) = self.lacking_lines_within(line, remedy) {
                variants.push(variant);
            }
        }

        // On 3x3, the only board where this is modelled, the even fields make up the diagonals.
        let diagonals: FieldSet = self.rules.board().fields().step_by(2).collect();
        let remedy = "look at both diagonals".to_owned();
        if let Some(variant) = self.lacking_lines_within(diagonals, remedy) {
            variants.push(variant);
        }
        variants
    }

    /// The program whose win check lacks every line that lies within `fields`.
    fn lacking_lines_within(&self, fields: FieldSet, remedy: String) -> Option<Variant> {
        let fault = RuleFault::LacksLinesWithin(fields);
        Some(Variant {
            distribution: faulty_rules::distribution_with(fault, self.rules, self.pairing)?,
            description: None,
            remedy: Some(remedy),
        })
    }

    /// The program whose bots, after drawing a taken field, step forward to the next free one.
    pub(super) fn stepping_on(&self) -> Vec<Variant> {
        // This mistake makes the choice uneven, and a simulation can only choose evenly.
        if !self.uses_solver() {
            return Vec::new();
        }
        let Ok(solver) = Solver::new(self.rules.into(), self.pairing.bots(self.roster)) else {
            return Vec::new();
        };
        match solver.weighing(weight_when_stepping_on).odds() {
            Ok(odds) => vec![Variant::new(Distribution::Exact(odds))],
            Err(_) => Vec::new(),
        }
    }

    /// The program that opens on a random field, whichever field it writes in the row.
    pub(super) fn ignoring_the_opening(&self) -> Vec<Variant> {
        vec![Variant::new(self.correct.averaged_over_fields())]
    }

    /// Programs that are correct, but let other bots play.
    pub(super) fn playing_other_bots(&self) -> Vec<Variant> {
        Pairing::all()
            .filter(|&other| other != self.pairing && !other.has(BotKind::Master))
            .filter_map(|other| self.with_pairing(other))
            .collect()
    }

    /// The correct program with the `other` bots, unless its odds would take too long.
    fn with_pairing(&self, other: Pairing) -> Option<Variant> {
        let bots = other.bots(self.roster);
        let distribution = if has_only_easy_and_hard_bots(other) {
            self.solve_or_simulate(bots, GAMES_WITH_KERNEL)?
        } else if self.uses_solver() || self.effort == Effort::Thorough {
            self.solve_or_simulate(bots, self.affordable_games())?
        } else {
            // The stronger bots are too slow for a quick simulation.
            return None;
        };
        Some(Variant {
            distribution,
            description: Some(format!("the bots are {other}")),
            remedy: Some(format!(
                "check which bot moves for each side, or pass --x {} --o {}",
                other.x, other.o
            )),
        })
    }

    /// The program that plays correctly, but writes its results down in this way.
    pub(super) fn recording(&self, recording: Recording) -> Vec<Variant> {
        vec![Variant::new(self.correct.recorded_by(recording))]
    }

    /// The program in which `faulty` plays in place of each hard bot, in every orientation of the
    /// board.
    fn replacing_hard_bots(&self, faulty: &FaultyBot) -> Vec<Variant> {
        let bots = self.pairing.map(|kind| -> &dyn Bot {
            match kind {
                BotKind::Hard => faulty,
                other => self.roster.get(other),
            }
        });
        let Some(distribution) = self.solve_or_simulate(bots, self.affordable_games()) else {
            return Vec::new();
        };
        distribution
            .in_every_orientation(self.rules.board())
            .into_iter()
            .map(Variant::new)
            .collect()
    }

    /// The odds of two bots: exact on a small board, and otherwise from `games_per_field` games.
    /// There are none if a bot cannot play on the board.
    fn solve_or_simulate(
        &self,
        bots: PerPlayer<&dyn Bot>,
        games_per_field: u64,
    ) -> Option<Distribution> {
        if self.uses_solver() {
            Distribution::solve(self.rules, bots).ok()
        } else {
            Distribution::simulate(self.rules, bots, games_per_field).ok()
        }
    }

    fn uses_solver(&self) -> bool {
        solves_faulty_programs(self.rules.board())
    }

    fn affordable_games(&self) -> u64 {
        self.effort.games_per_field(self.rules.board())
    }
}
