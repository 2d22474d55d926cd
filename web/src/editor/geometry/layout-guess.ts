/** Finds the layout that keeps layers closest to where a person has put them. */

import type { Row } from "../../generated/fields";
import { ACROSS, type Axis, endOf, LENGTH, spanOf } from "./axes";
import { centreOf, grow, holdsRect, type Rect, union } from "./shapes";

type Fields = Partial<Omit<Row, "id">>;

export interface Piece extends Rect {
  id: string;
  /** A box that could become the container of what lies on it. */
  isCard?: boolean;
}

/** A container. It is a new one unless it has an `id`. */
export interface GuessedLayout extends Rect {
  id?: string;
  fields: Fields;
  /** In the order of the flow. */
  items: Part[];
  /** The items are equal columns, and take their width from the container. */
  itemsFill?: boolean;
}

export type Part = Piece | GuessedLayout;

/** In pixels: how far off things may be and still count as equal or as apart. */
const SLACK = 2;
const DEFAULT_GAP = 16;
const DEFAULT_PADDING = 24;
const NOWHERE: Rect = { x: 0, y: 0, w: 0, h: 0 };
const ALIGNMENTS = { start: 0, center: 0.5, end: 1 } as const;
type Alignment = keyof typeof ALIGNMENTS;

const spread = (values: readonly number[]) => Math.max(...values) - Math.min(...values);

/** Splits parts wherever a straight cut across the axis touches none of them. */
function bands(parts: readonly Part[], axis: Axis): Part[][] {
  const found: Part[][] = [];
  for (const part of parts.toSorted((a, b) => a[axis] - b[axis])) {
    const last = found.at(-1);
    if (last && part[axis] < spanOf(last, axis)[1] - SLACK) last.push(part);
    else found.push([part]);
  }
  return found;
}

/** The mean keeps the whole as long as it was. */
function gapBetween(lines: readonly (readonly Rect[])[], axis: Axis): number {
  if (lines.length < 2) return DEFAULT_GAP;
  const spans = lines.map((line) => spanOf(line, axis));
  const free = spread(spans.flat()) - spans.reduce((sum, [from, to]) => sum + to - from, 0);
  return Math.max(0, Math.round(free / (lines.length - 1)));
}

/** The alignment that the most parts have already, or else the one that moves them least. */
function alignmentOf(parts: readonly Rect[], axis: Axis): Alignment {
  const edges = (name: Alignment) => parts.map((part) => part[axis] + part[LENGTH[axis]] * ALIGNMENTS[name]);
  const aligned = (name: Alignment) =>
    Math.max(...edges(name).map((edge, _, all) => all.filter((it) => Math.abs(it - edge) <= SLACK).length));
  const isBetter = (a: Alignment, b: Alignment) => (aligned(a) - aligned(b) || spread(edges(b)) - SLACK - spread(edges(a))) > 0;
  return (["center", "end"] as const).reduce<Alignment>((best, name) => (isBetter(name, best) ? name : best), "start");
}

function flex(parts: readonly Part[], axis: Axis): GuessedLayout {
  const items = parts.toSorted((a, b) => centreOf(a)[axis] - centreOf(b)[axis]);
  const gap = gapBetween(
    items.map((item) => [item]),
    axis,
  );
  const fields: Fields = {
    layout: "flex",
    layoutDirection: axis === "x" ? "row" : "column",
    layoutGapX: gap,
    layoutGapY: gap,
    layoutAlign: items.length > 1 ? alignmentOf(items, ACROSS[axis]) : "start",
    layoutW: "hug",
    layoutH: "hug",
  };
  return { ...(union(items) ?? NOWHERE), fields, items };
}

/** A grid has one part in each cell, in reading order. Only its last row may be short. */
function grid(rows: readonly Part[][], columns: readonly Part[][]): GuessedLayout | undefined {
  const items = rows.flatMap((row) => row.toSorted((a, b) => a.x - b.x));
  const isInItsCell = (part: Part, index: number) =>
    rows[Math.floor(index / columns.length)]?.includes(part) && columns[index % columns.length]?.includes(part);
  if (rows.length < 2 || columns.length < 2 || !items.every(isInItsCell)) return undefined;
  const itemsFill = spread(items.map(({ w }) => w)) <= SLACK;
  const fields: Fields = {
    layout: "grid",
    gridColumns: columns.map(() => (itemsFill ? "1fr" : "auto")).join(" "),
    layoutGapX: gapBetween(columns, "x"),
    layoutGapY: gapBetween(rows, "y"),
    layoutAlign: alignmentOf(rows[0] ?? [], "y"),
    layoutW: itemsFill ? "fixed" : "hug",
    layoutH: "hug",
  };
  return { ...(union(items) ?? NOWHERE), fields, items, itemsFill };
}

/** A grid, a row or a column. Parts that are none of those become a column of rows, or a row of columns. */
function arranged(parts: readonly Part[]): GuessedLayout {
  const [rows, columns] = [bands(parts, "y"), bands(parts, "x")];
  const regular = grid(rows, columns);
  if (regular) return regular;
  if (rows.length === parts.length && (columns.length < parts.length || parts.length < 2)) return flex(parts, "y");
  const reach = (axis: Axis) => spread(parts.map((part) => centreOf(part)[axis]));
  if (rows.length === columns.length && (rows.length === 1 || rows.length === parts.length))
    return flex(parts, reach("x") >= reach("y") ? "x" : "y");
  const nested = (lines: Part[][]) => lines.flatMap((line) => (line.length > 1 ? arranged(line) : line));
  return rows.length > 1 && columns.length < parts.length ? flex(nested(rows), "y") : flex(nested(columns), "x");
}

/** Makes each card the container of the pieces that lie on it. */
function withCards(pieces: readonly Piece[]): Part[] {
  const parts: Part[] = [];
  const taken = new Set<Piece>();
  for (const [index, piece] of pieces.entries()) {
    if (taken.has(piece)) continue;
    const above = piece.isCard ? pieces.slice(index + 1) : [];
    const held = above.filter((each) => !taken.has(each) && holdsRect(grow(piece, SLACK), each));
    for (const each of held) taken.add(each);
    parts.push(held.length > 0 ? guessLayoutIn(piece, held) : piece);
  }
  return parts;
}

/** For a box or an artboard that keeps its size. A side hugs only if the pieces lie in its middle. */
export function guessLayoutIn(container: Piece, pieces: readonly Piece[]): GuessedLayout {
  const layout = arranged(withCards(pieces));
  const along = layout.fields.layoutDirection === "row" ? "x" : "y";
  const sides = (axis: Axis) => {
    const most = Math.floor(Math.min(DEFAULT_PADDING, container.w / 4, container.h / 4));
    if (pieces.length === 0) return { before: most, after: most, sizing: "fixed" } as const;
    const before = Math.max(0, Math.round(layout[axis] - container[axis]));
    const after = Math.max(0, Math.round(endOf(container, axis) - endOf(layout, axis)));
    const isShared = axis === "x" && layout.itemsFill;
    if (Math.abs(before - after) <= SLACK && !isShared) return { before, after, sizing: "hug" } as const;
    // What is left over is room to grow into, unless the items would spread out over it.
    const staysAtStart = layout.fields.layout === "flex" && (axis === along || layout.fields.layoutAlign === "start");
    return { before, after: staysAtStart ? Math.min(before, after) : after, sizing: "fixed" } as const;
  };
  const [across, down] = [sides("x"), sides("y")];
  const fields: Fields = {
    ...layout.fields,
    layoutPadLeft: across.before,
    layoutPadRight: across.after,
    layoutPadTop: down.before,
    layoutPadBottom: down.after,
    layoutW: across.sizing,
    layoutH: down.sizing,
  };
  return { ...layout, ...container, fields };
}

/** `pieces` are lowest first. */
export function guessLayout(pieces: readonly Piece[]): GuessedLayout {
  const parts = withCards(pieces);
  const [only] = parts.length === 1 ? parts : [];
  return only && "items" in only ? only : arranged(parts);
}
