/** Where a page's slides lie, as rows that read from the top left, and where they go when some come or leave. */

import type { Point, Rect, Size } from "./shapes";

export interface Slide extends Rect {
  id: string;
}

export interface SlideChange {
  /** Those that go, for good or to another place. */
  leaving?: readonly string[];
  arriving?: readonly (Size & { id: string })[];
  /** The slide that the arriving ones follow. With none, they come first. */
  afterId?: string;
}

type Rows = readonly (readonly Slide[])[];

const GAP = 120;

const isNear = (a: number, b: number) => Math.abs(a - b) < 1;
const bottomOf = (row: readonly Rect[]) => Math.max(...row.map(({ y, h }) => y + h));
const topOf = (row: readonly Rect[]) => Math.min(...row.map(({ y }) => y));
export const isSameSize = (a: Size, b: Size): boolean => isNear(a.w, b.w) && isNear(a.h, b.h);

/** A slide is in a row if half of it, or of the row's highest slide, lies beside the other. */
export function rowsOf(slides: readonly Slide[]): Slide[][] {
  const rows: Slide[][] = [];
  for (const slide of slides.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    const [first] = row ?? [];
    if (row && first && first.y + first.h - slide.y >= Math.min(first.h, slide.h) / 2) row.push(slide);
    else rows.push([slide]);
  }
  return rows.map((row) => row.sort((a, b) => a.x - b.x));
}

/** The place for each number, if the rows are those of an even grid. A column is one too. */
function gridOf(rows: Rows): ((index: number) => Point) | undefined {
  const [[first, second] = [], [below] = []] = rows;
  if (!first || !below) return undefined;
  const columns = rows[0]?.length ?? 1;
  const placeOf = (index: number) => ({
    x: first.x + (index % columns) * ((second?.x ?? 0) - first.x),
    y: first.y + Math.floor(index / columns) * (below.y - first.y),
  });
  const isInPlace = (slide: Slide, { x, y }: Point) => isNear(slide.x, x) && isNear(slide.y, y) && isSameSize(slide, first);
  return rows.flat().every((slide, index) => isInPlace(slide, placeOf(index))) ? placeOf : undefined;
}

/** The rows with the slides in this order, each in the place of the one that has its number now. */
export function filledInOrder(rows: Rows, slides: readonly Slide[]): Rows {
  let index = 0;
  return rows.map((row) => row.map((place) => ({ ...(slides[index++] ?? place), x: place.x, y: place.y })));
}

/** Side by side, from `start`. */
export function placesInRow(slides: NonNullable<SlideChange["arriving"]>, start: Point): Map<string, Point> {
  const places = new Map<string, Point>();
  let { x } = start;
  for (const { id, w } of slides) {
    places.set(id, { x, y: start.y });
    x += w + GAP;
  }
  return places;
}

/**
 * A grid stays a grid, so later slides go on to the next row. In any other arrangement a slide stays in its row,
 * and others move only to make room or to close a gap. `rows` is how they lie now, and `order` who has each place.
 */
export function placesAfter(rows: Rows, change: SlideChange, order = rows): Map<string, Point> {
  const { arriving = [], afterId } = change;
  const leaving = new Set(change.leaving);
  const filled = order.map((row, index) => [
    ...(index === 0 && afterId === undefined ? arriving : []),
    ...row.flatMap((slide) => [...(leaving.has(slide.id) ? [] : [slide]), ...(slide.id === afterId ? arriving : [])]),
  ]);
  const [first] = rows[0] ?? [];
  const grid = first && arriving.every((slide) => isSameSize(slide, first)) && gridOf(rows);
  if (grid) return new Map(filled.flat().map(({ id }, index) => [id, grid(index)]));

  const places = new Map<string, Point>();
  const isArriving = new Set(arriving.map(({ id }) => id));
  let drop = 0;
  for (const [index, row] of rows.entries()) {
    const gaps = row.slice(1).map((slide, before) => slide.x - (row[before]?.x ?? 0) - (row[before]?.w ?? 0));
    const usualGap = gaps.find((gap) => gap > 0) ?? GAP;
    const gapBefore = new Map(order[index]?.map(({ id }, column) => [id, gaps[column - 1]]));
    const tops = new Map(order[index]?.map(({ id, y }) => [id, y]));
    const placed: Rect[] = [];
    for (const { id, w, h } of filled[index] ?? []) {
      const last = placed.at(-1) ?? { x: 0, y: row[0]?.y ?? 0, w: 0 };
      const gap = (isArriving.has(id) ? undefined : gapBefore.get(id)) ?? usualGap;
      const x = placed.length > 0 ? last.x + last.w + gap : (row[0]?.x ?? 0);
      const y = (isArriving.has(id) ? undefined : tops.get(id)) ?? last.y;
      placed.push({ x, y, w, h });
      places.set(id, { x, y: y + drop });
    }
    const next = rows[index + 1];
    if (next) drop += placed.length > 0 ? Math.max(0, bottomOf(placed) - bottomOf(row)) : topOf(row) - topOf(next);
  }
  return places;
}
