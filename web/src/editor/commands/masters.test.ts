import { expect, test } from "vitest";
import { LayerTree, type Row } from "../room";
import { changingMaster, guessedRoles, resettingToMaster } from "./masters";
import { awaitedBy, emptyPlaceholders } from "./placeholders";

const SIZE = { kind: "frame", w: 1000, h: 500 } as const;
const SLIDE: Row = { id: "slide", ...SIZE, x: 2000, y: 0, master: "child", bg: "#ffffff" };
const ROWS: Row[] = [
  { id: "base", ...SIZE, role: "master", x: 0, y: -900 },
  { id: "base-title", kind: "text", frame: "base", role: "title", x: 10, y: -890, w: 50, h: 20 },
  { id: "base-photo", kind: "image", frame: "base", role: "visual", x: 100, y: -800, w: 300, h: 200 },
  { id: "child", ...SIZE, role: "master", master: "base", x: 1100, y: -900 },
  { id: "child-title", kind: "text", frame: "child", role: "title", x: 1120, y: -880, w: 60, h: 30 },
  { id: "child-body", kind: "text", frame: "child", role: "body", x: 1120, y: -700, w: 60, h: 30 },
  SLIDE,
  {
    id: "title",
    kind: "text",
    frame: "slide",
    role: "title",
    text: "Hi",
    x: 2050,
    y: 20,
    fontSize: 9,
    inherited: { placeholder: { y: 20 } },
  },
  { id: "body", kind: "text", frame: "slide", role: "body", x: 2020, inherited: { placeholder: { x: 2020 } } },
  { id: "plain", ...SIZE },
  ...[20, 60, 30].map((fontSize): Row => ({ id: `size-${fontSize}`, kind: "text", frame: "plain", text: "a", fontSize })),
  { id: "number", kind: "text", frame: "plain", text: "{=slide}", fontSize: 99 },
];
const LAYERS = LayerTree.EMPTY.with({ layers: ROWS.map((row, index) => ({ row, orderKey: `k${index + 10}` })) });

test("a new slide gets one layer for each role, at the place that the nearest master gives it", () => {
  expect(emptyPlaceholders(LAYERS, { ...SLIDE, id: "new" })).toMatchObject([
    { role: "title", x: 2020, y: 20, w: 60 },
    { role: "body", x: 2020, y: 200 },
    { role: "visual", kind: "image", x: 2100, y: 100 },
  ]);
});

test("only an empty layer that fills a placeholder awaits anything", () => {
  expect(["title", "body", "base-title"].map((id) => awaitedBy(LAYERS, LAYERS.get(id)))).toEqual([undefined, "words", undefined]);
});

test("another master adds what is missing, and removes only the empty layers that it has no place for", () => {
  expect(changingMaster(LAYERS, SLIDE, LAYERS.get("base"))).toMatchObject({
    layerOperations: [
      { op: "remove", id: "body" },
      { op: "add", layer: { role: "visual" } },
    ],
    layerPatches: [{ id: "slide", set: { master: "base", bg: null } }],
  });
  expect(changingMaster(LAYERS, SLIDE, undefined).layerOperations).toEqual([{ op: "remove", id: "body" }]);
});

test("a reset drops a layer's own place and look, and keeps its words", () => {
  expect(resettingToMaster(LAYERS, SLIDE).layerPatches).toEqual([
    { id: "title", unset: ["x", "fontSize", "w", "h"] },
    { id: "slide", unset: ["bg"] },
  ]);
});

test("in a master made from a slide, the largest text is the title and one with a field is no placeholder", () => {
  expect(Object.fromEntries(guessedRoles(LAYERS, "plain"))).toEqual({
    "size-60": "title",
    "size-30": "body",
    "size-20": "body2",
  });
});
