//! The pieces of work among which the time is shared, and what each can find.

use super::claim::{Claim, Ruling, defend};
use super::findings::{Fact, Findings};
use super::layout::BitLayout;
use super::line::{LineWalk, Refuted};
use super::numbers::SearchFinding;
use super::proof::Value;
use super::relaxed::{Defence, RelaxedTable};
use super::search::{Search, SearchTables};
use super::searched::Searched;
use super::work::Work;
use crate::rules::{Field, FieldSet, Player, Position};

pub(super) enum Job<const WORDS: usize> {
    /// A claim about the position after one start field.
    AfterField(Field, Claim<WORDS>),
    /// A claim about the position itself. One search tries all its moves, the likeliest first.
    WholePosition(Claim<WORDS>),
    /// The opponent's win if the player to move passes. Each field outside its zone is a loss.
    Pass(SearchTables<WORDS>),
    Sweep(Sweep<WORDS>),
    Line(Box<LineWalk<WORDS>>),
}

/// What a job has found in its turn.
#[derive(Default)]
pub(super) struct News {
    pub(super) facts: Vec<Fact>,
    pub(super) line: Option<Vec<Field>>,
    pub(super) is_done: bool,
}

impl News {
    /// The last news of a job: one `ruling` holds for each of `fields`.
    fn ending_with(fields: FieldSet, attacker: Player, ruling: Ruling) -> Self {
        let fact_of = |field: Field| Fact {
            field,
            attacker,
            ruling,
        };
        Self {
            facts: fields.iter().map(fact_of).collect(),
            ..Self::ending()
        }
    }

    fn ending() -> Self {
        Self {
            is_done: true,
            ..Self::default()
        }
    }
}

impl<const WORDS: usize> Job<WORDS> {
    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::AfterField(_, claim) | Self::WholePosition(claim) => claim.bytes(),
            Self::Pass(tables) => tables.bytes(),
            Self::Sweep(sweep) => sweep.table.bytes(),
            Self::Line(walk) => walk.bytes(),
        }
    }

    /// Whether it could add to the `findings`.
    pub(super) fn is_of_use(&self, findings: &Findings) -> bool {
        let taker = findings.question().openings().player();
        let has = |is_wanted: fn(Value) -> bool| !findings.fields_where(is_wanted).is_empty();
        let is_win_open = || !has(|value| value == Value::Win) && has(Value::may_be_win);
        let is_a_loss_open = || has(|value| matches!(value, Value::Open | Value::CannotWin));
        match self {
            Self::AfterField(field, claim) => findings.needs_claim(*field, claim.attacker()),
            Self::WholePosition(claim) if claim.attacker() == taker => is_win_open(),
            Self::WholePosition(_) => !has(|value| !value.may_be_loss()) && is_a_loss_open(),
            Self::Pass(_) => is_a_loss_open(),
            Self::Sweep(sweep) if sweep.maker() == taker => is_win_open(),
            // A single loss shows that the breaker does not hold after a pass.
            Self::Sweep(_) => !has(|value| value == Value::Loss) && is_a_loss_open(),
            Self::Line(_) => true,
        }
    }

    pub(super) fn take_turn(
        &mut self,
        layout: &BitLayout<WORDS>,
        findings: &Findings,
        work: &mut Work<'_>,
    ) -> Result<News, Refuted> {
        let position = findings.question().position();
        Ok(match self {
            Self::AfterField(field, claim) => match claim.take_turn(layout, work) {
                Some(ruling) => News::ending_with((*field).into(), claim.attacker(), ruling),
                None => News::default(),
            },
            Self::WholePosition(claim) => search_whole_position(claim, layout, findings, work),
            Self::Pass(tables) => search_pass(tables, layout, &position, work),
            Self::Sweep(sweep) => sweep.take_turn(layout, &position, work),
            Self::Line(walk) => {
                let line = walk.take_turn(layout, work)?;
                News {
                    facts: Vec::new(),
                    is_done: line.is_some(),
                    line,
                }
            }
        })
    }
}

fn search_whole_position<const WORDS: usize>(
    claim: &mut Claim<WORDS>,
    layout: &BitLayout<WORDS>,
    findings: &Findings,
    work: &mut Work<'_>,
) -> News {
    let position = findings.question().position();
    let attacker = claim.attacker();
    let mover_defends = position.to_move() != attacker;
    let failing = if mover_defends {
        findings.fields_where(|value| value == Value::Loss)
    } else {
        findings.fields_where(|value| !value.may_be_win())
    };
    let openings = findings.question().openings();
    let images = failing
        .iter()
        .flat_map(|field| openings.all_mirror_images(field));

    let (ruling, refutations) = claim.take_turn_without(images.collect(), layout, work);
    let mut news = match ruling {
        Some(ruling) => {
            // Without a move that succeeds, all have failed.
            let fields = ruling.best_move.map_or(position.free(), FieldSet::from);
            News::ending_with(fields, attacker, Ruling::bare(ruling.attacker_wins))
        }
        None => News::default(),
    };
    news.facts.extend(refutations.iter().map(|refutation| Fact {
        field: refutation.field,
        attacker,
        ruling: Ruling {
            attacker_wins: mover_defends,
            best_move: refutation.reply,
        },
    }));
    news
}

fn search_pass<const WORDS: usize>(
    tables: &mut SearchTables<WORDS>,
    layout: &BitLayout<WORDS>,
    position: &Position,
    work: &mut Work<'_>,
) -> News {
    let attacker = position.to_move().opponent();
    let search = Search::new(layout, &position.after_pass(), attacker, tables);
    let Searched { finding, zones } = search.go_on_after(1, work);
    match finding {
        SearchFinding::Succeeds(best_move) => {
            let ruling = Ruling {
                attacker_wins: true,
                best_move,
            };
            News::ending_with(position.free() - zones.first().into(), attacker, ruling)
        }
        SearchFinding::Fails => News::ending(),
        SearchFinding::Open(_) => News::default(),
    }
}

/// Looks for a defence in the relaxed game against one move of the maker after the other, all
/// with one table.
///
/// If the maker is the player to move, each defence shows that a field cannot win. Else the player
/// to move has passed. If it holds even so, none of its fields can lose: a field is one more mark
/// for the breaker, which in the relaxed game never hurts.
pub(super) struct Sweep<const WORDS: usize> {
    /// The question's position, with the maker to move.
    position: Position,
    /// The maker's moves that have no answer yet, the next one last.
    unanswered: Vec<Field>,
    table: RelaxedTable<WORDS>,
}

impl<const WORDS: usize> Sweep<WORDS> {
    pub(super) fn new(position: Position, mut moves: Vec<Field>) -> Self {
        moves.reverse();
        Self {
            position,
            unanswered: moves,
            table: RelaxedTable::default(),
        }
    }

    fn maker(&self) -> Player {
        self.position.to_move()
    }

    /// `asked` is the position of the question.
    fn take_turn(
        &mut self,
        layout: &BitLayout<WORDS>,
        asked: &Position,
        work: &mut Work<'_>,
    ) -> News {
        let taker = asked.to_move();
        let has_passed = self.maker() != taker;
        // On the empty board a pass only swaps the players, so each defence serves both.
        let speaks_of_taker = !has_passed || asked.free() == asked.rules().board().all();
        let mut news = News::default();
        while let Some(&field) = self.unanswered.last() {
            let next = self.position.after(field);
            let defence = match next.outcome() {
                Some(_) => Defence::NotFound,
                None => defend(layout, &next, self.maker(), &mut self.table, work),
            };
            let Defence::Holds { first_move, .. } = defence else {
                news.is_done = matches!(defence, Defence::NotFound);
                return news;
            };
            self.unanswered.pop();
            if speaks_of_taker {
                news.facts.push(Fact {
                    field,
                    attacker: taker,
                    ruling: Ruling {
                        attacker_wins: false,
                        best_move: first_move.or(next.free().first()),
                    },
                });
            }
        }
        if has_passed {
            let last = News::ending_with(asked.free(), self.maker(), Ruling::bare(false));
            news.facts.extend(last.facts);
        }
        news.is_done = true;
        news
    }
}
