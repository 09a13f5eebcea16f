//! A moment in a game at which a fault can happen.

use super::fault::FaultKind;
use crate::bots::Bot;
use crate::rules::{Board, Field, FieldSet, PerPlayer, Player, Position};

/// A position, with the way to it and what is due in it.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub(super) position: Position,
    /// The fields that a correct bot may take. For a fault that follows the end of a game, it is
    /// the field that ends it.
    pub(super) due: FieldSet,
    /// The player whose lines are at stake: the opponent where a block is due, else the mover.
    pub(super) attacker: Player,
    pub(super) opening: Option<Field>,
    pub(super) last_moves: PerPlayer<Option<Field>>,
    /// How often it is counted, where equal games are followed at once.
    pub(super) times: u64,
}

/// A winning line that lacks one mark.
#[derive(Clone, Copy)]
pub(super) struct Threat {
    /// The field that would complete it.
    pub(super) gap: Field,
    /// Its fields, with the gap.
    pub(super) line: FieldSet,
    pub(super) direction: LineDirection,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineDirection {
    Row,
    Column,
    FallingDiagonal,
    RisingDiagonal,
}

impl LineDirection {
    /// In the order of `Rules::runs_through`.
    pub(super) const ALL: [Self; 4] = [
        Self::Row,
        Self::Column,
        Self::FallingDiagonal,
        Self::RisingDiagonal,
    ];
}

/// Where in its line the gap of a threat is, going by the numbers of the fields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GapPlace {
    First,
    Inside,
    Last,
}

impl Threat {
    pub(super) fn gap_place(self) -> GapPlace {
        if self.line.first() == Some(self.gap) {
            GapPlace::First
        } else if self.line.iter().last() == Some(self.gap) {
            GapPlace::Last
        } else {
            GapPlace::Inside
        }
    }
}

impl Situation {
    /// A position to which the way is not known, with the mover's lines at stake.
    pub(super) fn new(position: Position, due: FieldSet) -> Self {
        Self {
            position,
            due,
            attacker: position.to_move(),
            opening: None,
            last_moves: PerPlayer::default(),
            times: 1,
        }
    }

    /// Makes the candidates of the mover's `bot` the fields that are due.
    pub(super) fn ask(&mut self, bot: &dyn Bot) {
        self.due = bot.candidates(&self.position);
        self.attacker = match self.possible_miss() {
            FaultKind::MissedBlock => self.mover().opponent(),
            _ => self.mover(),
        };
    }

    /// The fault that it would be to play a free field that is not due.
    pub(super) fn possible_miss(&self) -> FaultKind {
        if self.due == self.wins() {
            FaultKind::MissedWin
        } else if self.due == self.blocks() {
            FaultKind::MissedBlock
        } else {
            FaultKind::NotACandidate
        }
    }

    /// Whether a correct bot picks evenly among several fields. It may always take the first of several
    /// wins or blocks.
    pub(super) fn is_free_choice(&self) -> bool {
        self.due.has_several() && self.possible_miss() == FaultKind::NotACandidate
    }

    pub(super) fn board(&self) -> Board {
        self.position.rules().board()
    }

    pub(super) fn mover(&self) -> Player {
        self.position.to_move()
    }

    /// The number of the move that is to be made. The opening is move 1.
    pub(super) fn move_number(&self) -> usize {
        self.taken().len() + 1
    }

    pub(super) fn taken(&self) -> FieldSet {
        self.board().all() - self.position.free()
    }

    pub(super) fn wins(&self) -> FieldSet {
        self.position.winning_fields(self.mover())
    }

    pub(super) fn blocks(&self) -> FieldSet {
        self.position.winning_fields(self.mover().opponent())
    }

    /// The lines that the attacker would complete on the fields that are due.
    pub(super) fn threats(&self) -> Vec<Threat> {
        let rules = self.position.rules();
        let mut threats = Vec::new();
        for gap in self.due.iter() {
            let marks = self.position.marks(self.attacker) | gap.into();
            let runs = rules.runs_through(marks, gap);
            for (line, direction) in runs.into_iter().zip(LineDirection::ALL) {
                if rules.run_wins(line.len()) {
                    threats.push(Threat {
                        gap,
                        line,
                        direction,
                    });
                }
            }
        }
        threats
    }

    /// The chance that a move on any free field is not among those that are due.
    pub(super) fn blind_miss_probability(&self) -> f64 {
        1.0 - self.due.len() as f64 / self.position.free().len() as f64
    }
}
