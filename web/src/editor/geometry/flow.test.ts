import { expect, test } from "vitest";
import { type Flow, gapsOf, insertionAt, steppedIndex } from "./flow";
import { type GuessedLayout, guessLayout, guessLayoutIn, type Part, type Piece } from "./layout-guess";

const at = (id: string, x: number, y: number, w = 100, h = 50): Piece => ({ id, x, y, w, h });
const card = (...given: Parameters<typeof at>): Piece => ({ ...at(...given), isCard: true });

/** As "row(a b)", with a card's id before its direction. */
function outline(part: Part): string {
  if (!("items" in part)) return part.id;
  return `${part.id ? `${part.id}:` : ""}${part.fields.layoutDirection ?? "grid"}(${part.items.map(outline).join(" ")})`;
}

test.each<[string, Piece[], GuessedLayout["fields"]]>([
  ["row(a b c)", [at("c", 250, 3), at("a", 0, 0), at("b", 120, 1)], { layoutGapX: 25, layoutAlign: "start", layoutW: "hug" }],
  ["column(a b)", [at("b", 50, 80), at("a", 0, 0, 200)], { layoutGapY: 30, layoutAlign: "center" }],
  ["row(a b)", [at("a", 0, 50), at("b", 110, 0, 100, 100)], { layoutAlign: "end" }],
  ["row(a b c)", [at("a", 0, 0), at("b", 200, 60), at("c", 400, 120)], { layoutGapX: 100 }],
  ["row(a b)", [at("a", 0, 0), at("b", 60, 10)], { layoutGapX: 0 }],
  ["column(a b c)", [at("a", 0, 0, 900), at("b", 0, 90, 1200), at("c", 1150, 200)], { layoutAlign: "start" }],
  ["column(a)", [at("a", 0, 0)], { layoutGapY: 16 }],
  [
    "grid(a b c d e)",
    [at("e", 110, 70), at("d", 0, 70), at("a", 0, 0), at("b", 110, 0), at("c", 220, 0)],
    { gridColumns: "1fr 1fr 1fr", layoutGapX: 10, layoutGapY: 20, layoutW: "fixed" },
  ],
  ["grid(a b c d)", [at("a", 0, 0, 30), at("b", 50, 0), at("c", 0, 70, 30), at("d", 50, 70)], { gridColumns: "auto auto" }],
  ["column(title row(a b))", [at("title", 0, 0, 300), at("a", 0, 90), at("b", 150, 90)], { layoutGapY: 40 }],
  ["row(photo column(a b))", [at("photo", 0, 0, 100, 200), at("a", 120, 0), at("b", 120, 90)], { layoutGapX: 20 }],
  [
    "k:column(a b)",
    [card("k", 0, 0, 140, 170), at("a", 20, 30), at("b", 20, 90)],
    { layoutPadLeft: 20, layoutPadRight: 20, layoutPadTop: 30, layoutPadBottom: 30, layoutW: "hug", layoutH: "hug" },
  ],
  ["k:column(a)", [card("k", 0, 0, 400, 300), at("a", 20, 30)], { layoutPadRight: 20, layoutPadBottom: 30, layoutH: "fixed" }],
  ["row(k:column(a) m:column(b))", [card("k", 0, 0, 140, 90), card("m", 160, 0, 140, 90), at("a", 20, 20), at("b", 180, 20)], {}],
  ["row(a k)", [at("a", 20, 20), card("k", 0, 0, 400, 90)], {}],
])("guesses %s", (expected, pieces, fields) => {
  const layout = guessLayout(pieces);
  expect(outline(layout)).toBe(expected);
  expect(layout.fields).toMatchObject(fields);
});

test("an empty box keeps its size and gets some padding", () => {
  expect(guessLayoutIn(at("k", 0, 0, 400, 40), []).fields).toMatchObject({
    layoutW: "fixed",
    layoutH: "fixed",
    layoutPadTop: 10,
  });
});

const inner = { x: 10, y: 10, w: 400, h: 200 };
const ROW: Flow = { axis: "x", isReversed: false, inner, items: [at("", 10, 10), at("", 130, 10), at("", 250, 10)] };
const WRAPPED: Flow = { ...ROW, items: [...ROW.items, at("", 10, 90), at("", 130, 90)] };
const REVERSED: Flow = { ...ROW, isReversed: true, items: ROW.items.toReversed() };

test.each<[string, Flow, number, number, number, number]>([
  ["before the first", ROW, 20, 150, 0, 6],
  ["between two", ROW, 170, 0, 1, 120],
  ["after the last", ROW, 900, 30, 3, 354],
  ["at the end of the first line", WRAPPED, 400, 70, 3, 354],
  ["at the start of the second line", WRAPPED, 0, 85, 3, 6],
  ["from the right", REVERSED, 400, 30, 0, 354],
  ["into nothing", { ...ROW, items: [] }, 200, 30, 0, 10],
])("inserts %s", (_, flow, x, y, index, lineX) => {
  expect(insertionAt(flow, { x, y }, 4)).toMatchObject({ index, line: [{ x: lineX }, { x: lineX }] });
});

test("an arrow key steps along a line, to the nearest item of the next, and stops at the ends", () => {
  const step = (flow: Flow, index: number, x: number, y: number) => steppedIndex(flow, index, { x, y });
  expect([step(ROW, 1, 10, 0), step(ROW, 0, -1, 0), step(ROW, 1, 0, 1), step(REVERSED, 1, 1, 0)]).toEqual([2, 0, 1, 0]);
  expect([step(WRAPPED, 2, 0, 1), step(WRAPPED, 3, 0, -1), step(WRAPPED, 3, 0, 1)]).toEqual([4, 0, 3]);
});

test("gaps lie between the items of a line, and between lines", () => {
  expect(gapsOf(WRAPPED).map(({ axis, rank, rect }) => [axis, rank, rect.x, rect.y, rect.w, rect.h].join(" "))).toEqual([
    "x 0 110 10 20 50",
    "x 1 230 10 20 50",
    "x 0 110 90 20 50",
    "y 0 10 60 400 30",
  ]);
});
