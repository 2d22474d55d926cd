import fc from "fast-check";
import { expect, test } from "vitest";
import { overlaps, rowsOf } from "../geometry";
import { Guess } from "./guess";
import { LayerTree } from "./layer-tree";
import { mastersPageOf } from "./masters-page";
import { boxOf } from "./rows";
import { inOneOrder, insertion } from "./slide-order";
import type { Edit, Operation, Row } from "./types";

const PAGE = "page-1";
const SIZE = { w: 100, h: 60 };

/** Each letter is a slide, and each word a row. Slides lie 120 apart, and rows 100. */
function deck(picture: string, more: Record<string, Partial<Row>> = {}): LayerTree {
  const rows = picture.split(" ").flatMap((row, y) => [...row].map((id, x) => ({ id, x: x * 120, y: y * 100 })));
  const slides = rows.map((row, order): Row => ({ kind: "frame", ...SIZE, order, ...row, ...more[row.id] }));
  return LayerTree.EMPTY.with({ layers: slides.map((row, index) => ({ row, orderKey: `k${index}` })) });
}

const edited = (layers: LayerTree, edit: Edit) => layers.with(new Guess(inOneOrder(edit, layers), layers).changesTo(layers));
const operated = (layers: LayerTree, ...layerOperations: Operation[]) => edited(layers, { layerOperations });
const slidesOf = (layers: LayerTree) => layers.artboards(PAGE).map((row) => ({ ...boxOf(row), id: row.id }));
const wordOf = (slides: readonly { id: string }[]) => slides.map(({ id }) => id).join("");
const placesOf = (layers: LayerTree) => slidesOf(layers).map(({ id, x, y }) => `${id} ${x} ${y}`);

function inserted(layers: LayerTree, id: string, afterId: string, size = SIZE): LayerTree {
  const { places, operations } = insertion(layers, PAGE, { arriving: [{ id, ...size }], afterId }, { x: 0, y: 0 });
  return operated(layers, { op: "add", layer: { id, kind: "frame", ...size, ...places.get(id) } }, ...operations);
}

test.each<[string, string, Operation[], string]>([
  ["a row closes its gap", "abc", [{ op: "remove", id: "a" }], "bc"],
  ["a column does too", "a b c", [{ op: "remove", id: "b" }], "a c"],
  ["a grid stays full", "abc def g", [{ op: "remove", id: "b" }], "acd efg"],
  ["uneven rows keep their slides", "ab cde", [{ op: "remove", id: "a" }], "b cde"],
  ["an emptied row goes", "a bc de", [{ op: "remove", id: "a" }], "bc de"],
  ["a grid follows the order", "ab cd", [{ op: "reorder", id: "d", beforeId: "a" }], "da bc"],
  ["a slide joins the row of the one that it follows", "ab cde", [{ op: "reorder", id: "e", afterId: "a" }], "aeb cd"],
  ["a slide that is dropped on another takes its place", "abcd", [{ op: "move", id: "a", dx: 230, dy: 9 }], "bcad"],
  ["so does a copy", "ab cd", [{ op: "duplicate", id: "c", newId: "e", offset: { x: 125, y: -95 } }], "ae bc d"],
  ["also on the first", "abc", [{ op: "duplicate", id: "c", newId: "e", offset: { x: -235, y: 0 } }], "eabc"],
])("%s", (_, before, operations, after) => {
  expect(placesOf(operated(deck(before), ...operations))).toEqual(placesOf(deck(after)));
});

test("a new slide follows its anchor, and a higher one pushes the rows below it down", () => {
  expect(placesOf(inserted(deck("ab cd"), "x", "a"))).toEqual(placesOf(deck("ax bc d")));
  expect(placesOf(inserted(deck("a b"), "x", "a", { w: 50, h: 200 }))).toEqual(["a 0 0", "x 220 0", "b 0 240"]);
});

test("the order follows a slide that is moved, placed or drawn past others, which stay where they are", () => {
  expect(placesOf(operated(deck("abc"), { op: "move", id: "a", dx: 400, dy: 5 }))).toEqual(["b 120 0", "c 240 0", "a 400 5"]);
  expect(wordOf(slidesOf(edited(deck("abc"), { layerPatches: [{ id: "c", set: { y: -200 } }] })))).toBe("cab");
  const drawn = { id: "x", kind: "frame", x: -200, y: 0, ...SIZE, order: 9 } as const;
  expect(wordOf(slidesOf(operated(deck("ab"), { op: "add", layer: drawn })))).toBe("xab");
});

test("a nudge leaves an order that is not the canvas's alone, and a change of that order lays the slides out", () => {
  const layers = deck("abc", { a: { order: 5 } });
  expect(wordOf(slidesOf(operated(layers, { op: "move", id: "b", dx: 1 })))).toBe("bca");
  expect(placesOf(operated(layers, { op: "reorder", id: "c", beforeId: "b" }))).toEqual(placesOf(deck("cba")));
});

test("the room lays out a page on which a locked slide has to move", () => {
  const edit = inOneOrder({ layerOperations: [{ op: "remove", id: "a" }] }, deck("ab cd", { c: { locked: true } }));
  expect(edit.layerOperations?.at(-1)).toEqual({ op: "arrange", pageId: PAGE, columns: 2 });
});

test("masters and hidden slides have no number, and masters are a page of their own", () => {
  const layers = deck("m abc", { m: { role: "master" }, b: { hidden: true } });
  expect([..."mabc"].map((id) => layers.numberOf(id))).toEqual([undefined, 1, undefined, 2]);
  expect([PAGE, mastersPageOf(PAGE)].map((page) => wordOf(layers.roots(page)))).toEqual(["abc", "m"]);
});

test("whatever is added, removed and reordered, the canvas reads in the slides' order and none lies on another", () => {
  const step = fc.tuple(fc.constantFrom("add", "add large", "remove", "after", "before"), fc.nat(), fc.nat());
  const start = fc.constantFrom("abcd", "a b c", "abc def g", "ab cdef g");
  const property = fc.property(start, fc.array(step, { maxLength: 10 }), (picture, steps) => {
    let layers = deck(picture);
    for (const [index, [kind, one, other]] of steps.entries()) {
      const ids = slidesOf(layers).map(({ id }) => id);
      const [id = "", anchor = ""] = [one, other].map((at) => ids[at % ids.length]);
      if (kind === "add" || kind === "add large")
        layers = inserted(layers, String(index), id, kind === "add" ? SIZE : { w: 150, h: 170 });
      else if (id === anchor) continue;
      else if (kind === "remove") layers = operated(layers, { op: "remove", id });
      else layers = operated(layers, { op: "reorder", id, [`${kind}Id`]: anchor });
      const slides = slidesOf(layers);
      expect(wordOf(rowsOf(slides).flat())).toBe(wordOf(slides));
      expect(slides.filter((a) => slides.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
