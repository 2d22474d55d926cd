/** Keeps slides in one order: the canvas follows a change of their order, and their order follows a change on the canvas. */

import {
  centreOf,
  filledInOrder,
  holdsPoint,
  isSameSize,
  minus,
  type Point,
  placesAfter,
  placesInRow,
  rowsOf,
  type Slide,
  type SlideChange,
  tidy,
} from "../geometry";
import { Guess } from "./guess";
import type { LayerTree } from "./layer-tree";
import { storedPageOf } from "./masters-page";
import { boxOf, isArtboard } from "./rows";
import type { Edit, Operation } from "./types";

const slidesOn = (layers: LayerTree, pageId: string): Slide[] =>
  layers.artboards(pageId).map((row) => ({ ...boxOf(row), id: row.id }));
const idsOf = (slides: readonly { id: string }[]) => slides.map(({ id }) => id);
const isSameList = (a: readonly string[], b: readonly string[]) =>
  a.length === b.length && a.every((id, index) => id === b[index]);

/** A locked slide cannot be moved, so then the room lays the whole page out. */
function movesTo(layers: LayerTree, pageId: string, places: ReadonlyMap<string, Point>): Operation[] {
  const slides = slidesOn(layers, pageId);
  const moves = slides.flatMap(({ id, x, y }) => {
    const place = places.get(id) ?? { x, y };
    const [dx, dy] = [tidy(place.x - x), tidy(place.y - y)];
    return dx === 0 && dy === 0 ? [] : [{ op: "move" as const, id, dx, dy }];
  });
  if (!moves.some(({ id }) => layers.isLocked(id))) return moves;
  const rows = rowsOf(slides);
  const columns = rows.length > 1 ? Math.max(...rows.map((row) => row.length)) : places.size;
  return [{ op: "arrange", pageId: storedPageOf(pageId), columns }];
}

/**
 * Where new slides go after another, and the operations that put them in the order and make room once they are added.
 * On a page without slides they begin at `start`.
 */
export function insertion(layers: LayerTree, pageId: string, { arriving = [], afterId }: SlideChange, start: Point) {
  const rows = rowsOf(slidesOn(layers, pageId));
  const places = rows.length > 0 ? placesAfter(rows, { arriving, afterId }) : placesInRow(arriving, start);
  const reorders = arriving.flatMap(({ id }, index): Operation[] => {
    const anchorId = arriving[index - 1]?.id ?? afterId;
    return anchorId === undefined ? [] : [{ op: "reorder", id, afterId: anchorId }];
  });
  return { places, operations: [...reorders, ...movesTo(layers, pageId, places)] };
}

/** The moves after which a page's slides lie in the `wanted` order. `movedIds` have changed their place in it. */
function movesForOrder(layers: LayerTree, pageId: string, wanted: readonly string[], movedIds: readonly string[]): Operation[] {
  const slides = slidesOn(layers, pageId);
  const rows = rowsOf(slides);
  const byId = new Map(slides.map((slide) => [slide.id, slide]));
  const inOrder = wanted.flatMap((id) => byId.get(id) ?? []);
  const start = wanted.findIndex((id) => movedIds.includes(id));
  const arriving = inOrder.slice(start, start + movedIds.length);
  const isOneRun = arriving.every(({ id }) => movedIds.includes(id));
  const places = isOneRun
    ? placesAfter(rows, { leaving: movedIds, arriving, afterId: wanted[start - 1] }, filledInOrder(rows, slides))
    : placesAfter(rows, {}, filledInOrder(rows, inOrder));
  return movesTo(layers, pageId, places);
}

/** Puts each of `movedIds` after the slide that it follows in `wanted`. */
function reordersTo(wanted: readonly string[], current: readonly string[], movedIds: ReadonlySet<string>): Operation[] {
  return wanted.flatMap((id, index): Operation[] => {
    if (!movedIds.has(id)) return [];
    if (index > 0) return [{ op: "reorder", id, afterId: wanted[index - 1] }];
    return current[0] === id ? [] : [{ op: "reorder", id, beforeId: current[0] }];
  });
}

/** For slides that were moved or drawn on the canvas. */
function reordersForPlaces(before: LayerTree, after: LayerTree, pageId: string, placedIds: readonly string[]): Operation[] {
  const slides = slidesOn(after, pageId);
  const [was, wanted] = [slidesOn(before, pageId), slides].map((each) => idsOf(rowsOf(each).flat()));
  if (!was || !wanted || isSameList(was, wanted) || isSameList(idsOf(slides), wanted)) return [];
  const placed = new Set(placedIds);
  // A slide that leaves its row can change which of the others lie side by side.
  const [stood = [], stand = []] = [was, wanted].map((ids) => ids.filter((id) => !placed.has(id)));
  const displaced = stand.filter((id, index) => id !== stood[index] && !before.isLocked(id));
  return reordersTo(wanted, idsOf(slides), new Set([...placed, ...displaced]));
}

/** A slide that is dropped on another of its size takes that one's place, in the order and on the canvas. */
function dropOnSlide(before: LayerTree, after: LayerTree, id: string): Operation[] | undefined {
  const pageId = before.pageOf(id);
  const [from, to] = [before, after].map((layers) => layers.bounds(id));
  const slides = slidesOn(before, pageId);
  const isUnder = (slide: Slide, rect = to) => rect && isSameSize(slide, rect) && holdsPoint(slide, centreOf(rect));
  const index = slides.findLastIndex((slide) => slide.id !== id && isUnder(slide) && !isUnder(slide, from));
  if (index < 0 || before.isHidden(slides[index]?.id ?? "")) return undefined;
  const current = idsOf(slides);
  const wanted = current.filter((each) => each !== id).toSpliced(index, 0, id);
  return [...reordersTo(wanted, current, new Set([id])), ...movesForOrder(before, pageId, wanted, [id])];
}

/** So does a copy, and the later slides make room for it. */
function dropCopyOnSlide(
  before: LayerTree,
  after: LayerTree,
  copy: Extract<Operation, { op: "duplicate" }>,
): Operation[] | undefined {
  const [id, newId] = [copy.id, copy.newId ?? ""];
  const pageId = before.pageOf(id);
  const [from, to] = [before.bounds(id), after.bounds(newId)];
  const slides = slidesOn(before, pageId);
  const index = slides.findLastIndex((slide) => to && isSameSize(slide, to) && holdsPoint(slide, centreOf(to)));
  const under = slides[index];
  if (!from || !under || before.isHidden(under.id)) return undefined;
  const afterId = slides[under.id === id ? index : index - 1]?.id;
  const { places, operations } = insertion(before, pageId, { arriving: [{ ...from, id: newId }], afterId }, under);
  const first: Operation[] = afterId ? [] : [{ op: "reorder", id: newId, beforeId: under.id }];
  return [{ ...copy, offset: minus(places.get(newId) ?? under, from) }, ...first, ...operations];
}

/** The artboards that an edit adds, copies or puts elsewhere. */
function placedArtboardIds({ layerOperations = [], layerPatches = [] }: Edit, layers: LayerTree): string[] {
  const isKnown = (id: string) => isArtboard(layers.get(id));
  const byOperations = layerOperations.flatMap((operation) => {
    if (operation.op === "add") return operation.layer.kind === "frame" ? operation.layer.id : [];
    if (operation.op === "duplicate") return (isKnown(operation.id) && operation.newId) || [];
    return operation.op === "move" && isKnown(operation.id) ? operation.id : [];
  });
  return [...byOperations, ...layerPatches.flatMap(({ id, set }) => ((set?.x ?? set?.y) !== undefined && isKnown(id) ? id : []))];
}

/** The edit with whatever keeps the two orders alike. One that sees to both itself is left as it is. */
export function inOneOrder(edit: Edit, layers: LayerTree): Edit {
  const { layerOperations = [] } = edit;
  const placedIds = placedArtboardIds(edit, layers);
  const artboardsIn = (op: "reorder" | "remove") =>
    layerOperations.flatMap((each) =>
      each.op === op && (isArtboard(layers.get(each.id)) || placedIds.includes(each.id)) ? each.id : [],
    );
  const [reorderedIds, removedIds] = [artboardsIn("reorder"), artboardsIn("remove")];
  const changes = [placedIds, reorderedIds, removedIds].filter((ids) => ids.length > 0);
  if (changes.length !== 1) return edit;

  const after = layers.with(new Guess(edit, layers).changesTo(layers));
  const [only, ...others] = layerOperations;
  const dropped = only?.op === "move" && others.length === 0 && dropOnSlide(layers, after, only.id);
  const copied = only?.op === "duplicate" && others.length === 0 && dropCopyOnSlide(layers, after, only);
  const settled = dropped || copied;
  if (settled) return { ...edit, layerOperations: settled };

  const pageOf = (id: string) => (layers.has(id) ? layers : after).pageOf(id);
  const more = [...new Set(changes.flat().map(pageOf))].flatMap((pageId) => {
    const ids = changes.flat().filter((id) => pageOf(id) === pageId);
    if (placedIds.length > 0) return reordersForPlaces(layers, after, pageId, ids);
    if (reorderedIds.length > 0) return movesForOrder(layers, pageId, idsOf(after.artboards(pageId)), ids);
    return movesTo(layers, pageId, placesAfter(rowsOf(slidesOn(layers, pageId)), { leaving: ids }));
  });
  return more.length > 0 ? { ...edit, layerOperations: [...layerOperations, ...more] } : edit;
}
