//! Counts the games that a log has had before, so that each need not be followed again and again.
//!
//! A long log of 3x3 has the same few thousand games over and over.

use rustc_hash::FxHashMap;

use crate::formats::move_log::{LoggedGame, StatedResult};
use crate::order;
use crate::rules::Outcome;

/// This is more than the 255,168 legal games of 3x3.
const MAX_GAMES: usize = 300_000;

/// Only so short a game is likely to come again.
const MAX_MOVES: usize = 9;

/// The short games of a log so far.
#[derive(Default)]
pub(super) struct SeenGames(FxHashMap<ShortGame, Sightings>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ShortGame {
    result: Option<StatedResult>,
    length: u8,
    numbers: [i8; MAX_MOVES],
}

struct Sightings {
    first_line: u64,
    /// How often it came after that line.
    repeats: u64,
    outcome: Option<Outcome>,
}

impl ShortGame {
    fn of(game: &LoggedGame) -> Option<Self> {
        let mut numbers = [0; MAX_MOVES];
        let places = numbers.get_mut(..game.numbers.len())?;
        for (place, &number) in places.iter_mut().zip(&game.numbers) {
            *place = i8::try_from(number).ok()?;
        }
        Some(Self {
            result: game.result,
            length: game.numbers.len() as u8,
            numbers,
        })
    }

    fn at_line(self, line: u64) -> LoggedGame {
        let numbers = &self.numbers[..usize::from(self.length)];
        LoggedGame::new(
            line,
            self.result,
            numbers.iter().map(|&number| number.into()).collect(),
        )
    }
}

impl SeenGames {
    /// The outcome of `game` by the rules. Only a game that is new is given to `follow` to find it.
    pub(super) fn outcome_of(
        &mut self,
        game: &LoggedGame,
        follow: impl FnOnce() -> Option<Outcome>,
    ) -> Option<Outcome> {
        let Some(short) = ShortGame::of(game) else {
            return follow();
        };
        if let Some(known) = self.0.get_mut(&short) {
            known.repeats += 1;
            return known.outcome;
        }
        let outcome = follow();
        if self.0.len() < MAX_GAMES {
            let sightings = Sightings {
                first_line: game.line,
                repeats: 0,
                outcome,
            };
            self.0.insert(short, sightings);
        }
        outcome
    }

    /// The games that were not followed, each with how many there were. They are in the order of
    /// their first lines, so that a log gets the same report on every machine.
    pub(super) fn into_repeats(self) -> impl Iterator<Item = (LoggedGame, u64)> {
        let mut repeated: Vec<(ShortGame, Sightings)> = self
            .0
            .into_iter()
            .filter(|(_, known)| known.repeats > 0)
            .collect();
        order::sort_by_key(&mut repeated, |(_, known)| known.first_line);
        repeated
            .into_iter()
            .map(|(short, known)| (short.at_line(known.first_line), known.repeats))
    }
}
