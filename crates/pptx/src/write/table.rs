//! A table, whose cells each state how Easel draws them. PowerPoint gives a new row the look of its neighbour.

use easel_document::{
    Field, Layer,
    notation::{borders::Dash, color::Rgba},
};
use easel_render::{DrawnCell, DrawnTable, Parts, Rule};
use kurbo::Insets;

use super::{
    Writer,
    paint::opacity_of,
    paragraph::TextStyle,
    theme::Color,
    xml::{Element, el, val},
};

/// PowerPoint's own style that adds nothing.
const NO_STYLE: &str = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}";
/// In the format's order, each with its index among a cell's rules.
const LINES: [(&str, usize); 4] = [("a:lnL", 3), ("a:lnR", 1), ("a:lnT", 0), ("a:lnB", 2)];

impl Writer<'_> {
    /// The cells also paint `own_box`: the layer's fill and border.
    pub(super) fn table(&mut self, layer: &Layer, own_box: Option<&Parts>) -> Element {
        let DrawnTable { mut columns, mut rows, mut cells } = self.artwork.drawn_table(layer);
        let size = [rows.len() - 1, columns.len() - 1];
        // The format has no room for a border around the cells, so the outer ones take it in.
        let border = columns[0];
        for edges in [&mut rows, &mut columns] {
            let last = edges.len() - 1;
            (edges[0], edges[last]) = (0.0, edges[last] + border);
        }
        cells.iter_mut().for_each(|cell| take_in_box(cell, size, border, own_box));

        let mut elements = vec![vec![el("a:tc"); size[1]]; size[0]];
        for cell in &cells {
            let ([top, left], span) = (cell.place, cell.span);
            for (down, across) in
                (0..span[0]).flat_map(|down| (0..span[1]).map(move |it| (down, it)))
            {
                let text = if (down, across) == (0, 0) { cell.text.as_str() } else { "" };
                elements[top + down][left + across] = el("a:tc")
                    .optional("rowSpan", (span[0] > 1 && down == 0).then_some(span[0]))
                    .optional("gridSpan", (span[1] > 1 && across == 0).then_some(span[1]))
                    .flag("hMerge", across > 0)
                    .flag("vMerge", down > 0)
                    .children([
                        self.cell_text(layer, cell, text),
                        self.cell_properties(layer, cell),
                    ]);
            }
        }
        let properties = el("a:tblPr")
            .flag("firstRow", layer.flag(Field::HeadingRow))
            .flag("lastRow", layer.flag(Field::TotalRow))
            .flag("bandRow", layer.flag(Field::Banded))
            .child(el("a:tableStyleId").text(NO_STYLE));
        let length = |edges: &[f64]| self.length(edges[1]) - self.length(edges[0]);
        let grid = columns.windows(2).map(|it| el("a:gridCol").attr("w", length(it)));
        let rows = rows.windows(2).zip(elements);
        el("a:tbl").children([properties, el("a:tblGrid").children(grid)]).children(
            rows.map(|(edges, cells)| el("a:tr").attr("h", length(edges)).children(cells)),
        )
    }

    /// One of a table's or a chart's colours. It follows the theme if it is one of the theme's.
    pub(super) fn figure_color(&self, layer: &Layer, color: Rgba) -> Color {
        self.theme.linked(color).faded(opacity_of(layer))
    }

    fn cell_text(&mut self, layer: &Layer, cell: &DrawnCell, text: &str) -> Element {
        let style = TextStyle {
            size: cell.font_size,
            weight: cell.weight,
            color: self.figure_color(layer, cell.color),
            align: cell.align,
            ..self.text_style(layer)
        };
        let paragraphs = self.paragraphs(&style, text, &[]);
        el("a:txBody").children([el("a:bodyPr"), el("a:lstStyle")]).children(paragraphs)
    }

    fn cell_properties(&self, layer: &Layer, cell: &DrawnCell) -> Element {
        let Insets { x0, y0, x1, y1 } = margins(layer, cell);
        let margins = [("marL", x0), ("marR", x1), ("marT", y0), ("marB", y1)];
        let anchor = match cell.valign.as_str() {
            "top" => "t",
            "bottom" => "b",
            _ => "ctr",
        };
        let line = |(name, side): (&'static str, usize)| match cell.rules[side] {
            Some(rule) => self.rule(layer, cell, rule).renamed(name),
            None => el(name).attr("w", 0).child(el("a:noFill")),
        };
        (margins.into_iter())
            .fold(el("a:tcPr"), |it, (name, margin)| it.attr(name, self.length(margin).max(0)))
            .attr("anchor", anchor)
            .children(LINES.map(line))
            .child(cell.fill.map_or(el("a:noFill"), |it| self.figure_color(layer, it).fill()))
    }

    fn rule(&self, layer: &Layer, cell: &DrawnCell, rule: Rule) -> Element {
        let dash = match rule.dash {
            Dash::Solid => "solid",
            Dash::Dashed => "dash",
            Dash::Dotted => "sysDot",
        };
        // LibreOffice draws a table's lines opaque, so a faint one gets the colour that it shows in.
        let guess = if cell.color.luminance() > 0.4 { Rgba::BLACK } else { Rgba::WHITE };
        let [own, behind] = [Field::Bg, Field::Backdrop].map(|it| self.artwork.color(layer, it));
        let ground = own.into_iter().fold(behind.unwrap_or(guess), |back, it| it.over(back));
        self.plain_line(self.figure_color(layer, rule.color.over(ground)), rule.width)
            .child(val("a:prstDash", dash))
    }
}

/// Another program's lines may be a little higher, and would then make the row grow. So unless the table
/// states its insets, most of the space above and below the words that does not place them is left to the row.
fn margins(layer: &Layer, cell: &DrawnCell) -> Insets {
    let Insets { y0, y1, .. } = cell.insets;
    let spare = if layer.get(Field::TextInset).is_some() { 0.0 } else { 0.75 * y0.min(y1) };
    match cell.valign.as_str() {
        "top" => Insets { y1: y1 - spare, ..cell.insets },
        "bottom" => Insets { y0: y0 - spare, ..cell.insets },
        _ => Insets { y0: y0 - spare, y1: y1 - spare, ..cell.insets },
    }
}

fn take_in_box(
    cell: &mut DrawnCell,
    [rows, columns]: [usize; 2],
    border: f64,
    own_box: Option<&Parts>,
) {
    let ([top, left], [down, across]) = (cell.place, cell.span);
    let are_outer = [top == 0, left + across == columns, top + down == rows, left == 0];
    let Insets { x0, y0, x1, y1 } = &mut cell.insets;
    let line = own_box.and_then(|it| it.line.as_ref());
    for ((inset, rule), is_outer) in
        [y0, x1, y1, x0].into_iter().zip(&mut cell.rules).zip(are_outer)
    {
        if is_outer {
            *inset += border;
            *rule = line.map(|it| Rule::solid(border, it.color)).or(*rule);
        }
    }
    if let Some(ground) = own_box.and_then(|it| it.fill) {
        cell.fill = Some(cell.fill.map_or(ground, |own| own.over(ground)));
    }
}
