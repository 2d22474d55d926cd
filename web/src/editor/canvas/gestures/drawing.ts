import { artboardAt, type DrawingTool, drawnRow, finishDrawing } from "../../commands";
import { minus, type Point, plus } from "../../geometry";
import { newLayerId } from "../../room";
import { SlotFinder } from "../slot-finder";
import { Snapper } from "../snapper";
import type { Gesture, Pointer, Stage } from "../stage";

function squared(from: Point, to: Point): Point {
  const { x, y } = minus(to, from);
  const side = Math.max(Math.abs(x), Math.abs(y));
  return plus(from, { x: x < 0 ? -side : side, y: y < 0 ? -side : side });
}

/** Drags out a new layer. Shift makes it square, and Alt draws from the centre. One that starts in a flow joins it there. */
export function drawing({ room, marks }: Stage, tool: DrawingTool, from: Pointer): Gesture {
  const { state } = room;
  const id = newLayerId(tool);
  const snapper = new Snapper(state, []);
  const parentId = tool === "artboard" ? null : (artboardAt(state, from.point)?.id ?? null);
  const start = snapper.point(from.point, parentId, from).at;
  const slot = tool === "artboard" ? undefined : new SlotFinder(state).at(from);
  room.select([]);

  function drawn(pointer: Pointer) {
    const { at, guides } = snapper.point(pointer.point, parentId, pointer);
    const end = pointer.shift ? squared(start, at) : at;
    const row = drawnRow(state, tool, id, pointer.alt ? minus(start, minus(end, start)) : start, end);
    return { row, guides: pointer.shift ? [] : guides };
  }

  return {
    name: "drawing",
    move(pointer) {
      const { row, guides } = drawn(pointer);
      room.draft({ layerOperations: [{ op: "add", layer: row }] });
      marks.setState({ ...slot?.marks, guides, framedIds: [id] });
    },
    release: (pointer) => finishDrawing(room, drawn(pointer).row, slot),
    cancel: () => room.cancelDraft(),
  };
}
