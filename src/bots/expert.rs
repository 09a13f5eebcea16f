//! The bot that looks four moves ahead.

use crate::rules::{Field, FieldSet, Player, Position};

/// Of the hard bot's candidates, keeps those with the best minimax value over four moves. So it
/// wins, else blocks, else makes a fork, else avoids every move that lets the opponent make one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expert;

impl Expert {
    #[inline]
    pub(super) fn choose(&self, position: &Position) -> FieldSet {
        let (mover, opponent) = (position.to_move(), position.to_move().opponent());
        let urgent = position
            .winning_fields(mover)
            .or(position.winning_fields(opponent));
        if !urgent.is_empty() {
            return urgent;
        }
        let own = Prospects::of(position, mover);
        if !own.forks.is_empty() {
            return own.forks;
        }
        let dangers = Prospects::of(position, opponent).forks;
        if dangers.is_empty() {
            return position.free();
        }
        // A fork is spoilt on its own field, and on one of its threats if it has just two.
        let spoilers = |fork: Field| {
            let threats = threats_from(position, opponent, fork);
            FieldSet::from(fork)
                | if threats.len() == 2 {
                    threats
                } else {
                    FieldSet::default()
                }
        };
        let quiet = dangers
            .iter()
            .fold(position.free() - own.threatening, |safe, fork| {
                safe & spoilers(fork)
            });
        // After a threat of its own, only the forced reply can be a fork.
        let is_safe = |&field: &Field| {
            (threats_from(position, mover, field) & dangers)
                .iter()
                .all(|reply| spoilers(reply).contains(field))
        };
        (quiet | own.threatening.iter().filter(is_safe).collect()).or(position.free())
    }
}

/// The fields on which a player would make a threat, and those on which it would make several.
struct Prospects {
    threatening: FieldSet,
    forks: FieldSet,
}

impl Prospects {
    #[inline]
    fn of(position: &Position, player: Player) -> Self {
        let (mut threatening, mut again) = (FieldSet::default(), FieldSet::default());
        position.winning_pairs(player, |pair| {
            (again, threatening) = (again | (threatening & pair), threatening | pair)
        });
        // Two windows that overlap can lack the same pair. Under the exact rule that takes a mark
        // beside one of them, which spoils it.
        let is_fork = |&field: &Field| threats_from(position, player, field).has_several();
        Self {
            threatening,
            forks: if position.rules().at_least() {
                again.iter().filter(is_fork).collect()
            } else {
                again
            },
        }
    }
}

/// The winning fields that a mark on `field` would give `player`.
fn threats_from(position: &Position, player: Player, field: Field) -> FieldSet {
    let mut threats = FieldSet::default();
    position.winning_pairs(player, |pair| {
        threats = threats
            | if pair.contains(field) {
                pair
            } else {
                FieldSet::default()
            }
    });
    threats - field.into()
}
