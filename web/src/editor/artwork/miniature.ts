import { cssColor } from "../brief";
import type { Camera } from "../geometry";
import { boxOf, type Fragment, type RoomClient, type Row, shownRow } from "../room";
import styles from "./artwork.module.css";
import type { FontDownloads } from "./font-downloads";
import { matrixOf, multiplied } from "./matrix";
import { placement, svgOf } from "./nodes";
import type { Renditions } from "./renditions";
import { type DrawnPicture, Replay } from "./replay";
import { Surface } from "./surface";

/** The hairline around an artboard, in a grey that shows in both themes. */
const EDGE = "#80808030";

interface Part {
  row: Row;
  fragment: Fragment | undefined;
}

const isSame = (one: Part, other: Part | undefined) => one.row === other?.row && one.fragment === other.fragment;

function drawEdge({ context }: Surface): void {
  context.resetTransform();
  context.setLineDash([]);
  Object.assign(context, { strokeStyle: EDGE, lineWidth: 1, lineJoin: "miter" });
  context.strokeRect(0.5, 0.5, context.canvas.width - 1, context.canvas.height - 1);
}

/** An artboard seen from afar, as one bitmap. The browser's work for each frame grows with the elements on the page. */
export class Miniature {
  readonly element = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
  /** The artboard, then its layers in paint order. */
  private parts: Part[] = [];
  private layerIds: readonly string[] = [];
  /** Pixels of the screen to a unit of the canvas. */
  private scale = 1;
  private drawn?: { scale: number; isComplete: boolean; pictures: DrawnPicture[] };
  isStale = true;

  constructor(
    private readonly room: RoomClient,
    readonly artboardId: string,
    private readonly options = { hasPrompts: false },
  ) {
    this.element.className = styles.miniature ?? "";
  }

  get hasPicture(): boolean {
    return this.drawn !== undefined;
  }

  get isFinished(): boolean {
    return !this.isStale && this.drawn?.isComplete === true && this.drawn.pictures.every(({ isFinal }) => isFinal);
  }

  /** Whether its fragments have arrived. Until then it shows its background. */
  get canBeDrawn(): boolean {
    return this.parts.at(-1)?.fragment !== undefined || (this.hasPicture && this.parts[0]?.fragment !== undefined);
  }

  /** Takes note of what it should show, and where. The same list as before means that its layers have at most moved with it. */
  show(layerIds: readonly string[], camera: Camera): void {
    const hasChanged = layerIds !== this.layerIds;
    this.layerIds = layerIds;
    if (hasChanged) this.readLayers();
    this.scale = camera.zoom * devicePixelRatio;
    this.isStale ||= this.scale !== this.drawn?.scale;
    this.place(camera);
  }

  /** Takes note that a fragment or a draft row of one of its layers has changed. */
  refresh(camera: Camera): void {
    this.readLayers();
    this.place(camera);
  }

  /** Reads its rows and fragments, and asks for the fragments that are missing. `draw` does the slow part. */
  private readLayers(): void {
    const { state, fragments } = this.room;
    const ids = [this.artboardId, ...this.layerIds];
    const parts = ids.flatMap((id): Part | [] => {
      const row = shownRow(state, id);
      return row ? { row, fragment: fragments.get(id) } : [];
    });
    this.isStale ||= parts.length !== this.parts.length || parts.some((part, index) => !isSame(part, this.parts[index]));
    this.parts = parts;
    fragments.want(ids.filter((id) => state.layers.has(id)));
  }

  retryFonts(): void {
    this.isStale ||= !this.drawn?.isComplete;
  }

  retryPictures(renditions: Renditions): void {
    const hasChanged = ({ url, pixels, image, isFinal }: DrawnPicture) => {
      const best = renditions.best(url, pixels);
      return best.image !== image || best.isFinal !== isFinal;
    };
    this.isStale ||= this.drawn?.pictures.some(hasChanged) === true;
  }

  draw(fonts: FontDownloads, renditions: Renditions): void {
    const [artboard] = this.parts;
    if (!artboard) return;
    const { element } = this;
    const { x, y, w, h } = boxOf(artboard.row);
    const [width, height] = [this.pixels(w), this.pixels(h)];
    const toPixels = multiplied([width / w, 0, 0, height / h, 0, 0], [1, 0, 0, 1, -x, -y]);
    const matrixFor = ({ row, fragment }: Part) => multiplied(toPixels, matrixOf(placement(row, fragment)));
    Surface.borrow(width, height, (surface) => {
      const replay = new Replay(surface, fonts, renditions);
      const drawParts = () => {
        for (const part of this.parts)
          if (part.fragment)
            replay.fragment(svgOf(part.row, part.fragment, this.options.hasPrompts), matrixFor(part), part.fragment.blend);
      };
      const outline = artboard.fragment?.childClip;
      if (outline) surface.clipped(new Path2D(outline), matrixFor(artboard), "nonzero", drawParts);
      else drawParts();
      if ((artboard.row.shape ?? "rect") === "rect") drawEdge(surface);
      Object.assign(element, { width, height });
      element.getContext("bitmaprenderer")?.transferFromImageBitmap(surface.context.canvas.transferToImageBitmap());
      const isComplete = replay.hasAllFonts && this.parts.every(({ fragment }) => fragment);
      this.drawn = { scale: this.scale, isComplete, pictures: replay.pictures };
    });
    Object.assign(element.style, { background: "", opacity: artboard.fragment?.opacity ?? "" });
    this.isStale = false;
  }

  private pixels(length: number): number {
    return Math.max(1, Math.round(length * this.scale));
  }

  /** Places it on whole pixels of the screen, so that the browser copies the bitmap and does not blur it. */
  private place(camera: Camera): void {
    const row = shownRow(this.room.state, this.artboardId);
    if (!row) return;
    const { x, y, w, h } = boxOf(row);
    const snapped = (at: number, origin: number) => Math.round((at - origin) * this.scale) / devicePixelRatio;
    Object.assign(this.element.style, {
      left: `${snapped(x, camera.x)}px`,
      top: `${snapped(y, camera.y)}px`,
      width: `${this.pixels(w) / devicePixelRatio}px`,
      height: `${this.pixels(h) / devicePixelRatio}px`,
      background: this.drawn ? "" : cssColor(this.room.state.brief, row.bg || "#ffffff"),
    });
  }
}
