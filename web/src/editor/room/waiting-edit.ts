import type { Removal } from "./removals";
import type { TextChange } from "./texts";
import type { ClientFrame } from "./types";

/** An edit that the room has not answered, as it is kept in the browser's storage. It is replaced, never changed. */
export interface WaitingEdit {
  request: Extract<ClientFrame, { t: "edit" }>;
  texts: readonly TextChange[];
  removal?: Removal;
  /** It was undone after it had been sent. If it has landed, it must be taken back. */
  isWithdrawn?: boolean;
}

/** Edits with the same one are undone together. */
export const stepOf = ({ request }: WaitingEdit): string => request.undoGroup ?? request.editId;

export const withId = (edit: WaitingEdit, editId: string): WaitingEdit => ({ ...edit, request: { ...edit.request, editId } });

export function layerIdsOf({ request: { edit } }: WaitingEdit): string[] {
  const operated = (edit.layerOperations ?? []).map((operation) => (operation.op === "add" ? operation.layer : operation));
  return [...operated, ...(edit.layerPatches ?? [])].flatMap((entry) => ("id" in entry ? entry.id : []));
}

function onlyPatch({ request: { edit } }: WaitingEdit) {
  const [patch, ...more] = edit.layerPatches ?? [];
  return more.length > 0 || patch?.unset || edit.layerOperations?.length || edit.inputValues ? undefined : patch;
}

/** Two saves of one stretch of typing as one edit, so that they do not pile up without a connection. */
export function joined(earlier: WaitingEdit, later: WaitingEdit): WaitingEdit | undefined {
  const [first, second] = [onlyPatch(earlier), onlyPatch(later)];
  if (stepOf(earlier) !== stepOf(later) || !first || first.id !== second?.id) return undefined;
  const { edit, seen } = later.request;
  const isPlaced = (second.set?.x ?? second.set?.y) !== undefined;
  const baseOf = ({ place, base }: TextChange) => earlier.texts.find((text) => text.place.field === place.field)?.base ?? base;
  return {
    request: {
      ...later.request,
      edit: { ...edit, layerPatches: [{ id: first.id, set: { ...first.set, ...second.set } }] },
      seen: isPlaced ? seen : earlier.request.seen,
    },
    texts: later.texts.map((text) => ({ ...text, base: baseOf(text) })),
  };
}
