//! Recognises what a column holds by its English or German name.
//!
//! A name is known only if it consists of known words and nothing else. So `x_wins` and `Startfeld`
//! are known, and `no_win` and `free_fields` are not.

/// Words for the start field, and those that may stand beside them.
const FIELD: &str = "field fields feld open opening openings eröffnung cell square position pos \
                     first start starting erster";
const BESIDE_FIELD: &str = "x s turn move zug mark place index idx id number nummer num nr no of \
                            the board initial chosen spiel erstes";

/// Words for a result, and those that may stand beside them.
const RESULT: &str = "result ergebnis outcome win won sieg gewinn gewonnen";
const BESIDE_RESULT: &str = "s results resultat resultado ergebnisse winner sieger siege gewinnt \
                             gewinner game match spiel final end the of for by is has did hat \
                             flag code player spieler 1 10 01";

const PLAYER_X: &str = "x p1 player1 spieler1 bot1 first 1st starter starting cross crosses";
const PLAYER_O: &str = "o p2 player2 spieler2 bot2 second 2nd opponent gegner nought noughts";

/// The beginnings of words for draws and losses.
const DRAW_OR_LOSS: &str = "los draw tie defeat verl remis unentschieden niederlage";

/// What tools call the column that says how often a row occurred.
const COUNT: &str = "count counts freq frequency n games proportion anzahl";

/// Names for all moves of a game, and what may stand before the number of a single move.
const ALL_MOVES: &str =
    "moves movelist movesequence movehistory sequence history züge zuege zugfolge";
const ONE_MOVE: &str = "m move turn ply step zug";

/// What a column holds, to judge by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::formats) enum Meaning {
    /// The start field.
    Field,
    /// A result that is said to be X's.
    ResultOfX,
    /// A result that names no player.
    Result,
    /// Anything about O.
    Opponent,
    /// Draws, losses, or wins of which it is not known whose they are.
    OtherResult,
    /// A number of games.
    Count,
    Unknown,
}

impl Meaning {
    /// Whether it is about how a game has ended, for whichever player.
    pub(super) fn is_about_result(self) -> bool {
        !matches!(self, Self::Field | Self::Count | Self::Unknown)
    }

    pub(in crate::formats) fn of(name: &str) -> Self {
        let words = split_into_words(name);
        if words.is_empty() {
            return Self::Unknown;
        }
        let joined = words.concat();
        // Digits say nothing about a field, as in `field (0-8)`.
        let letters = joined.replace(char::is_numeric, "");
        let has_part_of = |list: &str| list.split(' ').any(|part| joined.contains(part));
        let has_result = has_part_of(RESULT);
        let is_draw_or_loss =
            |word: &String| DRAW_OR_LOSS.split(' ').any(|start| word.starts_with(start));

        if has_result && consists_of(&joined, &[RESULT, BESIDE_RESULT]) {
            Self::Result
        } else if has_result && consists_of(&joined, &[RESULT, BESIDE_RESULT, PLAYER_X]) {
            Self::ResultOfX
        } else if mentions(&words, PLAYER_O) && !mentions(&words, PLAYER_X) {
            Self::Opponent
        } else if has_result || words.iter().any(is_draw_or_loss) {
            Self::OtherResult
        } else if has_part_of(FIELD) && consists_of(&letters, &[FIELD, BESIDE_FIELD]) {
            Self::Field
        } else if is_in(&joined, COUNT) {
            Self::Count
        } else {
            Self::Unknown
        }
    }
}

/// The name of a column with moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::formats) enum MovesName {
    /// Such as `moves`. It may stand above any number of cells.
    All,
    /// Such as `move_1`, or a mere number.
    Numbered,
}

impl MovesName {
    pub(in crate::formats) fn of(name: &str) -> Option<Self> {
        let joined = split_into_words(name).concat();
        let letters = joined.trim_end_matches(|sign: char| sign.is_ascii_digit());
        if letters.len() == joined.len() {
            is_in(letters, ALL_MOVES).then_some(Self::All)
        } else {
            (letters.is_empty() || is_in(letters, ONE_MOVE)).then_some(Self::Numbered)
        }
    }
}

/// Whether a word belongs to the one behind it, as in `O won` and `no win`.
pub(super) fn qualifies_next_word(word: &str) -> bool {
    let word = word.to_lowercase();
    is_in(&word, PLAYER_O) || is_in(&word, "x no not kein nicht")
}

fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Whether `text` can be put together from the words in the `lists`. It has no gaps to go by, as
/// names like `xwins` have none.
fn consists_of(text: &str, lists: &[&str]) -> bool {
    let mut ends_word = vec![false; text.len() + 1];
    ends_word[0] = true;
    for start in 0..text.len() {
        if !ends_word[start] {
            continue;
        }
        for word in lists.iter().flat_map(|list| list.split(' ')) {
            if text[start..].starts_with(word) {
                ends_word[start + word.len()] = true;
            }
        }
    }
    ends_word[text.len()]
}

/// Whether one of a player's `aliases` is among the words. `player 2` is two of them.
fn mentions(words: &[String], aliases: &str) -> bool {
    // `owins` and `wono` have no gap to split at.
    let joined = words.concat();
    let mut beside_result = RESULT.split(' ').flat_map(|result| joined.split(result));
    beside_result.any(|part| is_in(part, aliases))
        || words.iter().any(|word| is_in(word, aliases))
        || words.windows(2).any(|pair| is_in(&pair.concat(), aliases))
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
