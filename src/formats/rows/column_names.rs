//! Tells from the English or German name of a column what it holds.

/// Parts of a name for the start field. They count anywhere in a name, as in `Startfeld`.
const FIELD: [&str; 6] = ["field", "feld", "open", "cell", "square", "position"];

/// Parts of a name that is about fields, and yet not about the start field, as in `free_fields`.
const NOT_THE_FIELD: [&str; 10] = [
    "player", "spieler", "time", "seed", "last", "final", "free", "empty", "count", "left",
];

/// Words for the start. They name the start field only alone or together with `BESIDE_START`, so
/// `first_move` does and `first_name` does not.
const START: [&str; 5] = ["first", "starting", "start", "pos", "erster"];
const BESIDE_START: [&str; 10] = [
    "turn", "move", "zug", "mark", "place", "index", "idx", "number", "nr", "x",
];

/// Parts of a name for the result. They count anywhere in a name, as in `xwins`.
const RESULT: [&str; 6] = ["result", "ergebnis", "outcome", "win", "won", "sieg"];

/// The beginnings of words for draws and losses.
const DRAW_OR_LOSS: [&str; 7] = [
    "los",
    "draw",
    "tie",
    "verl",
    "remis",
    "unentschieden",
    "niederlage",
];

const PLAYER_X: [&str; 4] = ["x", "p1", "player1", "first"];
const PLAYER_O: [&str; 9] = [
    "o", "p2", "player2", "spieler2", "second", "2nd", "opponent", "nought", "noughts",
];

/// What a column holds, to judge by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// The start field.
    Field,
    /// A result that is said to be X's.
    ResultOfX,
    /// A result that names no player.
    Result,
    /// Anything about O.
    Opponent,
    DrawOrLoss,
    Unknown,
}

impl Meaning {
    pub(super) fn of(name: &str) -> Self {
        let name = Name::new(name);
        let mentions_x = name.mentions_player(&PLAYER_X);
        let is_result = name.contains_any(&RESULT);
        if name.mentions_player(&PLAYER_O) && !mentions_x {
            Self::Opponent
        } else if is_result && mentions_x {
            Self::ResultOfX
        } else if is_result {
            Self::Result
        } else if name.has_word_starting_with(&DRAW_OR_LOSS) {
            Self::DrawOrLoss
        } else if name.is_about_field() || name.is_only_about_start() {
            Self::Field
        } else {
            Self::Unknown
        }
    }
}

/// The name of a column in lower case and without signs.
struct Name {
    words: Vec<String>,
    /// The words with nothing between them.
    joined: String,
}

impl Name {
    fn new(name: &str) -> Self {
        let words = split_into_words(name);
        let joined = words.concat();
        Self { words, joined }
    }

    fn contains_any(&self, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.joined.contains(part))
    }

    fn has_word_starting_with(&self, beginnings: &[&str]) -> bool {
        self.words
            .iter()
            .any(|word| beginnings.iter().any(|start| word.starts_with(start)))
    }

    /// Whether one of a player's `aliases` stands in the name as a word of its own.
    fn mentions_player(&self, aliases: &[&str]) -> bool {
        let is_alias = |text: &str| aliases.contains(&text);
        let as_one_word = self.words.iter().any(|word| is_alias(word));
        // `player 2` is two words.
        let as_two_words = self.words.windows(2).any(|pair| is_alias(&pair.concat()));
        // `owins` and `wonx` have no gap to split at.
        let beside_result = RESULT
            .iter()
            .any(|result| self.joined.split(result).any(is_alias));
        as_one_word || as_two_words || beside_result
    }

    fn is_about_field(&self) -> bool {
        self.contains_any(&FIELD) && !self.contains_any(&NOT_THE_FIELD)
    }

    fn is_only_about_start(&self) -> bool {
        if !self.contains_any(&START) {
            return false;
        }
        let mut rest = self.joined.clone();
        for word in START.iter().chain(&BESIDE_START) {
            rest = rest.replace(word, "");
        }
        !rest.contains(char::is_alphabetic)
    }
}

/// Splits a name at every sign and at the humps of camelCase, and gives the words in lower case.
fn split_into_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lowercase = false;
    for character in name.chars() {
        if follows_lowercase && character.is_uppercase() {
            spaced.push(' ');
        }
        if character.is_alphanumeric() {
            spaced.push(character);
        } else {
            spaced.push(' ');
        }
        follows_lowercase = character.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
