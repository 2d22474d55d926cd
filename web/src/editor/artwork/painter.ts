import { type Camera, grow, holdsRect, type Rect, type Size, viewOf } from "../geometry";
import { type EditorState, keyOnTop, type LayerTree, NO_DRAFT, type RoomClient, type Row, shownRow } from "../room";
import { artboardsInUse, planSheets, type SheetPlan } from "./culling";
import { FontDownloads } from "./font-downloads";
import { Miniature } from "./miniature";
import { arrange, LayerNode, SheetNode } from "./nodes";
import { Renditions } from "./renditions";
import { Slider } from "./slider";

/** What to show of the document: a page on the canvas, or one artboard when presenting. */
export interface View {
  camera: Camera;
  viewport: Size;
  artboardId?: string;
}

/** The share of the view's size that is drawn beyond each side, so that a pan finds it ready. */
const OVERSCAN = 0.4;
/** What a frame may spend on miniatures, while the view or a layer moves and while nothing does. The rest wait for the next. */
const MINIATURES_MS = { moving: 4, still: 80 };

/** Keeps the server's fragments on show for the layers in view. It works on the DOM directly, once a frame. */
export class Painter {
  private readonly slider = new Slider(() => this.schedule());
  private readonly fonts = new FontDownloads(() => this.retryFonts());
  private readonly renditions: Renditions;
  private nodes = new Map<string, LayerNode>();
  private sheets = new Map<string | undefined, SheetNode>();
  private miniatures = new Map<string, Miniature>();
  private planned?: { layers: LayerTree; camera: Camera; structure: string; region: Rect };
  private inUse: readonly string[] = [];
  private shownCamera?: Camera;
  private shownDraft = NO_DRAFT;
  /** The layers whose fragments or draft rows have changed since the last frame. */
  private readonly changedIds = new Set<string>();
  private hasNewRenditions = false;
  private frame = 0;
  private readonly unsubscribes: (() => void)[];

  constructor(
    private readonly host: HTMLElement,
    private readonly room: RoomClient,
    private readonly view: () => View,
  ) {
    host.append(this.slider.element);
    const onFragments = (ids: readonly string[]) => {
      for (const id of ids) this.changedIds.add(id);
      this.schedule();
    };
    const onRenditions = () => {
      this.hasNewRenditions = true;
      this.schedule();
    };
    this.renditions = Renditions.of(room);
    this.unsubscribes = [
      room.store.subscribe(() => this.schedule()),
      room.fragments.subscribe(onFragments),
      this.renditions.subscribe(onRenditions),
    ];
    // At once, so that the server draws while the browser lays out the page.
    this.paint();
  }

  dispose(): void {
    for (const unsubscribe of this.unsubscribes) unsubscribe();
    cancelAnimationFrame(this.frame);
    this.slider.dispose();
    this.fonts.dispose();
  }

  schedule(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.paint();
    });
  }

  elementOf(id: string): SVGGElement | undefined {
    return this.nodes.get(id)?.element;
  }

  private paint(): void {
    const { camera, viewport, artboardId } = this.view();
    if (viewport.w === 0) return;
    const { state } = this.room;
    const { layers, draftRows, pageId } = state;
    const drawnAt = this.slider.follow(camera);
    const view = viewOf(camera, viewport);
    const inUse = artboardsInUse(state, this.inUse);
    this.inUse = inUse;
    const structure = [
      artboardId ?? pageId,
      ...inUse,
      ...Array.from(draftRows.values(), (row) => `${row.id} ${ownersOf(row)}`),
    ].join();
    const { planned, sheets: oldSheets } = this;
    const needsPlan =
      planned?.layers !== layers ||
      planned.camera !== drawnAt ||
      planned.structure !== structure ||
      !holdsRect(planned.region, view);
    if (needsPlan) {
      const region = grow(view, Math.max(view.w, view.h) * OVERSCAN);
      const tree = withDraftStructure(layers, draftRows);
      const roots = artboardId ? tree.rows([artboardId]) : tree.roots(pageId);
      const isLive = (id: string) => id === artboardId || inUse.includes(id);
      this.mount(planSheets(tree, roots, { region, zoom: drawnAt.zoom, pinned: draftRows, isLive }), drawnAt);
      this.planned = { layers, camera: drawnAt, structure, region };
    }
    if (draftRows !== this.shownDraft) for (const id of [...this.shownDraft.keys(), ...draftRows.keys()]) this.changedIds.add(id);
    const hasChanges = needsPlan || this.changedIds.size > 0;
    this.showChanged(drawnAt);
    const { hasNewRenditions } = this;
    if (hasNewRenditions) this.showPictures(drawnAt);
    const isZooming = (this.shownCamera ?? camera).zoom !== camera.zoom;
    const isMoving = draftRows.size > 0 || (this.shownCamera ?? camera) !== camera;
    this.shownCamera = camera;
    this.shownDraft = draftRows;
    this.hasNewRenditions = false;
    const hasDrawn = this.drawMiniatures(isMoving ? MINIATURES_MS.moving : MINIATURES_MS.still, (miniature) => {
      // One that replaces a sheet is drawn at once, or the artboard would blink.
      if (oldSheets.has(miniature.artboardId)) return "now";
      return isZooming && miniature.hasPicture ? "later" : "soon";
    });
    if (hasChanges || hasNewRenditions || hasDrawn) this.host.ariaBusy = String(!this.isFinished());
  }

  private mount(plan: readonly SheetPlan[], camera: Camera): void {
    const [oldNodes, oldSheets, oldMiniatures] = [this.nodes, this.sheets, this.miniatures];
    this.nodes = new Map();
    this.sheets = new Map();
    this.miniatures = new Map();
    const elementFor = (id: string) => {
      const node = oldNodes.get(id) ?? new LayerNode(id, this.view().artboardId === undefined);
      this.nodes.set(id, node);
      this.changedIds.add(id);
      return node.element;
    };
    const elements = plan.map(({ artboardId, layerIds, isMiniature }) => {
      if (isMiniature && artboardId !== undefined) {
        const miniature = oldMiniatures.get(artboardId) ?? new Miniature(this.room, artboardId, { hasPrompts: true });
        miniature.element.dataset.miniatureOf = artboardId;
        this.miniatures.set(artboardId, miniature);
        miniature.show(layerIds, camera);
        return miniature.element;
      }
      const artboard = artboardId === undefined ? undefined : elementFor(artboardId);
      const sheet = oldSheets.get(artboardId) ?? new SheetNode(artboard);
      this.sheets.set(artboardId, sheet);
      sheet.place(camera);
      arrange(sheet.contents, layerIds.map(elementFor));
      return sheet.element;
    });
    arrange(this.slider.element, elements);
  }

  /** Updates the changed layers that are on show, and asks for the fragments that they lack. */
  private showChanged(camera: Camera): void {
    const { fragments, state } = this.room;
    const shownIds = [...this.changedIds].filter((id) => this.nodes.has(id));
    for (const id of shownIds) this.showLayer(id, camera);
    fragments.want(shownIds.filter((id) => state.layers.has(id)));
    const artboardIds = Array.from(
      this.changedIds,
      (id) => state.draftRows.get(id)?.frame || (state.layers.artboardOf(id)?.id ?? id),
    );
    for (const id of new Set(artboardIds)) this.miniatures.get(id)?.refresh(camera);
    this.changedIds.clear();
  }

  private showLayer(id: string, camera: Camera): void {
    const { fragments, state } = this.room;
    const row = shownRow(state, id);
    if (!row) return;
    const node = this.nodes.get(id);
    node?.show(row, fragments.get(id), state);
    node?.showPictures(this.renditions, camera.zoom);
    this.sheets.get(id)?.showArtboard(row, fragments.get(id), camera.zoom);
  }

  private showPictures({ zoom }: Camera): void {
    for (const node of this.nodes.values()) node.showPictures(this.renditions, zoom);
    for (const miniature of this.miniatures.values()) miniature.retryPictures(this.renditions);
  }

  /** Draws stale miniatures for `budget` milliseconds. Returns whether there was any. */
  private drawMiniatures(budget: number, urgencyOf: (miniature: Miniature) => "now" | "soon" | "later"): boolean {
    const deadline = performance.now() + budget;
    let hasDrawn = false;
    for (const miniature of this.miniatures.values()) {
      if (!miniature.isStale || !miniature.canBeDrawn) continue;
      const urgency = urgencyOf(miniature);
      // It would have to be drawn again when the font arrives.
      if (this.fonts.isFetchingFont && urgency !== "now") continue;
      if (urgency === "now" || (urgency === "soon" && performance.now() < deadline)) miniature.draw(this.fonts, this.renditions);
      else this.schedule();
      hasDrawn = true;
    }
    return hasDrawn;
  }

  private retryFonts(): void {
    for (const miniature of this.miniatures.values()) miniature.retryFonts();
    this.schedule();
  }

  private isFinished(): boolean {
    return (
      [...this.miniatures.values()].every((miniature) => miniature.isFinished) &&
      [...this.nodes].every(([id, node]) => this.room.fragments.get(id) && !node.isAwaitingPictures)
    );
  }
}

const ownersOf = (row: Row | undefined) => `${row?.frame || ""} ${row?.layoutOwner || ""}`;

/** The tree with the layers that a draft adds, or carries to another artboard or container, on top of their new parent. */
function withDraftStructure(layers: LayerTree, draftRows: EditorState["draftRows"]): LayerTree {
  const hasNewParent = (row: Row) => !layers.has(row.id) || ownersOf(layers.get(row.id)) !== ownersOf(row);
  const reparented = [...draftRows.values()].filter(hasNewParent);
  return layers.with({ layers: reparented.map((row) => ({ row, orderKey: keyOnTop() })) });
}
