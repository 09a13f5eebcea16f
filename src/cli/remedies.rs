//! What the user can do about an error. The library knows no flags or commands, so this is said here.

use crate::experiment::{BotName, MergeError, Setting};
use crate::folder::{Conflict, ResumeCause};
use crate::formats::rows::Problem;
use crate::rules::Player;

pub(super) const FOR_DRAWS: &str = "If the file has a result for draws, name it with --draw-code. Else use the statistics.json that `ttt-stats run` writes.";
pub(super) const FOR_SEED: &str = "Pass a --seed of your own.";
pub(super) const FOR_LARGE_BOARDS: &str = "Estimate them with `ttt-stats run --games 1e5 --no-rows` and the same board and bots. For perfect play, take `ttt-stats solve`.";
const ROW_SHAPE: &str = "Write one game a line: the start field, a space, and 1 if X won, else 0.";
const MEND_LINE: &str = "Correct or delete the line. If it is a remark, put # in front of it.";

/// The advice for a file of rows that is refused for this problem.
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
        Problem::Zip => {
            "Unpack it, or give a course's zips to `ttt-stats check --course`. Export a spreadsheet as CSV."
        }
        Problem::Undecodable => "Save the file as UTF-8.",
        Problem::OneLine(_) => {
            "End every game with a newline: the start field, a space, the result, \\n."
        }
        Problem::Transposed(_) => {
            "Write one game a line, in two columns; in Octave, MATLAB or numpy, transpose first."
        }
        Problem::WhichColumns(_) => {
            "Say which they are with --columns FIELD,RESULT, by name or by number. For the moves of games, pass --moves."
        }
        Problem::NoSuchColumns(_) => "Give --columns FIELD,RESULT two of these names or numbers.",
        Problem::Counted(_) => {
            "Write one game a line, without counting them first. If each row is one game, leave that column out."
        }
        Problem::MaybeCounted(_) => {
            "Write one game a line, without counting them first. If each row is one game, say so with --columns FIELD,RESULT."
        }
        Problem::Braces => "Write the start field and the result without the braces, or in [ ].",
        Problem::Missing(_) => {
            "The line is cut off or has an empty cell. Complete it or delete it."
        }
        Problem::NotAField(_) | Problem::NotAResult(_) | Problem::OddResult => MEND_LINE,
        Problem::UnusedWinCode => {
            "Spell --win-code as the file does. If X really won no game, name the draws with --draw-code."
        }
        Problem::TextResult(_) => {
            "If results are text, pass the one for a win of X as --win-code, and for a draw as --draw-code. Else correct the line."
        }
        Problem::OtherResult(_) => {
            "If it stands for a draw or a loss, pass --win-code 1 to count only 1 as a win; --draw-code names the draws."
        }
        Problem::Swapped => {
            "Write the start field first and the result second, or pass --columns 2,1."
        }
        Problem::OffTheBoard { .. } => "Correct the line, or pass the right --size.",
        Problem::UnknownBoard { .. } => {
            "Correct the line, or give the board with --size N or --size ROWSxCOLUMNS."
        }
    }
}

pub(super) fn for_merge(error: &MergeError) -> String {
    match error {
        MergeError::NotAShard(_) | MergeError::NoShards(_) => {
            "Give the statistics-I-of-K.json files that `run --shard I/K` wrote, or their folder."
                .to_owned()
        }
        MergeError::OtherRun { found, .. } => {
            format!("Run every shard with the same {}.", flag(found))
        }
        MergeError::Repeated { .. } => "Give each shard once.".to_owned(),
        MergeError::Missing(_) => {
            "Run what is missing with `run --shard`, and merge again.".to_owned()
        }
    }
}

pub(super) fn for_resuming(cause: &ResumeCause) -> String {
    let remedy = match cause {
        ResumeCause::Conflict(conflict) => return for_conflict(conflict),
        ResumeCause::NoMoves => {
            "Leave out --moves; an earlier moves file then lacks the new games. Or start a new run."
        }
        ResumeCause::Spool(_) => "Restore that file, or go on without rows: --resume --no-rows.",
        ResumeCause::SeveralShards => "Say which to go on with: --shard I/K.",
        ResumeCause::InUse => "Wait for that run to end, or stop it first.",
        ResumeCause::Progress(_)
        | ResumeCause::Summary(_)
        | ResumeCause::CutOff
        | ResumeCause::OtherGames
        | ResumeCause::File(_) => {
            "It was left as it is. To start afresh, move it away or leave out --resume."
        }
    };
    remedy.to_owned()
}

fn for_conflict(conflict: &Conflict) -> String {
    match conflict.stored {
        Setting::Revision(_) => "Go on with the version of ttt-stats that began it.".to_owned(),
        Setting::Bot(_, BotName::Engine(_)) => {
            "Give the same engine and --move-time as before.".to_owned()
        }
        Setting::Code(..) => {
            "Its program or script has changed. Put the earlier one back, or leave out --resume to start afresh."
                .to_owned()
        }
        Setting::Bot(_, BotName::Custom(_)) => {
            "Go on with the program that began it, or choose another --out-dir.".to_owned()
        }
        _ => format!(
            "Leave out {} to go on with it, or choose another --out-dir.",
            flag(&conflict.given)
        ),
    }
}

/// What the user sets a setting with.
fn flag(setting: &Setting) -> &'static str {
    match setting {
        Setting::Size(_) => "--size",
        Setting::Win(_) => "--win",
        Setting::AtLeast(_) => "--at-least",
        Setting::From(_) => "--from",
        Setting::Fields(_) => "--fields",
        Setting::Bot(Player::X, _) => "--x",
        Setting::Bot(Player::O, _) => "--o",
        Setting::Code(..) => "build of the engine",
        Setting::Revision(_) => "version of ttt-stats",
        Setting::Seed(_) => "--seed",
        Setting::Games(_) => "--games",
        Setting::Shards(_) => "--shard",
        Setting::Metric(_) => "--metric",
        Setting::Tolerance(_) => "--tolerance",
    }
}
