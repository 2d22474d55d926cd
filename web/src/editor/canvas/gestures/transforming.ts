import { type Edit, isConnector, type LayerTree } from "../../room";
import type { Gesture, Marks, Pointer, Stage } from "../stage";

/** What a drag would do if it ended now. */
export interface Proposal {
  label: string;
  /** Absent if it would change nothing. */
  edit?: Edit;
  /** What is on show meanwhile, if that is not the edit. */
  shown?: Edit;
  /** Whether the layers look different, and not merely lie elsewhere. */
  repaint: boolean;
  marks?: Marks;
  /** Selected once the edit is made. */
  select?: string[];
}

/** Whether any layer is drawn from where others lie, as connectors, masks and background blurs are. */
export const hasDependents = (layers: LayerTree): boolean =>
  layers.idsWhere((row) => isConnector(row) || row.clip || row.bgBlur).length > 0;

/** A drag that claims layers, shows each proposal as a draft, and makes the last one as a single step. */
export function transforming(
  stage: Stage,
  name: Gesture["name"],
  ids: readonly string[],
  propose: (pointer: Pointer) => Proposal,
): Gesture | undefined {
  const { room, marks } = stage;
  if (!room.state.canEditLayers || ids.length === 0) return undefined;
  let isLost = false;
  const letGo = room.claim("transform", ids, () => {
    isLost = true;
    room.cancelDraft();
    marks.setState({}, true);
  });
  if (!letGo) return undefined;
  return {
    name,
    move(pointer) {
      if (isLost) return;
      const proposal = propose(pointer);
      room.draft(proposal.shown ?? proposal.edit ?? {}, { repaint: proposal.repaint });
      marks.setState({ gesture: name, ...proposal.marks }, true);
    },
    release(pointer) {
      if (isLost) return;
      const { label, edit, select } = propose(pointer);
      if (edit) room.edit(label, edit);
      else room.cancelDraft();
      if (select) room.select(select);
      letGo();
    },
    cancel() {
      room.cancelDraft();
      letGo();
    },
  };
}
