import type { Row } from "../../generated/fields";
import { fromLocal, type Point, rectBetween, tidy } from "./shapes";

const TWO_NODES = /^1!line!0(_[^_*]+){2}$/;

/** The first and the last node of a path, on the canvas. */
export function pathEnds(row: Row): [Point, Point] | undefined {
  const { x = 0, y = 0, w = 1, h = 1, rot = 0, flipH, flipV, path = "" } = row;
  const place = (node: string) => {
    const [across = 0, down = 0] = node.split("!").map(Number);
    return fromLocal({ x, y, w, h, rot }, { x: (flipH ? 1 - across : across) * w, y: (flipV ? 1 - down : down) * h });
  };
  const [, first, ...others] = path.split("_");
  const last = others.at(-1);
  return first && last ? [place(first), place(last)] : undefined;
}

/** The ends of a path that is one straight line. */
export const lineEnds = (row: Row): [Point, Point] | undefined => (TWO_NODES.test(row.path ?? "") ? pathEnds(row) : undefined);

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
