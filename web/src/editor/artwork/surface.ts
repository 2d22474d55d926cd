import type { Matrix } from "./matrix";

type Context = OffscreenCanvasRenderingContext2D;
type Fill = string | CanvasGradient;

/**
 * A bitmap to draw on. It is not on the page, where each change of font would have the page's styles worked out again,
 * and it is used over and over, so that the browser keeps the fonts and the words that it has shaped.
 */
export class Surface {
  private static readonly spares: Surface[] = [];
  /** In main memory, where many small drawings cost less than they do on a graphics card. */
  readonly context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }) as Context;
  private current: { fill?: Fill; family?: string; size?: number; spacing?: number } = {};

  /** Lends out an empty one for the time of `draw`. */
  static borrow(width: number, height: number, draw: (surface: Surface) => void): void {
    const surface = Surface.spares.pop() ?? new Surface();
    const { context } = surface;
    if (context.canvas.width === width && context.canvas.height === height) context.reset();
    else Object.assign(context.canvas, { width, height });
    context.textRendering = "geometricPrecision";
    context.imageSmoothingQuality = "medium";
    surface.current = {};
    draw(surface);
    Surface.spares.push(surface);
  }

  at(matrix: Matrix): Context {
    this.context.setTransform(matrix[0], matrix[1], matrix[2], matrix[3], matrix[4], matrix[5]);
    return this.context;
  }

  fillWith(fill: Fill): void {
    if (fill !== this.current.fill) this.context.fillStyle = fill;
    this.current.fill = fill;
  }

  writeWith(family: string, size: number, spacing: number): void {
    const { context, current } = this;
    if (family !== current.family || size !== current.size) context.font = `${size}px ${family}`;
    if (spacing !== current.spacing && context.letterSpacing !== `${spacing}px`) context.letterSpacing = `${spacing}px`;
    current.family = family;
    current.size = size;
    current.spacing = spacing;
  }

  clipped(outline: Path2D, matrix: Matrix, rule: CanvasFillRule, draw: () => void): void {
    const before = { ...this.current };
    this.context.save();
    this.at(matrix).clip(outline, rule);
    draw();
    this.context.restore();
    this.current = before;
  }
}
