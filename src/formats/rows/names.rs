//! What the name of a column says about it.

/// Found anywhere in a name, so that `Startfeld` and `xwins` count.
const FIELD: [&str; 6] = ["field", "feld", "open", "cell", "square", "position"];
const RESULT: [&str; 6] = ["result", "ergebnis", "outcome", "win", "won", "sieg"];
const NO_WIN: [&str; 7] = [
    "los",
    "draw",
    "tie",
    "verl",
    "remis",
    "unentschieden",
    "niederlage",
];

/// What is about fields or the start, and yet not the start field.
const NOT_THE_FIELD: [&str; 10] = [
    "player", "spieler", "time", "seed", "last", "final", "free", "empty", "count", "left",
];

/// Words that name the start field only among themselves: `first_move` does, `first_name` not.
const START: [&str; 5] = ["first", "starting", "start", "pos", "erster"];
const BESIDE_START: [&str; 10] = [
    "turn", "move", "zug", "mark", "place", "index", "idx", "number", "nr", "x",
];

const X: [&str; 4] = ["x", "p1", "player1", "first"];
const O: [&str; 9] = [
    "o", "p2", "player2", "spieler2", "second", "2nd", "opponent", "nought", "noughts",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Field,
    /// A result that is said to be X's.
    ResultOfX,
    Result,
    /// Anything about O.
    Opponent,
    /// Draws or losses.
    NoWin,
    Unknown,
}

impl Meaning {
    pub(super) fn of(name: &str) -> Self {
        let words = words(name);
        let joined = words.concat();
        let holds = |parts: &[&str]| parts.iter().any(|part| joined.contains(part));
        let mentions = |names: &[&str]| {
            let pairs = words.windows(2).map(<[String]>::concat);
            // `owins` and `wonx` have no gap to split at.
            let glued = RESULT
                .iter()
                .flat_map(|result| joined.split(result))
                .map(String::from);
            words
                .iter()
                .cloned()
                .chain(pairs)
                .chain(glued)
                .any(|word| names.contains(&&*word))
        };
        let rest = START
            .iter()
            .chain(&BESIDE_START)
            .fold(joined.clone(), |rest, word| rest.replace(word, ""));
        match () {
            () if mentions(&O) && !mentions(&X) => Self::Opponent,
            () if holds(&RESULT) && mentions(&X) => Self::ResultOfX,
            () if holds(&RESULT) => Self::Result,
            () if words
                .iter()
                .any(|word| NO_WIN.iter().any(|start| word.starts_with(start))) =>
            {
                Self::NoWin
            }
            () if holds(&FIELD) && !holds(&NOT_THE_FIELD) => Self::Field,
            () if holds(&START) && !rest.contains(char::is_alphabetic) => Self::Field,
            () => Self::Unknown,
        }
    }

    pub(super) fn is_result(self) -> bool {
        matches!(self, Self::ResultOfX | Self::Result)
    }
}

/// In lower case, split at signs and where camelCase has a hump.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphanumeric() {
            letter
        } else {
            ' '
        });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
