/** The layer tree as a flat list of lines, and what dropping on one of them means. */

import { homeOf, inFlowOrder, layerName, reparenting, together, withUniqueRoles } from "../../commands";
import { minus } from "../../geometry";
import { boxOf, type Edit, hasLayout, isArtboard, isGroup, type LayerTree, type Row } from "../../room";
import { wordsOfRow } from "../../text/row-text";

export interface Line {
  row: Row;
  depth: number;
  /** Absent on a layer that holds no others. */
  isOpen?: boolean;
  position: number;
  siblingCount: number;
}

/** A page's lines: upper layers first, but a flow's items and artboards in their order. A search shows its matches under their ancestors. */
export function linesOf(layers: LayerTree, pageId: string, openIds: ReadonlySet<string>, search: string): Line[] {
  const words = search.trim().toLowerCase();
  const matches = (row: Row) => `${layerName(row, layers)} ${wordsOfRow(row)} ${row.id}`.toLowerCase().includes(words);
  const found = words ? new Set(layers.idsWhere(matches).flatMap((id) => [id, ...layers.ancestors(id)])) : undefined;
  const lines: Line[] = [];
  const visit = (all: readonly Row[], depth: number) => {
    const rows = found ? all.filter(({ id }) => found.has(id)) : all;
    rows.forEach((row, index) => {
      const children = layers.children(row.id);
      const isOpen = children.length > 0 ? found !== undefined || openIds.has(row.id) : undefined;
      lines.push({ row, depth, isOpen, position: index + 1, siblingCount: rows.length });
      if (isOpen)
        visit([...layers.rows(children.filter((id) => !layers.isInFlow(id))).reverse(), ...layers.flowOf(row.id)], depth + 1);
    });
  };
  const roots = layers.roots(pageId);
  visit([...roots.filter((row) => !isArtboard(row)).reverse(), ...roots.filter(isArtboard)], 0);
  return lines;
}

export interface Drop {
  targetId: string;
  place: "above" | "inside" | "below";
}

/** Where layers would land with the pointer `share` of the way down a line, or nothing if they cannot go there. */
export function dropOn(layers: LayerTree, ids: readonly string[], { row, isOpen }: Line, share: number): Drop | undefined {
  if ([row.id, ...layers.ancestors(row.id)].some((id) => ids.includes(id))) return undefined;
  const beside: Drop = { targetId: row.id, place: share < 0.5 ? "above" : "below" };
  const dragged = layers.rows(ids);
  if (dragged.some(isArtboard)) {
    const artboard = layers.artboardOf(row.id);
    if (!artboard || !dragged.every(isArtboard)) return undefined;
    return artboard === row ? beside : { targetId: artboard.id, place: "below" };
  }
  const isContainer = isGroup(row) || hasLayout(row) || isOpen !== undefined;
  const isInside = isArtboard(row) || (isContainer && share > 0.25 && (share < 0.75 || isOpen));
  return isInside ? { targetId: row.id, place: "inside" } : beside;
}

/** The edit of a drop, for `ids` given lowest first. A layer that changes artboard keeps its place on it. */
export function dropEdit(layers: LayerTree, ids: readonly string[], { targetId, place }: Drop): Edit {
  const target = layers.get(targetId);
  if (isArtboard(target) && place !== "inside") {
    const slides = layers.artboards().flatMap(({ id }) => (ids.includes(id) ? id : []));
    if (place === "above") return { layerOperations: slides.map((id) => ({ op: "reorder", id, beforeId: targetId })) };
    return { layerOperations: slides.reverse().map((id) => ({ op: "reorder", id, afterId: targetId })) };
  }
  const home = place === "inside" ? { parentId: targetId, isInFlow: hasLayout(target) } : homeOf(layers, targetId);
  const isAfter = place === (home.isInFlow ? "below" : "above");
  const anchor = place === "inside" ? {} : isAfter ? { afterId: targetId } : { beforeId: targetId };
  const ordered = home.isInFlow ? inFlowOrder(layers, ids) : ids;
  const to = layers.artboardOf(targetId);
  const edits = (isAfter ? ordered.toReversed() : ordered).map((id) => {
    const from = layers.artboardOf(id);
    return reparenting(layers, id, home, anchor, from && to ? minus(boxOf(to), boxOf(from)) : undefined);
  });
  return withUniqueRoles(layers, together(edits));
}
