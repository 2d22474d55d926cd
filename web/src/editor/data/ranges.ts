/** Places and blocks of cells in a grid that may have merged cells. */

import { clamp } from "../geometry";
import { type Axis, EMPTY_CELL, type Grid, type GridCell } from "../room/cells";

export type Place = Record<Axis, number>;

/** From its top left cell to its bottom right one, both included. */
export interface Range {
  first: Place;
  last: Place;
}

export const AXES: readonly Axis[] = ["row", "column"];
export const FIRST_PLACE: Place = { row: 0, column: 0 };

export const across = (axis: Axis): Axis => (axis === "row" ? "column" : "row");
export const placeBy = (index: (axis: Axis) => number): Place => ({ row: index("row"), column: index("column") });
export const isSamePlace = (a: Place, b: Place): boolean => a.row === b.row && a.column === b.column;
export const cellAt = ({ cells }: Grid, { row, column }: Place): GridCell => cells[row]?.[column] ?? EMPTY_CELL;
export const lastPlace = ({ ids }: Grid): Place => placeBy((axis) => ids[axis].length - 1);
export const lineCount = ({ first, last }: Range, axis: Axis): number => last[axis] - first[axis] + 1;

export const holds = ({ first, last }: Range, place: Place): boolean =>
  AXES.every((axis) => first[axis] <= place[axis] && place[axis] <= last[axis]);

export const meets = (a: Range, b: Range): boolean =>
  AXES.every((axis) => a.first[axis] <= b.last[axis] && b.first[axis] <= a.last[axis]);

export const linesIn = (range: Range, axis: Axis): number[] =>
  Array.from({ length: lineCount(range, axis) }, (_, index) => range.first[axis] + index);

export const placesIn = (range: Range): Place[] =>
  linesIn(range, "row").flatMap((row) => linesIn(range, "column").map((column) => ({ row, column })));

export const cellsIn = (grid: Grid, { first, last }: Range): GridCell[][] =>
  grid.cells.slice(first.row, last.row + 1).map((cells) => cells.slice(first.column, last.column + 1));

const knownMerges = new WeakMap<Grid, Range[]>();

export function mergesOf(grid: Grid): Range[] {
  const end = lastPlace(grid);
  const merges =
    knownMerges.get(grid) ??
    placesIn({ first: FIRST_PLACE, last: end }).flatMap((first) => {
      const cell = cellAt(grid, first);
      const last = placeBy((axis) => Math.min(first[axis] + (cell[`${axis}Span`] ?? 1) - 1, end[axis]));
      return isSamePlace(first, last) ? [] : { first, last };
    });
  knownMerges.set(grid, merges);
  return merges;
}

/** The merged cell that covers a place, or else the place alone. */
export const cellRange = (grid: Grid, place: Place): Range =>
  mergesOf(grid).find((merge) => holds(merge, place)) ?? { first: place, last: place };

/** Without those that lie under a merged cell. */
export const shownPlaces = (grid: Grid, range: Range): Place[] =>
  placesIn(range).filter((place) => isSamePlace(cellRange(grid, place).first, place));

export const around = (...places: Place[]): Range => ({
  first: placeBy((axis) => Math.min(...places.map((place) => place[axis]))),
  last: placeBy((axis) => Math.max(...places.map((place) => place[axis]))),
});

/** The smallest block that holds both places and cuts no merged cell. */
export function rangeBetween(grid: Grid, a: Place, b: Place): Range {
  const range = around(a, b);
  const cut = mergesOf(grid).find((merge) => meets(merge, range) && !(holds(range, merge.first) && holds(range, merge.last)));
  if (!cut) return range;
  const { first, last } = around(a, b, cut.first, cut.last);
  return rangeBetween(grid, first, last);
}

/** The next cell in one direction, past a merged one. At the edge it is the same cell. */
export function stepFrom(grid: Grid, place: Place, axis: Axis, step: 1 | -1): Place {
  const { first, last } = cellRange(grid, place);
  return { ...place, [axis]: clamp((step === 1 ? last : first)[axis] + step, 0, lastPlace(grid)[axis]) };
}

/** The next or previous cell in reading order, if there is one. */
export function tabFrom(grid: Grid, place: Place, step: 1 | -1): Place | undefined {
  const width = grid.ids.column.length;
  const { first } = cellRange(grid, place);
  for (let at = first.row * width + first.column + step; at >= 0 && at < grid.cells.length * width; at += step) {
    const next = { row: Math.floor(at / width), column: at % width };
    if (isSamePlace(cellRange(grid, next).first, next)) return next;
  }
  return undefined;
}

/** "A", "Z", "AA" for columns, and "1" for rows, as in a spreadsheet. */
export function lineName(axis: Axis, index: number): string {
  if (axis === "row") return String(index + 1);
  return (index >= 26 ? lineName(axis, Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

export const placeName = ({ row, column }: Place): string => lineName("column", column) + lineName("row", row);
