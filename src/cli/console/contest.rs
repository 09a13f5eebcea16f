//! One game between people or bots.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::dialogue::{Console, Halt, number_within};
use super::hint::hint;
use crate::bots::Roster;
use crate::cli::failure::Failure;
use crate::cli::output;
use crate::cli::signals::Signals;
use crate::cli::values::Seat;
use crate::engines::Engine;
use crate::game::Game;
use crate::render::diagram;
use crate::rules::{Field, Outcome, PerPlayer};
use crate::sim::{BLOCK_GAMES, BlockDice, Seed, stretches};
use crate::text::{printable_path, typable_path};

enum Request<'a> {
    Move(Field),
    Hint,
    Save(PathBuf, Extras<'a>),
    /// Back to this many moves.
    Undo(usize),
    Quit,
}

/// What `play` has and games for levels have not: `hint`, `undo`, `save` and engines.
#[derive(Clone, Copy)]
pub(in crate::cli) struct Extras<'a> {
    pub(in crate::cli) signals: &'a Signals,
    /// Whoever holds the lock may start and end their processes, or write a file.
    pub(in crate::cli) engines: &'a Mutex<PerPlayer<Option<Engine>>>,
}

pub(in crate::cli) struct Match<'a> {
    game: Game,
    seats: PerPlayer<Seat>,
    bots: Roster,
    seed: Seed,
    /// Tells apart the games that share a seed.
    number: u64,
    helps: Option<Extras<'a>>,
}

impl<'a> Match<'a> {
    pub(in crate::cli) fn new(
        game: Game,
        seats: PerPlayer<Seat>,
        seed: Seed,
        number: u64,
        helps: Option<Extras<'a>>,
    ) -> Result<Self, Failure> {
        for seat in [&seats.x, &seats.o] {
            if let Seat::Bot(kind) = seat {
                kind.check_board(game.position().rules().board())?;
            }
        }
        Ok(Self {
            game,
            seats,
            bots: Roster::default(),
            seed,
            number,
            helps,
        })
    }

    /// None if the game was abandoned.
    pub(in crate::cli) fn play(
        &mut self,
        console: &mut Console<'_>,
    ) -> Result<Option<Outcome>, Halt> {
        if [&self.seats.x, &self.seats.o].contains(&&Seat::Human)
            && self.game.position().outcome().is_none()
        {
            console.say(self.usage())?;
        }
        loop {
            match self.play_on(console)? {
                // The dice cannot be rolled back, so the game goes on with those of another.
                Some(count) => {
                    (self.game, self.number) = (self.game.cut_to(count), self.number + 1)
                }
                None => return Ok(self.game.position().outcome()),
            }
        }
    }

    /// Plays until the game ends or is abandoned, or gives the number of moves that `undo` leaves.
    fn play_on(&mut self, console: &mut Console<'_>) -> Result<Option<usize>, Halt> {
        let fields = self.game.position().rules().board().field_count();
        let block = BlockDice::new(self.seed, 0, self.number / BLOCK_GAMES, &stretches(fields));
        let mut dice = block.dice(self.number, fields);
        loop {
            let position = *self.game.position();
            console.say(format!(
                "\n{}",
                diagram::board_with_key(&position, self.game.last_move())
            ))?;
            if let Some(outcome) = position.outcome() {
                return console
                    .say(diagram::result(outcome.winner()))
                    .map(|()| None);
            }
            if let Some(run) = self
                .game
                .last_move()
                .map(|field| position.longest_run(field))
                && run > position.rules().win()
            {
                let win = position.rules().win();
                console.say(format!("A run of {run} is too long to win: it takes exactly {win}, unless you play with --at-least."))?;
            }
            dice.free = position.free().len();
            let (field, by) = match self.seats[position.to_move()] {
                Seat::Bot(kind) => (
                    dice.pick(self.bots.get(kind), &position)?,
                    Some(format!("{kind} bot")),
                ),
                Seat::Engine(_) => (self.ask_engine()?, Some("engine".to_owned())),
                Seat::Human => match self.ask_human(console)? {
                    Request::Move(field) => (field, None),
                    Request::Undo(count) => return Ok(Some(count)),
                    _ => {
                        return console
                            .say(if self.helps.is_some() {
                                "Goodbye."
                            } else {
                                "The game is abandoned."
                            })
                            .map(|()| None);
                    }
                },
            };
            by.into_iter().try_for_each(|by| {
                console.say(format!(
                    "{} ({by}) takes field {field}.",
                    position.to_move()
                ))
            })?;
            self.game.play(field).map_err(Failure::new)?;
        }
    }

    fn ask_engine(&self) -> Result<Field, Failure> {
        let (position, Extras { signals, engines }) = (
            self.game.position(),
            self.helps.expect("only `play` has engines"),
        );
        let engines = engines.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sitting = engines[position.to_move()]
            .as_ref()
            .expect("the seat has its engine")
            .session(position.rules());
        sitting
            .ask(self.game.moves(), &signals.cancellation())
            .map_err(Failure::new)
    }

    fn usage(&self) -> &'static str {
        match self.helps {
            Some(_) => {
                "Type a field number or `row column`, counted from 0; or hint, undo, save FILE, quit."
            }
            None => "Type a field number, or quit to abandon the game.",
        }
    }

    /// A move, `undo` or `quit`; the other requests are served here.
    fn ask_human(&self, console: &mut Console<'_>) -> Result<Request<'a>, Halt> {
        let position = self.game.position();
        loop {
            match console.ask(&format!("{}, your field:", position.to_move()), |answer| {
                self.understand(answer)
            })? {
                Request::Hint => console.say(hint(position, &self.bots))?,
                Request::Save(path, extras) => match self.save(&path, extras) {
                    Ok(()) => console.say(format!(
                        "Saved. To go on: ttt-stats play {}",
                        self.resume_flags(&path)
                    ))?,
                    Err(failure) => output::error(failure),
                },
                request => return Ok(request),
            }
        }
    }

    fn understand(&self, answer: &str) -> Result<Request<'a>, String> {
        let (word, rest) = answer
            .split_once([' ', '\t', ','])
            .map_or((answer, ""), |(word, rest)| (word, rest.trim()));
        let (position, helps) = (self.game.position(), self.helps.is_some());
        let board = position.rules().board();
        let field = match (word.to_ascii_lowercase().as_str(), rest) {
            ("quit" | "q", "") => return Ok(Request::Quit),
            ("help" | "?", "") => return Err(self.usage().to_owned()),
            ("hint", "") if helps => return Ok(Request::Hint),
            ("undo", "") if helps => {
                let back = if self.seats[position.to_move().opponent()] == Seat::Human {
                    1
                } else {
                    2
                };
                return self
                    .game
                    .moves()
                    .len()
                    .checked_sub(back)
                    .map(Request::Undo)
                    .ok_or("There is no move to take back.".to_owned());
            }
            ("save", "") if helps => return Err("Name the file, as in: save game.txt".to_owned()),
            ("save", path) if let Some(extras) = self.helps => {
                return Ok(Request::Save(typed_path(path), extras));
            }
            (row, column) if helps && !column.is_empty() => row
                .parse()
                .ok()
                .zip(column.parse().ok())
                .and_then(|(row, column)| board.field_at(row, column)),
            _ => board.field(number_within(answer, 0, board.field_count() - 1)?),
        };
        match field {
            Some(field) if position.free().contains(field) => Ok(Request::Move(field)),
            Some(field) => Err(format!("Field {field} is taken.")),
            None => Err(format!(
                "Please type a row and a column from 0 to {}.",
                board.size() - 1
            )),
        }
    }

    fn resume_flags(&self, path: &Path) -> String {
        let [x, o] = [&self.seats.x, &self.seats.o].map(Seat::flag);
        format!("--resume {} --x {x} --o {o}", typable_path(path))
    }

    fn save(&self, path: &Path, Extras { signals, engines }: Extras<'_>) -> Result<(), Failure> {
        let has_content = path
            .metadata()
            .is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
        if has_content && Game::default().load(path).is_err() {
            let name = printable_path(path);
            return Err(Failure::new(format!(
                "{name} exists and is not a saved game\n  Choose another name."
            )));
        }
        let _held = engines.lock();
        Ok(signals.guard(|| self.game.save(path))?)
    }
}

/// No shell stands between the player and us to take off quotes or to expand `~`.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim_matches(['"', '\'']);
    text.strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}
