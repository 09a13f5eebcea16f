//! One game between people or bots.

use std::path::{Path, PathBuf};

use super::dialogue::{Console, Halt, number_within};
use crate::bots::{Bot, Hard, Roster};
use crate::cli::failure::Failure;
use crate::cli::output;
use crate::cli::signals::Signals;
use crate::cli::values::Seat;
use crate::game::Game;
use crate::render::diagram;
use crate::rules::{Field, Outcome, PerPlayer, Position};
use crate::sim::{Dice, Seed};
use crate::text::{printable_path, typable_path};

enum Request<'a> {
    Move(Field),
    Hint,
    Save(PathBuf, &'a Signals),
    Quit,
}

pub(in crate::cli) struct Match<'a> {
    game: Game,
    seats: PerPlayer<Seat>,
    bots: Roster,
    dice: Dice,
    /// Set where `hint` and `save` are allowed; games for levels have neither.
    helps: Option<&'a Signals>,
}

impl<'a> Match<'a> {
    /// `number` tells apart the games that share a seed.
    pub(in crate::cli) fn new(
        game: Game,
        seats: PerPlayer<Seat>,
        seed: Seed,
        number: u64,
    ) -> Result<Self, Failure> {
        let board = game.position().rules().board();
        for seat in [seats.x, seats.o] {
            if let Seat::Bot(kind) = seat {
                kind.check_board(board)?;
            }
        }
        let dice = Dice::new(seed, 0, number, board.field_count());
        Ok(Self { game, seats, bots: Roster::default(), dice, helps: None })
    }

    pub(in crate::cli) fn with_helps(self, signals: &'a Signals) -> Self {
        Self { helps: Some(signals), ..self }
    }

    /// None if the game was abandoned.
    pub(in crate::cli) fn play(&mut self, console: &mut Console<'_>) -> Result<Option<Outcome>, Halt> {
        if [self.seats.x, self.seats.o].contains(&Seat::Human) && self.game.position().outcome().is_none() {
            console.say(self.usage())?;
        }
        loop {
            let position = *self.game.position();
            console.say(format!("\n{}", diagram::board_with_key(&position, self.game.last_move())))?;
            if let Some(outcome) = position.outcome() {
                console.say(diagram::result(outcome.winner()))?;
                return Ok(Some(outcome));
            }
            if let Some(run) = self.game.last_move().map(|field| position.longest_run(field))
                && run > position.rules().win()
            {
                let win = position.rules().win();
                console.say(format!("A run of {run} is too long to win: it takes exactly {win}, unless you play with --at-least."))?;
            }
            let field = match self.seats[position.to_move()] {
                Seat::Human => self.ask_move(console)?,
                Seat::Bot(kind) => {
                    let field = self.dice.pick(self.bots.get(kind), &position)?;
                    console.say(format!(
                        "{} ({} bot) takes field {field}.",
                        position.to_move(),
                        kind.name()
                    ))?;
                    Some(field)
                }
            };
            let Some(field) = field else {
                console.say(if self.helps.is_some() { "Goodbye." } else { "The game is abandoned." })?;
                return Ok(None);
            };
            self.game.play(field).map_err(Failure::new)?;
        }
    }

    fn usage(&self) -> &'static str {
        match self.helps {
            Some(_) => "Type a field number or `row column`, counted from 0; or hint, save FILE, quit.",
            None => "Type a field number, or quit to abandon the game.",
        }
    }

    fn ask_move(&self, console: &mut Console<'_>) -> Result<Option<Field>, Halt> {
        let position = self.game.position();
        loop {
            match console
                .ask(&format!("{}, your field:", position.to_move()), |answer| self.understand(answer))?
            {
                Request::Move(field) => return Ok(Some(field)),
                Request::Quit => return Ok(None),
                Request::Hint => console.say(hint(position, &self.bots))?,
                Request::Save(path, signals) => match self.save(&path, signals) {
                    Ok(()) => console
                        .say(format!("Saved. To go on: ttt-stats play {}", self.resume_flags(&path)))?,
                    Err(failure) => output::error(failure),
                },
            }
        }
    }

    fn understand(&self, answer: &str) -> Result<Request<'a>, String> {
        let (word, rest) =
            answer.split_once([' ', '\t', ',']).map_or((answer, ""), |(word, rest)| (word, rest.trim()));
        let (position, helps) = (self.game.position(), self.helps.is_some());
        let board = position.rules().board();
        let field = match (word.to_ascii_lowercase().as_str(), rest) {
            ("quit" | "q", "") => return Ok(Request::Quit),
            ("help" | "?", "") => return Err(self.usage().to_owned()),
            ("hint", "") if helps => return Ok(Request::Hint),
            ("save", "") if helps => return Err("Name the file, as in: save game.txt".to_owned()),
            ("save", path) if let Some(signals) = self.helps => {
                return Ok(Request::Save(typed_path(path), signals));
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
            None => Err(format!("Please type a row and a column from 0 to {}.", board.size() - 1)),
        }
    }

    fn resume_flags(&self, path: &Path) -> String {
        let PerPlayer { x, o } = self.seats.map(Seat::name);
        format!("--resume {} --x {x} --o {o}", typable_path(path))
    }

    fn save(&self, path: &Path, signals: &Signals) -> Result<(), Failure> {
        let has_content = path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
        if has_content && Game::default().load(path).is_err() {
            let name = printable_path(path);
            return Err(Failure::new(format!(
                "{name} exists and is not a saved game\n  Choose another name."
            )));
        }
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

fn hint(position: &Position, bots: &Roster) -> String {
    let (mover, rules) = (position.to_move(), position.rules());
    let candidates = bots.perfect.candidates(position).or(Hard.candidates(position));
    let field = rules.board().most_central(candidates).expect("a running game has a free field");
    let reason = if position.winning_fields(mover).contains(field) {
        "It wins at once."
    } else if position.winning_fields(mover.opponent()).contains(field) {
        "It blocks a line."
    } else {
        match bots.perfect.value_of(position, field).map(Outcome::winner) {
            Some(None) => "With perfect play it holds the draw.",
            Some(Some(winner)) if winner == mover => "With perfect play it wins.",
            Some(Some(_)) => "Against perfect play every field loses.",
            None => "Nothing needs blocking, and central fields lie on the most lines.",
        }
    };
    let (row, column) = rules.board().row_and_column(field);
    format!("Try field {field} (row {row}, column {column}). {reason}")
}
