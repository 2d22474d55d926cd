import { lineEnds, type Point, plus } from "../geometry";
import { isConnector } from "./rows";
import type { Fragment, Row } from "./types";

/** A connector's route is the first path of its drawing. */
const FIRST_PATH = /<path[^>]* d="([^"]+)"/;
const NUMBER = /-?[\d.]+/g;

/** Path data, from the fragment's corner. */
export const routeOf = (fragment: Fragment): string | undefined => FIRST_PATH.exec(fragment.svg)?.[1];

/** The ends of a straight line or a connector, on the canvas. Only the renderer knows where a connector runs. */
export function endsOf(row: Row, fragment: Fragment | undefined): [Point, Point] | undefined {
  const numbers = isConnector(row) && fragment?.fixed && routeOf(fragment)?.match(NUMBER)?.map(Number);
  if (!numbers || !fragment?.fixed) return lineEnds(row);
  const [fromX = 0, fromY = 0] = numbers;
  const [toX = 0, toY = 0] = numbers.slice(-2);
  return [plus(fragment.fixed, { x: fromX, y: fromY }), plus(fragment.fixed, { x: toX, y: toY })];
}
