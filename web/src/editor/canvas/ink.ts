import { numberOf, readMarkup, type Tag } from "../artwork/markup";
import { domMatrixOf } from "../artwork/matrix";
import { placement } from "../artwork/nodes";
import type { Point } from "../geometry";
import type { Fragment, Row } from "../room";

interface Ink {
  shape: Path2D;
  /** From the layer's coordinates to the shape's. */
  toShape: DOMMatrix;
  strokeWidth: number;
  isFilled: boolean;
}

const knownInks = new WeakMap<Fragment, Ink[]>();
let tester: OffscreenCanvasRenderingContext2D | null | undefined;

function inksIn(tags: readonly Tag[], toLayer: DOMMatrix): Ink[] {
  return tags.flatMap((tag) => {
    if (tag.name === "g") return inksIn(tag.children, toLayer.multiply(domMatrixOf(tag.attributes.transform)));
    if (tag.name !== "path") return [];
    return {
      shape: new Path2D(tag.attributes.d ?? ""),
      toShape: toLayer.inverse(),
      strokeWidth: numberOf(tag, "stroke-width"),
      isFilled: tag.attributes.fill !== "none",
    };
  });
}

/** Tests a point of the canvas against the paths of a layer as it is drawn, with some slop around strokes. */
export function isOnPaths(row: Row, fragment: Fragment | undefined, point: Point, slop: number): boolean {
  tester ??= new OffscreenCanvas(1, 1).getContext("2d");
  const context = tester;
  if (!fragment || !context) return false;
  const inks = knownInks.get(fragment) ?? inksIn(readMarkup(fragment.svg).tags, new DOMMatrix());
  knownInks.set(fragment, inks);
  const local = domMatrixOf(placement(row, fragment)).inverse().transformPoint(point);
  return inks.some(({ shape, toShape, strokeWidth, isFilled }) => {
    const { x, y } = toShape.transformPoint(local);
    context.lineWidth = strokeWidth + 2 * slop * Math.hypot(toShape.a, toShape.b);
    return context.isPointInStroke(shape, x, y) || (isFilled && context.isPointInPath(shape, x, y));
  });
}
