/** Where a grid's lines lie: the n + 1 edges of its rows and of its columns. */

import { clamp, type Point, type Rect } from "../geometry";
import type { Row } from "../room";
import { type Axis, type DataOperation, type Grid, gridOf, guessedCells } from "../room/cells";
import { type Place, placeBy, type Range } from "./ranges";

export type Edges = Record<Axis, readonly number[]>;

export const along = (axis: Axis, { x, y }: Point): number => (axis === "row" ? y : x);

export const evenEdges = (count: number, size: number): number[] => Array.from({ length: count + 1 }, (_, index) => index * size);

export const sizesOf = (edges: readonly number[]): number[] => edges.slice(1).map((edge, index) => edge - (edges[index] ?? 0));

/** Edges for as many lines as there are now, while the drawing still has more or fewer. */
export function edgesFor(count: number, drawn: readonly number[]): number[] {
  const [end = 0, size = 0] = [drawn.at(-1), sizesOf(drawn).at(-1)];
  return Array.from({ length: count + 1 }, (_, index) => drawn[index] ?? end + (index - drawn.length + 1) * size);
}

export function rectOf({ row, column }: Edges, { first, last }: Range): Rect {
  const [x = 0, y = 0, right = 0, bottom = 0] = [
    column[first.column],
    row[first.row],
    column[last.column + 1],
    row[last.row + 1],
  ];
  return { x, y, w: right - x, h: bottom - y };
}

/** The nearest cell, for a point outside too. */
export const placeAt = (edges: Edges, point: Point): Place =>
  placeBy((axis) =>
    clamp(
      edges[axis].findLastIndex((edge) => edge <= along(axis, point)),
      0,
      edges[axis].length - 2,
    ),
  );

export function nearestEdge(edges: readonly number[], position: number): number {
  const distances = edges.map((edge) => Math.abs(edge - position));
  return distances.indexOf(Math.min(...distances));
}

/** `gridColumns` with one inner edge moved. They are shares, so that they stay in proportion when the table is resized. */
export function tracksWithEdge(edges: readonly number[], index: number, position: number, leastWidth: number): string {
  const [before = 0, after = 0] = [edges[index - 1], edges[index + 1]];
  const least = Math.min(leastWidth, (after - before) / 2);
  const widths = sizesOf(edges.with(index, clamp(position, before + least, after - least)));
  const mean = widths.reduce((sum, width) => sum + width, 0) / widths.length;
  return widths.map((width) => `${Number((width / mean).toFixed(3))}fr`).join(" ");
}

export const equalTracks = (count: number): string => Array(count).fill("1fr").join(" ");

/** Among columns that all have shares, a new one needs one too, or it would be only as wide as its words. */
export function sharesFor(row: Row, { ids }: Grid, operation: DataOperation): string | undefined {
  const tracks = (row.gridColumns ?? "").trim().split(/\s+/);
  if (tracks.length !== ids.column.length || !tracks.every((track) => /^[\d.]+fr$/.test(track))) return undefined;
  const { column } = gridOf(guessedCells(row, operation)).ids;
  return column.map((id) => tracks[ids.column.indexOf(id)] ?? "1fr").join(" ");
}
