/** The edits that a tab refuses by itself, before the room sees them. */

import { lockAgainst, lockedMessage } from "./locks";
import { isMastersPage } from "./masters-page";
import type { EditorState } from "./state";
import type { Edit, Operation } from "./types";

/** The largest frame that the room reads. A larger one would close the connection, again at each resend. */
const MAX_EDIT_CHARS = 16 * 1024 * 1024;

export interface OwnRefusal {
  code: string;
  message: string;
}

function leavesLoose(operation: Operation): boolean {
  if (operation.op === "reparent") return !operation.parentId && !operation.artboardId;
  return operation.op === "add" && operation.layer.kind !== "frame" && !operation.layer.frame;
}

export function refusalFor({ canEdit, canEditLayers, layers, pageId }: EditorState, edit: Edit): OwnRefusal | undefined {
  const mayEdit = edit.layerOperations || edit.layerPatches ? canEditLayers : canEdit;
  if (!mayEdit) return { code: "view-only", message: "You can look at this, but not change it." };
  const lockedId = lockAgainst(layers, edit);
  if (lockedId) return { code: "locked", message: lockedMessage(layers, lockedId) };
  // It would lie among the slides, out of sight.
  if (isMastersPage(pageId) && edit.layerOperations?.some(leavesLoose))
    return { code: "invalid", message: "Here a layer has to lie on a master." };
  if (JSON.stringify(edit).length > MAX_EDIT_CHARS)
    return { code: "too-large", message: "That is too much for one change. Try it in smaller parts." };
  return undefined;
}
