import { type EditRequest, isConnector, type LayerTree } from "../../session";
import type { Gesture, Marks, Pointer, Stage } from "../stage";

/** What a drag would do if it ended now. */
export interface Proposal {
  label: string;
  edit: EditRequest;
  /** Whether the layers look different, and not merely lie elsewhere. */
  repaint: boolean;
  marks?: Marks;
  /** Selected once the edit is made. */
  select?: string[];
}

/** Connectors, masks and frosted glass are drawn from where other layers lie. */
export const hasDependents = (layers: LayerTree): boolean =>
  layers.rows().some((row) => isConnector(row) || row.clip || row.bgBlur);

/** A drag that claims layers, shows each proposal as a draft, and makes the last one as a single step. */
export function transforming(
  stage: Stage,
  name: Gesture["name"],
  ids: readonly string[],
  propose: (pointer: Pointer) => Proposal,
): Gesture | undefined {
  const { session, marks } = stage;
  if (!session.state.canEditLayers || ids.length === 0) return undefined;
  let isLost = false;
  const letGo = session.claim("transform", ids, () => {
    isLost = true;
    session.cancelDraft();
    marks.setState({}, true);
  });
  if (!letGo) return undefined;
  return {
    name,
    move(pointer) {
      if (isLost) return;
      const proposal = propose(pointer);
      session.draft(proposal.edit, { repaint: proposal.repaint });
      marks.setState({ gesture: name, ...proposal.marks }, true);
    },
    release(pointer) {
      if (isLost) return;
      const { label, edit, select } = propose(pointer);
      session.edit(label, edit);
      if (select) session.select(select);
      letGo();
    },
    cancel() {
      session.cancelDraft();
      letGo();
    },
  };
}
