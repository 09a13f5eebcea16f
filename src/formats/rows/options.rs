//! What the user says about a file of rows.

use std::str::FromStr;

use super::cells::ResultCode;
use crate::rules::Board;

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) board: Option<Board>,
    pub(crate) win_code: Option<ResultCode>,
    pub(crate) draw_code: Option<ResultCode>,
    pub(crate) columns: Option<ColumnChoice>,
    /// Whether to follow the order of the rows, which takes longer.
    pub(crate) with_order: bool,
}

impl ReadOptions {
    pub(super) fn is_draw(&self, cell: &str, value: Option<f64>) -> bool {
        self.draw_code
            .as_ref()
            .is_some_and(|code| code.matches(cell, value))
    }

    pub(crate) fn has_one_code_for_both(&self) -> bool {
        self.draw_code.as_ref() == Some(self.win_code.as_ref().unwrap_or(&ResultCode::Number(1.0)))
    }
}

/// The columns of the field and of the result, each by its name or its number from 1.
#[derive(Clone, Debug)]
pub(crate) struct ColumnChoice([String; 2]);

impl FromStr for ColumnChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let columns: Vec<String> = text
            .split(',')
            .map(|column| column.trim().to_lowercase())
            .collect();
        (columns.try_into().ok().map(Self))
            .filter(|Self([field, result])| {
                field != result
                    && ![field, result]
                        .iter()
                        .any(|column| ["", "0"].contains(&column.as_str()))
            })
            .ok_or(
                "give two different columns, by name or by number from 1, as in start,won or 2,4",
            )
    }
}

impl ColumnChoice {
    /// Their places from 0. None if one does not exist, or two columns have its name.
    pub(super) fn find(&self, names: &[String]) -> Option<[usize; 2]> {
        let [field, result] = self
            .0
            .each_ref()
            .map(|wanted| match wanted.parse::<usize>() {
                Ok(number) => number.checked_sub(1).filter(|&place| place < names.len()),
                Err(_) => {
                    only((0..names.len()).filter(|&place| names[place].to_lowercase() == *wanted))
                }
            });
        Some([field?, result?]).filter(|_| field != result)
    }
}

pub(super) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
