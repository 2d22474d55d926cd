/** What a press starts, by tool and by what lies under it. */

import { artboardAt, isDrawingTool, placeDefault, startTyping } from "../../commands";
import { commentAtPointer } from "../../comments/anchors";
import { type Grip, holdsPoint, ORIGIN, toLocal } from "../../geometry";
import { isArtboard } from "../../session";
import { leafAt, pickAt, pickPath, shownFrame } from "../hit-test";
import type { Gesture, Pointer, Stage } from "../stage";
import { drawing } from "./drawing";
import { marquee } from "./marquee";
import { moving } from "./moving";
import { panning } from "./panning";
import { pointing } from "./pointing";
import { movingLineEnd, resizing } from "./resizing";
import { rotating } from "./rotating";

/** A control of the overlay that was pressed. */
export type Handle =
  { kind: "resize"; grip: Grip } | { kind: "rotate" } | { kind: "line-end"; end: 0 | 1 } | { kind: "label"; id: string };

export function press(stage: Stage, pointer: Pointer, handle?: Handle): Gesture {
  const { session } = stage;
  const { tool } = session.state;
  if (tool === "hand") return panning(stage, pointer);
  if (tool === "comment")
    return pointing(pointer, { drag: () => panning(stage, pointer), click: () => commentAtPointer(stage, pointer) });
  if (isDrawingTool(tool)) {
    const click = () => {
      const leafId = tool === "text" ? leafAt(stage, pointer) : undefined;
      const isOnWords = leafId !== undefined && Boolean(session.state.layers.get(leafId)?.text);
      if (isOnWords && startTyping(session, leafId, pointer.point)) session.setView({ tool: "select" });
      else placeDefault(session, tool, pointer.point);
    };
    return pointing(pointer, { drag: () => drawing(stage, tool, pointer), click });
  }
  switch (handle?.kind) {
    case "resize":
      return pointing(pointer, { drag: () => resizing(stage, handle.grip, pointer) });
    case "rotate":
      return pointing(pointer, { drag: () => rotating(stage, pointer) });
    case "line-end":
      return pointing(pointer, { drag: () => movingLineEnd(stage, handle.end) });
    default:
      return pressArtwork(stage, pointer, handle?.id ?? pickAt(stage, pointer) ?? emptyArtboardAt(stage, pointer));
  }
}

/** An artboard with layers on it is picked by its name, which leaves its ground free for the marquee. */
function emptyArtboardAt({ session }: Stage, pointer: Pointer): string | undefined {
  const id = artboardAt(session.state, pointer.point)?.id;
  return id !== undefined && session.state.layers.children(id).length === 0 ? id : undefined;
}

function pressArtwork(stage: Stage, pointer: Pointer, pickedId: string | undefined): Gesture {
  const { session } = stage;
  const { selection, layers } = session.state;
  const move = () => moving(stage, pointer);
  if (pickedId === undefined) {
    const frame = shownFrame(session, selection);
    const isInFrame = frame && !pointer.shift && holdsPoint({ ...frame, ...ORIGIN }, toLocal(frame, pointer.point));
    const drag = () => (isInFrame ? move() : undefined) ?? marquee(stage, pointer);
    return pointing(pointer, { drag, click: () => pointer.shift || session.select([]) });
  }
  if (selection.includes(pickedId)) {
    return pointing(pointer, {
      drag: move,
      click: () => session.select(pointer.shift ? selection.filter((id) => id !== pickedId) : [pickedId]),
    });
  }
  const related = new Set([...layers.ancestors(pickedId), ...layers.descendants(pickedId)]);
  session.select(pointer.shift ? [...selection.filter((id) => !related.has(id)), pickedId] : [pickedId]);
  return pointing(pointer, { drag: move });
}

/** Goes one level into a group, starts typing, or renames an artboard. Returns whether there was anything to do. */
export function doublePress(stage: Stage, pointer: Pointer, handle?: Handle): boolean {
  const { session } = stage;
  const { state } = session;
  if (state.tool !== "select" || pointer.shift) return false;
  if (handle?.kind === "label" && isArtboard(state.layers.get(handle.id)) && state.canEditLayers) {
    session.setView({ renamingId: handle.id, arePanelsHidden: false });
    return true;
  }
  const leafId = leafAt(stage, pointer);
  if (leafId === undefined) return false;
  const path = pickPath(state, leafId);
  const deeper = path[path.findIndex((id) => state.selection.includes(id)) + 1];
  if (deeper === undefined) return startTyping(session, leafId);
  session.select([deeper]);
  return true;
}
