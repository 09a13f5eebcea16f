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
//! moves outside that zone (Hsu, Ko, Hsueh and Wu, 2020).

use std::cmp::Reverse;

use super::layout::BitLayout;
use super::needs::{Need, NeedStack, Survey, weight_of};
use super::pairing::Pairer;
use super::set::Set;
use super::table::{Key, PositionTable};
use super::work::Work;
use crate::rules::{Field, Player};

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
        zone: Set<WORDS>,
        /// How the breaker begins. There is none if the maker is to move, or if any move will do.
        first_move: Option<Field>,
    },
    /// The moves that were tried for it do not hold.
    NotFound,
    /// The work was used up.
    Paused,
}

impl<const WORDS: usize> Defence<WORDS> {
    fn within(zone: Set<WORDS>) -> Self {
        Self::Holds {
            zone,
            first_move: None,
        }
    }

    /// The same defence, if it also relies on `fields`.
    fn relying_on(mut self, fields: Set<WORDS>) -> Self {
        if let Self::Holds { zone, .. } = &mut self {
            *zone = *zone | fields;
        }
        self
    }
}

/// A depth-first search of the relaxed game.
pub(super) struct RelaxedSearch<'a, const WORDS: usize> {
    layout: &'a BitLayout<WORDS>,
    /// How many of its best-looking moves the breaker tries in a position.
    breakers_tries: usize,
    /// For positions with the maker to move, the zone of a defence if one was found.
    table: PositionTable<Option<Set<WORDS>>>,
    needs: NeedStack<WORDS>,
    /// The moves of all positions on the way to the present one.
    moves: Vec<Field>,
    /// Describes the latest position, so a deeper search overwrites it.
    survey: Survey<WORDS>,
    pairer: Pairer<WORDS>,
}

impl<'a, const WORDS: usize> RelaxedSearch<'a, WORDS> {
    pub(super) fn new(layout: &'a BitLayout<WORDS>, breakers_tries: usize) -> Self {
        Self {
            layout,
            breakers_tries,
            table: PositionTable::new(),
            needs: NeedStack::default(),
            moves: Vec::new(),
            survey: Survey::new(),
            pairer: Pairer::default(),
        }
    }

    /// Lets its table grow to `bytes`.
    pub(super) fn allow(&mut self, bytes: usize) {
        self.table.allow(bytes);
    }

    /// Looks for a defence against a maker who has these `needs`, none of which may be filled. After
    /// a pause, a later call goes on with what the table has kept.
    pub(super) fn defend(
        &mut self,
        needs: impl Iterator<Item = Need<WORDS>>,
        turn: RelaxedTurn,
        work: &mut Work<'_>,
    ) -> Defence<WORDS> {
        self.needs.reset(needs);
        match turn {
            RelaxedTurn::Maker => self.before_maker(0, work),
            RelaxedTurn::Breaker => self.before_breaker(0, work),
        }
    }

    fn before_maker(&mut self, position: usize, work: &mut Work<'_>) -> Defence<WORDS> {
        work.count();
        if has_threat_or_fork(self.needs.of(position)) {
            return Defence::NotFound;
        }
        let twins = self.survey.pair_off_twins(&mut self.needs, position);
        if self.survey.stays_light() {
            return Defence::within(self.survey.used | twins);
        }
        let key = self.key_of(position);
        if let Some(known) = self.table.get(key) {
            return known
                .map_or(Defence::NotFound, Defence::within)
                .relying_on(twins);
        }
        if let Some(pairs) = self.pairer.find(self.needs.of(position), self.survey.used) {
            return Defence::within(pairs | twins);
        }
        if work.is_used_up() {
            return Defence::Paused;
        }

        let work_before = work.done();
        let first = self.moves.len();
        let defence = self.against_every_move(position, work);
        self.moves.truncate(first);
        match defence {
            Defence::Holds { zone, .. } => {
                self.table.set(key, Some(zone), work.done() - work_before)
            }
            Defence::NotFound => self.table.set(key, None, work.done() - work_before),
            Defence::Paused => {}
        }
        defence.relying_on(twins)
    }

    /// Looks for an answer to each move of the maker in the surveyed `position`.
    fn against_every_move(&mut self, position: usize, work: &mut Work<'_>) -> Defence<WORDS> {
        let first = self.moves.len();
        let undominated = self.add_undominated_moves();
        // A mark outside all needs is no better for the maker than any move that is tried.
        let mut unanswered = self.survey.used;
        let mut zone: Set<WORDS> = Set::EMPTY;
        for index in first..self.moves.len() {
            let field = self.moves[index];
            if !unanswered.contains(field) {
                continue;
            }
            let next = self.needs.push_after_maker(position, field);
            let defence = self.before_breaker(next, work);
            self.needs.pop(next);
            let Defence::Holds { zone: its_zone, .. } = defence else {
                return defence;
            };
            zone = zone | its_zone;
            unanswered = unanswered & its_zone;
        }

        // Only dominated moves are left. Each is answered as its dominator is, which must be free
        // for that, and so belongs in the zone.
        for field in unanswered {
            let dominators = in_all_needs_through(field, self.needs.of(position)) & undominated;
            if !dominators.meets(zone) {
                let dominator = dominators
                    .first()
                    .expect("without twins, domination has no circle");
                zone = zone | Set::of(dominator);
            }
        }
        Defence::within(zone)
    }

    fn before_breaker(&mut self, position: usize, work: &mut Work<'_>) -> Defence<WORDS> {
        work.count();
        let threats = threats_among(self.needs.of(position));
        if threats.has_several() {
            return Defence::NotFound;
        }
        if let Some(block) = threats.first() {
            return self.after_breaker(position, block, work);
        }
        let twins = self.survey.pair_off_twins(&mut self.needs, position);
        if self.survey.is_light() {
            return Defence::Holds {
                zone: self.survey.used | twins,
                first_move: self.survey.heaviest(),
            };
        }

        // Leaving out moves of the breaker can only hide a defence, and never make one up.
        let first = self.moves.len();
        self.add_undominated_moves();
        let end = self.moves.len().min(first + self.breakers_tries);
        let mut defence = Defence::NotFound;
        for index in first..end {
            defence = self.after_breaker(position, self.moves[index], work);
            if !matches!(defence, Defence::NotFound) {
                break;
            }
        }
        self.moves.truncate(first);
        defence.relying_on(twins)
    }

    /// Looks for a defence in which the breaker begins on `field`.
    fn after_breaker(
        &mut self,
        position: usize,
        field: Field,
        work: &mut Work<'_>,
    ) -> Defence<WORDS> {
        let next = self.needs.push_after_breaker(position, field);
        let defence = self.before_maker(next, work);
        self.needs.pop(next);
        match defence {
            Defence::Holds { zone, .. } => Defence::Holds {
                zone: zone | Set::of(field),
                first_move: Some(field),
            },
            Defence::NotFound | Defence::Paused => defence,
        }
    }

    /// Adds the fields of the surveyed position that no other dominates, the heaviest first, and
    /// returns them.
    fn add_undominated_moves(&mut self) -> Set<WORDS> {
        let first = self.moves.len();
        let mut undominated: Set<WORDS> = Set::EMPTY;
        for field in self.survey.used {
            if self.survey.dominators(field).is_empty() {
                self.moves.push(field);
                undominated = undominated | Set::of(field);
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
fn threats_among<const WORDS: usize>(needs: &[Need<WORDS>]) -> Set<WORDS> {
    let mut threats: Set<WORDS> = Set::EMPTY;
    for need in needs {
        threats = threats | need.fields.only_if(need.weight == weight_of(1));
    }
    threats
}

/// Whether a maker who is to move can fill a need, or bring two down to one field each.
fn has_threat_or_fork<const WORDS: usize>(needs: &[Need<WORDS>]) -> bool {
    let mut forcing: Set<WORDS> = Set::EMPTY;
    let mut forks: Set<WORDS> = Set::EMPTY;
    for need in needs {
        let pair = need.fields.only_if(need.weight == weight_of(2));
        forks = forks | (forcing & pair);
        forcing = forcing | pair;
    }
    !(forks | threats_among(needs)).is_empty()
}

/// The fields that every need through `field` has.
fn in_all_needs_through<const WORDS: usize>(field: Field, needs: &[Need<WORDS>]) -> Set<WORDS> {
    let through = needs.iter().filter(|need| need.fields.contains(field));
    through.fold(Set::FULL, |shared, need| shared & need.fields)
}
