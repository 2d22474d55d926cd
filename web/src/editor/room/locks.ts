/** What a lock forbids a person. The room holds agents to locks itself. */

import type { LayerTree } from "./layer-tree";
import { isArtboard } from "./rows";
import type { Edit, Operation, Patch } from "./types";

const FREE_FIELDS = new Set(["locked", "hidden", "name"]);

/** The locked layer that keeps this one in its place. A group or a box is held by the locks inside it, but an artboard is not. */
export function lockOn(layers: LayerTree, id: string): string | undefined {
  const members = isArtboard(layers.get(id)) ? [] : layers.descendants(id);
  return layers.lockAround(id) ?? members.find((each) => layers.get(each)?.locked);
}

function lockAgainstOperation(layers: LayerTree, operation: Operation): string | undefined {
  switch (operation.op) {
    case "add":
      return layers.lockAround(operation.layer.group || operation.layer.layoutOwner || operation.layer.frame);
    case "duplicate":
      return layers.lockAround(layers.parentOf(operation.id));
    case "move":
      return lockOn(layers, operation.id);
    case "remove":
      return operation.cascade ? lockOn(layers, operation.id) : layers.lockAround(operation.id);
    case "reparent":
      // Grouping and ungrouping leave a locked layer as it looks, so only its containers' locks count.
      return layers.lockAround(operation.parentId ?? operation.artboardId) ?? layers.lockAround(layers.parentOf(operation.id));
    case "reorder":
    case "data":
      return layers.lockAround(operation.id);
    case "page":
      return undefined;
  }
}

function lockAgainstPatch(layers: LayerTree, { id, set, unset }: Patch): string | undefined {
  return [...Object.keys(set ?? {}), ...(unset ?? [])].every((field) => FREE_FIELDS.has(field))
    ? undefined
    : layers.lockAround(id);
}

/** The first locked layer that the edit would change, move, remove or add to. */
export function lockAgainst(layers: LayerTree, { layerOperations = [], layerPatches = [] }: Edit): string | undefined {
  const locks = layerOperations.map((each) => lockAgainstOperation(layers, each));
  return locks.concat(layerPatches.map((each) => lockAgainstPatch(layers, each))).find(Boolean);
}

export function lockedMessage(layers: LayerTree, id: string): string {
  const name = layers.get(id)?.name;
  return `${name ? `“${name}”` : "A layer"} is locked. Unlock it first.`;
}
