//! `menu`: its instructions, accounts and games.
//!
//! Most tests write what the player types as one text, with a space between two answers.

use std::fs;
use std::io::{BufReader, Read, Write};
use std::process::{ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::sandbox::{PATIENCE, Ran, Running, Sandbox};

/// The moves of both players in a game that X wins, and in one that is drawn.
const X_WINS: &str = "0 3 1 4 2";
const DRAW: &str = "0 1 2 4 3 5 7 6 8";

/// An accounts file with two accounts.
const ACCOUNTS_V1: &[u8] = include_bytes!("../fixtures/accounts-v1.bin");

/// The size limit of the instructions and of the accounts file.
const MAX_FILE_BYTES: usize = 64 * 1024;

fn one_per_line(answers: &str) -> String {
    answers.replace(' ', "\n") + "\n"
}

fn menu(sandbox: &Sandbox, answers: &str) -> Ran {
    sandbox.feed("menu --seed 1", one_per_line(answers)).ok()
}

/// The table of accounts that a new menu shows. Each row has the number, name, wins, losses and
/// level, with single spaces between them.
fn accounts(sandbox: &Sandbox) -> Vec<String> {
    let shown = menu(sandbox, "2 8").out;
    shown
        .lines()
        .skip_while(|line| !line.starts_with("Number"))
        .skip(1)
        .take_while(|line| line.starts_with(' '))
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

/// A menu that stays open while a test goes on.
pub struct Open {
    _process: Running,
    input: ChildStdin,
    /// The bytes that the menu prints. They come through a channel, so that a wait can time out.
    printed: Receiver<u8>,
}

impl Open {
    pub fn new(sandbox: &Sandbox) -> Self {
        let mut child = sandbox
            .command("menu")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let input = child.stdin.take().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, printed) = mpsc::channel();
        thread::spawn(move || {
            for byte in output.bytes().map_while(Result::ok) {
                if sender.send(byte).is_err() {
                    break;
                }
            }
        });
        Self {
            _process: Running(child),
            input,
            printed,
        }
    }

    /// Types the answers, and waits until the menu says `reply`.
    pub fn tell(&mut self, answers: &str, reply: &str) {
        let typed = one_per_line(answers);
        self.input.write_all(typed.as_bytes()).unwrap();
        let mut heard = Vec::new();
        while !heard.ends_with(reply.as_bytes()) {
            heard.push(self.printed.recv_timeout(PATIENCE).expect(reply));
        }
    }
}

#[test]
fn instructions_come_from_the_flag_the_folder_or_the_program() {
    let sandbox = Sandbox::new();
    menu(&sandbox, "1 8")
        .says("take turns")
        .says("0 | 1 | 2")
        .says("6 | 7 | 8");

    let utf_16: Vec<u8> = "\u{feff}Règles\r\n\x1b[2J"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    sandbox.write("Instructions.txt", utf_16);
    menu(&sandbox, "1 8")
        .says("Règles\n\\u{1b}[2J")
        .says("3 | 4 | 5");

    sandbox.write("other", "Other rules");
    sandbox
        .feed("menu --instructions other", "1\n")
        .says("Other rules");
}

#[test]
fn unreadable_instructions_give_a_warning_and_the_built_in_text() {
    let sandbox = Sandbox::new();
    sandbox.write("huge", "x".repeat(MAX_FILE_BYTES + 1));
    for (name, cause) in [
        ("missing", "cannot read missing"),
        ("huge", "limit of 64 KiB"),
    ] {
        let command = format!("menu --instructions {name}");
        let ran = sandbox.feed(&command, "1\n").ok().says("take turns");
        assert!(ran.err.contains(cause));
    }
}

#[test]
fn accounts_are_created_kept_and_deleted_without_a_gap() {
    let sandbox = Sandbox::new();
    menu(&sandbox, "4 8").says("no accounts");
    menu(&sandbox, "3 Ann 3 Ann Bob 3 Cy 8").says("taken");
    menu(&sandbox, "4 0 4 1 maybe n 4 2 y 8").says("y or n");
    assert_eq!(accounts(&sandbox), ["1 Ann 0 0 0", "2 Cy 0 0 0"]);
    sandbox
        .feed("menu --data-dir elsewhere", "2\n")
        .says("no accounts");
}

#[test]
fn the_eleventh_account_is_refused() {
    let sandbox = Sandbox::new();
    let create_ten: String = (0..10).map(|number| format!("3 P{number} ")).collect();
    menu(&sandbox, &format!("{create_ten}3 8"))
        .says("10 accounts already")
        .says("Goodbye");
    assert_eq!(accounts(&sandbox).len(), 10);
}

#[test]
fn a_name_is_1_to_32_characters_of_any_script_and_the_table_stays_aligned() {
    let longest = "語".repeat(32);
    let too_long = "語".repeat(33);
    let with_escape = "A\x1bB";
    let invisible = "\u{200b}";
    let composed = "Zo\u{eb} B";
    let decomposed = "Zoe\u{308} B";
    let typed = format!(
        "3\n\n{too_long}\n{with_escape}\n{invisible}\n{longest}\n\
         3\n{composed}\n\
         3\n{decomposed}\n  Al  \n\
         2\n"
    );
    // Each character of the longest name is two columns wide.
    let padding = " ".repeat(2 * 32 - "Al".len());
    Sandbox::new()
        .feed("menu", typed)
        .ok()
        .says("1 to 32")
        .says("control")
        .says("taken")
        .says(&format!("     1  {longest}     0"))
        .says(&format!("     3  Al{padding}     0"));
}

#[test]
fn a_game_counts_for_both_players_and_levels_are_announced() {
    let sandbox = Sandbox::new();
    menu(&sandbox, &format!("3 Ann 3 Bob 9 1 1 2 {X_WINS} 8"))
        .says("plays X already")
        .says("Ann rises to level 1");
    assert_eq!(accounts(&sandbox), ["1 Ann 1 0 1", "2 Bob 0 1 0"]);

    // Neither a draw, an abandoned game nor one whose input ends counts for anything.
    menu(&sandbox, &format!("9 1 2 {DRAW} 9 1 2 0 quit 9 1 2 0 3"))
        .says("draw")
        .says("abandoned");
    // A guest beats Ann, and then another guest.
    menu(&sandbox, &format!("9 0 1 {X_WINS} 9 0 0 {X_WINS} 8")).says("Ann drops to level 0");
    assert_eq!(accounts(&sandbox), ["1 Ann 1 1 0", "2 Bob 0 1 0"]);
}

#[test]
fn a_game_against_a_bot_counts_as_it_was_announced() {
    for (item, bot) in [(5, "easy bot"), (6, "hard bot")] {
        let sandbox = Sandbox::new();
        menu(&sandbox, &format!("3 Ann {item} 0 4 quit"))
            .says("Account of X")
            .says(bot);
        let mut wins = 0;
        let mut losses = 0;
        for seed in 0..20 {
            // The game may end before these moves do. As items of the menu, they change nothing.
            let typed = one_per_line(&format!("{item} 1 4 0 8 2 1 2 1"));
            let shown = sandbox.feed(&format!("menu --seed {seed}"), typed).out;
            wins += shown.matches("X wins").count();
            losses += shown.matches("O wins").count();
        }
        assert!(wins + losses > 5);
        assert!(accounts(&sandbox)[0].starts_with(&format!("1 Ann {wins} {losses} ")));
    }
}

#[test]
fn statistics_prints_and_writes_what_run_does() {
    let by_run = Sandbox::new();
    let printed_by_run = by_run.run("run --seed 1").out;
    let by_menu = Sandbox::new();
    menu(&by_menu, "7 8").says(&printed_by_run);
    assert!(by_menu.snapshot() == by_run.snapshot());
}

#[test]
fn nonsense_gets_one_message_and_the_question_again() {
    let megabyte = vec![b'1'; 1024 * 1024];
    let kinds_of_nonsense: [&[u8]; 7] = [
        b"abc",
        b"",
        b"3abc",
        b"99999999999999999999999",
        b"-1",
        b"\xff\xfe",
        &megabyte,
    ];
    for nonsense in kinds_of_nonsense {
        // The nonsense is typed for an item of the menu, for an account and for a field.
        let answers = [
            nonsense, b"9", nonsense, b"0", b"0", b"4", nonsense, b"4", b"quit", b"8", b"",
        ];
        let shown = Sandbox::new()
            .feed("menu", answers.join(b"\r\n".as_slice()))
            .ok()
            .says("Field 4 is taken")
            .says("Goodbye")
            .out;
        let count = |text: &str| shown.matches(text).count();
        assert_eq!(count("Your choice"), 3);
        assert_eq!(count("Account of X"), 2);
        assert_eq!(count("O, your field"), 3);
        assert_eq!(count("Please type") + count("That "), 3);
    }
}

#[test]
fn a_game_does_not_count_for_a_new_account_with_the_name_of_a_deleted_one() {
    let sandbox = Sandbox::new();
    let mut first = Open::new(&sandbox);
    let mut second = Open::new(&sandbox);
    first.tell("3 Ann", "Created");
    second.tell("3 Bob", "Created");
    first.tell("9 1 2", "X, your field");
    second.tell("4 1 y 3 Ann", "Created");
    first.tell(X_WINS, "Ann has been deleted");
    assert_eq!(accounts(&sandbox), ["1 Bob 0 1 0", "2 Ann 0 0 0"]);
}

#[test]
fn two_menus_at_once_lose_no_game() {
    let sandbox = Sandbox::new();
    menu(&sandbox, "3 Ann 3 Bob 8");
    let games = format!("9 1 2 {X_WINS} ").repeat(25) + "8";
    thread::scope(|scope| {
        scope.spawn(|| menu(&sandbox, &games));
        scope.spawn(|| menu(&sandbox, &games));
    });
    assert_eq!(accounts(&sandbox), ["1 Ann 50 0 9", "2 Bob 0 50 0"]);
}

fn sandbox_with_accounts_file(content: &[u8]) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("data")).unwrap();
    sandbox.write("data/accounts.bin", content);
    sandbox
}

#[test]
fn accounts_of_version_1_open_whole() {
    let sandbox = sandbox_with_accounts_file(ACCOUNTS_V1);
    assert_eq!(accounts(&sandbox), ["1 Ann 1 0 1", "2 李 小龍 0 1 0"]);
}

#[test]
fn a_damaged_accounts_file_is_never_overwritten() {
    let sandbox = sandbox_with_accounts_file(ACCOUNTS_V1);
    let damaged = &ACCOUNTS_V1[1..];

    let mut open = Open::new(&sandbox);
    open.tell("3", "Name:");
    sandbox.write("data/accounts.bin", damaged);
    open.tell("Bob 8", "Goodbye");
    sandbox.feed("menu", "3\nBob\n8\n").fails(1, "is damaged");
    assert_eq!(sandbox.read("data/accounts.bin"), damaged);
}

#[test]
fn an_accounts_file_past_the_limit_is_refused() {
    let sandbox = sandbox_with_accounts_file(&vec![0; MAX_FILE_BYTES + 1]);
    sandbox.run("menu").fails(1, "limit of 64 KiB");
}

#[test]
fn a_game_says_why_it_has_no_hint_undo_or_save() {
    for request in ["hint", "undo", "save"] {
        menu(&Sandbox::new(), &format!("6 0 4 {request} quit 8"))
            .says("can count for a level, so they have no hint, undo or save")
            .says("ttt-stats play");
    }
}

#[test]
fn a_game_without_any_account_says_how_to_play_and_how_to_get_one() {
    let sandbox = Sandbox::new();
    menu(&sandbox, "6 0 quit 8")
        .says("Item 3 of the menu creates one")
        .says("To play now, type 0");
    let with_account = menu(&sandbox, "3 Ann 6 0 quit 8").out;
    assert!(!with_account.contains("To play now"));
}
