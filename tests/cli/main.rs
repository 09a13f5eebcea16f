//! The program, run as a user runs it.

// The tests, by command or by subject.
mod answers;
mod arguments;
mod backups;
mod chart;
mod chart_layout;
mod chart_story;
mod check;
mod classes;
mod columns;
mod compare;
mod counted_rows;
mod course;
mod damaged_rows;
mod distinct;
#[cfg(unix)]
mod docs;
mod edited_files;
#[cfg(unix)]
mod engine_habits;
#[cfg(unix)]
mod engine_identity;
#[cfg(unix)]
mod engines;
mod exact;
#[cfg(unix)]
mod faults;
mod guesses;
#[cfg(unix)]
mod harness;
#[cfg(unix)]
mod kept_files;
mod log_files;
#[cfg(unix)]
mod log_of_student;
mod log_patterns;
mod log_rules;
mod menu;
#[cfg(unix)]
mod moves;
mod names;
mod own_files;
mod platforms;
mod play;
mod plot;
#[cfg(unix)]
mod privacy;
#[cfg(target_os = "linux")]
mod progress_bar;
mod questions;
mod racing;
#[cfg(unix)]
mod repeats;
mod replay;
mod result_codes;
#[cfg(unix)]
mod resume;
#[cfg(unix)]
mod resume_engines;
mod rows;
mod run;
mod shards;
#[cfg(unix)]
mod signals;
mod solve;
mod submissions;
mod truth;
mod unstated_settings;
mod zips;

// What the tests share.
mod drawing;
mod inputs;
mod logging_program;
mod sample_rows;
mod sandbox;
mod student_program;
mod zip_writer;
