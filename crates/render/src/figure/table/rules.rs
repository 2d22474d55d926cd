//! A table's lines: those that it and its cells state, or else Easel's own between the rows.

use easel_document::{
    Field,
    notation::{
        borders::{self, Border, Borders, Dash},
        color::Rgba,
    },
};
use kurbo::{BezPath, Cap, Line, Rect, Shape, Stroke};

use super::{Figure, Table};
use crate::scene::Node;

/// Indexes of [`Borders`], for the lines that run across and for those that run down.
const BEFORE: [usize; 2] = [0, 3];
const AFTER: [usize; 2] = [2, 1];
const BETWEEN: [usize; 2] = [4, 5];

/// A line along a cell's edge.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rule {
    pub width: f64,
    pub color: Rgba,
    pub dash: Dash,
    /// It lies above its edge, and not on it.
    is_above: bool,
}

/// For the lines across and then those down: for each edge, its rule beside each cell.
pub(super) struct Rules([Vec<Vec<Option<Rule>>>; 2]);

impl Table<'_> {
    pub(super) fn rules(&self) -> Rules {
        let size = self.data.size();
        let parse = |text: &str| borders::parse(text).unwrap_or_default();
        let of_table = self.layer.reference(Field::Borders).map(parse);
        let of_cells: Vec<Borders> = (self.cells.iter())
            .map(|cell| parse(self.data.cell(cell.place).style_text(Field::Borders)))
            .collect();
        let mut shown = vec![vec![0; size[1]]; size[0]];
        for (index, cell) in self.cells.iter().enumerate() {
            for row in &mut shown[cell.place[0]..][..cell.span[0]] {
                row[cell.place[1]..][..cell.span[1]].fill(index);
            }
        }
        let rule = |way: usize, edge: usize, along: usize| {
            let cell_at = |line: usize| {
                (line < size[way])
                    .then(|| if way == 0 { shown[line][along] } else { shown[along][line] })
            };
            let (before, after) = (edge.checked_sub(1).and_then(cell_at), cell_at(edge));
            let side = match (before, after) {
                _ if before == after => return None,
                (None, _) => BEFORE[way],
                (_, None) => AFTER[way],
                _ => BETWEEN[way],
            };
            let own = |cell: Option<usize>, side: usize| of_cells[cell?][side].as_ref();
            match (own(before, AFTER[way]).or(own(after, BEFORE[way])), &of_table) {
                (Some(border), _) => self.stated_rule(border),
                (None, Some(of_table)) => self.stated_rule(of_table[side].as_ref()?),
                (None, None) if way == 0 && edge > 0 => self.rule_above(edge),
                (None, None) => None,
            }
        };
        let edge = |way: usize, edge| (0..size[1 - way]).map(|it| rule(way, edge, it)).collect();
        Rules([0, 1].map(|way| (0..=size[way]).map(|it| edge(way, it)).collect()))
    }

    fn stated_rule(&self, Border { width, dash, color }: &Border) -> Option<Rule> {
        let color = self.pen.measure.design_system.color(color).unwrap_or(self.pen.ink);
        (*width > 0.0).then_some(Rule { dash: *dash, ..Rule::solid(*width, color) })
    }

    /// Easel's own line over a row, or under the last.
    fn rule_above(&self, row: usize) -> Option<Rule> {
        let (pen, is_bottom) = (&self.pen, row == self.data.size()[0]);
        let (width, color) = if self.is_heading(row - 1) {
            let color = pen.measure.design_system.series_colors(1, pen.ground)[0];
            self.heading_fill().is_none().then_some((2.0 * pen.hairline(), color))
        } else if self.is_total(row) {
            Some((pen.hairline(), pen.muted()))
        } else if is_bottom {
            (!self.is_total(row - 1) && self.border == 0.0).then_some((pen.hairline(), pen.faint()))
        } else {
            (!self.layer.flag(Field::Banded)).then_some((pen.hairline(), pen.faint()))
        }?;
        Some(Rule { is_above: true, ..Rule::solid(width, color) })
    }
}

impl Rules {
    /// At the top, right, bottom and left of a cell.
    pub fn around(
        &self,
        [row, column]: [usize; 2],
        [down, across]: [usize; 2],
    ) -> [Option<Rule>; 4] {
        let [level, upright] = &self.0;
        [
            level[row][column],
            upright[column + across][row],
            level[row + down][column],
            upright[column][row],
        ]
    }

    /// `edges` are those of the rows and of the columns.
    pub fn draw(&self, figure: &mut Figure, edges: [&[f64]; 2]) {
        for way in [1, 0] {
            let (own, other) = (edges[way], edges[1 - way]);
            for (edge, rules) in own.iter().zip(&self.0[way]) {
                let mut start = 0;
                for alike in rules.chunk_by(PartialEq::eq) {
                    let ends = [other[start], other[start + alike.len()]];
                    start += alike.len();
                    let Some(rule) = alike[0] else { continue };
                    // The outermost lines stay within the layer.
                    let wanted =
                        edge - if rule.is_above { rule.width } else { (rule.width / 2.0).round() };
                    let near = wanted.min(own[own.len() - 1] - rule.width).max(own[0]);
                    rule.draw(figure, way == 0, near, ends);
                }
            }
        }
    }
}

impl Rule {
    pub fn solid(width: f64, color: Rgba) -> Self {
        Self { width, color, dash: Dash::Solid, is_above: false }
    }

    /// `near` is its top if it is level, and else its left.
    fn draw(self, figure: &mut Figure, is_level: bool, near: f64, [from, to]: [f64; 2]) {
        let point =
            |along: f64, across: f64| if is_level { (along, across) } else { (across, along) };
        let dashes = match self.dash {
            Dash::Solid => {
                let rect = Rect::from_points(point(from, near), point(to, near + self.width));
                return figure.fill(rect, self.color);
            }
            Dash::Dashed => [4.0, 3.0],
            Dash::Dotted => [1.0, 1.0],
        };
        let (middle, unit) =
            (near + self.width / 2.0, self.width.max(1.0).max((to - from) / 2000.0));
        let path: BezPath = Line::new(point(from, middle), point(to, middle)).to_path(1.0);
        let style = Stroke::new(self.width)
            .with_caps(Cap::Butt)
            .with_dashes(0.0, dashes.map(|it| it * unit));
        figure.shapes.push(Node::Stroke { path, color: self.color, style });
    }
}
