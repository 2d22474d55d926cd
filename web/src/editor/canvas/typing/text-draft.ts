import type { Node } from "prosemirror-model";
import { wrapWidth } from "../../brief";
import { describe, isOnlyWords, placeholderOf } from "../../commands";
import {
  type Edit,
  type Fragment,
  isMaster,
  type RoomClient,
  type Row,
  randomId,
  type TextGeometry,
  type Typing,
} from "../../room";
import { docOf, fieldsOf, paragraphsIn, plainTextIn } from "../../text/editing";
import { plainParagraphs } from "../../text/model";
import { paragraphsOf, paragraphsToType } from "../../text/row-text";
import { keepWords } from "./kept-words";
import { TypedLayer } from "./typed-layer";

const PAUSE_MS = 1000;
/** Typing that goes on for this long is saved as soon as it has been measured, and at the latest after `PAUSE_MS` more. */
const MAX_UNSAVED_MS = 3000;

/** The server's drawing of one state of the text. */
export interface Layout {
  doc: Node;
  fragment: Fragment;
  geometry: TextGeometry;
}

interface Listener {
  /** A layout has arrived, or the layer has changed. */
  onChange(): void;
  onTheirText(base: Node, theirs: Node): void;
}

const isBlank = (doc: Node) => plainTextIn(doc).trim() === "";

/** The room's side of one stretch of typing: claims the layer, keeps the server drawing it, and saves at pauses, as one undo step. */
export class TextDraft {
  doc: Node;
  layout?: Layout;
  hasChanged = false;
  private readonly layer: TypedLayer;
  /** What the server has last been asked to draw. It differs from `doc` while a value is being tried out. */
  private asked: Node;
  /** What the room holds, once it has answered. */
  private sent: { doc: Node; text: string };
  private unanswered = 0;
  private unsaved?: { since: number; forget(): void };
  private saving?: ReturnType<typeof setTimeout>;
  private isOpen = true;
  private isRefused = false;
  private readonly label: string;
  private readonly undoGroup = randomId(12);
  private readonly docOfEdit = new WeakMap<Edit, Node>();
  private readonly stops: (() => void)[] = [];

  constructor(
    private readonly room: RoomClient,
    private readonly typing: Typing,
    private readonly listener: Listener,
  ) {
    this.layer = new TypedLayer(typing, room.state);
    this.label = typing.fresh ? "Add text" : `Edit ${describe(room.state.layers, [typing.id])}`;
    this.doc = docOf(paragraphsToType(this.layer.row, placeholderOf(room.state.layers, this.layer.row)));
    this.asked = this.doc;
    this.sent = { doc: this.doc, text: this.layer.row.text ?? "" };
  }

  /** The layer with the fields that are yet to be saved. */
  get row(): Row {
    return this.layer.rowWith(this.room.state, this.sent.doc, this.doc);
  }

  get isLaidOut(): boolean {
    return this.layout?.doc === this.asked;
  }

  start(): void {
    const { room } = this;
    const letGo = room.claim("text", [this.typing.id], () => {
      // The words wait in the outbox until the other person has finished.
      if (this.hasChanged) room.setView({ isTypingInterrupted: true });
      this.close();
    });
    if (!letGo) {
      this.close();
      return;
    }
    this.stops.push(
      letGo,
      room.fragments.subscribe(() => this.takeLayout()),
      room.store.subscribe(({ layers, draftRows }, before) => {
        const hasDraftEnded = draftRows.size === 0 && draftRows !== before.draftRows;
        // Whatever caused it is left to finish first.
        if (layers !== before.layers || hasDraftEnded) queueMicrotask(() => this.followRoom());
      }),
    );
    this.show();
  }

  type(doc: Node): void {
    this.doc = doc;
    this.hasChanged = true;
    this.unsaved ??= { since: Date.now(), forget: this.room.expectEdit(() => this.saveWords()) };
    this.saveIn(Math.min(PAUSE_MS, this.unsaved.since + MAX_UNSAVED_MS + PAUSE_MS - Date.now()));
    this.show();
  }

  /** Has the server draw a document. With none, the one that is typed. */
  show(doc = this.doc): void {
    const edit = this.layer.edit(this.room.state, this.sent.doc, doc);
    this.asked = doc;
    this.docOfEdit.set(edit, doc);
    this.room.draft(edit);
  }

  textOf(doc: Node): string {
    return this.layer.textChanges(doc).text;
  }

  /** Adds a new text even while it is empty, so that the panel has a layer to change. */
  save(): void {
    const { layer, doc, sent } = this;
    if (layer.isAdded && doc.eq(sent.doc)) sent.doc = doc;
    // Its greatest width stands in for the measured one, so that a text typed offline can be picked.
    else this.send(this.label, layer.edit(this.room.state, sent.doc, doc, wrapWidth(this.typing.fresh ?? layer.row)));
    this.stopSaving();
  }

  end(): void {
    const { room, layer, doc } = this;
    const { id, fresh } = this.typing;
    const { layers } = room.state;
    const isPlaceholder = placeholderOf(layers, layer.row) || (layer.row.role && isMaster(layers.artboardOf(id)));
    const isUnwanted = isBlank(doc) && isOnlyWords(layer.row) && !isPlaceholder && (this.hasChanged || fresh !== undefined);
    this.isOpen = false;
    if (this.isPlaceGone || this.isRefused) this.keepWords();
    else if (!room.state.canEditLayers) {
      if (!doc.eq(this.sent.doc)) this.keepWords();
    } else if (!isUnwanted) {
      if (this.hasChanged && isBlank(doc) && placeholderOf(layers, layer.row)) this.empty();
      this.save();
      if (fresh && room.state.selection.length === 0) room.select([id]);
    } else if (layer.isAdded)
      this.send(`Delete ${describe(room.state.layers, [id])}`, { layerOperations: [{ op: "remove", id }] });
    this.stopSaving();
    if (room.state.draftRows.has(id)) room.cancelDraft();
    for (const stop of this.stops) stop();
  }

  /** A bullet without words would stay on the slide, in place of the prompt. */
  private empty(): void {
    const emptied = (doc: Node) => doc.copy(docOf(plainParagraphs("")).content);
    this.doc = emptied(this.doc);
    if (!this.sent.text) this.sent.doc = emptied(this.sent.doc);
  }

  private get isPlaceGone(): boolean {
    const { placeId } = this.layer;
    return placeId !== undefined && !this.room.liveLayers.has(placeId);
  }

  private close(): void {
    if (this.room.state.typing === this.typing) this.room.setView({ typing: null });
  }

  /** One save at a time. Without a connection they go on, so that the browser's storage has the words. */
  private saveIn(delay: number): void {
    clearTimeout(this.saving);
    this.saving = setTimeout(() => {
      if (this.unanswered > 0 && this.room.state.status === "live") this.saveIn(PAUSE_MS);
      else this.saveWords();
    }, delay);
  }

  private saveWords(): void {
    if (this.layer.isAdded || !isBlank(this.doc)) this.save();
    else this.stopSaving();
  }

  private stopSaving(): void {
    clearTimeout(this.saving);
    this.unsaved?.forget();
    this.unsaved = undefined;
  }

  private async send(label: string, edit: Edit): Promise<void> {
    const { layer, sent: before } = this;
    const wasAdded = layer.isAdded;
    this.sent = { doc: this.doc, text: this.textOf(this.doc) };
    layer.isAdded = true;
    this.unanswered++;
    const outcome = await this.room.edit(label, edit, this.undoGroup);
    this.unanswered--;
    this.isRefused = outcome.t === "refused";
    if (this.isRefused) layer.isAdded &&= wasAdded;
    if (this.unanswered > 0) return;
    if (!this.isRefused) {
      this.followRoom();
      return;
    }
    this.sent = before;
    if (this.isOpen) this.close();
    else this.keepWords();
  }

  private keepWords(): void {
    const { room, layer, doc } = this;
    if (!this.hasChanged || isBlank(doc)) return;
    const words = { id: this.typing.id, paragraphs: paragraphsIn(doc), undoGroup: this.undoGroup };
    keepWords(room, words, layer.placeId, () => layer.edit(room.state, this.sent.doc, doc));
  }

  private followRoom(): void {
    if (this.isPlaceGone) this.close();
    if (!this.isOpen || this.isPlaceGone) return;
    const { layer } = this;
    const { layers, draftRows } = this.room.state;
    const row = layers.get(this.typing.id);
    const isNew = row !== undefined && row !== layer.row;
    // Until the room has answered its addition, a new text lacks the type that its style stands for.
    if (isNew) layer.row = this.typing.fresh && this.unanswered > 0 ? { ...layer.row, ...row } : row;
    if (row && this.unanswered === 0 && (row.text ?? "") !== this.sent.text) {
      const base = this.sent.doc;
      this.sent = { doc: base.copy(docOf(paragraphsOf(row)).content), text: row.text ?? "" };
      this.listener.onTheirText(base, this.sent.doc);
    }
    if (isNew || draftRows.size === 0) this.show();
    this.listener.onChange();
  }

  private takeLayout(): void {
    const { edit, fragment, row } = this.room.fragments.draftOf(this.typing.id) ?? {};
    if (!edit || !fragment?.text || fragment === this.layout?.fragment) return;
    // Any other draft is a value being tried out in the panel, on the saved text.
    const doc = this.docOfEdit.get(edit) ?? this.sent.doc;
    this.layout = { doc, fragment, geometry: fragment.text };
    if (row && !this.layer.isAdded && Object.keys(fieldsOf(doc)).length === 0) this.layer.row = row;
    if (this.isLaidOut && this.unsaved && Date.now() - this.unsaved.since >= MAX_UNSAVED_MS) this.saveIn(0);
    this.listener.onChange();
  }
}
