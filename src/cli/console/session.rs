//! Plays one game on the console, between any two of people, bots and engines.

use std::path::Path;

use super::dialogue::{Console, Halt};
use super::engines::Engines;
use super::hint::hint;
use super::request::{AfterGame, Request};
use super::saving::SavedStates;
use crate::bots::Roster;
use crate::cli::output;
use crate::cli::shell::typable_path;
use crate::cli::signals::Signals;
use crate::cli::values::Seat;
use crate::diagnostic::Diagnostic;
use crate::game::Game;
use crate::render::diagram;
use crate::rules::{Field, FieldSet, Outcome, PerPlayer};
use crate::sim::{BLOCK_GAMES, BlockDice, Seed, stretches};
use crate::text::printable;

const HELP_IN_MENU: &str = "Type a field number, or quit to abandon the game.";
const OTHER_REQUESTS: &str = "You can also type hint, undo, save FILE or quit.";

const NOTHING_TO_UNDO: &str = "There is no move to take back.";

/// The command that a game belongs to, which decides what its players may do.
#[derive(Clone, Copy)]
pub(in crate::cli) enum Mode<'a> {
    /// A game of the menu can count for a level, so its players can only move or quit.
    Menu,
    /// A game of `play` also has `hint`, `undo` and `save`, and engines can take part.
    Play {
        engines: &'a Engines<'a>,
        signals: &'a Signals,
    },
}

/// What a player does on their turn.
enum SessionTurn {
    Move(Field),
    Stop(SessionEnd),
}

/// Why the moves stop following one another.
enum SessionEnd {
    GameOver(Outcome),
    /// A player takes back all moves but the first `kept_moves`.
    Rewind {
        kept_moves: usize,
    },
    Quit,
}

/// A game on the console, with its players.
pub(in crate::cli) struct GameSession<'a> {
    game: Game,
    seats: PerPlayer<Seat>,
    bots: Roster,
    seed: Seed,
    /// Chooses the bots' random numbers, so that games with one seed differ.
    game_number: u64,
    /// How many moves were given and not played. They are never taken back.
    given_moves: usize,
    saved_states: SavedStates,
    mode: Mode<'a>,
}

impl<'a> GameSession<'a> {
    /// Seats the players at `game`. It fails if a bot cannot play on that board.
    pub(in crate::cli) fn new(
        game: Game,
        seats: PerPlayer<Seat>,
        seed: Seed,
        mode: Mode<'a>,
    ) -> Result<Self, Diagnostic> {
        let board = game.position().rules().board();
        for seat in [&seats.x, &seats.o] {
            if let Seat::Bot(kind) = seat {
                kind.check_board(board)?;
            }
        }
        Ok(Self {
            saved_states: SavedStates::beginning_with(&game),
            game,
            seats,
            bots: Roster::default(),
            seed,
            game_number: 0,
            given_moves: 0,
            mode,
        })
    }

    /// Makes this another game than the seed's first, in which the bots choose differently.
    pub(super) fn with_game_number(self, game_number: u64) -> Self {
        Self {
            game_number,
            ..self
        }
    }

    /// Makes `undo` and `again` go back no further than to the first `given_moves`.
    pub(in crate::cli) fn keeping(self, given_moves: usize) -> Self {
        Self {
            given_moves,
            ..self
        }
    }

    /// Plays the game to its end. Returns its outcome, or `None` if a player quit before that.
    pub(in crate::cli) fn play(
        &mut self,
        console: &mut Console<'_>,
    ) -> Result<Option<Outcome>, Halt> {
        if self.has_human() && self.game.position().outcome().is_none() {
            console.say(self.help())?;
        }
        loop {
            match self.play_moves(console)? {
                SessionEnd::GameOver(outcome) => {
                    console.say(self.describe(outcome))?;
                    let Some(kept_moves) = self.offer_to_play_on(console)? else {
                        return Ok(Some(outcome));
                    };
                    self.rewind_to(kept_moves);
                }
                SessionEnd::Rewind { kept_moves } => self.rewind_to(kept_moves),
                SessionEnd::Quit => {
                    console.say(self.farewell())?;
                    return Ok(None);
                }
            }
        }
    }

    /// Shows the board and lets the players move in turn, until something stops that.
    fn play_moves(&mut self, console: &mut Console<'_>) -> Result<SessionEnd, Halt> {
        let field_count = self.game.position().rules().board().field_count();
        // The bots draw their random numbers as in a run's games from start field 0.
        let block_number = self.game_number / BLOCK_GAMES;
        let block = BlockDice::new(self.seed, 0, block_number, &stretches(field_count));
        let mut dice = block.dice(self.game_number, field_count);
        loop {
            let position = *self.game.position();
            let board = diagram::board_with_key(&position, self.game.last_move());
            console.say(format!("\n{board}"))?;
            if let Some(outcome) = position.outcome() {
                return Ok(SessionEnd::GameOver(outcome));
            }
            self.explain_overlong_run(console)?;

            let mover = position.to_move();
            let field = match self.seats[mover] {
                Seat::Bot(kind) => {
                    dice.free = position.free().len();
                    dice.pick::<{ FieldSet::ROOM }>(self.bots.get(kind), &position)?
                }
                Seat::Engine(_) => self.ask_engine()?,
                Seat::Human => match self.ask_human(console)? {
                    SessionTurn::Move(field) => field,
                    SessionTurn::Stop(stop) => return Ok(stop),
                },
            };
            if let Some(program) = program_name(&self.seats[mover]) {
                let label = position.rules().board().label(field);
                console.say(format!("{mover} ({program}) takes field {label}."))?;
            }
            self.game.play(field).map_err(Diagnostic::new)?;
        }
    }

    /// Says who has won. One human who played against a program is also told so in person.
    fn describe(&self, outcome: Outcome) -> String {
        let result = diagram::result(outcome.winner());
        let Some(winner) = outcome.winner() else {
            return result;
        };
        let winners_program = program_name(&self.seats[winner]);
        let losers_program = program_name(&self.seats[winner.opponent()]);
        match (winners_program, losers_program) {
            (Some(program), None) => format!("{result} You have lost to the {program}."),
            (None, Some(program)) => format!("{result} You have beaten the {program}."),
            _ => result,
        }
    }

    /// Offers the humans in a finished game of `play` to undo or to begin again. Returns the
    /// number of moves to go on from, or `None` if the session is over.
    fn offer_to_play_on(&mut self, console: &mut Console<'_>) -> Result<Option<usize>, Halt> {
        if matches!(self.mode, Mode::Menu) || !self.has_human() {
            return Ok(None);
        }
        loop {
            match console.ask(AfterGame::QUESTION, AfterGame::parse)? {
                AfterGame::Undo => match self.moves_kept_by_undo() {
                    Some(kept_moves) => return Ok(Some(kept_moves)),
                    None => console.say(NOTHING_TO_UNDO)?,
                },
                AfterGame::Again => {
                    self.saved_states = SavedStates::default();
                    return Ok(Some(self.given_moves));
                }
                AfterGame::Quit => {
                    console.say(self.farewell())?;
                    return Ok(None);
                }
            }
        }
    }

    fn rewind_to(&mut self, kept_moves: usize) {
        self.game.rewind_to(kept_moves);
        // Random numbers cannot be taken back, so the bots go on with those of the next game.
        self.game_number += 1;
    }

    /// Says why the last move has not won, if it made a run that is longer than a winning line.
    fn explain_overlong_run(&self, console: &mut Console<'_>) -> Result<(), Halt> {
        let Some(last_move) = self.game.last_move() else {
            return Ok(());
        };
        let position = self.game.position();
        let run = position.longest_run(last_move);
        let win = position.rules().win();
        if run > win {
            console.say(format!(
                "A run of {run} is too long to win: it takes exactly {win}.\n\
                 With --at-least, longer runs win too."
            ))?;
        }
        Ok(())
    }

    fn ask_engine(&self) -> Result<Field, Diagnostic> {
        match self.mode {
            Mode::Play { engines, .. } => engines.ask(&self.game),
            Mode::Menu => unreachable!("the menu seats no engine"),
        }
    }

    /// Serves the requests of the player whose turn it is, until one of them ends that turn.
    fn ask_human(&mut self, console: &mut Console<'_>) -> Result<SessionTurn, Halt> {
        let position = *self.game.position();
        let board = position.rules().board();
        let question = format!("{}, your field:", position.to_move());
        loop {
            let request = console.ask(&question, |answer| match self.mode {
                Mode::Menu => Request::parse_in_menu(answer, board),
                Mode::Play { .. } => Request::parse_in_play(answer, board),
            })?;
            match request {
                Request::Move(field) if position.free().contains(field) => {
                    return Ok(SessionTurn::Move(field));
                }
                Request::Move(field) => {
                    console.say(format!("Field {} is taken.", board.label(field)))?
                }
                Request::Help => console.say(self.help())?,
                Request::Hint => console.say(hint(&position, &self.bots))?,
                Request::Undo => match self.moves_kept_by_undo() {
                    Some(kept_moves) => {
                        return Ok(SessionTurn::Stop(SessionEnd::Rewind { kept_moves }));
                    }
                    None => console.say(NOTHING_TO_UNDO)?,
                },
                Request::Save(path) => match self.save(&path) {
                    Ok(()) => console.say(self.how_to_resume(&path))?,
                    Err(failure) => output::error(failure),
                },
                Request::Quit => return Ok(SessionTurn::Stop(SessionEnd::Quit)),
            }
        }
    }

    /// How many moves `undo` leaves: those before the last one that a human made. It is `None`
    /// if no human has moved yet.
    fn moves_kept_by_undo(&self) -> Option<usize> {
        (self.given_moves..self.game.moves().len()).rfind(|index| {
            let mover = if index % 2 == 0 {
                &self.seats.x
            } else {
                &self.seats.o
            };
            *mover == Seat::Human
        })
    }

    fn save(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let Mode::Play { engines, signals } = self.mode else {
            unreachable!("the menu takes no request to save");
        };
        // Ctrl-C must not leave a temporary file. With an engine another thread answers Ctrl-C,
        // which the guard alone would not hold back.
        engines.delay_exit(|| signals.guard(|| self.saved_states.save(&self.game, path)))
    }

    fn how_to_resume(&self, path: &Path) -> String {
        let path = typable_path(path);
        let x = self.seats.x.to_argument();
        let o = self.seats.o.to_argument();
        format!("Saved. To go on: ttt-stats play --resume {path} --x {x} --o {o}")
    }

    fn has_human(&self) -> bool {
        self.seats.x == Seat::Human || self.seats.o == Seat::Human
    }

    fn help(&self) -> String {
        let board = self.game.position().rules().board();
        match self.mode {
            Mode::Menu => HELP_IN_MENU.to_owned(),
            Mode::Play { .. } if board.is_small() => format!(
                "To move, type a field number or `row column`, counted from 0.\n{OTHER_REQUESTS}"
            ),
            Mode::Play { .. } => format!(
                "To move, type a field from {}: the letter of its column, then its row.\n\
                 A field number or `row column` works too, counted from 0 at the top left.\n\
                 {OTHER_REQUESTS}",
                board.range_of_names()
            ),
        }
    }

    fn farewell(&self) -> &'static str {
        match self.mode {
            Mode::Menu => "The game is abandoned.",
            Mode::Play { .. } => "Goodbye.",
        }
    }
}

/// What the program in a seat is called, or `None` for a human.
fn program_name(seat: &Seat) -> Option<String> {
    match seat {
        Seat::Human => None,
        Seat::Bot(kind) => Some(format!("{kind} bot")),
        Seat::Engine(words) => {
            let program = crate::engines::program_name(&shell_words::join(words));
            Some(format!("engine {}", printable(&program)))
        }
    }
}
