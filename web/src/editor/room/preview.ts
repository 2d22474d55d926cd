import { LayerTree } from "./layer-tree";
import { type EditorState, isLive, shownProposalId } from "./state";
import type { Contents } from "./texts";
import type { ClientFrame, Frame } from "./types";

export type Previewed = Pick<EditorState, "previewRevision" | "review">;

interface Host {
  state(): EditorState;
  isJoined(): boolean;
  send(frame: ClientFrame): void;
  notify(message: string): void;
  /** Says what is wanted, before it has arrived. */
  update(what: Previewed): void;
  cancelDraft(): void;
  /** Other contents are to be shown. */
  changed(): void;
}

/** A past revision or a proposal, on show in place of the document. */
export class Preview {
  shown?: Contents & { revision: number; proposalId?: string };

  constructor(private readonly host: Host) {}

  show(what: Previewed): void {
    const { host } = this;
    const [wasLive, willBeLive] = [isLive(host.state()), isLive({ ...host.state(), ...what })];
    if (!host.isJoined() && !willBeLive) {
      if (!this.has(what))
        host.notify(`${what.review ? "A suggestion" : "An earlier version"} cannot be shown without a connection.`);
      return;
    }
    host.update(what);
    if (wasLive && willBeLive) return;
    host.cancelDraft();
    this.ask();
    if (!willBeLive) return;
    this.shown = undefined;
    host.changed();
  }

  has({ previewRevision, review }: Previewed): boolean {
    const { shown } = this;
    if (review?.side === "after") return shown?.proposalId === review.proposalId;
    return shown?.revision === previewRevision && !shown.proposalId;
  }

  ask(): void {
    const state = this.host.state();
    this.host.send({ t: "preview", revision: state.previewRevision, proposalId: shownProposalId(state) });
  }

  take({ document, proposalId }: Frame<"preview">): void {
    const { revision, inputs } = document;
    const state = this.host.state();
    if (proposalId ? proposalId !== shownProposalId(state) : revision !== state.previewRevision) return;
    this.shown = { revision, proposalId, layers: LayerTree.EMPTY.with(document), inputs };
    this.host.changed();
  }
}
