//! The relaxed game, in which the attacker only makes lines and the defender only breaks them.
//!
//! The attacker is here the *maker*, and wins by filling any of its live windows. The defender is
//! the *breaker*, and *holds* if that never happens.
//!
//! A breaker who holds this game cannot lose the real one, under either rule. It plays the same
//! moves there, and any move where this game asks for none. Its marks can spoil only windows of its
//! own, which it does not count on. The attacker's marks can spoil the attacker's windows, but never
//! make a new one. And a line of the defender's only ends the real game sooner. The reverse is not
//! true, so a breaker who does not hold proves nothing.
//!
//! Unlike in the real game, one more mark never hurts its owner here. The rules below rely on that.
//!
//! # Zones
//!
//! A proof that the breaker holds names its *zone*: fields such that the breaker would still hold
//! if the maker had all others. A proof for one move of the maker is then also one for each of its
//! moves outside that zone (Hsu, Ko, Chen, Wei, Hsueh and Wu, 2020).

use std::cmp::Reverse;

use super::danger;
use super::layout::BitLayout;
use super::mirrors::Symmetries;
use super::needs::{FULL_WEIGHT, Need, NeedStack, Survey, weight_of};
use super::pairing::Pairer;
use super::table::{Key, PositionTable};
use super::work::Work;
use crate::rules::{BitSet, Field, Player};

/// Who is to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RelaxedTurn {
    Maker,
    Breaker,
}

impl RelaxedTurn {
    pub(super) fn of(mover: Player, maker: Player) -> Self {
        if mover == maker {
            Self::Maker
        } else {
            Self::Breaker
        }
    }
}

/// What a search has found for the breaker.
#[derive(Clone, Copy)]
pub(super) enum Defence<const WORDS: usize> {
    Holds {
        zone: BitSet<WORDS>,
        /// How the breaker begins. There is none if the maker is to move, or if any move will do.
        first_move: Option<Field>,
    },
    /// The moves that were tried for it do not hold.
    NotFound,
    /// The work was used up.
    Paused,
}

impl<const WORDS: usize> Defence<WORDS> {
    fn within(zone: BitSet<WORDS>) -> Self {
        Self::Holds {
            zone,
            first_move: None,
        }
    }

    /// The same defence, if it also relies on `fields`.
    fn relying_on(mut self, fields: BitSet<WORDS>) -> Self {
        if let Self::Holds { zone, .. } = &mut self {
            *zone = *zone | fields;
        }
        self
    }
}

/// How hard a search tries. Leaving out moves of the breaker, or pairings, can only hide a defence
/// and never make one up.
pub(super) struct Effort {
    /// It is not worth a try against a maker with this much potential.
    pub(super) max_potential: u32,
    /// So many of the breaker's heaviest moves are ranked by the danger that they take away.
    ranked_moves: usize,
    /// So many of its best moves get a look for a defence that needs no search.
    quick_tries: usize,
    /// So many are then searched.
    tries: usize,
    /// A pairing is looked for if there are so many fields for every ten needs.
    fields_per_ten_needs: usize,
    /// See [`Pairer::find`].
    second_choices: u32,
    /// A position with up to so many needs takes about a step, and one more for every two beyond.
    needs_in_a_step: usize,
}

impl Effort {
    /// For a glance at each new position of the real game.
    pub(super) const BRIEF: Self = Self {
        max_potential: FULL_WEIGHT * 8 / 5,
        ranked_moves: 0,
        quick_tries: 0,
        tries: 1,
        fields_per_ten_needs: 11,
        second_choices: 0,
        needs_in_a_step: 20,
    };

    /// For a search of its own.
    pub(super) const THOROUGH: Self = Self {
        max_potential: 4 * FULL_WEIGHT,
        ranked_moves: 14,
        quick_tries: 8,
        tries: 4,
        fields_per_ten_needs: 4,
        second_choices: 12,
        needs_in_a_step: 0,
    };
}

/// For positions with the maker to move, the zone of a defence. It is empty if none was found.
pub(super) type RelaxedTable<const WORDS: usize> = PositionTable<BitSet<WORDS>>;

/// A depth-first search of the relaxed game.
pub(super) struct RelaxedSearch<'a, const WORDS: usize> {
    layout: &'a BitLayout<WORDS>,
    effort: &'a Effort,
    table: &'a mut RelaxedTable<WORDS>,
    needs: NeedStack<WORDS>,
    /// The moves of all positions on the way to the present one.
    moves: Vec<Field>,
    /// Describes the latest position, so a deeper search overwrites it.
    survey: Survey<WORDS>,
    pairer: Pairer<WORDS>,
}

impl<'a, const WORDS: usize> RelaxedSearch<'a, WORDS> {
    pub(super) fn new(
        layout: &'a BitLayout<WORDS>,
        effort: &'a Effort,
        table: &'a mut RelaxedTable<WORDS>,
    ) -> Self {
        Self {
            layout,
            effort,
            table,
            needs: NeedStack::default(),
            moves: Vec::new(),
            survey: Survey::new(),
            pairer: Pairer::new(),
        }
    }

    /// Looks for a defence against a maker who has these `needs`, none of which may be filled, and
    /// which the `symmetries` leave as they are. After a pause, a later call goes on with what the
    /// table has kept.
    pub(super) fn defend(
        &mut self,
        needs: impl Iterator<Item = Need<WORDS>>,
        turn: RelaxedTurn,
        symmetries: Symmetries,
        work: &mut Work<'_>,
    ) -> Defence<WORDS> {
        self.needs.reset(needs);
        match turn {
            RelaxedTurn::Maker => self.before_maker(0, symmetries, work),
            RelaxedTurn::Breaker => self.before_breaker(0, symmetries, work),
        }
    }

    fn before_maker(
        &mut self,
        position: usize,
        symmetries: Symmetries,
        work: &mut Work<'_>,
    ) -> Defence<WORDS> {
        self.count(position, work);
        let needs = self.needs.of(position);
        if !(threats_among(needs) | forks_among(needs)).is_empty() {
            return Defence::NotFound;
        }
        let twins = self.survey.pair_off_twins(&mut self.needs, position);
        if self.survey.stays_light() {
            return Defence::within(self.survey.used | twins);
        }
        let key = self.key_of(position);
        if let Some(known) = self.table.get(key) {
            if known.is_empty() {
                return Defence::NotFound;
            }
            return Defence::within(known | twins);
        }
        if let Some(pairs) = self.pairing(position) {
            return Defence::within(pairs | twins);
        }
        if work.is_used_up() {
            return Defence::Paused;
        }

        let work_before = work.done();
        let first = self.moves.len();
        let defence = self.against_every_move(position, symmetries, work);
        self.moves.truncate(first);
        let cost = work.done() - work_before;
        match defence {
            Defence::Holds { zone, .. } => self.table.set(key, zone, cost, work),
            Defence::NotFound => self.table.set(key, BitSet::EMPTY, cost, work),
            Defence::Paused => {}
        }
        defence.relying_on(twins)
    }

    /// Looks for an answer to each move of the maker in the surveyed `position`.
    fn against_every_move(
        &mut self,
        position: usize,
        symmetries: Symmetries,
        work: &mut Work<'_>,
    ) -> Defence<WORDS> {
        let first = self.moves.len();
        let undominated = self.add_undominated_moves(BitSet::FULL);
        // A mark outside all needs is no better for the maker than any move that is tried.
        let mut unanswered = self.survey.used;
        let mut zone: BitSet<WORDS> = BitSet::EMPTY;
        for index in first..self.moves.len() {
            let field = self.moves[index];
            if !unanswered.contains(field) {
                continue;
            }
            let next = self.needs.push_after_maker(position, field);
            let defence =
                self.before_breaker(next, self.layout.mirrors.after(symmetries, field), work);
            self.needs.pop(next);
            let Defence::Holds { zone: its_zone, .. } = defence else {
                return defence;
            };
            zone = zone | its_zone;
            unanswered = unanswered & its_zone;
            // The mirror image of the defence answers the mirror image of the move.
            for symmetry in symmetries.iter() {
                let image = self.layout.mirrors.image(its_zone, symmetry);
                zone = zone | image;
                unanswered = unanswered & image;
            }
        }

        // Only dominated moves are left. Each is answered as its dominator is, which must be free
        // for that, and so belongs in the zone.
        for field in unanswered {
            let dominators = in_all_needs_through(field, self.needs.of(position)) & undominated;
            if !dominators.meets(zone) {
                let dominator = dominators
                    .first()
                    .expect("without twins, domination has no circle");
                zone = zone | BitSet::of(dominator);
            }
        }
        Defence::within(zone)
    }

    fn before_breaker(
        &mut self,
        position: usize,
        symmetries: Symmetries,
        work: &mut Work<'_>,
    ) -> Defence<WORDS> {
        self.count(position, work);
        let threats = threats_among(self.needs.of(position));
        if threats.has_several() {
            return Defence::NotFound;
        }
        if let Some(block) = threats.first() {
            return self.after_breaker(position, block, symmetries, work);
        }
        let twins = self.survey.pair_off_twins(&mut self.needs, position);
        if self.survey.is_light() {
            return Defence::Holds {
                zone: self.survey.used | twins,
                first_move: self.survey.heaviest(),
            };
        }

        let first = self.moves.len();
        self.add_undominated_moves(ways_to_stop_forks(self.needs.of(position)));
        let defence = self.with_best_moves(position, first, symmetries, work);
        self.moves.truncate(first);
        defence.relying_on(twins)
    }

    /// Looks for a defence that begins with one of the breaker's moves from `first` on.
    fn with_best_moves(
        &mut self,
        position: usize,
        first: usize,
        symmetries: Symmetries,
        work: &mut Work<'_>,
    ) -> Defence<WORDS> {
        let move_count = self.moves.len() - first;
        let best = |count: usize| first..first + count.min(move_count);
        let to_rank = &mut self.moves[best(self.effort.ranked_moves)];
        if to_rank.len() > 1 {
            danger::sort_by_relief(to_rank, self.needs.of(position), &self.layout.windows);
        }
        for index in best(self.effort.quick_tries) {
            let field = self.moves[index];
            let defence = work.with_steps(0, |work| {
                self.after_breaker(position, field, symmetries, work)
            });
            if matches!(defence, Defence::Holds { .. }) {
                return defence;
            }
        }
        for index in best(self.effort.tries) {
            let defence = self.after_breaker(position, self.moves[index], symmetries, work);
            if !matches!(defence, Defence::NotFound) {
                return defence;
            }
        }
        Defence::NotFound
    }

    /// Looks for a defence in which the breaker begins on `field`.
    fn after_breaker(
        &mut self,
        position: usize,
        field: Field,
        symmetries: Symmetries,
        work: &mut Work<'_>,
    ) -> Defence<WORDS> {
        let next = self.needs.push_after_breaker(position, field);
        let defence = self.before_maker(next, self.layout.mirrors.after(symmetries, field), work);
        self.needs.pop(next);
        match defence {
            Defence::Holds { zone, .. } => Defence::Holds {
                zone: zone | BitSet::of(field),
                first_move: Some(field),
            },
            Defence::NotFound | Defence::Paused => defence,
        }
    }

    #[inline(always)]
    fn count(&self, position: usize, work: &mut Work<'_>) {
        let needs = self.needs.of(position).len();
        let further_needs = needs.saturating_sub(self.effort.needs_in_a_step);
        work.count(1 + further_needs as u64 / 2);
    }

    /// The fields of a pairing for the surveyed `position`.
    fn pairing(&mut self, position: usize) -> Option<BitSet<WORDS>> {
        let needs = self.needs.of(position);
        if 10 * self.survey.used.len() < self.effort.fields_per_ten_needs * needs.len() {
            return None;
        }
        self.pairer.find(needs, self.effort.second_choices)
    }

    /// Adds those `allowed` fields of the surveyed position that no other dominates, the heaviest
    /// first, and returns them.
    fn add_undominated_moves(&mut self, allowed: BitSet<WORDS>) -> BitSet<WORDS> {
        let first = self.moves.len();
        let mut undominated: BitSet<WORDS> = BitSet::EMPTY;
        for field in self.survey.used & allowed {
            if self.survey.dominators(field).is_empty() {
                self.moves.push(field);
                undominated = undominated | BitSet::of(field);
            }
        }
        self.moves[first..]
            .sort_unstable_by_key(|&field| Reverse((self.survey.weight(field), field)));
        undominated
    }

    /// The key of the surveyed `position`. Its windows and its used fields tell all its needs.
    fn key_of(&self, position: usize) -> Key {
        let mut key = 0;
        for need in self.needs.of(position) {
            key ^= self.layout.window_keys[usize::from(need.window)];
        }
        for field in self.survey.used {
            key ^= self.layout.mark_keys.x[field.index()];
        }
        key
    }
}

/// The fields that would fill a need at once.
fn threats_among<const WORDS: usize>(needs: &[Need<WORDS>]) -> BitSet<WORDS> {
    let mut threats: BitSet<WORDS> = BitSet::EMPTY;
    for need in needs {
        threats = threats | need.fields.only_if(need.weight == weight_of(1));
    }
    threats
}

/// The fields that would bring two needs down to one field each.
fn forks_among<const WORDS: usize>(needs: &[Need<WORDS>]) -> BitSet<WORDS> {
    let mut forcing: BitSet<WORDS> = BitSet::EMPTY;
    let mut forks: BitSet<WORDS> = BitSet::EMPTY;
    for need in needs {
        let pair = need.fields.only_if(need.weight == weight_of(2));
        forks = forks | (forcing & pair);
        forcing = forcing | pair;
    }
    forks
}

/// The fields on which the breaker leaves the maker no fork.
fn ways_to_stop_forks<const WORDS: usize>(needs: &[Need<WORDS>]) -> BitSet<WORDS> {
    let mut ways: BitSet<WORDS> = BitSet::FULL;
    for fork in forks_among(needs) {
        let mut threats: BitSet<WORDS> = BitSet::EMPTY;
        for need in needs {
            let is_part = need.weight == weight_of(2) && need.fields.contains(fork);
            threats = threats | need.fields.only_if(is_part);
        }
        ways = ways & (threats - BitSet::of(fork)).spoilers_of(fork);
    }
    ways
}

/// The fields that every need through `field` has.
fn in_all_needs_through<const WORDS: usize>(field: Field, needs: &[Need<WORDS>]) -> BitSet<WORDS> {
    let through = needs.iter().filter(|need| need.fields.contains(field));
    through.fold(BitSet::FULL, |shared, need| shared & need.fields)
}
