import { type Markup, numberOf, readMarkup, type Tag } from "../artwork/markup";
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

/** The gap for a line's label is the hole in its clip. */
function labelGap({ attributes }: Tag, { byId }: Markup, toLayer: DOMMatrix): Ink[] {
  const clip = byId.get(/#(.+)\)/.exec(attributes["clip-path"] ?? "")?.[1] ?? "")?.children[0]?.attributes;
  const hole = clip?.["clip-rule"] === "evenodd" && clip.d?.slice(clip.d.lastIndexOf("M"));
  return hole ? [{ shape: new Path2D(hole), toShape: toLayer.inverse(), strokeWidth: 0, isFilled: true }] : [];
}

function inksIn(markup: Markup, tags: readonly Tag[] = markup.tags, toLayer = new DOMMatrix()): Ink[] {
  return tags.flatMap((tag) => {
    if (tag.name === "g") {
      const inner = toLayer.multiply(domMatrixOf(tag.attributes.transform));
      return [...labelGap(tag, markup, inner), ...inksIn(markup, tag.children, inner)];
    }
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
  const inks = knownInks.get(fragment) ?? inksIn(readMarkup(fragment.svg));
  knownInks.set(fragment, inks);
  const local = domMatrixOf(placement(row, fragment)).inverse().transformPoint(point);
  return inks.some(({ shape, toShape, strokeWidth, isFilled }) => {
    const { x, y } = toShape.transformPoint(local);
    context.lineWidth = strokeWidth + 2 * slop * Math.hypot(toShape.a, toShape.b);
    return context.isPointInStroke(shape, x, y) || (isFilled && context.isPointInPath(shape, x, y));
  });
}
