/** Shows an edit until the room answers: only where layers lie, what holds them, and the fields as they were written. */

import { minus, type Point } from "../geometry";
import { type DataOperation, guessedCells } from "./cells";
import type { LayerChanges, LayerTree } from "./layer-tree";
import { storedPageOf } from "./masters-page";
import { boxOf, copyOf, flowsIn, hasLayout, isArtboard, isBox, isGroup, movedBy, parentIdOf, plainFields, shifted } from "./rows";
import type { Anchor, Edit, Fields, MovedArtboard, Operation, PageList, Patch, PlacedRow, Row, Seen } from "./types";

type OperationOf<Name> = Extract<Operation, { op: Name }>;

interface RowGuess {
  fields: Fields;
  /** They are made on the cells as those are by then, so that others' edits show meanwhile. */
  dataOperations?: DataOperation[];
  orderKey?: string;
  isNew?: boolean;
  /** An artboard that takes its layers along. They have no guesses of their own. */
  movesContents?: boolean;
  moved?: PlacedRow["moved"];
  /** It was moved or copied, alone or with its container. */
  isCarried?: boolean;
}

const TOP = "\uffff";
const SEQUENCE_DIGITS = 12;
let sequence = 0;

/** A key that sorts right beside `key`, closer than any made before. Real keys are printable ASCII. */
function keyBeside(key: string, side: "above" | "below"): string {
  const digits = (count: number) => String(count).padStart(SEQUENCE_DIGITS, "0");
  if (side === "above") return `${key}\u0001${digits(10 ** SEQUENCE_DIGITS - ++sequence)}`;
  return key.slice(0, -1) + String.fromCharCode(key.charCodeAt(key.length - 1) - 1) + TOP + digits(++sequence);
}

export const keyOnTop = (): string => keyBeside(TOP, "below");

/** A number between `order` and the next of `orders` on one side. */
function orderBeside(order: number, orders: readonly number[], side: -1 | 1): number {
  const gaps = orders.map((each) => side * (each - order)).filter((gap) => gap > 0);
  return order + (side * Math.min(2, ...gaps)) / 2;
}

function guessedRow(id: string, guess: RowGuess | null, known: PlacedRow | undefined): PlacedRow | undefined {
  if (guess === null || (!known && !guess.isNew)) return undefined;
  const { orderKey = known?.orderKey ?? TOP, moved = known?.moved } = guess;
  const edited = (row: Row, operation: DataOperation) => ({ ...row, ...guessedCells(row, operation) });
  return { row: (guess.dataOperations ?? []).reduce(edited, { ...known?.row, ...guess.fields, id }), orderKey, moved };
}

/** A point that goes wherever a container goes with its layers, and stays when an artboard is resized. */
function travelOf({ row, moved: [x, y] = [0, 0] }: PlacedRow): Point {
  return isArtboard(row) ? { x, y } : boxOf(row);
}

function withPage(pages: PageList, { id, name, remove }: OperationOf<"page">): PageList {
  const known = pages.list.find((page) => page.id === id);
  const page = { id, name: name ?? known?.name ?? "" };
  if (remove) return pages.list.length > 1 ? { ...pages, list: pages.list.filter((each) => each !== known) } : pages;
  return { ...pages, list: known ? pages.list.map((each) => (each === known ? page : each)) : [...pages.list, page] };
}

/**
 * How the layers will probably look once an edit lands. It checks nothing.
 * Its values are absolute, so showing it over a state that already holds the edit changes nothing.
 */
export class Guess {
  /** Where the containers stood around each layer that the edit places, so that the room can keep its place in them. */
  readonly seen: Seen = { travels: {}, artboards: {} };
  /** `null` is a removed row. */
  private readonly rows = new Map<string, RowGuess | null>();
  /** For each placed layer, the container whose moves it follows. */
  private readonly followed = new Map<string, string>();
  /** The layers whose `x` or `y` the edit itself gives. */
  private readonly written = new Set<string>();
  /** The items that have been given a place in a flow. */
  private readonly joined = new Set<string>();
  /** By artboard, the layers that the edit names it in. */
  private readonly arrivals = new Map<string, Set<string>>();
  private readonly pageOperations: OperationOf<"page">[] = [];

  constructor(
    edit: Edit,
    private readonly before: LayerTree,
    /** The rows as the room resolved them for a draft of the edit. */
    resolved: Iterable<Row> = [],
  ) {
    // An artboard takes items in the edit that gives it a layout.
    for (const { id, set } of edit.layerPatches ?? [])
      if (set?.layout && set.layout !== "none") this.put(id, { layout: set.layout });
    for (const operation of edit.layerOperations ?? []) this.operate(operation);
    for (const patch of edit.layerPatches ?? []) this.patch(patch);
    for (const id of this.rows.keys()) if (this.isPlaced(id)) this.noteContainers(id);
    for (const row of resolved) this.reflow(row);
  }

  /** Whether a layer is in a flow after the edit. */
  isInFlow(id: string): boolean {
    return flowsIn(this.row(this.parentOf(id) ?? ""), this.row(id));
  }

  /** The guess for another edit that is made from the same layers. */
  of(edit: Edit): Guess {
    return new Guess(edit, this.before);
  }

  /** What the edit does to these layers, which may have changed since it was made. */
  changesTo(layers: LayerTree): Required<LayerChanges> {
    const put: PlacedRow[] = [];
    const removedIds: string[] = [];
    const moved: MovedArtboard[] = [];
    for (const [id, guess] of this.rows) {
      const known = layers.placement(id);
      const placed = guessedRow(id, guess && { ...guess, fields: this.following(id, guess.fields, layers) }, known);
      if (placed) put.push(placed);
      else removedIds.push(id);
      if (placed && known && guess?.movesContents) {
        const { x: dx, y: dy } = minus(boxOf(placed.row), boxOf(known.row));
        moved.push({ id, dx, dy });
      }
    }
    return { layers: put, removedIds, moved, pages: this.pageOperations.reduce(withPage, layers.pages) };
  }

  private operate(operation: Operation): void {
    switch (operation.op) {
      case "add":
        this.put(operation.layer.id, plainFields(operation.layer), { isNew: true, orderKey: this.keyAt(operation) });
        this.written.add(operation.layer.id);
        if (operation.layer.layoutOrder === undefined) this.placeInFlow(operation.layer.id, operation);
        break;
      case "duplicate":
        this.duplicate(operation);
        break;
      case "remove":
        this.remove([operation.id]);
        break;
      case "move":
        this.move(operation.id, { x: operation.dx ?? 0, y: operation.dy ?? 0 });
        break;
      case "reparent":
        this.reparent(operation);
        break;
      case "reorder":
        this.put(operation.id, this.slideOrderAt(operation), { orderKey: this.keyAt(operation) });
        this.placeInFlow(operation.id, operation);
        break;
      case "data":
        this.put(operation.id, {}, { dataOperations: [...(this.rows.get(operation.id)?.dataOperations ?? []), operation] });
        break;
      case "page":
        if (operation.remove)
          this.remove(this.before.storedRoots(operation.id).flatMap(({ id }) => (this.hasLeft(id, operation.id) ? [] : id)));
        this.pageOperations.push(operation);
        break;
    }
  }

  private hasLeft(id: string, pageId: string): boolean {
    return (this.rows.get(id)?.fields.pageId ?? pageId) !== pageId;
  }

  private patch({ id, set, unset }: Patch): void {
    const was = this.row(id);
    this.put(id, { ...plainFields(set ?? {}), ...Object.fromEntries((unset ?? []).map((field) => [field, undefined])) });
    if (set?.x !== undefined || set?.y !== undefined) this.written.add(id);
    if (!was || !isBox(was)) return;
    const by = minus(boxOf(this.row(id) ?? was), boxOf(was));
    for (const item of by.x || by.y ? this.subtree(id).slice(1) : []) {
      const { x = 0, y = 0 } = shifted(item, by);
      this.put(item.id, { x, y });
    }
  }

  /** Takes what the room has worked out for a row: its place if a container decides that, and each side that is not fixed. */
  private reflow(resolved: Row): void {
    const { id } = resolved;
    const [row, guess] = [this.row(id), this.rows.get(id)];
    if (!row) return;
    const { x, y, w, h, rot } = boxOf(resolved);
    const isItem = (each: string) => this.isInFlow(each) || isBox(this.row(this.parentOf(each) ?? ""));
    const isPlacedByEdit = guess?.isCarried || (this.written.has(id) && !this.isInFlow(id));
    const follows = !isPlacedByEdit && [id, ...this.containersOf(id)].some(isItem);
    const isFree = (sizing: Row["layoutW"]) => sizing === "hug" || sizing === "fill" || (follows && !this.written.has(id));
    const fields = { ...(follows && { x, y, rot }), ...(isFree(row.layoutW) && { w }), ...(isFree(row.layoutH) && { h }) };
    if (Object.keys(fields).length > 0) this.put(id, fields);
  }

  /** Gives an item a `layoutOrder` between its neighbours'. */
  private placeInFlow(id: string, { beforeId, afterId }: Anchor): void {
    if (!this.isInFlow(id)) return;
    const ownerId = this.parentOf(id) ?? "";
    const ids = new Set([...this.before.children(ownerId), ...this.joined]);
    const others = [...ids].filter((each) => each !== id && this.parentOf(each) === ownerId && this.isInFlow(each));
    const orders = others.map((each) => this.row(each)?.layoutOrder ?? 0);
    const anchor = orders[others.indexOf(beforeId ?? afterId ?? "")];
    this.put(id, {
      layoutOrder: anchor === undefined ? Math.max(-1, ...orders) + 1 : orderBeside(anchor, orders, beforeId ? -1 : 1),
    });
    this.joined.add(id);
  }

  private duplicate({ id, newId, childIds, offset, beforeId, afterId }: OperationOf<"duplicate">): void {
    if (!newId) return;
    const newIds = { ...childIds, [id]: newId };
    const by = { x: offset?.x ?? 0, y: offset?.y ?? 0 };
    for (const row of this.subtree(id).filter((each) => Object.hasOwn(newIds, each.id))) {
      const copy = copyOf(row, newIds, by);
      const orderKey = this.keyAt(row.id === id ? { afterId: id } : {});
      this.put(copy.id, copy, { isNew: true, isCarried: true, orderKey, moved: this.movedAfter(row.id, by) });
    }
    this.placeInFlow(newId, beforeId ? { beforeId } : { afterId: afterId ?? id });
  }

  private remove(ids: readonly string[]): void {
    for (const { id } of ids.flatMap((each) => this.subtree(each))) this.rows.set(id, null);
  }

  private move(id: string, by: Point): void {
    const own = this.row(id);
    const movesContents = isArtboard(own);
    for (const row of own && movesContents ? [own, ...this.arrivedOn(id)] : this.subtree(id)) {
      const { x = 0, y = 0 } = shifted(row, by);
      this.put(
        row.id,
        { x, y },
        { movesContents: row === own && movesContents, isCarried: true, moved: this.movedAfter(row.id, by) },
      );
    }
  }

  /** The layers that the edit has put on an artboard so far. The tree shifts only the others with it. */
  private arrivedOn(artboardId: string): Row[] {
    const rows = [...(this.arrivals.get(artboardId) ?? [])].flatMap((id) => this.row(id) ?? []);
    return rows.filter(({ frame }) => frame === artboardId);
  }

  private movedAfter(id: string, by: Point): RowGuess["moved"] {
    const { row, moved: [x, y] = [0, 0] } = this.placement(id) ?? {};
    return isArtboard(row) ? [movedBy(x, by.x), movedBy(y, by.y)] : undefined;
  }

  private reparent(operation: OperationOf<"reparent">): void {
    const { id, parentId, artboardId } = operation;
    const parent = this.row(parentId ?? artboardId ?? "");
    const around = parent ? [parent.id, ...this.containersOf(parent.id)] : [];
    const frame = around.find((each) => isArtboard(this.row(each))) ?? "";
    const pageId = parent ? parent.pageId : (operation.pageId ?? storedPageOf(this.before.pageOf(id)));
    // An artboard that goes to another page keeps its layers.
    const home = isArtboard(this.row(id)) ? { pageId } : { frame, pageId };
    for (const row of this.subtree(id)) this.put(row.id, { ...home, x: row.x ?? 0, y: row.y ?? 0 });
    const layoutOwner = parentId && (isBox(parent) || hasLayout(parent)) ? parentId : undefined;
    const group = parent && isGroup(parent) ? parent.id : "";
    const isNewOwner = layoutOwner !== (this.row(id)?.layoutOwner || undefined);
    this.put(id, { group, ...(isNewOwner && { layoutOwner, layoutAbsolute: undefined }) }, { orderKey: this.keyAt(operation) });
    this.placeInFlow(id, operation);
  }

  private keyAt({ beforeId, afterId }: Anchor): string {
    const anchor = this.placement(beforeId ?? afterId ?? "");
    return anchor ? keyBeside(anchor.orderKey, beforeId ? "below" : "above") : keyOnTop();
  }

  /** For an anchor that is an artboard, an `order` between it and its neighbour. */
  private slideOrderAt({ beforeId, afterId }: Anchor): Fields {
    const anchor = this.row(beforeId ?? afterId ?? "");
    if (!anchor || !isArtboard(anchor)) return {};
    const orders = this.before.allArtboards().map(({ id }) => this.row(id)?.order ?? 0);
    return { order: orderBeside(anchor.order ?? 0, orders, beforeId ? -1 : 1) };
  }

  private isPlaced(id: string): boolean {
    const { x, y, frame, group } = this.rows.get(id)?.fields ?? {};
    return (x ?? y ?? frame ?? group) !== undefined;
  }

  /** Of a placed layer: whether it is an artboard whose corner changes while its layers stay. */
  private isResizedArtboard(id: string): boolean {
    return isArtboard(this.before.get(id)) && !this.rows.get(id)?.movesContents;
  }

  /**
   * A container that the edit places too is passed over: the layer goes wherever that goes.
   * A resized artboard counts as its own container, so that it stays around its layers.
   */
  private noteContainers(id: string): void {
    const isSteady = (each: string) => this.before.has(each) && (!this.isPlaced(each) || this.isResizedArtboard(each));
    const containers = [id, ...this.containersOf(id)].filter(isSteady);
    for (const container of [...this.before.ancestors(id).filter(isSteady), ...containers]) {
      const placed = this.before.placement(container);
      if (placed) this.seen.travels[container] = [travelOf(placed).x, travelOf(placed).y];
    }
    const artboard = this.before.artboardOf(id);
    if (artboard && artboard.id !== id) this.seen.artboards[id] = artboard.id;
    if (containers[0]) this.followed.set(id, containers[0]);
  }

  /** The fields with their position shifted by as much as the layer's container has moved since the edit was made. */
  private following(id: string, fields: Fields, layers: LayerTree): Fields {
    const containerId = this.followed.get(id) ?? "";
    const [then, now] = [this.before.placement(containerId), layers.placement(containerId)];
    if (!then || !now) return fields;
    const { x, y } = minus(travelOf(now), travelOf(then));
    return {
      ...fields,
      ...(fields.x !== undefined && { x: movedBy(fields.x, x) }),
      ...(fields.y !== undefined && { y: movedBy(fields.y, y) }),
    };
  }

  /** The containers around a layer after the edit, nearest first. */
  private containersOf(id: string): string[] {
    const found: string[] = [];
    for (let parent = this.parentOf(id); parent && !found.includes(parent); parent = this.parentOf(parent)) found.push(parent);
    return found;
  }

  private parentOf(id: string): string | undefined {
    return parentIdOf(this.row(id), (each) => this.row(each)) ?? undefined;
  }

  /** A layer with all that it held before the edit and still holds. */
  private subtree(id: string): Row[] {
    const isHeld = (each: string) => each === id || this.containersOf(each).includes(id);
    return this.before.withDescendants([id]).flatMap((each) => (isHeld(each) && this.row(each)) || []);
  }

  private placement(id: string): PlacedRow | undefined {
    const [guess, known] = [this.rows.get(id), this.before.placement(id)];
    return guess === undefined ? known : guessedRow(id, guess, known);
  }

  private row(id: string): Row | undefined {
    return this.placement(id)?.row;
  }

  private put(id: string, fields: Fields, more?: Omit<RowGuess, "fields">): void {
    const earlier = this.rows.get(id);
    if (fields.frame) this.arrivals.set(fields.frame, (this.arrivals.get(fields.frame) ?? new Set<string>()).add(id));
    this.rows.set(id, { ...earlier, ...more, fields: { ...earlier?.fields, ...fields } });
  }
}
