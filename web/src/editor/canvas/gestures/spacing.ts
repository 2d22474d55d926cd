import { describe, unlockedSelection } from "../../commands";
import { type Axis, minus, turn } from "../../geometry";
import { boxOf, type Row } from "../../room";
import type { Gesture, Pointer, Side, Spacing, Stage } from "../stage";
import { transforming } from "./transforming";

export const SIDES: Record<Side, { axis: Axis; isEnd: boolean; opposite: Side }> = {
  Top: { axis: "y", isEnd: false, opposite: "Bottom" },
  Right: { axis: "x", isEnd: true, opposite: "Left" },
  Bottom: { axis: "y", isEnd: true, opposite: "Top" },
  Left: { axis: "x", isEnd: false, opposite: "Right" },
};

const SHIFT_STEP = 8;

export const spacingField = (spacing: Spacing) =>
  "side" in spacing ? (`layoutPad${spacing.side}` as const) : spacing.axis === "x" ? "layoutGapX" : "layoutGapY";

/** How much the value changes for each pixel that the pointer goes along its axis. */
function rateOf(container: Row, spacing: Spacing): number {
  // The middle of a gap moves by all the gaps before it, and half of its own.
  if (!("side" in spacing)) return 1 / (spacing.rank + 0.5);
  const { axis, isEnd } = SIDES[spacing.side];
  const growsOutwards = container[axis === "x" ? "layoutW" : "layoutH"] === "hug";
  return isEnd && !growsOutwards ? -1 : 1;
}

/** Pulls a container's gap or padding. Shift goes in steps of 8, Alt takes the opposite side along, and Ctrl all four. */
export function spacing(stage: Stage, held: Spacing, from: Pointer): Gesture | undefined {
  const { layers } = stage.room.state;
  const [container] = layers.rows(unlockedSelection(stage.room.state));
  if (!container) return undefined;
  const axis = "side" in held ? SIDES[held.side].axis : held.axis;

  return transforming(stage, "spacing", [container.id], (pointer) => {
    const pulled = turn(minus(pointer.point, from.point), -boxOf(container).rot)[axis] * rateOf(container, held);
    const step = pointer.shift ? SHIFT_STEP : 1;
    const value = Math.max(0, Math.round(((container[spacingField(held)] ?? 0) + pulled) / step) * step);
    const along = "side" in held ? sidesWith(held.side, pointer).map((side) => ({ side })) : [held];
    const set = Object.fromEntries(along.map((each) => [spacingField(each), value]));
    return {
      label: `Change ${"side" in held ? "padding" : "gap"} of ${describe(layers, [container.id])}`,
      edit: { layerPatches: [{ id: container.id, set }] },
      repaint: true,
      marks: { spacing: held, readout: `${"side" in held ? "Padding" : "Gap"} ${value}` },
    };
  });
}

function sidesWith(side: Side, { alt, mod }: Pointer): Side[] {
  if (mod) return ["Top", "Right", "Bottom", "Left"];
  return alt ? [side, SIDES[side].opposite] : [side];
}
