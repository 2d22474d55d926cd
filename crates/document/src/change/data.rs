//! What changes in a table's or a chart's data, line by line and cell by cell.

use crate::{
    Value,
    data::{COLUMNS, Data, Direction, LineId, Part, ROWS, check_size},
};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

/// The cells of an inserted or removed line are listed too, as changes from or to nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct DataChange {
    lines: [Vec<LineChange>; 2],
    cells: Vec<CellChange>,
}

/// A line that is inserted, removed or moved, with where it stands before and after.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct LineChange(LineId, Option<Position>, Option<Position>);

/// An index, and the lines on either side. They tell where a line belongs once others have come or gone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Position(usize, Option<LineId>, Option<LineId>);

/// A row, a column, and a part of their cell with its value before and after.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct CellChange(LineId, LineId, Part, Value, Value);

impl DataChange {
    pub fn between(before: &Data, after: &Data) -> Option<DataChange> {
        let lines = [ROWS, COLUMNS].map(|it| line_changes(&before.ids[it], &after.ids[it]));
        let all = [ROWS, COLUMNS].map(|direction| {
            let removed = lines[direction].iter().filter(|line| line.2.is_none());
            after.ids[direction].iter().chain(removed.map(|line| &line.0)).cloned().collect()
        });
        let before = before.rearranged(all);
        let after = after.rearranged(before.ids.clone());
        let mut cells = Vec::new();
        for place in after.places().filter(|place| before.cell(*place) != after.cell(*place)) {
            let [row, column] = [ROWS, COLUMNS].map(|it| &after.ids[it][place[it]]);
            for part in Part::all() {
                let (old, new) = (before.cell(place).get(part), after.cell(place).get(part));
                if old != new {
                    cells.push(CellChange(row.clone(), column.clone(), part, old, new));
                }
            }
        }
        (!cells.is_empty() || lines.iter().any(|it| !it.is_empty()))
            .then_some(Self { lines, cells })
    }

    #[must_use]
    pub fn inverse(&self) -> DataChange {
        let mut inverse = self.clone();
        inverse.lines.iter_mut().flatten().for_each(|it| std::mem::swap(&mut it.1, &mut it.2));
        inverse.cells.iter_mut().for_each(|it| std::mem::swap(&mut it.3, &mut it.4));
        inverse
    }

    pub fn applied_to(&self, data: &Data) -> Data {
        let mut data =
            data.rearranged([ROWS, COLUMNS].map(|it| arranged(&data.ids[it], &self.lines[it])));
        for CellChange(row, column, part, _, after) in &self.cells {
            if let Some(place) = data.place_of(row, column) {
                data.cell_mut(place).set(*part, after);
            }
        }
        data
    }

    /// The lines as they stood before this change, with what else has happened to them since.
    pub fn lines_before(&self, ids: [Vec<LineId>; 2]) -> [Vec<LineId>; 2] {
        let inverse = self.inverse();
        [ROWS, COLUMNS].map(|it| arranged(&ids[it], &inverse.lines[it]))
    }

    /// Takes back whatever still holds this change's result, and says whether that was all of it.
    /// An inserted line stays if someone has written in it since.
    pub fn reverted(&self, current: &Data) -> (Data, bool) {
        let mut undo = self.inverse();
        let mut is_whole = true;
        let left: HashMap<_, _> =
            self.cells.iter().map(|it| ((&it.0, &it.1, it.2), &it.4)).collect();
        let is_untouched = |direction, index| {
            current.line(direction, index).into_iter().all(|place| {
                let [row, column] = [ROWS, COLUMNS].map(|it| &current.ids[it][place[it]]);
                Part::all().all(|part| {
                    let value = current.cell(place).get(part);
                    value.as_text() == Some("") || left.get(&(row, column, part)) == Some(&&value)
                })
            })
        };
        let mut staying = [HashSet::new(), HashSet::new()];
        for direction in [ROWS, COLUMNS] {
            undo.lines[direction].retain(|LineChange(id, from, to)| {
                let can_undo = match (current.index_of(direction, id), from, to) {
                    (Some(_), None, _) | (None, _, None) => return false,
                    (None, from, _) => from.is_none(),
                    (Some(index), _, None) => is_untouched(direction, index),
                    (Some(index), Some(Position(_, above, below)), _) => {
                        let now = Position::of(index, &current.ids[direction]);
                        now.1 == *above || now.2 == *below
                    }
                };
                if !can_undo && to.is_none() {
                    staying[direction].insert(id.clone());
                }
                is_whole &= can_undo;
                can_undo
            });
        }

        let ids = [ROWS, COLUMNS].map(|it| arranged(&current.ids[it], &undo.lines[it]));
        if ids.iter().any(Vec::is_empty) || check_size(ids[ROWS].len(), ids[COLUMNS].len()).is_err()
        {
            return (current.clone(), false);
        }
        let going = [ROWS, COLUMNS].map(|it| -> HashSet<&LineId> {
            self.lines[it].iter().filter(|line| line.1.is_none()).map(|line| &line.0).collect()
        });
        // A merged cell that others have made may end in a line that goes.
        let mut released = current.clone();
        for direction in [ROWS, COLUMNS] {
            let gone = going[direction].iter().filter(|id| !staying[direction].contains(**id));
            let mut indexes: Vec<_> =
                gone.filter_map(|id| current.index_of(direction, id)).collect();
            indexes.sort_unstable();
            let has_own_merges = self.cells.iter().any(|cell| cell.2 == Part::Merge);
            indexes
                .into_iter()
                .filter(|_| !has_own_merges)
                .for_each(|it| released.release(direction, it));
        }
        let mut data = released.rearranged(ids);
        for CellChange(row, column, part, from, to) in &undo.cells {
            if going[ROWS].contains(row) || going[COLUMNS].contains(column) {
                continue;
            }
            match data.place_of(row, column).map(|place| data.cell_mut(place)) {
                Some(cell) if cell.get(*part) == *from => cell.set(*part, to),
                cell => is_whole &= cell.is_some_and(|cell| cell.get(*part) == *to),
            }
        }
        (data, is_whole)
    }

    /// Whether the two change the same line or the same part of a cell, or one writes in a line that the other inserts or removes.
    pub fn overlaps(&self, other: &DataChange) -> bool {
        let theirs: HashSet<_> = other.cells.iter().map(|it| (&it.0, &it.1, it.2)).collect();
        let in_lines = |direction: Direction| {
            let ids: HashSet<_> = other.lines[direction].iter().map(|line| &line.0).collect();
            self.lines[direction].iter().any(|line| ids.contains(&line.0))
                || self.writes_in_lines_of(other, direction)
                || other.writes_in_lines_of(self, direction)
        };
        self.cells.iter().any(|it| theirs.contains(&(&it.0, &it.1, it.2)))
            || [ROWS, COLUMNS].into_iter().any(in_lines)
    }

    fn writes_in_lines_of(&self, other: &DataChange, direction: Direction) -> bool {
        let lines = other.lines[direction].iter().filter(|it| it.1.is_none() || it.2.is_none());
        let ids: HashSet<_> = lines.map(|line| &line.0).collect();
        self.cells.iter().any(|cell| ids.contains([&cell.0, &cell.1][direction]))
    }

    /// How many lines and parts of cells it lists.
    pub fn len(&self) -> usize {
        self.cells.len() + self.lines[ROWS].len() + self.lines[COLUMNS].len()
    }
}

impl Position {
    fn of(index: usize, ids: &[LineId]) -> Position {
        let above = index.checked_sub(1).map(|above| ids[above].clone());
        Position(index, above, ids.get(index + 1).cloned())
    }
}

/// Lists as few lines as moved as will do.
fn line_changes(before: &[LineId], after: &[LineId]) -> Vec<LineChange> {
    if before == after {
        return Vec::new();
    }
    let old: HashMap<&LineId, usize> = before.iter().zip(0..).collect();
    let in_order =
        longest_rising(&after.iter().filter_map(|id| old.get(id).copied()).collect::<Vec<_>>());
    let placed = after.iter().enumerate().filter_map(|(index, id)| {
        let from = old.get(id);
        let position = from.map(|from| Position::of(*from, before));
        (!from.is_some_and(|from| in_order.contains(from)))
            .then(|| LineChange(id.clone(), position, Some(Position::of(index, after))))
    });
    let kept: HashSet<&LineId> = after.iter().collect();
    let removed = before.iter().enumerate().filter(|(_, id)| !kept.contains(id));
    let removed =
        removed.map(|(index, id)| LineChange(id.clone(), Some(Position::of(index, before)), None));
    placed.chain(removed).collect()
}

/// The members of a longest rising subsequence.
fn longest_rising(numbers: &[usize]) -> HashSet<usize> {
    let (mut ends, mut previous): (Vec<usize>, HashMap<usize, usize>) = Default::default();
    for &number in numbers {
        let length = ends.partition_point(|end| *end < number);
        previous.extend(length.checked_sub(1).map(|shorter| (number, ends[shorter])));
        if length == ends.len() { ends.push(number) } else { ends[length] = number }
    }
    std::iter::successors(ends.last().copied(), |it| previous.get(it).copied()).collect()
}

fn arranged(ids: &[LineId], changes: &[LineChange]) -> Vec<LineId> {
    let changed: HashSet<&LineId> = changes.iter().map(|line| &line.0).collect();
    let mut ids: Vec<LineId> = ids.iter().filter(|id| !changed.contains(id)).cloned().collect();
    let mut placed: Vec<_> =
        changes.iter().filter_map(|it| Some((&it.0, it.2.as_ref()?))).collect();
    placed.sort_by_key(|(_, position)| position.0);
    for (id, Position(index, above, below)) in placed {
        let find = |id: &Option<LineId>| ids.iter().rposition(|known| Some(known) == id.as_ref());
        let after_above = above.as_ref().map_or(Some(0), |_| find(above).map(|index| index + 1));
        ids.insert(
            after_above.or_else(|| find(below)).unwrap_or(ids.len().min(*index)),
            id.clone(),
        );
    }
    ids
}
