/** Keeps connectors with their layers when those are copied or go to another parent. */

import { type Point, plus, redrawnLine } from "../geometry";
import { endsOf, isConnector, type LayerTree, type Patch, type RoomClient } from "../room";

export const BINDINGS = ["bindStart", "bindEnd"] as const;

/** The connectors that run between layers inside `ids`, and lie outside of them. */
export function connectorsAmong(layers: LayerTree, ids: readonly string[]): string[] {
  const inside = new Set(layers.withDescendants(ids));
  const found = layers.idsWhere((row) => isConnector(row) && BINDINGS.every((end) => inside.has(row[end] ?? "")));
  return layers.outermost(found).filter((id) => !inside.has(id) && !layers.isLocked(id));
}

interface Copy {
  id: string;
  newId: string;
  childIds?: Record<string, string>;
}

/**
 * Attaches each copied connector to the copies of its layers. An end whose layer is not copied stays on it.
 * One that is copied without any of them would hide on its original, so it is a free line, `offset` from there.
 */
export function reattaching({ state, fragments }: RoomClient, copies: readonly Copy[], offset: Point): Patch[] {
  const newIds = new Map(copies.flatMap(({ id, newId, childIds = {} }) => [[id, newId], ...Object.entries(childIds)] as const));
  return state.layers.rows(newIds.keys()).flatMap((row): Patch[] => {
    const id = newIds.get(row.id);
    if (!id || !isConnector(row)) return [];
    const copied = BINDINGS.filter((end) => newIds.has(row[end] ?? ""));
    if (copied.length > 0) return [{ id, set: Object.fromEntries(copied.map((end) => [end, newIds.get(row[end] ?? "")])) }];
    const ends = endsOf(row, fragments.get(row.id));
    const line = ends && redrawnLine(plus(ends[0], offset), plus(ends[1], offset));
    return line ? [{ id, set: { ...line, bindStart: "", bindEnd: "", keepsOrder: true } }] : [];
  });
}
