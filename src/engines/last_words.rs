//! The end of what an engine said and was told, for the message about its fault.

use std::collections::VecDeque;
use std::fmt;

use crate::text::printable;

/// A tail has at most this many lines.
const MAX_LINES: usize = 20;

/// A message shows this many lines of the dialogue, which is enough for the start of a game.
const DIALOGUE_LINES: usize = 12;

/// A tail keeps this much of a line.
const MAX_LINE_CHARACTERS: usize = 200;

/// Of a long stack trace, this many lines are kept at either end.
const TRACE_LINES_PER_END: usize = 2;

/// The last lines of a text.
///
/// The reason for a crash comes before its stack trace in Java and Node, and after it in Python.
/// All of them indent the trace. So the middle of a long indented stretch is left out, and cannot
/// push the reason out of the tail.
#[derive(Clone, Debug, Default)]
pub(super) struct Tail {
    lines: VecDeque<String>,
    /// How many indented lines have come since the last one that was not.
    indented_lines: usize,
}

impl Tail {
    pub(super) fn push(&mut self, line: &str) {
        if line.starts_with([' ', '\t']) {
            self.indented_lines += 1;
        } else {
            self.indented_lines = 0;
        }
        let start = line.chars().take(MAX_LINE_CHARACTERS).collect();
        self.lines.push_back(start);

        if self.indented_lines > 2 * TRACE_LINES_PER_END + 1 {
            let last_left_out = self.lines.len() - TRACE_LINES_PER_END - 1;
            self.lines.remove(last_left_out);
            "    ...".clone_into(&mut self.lines[last_left_out - 1]);
        }
        if self.lines.len() > MAX_LINES {
            self.lines.pop_front();
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Writes the last `count` lines below a heading, or nothing if there are none.
    fn write(
        &self,
        formatter: &mut fmt::Formatter<'_>,
        heading: &str,
        count: usize,
    ) -> fmt::Result {
        if self.is_empty() {
            return Ok(());
        }
        writeln!(formatter, "  {heading}")?;
        let skipped = self.lines.len().saturating_sub(count);
        for line in self.lines.iter().skip(skipped) {
            writeln!(formatter, "    {}", printable_line(line))?;
        }
        Ok(())
    }
}

/// A line of an engine, made safe for a terminal. A tab stays an indent.
pub(super) fn printable_line(line: &str) -> String {
    printable(&line.replace('\t', "    "))
}

/// What a process has left behind. It is shown as whole, indented lines.
#[derive(Debug, Default)]
pub(super) struct LastWords {
    /// Our lines begin with `>`, and the engine's with `<`.
    pub(super) dialogue: Tail,
    pub(super) errors: Tail,
}

impl fmt::Display for LastWords {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = "The last lines to it (>) and from it (<):";
        self.dialogue.write(formatter, heading, DIALOGUE_LINES)?;
        let heading = "The end of its standard error:";
        self.errors.write(formatter, heading, MAX_LINES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_trace_keeps_its_ends_and_the_lines_around_it() {
        let mut tail = Tail::default();
        tail.push("before");
        for frame in 1..=100 {
            tail.push(&format!("\t{frame}"));
        }
        tail.push("after");
        let expected = ["before", "\t1", "\t2", "    ...", "\t99", "\t100", "after"];
        assert_eq!(tail.lines, expected);
    }

    #[test]
    fn a_tail_is_bounded_in_lines_and_in_their_length() {
        let mut tail = Tail::default();
        for number in 1..=100 {
            tail.push(&format!("{number:-<1000}"));
        }
        assert_eq!(tail.lines.len(), 20);
        assert_eq!(tail.lines[0], format!("{:-<200}", 81));
    }
}
