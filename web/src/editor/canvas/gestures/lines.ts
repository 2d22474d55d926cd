/** Drawing a line, and re-aiming one. An end that is let go on a layer attaches to it, unless Ctrl or Shift is held. */

import { artboardAt, BINDINGS, describe, drawnRow, finishDrawing, unlockedSelection } from "../../commands";
import { minus, type Point, redrawnLine, straightened } from "../../geometry";
import { type EditorState, endsOf, type Fields, isConnector, newLayerId, type Row } from "../../room";
import { targetAt } from "../attaching";
import { Snapper } from "../snapper";
import type { Gesture, Pointer, Stage } from "../stage";
import { transforming } from "./transforming";

const attaches = ({ mod, shift, alt }: Pointer) => !mod && !shift && !alt;

/** The route of the top connector among a new one's neighbours, so that a diagram needs it chosen only once. */
function usualRoute({ layers }: EditorState, artboardId: string | null): Fields {
  const route = layers.rows(layers.children(artboardId)).findLast(isConnector)?.route;
  return route ? { route } : {};
}

/** Shift makes it straight, and Alt draws from the middle. A line without a head is often a rule, so it attaches both ends or none. */
export function drawingLine({ room, marks }: Stage, tool: "line" | "arrow", from: Pointer): Gesture {
  const { state } = room;
  const id = newLayerId(tool);
  const snapper = new Snapper(state, []);
  const artboardId = artboardAt(state, from.point)?.id;
  const start = snapper.point(from.point, artboardId ?? null, from).at;
  const route = usualRoute(state, artboardId ?? null);
  room.select([]);

  function targets(pointer: Pointer): Pick<Row, "bindStart" | "bindEnd"> {
    if (!attaches(pointer)) return {};
    const bindStart = targetAt(state, from.point, { artboardId, otherEnd: pointer.point });
    const bindEnd = targetAt(state, pointer.point, { artboardId, otherEnd: from.point, otherId: bindStart });
    return tool === "line" && !(bindStart && bindEnd) ? {} : { ...(bindStart && { bindStart }), ...(bindEnd && { bindEnd }) };
  }

  function drawn(pointer: Pointer) {
    const { at, guides } = snapper.point(pointer.point, artboardId ?? null, pointer);
    const end = pointer.shift ? straightened(start, at) : at;
    const line = drawnRow(state, tool, id, pointer.alt ? minus(start, minus(end, start)) : start, end);
    const bound = targets(pointer);
    const targetIds = Object.values(bound);
    const row = targetIds.length > 0 ? { ...line, ...bound, ...route, keepsOrder: true } : line;
    return { row, targetIds, guides: pointer.shift || bound.bindEnd ? [] : guides };
  }

  return {
    name: "drawing",
    move(pointer) {
      const { row, guides, targetIds } = drawn(pointer);
      room.draft({ layerOperations: [{ op: "add", layer: row }] });
      marks.setState({ guides, targetIds, framedIds: [id] });
    },
    release: (pointer) => finishDrawing(room, drawn(pointer).row),
    cancel: () => room.cancelDraft(),
  };
}

/** Pulls one end of a line or a connector. Shift keeps it level, upright or diagonal. */
export function movingLineEnd(stage: Stage, end: 0 | 1): Gesture | undefined {
  const { state, fragments } = stage.room;
  const [row] = state.layers.rows(unlockedSelection(state));
  const otherEnd: Point | undefined = row && endsOf(row, fragments.get(row.id))?.[1 - end];
  if (!row || !otherEnd) return undefined;
  const snapper = new Snapper(state, [row.id]);
  const [binding, otherBinding] = end === 0 ? BINDINGS : ([BINDINGS[1], BINDINGS[0]] as const);
  const line = { artboardId: state.layers.artboardOf(row.id)?.id, otherEnd, otherId: row[otherBinding] || undefined };

  return transforming(stage, "resizing", [row.id], (pointer) => {
    const snapped = snapper.point(pointer.point, state.layers.parentOf(row.id), pointer);
    const at = pointer.shift ? straightened(otherEnd, snapped.at) : snapped.at;
    const targetId = attaches(pointer) && !state.layers.isInFlow(row.id) ? targetAt(state, pointer.point, line) : undefined;
    const set = {
      ...(end === 0 ? redrawnLine(at, otherEnd) : redrawnLine(otherEnd, at)),
      // A line that attaches stays where it is among the other layers.
      ...(targetId && !isConnector(row) && { keepsOrder: true }),
      ...((targetId || row[binding]) && { [binding]: targetId ?? "" }),
    };
    const verb = targetId ? "Attach" : row[binding] ? "Detach" : "Reshape";
    return {
      label: `${verb} ${describe(state.layers, [row.id])}`,
      edit: { layerPatches: [{ id: row.id, set }] },
      repaint: true,
      marks: { guides: pointer.shift || targetId ? [] : snapped.guides, targetIds: targetId ? [targetId] : [] },
    };
  });
}
