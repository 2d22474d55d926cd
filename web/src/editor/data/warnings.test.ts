import { expect, test } from "vitest";
import { adviceOnCells, readingsOf } from "./warnings";

test("a warning names cells as the grid does", () => {
  const message = String.raw`not read as a number, and so left out: "n/a" (row 2, column 1), "5\" nail" (row 0, column 2) and 1 more`;
  expect(adviceOnCells({ code: "not-a-number", layerId: "c", message }, undefined)).toBe(
    'Not a number, and so left out: “n/a” in B3, “5" nail” in C1 and 1 more.',
  );
});

test("each answer to an ambiguous number has only one reading", () => {
  expect(readingsOf("1,250")).toEqual({ ".": "1250", ",": "1.25" });
  expect(readingsOf("€12.346")).toEqual({ ".": "About 12.35", ",": "12346" });
});

test("a warning names the control, and not the field", () => {
  const message = 'the last row, "Sum", is drawn like the others; set totalRow to true to leave it out, or to false';
  expect(adviceOnCells({ code: "chart-data", layerId: "c", message }, undefined)).toBe(
    'The last row, "Sum", is drawn like the others. If it is a total, turn on “Leave out the last row”.',
  );
});
