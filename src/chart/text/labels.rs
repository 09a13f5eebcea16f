//! The labels of several files, shortened so that they can still be told apart.

use std::ops::Range;

use super::paragraph::{ELLIPSIS, Paragraph, Room};
use super::style::TextStyle;

/// A shortened label keeps up to this many shared characters on each side of what differs, to
/// complete the word there. So `group 1` stays, and not only `1`.
const MAX_CONTEXT: usize = 12;

/// The name of a file in a chart.
#[derive(Clone, Debug)]
pub(in crate::chart) struct Label {
    /// Stands before the text and is never cut, as in `2. `. It may be empty.
    pub(in crate::chart) number: String,
    pub(in crate::chart) text: String,
}

/// Breaks each label into lines. One that is too long for `room` first loses the beginning and the
/// end that all such labels share, and then its middle.
pub(in crate::chart) fn fit_labels(
    labels: &[Label],
    style: TextStyle,
    room: Room,
) -> Vec<Paragraph> {
    let too_long: Vec<Vec<char>> = labels
        .iter()
        .filter(|label| !room.fits(&label.whole(), style))
        .map(|label| label.text.chars().collect())
        .collect();
    let shared = SharedEnds::of(&too_long);
    labels
        .iter()
        .map(|label| label.fitted(shared, style, room))
        .collect()
}

impl Label {
    fn whole(&self) -> String {
        format!("{}{}", self.number, self.text)
    }

    fn fitted(&self, shared: SharedEnds, style: TextStyle, room: Room) -> Paragraph {
        let whole = self.whole();
        if room.fits(&whole, style) {
            return Paragraph::wrapped(&whole, style, room.width);
        }
        Paragraph {
            cut_from: Some(self.text.clone()),
            ..Paragraph::wrapped(&self.shortened(shared, style, room), style, room.width)
        }
    }

    fn shortened(&self, shared: SharedEnds, style: TextStyle, room: Room) -> String {
        let characters: Vec<char> = self.text.chars().collect();
        let differing = shared.beginning..characters.len() - shared.end;
        let word_before = start_of_word_before(&characters, differing.start);
        let word_after = end_of_word_after(&characters, differing.end);
        let parts_from_longest = [
            word_before..word_after,
            word_before..differing.end,
            differing.clone(),
        ];
        for part in parts_from_longest {
            let shortened = self.number.clone() + &excerpt(&characters, part);
            if room.fits(&shortened, style) {
                return shortened;
            }
        }

        let core: Vec<char> = excerpt(&characters, differing).chars().collect();
        let keeping = |count: usize| self.number.clone() + &without_middle(&core, count);
        room.longest_version(style, core.len(), &keeping)
    }
}

/// Where the last word that starts before `index` begins, or `index` if that is too far.
fn start_of_word_before(characters: &[char], index: usize) -> usize {
    let starts_word = |&start: &usize| {
        characters[start].is_alphanumeric()
            && (start == 0 || !characters[start - 1].is_alphanumeric())
    };
    let near = index.saturating_sub(MAX_CONTEXT)..index;
    near.rev().find(starts_word).unwrap_or(index)
}

/// Where the first word that ends after `index` does so, or `index` if that is too far.
fn end_of_word_after(characters: &[char], index: usize) -> usize {
    let rest_reversed: Vec<char> = characters[index..].iter().rev().copied().collect();
    characters.len() - start_of_word_before(&rest_reversed, rest_reversed.len())
}

/// A part of a text, with an ellipsis on each side where the text goes on.
fn excerpt(characters: &[char], part: Range<usize>) -> String {
    let before = if part.start > 0 { ELLIPSIS } else { "" };
    let after = if part.end < characters.len() {
        ELLIPSIS
    } else {
        ""
    };
    format!("{before}{}{after}", String::from_iter(&characters[part]))
}

/// Keeps `count` characters, half of them from each end.
fn without_middle(characters: &[char], count: usize) -> String {
    let beginning = String::from_iter(&characters[..count.div_ceil(2)]);
    let end = String::from_iter(&characters[characters.len() - count / 2..]);
    format!("{beginning}{ELLIPSIS}{end}")
}

/// How many characters some texts have in common at each end.
#[derive(Clone, Copy, Default)]
struct SharedEnds {
    beginning: usize,
    end: usize,
}

impl SharedEnds {
    fn of(texts: &[Vec<char>]) -> Self {
        // Equal texts share everything, so cutting out what they share would leave them empty.
        if texts.iter().all(|text| *text == texts[0]) {
            return Self::default();
        }
        let beginning = shared_beginning(texts);
        let rests_reversed: Vec<Vec<char>> = texts
            .iter()
            .map(|text| text[beginning..].iter().rev().copied().collect())
            .collect();
        let end = shared_beginning(&rests_reversed);
        Self { beginning, end }
    }
}

/// The length of the beginning that all texts share.
fn shared_beginning(texts: &[Vec<char>]) -> usize {
    let first = &texts[0];
    let is_shared = |&index: &usize| texts.iter().all(|text| text.get(index) == first.get(index));
    (0..first.len()).take_while(is_shared).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The texts on one line each, which is a little wider than `sample`.
    fn shortened(texts: &[&str], sample: &str) -> Vec<String> {
        let style = TextStyle::LABEL;
        let room = Room {
            width: style.width_of(sample) + 1.0,
            lines: 1,
        };
        let label = |text: &&str| Label {
            number: String::new(),
            text: (*text).to_owned(),
        };
        let labels: Vec<Label> = texts.iter().map(label).collect();
        let paragraphs = fit_labels(&labels, style, room);
        paragraphs
            .iter()
            .map(|paragraph| paragraph.lines.concat())
            .collect()
    }

    #[test]
    fn what_differs_is_kept_with_the_words_next_to_it() {
        let texts = [
            "the project of group 1, final version of it",
            "the project of group 2, final version of it",
            "own",
        ];
        assert_eq!(
            shortened(&texts, "…group 1, final…"),
            ["…group 1, final…", "…group 2, final…", "own"]
        );
        assert_eq!(
            shortened(&texts, "…group 1…"),
            ["…group 1…", "…group 2…", "own"]
        );
        assert_eq!(shortened(&texts, "…1…"), ["…1…", "…2…", "own"]);
    }

    #[test]
    fn differences_at_both_ends_are_kept() {
        let texts = ["1000000000001", "1000000000002", "2000000000001"];
        assert_eq!(shortened(&texts, "00…00"), ["10…01", "10…02", "20…01"]);
    }

    #[test]
    fn a_label_may_be_the_beginning_of_another() {
        let lines = shortened(
            &["one two three four", "one two three four five"],
            "…four five",
        );
        assert_eq!(lines, ["…four", "…four five"]);
    }
}
