/** What a press starts, by tool and by what lies under it. */

import { artboardAt, awaitedBy, isDrawingTool, placeDefault, startTyping, toggleCropping } from "../../commands";
import { commentAtPointer } from "../../comments/anchors";
import { boxHolds, type Grip } from "../../geometry";
import { isArtboard } from "../../room";
import { leafAt, pickAt, pickPath, shownFrame } from "../hit-test";
import { SlotFinder } from "../slot-finder";
import type { Gesture, Pointer, Spacing, Stage } from "../stage";
import { type CropPart, cropping } from "./cropping";
import { drawing } from "./drawing";
import { drawingLine, movingLineEnd } from "./lines";
import { marquee } from "./marquee";
import { moving } from "./moving";
import { panning } from "./panning";
import { pointing } from "./pointing";
import { resizing } from "./resizing";
import { rotating } from "./rotating";
import { spacing } from "./spacing";

/** A control of the overlay that was pressed. */
export type Handle =
  | { kind: "resize"; grip: Grip }
  | { kind: "rotate" }
  | { kind: "line-end"; end: 0 | 1 }
  | { kind: "label"; id: string }
  | { kind: "spacing"; spacing: Spacing }
  | { kind: "crop"; part: CropPart };

export function press(stage: Stage, pointer: Pointer, handle?: Handle): Gesture {
  const { room } = stage;
  const { tool } = room.state;
  if (tool === "hand") return panning(stage, pointer);
  if (tool === "comment")
    return pointing(pointer, { drag: () => panning(stage, pointer), click: () => commentAtPointer(stage, pointer) });
  if (isDrawingTool(tool)) {
    const click = () => {
      const leafId = tool === "text" ? leafAt(stage, pointer) : undefined;
      const isOnWords = leafId !== undefined && Boolean(room.state.layers.get(leafId)?.text);
      if (isOnWords && startTyping(room, leafId, pointer.point)) room.setView({ tool: "select" });
      else placeDefault(room, tool, pointer.point, new SlotFinder(room.state).at(pointer));
    };
    const drag = () => (tool === "line" || tool === "arrow" ? drawingLine(stage, tool, pointer) : drawing(stage, tool, pointer));
    return pointing(pointer, { drag, click });
  }
  if (handle?.kind === "crop") return pointing(pointer, { drag: () => cropping(stage, handle.part, pointer) });
  if (room.state.croppingId) room.setView({ croppingId: null });
  switch (handle?.kind) {
    case "resize":
      return pointing(pointer, { drag: () => resizing(stage, handle.grip, pointer) });
    case "rotate":
      return pointing(pointer, { drag: () => rotating(stage, pointer) });
    case "spacing":
      return pointing(pointer, { drag: () => spacing(stage, handle.spacing, pointer) });
    case "line-end":
      return pointing(pointer, { drag: () => movingLineEnd(stage, handle.end) });
    default:
      return pressArtwork(stage, pointer, handle?.id ?? pickAt(stage, pointer) ?? emptyArtboardAt(stage, pointer));
  }
}

/** The empty artboard under the pointer. One with layers is picked by its name, so that a marquee can start on it. */
function emptyArtboardAt({ room }: Stage, pointer: Pointer): string | undefined {
  const artboard = artboardAt(room.state, pointer.point);
  return artboard && !artboard.locked && room.state.layers.children(artboard.id).length === 0 ? artboard.id : undefined;
}

function pressArtwork(stage: Stage, pointer: Pointer, pickedId: string | undefined): Gesture {
  const { room } = stage;
  const { selection, layers } = room.state;
  const move = () => moving(stage, pointer);
  if (pickedId === undefined) {
    const frame = shownFrame(room, selection);
    const isInFrame = frame && !pointer.shift && boxHolds(frame, pointer.point);
    const drag = () => (isInFrame ? move() : undefined) ?? marquee(stage, pointer);
    return pointing(pointer, { drag, click: () => pointer.shift || room.select([]) });
  }
  const typeIfEmpty = () =>
    !pointer.shift && awaitedBy(layers, layers.get(pickedId)) === "words" && startTyping(room, pickedId, pointer.point);
  if (selection.includes(pickedId)) {
    return pointing(pointer, {
      drag: move,
      click: () => typeIfEmpty() || room.select(pointer.shift ? selection.filter((id) => id !== pickedId) : [pickedId]),
    });
  }
  const related = new Set([...layers.ancestors(pickedId), ...layers.descendants(pickedId)]);
  room.select(pointer.shift ? [...selection.filter((id) => !related.has(id)), pickedId] : [pickedId]);
  return pointing(pointer, { drag: move, click: typeIfEmpty });
}

/** Goes one level into a group or a container, starts typing or cropping, or renames an artboard. Returns whether there was anything to do. */
export function doublePress(stage: Stage, pointer: Pointer, handle?: Handle): boolean {
  const { room } = stage;
  const { state } = room;
  if (state.tool !== "select" || pointer.shift) return false;
  if (handle?.kind === "label" && isArtboard(state.layers.get(handle.id)) && state.canEditLayers) {
    room.setView({ renamingId: handle.id, arePanelsHidden: false });
    return true;
  }
  if (handle?.kind === "crop") return toggleCropping(room);
  const leafId = leafAt(stage, pointer);
  if (leafId === undefined) return false;
  const path = pickPath(state, leafId);
  const deeper = path[path.findIndex((id) => state.selection.includes(id)) + 1];
  const at = state.layers.get(leafId)?.kind === "table" ? pointer.point : undefined;
  if (deeper === undefined) return startTyping(room, leafId, at) || toggleCropping(room);
  room.select([deeper]);
  return true;
}
