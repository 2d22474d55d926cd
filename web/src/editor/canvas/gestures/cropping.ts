import { cropChanges, croppingFor, describe } from "../../commands";
import { type Grip, minus, turn, withPictureMoved, withPictureScaled, withWindowPulled } from "../../geometry";
import { boxOf } from "../../room";
import type { Gesture, Pointer, Stage } from "../stage";
import { transforming } from "./transforming";

/** A side or corner of the window, a corner of the picture, or the picture itself. */
export type CropPart = { of: "window"; grip: Grip } | { of: "picture"; grip?: Grip };

/** Shift keeps the window's proportions. */
export function cropping(stage: Stage, part: CropPart, from: Pointer): Gesture | undefined {
  const { layers, croppingId } = stage.room.state;
  const row = layers.get(croppingId ?? "");
  const before = croppingFor(row);
  if (!row || !before) return undefined;

  return transforming(stage, "cropping", [row.id], (pointer) => {
    const by = turn(minus(pointer.point, from.point), -boxOf(row).rot);
    const slid = () => (part.grip ? withPictureScaled(before, part.grip, by) : withPictureMoved(before, by));
    const after = part.of === "window" ? withWindowPulled(before, part.grip, by, pointer.shift) : slid();
    return {
      label: `Crop ${describe(layers, [row.id])}`,
      edit: { layerPatches: [{ id: row.id, set: cropChanges(row, after) }] },
      repaint: true,
    };
  });
}
