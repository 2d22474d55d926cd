/** What a deletion takes with it, so that one which had to wait spares the work that others have done meanwhile. */

import { gridOf } from "./cells";
import type { LayerTree } from "./layer-tree";
import type { Edit, Operation, Row } from "./types";

/** Each deleted layer's id, with its words, notes and cells. */
export type Removal = Readonly<Record<string, string>>;

function idsRemovedBy(operation: Operation, layers: LayerTree): string[] {
  const whole = (id: string) => [id, ...layers.descendants(id)];
  if (operation.op === "remove") return operation.cascade ? whole(operation.id) : [operation.id];
  return operation.op === "page" && operation.remove ? layers.storedRoots(operation.id).flatMap(({ id }) => whole(id)) : [];
}

function wordsIn({ text = "", notes = "", data }: Row): string {
  const cells = data ? gridOf({ data }).cells.flat() : [];
  return [text, notes, ...cells.map(({ value }) => value)].join("\n");
}

export function removalBy({ layerOperations = [] }: Edit, layers: LayerTree): Removal {
  const rows = layers.rows(layerOperations.flatMap((operation) => idsRemovedBy(operation, layers)));
  return Object.fromEntries(rows.map((row) => [row.id, wordsIn(row)]));
}

/** Whether the edit would now delete a layer or words that its author never saw. */
export function removesUnseen(edit: Edit, seen: Removal, layers: LayerTree): boolean {
  return Object.entries(removalBy(edit, layers)).some(([id, words]) => seen[id] !== words);
}
