import { angleOf, type Grip, ORIGIN, turn } from "../../geometry";

export const CORNERS: Grip[] = [
  { x: -1, y: -1 },
  { x: 1, y: -1 },
  { x: 1, y: 1 },
  { x: -1, y: 1 },
];
export const SIDES: Grip[] = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];
const CURSORS = ["ew-resize", "nwse-resize", "ns-resize", "nesw-resize"];

export const cursorFor = (grip: Grip, rot: number) => CURSORS[(Math.round(angleOf(ORIGIN, turn(grip, rot)) / 45) + 8) % 4];
