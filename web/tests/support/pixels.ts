import type { Locator } from "@playwright/test";

/** The red, green, blue and alpha of a `<canvas>` at a point, given in shares of its width. */
export function pixelOf(canvas: Locator, x: number, y: number): Promise<number[]> {
  return canvas.evaluate(
    (element: HTMLCanvasElement, at) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context?.drawImage(element, -Math.floor(at.x * element.width), -Math.floor(at.y * element.width));
      return [...(context?.getImageData(0, 0, 1, 1).data ?? [])];
    },
    { x, y },
  );
}
