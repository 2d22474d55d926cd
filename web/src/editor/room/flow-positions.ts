import type { Guess } from "./guess";
import type { Edit, Operation, RowChanges } from "./types";

/**
 * The edit without the positions that it gives to items in a flow, which the room would refuse.
 * The guess keeps them, so that an item stays where it was dropped until the room has placed it.
 */
export function withoutFlowPositions(edit: Edit, guess: Guess): Edit {
  const unplaced = <Changes extends RowChanges>(id: string, changes: Changes): Changes =>
    guess.isInFlow(id) ? { ...changes, x: undefined, y: undefined } : changes;
  const operations = (operation: Operation): Operation[] => {
    if (operation.op === "add") return [{ ...operation, layer: unplaced(operation.layer.id, operation.layer) }];
    if (operation.op === "duplicate" && guess.isInFlow(operation.newId ?? "")) return [{ ...operation, offset: undefined }];
    return operation.op === "move" && guess.isInFlow(operation.id) ? [] : [operation];
  };
  const { layerOperations, layerPatches } = edit;
  return {
    ...edit,
    ...(layerOperations && { layerOperations: layerOperations.flatMap(operations) }),
    ...(layerPatches && {
      layerPatches: layerPatches.map((patch) => (patch.set ? { ...patch, set: unplaced(patch.id, patch.set) } : patch)),
    }),
  };
}
