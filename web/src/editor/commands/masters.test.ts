import { expect, test } from "vitest";
import { SlotFinder } from "../canvas/slot-finder";
import { type EditorState, LayerTree, mastersPageOf, type Operation, type Row } from "../room";
import { INITIAL_STATE } from "../room/state";
import { cameraStayingOnSlide } from "../room/view";
import { addingMasters, copiedMasters } from "./clipboard-masters";
import { landingPlace } from "./create";
import { changingMaster, guessedRoles, resettingToMaster } from "./masters";
import { keepingMasters } from "./pages";
import { placeholderFor } from "./pictures";
import { awaitedBy, emptyPlaceholders } from "./placeholders";
import { withUniqueRoles } from "./roles";
import { updatingStyle } from "./text-style";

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
const layersWith = (...rows: Row[]) => LAYERS.with({ layers: rows.map((row, index) => ({ row, orderKey: `m${index}` })) });
const stateOf = (layers: LayerTree, more?: Partial<EditorState>): EditorState => ({
  ...{ ...INITIAL_STATE, layers, pageId: "page-1", viewport: { w: 1200, h: 800 }, camera: { x: 1900, y: -100, zoom: 1 } },
  ...more,
});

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

test("no prompt is laid over content that stays, or over a nearer master's cards", () => {
  const cards = { id: "cards", layout: "flex", y: 50, w: 400, h: 300 } as const;
  const onSlide = changingMaster(layersWith({ ...cards, frame: "slide", x: 2100 }), SLIDE, LAYERS.get("base"));
  expect(onSlide.layerOperations).toEqual([{ op: "remove", id: "body" }]);
  const onMaster = layersWith({ ...cards, frame: "child", x: 1200, y: -850 });
  expect(emptyPlaceholders(onMaster, { ...SLIDE, id: "new" }).map(({ role }) => role)).toEqual(["title", "body"]);
});

test("a role stays with one layer of an artboard", () => {
  const settled = (...layerOperations: Operation[]) => withUniqueRoles(LAYERS, { layerOperations });
  const pasted = (role: string): Operation => ({
    op: "add",
    layer: { id: "new", kind: "text", frame: "slide", text: "a", role },
  });
  expect(settled({ op: "duplicate", id: "title", newId: "new", offset: { x: 5, y: 5 } }).layerPatches).toMatchObject([
    { id: "new", set: { role: null, x: 2055, y: 25 } },
  ]);
  expect(settled({ op: "reparent", id: "title", artboardId: "plain" }).layerPatches).toMatchObject([
    { set: { role: null, y: 20 } },
  ]);
  expect(settled({ op: "duplicate", id: "child-body", newId: "new" }).layerPatches).toEqual([
    { id: "new", set: { role: "body2" } },
  ]);
  expect(settled(pasted("title")).layerOperations).toMatchObject([{ layer: { role: undefined } }]);
  expect(settled(pasted("body")).layerOperations).toEqual([pasted("body"), { op: "remove", id: "body" }]);
});

test("Update style gives the placeholder what that sets over the style", () => {
  const layers = layersWith({
    id: "child-title",
    kind: "text",
    frame: "child",
    role: "title",
    textStyle: "title",
    fontSize: 124,
  });
  const row: Row = { id: "title", role: "title", textStyle: "title", fontSize: 100, tracking: 3 };
  expect(updatingStyle({ state: stateOf(layers) }, row, "title").edit).toEqual({
    layerOperations: [{ op: "style", id: "title", set: { tracking: 3 }, artboardId: "slide" }],
    layerPatches: [{ id: "child-title", set: { fontSize: 100 } }],
  });
});

test("a pasted slide brings the masters that are missing, and a deleted page leaves those in use", () => {
  const copied = copiedMasters(stateOf(LAYERS), [SLIDE]);
  const added = addingMasters(stateOf(LayerTree.EMPTY), copied).flatMap((each) => (each.op === "add" ? each.layer : []));
  expect(added.map(({ id, frame }) => frame ?? id)).toEqual(["base", "base", "base", "child", "child", "child"]);
  expect(addingMasters(stateOf(LAYERS), copied)).toEqual([]);

  const pages = { ...LAYERS.pages, list: ["page-1", "two"].map((id) => ({ id, name: id })) };
  const layers = layersWith({ ...SLIDE, id: "second", pageId: "two" }).with({ layers: [], pages });
  expect(keepingMasters(stateOf(layers), "page-1").filter(({ op }) => op === "reparent")).toMatchObject([
    { id: "base", pageId: "two" },
    { id: "child", pageId: "two" },
  ]);
  expect(keepingMasters(stateOf(LAYERS), "page-1")).toEqual([]);
});

test("something new goes on the slide in view, and into its empty placeholder", () => {
  const layers = layersWith({ id: "visual", frame: "slide", role: "visual" });
  const state = stateOf(layers, { camera: { x: 1900, y: 200, zoom: 1 } });
  expect(landingPlace(state)).toEqual({ artboard: SLIDE, centre: { x: 2500, y: 250 } });
  expect(placeholderFor(state, SLIDE)?.id).toBe("visual");
});

test("a flow takes nothing that leaves it no room, nothing in an artboard's padding, and nothing new on a master", () => {
  const column = { layout: "flex", layoutDirection: "column", layoutPadTop: 50 } as const;
  const layers = layersWith(
    { ...SLIDE, ...column },
    { id: "base", ...SIZE, role: "master", x: 0, y: -900, ...column },
    { id: "row", frame: "plain", layout: "flex", bg: "#eeeeee", x: 100, y: 100, w: 800, h: 300 },
    { id: "card", frame: "plain", layoutOwner: "row", x: 100, y: 100, w: 200, h: 300 },
    ...[100, 800].map((w) => ({ id: `wide-${w}`, frame: "plain", y: 450, w, h: 20 })),
  );
  const ownerAt = (x: number, y: number, ids: string[] = [], pageId = "page-1") =>
    new SlotFinder(stateOf(layers, { pageId }), ids).at({
      point: { x, y },
      screen: { x, y },
      shift: false,
      alt: false,
      mod: false,
    })?.ownerId;
  expect([ownerAt(500, 200, ["wide-100"]), ownerAt(500, 200, ["wide-800"])]).toEqual(["row", undefined]);
  expect([ownerAt(2500, 200), ownerAt(2500, 20)]).toEqual(["slide", undefined]);
  expect(ownerAt(500, -600, [], mastersPageOf("page-1"))).toBeUndefined();
});

test("the view goes along with the slide that it is zoomed to", () => {
  const layers = layersWith({ ...SLIDE, x: 3100 });
  expect(cameraStayingOnSlide(stateOf(layers), LAYERS).x).toBe(3000);
  expect(cameraStayingOnSlide(stateOf(layers, { camera: { x: -500, y: -1800, zoom: 0.2 } }), LAYERS).x).toBe(-500);
});
