import { type Box, boxAround, centreOf, type Point, type Rect, stretched, tidy, turn, wrapAngle } from "../geometry";
import { boxOf, isArtboard, isGroup, type LayerTree, type Patch, type RoomClient, type Row } from "../room";
import { shapeSize, textSize } from "./hugging";
import { describe, unlockedSelection } from "./selection";

/** The rows that have a box of their own: a group's members in place of the group, and an artboard without its layers. */
export function shapesIn(layers: LayerTree, ids: readonly string[]): Row[] {
  return layers.rows(ids).flatMap((row) => (isGroup(row) ? shapesIn(layers, layers.children(row.id)) : row));
}

/** The layers with all the members of their groups. A box's items are left out, since they follow the box by themselves. */
export function withMembers(layers: LayerTree, ids: readonly string[]): Row[] {
  return layers.rows(ids).flatMap((row) => (isGroup(row) ? [row, ...withMembers(layers, layers.children(row.id))] : row));
}

export const rectFields = ({ x, y, w, h }: Rect) => ({ x: tidy(x), y: tidy(y), w: tidy(w), h: tidy(h) });

/** The patches that take shapes from one frame to another. A single shape is its own frame. */
export function resizePatches(shapes: readonly Row[], from: Box, to: Box): Patch[] {
  return shapes.map((row) => {
    const isOwnFrame = shapes.length === 1 && boxOf(row).rot === from.rot;
    const { x, y, ...size } = rectFields(isOwnFrame ? to : stretched(boxOf(row), from, to));
    return { id: row.id, set: { x, y, ...(row.kind === "text" ? textSize(row, size) : shapeSize(row, size)) } };
  });
}

/** A group's angle: the one that it was turned to, or else the one that all of its shapes share. */
export function groupAngle(layers: LayerTree, group: Row): number {
  if (group.rot !== undefined) return group.rot;
  const [first = 0, ...others] = new Set(shapesIn(layers, [group.id]).map((row) => row.rot ?? 0));
  return others.length === 0 ? first : 0;
}

/** A group draws nothing, so its shapes are turned. Its own `rot` only says how its frame stands. */
export function rotatePatches(layers: LayerTree, ids: readonly string[], about: Point, degrees: number): Patch[] {
  return withMembers(
    layers,
    ids.filter((id) => !isArtboard(layers.get(id))),
  ).map((row) => {
    if (isGroup(row)) return { id: row.id, set: { rot: tidy(wrapAngle(groupAngle(layers, row) + degrees)) } };
    const box = boxOf(row);
    const centre = turn(centreOf(box), degrees, about);
    const set = { x: tidy(centre.x - box.w / 2), y: tidy(centre.y - box.h / 2), rot: tidy(wrapAngle(box.rot + degrees)) };
    return { id: row.id, set };
  });
}

/** The box that a layer's handles sit on: its own, or for a group the one around its members. */
export function frameOf(layers: LayerTree, id: string): Box | undefined {
  const row = layers.get(id);
  if (!row || !isGroup(row)) return row && boxOf(row);
  return boxAround(shapesIn(layers, [id]).map(boxOf), groupAngle(layers, row));
}

/** Gives each layer a new size, from its top left. */
export function sizePatches(layers: LayerTree, ids: readonly string[], size: (box: Box) => Partial<Box>): Patch[] {
  return ids.flatMap((id) => {
    const from = frameOf(layers, id);
    return from ? resizePatches(shapesIn(layers, [id]), from, { ...from, ...size(from) }) : [];
  });
}

export function resizeBy(room: RoomClient, by: Point): void {
  const { layers } = room.state;
  const ids = unlockedSelection(room.state);
  const layerPatches = sizePatches(layers, ids, ({ w, h }) => ({ w: Math.max(1, w + by.x), h: Math.max(1, h + by.y) }));
  if (layerPatches.length > 0) room.edit(`Resize ${describe(layers, ids)}`, { layerPatches });
}
