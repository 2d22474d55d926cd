import type { Row } from "../../generated/fields";
import { fromLocal, type Point, rectBetween, tidy } from "./shapes";

const TWO_NODES = /^1!line!0_(-?[\d.]+)!(-?[\d.]+)_(-?[\d.]+)!(-?[\d.]+)$/;

/** The ends of a path that is one straight line, on the canvas. */
export function lineEnds(row: Row): [Point, Point] | undefined {
  const match = TWO_NODES.exec(row.path ?? "");
  if (!match) return undefined;
  const { x = 0, y = 0, w = 1, h = 1, rot = 0, flipH, flipV } = row;
  const [fromX = 0, fromY = 0, toX = 0, toY = 0] = match.slice(1).map(Number);
  const place = (across: number, down: number) =>
    fromLocal({ x, y, w, h, rot }, { x: (flipH ? 1 - across : across) * w, y: (flipV ? 1 - down : down) * h });
  return [place(fromX, fromY), place(toX, toY)];
}

/** The fields of a straight line. A box is at least 1 wide and high, even around a level line. */
export function lineBetween(from: Point, to: Point): Pick<Row, "x" | "y" | "w" | "h" | "path"> {
  const { x, y, w, h } = rectBetween(from, to);
  const node = (point: Point) => `${point.x - x >= 0.5 ? 1 : 0}!${point.y - y >= 0.5 ? 1 : 0}`;
  return { x: tidy(x), y: tidy(y), w: tidy(Math.max(w, 1)), h: tidy(Math.max(h, 1)), path: `1!line!0_${node(from)}_${node(to)}` };
}

/** The same for a row that exists, and may be turned or flipped. */
export const redrawnLine = (from: Point, to: Point) => ({ ...lineBetween(from, to), rot: 0, flipH: false, flipV: false });

/** `to`, moved onto the nearest of the eight compass directions from `from`. */
export function straightened(from: Point, to: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const eighths = Math.round(Math.atan2(Math.abs(dy), Math.abs(dx)) / (Math.PI / 4));
  if (eighths !== 1) return eighths === 0 ? { x: to.x, y: from.y } : { x: from.x, y: to.y };
  const reach = Math.round((Math.abs(dx) + Math.abs(dy)) / 2);
  return { x: from.x + Math.sign(dx) * reach, y: from.y + Math.sign(dy) * reach };
}
