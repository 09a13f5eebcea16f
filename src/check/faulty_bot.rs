//! The hard bot as people write it by hand, with the mistakes that they make in it.

use crate::bots::Bot;
use crate::rules::{Field, FieldSet, Player, Position, Rules};

/// What a bot looks for in one pass over the board. A correct hard bot makes a pass for wins, and
/// then one for blocks.
#[derive(Clone, Copy)]
pub(super) enum BotPass {
    /// Fields on which the bot itself wins.
    Wins,
    /// Fields on which its opponent would win.
    Blocks,
    /// Both kinds of field at once.
    WinsAndBlocks,
}

impl BotPass {
    /// The players whose winning fields this pass looks for, the `mover` first.
    fn players(self, mover: Player) -> impl Iterator<Item = Player> {
        let both = [mover, mover.opponent()];
        both.into_iter().filter(move |&player| match self {
            Self::Wins => player == mover,
            Self::Blocks => player != mover,
            Self::WinsAndBlocks => true,
        })
    }
}

/// Decides which field a bot takes if one pass finds several. This makes no difference to the odds
/// of a correct bot, but it does to those of a faulty one.
#[derive(Clone)]
pub(super) enum ScanOrder {
    /// The bot picks one of them at random.
    Random,
    /// The bot takes the field with the lowest number.
    ByField,
    /// The bot goes through these lines in order, and completes or blocks the first that it can.
    ByLine(Vec<FieldSet>),
}

impl ScanOrder {
    /// The orders that programs commonly use. Those that result from turning or flipping the board
    /// are not listed.
    pub(super) fn common(rules: Rules) -> Vec<Self> {
        let mut orders = vec![Self::Random, Self::ByField];

        // Orders of lines are modelled only for the eight lines of the classic game.
        let lines = rules.whole_lines();
        let [top, middle, bottom, left, centre, right, falling, rising] = lines[..] else {
            return orders;
        };
        let rows = [top, middle, bottom];
        let columns = [left, centre, right];
        let alternating = [top, left, middle, centre, bottom, right];
        let by_line = |groups: &[&[FieldSet]]| Self::ByLine(groups.concat());
        for diagonals in [[falling, rising], [rising, falling]] {
            orders.push(by_line(&[&rows, &columns, &diagonals]));
            orders.push(by_line(&[&diagonals, &rows, &columns]));
            orders.push(by_line(&[&rows, &diagonals, &columns]));
            orders.push(by_line(&[&alternating, &diagonals]));
            orders.push(by_line(&[&diagonals, &alternating]));
        }
        orders
    }
}

/// A hard bot whose search for a move can be set up wrongly.
pub(super) struct FaultyBot {
    /// The bot makes these passes in order, and stops at the first that finds a field.
    pub(super) passes: &'static [BotPass],
    pub(super) scan_order: ScanOrder,
    /// If no pass finds a field, the bot picks from the first of these sets that has a free field.
    /// Failing that, it picks from all free fields.
    pub(super) preferred_fields: Vec<FieldSet>,
}

impl Bot for FaultyBot {
    fn candidates(&self, position: &Position) -> FieldSet {
        for &pass in self.passes {
            if let Some(found) = self.search(position, pass) {
                return found;
            }
        }
        let free = position.free();
        self.preferred_fields
            .iter()
            .map(|&preferred| preferred & free)
            .find(|fields| !fields.is_empty())
            .unwrap_or(free)
    }
}

impl FaultyBot {
    /// Makes one pass over the board, and returns the fields that the bot then picks from.
    fn search(&self, position: &Position, pass: BotPass) -> Option<FieldSet> {
        let mut found = FieldSet::default();
        for player in pass.players(position.to_move()) {
            found = found | position.winning_fields(player);
        }
        let lowest = found.first()?;
        match &self.scan_order {
            ScanOrder::Random => Some(found),
            ScanOrder::ByField => Some(lowest.into()),
            ScanOrder::ByLine(lines) => first_gap(lines, position, pass),
        }
    }
}

/// Finds the first of the `lines` that a player of the `pass` can complete, and returns the one
/// field that is missing from it.
fn first_gap(lines: &[FieldSet], position: &Position, pass: BotPass) -> Option<FieldSet> {
    for &line in lines {
        for player in pass.players(position.to_move()) {
            let missing = line - position.marks(player);
            let is_free = !(missing & position.free()).is_empty();
            if missing.len() == 1 && is_free {
                return Some(missing);
            }
        }
    }
    None
}

/// The relative chance that `field` is picked by a bot that draws any field of the board, and steps
/// forward from there to the next free one. It is 1, plus 1 for each taken field that leads to it.
pub(super) fn weight_when_stepping_on(
    position: &Position,
    candidates: FieldSet,
    field: Field,
) -> u8 {
    // A win or a block is searched for and not drawn, so the mistake does not affect it.
    if candidates != position.free() {
        return 1;
    }
    let field_count = position.rules().board().field_count();
    // The steps wrap around at the end of the board. From `field` to itself it is a whole round.
    let steps_from =
        |start: Field| (field.index() + field_count - 1 - start.index()) % field_count + 1;
    let steps_from_previous_free_field = candidates.iter().map(steps_from).min();
    steps_from_previous_free_field.unwrap_or(1) as u8
}
