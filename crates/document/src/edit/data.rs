//! The `data` operation, and rows that give `data`.

use super::{
    Actor, Draft,
    data_keys::{Insertion, Line, LineMove, Setting},
    data_options::{keep_options_in_step, keep_total_in_step},
    operation::EditData,
    row::Row,
};
use crate::{
    Field, Kind, Layer, Refusal,
    data::{COLUMNS, Data, Direction, LINE_NAMES, LineId, Place, ROWS, check_size},
    notation::borders,
    refusal::{At, quoted},
};
use easel_error::Code;
use serde_json::Value as Json;

impl Draft<'_> {
    pub(super) fn edit_data(&mut self, operation: &EditData) -> Result<(), Refusal> {
        let mut layer = Layer::clone(&*self.unlocked(&operation.id).at("id")?);
        if !matches!(layer.kind(), Kind::Table | Kind::Chart) {
            let message = format!("{} is not a table or a chart", quoted(layer.id()));
            return Err(Refusal::invalid(message).at("id"));
        }
        let old = layer.data();
        let unseen = self.seen.and_then(|seen| self.base.data_changes(layer.id(), seen.missed?));
        let seen = unseen.iter().flatten().rfold(old.ids.clone(), |ids, it| it.lines_before(ids));
        let names = [ROWS, COLUMNS].map(|direction| {
            let ids = old.ids[direction].iter().enumerate();
            ids.map(|(index, id)| (old.name(direction, index), id.clone())).collect()
        });
        let total = old.ids[ROWS].last().filter(|_| layer.flag(Field::TotalRow)).cloned();
        let revision = self.base.revision();
        let has_heading = layer.flag(Field::HeadingRow);
        let heading = old.ids[ROWS].first().filter(|_| has_heading).cloned();
        let mut editor = Editor { data: old.clone(), seen, names, heading, total, revision };
        editor.run(operation)?;
        self.check_cell_colors(&editor.data, &old).map_err(|it| Refusal { pointer: None, ..it })?;
        layer.set_data(&editor.data);
        keep_options_in_step(&mut layer, &old, &editor.data);
        keep_total_in_step(&mut layer, &old, &editor.data);
        self.store(layer)
    }

    /// Gives the cells that a row has just written their ids. `old` is the layer before.
    pub(super) fn identify_cells(
        &self,
        layer: &mut Layer,
        old: &Layer,
        row: &Row,
    ) -> Result<(), Refusal> {
        if layer.get(Field::Data).is_none() {
            layer.assign(Field::DataIds, None);
            return Ok(());
        }
        let old = old.get(Field::Data).map(|_| old.data());
        let mut data = layer.data();
        if let Some(old) = &old {
            data = data.succeeding(old, self.base.revision());
        }
        if row.gives(Field::Data) {
            let known = old.unwrap_or_else(|| Data::from_stored(&Json::Null, None));
            self.check_cell_colors(&data, &known).at(Field::Data)?;
            if !self.importing && !row.gives(Field::TotalRow) {
                if known.size()[ROWS] > 1 {
                    keep_total_in_step(layer, &known, &data);
                }
                // People bring arrays only in copies, which must look like their originals.
                if self.context.actor == Actor::Agent && data.has_total() && !known.has_total() {
                    layer.set_if_absent(Field::TotalRow, true);
                }
            }
        }
        layer.set_data(&data);
        Ok(())
    }

    fn check_cell_colors(&self, data: &Data, old: &Data) -> Result<(), Refusal> {
        data.check_colors(old, |color| self.check_color(color))
    }

    /// The colours in the fields of a table or a chart that the row gives.
    pub(super) fn check_data_colors(&self, layer: &Layer, row: &Row) -> Result<(), Refusal> {
        for field in [Field::Colors, Field::RowColors].into_iter().filter(|it| row.gives(*it)) {
            let mut colors = layer.listed_colors(field).enumerate();
            colors.try_for_each(|(index, it)| self.check_color(it).at(index)).at(field)?;
        }
        let lines = if row.gives(Field::Borders) { layer.text(Field::Borders) } else { "" };
        borders::colors(lines).try_for_each(|it| self.check_color(&it)).at(Field::Borders)
    }

    /// A file may name tokens that this project lacks.
    fn check_color(&self, color: &str) -> Result<(), Refusal> {
        if color.is_empty() || (self.importing && color.starts_with('{')) {
            return Ok(());
        }
        self.context.design_system.require_color(color).map(drop)
    }
}

struct Editor {
    data: Data,
    /// The lines that the author's indexes count.
    seen: [Vec<LineId>; 2],
    /// The lines' names before the operation, and those of the lines that it has inserted.
    names: [Vec<(String, LineId)>; 2],
    /// The rows that `headingRow` and `totalRow` mark.
    heading: Option<LineId>,
    total: Option<LineId>,
    revision: u64,
}

impl Editor {
    fn run(&mut self, operation: &EditData) -> Result<(), Refusal> {
        let EditData { insert_rows, insert_columns, move_rows, move_columns, .. } = operation;
        let EditData { remove_rows, remove_columns, set, .. } = operation;
        self.each("insertRows", insert_rows, |it, entry| it.insert(ROWS, entry))?;
        self.each("insertColumns", insert_columns, |it, entry| it.insert(COLUMNS, entry))?;
        self.each("moveRows", move_rows, |it, entry| it.shift(ROWS, entry))?;
        self.each("moveColumns", move_columns, |it, entry| it.shift(COLUMNS, entry))?;
        self.each("removeRows", remove_rows, |it, line| it.remove(ROWS, line))?;
        self.each("removeColumns", remove_columns, |it, line| it.remove(COLUMNS, line))?;
        self.each("set", set, Self::set)
    }

    fn each<T>(
        &mut self,
        key: &str,
        entries: &Option<Vec<T>>,
        apply: impl Fn(&mut Self, &T) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut entries = entries.iter().flatten().enumerate();
        entries.try_for_each(|(index, entry)| apply(self, entry).at(index).at(key))
    }

    fn find(&self, direction: Direction, line: &Line) -> Result<usize, Refusal> {
        let (noun, seen) = (LINE_NAMES[direction], &self.seen[direction]);
        let id = match line {
            Line::Name(name) => self.named(direction, name)?,
            Line::Id(id) => id,
            Line::Index(index) => seen.get(*index).ok_or_else(|| {
                let last = seen.len() - 1;
                let message = format!("there is no {noun} {index}; they count from 0 to {last}");
                Refusal::new(Code::OutOfRange, message)
            })?,
        };
        let gone = || Refusal::invalid(format!("that {noun} has been removed"));
        self.data.index_of(direction, id).ok_or_else(gone)
    }

    fn named(&self, direction: Direction, name: &str) -> Result<&LineId, Refusal> {
        let (noun, names) = (LINE_NAMES[direction], &self.names[direction]);
        let mut fitting = names.iter().filter(|(known, _)| known == name.trim());
        match (fitting.next(), fitting.next()) {
            (Some((_, id)), None) => Ok(id),
            (Some(_), Some(_)) => Err(Refusal::invalid(format!(
                "several {noun}s start with {}; give an index",
                quoted(name)
            ))),
            (None, _) => Err(Refusal::unknown(
                Code::InvalidValue,
                noun,
                name,
                names.iter().map(|it| it.0.as_str()),
            )),
        }
    }

    /// The index of the line before which another goes. Without one, or with the count of lines, it goes last.
    fn gap(&self, direction: Direction, line: Option<&Line>) -> Result<usize, Refusal> {
        match line {
            Some(Line::Index(index)) if *index == self.seen[direction].len() => {
                self.gap(direction, None)
            }
            Some(line) => self.find(direction, line),
            None => Ok(self.data.size()[direction]),
        }
    }

    fn add_line(&mut self, direction: Direction, index: usize, id: LineId) -> Result<(), Refusal> {
        let mut size = self.data.size();
        size[direction] += 1;
        check_size(size[ROWS], size[COLUMNS]).map(|()| self.data.insert(direction, index, id))
    }

    /// Adds lines at the end until there are `count`.
    fn grow(&mut self, direction: Direction, count: usize) -> Result<(), Refusal> {
        (self.data.size()[direction]..count).try_for_each(|index| {
            let id = self.data.unused_id(direction, (self.revision, index));
            self.add_line(direction, index, id).map(|()| self.style_new_line(direction, index))
        })
    }

    /// A new line gets the styles that the two nearest share. A heading and a total look different, and so do not count.
    fn style_new_line(&mut self, direction: Direction, index: usize) {
        let is_marked =
            |id: &LineId| [&self.heading, &self.total].iter().any(|it| it.as_ref() == Some(id));
        let others = self.data.ids[direction].iter().enumerate();
        let others =
            others.filter(|(at, id)| *at != index && !(direction == ROWS && is_marked(id)));
        let mut models: Vec<usize> = others.map(|(at, _)| at).collect();
        models.sort_by_key(|at| at.abs_diff(index));
        models.truncate(2);
        self.data.style_like(direction, index, &models);
    }

    fn insert(&mut self, direction: Direction, insertion: &Insertion) -> Result<(), Refusal> {
        let Insertion { at, cells, id } = insertion;
        let is_more_data = direction == ROWS && at.is_none() && !cells.is_empty();
        let total = self.total.as_ref().filter(|_| is_more_data);
        let index = match total.and_then(|id| self.data.index_of(ROWS, id)) {
            Some(index) => index,
            None => self.gap(direction, at.as_ref()).at("at")?,
        };
        let id = match id {
            Some(id) if self.data.index_of(direction, id).is_some() => {
                let message = format!("the id {} is already in use", quoted(id));
                return Err(Refusal::new(Code::DuplicateId, message).at("id"));
            }
            Some(id) => id.clone(),
            None => self.data.unused_id(direction, (self.revision, index, cells)),
        };
        let across = 1 - direction;
        // A new row's cells go under the columns that its author saw. A new column's also count the new rows.
        let is_as_seen = cells.len() <= self.seen[across].len();
        self.add_line(direction, index, id.clone())?;
        self.grow(across, cells.len())?;
        let places = self.data.line(direction, index);
        for (count, cell) in cells.iter().enumerate() {
            let line = if is_as_seen { self.find(across, &Line::Index(count)) } else { Ok(count) };
            self.data.put(places[line.at(count).at("cells")?], cell);
        }
        self.style_new_line(direction, index);
        self.names[direction].push((self.data.name(direction, index), id));
        Ok(())
    }

    fn shift(&mut self, direction: Direction, line_move: &LineMove) -> Result<(), Refusal> {
        let from = self.find(direction, &line_move.from).at("from")?;
        let to = self.gap(direction, line_move.to.as_ref()).at("to")?;
        if to == from || to == from + 1 {
            return Ok(());
        }
        let is_torn = |(place, span): (Place, [usize; 2])| {
            let lines = place[direction]..place[direction] + span[direction];
            lines.len() > 1 && (lines.contains(&from) || (lines.start + 1..lines.end).contains(&to))
        };
        if self.data.merges().into_iter().any(is_torn) {
            return Err(Refusal::invalid(
                "that would tear a merged cell apart; split the cell first",
            ));
        }
        let mut ids = self.data.ids.clone();
        let id = ids[direction].remove(from);
        ids[direction].insert(to - usize::from(to > from), id);
        self.data = self.data.rearranged(ids);
        Ok(())
    }

    fn remove(&mut self, direction: Direction, line: &Line) -> Result<(), Refusal> {
        let index = self.find(direction, line)?;
        if self.data.size()[direction] == 1 {
            let noun = LINE_NAMES[direction];
            return Err(Refusal::invalid(format!(
                "the last {noun} must stay; remove the layer instead"
            )));
        }
        self.data.release(direction, index);
        self.data.remove(direction, index);
        Ok(())
    }

    fn set(&mut self, setting: &Setting) -> Result<(), Refusal> {
        let row = self.find(ROWS, &setting.row).at("row")?;
        let column = self.find(COLUMNS, &setting.column).at("column")?;
        for (down, values) in setting.values.iter().enumerate() {
            self.grow(ROWS, row + down + 1)?;
            self.grow(COLUMNS, column + values.len())?;
            for (across, value) in values.iter().enumerate() {
                self.data.cell_mut([row + down, column + across]).value = value.clone();
            }
        }
        for (part, _, style) in &setting.styles {
            self.data.cell_mut([row, column]).set(*part, style);
        }
        if setting.span == [None, None] { Ok(()) } else { self.merge([row, column], setting.span) }
    }

    fn merge(&mut self, place: Place, span: [Option<usize>; 2]) -> Result<(), Refusal> {
        let (old, size) = (self.data.stated_span(place), self.data.size());
        let span = [ROWS, COLUMNS].map(|it| span[it].unwrap_or(old[it]));
        if let Some(past) =
            [ROWS, COLUMNS].into_iter().find(|it| place[*it] + span[*it] > size[*it])
        {
            let message = format!("the merged cell would reach past the last {}", LINE_NAMES[past]);
            return Err(Refusal::new(Code::OutOfRange, message));
        }
        for (other, reach) in self.data.merges() {
            let meets = |it: Direction| {
                other[it] < place[it] + span[it] && place[it] < other[it] + reach[it]
            };
            if meets(ROWS) && meets(COLUMNS) {
                self.data.set_span(other, [1, 1]);
            }
        }
        self.data.set_span(place, span);
        Ok(())
    }
}
