//! Games on 3x3 by a referee of their own, and the readers as `plot` calls them.

use std::path::Path;

use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::input;
use super::move_log::{self, MoveLog};
use super::table::{ReadError, ReadOptions, ResultCodes};
use crate::rules::{Outcome, Rules};

const LINES: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

#[derive(Clone, Debug)]
pub(super) struct PlayedGame {
    pub(super) moves: Vec<usize>,
    pub(super) outcome: Outcome,
}

impl PlayedGame {
    /// A game of random moves.
    fn from(opening: usize, random: &mut Pcg64) -> Self {
        let mut fields: Vec<usize> = (0..9).filter(|&field| field != opening).collect();
        fields.shuffle(random);
        let mut moves = vec![opening];
        for field in fields {
            moves.push(field);
            let own: Vec<usize> = moves.iter().rev().step_by(2).copied().collect();
            if LINES
                .iter()
                .any(|line| line.iter().all(|field| own.contains(field)))
            {
                let outcome = [Outcome::Loss, Outcome::Win][moves.len() % 2];
                return Self { moves, outcome };
            }
        }
        let outcome = Outcome::Draw;
        Self { moves, outcome }
    }

    pub(super) fn field(&self) -> usize {
        self.moves[0]
    }

    pub(super) fn won(&self) -> u8 {
        (self.outcome == Outcome::Win).into()
    }

    /// One of these three, for a win, a draw and a loss.
    pub(super) fn result<'a>(&self, [win, draw, loss]: [&'a str; 3]) -> &'a str {
        match self.outcome {
            Outcome::Win => win,
            Outcome::Draw => draw,
            Outcome::Loss => loss,
        }
    }

    /// Its moves, filled up with `padding` to nine if that is given.
    pub(super) fn cells(&self, padding: Option<&str>) -> Vec<String> {
        let mut cells: Vec<String> = self.moves.iter().map(usize::to_string).collect();
        if let Some(padding) = padding {
            cells.resize(9, padding.to_owned());
        }
        cells
    }
}

/// So many games from each field, in the order of the fields.
pub(super) fn games_per_field(count: usize, random: &mut Pcg64) -> Vec<PlayedGame> {
    (0..9 * count)
        .map(|number| PlayedGame::from(number / count, random))
        .collect()
}

/// The games and the wins of each field.
pub(super) fn counts_of(games: &[PlayedGame]) -> Vec<(u64, u64)> {
    let mut counts = vec![(0, 0); 9];
    for game in games {
        counts[game.field()].0 += 1;
        counts[game.field()].1 += u64::from(game.won());
    }
    counts
}

pub(super) fn codes(win: &str, draw: &str) -> ResultCodes {
    ResultCodes {
        win: win.parse().ok(),
        draw: draw.parse().ok(),
    }
}

/// The games and the wins of each field in a file of rows, or the message that refuses it.
pub(super) fn read_rows(file: &[u8], options: &ReadOptions) -> Result<Vec<(u64, u64)>, String> {
    let name = Path::new("file");
    let input = input::read(file, name, options).map_err(|error| error.to_string())?;
    let tallies = input.games(name).unwrap().tallies().iter();
    Ok(tallies.map(|tally| (tally.games(), tally.wins)).collect())
}

/// Asserts that a log is read as just these `games`, unless it is refused with the message that is
/// returned.
#[track_caller]
pub(super) fn read_log_of(
    games: &[PlayedGame],
    file: &[u8],
    codes: &ResultCodes,
) -> Result<(), String> {
    let read = || -> Result<_, ReadError> {
        let mut log = MoveLog::open(file, codes, None, None)?;
        let rules = Rules::on(log.board(), 3).unwrap();
        log.check_understood(rules, &[])?;
        let logged = log.first_games().to_vec();
        Ok((
            logged,
            move_log::read_results(&mut log, &rules.into(), None)?,
        ))
    };
    let (logged, results) = read().map_err(|error| error.in_file(Path::new("file")).to_string())?;

    let text = String::from_utf8_lossy(file);
    assert_eq!(logged.len(), games.len(), "{text}");
    for (logged, game) in logged.iter().zip(games) {
        let numbers = logged.numbers.iter().map(|&number| number as usize);
        assert!(
            numbers.eq(game.moves.iter().copied()),
            "{logged:?} in\n{text}"
        );
    }
    assert_eq!(results.contradicted, 0, "{text}");
    Ok(())
}
