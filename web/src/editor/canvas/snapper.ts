import { type Axis, type Guide, guidesFor, overlaps, type Point, type Rect, snapShift, viewOf } from "../geometry";
import { type EditorState, isBox, isConnector, isGroup } from "../room";
import type { Pointer } from "./stage";

/** In screen pixels. */
const REACH = 6;
const BOTH: readonly Axis[] = ["x", "y"];

/** Lines things up with their neighbours in view. Ctrl turns it off; what does not snap lands on a whole pixel. */
export class Snapper {
  private readonly targets = new Map<string | null, Rect[]>();

  constructor(
    private readonly state: EditorState,
    private readonly movingIds: readonly string[],
  ) {}

  rect(rect: Rect, parentId: string | null, { mod }: Pointer, axes = BOTH): { at: Point; guides: Guide[] } {
    const targets = mod ? [] : this.targetsIn(parentId);
    const snapped = { ...rect };
    for (const axis of axes) {
      const shift = snapShift(rect, targets, axis, REACH / this.state.camera.zoom);
      snapped[axis] = shift === undefined ? Math.round(rect[axis]) : rect[axis] + shift;
    }
    return { at: { x: snapped.x, y: snapped.y }, guides: axes.flatMap((axis) => guidesFor(snapped, targets, axis)) };
  }

  point(point: Point, parentId: string | null, pointer: Pointer, axes = BOTH): { at: Point; guides: Guide[] } {
    return this.rect({ x: point.x, y: point.y, w: 0, h: 0 }, parentId, pointer, axes);
  }

  private targetsIn(parentId: string | null): Rect[] {
    const { layers, pageId, camera, viewport } = this.state;
    const known = this.targets.get(parentId);
    if (known) return known;
    const artboardId = layers.artboardOf(parentId ?? "")?.id;
    const neighbours = artboardId ? layers.rows([artboardId, ...layers.children(artboardId)]) : layers.roots(pageId);
    const fellowMembers =
      parentId === null || parentId === artboardId ? [] : layers.rows([parentId, ...layers.children(parentId)]);
    // What is drawn around the moving layers changes with them, and so does all else in a flow that they are in.
    const isReflowing = this.movingIds.some((id) => layers.isInFlow(id));
    const around = this.movingIds.flatMap((id) => layers.ancestors(id).filter((each) => each !== artboardId));
    const changing = new Set([...this.movingIds, ...around.filter((id) => isReflowing || isGroup(layers.get(id)))]);
    const items = neighbours.flatMap((row) => (isBox(row) && !row.hidden && !changing.has(row.id) ? layers.flowOf(row.id) : []));
    const view = viewOf(camera, viewport);
    const targets = [...neighbours, ...items, ...(isReflowing ? [] : fellowMembers)]
      .filter((row) => !row.hidden && !changing.has(row.id) && !isConnector(row))
      .flatMap((row) => layers.bounds(row.id) ?? [])
      .filter((bounds) => overlaps(bounds, view));
    this.targets.set(parentId, targets);
    return targets;
  }
}
