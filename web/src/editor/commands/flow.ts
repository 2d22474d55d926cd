/** A container's flow as it is drawn, and changes to the order of its items. */

import { type Box, centreOf, type Flow, type Point, steppedIndex, toLocal } from "../geometry";
import { boxOf, type Edit, isGroup, type LayerTree, type Row, type Slot } from "../room";
import { intoSlot } from "./parents";

export interface DrawnFlow extends Flow {
  container: Row;
  /** Those of `items`. */
  ids: string[];
}

/** The visible items of a flow, but for some. `boxFor` says where a row is, if not where the layers have it. */
export function drawnFlow(
  layers: LayerTree,
  container: Row,
  without: readonly string[] = [],
  boxFor = (row: Row): Box | undefined => {
    const bounds = isGroup(row) && layers.bounds(row.id);
    return bounds ? { ...bounds, rot: 0 } : boxOf(row);
  },
): DrawnFlow {
  const { layout, layoutDirection = "row", gridColumns = "" } = container;
  const { layoutPadLeft: left = 0, layoutPadRight: right = 0, layoutPadTop: top = 0, layoutPadBottom: bottom = 0 } = container;
  const frame = boxOf(container);
  const rows = layers.flowOf(container.id).filter((row) => !row.hidden && !without.includes(row.id));
  const items = rows.map((row) => {
    const box = boxFor(row) ?? boxOf(row);
    const centre = toLocal(frame, centreOf(box));
    return { x: centre.x - box.w / 2, y: centre.y - box.h / 2, w: box.w, h: box.h };
  });
  const isColumn = layout === "grid" ? !/\S\s+\S|repeat/.test(gridColumns) : layoutDirection.startsWith("column");
  return {
    container,
    axis: isColumn ? "y" : "x",
    isReversed: layout === "flex" && layoutDirection.endsWith("reverse"),
    inner: { x: left, y: top, w: frame.w - left - right, h: frame.h - top - bottom },
    items,
    ids: rows.map(({ id }) => id),
  };
}

/** The place in a flow that has this many items before it. */
export function slotAt({ container, ids }: DrawnFlow, index: number): Slot {
  const beforeId = ids[index];
  return { ownerId: container.id, anchor: beforeId === undefined ? {} : { beforeId } };
}

/** Moves some items of one flow a step in the direction of an arrow key. They end up next to each other. */
export function stepping(layers: LayerTree, container: Row, ids: readonly string[], direction: Point): Edit {
  const flow = drawnFlow(layers, container);
  const moved = flow.ids.filter((id) => ids.includes(id));
  const steps = moved.map((id) => steppedIndex(flow, flow.ids.indexOf(id), direction));
  const isOnward = moved.some((id, index) => (steps[index] ?? 0) > flow.ids.indexOf(id));
  const passedId = flow.ids[(isOnward ? steps.at(-1) : steps[0]) ?? -1];
  if (passedId === undefined || moved.includes(passedId)) return {};
  return intoSlot(layers, moved, { ownerId: container.id, anchor: isOnward ? { afterId: passedId } : { beforeId: passedId } });
}
