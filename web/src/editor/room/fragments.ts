import type { ClientFrame, Edit, Fragment, Frame, Row } from "./types";

const PAINT_BATCH = 500;

/** `edit` is as its author made it, and `sent` is what the room gets of it. */
type DraftRequest = Omit<Extract<ClientFrame, { t: "draft" }>, "t" | "seq"> & { sent: Edit };

/** A drafted fragment, with the edit that it shows, and the row if the edit changes it. */
export interface Drafted {
  fragment: Fragment;
  edit: Edit;
  row?: Row;
}

/**
 * The server's drawings of layers. A stale fragment stays on show until its successor arrives, so nothing blinks.
 * Drafts (drawings of an edit not yet made) lie over them, one request in flight and the latest waiting.
 */
export class Fragments {
  private readonly painted = new Map<string, { fragment: Fragment; revision: number }>();
  /** Ids whose fragment is current or on its way. */
  private readonly asked = new Set<string>();
  /** Ids that are gathered into one request, since a message costs far more than a fragment. */
  private readonly unsent: string[] = [];
  private readonly drafted = new Map<string, Drafted>();
  /** Ids that show the draft of an edit sent and not yet answered: until then the room would paint them as they were. */
  private readonly held = new Set<string>();
  private accepts: (revision: number) => boolean = () => true;
  private seq = 0;
  private inFlight?: { request: DraftRequest; seq: number; isWanted: boolean };
  private waiting?: DraftRequest;
  private readonly listeners = new Set<(ids: readonly string[]) => void>();

  constructor(private readonly send: (frame: ClientFrame) => void) {}

  get(id: string): Fragment | undefined {
    return this.drafted.get(id)?.fragment ?? this.painted.get(id)?.fragment;
  }

  draftOf(id: string): Drafted | undefined {
    return this.drafted.get(id);
  }

  /** Calls back with the layers whose fragments have arrived or gone stale. */
  subscribe(listener: (ids: readonly string[]) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Asks for those of `ids` that are missing or stale, in the order given. */
  want(ids: readonly string[]): void {
    const missing = ids.filter((id) => !this.asked.has(id) && !this.held.has(id));
    for (const id of missing) {
      this.asked.add(id);
      const count = this.unsent.push(id);
      if (count === 1) queueMicrotask(() => this.sendWanted());
      else if (count === PAINT_BATCH) this.sendWanted();
    }
  }

  private sendWanted(): void {
    if (this.unsent.length > 0) this.send({ t: "paint", ids: this.unsent.splice(0) });
  }

  takePaint({ revision, fragments }: Frame<"paint">): void {
    if (!this.accepts(revision)) return;
    for (const fragment of fragments) {
      const isNewest = revision >= (this.painted.get(fragment.id)?.revision ?? 0);
      if (isNewest && !this.held.has(fragment.id)) this.painted.set(fragment.id, { fragment, revision });
    }
    this.announce(fragments.map(({ id }) => id));
  }

  invalidate(staleIds: readonly string[], removedIds: readonly string[] = []): void {
    for (const id of [...staleIds, ...removedIds]) this.asked.delete(id);
    for (const id of removedIds) this.painted.delete(id);
    this.announce(staleIds);
  }

  /** Everything is stale; from now on only paint of the revisions that `accepts` names is believed. */
  restart(accepts: (revision: number) => boolean): void {
    this.accepts = accepts;
    const staleIds = [...this.asked];
    this.asked.clear();
    for (const entry of this.painted.values()) entry.revision = 0;
    this.waiting ??= this.inFlight?.isWanted ? this.inFlight.request : undefined;
    this.inFlight = undefined;
    this.sendDraft();
    this.announce(staleIds);
  }

  draft(request: DraftRequest): void {
    this.waiting = request;
    this.sendDraft();
  }

  /** Returns false for the answer to a draft that has ended. */
  takeDraft({ seq, layers, fragments }: Frame<"draft">): boolean {
    if (this.inFlight?.seq !== seq) return false;
    const { request, isWanted } = this.inFlight;
    this.inFlight = undefined;
    if (isWanted) {
      const rows = new Map(layers.map(({ row }) => [row.id, row]));
      for (const fragment of fragments)
        this.drafted.set(fragment.id, { fragment, edit: request.edit, row: rows.get(fragment.id) });
      this.announce(fragments.map(({ id }) => id));
    }
    this.sendDraft();
    return isWanted;
  }

  /** Ends the draft. With `keep` its drawings stay on show until `release`, because its edit is on its way to the room. */
  endDraft(keep: boolean): void {
    this.waiting = undefined;
    if (this.inFlight) this.inFlight.isWanted = false;
    if (this.drafted.size === 0) return;
    for (const [id, { fragment }] of keep ? this.drafted : []) {
      this.painted.set(id, { fragment, revision: 0 });
      this.held.add(id);
    }
    const ids = [...this.drafted.keys()];
    this.drafted.clear();
    this.announce(ids);
  }

  release(): void {
    const ids = [...this.held];
    this.held.clear();
    if (ids.length > 0) this.invalidate(ids);
  }

  private sendDraft(): void {
    const request = this.waiting;
    if (!request || this.inFlight) return;
    this.waiting = undefined;
    this.inFlight = { request, seq: ++this.seq, isWanted: true };
    this.send({ t: "draft", seq: this.seq, edit: request.sent, seen: request.seen, carets: request.carets });
  }

  private announce(ids: readonly string[]): void {
    for (const listener of this.listeners) listener(ids);
  }
}
