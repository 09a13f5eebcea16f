use std::fs;
use std::io::{BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};

use crate::sandbox::{PATIENCE, Ran, Running, Sandbox};

const X_WINS: &str = "0 3 1 4 2";

fn lines(entries: &str) -> String {
    entries.replace(' ', "\n") + "\n"
}

fn menu(sandbox: &Sandbox, entries: &str) -> Ran {
    sandbox.feed("menu --seed 1", lines(entries)).ok()
}

/// The rows of the table that a fresh start shows, with single spaces.
fn accounts(sandbox: &Sandbox) -> Vec<String> {
    let shown = menu(sandbox, "2 8").out;
    let rows = shown
        .lines()
        .skip_while(|line| !line.starts_with("Number"))
        .skip(1)
        .take_while(|line| line.starts_with(' '));
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

/// A menu that is still running, and the bytes that it prints.
pub struct Open(Running, Receiver<u8>);

impl Open {
    pub fn new(sandbox: &Sandbox) -> Self {
        let mut command = sandbox.command("menu");
        let mut menu = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (output, (sender, printed)) =
            (BufReader::new(menu.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            output
                .bytes()
                .map_while(Result::ok)
                .try_for_each(|byte| sender.send(byte))
        });
        Self(Running(menu), printed)
    }

    /// Types the entries and waits until the menu says `reply`.
    pub fn tell(&mut self, entries: &str, reply: &str) {
        self.0
            .0
            .stdin
            .as_mut()
            .unwrap()
            .write_all(lines(entries).as_bytes())
            .unwrap();
        let mut heard = Vec::new();
        while !heard.ends_with(reply.as_bytes()) {
            heard.push(self.1.recv_timeout(PATIENCE).expect(reply));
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
    sandbox.write(
        "Instructions.txt",
        "\u{feff}Règles\r\n\x1b[2J"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    menu(&sandbox, "1 8")
        .says("Règles\n\\u{1b}[2J")
        .says("3 | 4 | 5");
    sandbox.write("other", "Other rules");
    sandbox
        .feed("menu --instructions other", "1\n")
        .says("Other rules");
    sandbox.write("huge", "x".repeat(64 * 1024 + 1));
    for (name, cause) in [
        ("missing", "cannot read missing"),
        ("huge", "limit of 64 KiB"),
    ] {
        assert!(
            sandbox
                .feed(&format!("menu --instructions {name}"), "1\n")
                .ok()
                .says("take turns")
                .err
                .contains(cause)
        );
    }
}

#[test]
fn accounts_are_created_kept_and_deleted_without_a_gap() {
    let sandbox = Sandbox::new();
    menu(&sandbox, "4 3 Ann 3 Ann Bob 3 Cy 4 0 4 1 maybe n 4 2 y 8")
        .says("no accounts")
        .says("taken")
        .says("y or n");
    assert_eq!(accounts(&sandbox), ["1 Ann 0 0 0", "2 Cy 0 0 0"]);
    sandbox
        .feed("menu --data-dir elsewhere", "2\n")
        .says("no accounts");
}

#[test]
fn the_eleventh_account_is_refused() {
    let sandbox = Sandbox::new();
    let ten: String = (0..10).map(|number| format!("3 P{number} ")).collect();
    menu(&sandbox, &(ten + "3 8"))
        .says("10 accounts already")
        .says("Goodbye");
    assert_eq!(accounts(&sandbox).len(), 10);
}

#[test]
fn a_name_is_1_to_32_characters_of_any_script_and_the_table_stays_aligned() {
    let (sandbox, longest) = (Sandbox::new(), "語".repeat(32));
    let typed = format!(
        "3\n\n{longest}語\nA\x1bB\n\u{200b}\n{longest}\n3\nZo\u{eb} B\n3\nZoe\u{308} B\n  Al  \n2\n"
    );
    let shown = sandbox
        .feed("menu", typed)
        .ok()
        .says("1 to 32")
        .says("control")
        .says("taken");
    shown
        .says(&format!("     1  {longest}     0"))
        .says(&format!("     3  Al{}     0", " ".repeat(62)));
}

#[test]
fn two_players_are_both_booked_and_levels_are_announced() {
    let sandbox = Sandbox::new();
    menu(&sandbox, &format!("3 Ann 3 Bob 9 1 1 2 {X_WINS} 8"))
        .says("plays X already")
        .says("Ann rises to level 1");
    assert_eq!(accounts(&sandbox), ["1 Ann 1 0 1", "2 Bob 0 1 0"]);
    menu(&sandbox, "9 1 2 0 1 2 4 3 5 7 6 8 9 1 2 0 quit 9 1 2 0 3")
        .says("draw")
        .says("abandoned");
    menu(&sandbox, &format!("9 0 1 {X_WINS} 9 0 0 {X_WINS} 8")).says("Ann drops to level 0");
    assert_eq!(accounts(&sandbox), ["1 Ann 1 1 0", "2 Bob 0 1 0"]);
}

#[test]
fn a_game_against_a_bot_books_what_was_announced() {
    for (point, bot) in [(5, "easy bot"), (6, "hard bot")] {
        let sandbox = Sandbox::new();
        menu(&sandbox, &format!("{point} 0 4 quit 3 Ann"))
            .says("Account of X")
            .says(bot);
        let (mut wins, mut losses) = (0, 0);
        for seed in 0..20 {
            // What is left of these after the game only looks at the menu.
            let shown = sandbox
                .feed(
                    &format!("menu --seed {seed}"),
                    lines(&format!("{point} 1 4 0 8 2 1 2 1")),
                )
                .out;
            wins += shown.matches("X wins").count();
            losses += shown.matches("O wins").count();
        }
        assert!(
            wins + losses > 5
                && accounts(&sandbox)[0].starts_with(&format!("1 Ann {wins} {losses} "))
        );
    }
}

#[test]
fn statistics_is_the_main_job() {
    let (sandbox, other) = (Sandbox::new(), Sandbox::new());
    menu(&sandbox, "7 8").says(&other.run("run --seed 1").out);
    assert!(sandbox.snapshot() == other.snapshot());
}

#[test]
fn nonsense_gets_one_message_and_the_question_again() {
    let megabyte = vec![b'1'; 1 << 20];
    for nonsense in [
        &b"abc"[..],
        b"",
        b"3abc",
        b"99999999999999999999999",
        b"-1",
        b"\xff\xfe",
        &megabyte,
    ] {
        let typed = [
            nonsense, b"9", nonsense, b"0", b"0", b"4", nonsense, b"4", b"quit", b"8", b"",
        ]
        .join(&b"\r\n"[..]);
        let shown = Sandbox::new()
            .feed("menu", typed)
            .ok()
            .says("Field 4 is taken")
            .says("Goodbye")
            .out;
        let count = |text: &str| shown.matches(text).count();
        assert_eq!(
            [
                count("Your choice"),
                count("Account of X"),
                count("O, your field")
            ],
            [3, 2, 3]
        );
        assert_eq!(count("Please type") + count("That "), 3);
    }
}

#[test]
fn two_menus_lose_nothing_and_never_book_to_the_wrong_account() {
    let sandbox = Sandbox::new();
    let (mut first, mut second) = (Open::new(&sandbox), Open::new(&sandbox));
    first.tell("3 Ann", "Created");
    second.tell("3 Bob", "Created");
    first.tell("9 1 2", "X, your field");
    second.tell("4 1 y 3 Ann", "Created");
    first.tell(X_WINS, "Ann has been deleted");
    assert_eq!(accounts(&sandbox), ["1 Bob 0 1 0", "2 Ann 0 0 0"]);

    let games = format!("9 2 1 {X_WINS} ").repeat(25) + "8";
    std::thread::scope(|scope| {
        [(); 2]
            .map(|()| scope.spawn(|| menu(&sandbox, &games)))
            .len()
    });
    assert_eq!(accounts(&sandbox), ["1 Bob 0 51 0", "2 Ann 50 0 9"]);
}

#[test]
fn accounts_of_version_1_open_whole_and_a_damaged_file_is_never_overwritten() {
    let (sandbox, stored) = (
        Sandbox::new(),
        include_bytes!("../fixtures/accounts-v1.bin"),
    );
    fs::create_dir(sandbox.path("data")).unwrap();
    sandbox.write("data/accounts.bin", stored);
    assert_eq!(accounts(&sandbox), ["1 Ann 1 0 1", "2 李 小龍 0 1 0"]);

    let mut open = Open::new(&sandbox);
    open.tell("3", "Name:");
    sandbox.write("data/accounts.bin", &stored[1..]);
    open.tell("Bob 8", "Goodbye");
    sandbox.feed("menu", "3\nBob\n8\n").fails(1, "is damaged");
    assert_eq!(sandbox.read("data/accounts.bin"), stored[1..]);

    sandbox.write("data/accounts.bin", vec![0; 64 * 1024 + 1]);
    sandbox.run("menu").fails(1, "limit of 64 KiB");
}
