import { drawnFlow, isItsLike, slotAt } from "../commands";
import { boxHolds, fromLocal, holdsPoint, insertionAt, type Point, type Size, toLocal } from "../geometry";
import { boxOf, type EditorState, hasLayout, isArtboard, isMaster, type Row, type Slot } from "../room";
import { layersAt } from "./hit-test";
import type { Marks, Pointer } from "./stage";

/** In screen pixels: how far an item may stray from its container, and the rim of a nested one that counts as its parent's. */
const STRAY = 16;
const RIM = 8;
/** In screen pixels, from the last item to the mark after it. */
const MARGIN = 4;
/** How large a layer may be to join a container, as a share of its side. */
const MAX_SHARE_ALONG = 0.75;
const MAX_SHARE_ACROSS = 1.5;

export interface FoundSlot extends Slot {
  marks: Marks;
}

const areaOf = (size: Size | undefined) => (size ? size.w * size.h : 0);

/** Finds the place in a flow for what is being dragged or drawn. With Ctrl, nothing enters a container. */
export class SlotFinder {
  /** The containers of the flows that the layers are in. */
  private readonly own: Row[];
  /** Those that hold the layers outside of any flow, and go on doing so. */
  private readonly holders: string[];
  /** The containers that the layers merely lay over at the start. They take them only after the pointer has been away. */
  private underneath: string[];

  constructor(
    private readonly state: EditorState,
    private readonly ids: readonly string[] = [],
    from?: Point,
  ) {
    const { layers } = state;
    const around = layers.rows(new Set(ids.flatMap((id) => layers.ancestors(id)))).filter(hasLayout);
    const isItem = ids.some((id) => layers.isInFlow(id));
    this.own = isItem ? around : [];
    this.holders = isItem ? [] : around.map(({ id }) => id);
    this.underneath = from ? layersAt(state, from).flatMap((row) => (this.own.includes(row) ? [] : row.id)) : [];
  }

  /** `staying` are those of the layers that keep their places, as the originals of copies do. */
  at(pointer: Pointer, staying: readonly string[] = []): FoundSlot | undefined {
    const { layers, camera } = this.state;
    const container = this.containerAt(pointer);
    if (!container) return undefined;
    const box = boxOf(container);
    const flow = drawnFlow(
      layers,
      container,
      this.ids.filter((id) => !staying.includes(id)),
    );
    const { index, line } = insertionAt(flow, toLocal(box, pointer.point), MARGIN / camera.zoom);
    const marks: Marks = { targetIds: [container.id], insertion: [fromLocal(box, line[0]), fromLocal(box, line[1])] };
    return { ...slotAt(flow, index), marks };
  }

  private containerAt({ point, mod }: Pointer): Row | undefined {
    const under = layersAt(this.state, point).filter(hasLayout);
    this.underneath = this.underneath.filter((id) => under.some((row) => row.id === id));
    const taker = under.find((row) => this.own.includes(row) || (!mod && this.accepts(row, point)));
    const [nearest] = this.own;
    // Just outside its own container, an item is still in it, unless that is where another begins.
    const isNear =
      nearest && !this.state.layers.isInFlow(nearest.id) && boxHolds(boxOf(nearest), point, STRAY / this.state.camera.zoom);
    return isNear && (!taker || this.own.indexOf(taker) > 0) ? nearest : taker;
  }

  /** Whether the layers leave the items some room along each side that cannot grow, and do not jut far out across it. */
  private hasRoomIn(container: Row): boolean {
    const { layers } = this.state;
    const { axis, items } = drawnFlow(layers, container, this.ids);
    const box = boxOf(container);
    const fits = (side: "w" | "h", sizing: Row["layoutW"], isAlong: boolean) => {
      const share = isAlong && items.length > 0 ? MAX_SHARE_ALONG : MAX_SHARE_ACROSS;
      return sizing === "hug" || this.ids.every((id) => (layers.bounds(id)?.[side] ?? 0) <= box[side] * share);
    };
    return fits("w", container.layoutW, axis === "x") && fits("h", container.layoutH, axis === "y");
  }

  private accepts(container: Row, point: Point): boolean {
    const { layers, camera } = this.state;
    const { id } = container;
    const isDragged = [id, ...layers.ancestors(id)].some((each) => this.ids.includes(each));
    if (isDragged || layers.isLocked(id) || this.holders.includes(id) || this.underneath.includes(id)) return false;
    const box = boxOf(container);
    if (isMaster(container) || !this.hasRoomIn(container)) return false;
    // An artboard's padding is where logos and notes go.
    if (isArtboard(container) && !holdsPoint(drawnFlow(layers, container).inner, toLocal(box, point))) return false;
    const fits = (share: number) => this.ids.every((each) => areaOf(layers.bounds(each)) <= areaOf(box) * share);
    if (!layers.isInFlow(id)) return fits(1.5);
    const isCard = layers.rows(this.ids).some((row) => hasLayout(row) && isItsLike(boxOf(row), box));
    const rim = this.ids.length === 0 ? 0 : Math.min(RIM / camera.zoom, box.w / 4, box.h / 4);
    return !isCard && fits(2 / 3) && boxHolds(box, point, -rim);
  }
}
