import { describe, rotatePatches, unlockedSelection } from "../../commands";
import { angleOf, centreOf, wrapAngle } from "../../geometry";
import { shownFrame } from "../hit-test";
import type { Gesture, Pointer, Stage } from "../stage";
import { hasDependents, transforming } from "./transforming";

const SHIFT_STEP = 15;
/** Within this many degrees of a right angle, a layer squares up. */
const SQUARE_UP = 2;

/** Turns the selection about its centre, by whole degrees, or with Shift in steps of 15. */
export function rotating(stage: Stage, from: Pointer): Gesture | undefined {
  const { layers } = stage.room.state;
  const ids = unlockedSelection(stage.room.state);
  const frame = shownFrame(stage.room, ids);
  if (!frame) return undefined;
  const centre = centreOf(frame);
  const repaint = hasDependents(layers) || layers.rows(layers.withDescendants(ids)).some((row) => row.layoutOwner);

  return transforming(stage, "rotating", ids, (pointer) => {
    const pulled = frame.rot + angleOf(centre, pointer.point) - angleOf(centre, from.point);
    const nearest = (step: number) => Math.round(pulled / step) * step;
    const isNearlySquare = !pointer.mod && Math.abs(nearest(90) - pulled) <= SQUARE_UP;
    const angle = wrapAngle(nearest(pointer.shift ? SHIFT_STEP : isNearlySquare ? 90 : 1));
    return {
      label: `Rotate ${describe(layers, ids)}`,
      edit: { layerPatches: rotatePatches(layers, ids, centre, angle - frame.rot) },
      repaint,
      marks: { readout: `${angle}°` },
    };
  });
}
