/** What a person does to cells, as the parts of a `data` operation. Lines are given by id, so others' edits cannot shift them. */

import type { CellStyle } from "../../generated/fields";
import type { Axis, CellChange, DataOperation, Grid, GridCell } from "../room/cells";
import { randomId } from "../room/ids";
import { AXES, cellAt, cellsIn, lineCount, linesIn, meets, mergesOf, type Place, placeBy, placesIn, type Range } from "./ranges";

export type Changes = Omit<DataOperation, "op" | "id">;

const lineAt = ({ ids }: Grid, axis: Axis, index: number) => {
  const id = ids[axis][index];
  return id === undefined ? undefined : { id };
};

const linesOf = (grid: Grid, axis: Axis, range: Range) => linesIn(range, axis).flatMap((it) => lineAt(grid, axis, it) ?? []);
const freshIds = (count: number) => Array.from({ length: Math.max(0, count) }, () => randomId(8));

export const cellChange = ({ ids }: Grid, place: Place, parts: Omit<CellChange, Axis>): CellChange => ({
  row: { id: ids.row[place.row] ?? "" },
  column: { id: ids.column[place.column] ?? "" },
  ...parts,
});

/** Empty lines before the one at `index`, or at the end. */
export function inserting(grid: Grid, axis: Axis, index: number, count = 1): Changes {
  const insertions = freshIds(count).map((id) => ({ id, at: lineAt(grid, axis, index) }));
  return axis === "row" ? { insertRows: insertions } : { insertColumns: insertions };
}

export function removing(grid: Grid, axis: Axis, range: Range): Changes {
  const lines = linesOf(grid, axis, range);
  return axis === "row" ? { removeRows: lines } : { removeColumns: lines };
}

/** Takes the range's lines to the edge before the line at `gap`. Nothing, if they are there already. */
export function moving(grid: Grid, axis: Axis, range: Range, gap: number): Changes | undefined {
  const isElsewhere = gap < range.first[axis] || gap > range.last[axis] + 1;
  if (!isElsewhere || gap < 0 || gap > grid.ids[axis].length) return undefined;
  const moves = linesOf(grid, axis, range).map((from) => ({ from, to: lineAt(grid, axis, gap) }));
  return axis === "row" ? { moveRows: moves } : { moveColumns: moves };
}

/** Only the cells that differ are written, so that this does not undo what someone else does to the others. */
export function rewriting(grid: Grid, places: readonly Place[], write: (cell: GridCell) => GridCell["value"]): Changes {
  const changes = places.flatMap((place) => {
    const value = write(cellAt(grid, place));
    return value === cellAt(grid, place).value ? [] : cellChange(grid, place, { value });
  });
  return { set: changes };
}

export const styling = (grid: Grid, range: Range, style: CellStyle): Changes => ({
  set: placesIn(range).map((place) => cellChange(grid, place, style)),
});

export const splitting = (grid: Grid, range: Range): Changes => ({
  set: mergesOf(grid).flatMap((merge) =>
    meets(merge, range) ? cellChange(grid, merge.first, { rowSpan: 1, columnSpan: 1 }) : [],
  ),
});

/** The covered cells keep their values. If the first is empty, the first value among them moves there, so that it shows. */
export function merging(grid: Grid, range: Range): Changes {
  const filled = placesIn(range).find((place) => cellAt(grid, place).value !== "");
  const moved =
    filled && cellAt(grid, range.first).value === ""
      ? [cellChange(grid, filled, { value: "" }), cellChange(grid, range.first, { value: cellAt(grid, filled).value })]
      : [];
  const span = { rowSpan: lineCount(range, "row"), columnSpan: lineCount(range, "column") };
  return { set: [...(splitting(grid, range).set ?? []), ...moved, cellChange(grid, range.first, span)] };
}

/** The cells of a range to copy. What a merged cell hides is left out. */
export function copiedCells(grid: Grid, range: Range): GridCell[][] {
  const cells = cellsIn(grid, range);
  for (const merge of mergesOf(grid).filter((each) => meets(each, range)))
    for (const { row, column } of placesIn(merge).slice(1))
      cells[row - range.first.row]?.splice(column - range.first.column, 1, { value: "" });
  return cells;
}

/** Lays a block out from the range's first cell, with more lines where it needs them. A single cell fills the range. */
export function pasting(grid: Grid, range: Range, block: readonly GridCell[][]): { changes: Changes; range: Range } {
  const size = { row: block.length, column: block[0]?.length ?? 0 };
  const [only] = size.row * size.column === 1 ? block.flat() : [];
  if (only) return { changes: { set: placesIn(range).map((place) => cellChange(grid, place, only)) }, range };
  const { first } = range;
  const target = { first, last: placeBy((axis) => first[axis] + size[axis] - 1) };
  const [rows = [], columns = []] = AXES.map((axis) => freshIds(target.last[axis] + 1 - grid.ids[axis].length));
  const grown = { ...grid, ids: { row: [...grid.ids.row, ...rows], column: [...grid.ids.column, ...columns] } };
  const written = placesIn(target).map((place) =>
    cellChange(grown, place, block[place.row - first.row]?.[place.column - first.column] ?? { value: "" }),
  );
  const set = [...(splitting(grid, target).set ?? []), ...written];
  return {
    changes: { insertRows: rows.map((id) => ({ id })), insertColumns: columns.map((id) => ({ id })), set },
    range: target,
  };
}

/** The room lays tabbed text out from a cell. The merged cells that it would reach are split first, so that they hide none of it. */
export function pastingText(grid: Grid, first: Place, text: string, paste: string): Changes {
  const lines = text
    .replace(/(?<=^|[\t\r\n])"(?:[^"]|"")*"/g, "x")
    .replace(/\r?\n$/, "")
    .split(/\r\n?|\n/);
  const size = { row: lines.length, column: Math.max(...lines.map((line) => line.split("\t").length)) };
  const { set } = splitting(grid, { first, last: placeBy((axis) => first[axis] + size[axis] - 1) });
  return { set: [...(set ?? []), cellChange(grid, first, { paste })] };
}

/**
 * A typed number is stored as one in a column that holds such, so that it gets their format.
 * All else stays as it was typed, for the room to read: 1.250 may be more than a thousand.
 */
export function typedValue({ cells }: Grid, column: number, text: string): GridCell["value"] {
  const isPlainNumber = String(Number(text)) === text && /^-?\d+(\.(\d\d?|\d{4,}))?$/.test(text);
  return isPlainNumber && cells.some((row) => typeof row[column]?.value === "number") ? Number(text) : text;
}
