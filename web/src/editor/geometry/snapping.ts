import { ACROSS, type Axis, endOf, LENGTH, pointAt } from "./axes";
import type { Point, Rect } from "./shapes";

/** A line that shows why something snapped. With `gap` it measures a space that equals another. */
export interface Guide {
  from: Point;
  to: Point;
  gap?: number;
}

const SAME = 0.51;

const stopsOf = (rect: Rect, axis: Axis) => [rect[axis], rect[axis] + rect[LENGTH[axis]] / 2, endOf(rect, axis)];

/** The smallest shift, within `reach`, that puts an edge or the middle of `rect` on a target's, or that evens out its gaps. */
export function snapShift(rect: Rect, targets: readonly Rect[], axis: Axis, reach: number): number | undefined {
  let best: number | undefined;
  const consider = (shift: number) => {
    if (Math.abs(shift) <= reach && (best === undefined || Math.abs(shift) < Math.abs(best))) best = shift;
  };
  const own = stopsOf(rect, axis);
  for (const target of targets) {
    for (const stop of stopsOf(target, axis)) for (const mine of own) consider(stop - mine);
  }
  for (const { start } of evenPlaces(rect, targets, axis)) consider(start - rect[axis]);
  return best;
}

/** The guides for all that `rect` lines up with, as it lies. */
export function guidesFor(rect: Rect, targets: readonly Rect[], axis: Axis): Guide[] {
  const across = ACROSS[axis];
  // Between boxes of one size the edges say it all, and a line through the middle would only cross out their contents.
  const isTwin = (target: Rect) => Math.abs(target[LENGTH[axis]] - rect[LENGTH[axis]]) < SAME;
  const lines = [...new Set(stopsOf(rect, axis))].flatMap((stop, index) => {
    const candidates = index === 1 ? targets.filter((target) => !isTwin(target)) : targets;
    const aligned = candidates.filter((target) => stopsOf(target, axis).some((each) => Math.abs(each - stop) < SAME));
    if (aligned.length === 0) return [];
    const low = aligned.reduce((least, each) => Math.min(least, each[across]), rect[across]);
    const high = aligned.reduce((most, each) => Math.max(most, endOf(each, across)), endOf(rect, across));
    return { from: pointAt(axis, stop, low), to: pointAt(axis, stop, high) };
  });
  const even = evenPlaces(rect, targets, axis).find(({ start }) => Math.abs(start - rect[axis]) < SAME);
  const level = rect[across] + rect[LENGTH[across]] / 2;
  const gaps = (even?.gapStarts ?? []).map((start) => ({
    from: pointAt(axis, start, level),
    to: pointAt(axis, start + (even?.gap ?? 0), level),
    gap: even?.gap,
  }));
  return [...lines, ...gaps];
}

/** Where `rect` could start so that it sits midway between its neighbours, or repeats the gap between the next two. */
function evenPlaces(rect: Rect, targets: readonly Rect[], axis: Axis): { start: number; gap: number; gapStarts: number[] }[] {
  const across = ACROSS[axis];
  const length = rect[LENGTH[axis]];
  if (length === 0) return [];
  const inLine = targets.filter((each) => each[across] < endOf(rect, across) && rect[across] < endOf(each, across));
  const middle = rect[axis] + length / 2;
  const [before, farBefore] = inLine.filter((each) => endOf(each, axis) < middle).sort((a, b) => endOf(b, axis) - endOf(a, axis));
  const [after, farAfter] = inLine.filter((each) => each[axis] > middle).sort((a, b) => a[axis] - b[axis]);
  const places = [];
  if (before && after) {
    const gap = (after[axis] - endOf(before, axis) - length) / 2;
    places.push({ start: endOf(before, axis) + gap, gap, gapStarts: [endOf(before, axis), after[axis] - gap] });
  }
  if (before && farBefore) {
    const gap = before[axis] - endOf(farBefore, axis);
    places.push({ start: endOf(before, axis) + gap, gap, gapStarts: [endOf(farBefore, axis), endOf(before, axis)] });
  }
  if (after && farAfter) {
    const gap = farAfter[axis] - endOf(after, axis);
    places.push({ start: after[axis] - gap - length, gap, gapStarts: [after[axis] - gap, endOf(after, axis)] });
  }
  return places.filter(({ gap }) => gap > 0);
}
