/** Places in a flow, from where its items are drawn. All of it is in the container's own coordinates. */

import { ACROSS, type Axis, endOf, pointAt, spanOf } from "./axes";
import { centreOf, clamp, distance, type Point, type Rect } from "./shapes";

export interface Flow {
  /** The axis along which one item follows another. */
  axis: Axis;
  isReversed: boolean;
  /** The container without its padding. */
  inner: Rect;
  /** In the order of the flow. */
  items: readonly Rect[];
}

const distanceTo = (rect: Rect, point: Point) =>
  distance(point, { x: clamp(point.x, rect.x, rect.x + rect.w), y: clamp(point.y, rect.y, rect.y + rect.h) });

function indexOfLeast(values: readonly number[]): number {
  return values.indexOf(values.reduce((least, value) => Math.min(least, value), Infinity));
}

/** The items line by line: a wrapped flow or a grid has several. */
function flowLines({ axis, isReversed, items }: Flow): Rect[][] {
  const lines: Rect[][] = [];
  for (const item of items) {
    const line = lines.at(-1);
    const last = line?.at(-1);
    const goesOn = last && (isReversed ? endOf(item, axis) <= last[axis] + 1 : item[axis] >= endOf(last, axis) - 1);
    const isBeside = () => line?.every((each) => item[ACROSS[axis]] < endOf(each, ACROSS[axis]) - 1);
    if (line && (goesOn || isBeside())) line.push(item);
    else lines.push([item]);
  }
  return lines;
}

export interface Insertion {
  /** How many items come before it. */
  index: number;
  line: [Point, Point];
}

/** Where something that is dropped at a point joins the flow. At the end of a line, its mark lies `margin` past the item. */
export function insertionAt(flow: Flow, point: Point, margin: number): Insertion {
  const { axis, isReversed, inner } = flow;
  const across = ACROSS[axis];
  const mark = (at: number, [from, to]: [number, number]): Insertion["line"] => [pointAt(axis, at, from), pointAt(axis, at, to)];
  const lines = flowLines(flow);
  const offLine = lines.map((line) => Math.abs(point[across] - clamp(point[across], ...spanOf(line, across))));
  const line = lines[indexOfLeast(offLine)];
  if (!line) return { index: 0, line: mark(isReversed ? endOf(inner, axis) : inner[axis], spanOf([inner], across)) };

  const side = isReversed ? -1 : 1;
  const passed = line.filter((item) => side * (point[axis] - centreOf(item)[axis]) > 0).length;
  const edge = (item: Rect, towards: number) => (towards > 0 ? endOf(item, axis) : item[axis]);
  const [previous, next] = [line[passed - 1], line[passed]];
  const [from, to] = [previous && edge(previous, side), next && edge(next, -side)];
  const at = from === undefined ? (to ?? 0) - side * margin : to === undefined ? from + side * margin : (from + to) / 2;
  return { index: lines.slice(0, lines.indexOf(line)).flat().length + passed, line: mark(at, spanOf(line, across)) };
}

/** The index that an arrow key takes an item to: its neighbour's, or that of the nearest item in the next line. */
export function steppedIndex(flow: Flow, index: number, direction: Point): number {
  const { axis, isReversed, items } = flow;
  const item = items[index];
  if (!item) return index;
  if (direction[axis] !== 0) return clamp(index + Math.sign(direction[axis]) * (isReversed ? -1 : 1), 0, items.length - 1);
  const lines = flowLines(flow);
  const line = lines[lines.findIndex((each) => each.includes(item)) + Math.sign(direction[ACROSS[axis]])] ?? [];
  const nearest = line[indexOfLeast(line.map((each) => distanceTo(each, centreOf(item))))];
  return nearest ? items.indexOf(nearest) : index;
}

export interface Gap {
  /** The axis along which it keeps items apart. */
  axis: Axis;
  rect: Rect;
  /** How many gaps come before it on that axis. */
  rank: number;
}

/** The spaces between the items of each line, and between the lines. */
export function gapsOf(flow: Flow): Gap[] {
  const { axis, inner } = flow;
  const between = (along: Axis, spans: [number, number][], [start, end]: [number, number]): Gap[] =>
    spans
      .toSorted((a, b) => a[0] - b[0])
      .flatMap(([, from], rank, sorted) => {
        const to = sorted[rank + 1]?.[0];
        if (to === undefined) return [];
        const size = pointAt(along, Math.max(0, to - from), end - start);
        return { axis: along, rank, rect: { ...pointAt(along, from, start), w: size.x, h: size.y } };
      });
  const [lines, across] = [flowLines(flow), ACROSS[axis]];
  const inLines = lines.flatMap((line) =>
    between(
      axis,
      line.map((item) => spanOf([item], axis)),
      spanOf(line, across),
    ),
  );
  return [
    ...inLines,
    ...between(
      across,
      lines.map((line) => spanOf(line, across)),
      spanOf([inner], axis),
    ),
  ];
}
