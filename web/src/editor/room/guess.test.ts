import { expect, test } from "vitest";
import { withoutFlowPositions } from "./flow-positions";
import { Guess } from "./guess";
import { LayerTree } from "./layer-tree";
import type { Edit, Row } from "./types";

const ROWS: Row[] = [
  { id: "slide", kind: "frame", x: 100, y: 0 },
  { id: "member", frame: "slide", group: "group", x: 110, y: 10 },
  { id: "card", frame: "slide", x: 150, y: 50 },
  { id: "group", kind: "group", frame: "slide", x: 110, y: 10 },
  { id: "other", kind: "frame", x: 2000, y: 0 },
];
const LAYERS = LayerTree.EMPTY.with({ layers: ROWS.map((row, index) => ({ row, orderKey: `k${index}` })) });

const shown = (edit: Edit, over: LayerTree) => over.with(new Guess(edit, LAYERS).changesTo(over));

test.each(["group", "slide"])("a guess that moves a %s changes nothing when shown over a state that holds its edit", (id) => {
  const edit: Edit = { layerOperations: [{ op: "move", id, dx: 5, dy: 0 }] };
  expect(shown(edit, shown(edit, LAYERS)).get("member")).toMatchObject({ x: 115, y: 10 });
});

test("a guess does not bring back a layer that someone else has removed", () => {
  const edit = { layerPatches: [{ id: "card", set: { x: 1 } }] };
  expect(shown(edit, LAYERS.with({ removedIds: ["card"] })).has("card")).toBe(false);
});

test("a guess follows an artboard that someone else moves", () => {
  const moved = shown({ layerOperations: [{ op: "move", id: "slide", dx: 1000, dy: 7 }] }, LAYERS);
  expect(shown({ layerPatches: [{ id: "card", set: { x: 160 } }] }, moved).get("card")).toMatchObject({ x: 1160, y: 57 });
});

test("a resized artboard stays around its layers when someone else moves it", () => {
  const resize = { layerPatches: [{ id: "slide", set: { x: 60, y: 0, w: 900 } }] };
  const moved = shown({ layerOperations: [{ op: "move", id: "slide", dx: 1000, dy: 7 }] }, LAYERS);
  expect(new Guess(resize, LAYERS).seen.travels).toEqual({ slide: [0, 0] });
  expect(shown(resize, moved).rows(["slide", "card"])).toMatchObject([
    { x: 1060, y: 7 },
    { x: 1150, y: 57 },
  ]);
  expect(shown(resize, shown(resize, LAYERS)).get("slide")).toMatchObject({ x: 60, y: 0 });
});

test("a guess stays where it is when someone else resizes its artboard", () => {
  const resized = shown({ layerPatches: [{ id: "slide", set: { x: -400 } }] }, LAYERS);
  expect(shown({ layerPatches: [{ id: "card", set: { x: 160 } }] }, resized).get("card")).toMatchObject({ x: 160 });
});

test("an edit says where it saw the old and the new containers of each layer that it places", () => {
  const moved = shown({ layerOperations: [{ op: "move", id: "other", dx: 7, dy: 0 }] }, LAYERS);
  const seenBy = (edit: Edit) => new Guess(edit, moved).seen;
  expect(seenBy({ layerOperations: [{ op: "reparent", id: "member", artboardId: "other" }] })).toEqual({
    travels: { group: [110, 10], slide: [0, 0], other: [7, 0] },
    artboards: { member: "slide" },
  });
  expect(seenBy({ layerPatches: [{ id: "member", set: { bg: "#000000" } }] })).toEqual({ travels: {}, artboards: {} });
});

const FLOW: Row[] = [
  { id: "row", frame: "slide", layout: "flex", layoutW: "hug", x: 200, y: 200, w: 220 },
  ...["a", "b"].map((id, index) => ({
    id,
    frame: "slide",
    layoutOwner: "row",
    layoutOrder: index,
    x: 200 + 120 * index,
    w: 100,
  })),
];
const WITH_FLOW = LAYERS.with({ layers: FLOW.map((row, index) => ({ row, orderKey: `m${index}` })) });

test("what joins a flow shows where it was dropped, and is sent without a position", () => {
  const edit: Edit = {
    layerOperations: [
      { op: "reparent", id: "card", parentId: "row", beforeId: "b" },
      { op: "move", id: "card", dx: 5 },
      { op: "reparent", id: "a", artboardId: "slide" },
      { op: "move", id: "a", dx: 7 },
    ],
    layerPatches: [{ id: "b", set: { x: 1, w: 50 } }],
  };
  const guess = new Guess(edit, WITH_FLOW);
  expect(WITH_FLOW.with(guess.changesTo(WITH_FLOW)).flowOf("row")).toMatchObject([{ id: "card", x: 155 }, { id: "b" }]);
  expect(withoutFlowPositions(edit, guess)).toEqual({
    layerOperations: edit.layerOperations?.toSpliced(1, 1),
    layerPatches: [{ id: "b", set: { w: 50 } }],
  });
});

test("a draft takes the room's reflow, but not the size that the pointer has since changed", () => {
  const resolved = WITH_FLOW.rows(["row", "a", "b"]).map((row, index) => ({
    ...row,
    ...[{ w: 230 }, { w: 110 }, { x: 330 }][index],
  }));
  const guess = new Guess({ layerPatches: [{ id: "a", set: { x: 180, y: 0, w: 120 } }] }, WITH_FLOW, resolved);
  expect(WITH_FLOW.with(guess.changesTo(WITH_FLOW)).rows(["row", "a", "b"])).toMatchObject([
    { w: 230 },
    { x: 200, w: 120 },
    { x: 330 },
  ]);
});

test("a copy goes along when the same edit then moves its artboard", () => {
  const edit: Edit = {
    layerOperations: [
      { op: "duplicate", id: "card", newId: "copy" },
      { op: "move", id: "slide", dx: 5 },
    ],
  };
  expect(shown(edit, LAYERS).rows(["card", "copy"])).toMatchObject([{ x: 155 }, { x: 155 }]);
});
