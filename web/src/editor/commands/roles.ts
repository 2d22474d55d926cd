/** Keeps each role to one layer of an artboard, when layers are copied or come from another. */

import { writtenColor } from "../brief";
import { boxOf, type Edit, Guess, isArtboard, isMaster, type LayerTree, type Operation, type Patch, type Row } from "../room";
import { awaitedBy, freeRole, layersWithRoles } from "./placeholders";

/** Ends a layer's role. It keeps what it had from its placeholder, at the place that the row gives. */
export function withoutRole(row: Row): Patch {
  const listed = row.inherited?.placeholder ?? {};
  const colors = (["fg", "bg", "stroke"] as const).flatMap((field) =>
    field in listed ? [[field, writtenColor(row, field)]] : [],
  );
  const { x, y, w, h } = boxOf(row);
  const [layoutW, layoutH] = [row.layoutW, row.layoutH].map((sizing) => (sizing === "hug" ? "hug" : "fixed"));
  const box = "x" in listed || "y" in listed || "w" in listed || "h" in listed ? { x, y, w, h, layoutW, layoutH } : {};
  return { id: row.id, set: { ...listed, ...Object.fromEntries(colors), ...box, role: null } };
}

function bringsRoles(layers: LayerTree, operation: Operation): boolean {
  if (operation.op === "add") return Boolean(operation.layer.role);
  if (operation.op !== "duplicate" && operation.op !== "reparent") return false;
  return !isArtboard(layers.get(operation.id)) && layers.rows(layers.withDescendants([operation.id])).some(({ role }) => role);
}

/**
 * On a master, a layer that arrives with a role gets a free one. On a slide, a pasted layer takes the place of an empty placeholder,
 * and any other becomes a plain layer where it was put. An empty one keeps its role, without which nothing of it would show.
 */
export function withUniqueRoles(layers: LayerTree, edit: Edit): Edit {
  const [layerOperations, layerPatches] = [[...(edit.layerOperations ?? [])], [...(edit.layerPatches ?? [])]];
  if (!layerOperations.some((operation) => bringsRoles(layers, operation))) return edit;
  const changes = new Guess(edit, layers).changesTo(layers);
  const after = layers.with(changes);
  const givenRoles: string[] = [];
  for (const { row } of changes.layers) {
    const artboard = layers.get(after.artboardOf(row.id)?.id ?? "");
    if (!row.role || isArtboard(row) || !artboard || artboard.id === layers.artboardOf(row.id)?.id) continue;
    const others = layersWithRoles(layers, artboard.id);
    const holder = others.find(({ role }) => role === row.role);
    const index = layerOperations.findIndex((operation) => operation.op === "add" && operation.layer.id === row.id);
    const addition = layerOperations[index];
    if (isMaster(artboard)) {
      const role = holder
        ? freeRole(row.role.replace(/\d+$/, ""), [...others.map((each) => each.role), ...givenRoles])
        : row.role;
      givenRoles.push(role);
      layerPatches.unshift({ id: row.id, set: { role } });
    } else if (addition?.op !== "add") {
      if (!awaitedBy(after, row)) layerPatches.unshift(withoutRole(row));
    } else if (holder && awaitedBy(layers, holder) && !layers.isLocked(holder.id))
      layerOperations.push({ op: "remove", id: holder.id });
    else if (holder && !awaitedBy(after, row))
      layerOperations[index] = { ...addition, layer: { ...addition.layer, role: undefined } };
  }
  return { ...edit, layerOperations, layerPatches };
}
