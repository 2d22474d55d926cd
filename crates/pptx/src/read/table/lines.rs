//! Divides a table's lines between its `borders` and those of its cells.

use easel_document::notation::borders::{Border, Borders};

use super::{Grid, cell::Cell, commonest};

const TOP: usize = 0;
const RIGHT: usize = 1;
const BOTTOM: usize = 2;
const LEFT: usize = 3;

/// For the lines across and then those down: for each edge, its piece beside each cell.
type Edges<T> = [Vec<Vec<T>>; 2];

/// The table's usual lines, and for each cell those that differ.
pub(super) fn divided(grid: &Grid) -> (Borders, Vec<[Option<Border>; 4]>) {
    let mut edges = drawn(grid);
    let usual = usual(grid, &edges);
    let kind = |way: usize, edge: usize| match edge {
        0 => [TOP, LEFT][way],
        _ if edge == grid.size[way] => [BOTTOM, RIGHT][way],
        _ => 4 + way,
    };
    let mut own = vec![[const { None }; 4]; grid.cells.len()];
    // The line over a total goes with that row. Any other goes with the cell before it, if there is one.
    let turns = [(TOP, true), (BOTTOM, false), (RIGHT, false), (TOP, false), (LEFT, false)];
    for (side, is_for_total) in turns {
        for (cell, own) in grid.cells.iter().zip(&mut own) {
            if is_for_total && !grid.is_total(cell.place[0]) {
                continue;
            }
            let (edge, pieces) = pieces(&mut edges, cell, side);
            let is_unusual = pieces[0].is_some() && pieces[0] != usual[kind(side % 2, edge)];
            if is_unusual && pieces.iter().all(|it| *it == pieces[0]) {
                own[side] = pieces[0].clone();
                pieces.fill(None);
            }
        }
    }
    (usual, own)
}

/// The edge that a side of the cell lies on, and the pieces along it.
fn pieces<'e, T>(edges: &'e mut Edges<T>, cell: &Cell, side: usize) -> (usize, &'e mut [T]) {
    let (way, is_far) = (side % 2, side == RIGHT || side == BOTTOM);
    let edge = cell.place[way] + if is_far { cell.span[way] } else { 0 };
    (edge, &mut edges[way][edge][cell.place[1 - way]..][..cell.span[1 - way]])
}

/// `None` within a merged cell. Of two neighbours' lines the higher rank wins, and then the wider.
fn drawn(grid: &Grid) -> Edges<Option<Border>> {
    let mut edges: Edges<Option<(Option<usize>, Border)>> =
        [0, 1].map(|way| vec![vec![None; grid.size[1 - way]]; grid.size[way] + 1]);
    for cell in &grid.cells {
        for (side, line) in cell.lines.iter().enumerate() {
            let (rank, border) = line.clone().unzip();
            let border = border.unwrap_or_default();
            for piece in pieces(&mut edges, cell, side).1 {
                if piece
                    .as_ref()
                    .is_none_or(|(known, it)| (*known, it.width) < (rank, border.width))
                {
                    *piece = Some((rank, border.clone()));
                }
            }
        }
    }
    let unranked =
        |edge: Vec<Option<(_, Border)>>| edge.into_iter().map(|it| Some(it?.1)).collect();
    edges.map(|edges| edges.into_iter().map(unranked).collect())
}

fn usual(grid: &Grid, [level, upright]: &Edges<Option<Border>>) -> Borders {
    let of = |edges: &[Vec<Option<Border>>]| commonest(edges.iter().flatten().flatten()).cloned();
    let [rows, columns] = grid.size;
    let body = 1 + usize::from(grid.has_heading)..rows - usize::from(grid.has_total);
    let (bottom, right) = (of(&level[rows..]), of(&upright[columns..]));
    let between_rows = level.get(body).and_then(of).or_else(|| bottom.clone());
    let between_columns = of(&upright[1..columns]).or_else(|| right.clone());
    [of(&level[..1]), right, bottom, of(&upright[..1]), between_rows, between_columns]
}
