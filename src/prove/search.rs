//! Depth-first proof-number search of the real game (Nagai, 2002).
//!
//! The search always follows the move that seems cheapest to settle, and comes back when another
//! has become much cheaper. `numbers.rs` tells how that is judged, and `zones.rs` how a pass of the
//! defender spares most of its moves on a wide board.

use super::layout::BitLayout;
use super::mirrors::Symmetries;
use super::move_lists::{MoveList, MoveLists};
use super::needs::needs_of;
use super::node::SearchNode;
use super::numbers::{Child, MoveChoice, Numbers, SearchFinding};
use super::pruning::{Outlook, outlook};
use super::relaxed::{Defence, Effort, RelaxedSearch, RelaxedTable, RelaxedTurn};
use super::searched::{Refutation, Searched};
use super::table::{Key, PositionTable};
use super::threat_run::{self, Victory};
use super::tuning::{Passing, Taste};
use super::work::Work;
use super::zones::{ZONE_COUNT, Zones};
use crate::rules::{BitSet, Field, Player, Position, WindowBoard};

/// The relaxed game of a new position is given up after this many steps.
const STEPS_TO_RELAX: u64 = 80;

/// What the search of one attacker's wins remembers.
#[derive(Default)]
pub(super) struct SearchTables<const WORDS: usize> {
    findings: PositionTable<SearchFinding>,
    /// The zones of the wins that follow a pass.
    zones: PositionTable<Zones<WORDS>>,
    relaxed: RelaxedTable<WORDS>,
}

impl<const WORDS: usize> SearchTables<WORDS> {
    pub(super) fn bytes(&self) -> usize {
        self.findings.bytes() + self.zones.bytes() + self.relaxed.bytes()
    }
}

/// What is known of the attacker's win after a pass.
enum AfterPass<const WORDS: usize> {
    Wins(Zones<WORDS>),
    /// It is still being searched, which gives the defender's position these numbers.
    Open(Numbers),
    /// There is none at hand. With exactly W that says nothing about the defender's moves.
    NoWin,
}

/// One turn of the search for one claim.
pub(super) struct Search<'a, const WORDS: usize> {
    layout: &'a BitLayout<WORDS>,
    board: WindowBoard<'a, WORDS>,
    attacker: Player,
    root: SearchNode,
    /// The moves of the first position that are known to fail.
    failing: BitSet<WORDS>,
    refutations: Vec<Refutation>,
    findings: &'a mut PositionTable<SearchFinding>,
    zones: &'a mut PositionTable<Zones<WORDS>>,
    relaxed: RelaxedSearch<'a, WORDS>,
    moves: MoveLists,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub(super) fn new(
        layout: &'a BitLayout<WORDS>,
        position: &Position,
        attacker: Player,
        tables: &'a mut SearchTables<WORDS>,
    ) -> Self {
        Self {
            layout,
            board: layout.board(position),
            attacker,
            root: SearchNode::of(layout, position),
            failing: BitSet::EMPTY,
            refutations: Vec::new(),
            findings: &mut tables.findings,
            zones: &mut tables.zones,
            relaxed: RelaxedSearch::new(layout, &Effort::BRIEF, &mut tables.relaxed),
            moves: MoveLists::default(),
        }
    }

    /// Searches all moves but the `failing` ones, until the position is settled or the `work` is
    /// used up. A later search goes on with what the tables have kept.
    pub(super) fn go_on(
        mut self,
        failing: BitSet<WORDS>,
        work: &mut Work<'_>,
    ) -> (SearchFinding, Vec<Refutation>) {
        self.failing = failing;
        let searched = self.search(self.root, Numbers::NO_LIMITS, false, work);
        (searched.finding, self.refutations)
    }

    /// Searches a position that the defender has reached by so many `passes`, for its zones too.
    pub(super) fn go_on_after(mut self, passes: usize, work: &mut Work<'_>) -> Searched<WORDS> {
        let node = SearchNode {
            passes,
            ..self.root
        };
        self.search(node, Numbers::NO_LIMITS, false, work)
    }

    /// Searches until one of the position's numbers reaches its limit, and stores what it finds.
    fn search(
        &mut self,
        node: SearchNode,
        limits: Numbers,
        is_known: bool,
        work: &mut Work<'_>,
    ) -> Searched<WORDS> {
        let work_before = work.done();
        let searched = match self.look(node.mover, work) {
            Err(finding) => Searched {
                finding,
                zones: self.zones_at_a_look(node, work),
            },
            Ok(moves) => self
                .settle_quickly(node, is_known, work)
                .unwrap_or_else(|| self.search_moves(node, moves, limits, is_known, work)),
        };
        let cost = work.done() - work_before;
        self.findings.set(node.key, searched.finding, cost, work);
        if self.needs_zones(node, searched.finding) {
            self.zones.set(node.key, searched.zones, cost, work);
        }
        searched
    }

    /// The moves that are worth a search, or the finding if the threats settle the position.
    #[inline(always)]
    fn look(&self, mover: Player, work: &mut Work<'_>) -> Result<BitSet<WORDS>, SearchFinding> {
        work.count(1);
        match outlook(&self.board, mover) {
            Outlook::Open(moves) => Ok(moves),
            Outlook::Wins(field) => Err(SearchFinding::Succeeds(Some(field))),
            Outlook::Draws if mover != self.attacker => Err(SearchFinding::Succeeds(None)),
            Outlook::Draws | Outlook::Loses => Err(SearchFinding::Fails),
        }
    }

    /// Settles a new position if the mover has a run of threats, or if the defender soon holds the
    /// relaxed game.
    #[inline(always)]
    fn settle_quickly(
        &mut self,
        node: SearchNode,
        is_known: bool,
        work: &mut Work<'_>,
    ) -> Option<Searched<WORDS>> {
        if is_known {
            return None;
        }
        if let Some(victory) = self.run_of_threats(node, work) {
            return Some(victory.into());
        }
        if self.board.total(self.attacker) >= Effort::BRIEF.max_potential {
            return None;
        }
        let turn = RelaxedTurn::of(node.mover, self.attacker);
        let needs = needs_of(&self.board, self.attacker);
        let defence = work.with_steps(STEPS_TO_RELAX, |work| {
            self.relaxed.defend(needs, turn, Symmetries::NONE, work)
        });
        match defence {
            Defence::Holds { .. } if turn == RelaxedTurn::Maker => {
                Some(SearchFinding::Fails.into())
            }
            Defence::Holds { first_move, .. } => Some(SearchFinding::Succeeds(first_move).into()),
            Defence::NotFound | Defence::Paused => None,
        }
    }

    fn run_of_threats(&mut self, node: SearchNode, work: &mut Work<'_>) -> Option<Victory<WORDS>> {
        let threats = self.layout.tuning.threats_in_a_run;
        threat_run::find(&mut self.board, node.mover, threats, node.passes, work)
    }

    /// Searches those of the `moves` that a pass does not spare.
    #[inline(always)]
    fn search_moves(
        &mut self,
        node: SearchNode,
        mut moves: BitSet<WORDS>,
        limits: Numbers,
        is_known: bool,
        work: &mut Work<'_>,
    ) -> Searched<WORDS> {
        let mut zones_of_spared = Zones::of(BitSet::EMPTY);
        let mut model: Option<Key> = None;
        if node.mover != self.attacker && moves == self.board.free() && moves.has_several() {
            match self.pass(node, limits, is_known, work) {
                AfterPass::Wins(zones) => {
                    moves = moves & zones.first();
                    zones_of_spared = zones.after_one_mark();
                    model = Some(node.after_pass(self.layout).key);
                }
                AfterPass::Open(numbers) => return SearchFinding::Open(numbers).into(),
                AfterPass::NoWin => {}
            }
        }

        let list = self.list(node, moves);
        let finding = self.follow_children(node, list, model, limits, work);
        self.moves.pop(list);

        if !self.needs_zones(node, finding) {
            return finding.into();
        }
        let zones = if let SearchFinding::Succeeds(Some(field)) = finding {
            Zones::of(BitSet::of(field)) | self.zones_after(node, field, work)
        } else {
            let own = zones_of_spared | Zones::of_outlook(&self.board, node.mover, node.passes);
            moves.fold(own, |zones, field| {
                zones | self.zones_after(node, field, work)
            })
        };
        Searched { finding, zones }
    }

    /// Lets the defender, who is to move in `node`, pass.
    fn pass(
        &mut self,
        node: SearchNode,
        limits: Numbers,
        is_known: bool,
        work: &mut Work<'_>,
    ) -> AfterPass<WORDS> {
        let next = node.after_pass(self.layout);
        if let Some(zones) = self.zones.get(next.key) {
            return AfterPass::Wins(zones);
        }
        let is_worth_a_search = |passing: &Passing| {
            next.passes <= ZONE_COUNT
                && self.board.free().len() >= passing.min_moves
                && self.board.total(self.attacker) >= passing.min_potential
        };
        let Some(Passing { cost, .. }) = self.layout.tuning.passing.filter(is_worth_a_search)
        else {
            if !is_known && let Some(victory) = self.run_of_threats(next, work) {
                self.zones.set(next.key, victory.zones, 1, work);
                return AfterPass::Wins(victory.zones);
            }
            return AfterPass::NoWin;
        };

        let known = self.findings.get(next.key);
        if known == Some(SearchFinding::Fails) {
            return AfterPass::NoWin;
        }
        let its_limits = Numbers {
            to_succeed: limits.to_fail.saturating_sub(cost).max(1),
            to_fail: limits.to_succeed,
        };
        let was_open = matches!(known, Some(SearchFinding::Open(_)));
        let searched = self.search(next, its_limits, was_open, work);
        match searched.finding {
            SearchFinding::Succeeds(_) => AfterPass::Wins(searched.zones),
            SearchFinding::Fails => AfterPass::NoWin,
            SearchFinding::Open(its) => {
                AfterPass::Open(Numbers::open(its.to_fail, its.to_succeed + cost))
            }
        }
    }

    /// Whether `finding` is a win of the attacker that follows a pass.
    #[inline(always)]
    fn needs_zones(&self, node: SearchNode, finding: SearchFinding) -> bool {
        let attacker_wins = match finding {
            SearchFinding::Succeeds(_) => node.mover == self.attacker,
            SearchFinding::Fails => node.mover != self.attacker,
            SearchFinding::Open(_) => false,
        };
        attacker_wins && node.passes > 0
    }

    /// The zones of the attacker's win after the move on `field`.
    fn zones_after(&mut self, node: SearchNode, field: Field, work: &mut Work<'_>) -> Zones<WORDS> {
        let next = node.after(self.layout, field);
        self.zones.get(next.key).unwrap_or_else(|| {
            let undo = self.board.take(node.mover, field);
            let zones = self.zones_at_a_look(next, work);
            self.board.take_back(undo);
            zones
        })
    }

    /// The zones of a win that needs no search. If there is none, they are the whole board.
    fn zones_at_a_look(&mut self, node: SearchNode, work: &mut Work<'_>) -> Zones<WORDS> {
        if node.passes == 0 {
            return Zones::WHOLE_BOARD;
        }
        if node.mover == self.attacker {
            let victory = self.run_of_threats(node, work);
            return victory.map_or(Zones::WHOLE_BOARD, |victory| victory.zones);
        }
        match outlook(&self.board, node.mover) {
            Outlook::Loses => Zones::of_outlook(&self.board, node.mover, node.passes),
            _ => Zones::WHOLE_BOARD,
        }
    }

    #[inline(always)]
    fn taste(&self, node: SearchNode) -> &'a Taste {
        self.layout.tuning.taste(node.mover == self.attacker)
    }

    /// Lists the `moves`, and of mirror images only one.
    #[inline(always)]
    fn list(&mut self, node: SearchNode, mut moves: BitSet<WORDS>) -> MoveList {
        if node.key == self.root.key {
            moves = moves - self.failing;
        }
        // A move that is left out has no zones, which would make those of the win the whole board.
        if node.passes == 0 {
            moves = self.layout.mirrors.distinct(moves, node.symmetries);
        }
        self.moves
            .push(&self.board, node.mover, self.taste(node), moves)
    }

    /// Searches the cheapest move in view, again and again, until a limit is reached. `model` is
    /// that for the positions after the moves, if there is one yet.
    #[inline(always)]
    fn follow_children(
        &mut self,
        node: SearchNode,
        list: MoveList,
        mut model: Option<Key>,
        limits: Numbers,
        work: &mut Work<'_>,
    ) -> SearchFinding {
        let taste = self.taste(node);
        self.view_move_of_model(node, list, work);
        loop {
            let children = self.moves.in_view(list);
            let choice = MoveChoice::among(children);
            if choice.least == 0 {
                return SearchFinding::Succeeds(Some(children[choice.cheapest].field));
            }
            let unseen = list.count - children.len();
            if unseen > 0 && choice.open < self.layout.tuning.moves_in_view {
                self.view_more_moves(node, list, work);
                continue;
            }
            if choice.open == 0 {
                return SearchFinding::Fails;
            }
            let for_unseen = (unseen as f32 * taste.to_refute_unseen) as u32;
            let to_fail = choice.sum + for_unseen + taste.to_refute_position;
            let numbers = Numbers::open(choice.least, to_fail);
            if numbers.reach(limits) || work.is_used_up() {
                return SearchFinding::Open(numbers);
            }

            let child = children[choice.cheapest];
            let dearest = (choice.next_least as f32 * taste.patience) as u32;
            let childs_limits = Numbers {
                to_succeed: limits.to_fail - numbers.to_fail + child.numbers.to_succeed,
                to_fail: limits.to_succeed.min(dearest + 1),
            };
            // What has refuted one move often refutes the others.
            model = model.or_else(|| {
                let is_refuted = |child: &&Child| child.is_known && child.numbers.to_succeed == 0;
                let refuted = children.iter().find(is_refuted)?;
                Some(node.after(self.layout, refuted.field).key)
            });
            let finding = self.search_child(node, child, model, childs_limits, work);
            let searched = Child {
                numbers: finding.numbers(),
                is_known: true,
                ..child
            };
            self.moves.replace(list, choice.cheapest, searched);
        }
    }

    #[inline(always)]
    fn search_child(
        &mut self,
        node: SearchNode,
        child: Child,
        model: Option<Key>,
        limits: Numbers,
        work: &mut Work<'_>,
    ) -> SearchFinding {
        let mut next = node.after(self.layout, child.field);
        if let Some(model) = model
            && !matches!(
                self.findings.get(next.model),
                Some(SearchFinding::Succeeds(_))
            )
        {
            next.model = model;
        }
        let undo = self.board.take(node.mover, child.field);
        let finding = self.search(next, limits, child.is_known, work).finding;
        self.board.take_back(undo);
        if let SearchFinding::Succeeds(reply) = finding
            && node.key == self.root.key
        {
            let field = child.field;
            self.refutations.push(Refutation { field, reply });
        }
        finding
    }

    /// Brings the move into view that has succeeded in the model, if it is among the moves here.
    #[inline(always)]
    fn view_move_of_model(&mut self, node: SearchNode, list: MoveList, work: &mut Work<'_>) {
        let Some(SearchFinding::Succeeds(Some(field))) = self.findings.get(node.model) else {
            return;
        };
        if self.moves.put_first(list, field) {
            let child = self.child(node, list, 0, self.taste(node).trust_in_a_model, work);
            self.moves.view(child);
        }
    }

    /// Brings the best moves into view that are not yet, or those up to one that succeeds.
    fn view_more_moves(&mut self, node: SearchNode, list: MoveList, work: &mut Work<'_>) {
        for rank in self.moves.sort_next(list, self.taste(node).batch) {
            let child = self.child(node, list, rank, 1, work);
            self.moves.view(child);
            if child.numbers.to_fail == 0 {
                return;
            }
        }
    }

    /// The move of this `rank` with its numbers: from the table, or else by a guess whose cost is
    /// divided by `trust`.
    #[inline(always)]
    fn child(
        &mut self,
        node: SearchNode,
        list: MoveList,
        rank: usize,
        trust: u32,
        work: &mut Work<'_>,
    ) -> Child {
        let ranked = self.moves.at_rank(list, rank);
        let field = ranked.field();
        let child_with = |finding: SearchFinding, is_known: bool| Child {
            field,
            numbers: finding.numbers(),
            is_known,
        };
        if let Some(finding) = self.findings.get(node.after(self.layout, field).key) {
            return child_with(finding, true);
        }
        let taste = self.taste(node);
        let mut replies: Option<usize> = None;
        if rank < taste.looked_at {
            let undo = self.board.take(node.mover, field);
            let look = self.look(node.mover.opponent(), work);
            self.board.take_back(undo);
            match look {
                Ok(moves) => replies = Some(moves.len()),
                Err(settled) => return child_with(settled, false),
            }
        }
        let cost = taste.cost(rank, list.count, ranked.score(), replies);
        let numbers = Numbers::open(taste.to_refute_new, 1 + cost / trust);
        child_with(SearchFinding::Open(numbers), false)
    }
}
