//! The text of atlas.md.

use ttt_stats::{Class, Value};

use crate::entry::{Entry, Finding, SEED, TIME_TO_PROVE, TOLERANCE, win_percent};

pub fn markdown(entries: &[Entry]) -> String {
    let rows: String = entries
        .iter()
        .filter(|entry| !entry.hard.is_hopeless())
        .map(table_row)
        .collect();
    let disagreements: String = entries.iter().filter_map(disagreement).collect();
    let seconds = TIME_TO_PROVE.as_secs();
    format!(
        "# Atlas

The opening that wins most between hard bots, and what each opening is worth under perfect play, where
exactly W in a line win. `cargo run --release --example atlas docs` writes this page. Each board is one
[run until decided](method.md#until-decided) with seed {SEED} and a tolerance of {TOLERANCE} points, so each
claim about bots is by itself wrong with a chance of at most 5%. The [proofs](method.md#proofs) had
{seconds} seconds a board.

![Each board with the bots' best fields, beside its proven values](atlas.svg)

The lead is over the last rival in the race, in percentage points. It is only roughly known, since a run ends as soon
as there is one. The games are those of the fields that stayed to the end. \"Level\" means that no opening is better
than the first one named by more than the tolerance. Level boards on which X wins under {TOLERANCE}% of games are left out.

Games between experts are slower. There \"open\" means that they did not decide the board, and \"several\"
that more than one opening won every game. \"Perfect play\" counts the fields of each value. The last
column is what the empty board is worth to X if a longer line wins too, which is the rule of the literature.

| board | W | best opening, from a corner | X wins | lead | games per field | between experts | perfect play | with at least W |
| --- | --: | --- | --: | --: | --: | --- | --- | --- |
{rows}
## Where bots and proofs disagree

For these rates every field has played the games that the table gives.

{disagreements}"
    )
}

fn table_row(entry: &Entry) -> String {
    let hard = &entry.hard;
    let board = entry.board();
    let win = entry.rules.win();
    let best = best_openings(hard);
    let percent = hard.best_percent();
    let lead = if hard.is_decided {
        format!("{:.2}", hard.lead())
    } else {
        "level".to_owned()
    };
    let games = hard.games_per_field();
    let experts = expert_verdict(&entry.expert);
    let values = counted_values(entry);
    let at_least = match entry.with_at_least {
        Value::CannotLose => "win or draw",
        value => word_for(value),
    };
    format!(
        "| {board} | {win} | {best} | {percent:.2}% | {lead} | {games} | {experts} | {values} | {at_least} |\n"
    )
}

/// Names the openings that may be the best.
fn best_openings(finding: &Finding) -> String {
    let contenders: Vec<&str> = finding
        .classes
        .iter()
        .filter(|class| class.contender)
        .map(|class| class.name.as_str())
        .collect();
    match contenders[..] {
        [] => unreachable!("the best class is always a contender"),
        [only] => only.to_owned(),
        [first, second] => format!("{first} or {second}"),
        [first, ref others @ ..] => format!("{first}, or one of {} others", others.len()),
    }
}

fn expert_verdict(finding: &Finding) -> String {
    let percent = finding.best_percent();
    if finding.is_decided {
        format!("{}, {percent:.2}%", finding.classes[0].name)
    } else if percent == 100.0 {
        "several, 100%".to_owned()
    } else {
        "open".to_owned()
    }
}

/// The word for a value, with all that are not settled taken as one.
fn word_for(value: Value) -> &'static str {
    match value {
        Value::Win => "win",
        Value::Draw => "draw",
        Value::Loss => "loss",
        Value::CannotLose | Value::CannotWin | Value::Open => "open",
    }
}

/// Says how many fields have each value, as in `win 25, loss 24`.
fn counted_values(entry: &Entry) -> String {
    let mut parts: Vec<String> = Vec::new();
    for word in ["win", "draw", "loss", "open"] {
        let proofs = entry.proofs.iter();
        match proofs.filter(|proof| word_for(proof.value) == word).count() {
            0 => {}
            count if count == entry.proofs.len() => return word.to_owned(),
            count => parts.push(format!("{word} {count}")),
        }
    }
    parts.join(", ")
}

/// Orders the settled values from a loss up.
fn rank(value: Value) -> Option<usize> {
    let settled = [Value::Loss, Value::Draw, Value::Win];
    settled.iter().position(|&other| other == value)
}

/// Whether the games leave no doubt that X wins more often from `one` than from `other`.
fn clearly_wins_more(one: &Class, other: &Class) -> bool {
    let estimates = one.estimate.zip(other.estimate);
    estimates.is_some_and(|(one, other)| one.low > other.high)
}

/// A line of a list, if the bots clearly do better from an opening than from one that is proven to
/// be better, or win most games from one that is proven to lose.
fn disagreement(entry: &Entry) -> Option<String> {
    let describe = |class: &Class| {
        let value = word_for(entry.value_of(class));
        format!("{} ({:.0}%, a {value})", class.name, win_percent(class))
    };
    let board = format!("{}, W = {}", entry.board(), entry.rules.win());
    // The classes go from the highest rate down, so the first finding is the most striking one.
    for class in &entry.all_classes {
        let Some(own_rank) = rank(entry.value_of(class)) else {
            continue;
        };
        let is_underrated = |other: &&Class| {
            rank(entry.value_of(other)) > Some(own_rank) && clearly_wins_more(class, other)
        };
        if let Some(better) = entry.all_classes.iter().rfind(is_underrated) {
            let favoured = describe(class);
            let better = describe(better);
            return Some(format!(
                "- {board}: bots do better from {favoured} than from {better}.\n"
            ));
        }
        let wins_most_games = class.estimate.is_some_and(|estimate| estimate.low > 0.5);
        if wins_most_games && entry.value_of(class) == Value::Loss {
            return Some(format!(
                "- {board}: X wins most games from {}.\n",
                describe(class)
            ));
        }
    }
    None
}
