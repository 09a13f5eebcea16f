//! What the user can do about a file of rows that is refused.

use super::error::Problem;

const ROW_SHAPE: &str = "Write one game a line: the start field, a space, and 1 if X won, else 0.";
const MEND_LINE: &str = "Correct or delete the line. If it is a remark, put # in front of it.";

impl Problem {
    pub(crate) fn remedy(&self) -> &'static str {
        match self {
            Self::NoRows | Self::ManyTitles | Self::LongLine | Self::OneColumn | Self::NotARow => {
                ROW_SHAPE
            }
            Self::ManyResults => {
                "Write one game a line, not totals per field. With fprintf in Octave or MATLAB, pass A', not A."
            }
            Self::ExtraValues { .. } => {
                "Remove the extra values. If the line is a remark, put # in front of it."
            }
            Self::LongTitle => "Shorten it, or put # in front of it.",
            Self::Binary => {
                "Write it as text (fprintf, not fwrite), export it from the spreadsheet as CSV, or save it as UTF-8."
            }
            Self::Zip => {
                "Unpack it, or give a course's zips to `ttt-stats check --course`. Export a spreadsheet as CSV."
            }
            Self::Undecodable => "Save the file as UTF-8.",
            Self::OneLine(_) => {
                "End every game with a newline: the start field, a space, the result, \\n."
            }
            Self::Transposed(_) => {
                "Write one game a line, in two columns; in Octave, MATLAB or numpy, transpose first."
            }
            Self::WhichColumns(_) => {
                "Say which they are with --columns FIELD,RESULT, by name or by number. For the moves of games, pass --moves."
            }
            Self::NoSuchColumns(_) => "Give --columns FIELD,RESULT two of these names or numbers.",
            Self::Counted(_) => {
                "Write one game a line, without counting them first. If each row is one game, leave that column out."
            }
            Self::MaybeCounted(_) => {
                "Write one game a line, without counting them first. If each row is one game, say so with --columns FIELD,RESULT."
            }
            Self::Braces => "Write the start field and the result without the braces, or in [ ].",
            Self::Missing(_) => {
                "The line is cut off or has an empty cell. Complete it or delete it."
            }
            Self::NotAField(_) | Self::NotAResult(_) | Self::OddResult => MEND_LINE,
            Self::UnusedWinCode => {
                "Spell --win-code as the file does. If X really won no game, name the draws with --draw-code."
            }
            Self::TextResult(_) => {
                "If results are text, pass the one for a win of X as --win-code, and for a draw as --draw-code. Else correct the line."
            }
            Self::OtherResult(_) => {
                "If it stands for a draw or a loss, pass --win-code 1 to count only 1 as a win; --draw-code names the draws."
            }
            Self::Swapped => {
                "Write the start field first and the result second, or pass --columns 2,1."
            }
            Self::OffTheBoard { .. } => "Correct the line, or pass the right --size.",
            Self::UnknownBoard { .. } => {
                "Correct the line, or give the board with --size N or --size ROWSxCOLUMNS."
            }
        }
    }
}
