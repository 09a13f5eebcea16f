//! What mends an error of the library, in terms of flags and commands.

use crate::experiment::{BotName, Conflict, MergeError, Setting};
use crate::folder::ResumeCause;
use crate::formats::rows::Problem;
use crate::rules::Player;

pub(super) const FOR_DRAWS: &str = "If the file has a result for draws, name it with --draw-code. Else use the statistics.json that `ttt-stats run` writes.";
const ROW_SHAPE: &str = "Write one game a line: the start field, a space, and 1 if X won, else 0.";
const MEND_LINE: &str = "Correct or delete the line. If it is a remark, put # in front of it.";

pub(super) fn for_rows(problem: &Problem) -> &'static str {
    match problem {
        Problem::NoRows
        | Problem::ManyTitles
        | Problem::LongLine
        | Problem::OneColumn
        | Problem::NotARow => ROW_SHAPE,
        Problem::ManyResults => {
            "Write one game a line, not totals per field. With fprintf in Octave or MATLAB, pass A', not A."
        }
        Problem::ExtraValues { .. } => {
            "Remove the extra values. If the line is a remark, put # in front of it."
        }
        Problem::LongTitle => "Shorten it, or put # in front of it.",
        Problem::Binary => {
            "Write it as text (fprintf, not fwrite), export it from the spreadsheet as CSV, or save it as UTF-8."
        }
        Problem::Undecodable => "Save the file as UTF-8.",
        Problem::OneLine(_) => {
            "End every game with a newline: the start field, a space, the result, \\n."
        }
        Problem::Transposed(_) => {
            "Write one game a line, in two columns; in Octave, MATLAB or numpy, transpose first."
        }
        Problem::WhichColumns(_) => {
            "Say which they are with --columns FIELD,RESULT, by name or by number."
        }
        Problem::NoSuchColumns(_) => "Give --columns FIELD,RESULT two of these names or numbers.",
        Problem::Braces => "Write the start field and the result without the braces, or in [ ].",
        Problem::Missing(_) => {
            "The line is cut off or has an empty cell. Complete it or delete it."
        }
        Problem::NotAField(_) | Problem::NotAResult(_) => MEND_LINE,
        Problem::WordResult(_) => {
            "If results are words, pass the one that means X won as --win-code. Else correct the line."
        }
        Problem::OtherResult(_) => {
            "If it stands for a draw or a loss, pass --win-code 1 to count only 1 as a win; --draw-code names the draws."
        }
        Problem::Swapped => {
            "Write the start field first and the result second, or pass --columns 2,1."
        }
        Problem::OffTheBoard { .. } => "Correct the line, or pass the right --size.",
        Problem::UnknownBoard { .. } => "Correct the line, or give the board with --size N.",
    }
}

pub(super) fn for_merge(error: &MergeError) -> String {
    match error {
        MergeError::NotAShard(_) | MergeError::NoShards(_) => {
            "Give the statistics-I-of-K.json files that `run --shard I/K` wrote, or their folder."
                .to_owned()
        }
        MergeError::OtherRun { found, .. } => {
            format!("Run every shard with the same {}.", flag(*found))
        }
        MergeError::Repeated { .. } => "Give each shard once.".to_owned(),
        MergeError::Missing(_) => {
            "Run what is missing with `run --shard`, and merge again.".to_owned()
        }
    }
}

pub(super) fn for_resuming(cause: &ResumeCause) -> String {
    match cause {
        ResumeCause::Conflict(Conflict {
            kept: Setting::Revision(_),
            ..
        }) => "Go on with the version of ttt-stats that began it.".to_owned(),
        ResumeCause::Conflict(Conflict {
            kept: Setting::Bot(_, BotName::Engine(_)),
            ..
        }) => "Give the same engine and --move-time as before.".to_owned(),
        ResumeCause::NoMoves => "Leave out --moves.".to_owned(),
        ResumeCause::Conflict(conflict) => {
            format!(
                "Leave out {} to go on with it, or choose another --out-dir.",
                flag(conflict.given)
            )
        }
        ResumeCause::Spool(_) => {
            "Restore that file, or go on without rows: --resume --no-rows.".to_owned()
        }
        ResumeCause::SeveralShards => "Say which to go on with: --shard I/K.".to_owned(),
        ResumeCause::Progress(_) | ResumeCause::Summary(_) | ResumeCause::File(_) => {
            "It was left as it is. To start afresh, move it away or leave out --resume.".to_owned()
        }
    }
}

fn flag(setting: Setting) -> &'static str {
    match setting {
        Setting::Size(_) => "--size",
        Setting::Win(_) => "--win",
        Setting::AtLeast(_) => "--at-least",
        Setting::Bot(Player::X, _) => "--x",
        Setting::Bot(Player::O, _) => "--o",
        Setting::Revision(_) => "version of ttt-stats",
        Setting::Seed(_) => "--seed",
        Setting::Games(_) => "--games",
        Setting::Shards(_) => "--shard",
        Setting::Metric(_) => "--metric",
        Setting::Tolerance(_) => "--tolerance",
    }
}
