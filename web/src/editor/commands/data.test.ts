import { expect, test } from "vitest";
import type { Row } from "../room";
import { patternOf, spansIn } from "../text/search";
import { decodedText, switched } from "./data";
import { searchedText } from "./find";
import { replacingInCells } from "./find-cells";

const cells = (text: string) => text.split(" ").map((row) => row.split(","));

test("switching rows and columns loses no cell, and takes no value for a name", () => {
  expect(switched({ id: "c", data: cells(",A,Total x,1,2") })).toMatchObject({ data: cells(",x A,1 Total,2"), totalRow: true });
  expect(switched({ id: "c", data: cells("x,1 y,2"), headingRow: false })).toMatchObject({
    data: cells(",x,y ,1,2"),
    headingRow: true,
  });
});

test("cells are searched as they read, and keep their styles and their numbers when words are replaced", () => {
  const row: Row = {
    id: "t",
    kind: "table",
    data: [
      ["a", "**Plan 20**"],
      [2024, "b"],
    ],
  };
  const spans = spansIn(searchedText(row), patternOf({ words: "20", matchesCase: false, isWholeWord: false }));
  expect(replacingInCells(row, spans, "19")).toMatchObject({
    set: [
      { row: { id: "0" }, column: { id: "1" }, value: "**Plan 19**" },
      { row: { id: "1" }, column: { id: "0" }, value: 1924 },
    ],
  });
});

test("a file is read in Excel's encodings, but another code page is not taken for the Western one", () => {
  const read = (...bytes: number[]) => decodedText(Uint8Array.from(bytes));
  expect([read(0x53, 0xc3, 0xbc), read(0x53, 0xfc), read(0xff, 0xfe, 0x53, 0, 0xfc, 0)]).toEqual(["Sü", "Sü", "Sü"]);
  expect(read(0xd1, 0xe5, 0xe2, 0xe5, 0xf0)).toContain("\ufffd");
});
