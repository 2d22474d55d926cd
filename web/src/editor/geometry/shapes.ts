export interface Point {
  x: number;
  y: number;
}

export interface Size {
  w: number;
  h: number;
}

export interface Rect extends Point, Size {}

/** A rectangle turned `rot` degrees clockwise about its centre. */
export interface Box extends Rect {
  rot: number;
}

export const ORIGIN: Point = { x: 0, y: 0 };

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const centreOf = (rect: Rect): Point => ({ x: rect.x + rect.w / 2, y: rect.y + rect.h / 2 });
export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** Two decimals are finer than anyone can see, and keep stored numbers readable. Never gives -0. */
export const tidy = (value: number): number => Math.round(value * 100) / 100 + 0;

/** The same angle within the -180 to 180 that rows store. */
export const wrapAngle = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

export const angleOf = (from: Point, to: Point): number => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;

export function turn(point: Point, degrees: number, about: Point = ORIGIN): Point {
  if (degrees === 0) return point;
  const radians = (degrees * Math.PI) / 180;
  const [sin, cos] = [Math.sin(radians), Math.cos(radians)];
  const { x, y } = minus(point, about);
  return { x: about.x + x * cos - y * sin, y: about.y + x * sin + y * cos };
}

/** From the canvas to the box's own coordinates, where its top left is the origin. */
export const toLocal = (box: Box, point: Point): Point => minus(turn(point, -box.rot, centreOf(box)), box);
export const fromLocal = (box: Box, point: Point): Point => turn(plus(point, box), box.rot, centreOf(box));

/** Clockwise from the top left. */
export function cornersOf(box: Box): Point[] {
  const { w, h } = box;
  return [ORIGIN, { x: w, y: 0 }, { x: w, y: h }, { x: 0, y: h }].map((corner) => fromLocal(box, corner));
}

export function rectBetween(a: Point, b: Point): Rect {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), w: Math.abs(a.x - b.x), h: Math.abs(a.y - b.y) };
}

export function union(rects: Iterable<Rect | undefined>): Rect | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const rect of rects) {
    if (!rect) continue;
    left = Math.min(left, rect.x);
    top = Math.min(top, rect.y);
    right = Math.max(right, rect.x + rect.w);
    bottom = Math.max(bottom, rect.y + rect.h);
  }
  return left === Infinity ? undefined : { x: left, y: top, w: right - left, h: bottom - top };
}

/** A rectangle moved as little as it takes to lie inside `area`. One that is too large starts at the top or the left. */
export function movedInto(rect: Rect, area: Rect): Rect {
  const x = Math.max(area.x, Math.min(rect.x, area.x + area.w - rect.w));
  const y = Math.max(area.y, Math.min(rect.y, area.y + area.h - rect.h));
  return { ...rect, x, y };
}

/** The upright rectangle around a box. */
export function boundsOf(box: Box): Rect {
  if (box.rot === 0) return { x: box.x, y: box.y, w: box.w, h: box.h };
  const radians = (box.rot * Math.PI) / 180;
  const [sin, cos] = [Math.abs(Math.sin(radians)), Math.abs(Math.cos(radians))];
  const [w, h] = [box.w * cos + box.h * sin, box.w * sin + box.h * cos];
  return { x: box.x + (box.w - w) / 2, y: box.y + (box.h - h) / 2, w, h };
}

/** The box turned about the canvas's origin. */
export function turnedBox(box: Box, degrees: number): Box {
  if (degrees === 0) return box;
  const centre = turn(centreOf(box), degrees);
  return { ...box, x: centre.x - box.w / 2, y: centre.y - box.h / 2, rot: box.rot + degrees };
}

/** The smallest box at this angle around others. */
export function boxAround(boxes: readonly Box[], rot: number): Box | undefined {
  const bounds = union(boxes.map((box) => boundsOf(turnedBox(box, -rot))));
  return bounds && turnedBox({ ...bounds, rot: 0 }, rot);
}

export const grow = (rect: Rect, by: number): Rect => ({
  x: rect.x - by,
  y: rect.y - by,
  w: rect.w + 2 * by,
  h: rect.h + 2 * by,
});
export const overlaps = (a: Rect, b: Rect): boolean =>
  a.x <= b.x + b.w && b.x <= a.x + a.w && a.y <= b.y + b.h && b.y <= a.y + a.h;
export const holdsPoint = (rect: Rect, { x, y }: Point): boolean =>
  x >= rect.x && x <= rect.x + rect.w && y >= rect.y && y <= rect.y + rect.h;
export const holdsRect = (outer: Rect, inner: Rect): boolean =>
  holdsPoint(outer, inner) && holdsPoint(outer, { x: inner.x + inner.w, y: inner.y + inner.h });

/** Whether a point lies in a box that has grown `by` this much on each side. */
export const boxHolds = (box: Box, point: Point, by = 0): boolean =>
  holdsPoint(grow({ ...box, ...ORIGIN }, by), toLocal(box, point));

/** Two rectangles are apart exactly when one of them has an axis along which they do not meet. */
export function boxOverlaps(box: Box, rect: Rect): boolean {
  if (!overlaps(boundsOf(box), rect)) return false;
  const seenFromBox = boundsOf({
    ...rect,
    ...minus(toLocal(box, centreOf(rect)), { x: rect.w / 2, y: rect.h / 2 }),
    rot: -box.rot,
  });
  return overlaps(seenFromBox, { ...ORIGIN, w: box.w, h: box.h });
}
