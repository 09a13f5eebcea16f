use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::report::Settings;
use crate::sim::{self, Engine, Plan};
use crate::stats::Counts;
use crate::stream::Seed;

fn rejections(rules: Rules, pairing: Pairing, games: u64, files: u64) -> usize {
    let (examiner, engine) =
        (Examiner::new(rules, pairing, games).unwrap(), Engine::new(rules, pairing).unwrap());
    let is_rejected = |&seed: &Seed| {
        let tallies = sim::tally(&engine, Plan::whole(seed, games)).unwrap();
        let sample = Sample::of_run(Settings { rules, pairing, seed }, &tallies);
        examiner.correct.overall_p_value(rules.board(), &proportions(&sample)) < FALSE_ALARMS
    };
    (0..files).map(Seed).filter(is_rejected).count()
}

fn drawn_from(rates: &[f64], games: u64, random: &mut Pcg64) -> Sample {
    let counts = rates.iter().map(|&rate| Counts {
        games,
        wins: (0..games).filter(|_| random.random_bool(rate)).count() as u64,
        draws: None,
    });
    Sample { board: Board::CLASSIC, settings: None, counts: counts.collect() }
}

#[test]
fn honest_files_are_rarely_rejected() {
    let (classic, easy, perfect) = (Rules::default(), BotKind::Easy, BotKind::Perfect);
    assert!(rejections(classic, Pairing::HARD, 100, 2000) <= 6);
    assert!(rejections(classic, Pairing::HARD, 2, 2000) <= 6);
    assert!(rejections(classic, Pairing { x: perfect, o: easy }, 3, 1000) <= 4);
    assert!(rejections(Rules::new(5, 4).unwrap(), Pairing::HARD, 100, 500) <= 3);
    assert_eq!(rejections(classic, Pairing { x: perfect, o: perfect }, 10, 20), 0);
    assert_eq!(rejections(Rules::new(1, 1).unwrap(), Pairing::HARD, 10, 20), 0);
}

#[test]
fn the_games_that_a_pass_asks_for_do_show_the_mistake() {
    let examiner = Examiner::new(Rules::default(), Pairing::HARD, 100).unwrap();
    let mut random = Pcg64::seed_from_u64(1);
    assert_eq!(examiner.suspects.len(), 30);
    for (mistake, model) in &examiner.suspects {
        let games = examiner.correct.games_to_reject(Board::CLASSIC, &model.rates()).unwrap();
        let mut is_shown = || {
            let seen = proportions(&drawn_from(&model.rates(), games, &mut random));
            examiner.correct.overall_p_value(Board::CLASSIC, &seen) < FALSE_ALARMS
        };
        let shown = (0..200).filter(|_| is_shown()).count();
        assert!(shown >= 180, "{mistake:?} at {games} games: {shown} of 200");
    }
}

#[test]
fn a_pass_on_a_large_board_admits_what_it_cannot_see() {
    let settings = Settings { rules: Rules::new(7, 4).unwrap(), pairing: Pairing::HARD, seed: Seed(3) };
    let engine = Engine::new(settings.rules, settings.pairing).unwrap();
    let sample = Sample::of_run(settings, &sim::tally(&engine, Plan::whole(settings.seed, 100)).unwrap());
    let open = Examiner::new(settings.rules, settings.pairing, 100).unwrap().examine(&sample).open;
    assert!(open.iter().all(|open| open.games_needed.is_none_or(|games| games > 100)));
    for mistake in [Mistake::StepsOn, Mistake::MirrorsDisagree] {
        assert!(open.iter().any(|open| open.mistake == mistake));
    }
}

/// The expected rates come from a solver written apart from this one.
#[test]
fn stepping_to_the_next_free_field_has_its_known_odds() {
    let results = Results::of_stepping(Rules::default(), Pairing::HARD).unwrap().unwrap();
    let known = [0.3640, 0.2562, 0.3811, 0.2324, 0.3227, 0.2832, 0.3220, 0.2666, 0.3317];
    for (rate, known) in results.counted(Counting::Wins).rates().into_iter().zip(known) {
        assert!((rate - known).abs() <= 5e-5, "{rate} is not {known}");
    }
}
