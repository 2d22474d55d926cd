import { expect, test } from "vitest";
import type { Cell } from "../../generated/fields";
import { type Grid, gridOf, guessedCells } from "../room/cells";
import {
  type Changes,
  copiedCells,
  inserting,
  merging,
  moving,
  pasting,
  pastingText,
  removing,
  rewriting,
  typedValue,
} from "./changes";
import { edgesFor, placeAt, sharesFor, tracksWithEdge } from "./edges";
import { lineName, type Place, placeName, placesIn, rangeBetween, stepFrom, tabFrom } from "./ranges";

const LETTERS = ["abc", "def", "ghi"].map((row) => [...row]);
const MERGED: Cell[][] = [["a", { value: "b", rowSpan: 2, columnSpan: 2 }, "c"], ...LETTERS.slice(1)];
const letters = gridOf({ data: LETTERS });
const merged = gridOf({ data: MERGED });

const at = (name: string): Place => ({ row: Number(name.slice(1)) - 1, column: name.charCodeAt(0) - 65 });
const range = (first: string, last = first) => ({ first: at(first), last: at(last) });
const written = ({ cells }: Pick<Grid, "cells">) => cells.map((row) => row.map(({ value }) => value || "_").join("")).join(" ");

/** The room's step may arrive before its answer, so a guess is also laid over its own result. */
function after(changes: Changes | undefined, data: Cell[][] = LETTERS): Grid {
  const operation = { op: "data", id: "t", ...changes } as const;
  const once = guessedCells({ id: "t", data }, operation);
  expect(guessedCells({ id: "t", ...once }, operation)).toEqual(once);
  return gridOf(once);
}

test.each<[string, Changes | undefined, string]>([
  ["two rows are inserted", inserting(letters, "row", 1, 2), "abc ___ ___ def ghi"],
  ["a column is added at the end", inserting(letters, "column", 3), "abc_ def_ ghi_"],
  ["columns are removed", removing(letters, "column", range("A2", "B2")), "c f i"],
  ["two rows go to the end", moving(letters, "row", range("A1", "C2"), 3), "ghi abc def"],
  ["two columns go to the front", moving(letters, "column", range("B1", "C3"), 0), "bca efd hig"],
  ["a row is dropped on itself", moving(letters, "row", range("A2"), 2), "abc def ghi"],
  ["cells are cleared", rewriting(letters, placesIn(range("B2", "C3")), () => ""), "abc d__ g__"],
  ["one pasted cell fills the range", pasting(letters, range("A1", "B2"), [[{ value: "x" }]]).changes, "xxc xxf ghi"],
  [
    "a pasted block adds lines",
    pasting(letters, range("C3"), gridOf({ data: [[..."wx"], ["", "z"]] }).cells).changes,
    "abc_ def_ ghwx ___z",
  ],
])("%s", (_, changes, expected) => {
  expect(written(after(changes))).toBe(expected);
});

test("a change finds its cell after someone else's rows, and leaves a removed one alone", () => {
  const operation = { op: "data", id: "t", ...rewriting(letters, [at("B2"), at("B3")], () => "x") } as const;
  const row = {
    id: "t",
    data: [[..."123"], [..."abc"], [..."def"]].reverse(),
    dataIds: { rows: ["1", "0", "new"], columns: ["0", "1", "2"] },
  };
  expect(written(gridOf(guessedCells(row, operation)))).toBe("dxf abc 123");
});

test("a merged cell is selected, stepped over and copied as one", () => {
  expect(rangeBetween(merged, at("A2"), at("B2"))).toEqual(range("A1", "C2"));
  expect(placeName(stepFrom(merged, at("B1"), "row", 1))).toBe("B3");
  const tabs = [at("A1")];
  for (let next = tabFrom(merged, at("A1"), 1); next; next = tabFrom(merged, next, 1)) tabs.push(next);
  expect(tabs.map(placeName).join(" ")).toBe("A1 B1 A2 A3 B3 C3");
  expect(written({ cells: copiedCells(merged, range("A1", "C2")) })).toBe("ab_ d__");
});

test("merging shows the first value, and loses none", () => {
  const data = [["", "b", "c"]];
  expect(after(merging(gridOf({ data }), range("A1", "C1")), data).cells).toEqual([
    [{ value: "b", rowSpan: 1, columnSpan: 3 }, { value: "" }, { value: "c" }],
  ]);
});

test("only a number that has one reading is stored as a number, and only among others", () => {
  const grid = gridOf({ data: [["7", 7]] });
  const typed = ["12", "-0.5", "1.250", "1.125", "007", "1e3", "12,5", "12345678901234567890"];
  expect(typed.map((text) => typedValue(grid, 1, text))).toEqual([12, -0.5, ...typed.slice(2)]);
  expect(typedValue(grid, 0, "12")).toBe("12");
});

test("a dragged edge moves between its neighbours, and a new column gets a share", () => {
  expect(tracksWithEdge([0, 100, 200, 300], 1, 150, 20)).toBe("1.5fr 0.5fr 1fr");
  expect(tracksWithEdge([0, 100, 200, 300], 2, 999, 20)).toBe("1fr 1.8fr 0.2fr");
  const operation = { op: "data", id: "t", ...inserting(letters, "column", 1) } as const;
  expect(sharesFor({ id: "t", data: LETTERS, gridColumns: "1.5fr 0.5fr 2fr" }, letters, operation)).toBe("1.5fr 1fr 0.5fr 2fr");
  expect(sharesFor({ id: "t", data: LETTERS, gridColumns: "240px 1fr auto" }, letters, operation)).toBeUndefined();
});

test("lines that are not drawn yet can be pointed at", () => {
  const edges = { row: edgesFor(4, [0, 30, 50]), column: [0, 10] };
  expect([-5, 55, 500].map((y) => placeName(placeAt(edges, { x: 99, y })))).toEqual(["A1", "A3", "A4"]);
  expect([25, 26, 39].map((index) => lineName("column", index))).toEqual(["Z", "AA", "AN"]);
});

test("pasted text splits the merged cells that it reaches, and no others", () => {
  const splits = (text: string) => pastingText(merged, at("A1"), text, text).set?.filter(({ rowSpan }) => rowSpan === 1);
  expect(splits("x\ty\n")).toHaveLength(1);
  expect(splits('"x\ty"\nz')).toEqual([]);
});
