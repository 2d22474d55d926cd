import { type Camera, grow, holdsRect, type Point, type Rect, type Size, toScreen, viewOf } from "../geometry";
import type { EditorSession, EditorState, LayerTree, Row } from "../session";
import styles from "./artwork.module.css";
import { planSheets, type SheetPlan } from "./culling";
import { arrange, LayerNode, SheetNode } from "./nodes";

/** What to show of the document: a page on the canvas, or one artboard when presenting. */
export interface View {
  camera: Camera;
  viewport: Size;
  artboardId?: string;
}

const SETTLE_MS = 120;
/** How far the picture may be slid, in pixels, or magnified before it is drawn afresh. */
const LONGEST_SLIDE = 20_000;
const MOST_MAGNIFIED = 3;
/** The share of the view's size that is drawn beyond each side, so that a pan finds it ready. */
const OVERSCAN = 0.4;

/**
 * Keeps the server's fragments on show for the layers in view. It works on the DOM directly, once a frame.
 * A pan or zoom only transforms the finished picture, which the browser does without repainting; it is redrawn sharp when the zoom rests.
 */
export class Painter {
  private readonly slider = Object.assign(document.createElement("div"), { className: styles.slider });
  private readonly world = Object.assign(document.createElement("div"), { className: styles.world });
  private nodes = new Map<string, LayerNode>();
  private sheets = new Map<string | undefined, SheetNode>();
  private planned?: { layers: LayerTree; structure: string; region: Rect };
  private drawnAt?: Camera;
  private shownDraft?: EditorState["draftRows"];
  private hasNewFragments = false;
  private lastZoom = 0;
  private frame = 0;
  private settling?: ReturnType<typeof setTimeout>;
  private readonly unsubscribes: (() => void)[];

  constructor(
    host: HTMLElement,
    private readonly session: EditorSession,
    private readonly view: () => View,
  ) {
    this.slider.append(this.world);
    host.append(this.slider);
    const onFragments = () => {
      this.hasNewFragments = true;
      this.schedule();
    };
    this.unsubscribes = [session.store.subscribe(() => this.schedule()), session.fragments.subscribe(onFragments)];
    this.schedule();
  }

  dispose(): void {
    for (const unsubscribe of this.unsubscribes) unsubscribe();
    cancelAnimationFrame(this.frame);
    clearTimeout(this.settling);
    this.slider.remove();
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
    const { layers, draftRows, pageId } = this.session.state;
    const isRedrawn = this.slide(camera);
    const view = viewOf(camera, viewport);
    const structure = [artboardId ?? pageId, ...Array.from(draftRows.values(), (row) => `${row.id} ${row.frame}`)].join();
    const { planned } = this;
    const needsPlan =
      isRedrawn || planned?.layers !== layers || planned.structure !== structure || !holdsRect(planned.region, view);
    if (needsPlan) {
      const region = grow(view, Math.max(view.w, view.h) * OVERSCAN);
      const tree = withDraftStructure(layers, draftRows);
      this.mount(planSheets(tree, artboardId ? tree.rows([artboardId]) : tree.roots(pageId), region, draftRows));
      this.planned = { layers, structure, region };
    }
    if (needsPlan || this.hasNewFragments || draftRows !== this.shownDraft) this.refresh();
  }

  /** Follows the camera. Returns whether the picture has to be drawn afresh. */
  private slide(camera: Camera): boolean {
    const offsetOf = (from: Point) => toScreen(camera, from);
    const old = this.drawnAt;
    const isFar = (from: Camera) =>
      Math.hypot(offsetOf(from).x, offsetOf(from).y) > LONGEST_SLIDE ||
      Math.abs(Math.log(camera.zoom / from.zoom)) > Math.log(MOST_MAGNIFIED);
    const base = old && !isFar(old) ? old : camera;
    if (base !== old) this.world.style.transform = `scale(${base.zoom}) translate(${-base.x}px, ${-base.y}px)`;
    this.drawnAt = base;
    // A fraction of a pixel would blur the whole picture.
    const [x, y] = [offsetOf(base).x, offsetOf(base).y].map((length) => Math.round(length * devicePixelRatio) / devicePixelRatio);
    this.slider.style.transform = `translate(${x}px, ${y}px) scale(${camera.zoom / base.zoom})`;
    if (camera.zoom !== this.lastZoom) {
      clearTimeout(this.settling);
      if (camera.zoom !== base.zoom) this.settling = setTimeout(() => this.sharpen(), SETTLE_MS);
    }
    this.lastZoom = camera.zoom;
    return base !== old;
  }

  private sharpen(): void {
    this.drawnAt = undefined;
    this.schedule();
  }

  private mount(plan: readonly SheetPlan[]): void {
    const [oldNodes, oldSheets] = [this.nodes, this.sheets];
    this.nodes = new Map();
    this.sheets = new Map();
    const nodeFor = (id: string) => {
      const node = oldNodes.get(id) ?? new LayerNode(id);
      this.nodes.set(id, node);
      return node;
    };
    for (const { artboardId } of plan) {
      const artboard = artboardId === undefined ? undefined : nodeFor(artboardId);
      this.sheets.set(artboardId, oldSheets.get(artboardId) ?? new SheetNode(artboard));
    }
    for (const { artboardId, layerIds } of plan) {
      const contents = this.sheets.get(artboardId)?.contents;
      if (contents)
        arrange(
          contents,
          layerIds.map((id) => nodeFor(id).element),
        );
    }
    arrange(
      this.world,
      Array.from(this.sheets.values(), (sheet) => sheet.element),
    );
  }

  private refresh(): void {
    const { fragments, state } = this.session;
    const stored: string[] = [];
    for (const [id, node] of this.nodes) {
      const known = state.layers.get(id);
      const row = state.draftRows.get(id) ?? known;
      if (!row) continue;
      if (known) stored.push(id);
      node.show(row, fragments.get(id), state);
      this.sheets.get(id)?.showArtboard(row, fragments.get(id), this.drawnAt?.zoom ?? 1);
    }
    this.shownDraft = state.draftRows;
    this.hasNewFragments = false;
    fragments.want(stored);
  }
}

/** The tree with the layers that a draft adds, or carries to another artboard, on top of their new parent. */
function withDraftStructure(layers: LayerTree, draftRows: ReadonlyMap<string, Row>): LayerTree {
  const rehomed = [...draftRows.values()].filter((row) => !layers.has(row.id) || layers.get(row.id)?.frame !== row.frame);
  return layers.with(rehomed.map((row, index) => ({ row, orderKey: `\uffff\uffff${String(index).padStart(6, "0")}` })));
}
