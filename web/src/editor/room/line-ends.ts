import { type Point, pathEnds, plus } from "../geometry";
import { isLine } from "./rows";
import type { Fragment, Row } from "./types";

const NUMBER = /-?[\d.]+/g;

/** The ends of a line or a connector, on the canvas. Only the renderer knows where a connector runs. */
export function endsOf(row: Row, fragment: Fragment | undefined): [Point, Point] | undefined {
  if (!isLine(row)) return undefined;
  const numbers = fragment?.route?.match(NUMBER)?.map(Number);
  if (!numbers || !fragment?.fixed) return pathEnds(row);
  const [fromX = 0, fromY = 0] = numbers;
  const [toX = 0, toY = 0] = numbers.slice(-2);
  return [plus(fragment.fixed, { x: fromX, y: fromY }), plus(fragment.fixed, { x: toX, y: toY })];
}
