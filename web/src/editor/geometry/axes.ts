/** For code that works alike across and down. */

import type { Point, Rect } from "./shapes";

export type Axis = "x" | "y";

export const LENGTH = { x: "w", y: "h" } as const;
export const ACROSS = { x: "y", y: "x" } as const;

export const endOf = (rect: Rect, axis: Axis): number => rect[axis] + rect[LENGTH[axis]];
export const pointAt = (axis: Axis, along: number, across: number): Point =>
  axis === "x" ? { x: along, y: across } : { x: across, y: along };

/** How far some rectangles reach along an axis. */
export const spanOf = (rects: readonly Rect[], axis: Axis): [number, number] => [
  Math.min(...rects.map((rect) => rect[axis])),
  Math.max(...rects.map((rect) => endOf(rect, axis))),
];
