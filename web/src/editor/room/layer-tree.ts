import { boundsOf, centreOf, pathEnds, type Rect, rectBetween, union } from "../geometry";
import { ArtboardOffset, type StoredRow } from "./artboard-offset";
import { mastersPageOf } from "./masters-page";
import { boxOf, canOwn, flowsIn, hasLayout, isArtboard, isConnector, isGroup, isMaster, movedBy, parentIdOf } from "./rows";
import { SharedMap } from "./shared-map";
import type { MovedArtboard, PageList, PlacedRow, Row } from "./types";

/** What a step or a guess does to a tree. A whole document has this shape too. */
export interface LayerChanges {
  layers?: readonly PlacedRow[];
  removedIds?: readonly string[];
  /** Artboards whose layers shift with them, except those in `layers`. */
  moved?: readonly MovedArtboard[];
  pages?: PageList;
}

type ParentId = string | null;
const NONE: readonly string[] = [];
const ONE_PAGE: PageList = { list: [{ id: "page-1", name: "" }], defaultId: "page-1" };

/** A document's pages and layers. Immutable: rows and child lists that a change leaves alone keep their identity. */
export class LayerTree {
  static readonly EMPTY = new LayerTree(ONE_PAGE, new SharedMap(), new Map(), new Map(), new Map());

  private readonly knownBounds = new Map<string, Rect | undefined>();
  private sortedArtboards?: Row[];
  private slideNumbers?: Map<string, number>;

  private constructor(
    readonly pages: PageList,
    private stored: SharedMap<StoredRow>,
    private readonly childIds: Map<ParentId, readonly string[]>,
    private readonly offsets: Map<string, ArtboardOffset>,
    private readonly versions: Map<string, object>,
  ) {}

  has(id: string): boolean {
    return this.stored.get(id) !== undefined;
  }

  get(id: string): Row | undefined {
    return this.placement(id)?.row;
  }

  placement(id: string): PlacedRow | undefined {
    const stored = this.stored.get(id);
    if (!stored || this.offsets.size === 0 || isArtboard(stored.row)) return stored;
    return this.offsets.get(this.rootOf(id))?.apply(stored) ?? stored;
  }

  /** The rows of those ids that exist. */
  rows(ids: Iterable<string>): Row[] {
    const rows: Row[] = [];
    for (const id of ids) {
      const row = this.get(id);
      if (row) rows.push(row);
    }
    return rows;
  }

  /** The ids of all layers that pass, in no particular order. The test may not rely on a row's position. */
  idsWhere(test: (row: Row) => unknown): string[] {
    const ids: string[] = [];
    for (const { row } of this.stored.values()) if (test(row)) ids.push(row.id);
    return ids;
  }

  /** An object that is replaced whenever an artboard or its layers change, other than by moving together. */
  versionOf(artboardId: string): object {
    return this.versions.get(artboardId) ?? this;
  }

  parentOf(id: string): ParentId {
    return parentIdOf(this.storedRow(id), (each) => this.storedRow(each));
  }

  isInFlow(id: string): boolean {
    return flowsIn(this.storedRow(this.parentOf(id) ?? ""), this.storedRow(id));
  }

  /** The items that a container lays out, in their order. */
  flowOf(id: string): Row[] {
    const container = this.storedRow(id);
    const items = hasLayout(container) ? this.rows(this.children(id)).filter((row) => flowsIn(container, row)) : [];
    return items.sort((a, b) => (a.layoutOrder ?? 0) - (b.layoutOrder ?? 0));
  }

  /** In paint order, lowest first. `null` gives the artboards and the loose layers of every page. */
  children(parentId: ParentId): readonly string[] {
    return this.childIds.get(parentId) ?? NONE;
  }

  /** In paint order, each container before what it holds. */
  descendants(id: string): string[] {
    return this.withDescendants(this.children(id));
  }

  withDescendants(ids: readonly string[]): string[] {
    const found = new Set<string>();
    const visit = (id: string) => {
      if (found.has(id)) return;
      found.add(id);
      this.children(id).forEach(visit);
    };
    ids.forEach(visit);
    return [...found];
  }

  /** Nearest first. */
  ancestors(id: string): string[] {
    const found: string[] = [];
    // Two people can each guess that their group goes inside the other's, until the room refuses one of them.
    for (let next = this.parentOf(id); next !== null && !found.includes(next); next = this.parentOf(next)) found.push(next);
    return found;
  }

  /** The artboard that a layer is on, or is. */
  artboardOf(id: string): Row | undefined {
    const root = this.get(this.rootOf(id));
    return isArtboard(root) ? root : undefined;
  }

  /** For a master and its layers, that is the page of masters. */
  pageOf(id: string): string {
    return this.pageOfRoot(this.storedRow(this.rootOf(id)));
  }

  /** Slides and masters, of every page, in their order. */
  allArtboards(): Row[] {
    this.sortedArtboards ??= this.rows(this.children(null))
      .filter(isArtboard)
      .sort((a, b) => (a.order ?? 0) - (b.order ?? 0) || (a.x ?? 0) - (b.x ?? 0));
    return this.sortedArtboards;
  }

  /** In slide order: those of one page if it is given, or else all but the masters. */
  artboards(pageId?: string): Row[] {
    return this.allArtboards().filter((row) => (pageId === undefined ? !isMaster(row) : this.pageOfRoot(row) === pageId));
  }

  /** A slide's number among those of its page. A master or a hidden slide has none. */
  numberOf(id: string): number | undefined {
    if (!this.slideNumbers) {
      const counts = new Map<string, number>();
      this.slideNumbers = new Map();
      for (const row of this.artboards().filter(({ hidden }) => !hidden)) {
        const number = (counts.get(this.pageOfRoot(row)) ?? 0) + 1;
        counts.set(this.pageOfRoot(row), number);
        this.slideNumbers.set(row.id, number);
      }
    }
    return this.slideNumbers.get(id);
  }

  /** A page's top level in paint order: its artboards, then the loose layers above them. */
  roots(pageId: string): Row[] {
    const loose = this.rows(this.children(null)).filter(
      (row) => !isArtboard(row) && (row.pageId || this.pages.defaultId) === pageId,
    );
    return [...this.artboards(pageId), ...loose];
  }

  /** All that goes when a page is deleted, its masters included. */
  storedRoots(pageId: string): Row[] {
    return [...this.roots(pageId), ...this.roots(mastersPageOf(pageId))];
  }

  /** The layer itself or the container around it that is locked. */
  lockAround(id: string | null | undefined): string | undefined {
    return id ? [id, ...this.ancestors(id)].find((each) => this.get(each)?.locked) : undefined;
  }

  isLocked(id: string): boolean {
    return this.lockAround(id) !== undefined;
  }

  isHidden(id: string): boolean {
    return [id, ...this.ancestors(id)].some((each) => this.get(each)?.hidden);
  }

  /** The upright rectangle around a layer; for a group, around its members; for a connector, roughly where it runs. */
  bounds(id: string): Rect | undefined {
    if (!this.knownBounds.has(id)) {
      const row = this.get(id);
      this.knownBounds.set(id, undefined);
      if (row) this.knownBounds.set(id, isGroup(row) ? this.boundsOfAll(this.children(id)) : this.ownBounds(row));
    }
    return this.knownBounds.get(id);
  }

  boundsOfAll(ids: readonly string[]): Rect | undefined {
    return union(ids.map((id) => this.bounds(id)));
  }

  /** Those of `ids` that exist and are not inside another of them, lowest first. */
  outermost(ids: readonly string[]): string[] {
    const given = new Set(ids);
    const paths = [...given]
      .filter((id) => this.has(id))
      .map((id) => ({ id, above: this.ancestors(id) }))
      .filter(({ above }) => !above.some((ancestor) => given.has(ancestor)))
      .map(({ id, above }) => ({ id, key: [...above.reverse(), id].map((each) => this.paintKey(each)).join("\0") }));
    return paths.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ id }) => id);
  }

  /** The tree after some changes. It costs what they list, and nothing for each layer of a moved artboard. */
  with({ layers = [], removedIds = NONE, moved = [], pages = this.pages }: LayerChanges): LayerTree {
    if (layers.length + removedIds.length + moved.length === 0 && pages === this.pages) return this;
    const changed = new Map<string, PlacedRow | null>();
    for (const placed of layers) changed.set(placed.row.id, placed);
    for (const id of removedIds) changed.set(id, null);
    const { childIds, offsets, versions } = this;
    const next = new LayerTree(pages, this.stored.with(changed), new Map(childIds), new Map(offsets), new Map(versions));
    for (const move of moved) next.offsets.set(move.id, new ArtboardOffset(next.offsets.get(move.id), move));

    const changedIds = [...changed.keys()];
    const touched = changedIds.concat(this.possibleMembers(changedIds, next));
    const hasNewParent = (id: string) => this.parentOf(id) !== next.parentOf(id);
    const hasNewKey = (id: string) => this.stored.get(id)?.orderKey !== next.stored.get(id)?.orderKey;
    next.updateChildLists(
      touched.filter((id) => hasNewParent(id) || hasNewKey(id)),
      this,
    );
    const reparented = next.withDescendants(touched.filter((id) => this.has(id) && hasNewParent(id)));
    const unlisted = reparented.filter((id) => !changed.has(id));
    if (next.offsets.size > 0) next.recordOffsets(layers, unlisted, this);
    next.renewVersions(changedIds.concat(unlisted), moved, this);
    return next;
  }

  /** A connector's row is not rewritten when its layers move. */
  private ownBounds(row: Row): Rect {
    const own = boundsOf(boxOf(row));
    if (!isConnector(row)) return own;
    const [start, end] = [row.bindStart, row.bindEnd].map((id, index) => {
      const target = this.bounds(id ?? "");
      return target ? centreOf(target) : pathEnds(row)?.[index];
    });
    return start && end ? rectBetween(start, end) : own;
  }

  /** The layers whose parent may change because one of `ids` appears or disappears as a container, or gets another owner. */
  private possibleMembers(ids: readonly string[], next: LayerTree): string[] {
    const parents = new Set<ParentId>();
    for (const id of ids) {
      const [was, is] = [this.storedRow(id), next.storedRow(id)];
      const isSame = was && is && was.kind === is.kind && was.layoutOwner === is.layoutOwner;
      if (isSame || ![was, is].some((each) => canOwn(each) || isGroup(each))) continue;
      // A row that names a missing container is held by its artboard, or by nothing.
      for (const parentId of [id, (is ?? was)?.frame || null, null]) parents.add(parentId);
    }
    return [...parents].flatMap((parentId) => this.children(parentId));
  }

  /** Notes which of its artboard's moves each row already holds. `unlisted` rows went to another parent with their group. */
  private recordOffsets(listed: readonly PlacedRow[], unlisted: readonly string[], before: LayerTree): void {
    const records = new Map<string, StoredRow>();
    const record = (placed: PlacedRow | undefined, offsets: LayerTree["offsets"]) => {
      const id = placed?.row.id ?? "";
      if (placed && this.has(id)) records.set(id, { ...placed, offset: offsets.get(this.rootOf(id)) });
    };
    for (const placed of listed) record(placed, this.offsets);
    for (const id of unlisted) record(before.placement(id), before.offsets);
    this.stored = this.stored.with(records);
  }

  /** Gives a new version to each artboard that held or holds a changed layer. */
  private renewVersions(changedIds: readonly string[], moved: readonly MovedArtboard[], before: LayerTree): void {
    const isExact = ({ id, dx, dy }: MovedArtboard) => {
      const [from, to] = [before.storedRow(id), this.storedRow(id)];
      return movedBy(from?.x, dx) === movedBy(to?.x, 0) && movedBy(from?.y, dy) === movedBy(to?.y, 0);
    };
    const onlyMoved = new Set(moved.filter(isExact).map(({ id }) => id));
    const roots = new Set<string>();
    for (const tree of [before, this]) {
      for (const id of changedIds) if (tree.has(id) && !onlyMoved.has(id)) roots.add(tree.rootOf(id));
    }
    for (const id of roots) {
      if (isArtboard(this.storedRow(id))) this.versions.set(id, {});
      else this.versions.delete(id);
    }
  }

  private updateChildLists(ids: readonly string[], before: LayerTree): void {
    const lists = new Map<ParentId, Set<string>>();
    const listOf = (parentId: ParentId): Set<string> => {
      const list = lists.get(parentId) ?? new Set(this.children(parentId));
      lists.set(parentId, list);
      return list;
    };
    for (const id of ids) {
      if (before.has(id)) listOf(before.parentOf(id)).delete(id);
      if (this.has(id)) listOf(this.parentOf(id)).add(id);
    }
    for (const [parentId, list] of lists) {
      const keyed = Array.from(list, (id) => ({ id, key: this.paintKey(id) }));
      const sorted = keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ id }) => id);
      if (sorted.length > 0) this.childIds.set(parentId, sorted);
      else this.childIds.delete(parentId);
    }
  }

  private paintKey(id: string): string {
    return `${this.stored.get(id)?.orderKey}\0${id}`;
  }

  /** A row as it arrived. Its position may be out of date. */
  private storedRow(id: string): Row | undefined {
    return this.stored.get(id)?.row;
  }

  private pageOfRoot(root: Row | undefined): string {
    const pageId = root?.pageId || this.pages.defaultId;
    return isMaster(root) ? mastersPageOf(pageId) : pageId;
  }

  private rootOf(id: string): string {
    return this.ancestors(id).at(-1) ?? id;
  }
}
