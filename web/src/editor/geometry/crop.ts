/** Cropping, in the coordinates of the layer as it is seen: turned with it, and not mirrored. */

import type { Row } from "../../generated/fields";
import type { Grip } from "./resize";
import { clamp, grow, type Point, type Rect, type Size } from "./shapes";

export interface Cropping {
  /** Where all of the picture would lie. */
  picture: Rect;
  /** The part of it that shows. */
  window: Rect;
}

const ALL: Rect = { x: 0, y: 0, w: 1, h: 1 };
const MIN_SIDE = 4;

/** A stroke lies inside the layer, around the picture. */
export const borderOf = ({ stroke, strokeW = 0 }: Row): number => (stroke ? strokeW : 0);

function common(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return { x, y, w: Math.min(a.x + a.w, b.x + b.w) - x, h: Math.min(a.y + a.h, b.y + b.h) - y };
}

const mirrored = (rect: Rect, within: Size, { flipH, flipV }: Row): Rect => ({
  ...rect,
  x: flipH ? within.w - rect.x - rect.w : rect.x,
  y: flipV ? within.h - rect.y - rect.h : rect.y,
});

/** How the renderer places a row's picture, which has this size. */
export function croppingOf(row: Row, size: Size): Cropping {
  const { w = 1, h = 1, fit = "contain", imgpos = "center", crop = ALL } = row;
  const room = grow({ x: 0, y: 0, w, h }, -borderOf(row));
  const [across, down] = [room.w / (crop.w * size.w), room.h / (crop.h * size.h)];
  const scale = fit === "cover" ? Math.max(across, down) : Math.min(across, down);
  const part = fit === "fill" ? room : { w: crop.w * size.w * scale, h: crop.h * size.h * scale };
  const share = (start: string, end: string) => (imgpos.includes(start) ? 0 : imgpos.includes(end) ? 1 : 0.5);
  const x = room.x + (room.w - part.w) * share("left", "right");
  const y = room.y + (room.h - part.h) * share("top", "bottom");
  const whole = { w: part.w / crop.w, h: part.h / crop.h };
  return {
    picture: mirrored({ x: x - crop.x * whole.w, y: y - crop.y * whole.h, ...whole }, { w, h }, row),
    window: mirrored(common({ ...part, x, y }, room), { w, h }, row),
  };
}

/** The `crop` that shows the window. */
export function cropOf({ picture, window }: Cropping, row: Row): Rect {
  const { x, y, w, h } = mirrored({ ...window, x: window.x - picture.x, y: window.y - picture.y }, picture, row);
  const fraction = (length: number, whole: number) => clamp(Math.floor((length / whole) * 1e6 + 0.01) / 1e6, 0, 1);
  const [left, top] = [fraction(x, picture.w), fraction(y, picture.h)];
  return { x: left, y: top, w: Math.min(fraction(w, picture.w), 1 - left), h: Math.min(fraction(h, picture.h), 1 - top) };
}

/** The picture slides behind the window, and goes on covering it. */
export function withPictureMoved({ picture, window }: Cropping, by: Point): Cropping {
  const x = clamp(picture.x + by.x, window.x + window.w - picture.w, window.x);
  const y = clamp(picture.y + by.y, window.y + window.h - picture.h, window.y);
  return { window, picture: { ...picture, x, y } };
}

/** The rectangle at another size, with the side or corner opposite the grip where it was. */
const sizedBy = (rect: Rect, grip: Grip, { w, h }: Size): Rect => ({
  x: grip.x < 0 ? rect.x + rect.w - w : rect.x,
  y: grip.y < 0 ? rect.y + rect.h - h : rect.y,
  w,
  h,
});

/** How far it is from the fixed side of `rect` to the gripped side of `other`. */
const reach = (rect: Rect, other: Rect, grip: Grip): Size => ({
  w: grip.x < 0 ? rect.x + rect.w - other.x : other.x + other.w - rect.x,
  h: grip.y < 0 ? rect.y + rect.h - other.y : other.y + other.h - rect.y,
});

/** A side or corner of the window is pulled, as far as the picture goes. */
export function withWindowPulled({ picture, window }: Cropping, grip: Grip, by: Point, keepsRatio: boolean): Cropping {
  const most = reach(window, picture, grip);
  const pulled = (length: number, side: number, distance: number, limit: number) =>
    side === 0 ? length : Math.min(limit, Math.max(MIN_SIDE, Math.round(length + side * distance)));
  const [w, h] = [pulled(window.w, grip.x, by.x, most.w), pulled(window.h, grip.y, by.y, most.h)];
  const scale = Math.min(Math.max(grip.x ? w / window.w : 0, grip.y ? h / window.h : 0), most.w / window.w, most.h / window.h);
  return { picture, window: sizedBy(window, grip, keepsRatio ? { w: window.w * scale, h: window.h * scale } : { w, h }) };
}

/** A corner of the picture is pulled. It keeps its proportions, and goes on covering the window. */
export function withPictureScaled({ picture, window }: Cropping, grip: Grip, by: Point): Cropping {
  const least = reach(picture, window, grip);
  const wanted = 1 + (grip.x * by.x * picture.w + grip.y * by.y * picture.h) / (picture.w ** 2 + picture.h ** 2);
  const scale = Math.max(wanted, least.w / picture.w, least.h / picture.h);
  return { window, picture: sizedBy(picture, grip, { w: picture.w * scale, h: picture.h * scale }) };
}
