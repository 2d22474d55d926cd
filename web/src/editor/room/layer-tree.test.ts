import { expect, test } from "vitest";
import { LayerTree } from "./layer-tree";
import type { Row } from "./types";

const placed = (...rows: Row[]) => rows.map((row, index) => ({ row, orderKey: `k${index}` }));
const SLIDE: Row = { id: "slide", kind: "frame", x: 0, y: 0 };
const LAYERS = LayerTree.EMPTY.with({
  layers: placed(
    SLIDE,
    { id: "member", group: "group", x: 0.1, y: 10 },
    { id: "card", frame: "slide", x: 50, y: 50 },
    { id: "group", kind: "group", frame: "slide" },
    { id: "loose", x: 5, y: 5 },
  ),
});

const moved = (layers: LayerTree, dx: number, ...rows: Row[]) =>
  layers.with({
    layers: placed({ ...SLIDE, x: (layers.get("slide")?.x ?? 0) + dx }, ...rows),
    moved: [{ id: "slide", dx, dy: 0 }],
  });
const lefts = (layers: LayerTree) => layers.rows(["member", "card", "loose"]).map(({ x }) => x);

test("a group paints at its own place, as the server has it, wherever its members are", () => {
  expect(LAYERS.descendants("slide")).toEqual(["card", "group", "member"]);
});

test("a moved artboard shifts its layers, except those that come with the move", () => {
  const once = moved(LAYERS, 0.2, { id: "card", frame: "slide", x: 70, y: 50 });
  expect(lefts(once)).toEqual([0.3, 70, 5]);
  expect(lefts(moved(once, 100))).toEqual([100.3, 170, 5]);
  expect(lefts(LAYERS)).toEqual([0.1, 50, 5]);
  expect(once.get("member")).toBe(once.get("member"));
});

test("a member that leaves a moved artboard with its group stays where it was", () => {
  const left = moved(LAYERS, 100).with({ layers: placed({ id: "group", kind: "group" }) });
  expect(lefts(moved(left, 100))).toEqual([100.1, 250, 5]);
});

test("an artboard keeps its version through a move, but not when it leaves its layers behind or one of them changes", () => {
  const version = LAYERS.versionOf("slide");
  expect(moved(LAYERS, 100).versionOf("slide")).toBe(version);
  expect(LAYERS.with({ layers: placed({ ...SLIDE, x: 100 }) }).versionOf("slide")).not.toBe(version);
  expect(LAYERS.with({ removedIds: ["member"] }).versionOf("slide")).not.toBe(version);
});

test("a layer joins a container that it names once that appears", () => {
  const without = LAYERS.with({ removedIds: ["group"] });
  expect(without.children(null)).toContain("member");
  expect(without.with({ layers: placed({ id: "group", kind: "group" }) }).children("group")).toEqual(["member"]);
});

test("a large change keeps the changes before it", () => {
  const many = Array.from({ length: 5000 }, (_, index) => ({ id: `box-${index}` }));
  const layers = LAYERS.with({ removedIds: ["card"] }).with({ layers: placed(...many) });
  expect(layers.idsWhere(({ id }) => !id.startsWith("box-")).sort()).toEqual(["group", "loose", "member", "slide"]);
  expect(layers.with({ removedIds: ["box-7"] }).idsWhere(({ id }) => id.startsWith("box-"))).toHaveLength(4999);
});

test("a box holds the layers that it owns, and one with a layout has them in a flow", () => {
  const layers = LAYERS.with({
    layers: placed(
      { id: "row", frame: "slide", layout: "flex" },
      { id: "second", layoutOwner: "row", layoutOrder: 2 },
      { id: "badge", layoutOwner: "row", layoutAbsolute: true },
      { id: "first", layoutOwner: "row", layoutOrder: 1 },
    ),
  });
  expect(layers.children("row")).toEqual(["second", "badge", "first"]);
  expect(layers.flowOf("row").map(({ id }) => id)).toEqual(["first", "second"]);
  expect(layers.artboardOf("badge")?.id).toBe("slide");
  expect(layers.with({ removedIds: ["row"] }).children(null)).toContain("first");
});

test("an owner that is missing, is no box, or leads back to the layer means nothing", () => {
  const owned = (id: string, layoutOwner: string): Row => ({ id, frame: "slide", layoutOwner });
  const rows = [owned("a", "b"), owned("b", "a"), owned("c", "a"), owned("d", "gone"), owned("e", "group"), owned("f", "f")];
  const layers = LAYERS.with({ layers: placed(...rows) });
  expect(rows.map(({ id }) => layers.parentOf(id))).toEqual(["slide", "slide", "a", "slide", "slide", "slide"]);
  expect(layers.with({ layers: placed(owned("a", "")) }).children("a")).toEqual(["b", "c"]);
});
