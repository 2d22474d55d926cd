import { type Point, type Rect, tidy } from "../geometry";
import { type Edit, isArtboard, isGroup, type LayerTree, type Operation, type Patch, type RoomClient } from "../room";
import { stepping } from "./flow";
import { together } from "./parents";
import { describe, siblingsOf, tellOfLock, unlockedSelection } from "./selection";
import { withMembers } from "./transform";

export type Alignment = "left" | "center" | "right" | "top" | "middle" | "bottom";
export type Direction = "horizontal" | "vertical";
export type Stacking = "front" | "forward" | "backward" | "back";

const AXES = { horizontal: { start: "x", length: "w" }, vertical: { start: "y", length: "h" } } as const;

const ALIGNMENTS: Record<Alignment, { direction: Direction; share: number }> = {
  left: { direction: "horizontal", share: 0 },
  center: { direction: "horizontal", share: 0.5 },
  right: { direction: "horizontal", share: 1 },
  top: { direction: "vertical", share: 0 },
  middle: { direction: "vertical", share: 0.5 },
  bottom: { direction: "vertical", share: 1 },
};

export const moveBy = (id: string, { x = 0, y = 0 }: Partial<Point>): Operation => ({ op: "move", id, dx: tidy(x), dy: tidy(y) });

function submit(room: RoomClient, label: string, operations: Operation[], ...more: Edit[]): void {
  const layerOperations = operations.filter((operation) => operation.op !== "move" || operation.dx !== 0 || operation.dy !== 0);
  const edit = together([{ layerOperations }, ...more]);
  if (edit.layerOperations?.length || edit.layerPatches?.length) room.edit(label, edit);
}

/** The selected layers that have a place of their own. */
function selectedBounds({ state }: RoomClient): { id: string; bounds: Rect }[] {
  return unlockedSelection(state).flatMap((id) => {
    const bounds = state.layers.bounds(id);
    return bounds && !state.layers.isInFlow(id) ? { id, bounds } : [];
  });
}

const selectedItems = ({ state }: RoomClient) => unlockedSelection(state).filter((id) => state.layers.isInFlow(id));

const PLACED_BY_LAYOUT = "A layout places these layers. Select their container to change its gap or alignment.";

/** Moves layers by an offset, and the items of a flow by one place in its direction. */
export function nudge(room: RoomClient, offset: Point): void {
  const { layers } = room.state;
  const moves = selectedBounds(room).map(({ id }) => moveBy(id, offset));
  const items = selectedItems(room);
  const containers = layers.rows(new Set(items.map((id) => layers.parentOf(id) ?? "")));
  const steps = containers.map((container) => stepping(layers, container, items, offset));
  tellOfLock(room);
  submit(room, `${moves.length > 0 ? "Nudge" : "Reorder"} ${describe(layers, unlockedSelection(room.state))}`, moves, ...steps);
}

/** An item aligns itself within its line or its cell. Along a row or a column, only its container can. */
function selfAlignment(layers: LayerTree, id: string, alignment: Alignment): Patch[] {
  const { direction, share } = ALIGNMENTS[alignment];
  const { layout, layoutDirection = "row" } = layers.get(layers.parentOf(id) ?? "") ?? {};
  const isAlong = direction === (layout === "flex" && layoutDirection.startsWith("column") ? "vertical" : "horizontal");
  const value = share === 0 ? "start" : share === 1 ? "end" : "center";
  if (isAlong) return layout === "grid" ? [{ id, set: { layoutJustifySelf: value } }] : [];
  return [{ id, set: { layoutSelf: value } }];
}

/** Lines several layers up with each other, or a single one with its parent. */
export function align(room: RoomClient, alignment: Alignment): void {
  const { layers, selection } = room.state;
  const { direction, share } = ALIGNMENTS[alignment];
  const { start, length } = AXES[direction];
  const target =
    selection.length === 1 ? layers.bounds(layers.parentOf(selection[0] ?? "") ?? "") : layers.boundsOfAll(selection);
  if (!target) return;
  tellOfLock(room);
  const edge = (rect: Rect) => rect[start] + rect[length] * share;
  const moves = selectedBounds(room).map(({ id, bounds }) => moveBy(id, { [start]: edge(target) - edge(bounds) }));
  const items = selectedItems(room);
  const layerPatches = items.flatMap((id) => selfAlignment(layers, id, alignment));
  if (layerPatches.length < items.length) room.notify(PLACED_BY_LAYOUT);
  submit(room, `Align ${alignment}`, moves, { layerPatches });
}

/** Makes the gaps between three or more layers equal, within the span that they cover. */
export function distribute(room: RoomClient, direction: Direction): void {
  const { start, length } = AXES[direction];
  const items = selectedBounds(room).sort((a, b) => a.bounds[start] - b.bounds[start]);
  const span = room.state.layers.boundsOfAll(items.map(({ id }) => id));
  tellOfLock(room);
  if (selectedItems(room).length > 0) room.notify(PLACED_BY_LAYOUT);
  if (!span || items.length < 3) return;
  const gap = (span[length] - items.reduce((sum, { bounds }) => sum + bounds[length], 0)) / (items.length - 1);
  let next = span[start];
  const moves = items.map(({ id, bounds }) => {
    const move = moveBy(id, { [start]: next - bounds[start] });
    next += bounds[length] + gap;
    return move;
  });
  submit(room, `Distribute ${direction}ly`, moves);
}

/** Mirrors the selection about its own centre. A shape's label stays readable. */
export function flip(room: RoomClient, direction: Direction): void {
  const { layers } = room.state;
  const ids = unlockedSelection(room.state).filter((id) => !isArtboard(layers.get(id)));
  const span = layers.boundsOfAll(ids);
  tellOfLock(room);
  if (!span) return;
  const { start, length } = AXES[direction];
  const flag = direction === "horizontal" ? "flipH" : "flipV";
  const rows = withMembers(layers, ids).filter((row) => !isGroup(row));
  const layerPatches = rows.map((row) => {
    const mirrored = 2 * span[start] + span[length] - (row[start] ?? 0) - (row[length] ?? 1);
    const set = { [flag]: !row[flag], [start]: tidy(mirrored), rot: tidy(-(row.rot ?? 0)) };
    return { id: row.id, set: row.kind === "text" ? set : { ...set, flipText: false } };
  });
  const groups = withMembers(layers, ids).filter((row) => isGroup(row) && row.rot);
  const turns = groups.map((row) => ({ id: row.id, set: { rot: tidy(-(row.rot ?? 0)) } }));
  room.edit(`Flip ${describe(layers, ids)}`, { layerPatches: [...layerPatches, ...turns] });
}

const STACKING_LABELS: Record<Stacking, string> = {
  front: "Bring to front",
  forward: "Bring forward",
  backward: "Send backward",
  back: "Send to back",
};

export function reorder(room: RoomClient, stacking: Stacking): void {
  const { layers, selection } = room.state;
  const chosen = new Set(layers.outermost(selection));
  const isUpward = stacking === "front" || stacking === "forward";
  const isOneStep = stacking === "forward" || stacking === "backward";
  const operations: Operation[] = [];
  for (const id of chosen) {
    // The list starts at the end that the layers move towards, so each one's destination comes before it.
    const level = isUpward ? [...siblingsOf(layers, id)].reverse() : siblingsOf(layers, id);
    let passed: string | undefined;
    for (const sibling of level) {
      if (!chosen.delete(sibling)) passed = isOneStep ? sibling : (passed ?? sibling);
      else if (passed !== undefined)
        operations.push({ op: "reorder", id: sibling, ...(isUpward ? { afterId: passed } : { beforeId: passed }) });
    }
  }
  submit(room, STACKING_LABELS[stacking], operations);
}
