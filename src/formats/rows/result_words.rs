//! Tells lost games from titles and footers in a file whose results are text.
//!
//! With `--win-code win`, every other text stands for a loss, so `100 games` reads as a row just
//! like `4 lost`. A true result comes up again, though. So the first line with each word is held
//! back until the word is seen a second time, or until the end of the file.

use super::board::BoardTallies;
use super::counts::FieldCounts;
use crate::formats::table::{MAX_TITLES, ResultCodes};
use crate::order;
use crate::rules::{Board, Outcome};

/// The words for a loss that have been seen so far.
#[derive(Default)]
pub(super) struct ResultWords {
    seen: Vec<SeenWord>,
    /// The lines that were counted although no other has their word.
    lone_lines: Vec<u64>,
}

struct SeenWord {
    word: String,
    /// The first line with this word, for as long as it is the only one.
    held_back: Option<Loss>,
}

/// A line that reads as a lost game.
#[derive(Clone, Copy)]
pub(super) struct Loss {
    pub(super) field: usize,
    pub(super) line: u64,
}

impl Loss {
    fn add_to(self, counts: &mut FieldCounts) {
        counts.add_game(self.field, Outcome::Loss, self.line);
    }
}

impl ResultWords {
    /// Adds a loss to the `counts`, or holds it back if its `word` is new.
    pub(super) fn count(&mut self, word: &str, loss: Loss, counts: &mut FieldCounts) {
        if let Some(seen) = self.seen.iter_mut().find(|seen| seen.word == word) {
            if let Some(first) = seen.held_back.take() {
                first.add_to(counts);
            }
            loss.add_to(counts);
        } else if self.seen.len() < MAX_TITLES {
            self.seen.push(SeenWord {
                word: word.to_owned(),
                held_back: Some(loss),
            });
        } else {
            // So many different words cannot all be titles, and keeping them would take memory.
            loss.add_to(counts);
        }
    }

    /// Settles the lines that are still held back at the end of the file. Such a line is added to
    /// the `counts` if it stands among the rows, or if games are missing without it.
    ///
    /// Returns the numbers of the skipped lines below the rows, which are a footer.
    pub(super) fn settle(&mut self, counts: &mut FieldCounts) -> Vec<u64> {
        let row_lines = counts.line_span();
        // A held-back line may be the only row of the last field, of 3x3 or of a larger board.
        let max_field = (counts.highest_field() + 1).max(Board::CLASSIC.field_count() - 1);

        // Each line that is added changes the counts, so the likeliest rows go first.
        let mut held_back: Vec<Loss> = self.seen.iter().filter_map(|seen| seen.held_back).collect();
        order::sort_by_key(&mut held_back, |loss| {
            let is_among_rows = row_lines.contains(&loss.line);
            (!is_among_rows, !counts.is_short_of_games(loss.field))
        });

        let mut footer_lines = Vec::new();
        for loss in held_back {
            let is_among_rows = row_lines.contains(&loss.line);
            if is_among_rows || (loss.field <= max_field && !fills_a_board_evenly(counts)) {
                loss.add_to(counts);
                self.lone_lines.push(loss.line);
            } else if loss.line > *row_lines.end() {
                footer_lines.push(loss.line);
            }
        }
        footer_lines
    }

    /// How many words for a loss have come up more than once.
    pub(super) fn repeated_count(&self) -> usize {
        let repeated = self.seen.iter().filter(|seen| seen.held_back.is_none());
        repeated.count()
    }

    /// Finds a settled line whose result may be a garbled win: no other line has it, and there are
    /// more words than it takes to say "lost" and "drawn".
    pub(super) fn odd_line(&self, codes: &ResultCodes) -> Option<u64> {
        let expected = if codes.draw.is_some() { 1 } else { 2 };
        let has_too_many = self.repeated_count() + self.lone_lines.len() > expected;
        self.lone_lines.first().copied().filter(|_| has_too_many)
    }
}

fn fills_a_board_evenly(counts: &FieldCounts) -> bool {
    BoardTallies::new(counts, None).is_ok_and(|counted| counted.missing_games() == 0)
}
