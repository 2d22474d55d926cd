import { describe, resizePatches, shapesIn, unlockedSelection } from "../../commands";
import { type Axis, type Grip, gripPoint, minus, plus, resized } from "../../geometry";
import { shownFrame } from "../hit-test";
import { Snapper } from "../snapper";
import type { Gesture, Pointer, Stage } from "../stage";
import { transforming } from "./transforming";

/** Pulls a side or a corner. Shift keeps the proportions, which a picture's corners do unless Shift is held. Alt keeps the centre. */
export function resizing(stage: Stage, grip: Grip, from: Pointer): Gesture | undefined {
  const { state } = stage.room;
  const ids = unlockedSelection(state);
  const frame = shownFrame(stage.room, ids);
  if (!frame) return undefined;
  const shapes = shapesIn(state.layers, ids);
  const snapper = new Snapper(state, ids);
  const parentId = state.layers.parentOf(ids[0] ?? "");
  const heldOff = minus(gripPoint(frame, grip), from.point);
  const prefersRatio = grip.x !== 0 && grip.y !== 0 && shapes.every((row) => row.kind === "image");

  return transforming(stage, "resizing", ids, (pointer) => {
    const keepsRatio = pointer.shift !== prefersRatio;
    const axes = (["x", "y"] satisfies Axis[]).filter((axis) => grip[axis] !== 0 && frame.rot === 0 && !keepsRatio);
    const { at, guides } = snapper.point(plus(pointer.point, heldOff), parentId, pointer, axes);
    const layerPatches = resizePatches(shapes, frame, resized(frame, grip, at, { keepsRatio, fromCentre: pointer.alt }));
    return { label: `Resize ${describe(state.layers, ids)}`, edit: { layerPatches }, repaint: true, marks: { guides } };
  });
}
