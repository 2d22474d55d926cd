import { expect, test } from "vitest";
import { clipboardCells, copiedCellFormats, isDelimited, pastedTable } from "./clipboard-cells";

const clipboard = (formats: Record<string, string>) => ({ getData: (type: string) => formats[type] ?? "" });
const cellsIn = (html: string) => clipboardCells(clipboard({ "text/html": html }))?.cells;
const valuesIn = (html: string) => cellsIn(html)?.map((row) => row.map(({ value }) => value));

test.each([
  "North\t120\r\nSouth\t80\r\n",
  'Region\tSales\n"North\nand islands"\t120\nSouth\t80',
  "\tQ1\tQ2\nNorth\t1\t\n",
  "North\t120\t80",
  "Region;Sales\nNorth;1.250,50",
  'Region,Sales\n"North, far",120',
  "1,2\n3,4\n5,6.5",
  "sep=|\na|b",
])("cells: %j", (text) => {
  expect(isDelimited(text)).toBe(true);
});

test.each([
  "Dear Ann,\nwelcome back,",
  "Well, yes\nWell, no",
  "It rained; we stayed\nIt cleared; we left",
  "One line,with a slip",
  "Milk\nEggs\nBread",
  "We sold 1,250 crates\nand bought 2,400 more",
  "1,250\n12,000",
  "1,5\n2,25",
  "\tIndented words\n\tand more",
  "•\tOne\n•\tTwo",
  "1.\tOne\n2.\tTwo",
  "Note:\tthis is a sentence.",
  "let a = 1;\nlet b = 2;",
  "A heading\nName:\tAnn\nand then some prose",
])("words: %j", (text) => {
  expect(isDelimited(text)).toBe(false);
});

test("a spreadsheet's HTML gives its words, gaps and merges, and nothing is read as markup", () => {
  const html = `<google-sheets-html-origin><style>td {border: 1px}</style><table><colgroup><col></colgroup>
    <tr><td rowspan=2>North<br>and islands</td><td colspan=2 style="mso-ignore:colspan">A long title</td></tr>
    <tr><td><b>*12*</b></td><td>&nbsp;</td></tr><tr style="display:none"><td>Hidden</td></tr><tr><td></td></tr></table>`;
  expect(valuesIn(html)).toEqual([
    ["North\nand islands", "A long title", ""],
    ["", String.raw`\*12\*`, ""],
    ["", "", ""],
  ]);
  expect(cellsIn(html)?.[0]?.map(({ rowSpan }) => rowSpan)).toEqual([2, undefined, undefined]);
});

test("one column is a table, and its commas part nothing", () => {
  const html = `<table><tr><td>Doe, "J"</td></tr><tr><td></td></tr><tr><td>1,5</td></tr></table>`;
  expect(pastedTable(clipboard({ "text/html": html }))?.data).toBe('sep=\t\n"Doe, ""J"""\n""\n"1,5"');
});

test.each([
  ["one cell", "<table><tr><td>Alone</td></tr></table>"],
  ["words around a table", "<p>Results</p><table><tr><td>a</td><td>b</td></tr></table>"],
  ["a page laid out with tables", "<table><tr><td>a</td><td><table><tr><td>b</td></tr></table></td></tr></table>"],
])("%s is no table", (_, html) => {
  expect(pastedTable(clipboard({ "text/html": html, "text/plain": "Results" }))).toBeUndefined();
});

test("a number that is too wide for Excel's column comes from the plain text", () => {
  const formats = { "text/html": "<table><tr><td>a</td><td>#####</td></tr></table>", "text/plain": "a\t1250000" };
  expect(pastedTable(clipboard(formats))).toEqual({ data: "a\t1250000" });
});

test("copied cells come back whole, and other programs get their words", () => {
  const cells = [
    [{ value: "**It's**\n<two>", bg: "#ffeeaa", columnSpan: 2 }, { value: "" }],
    [{ value: 12 }, { value: '5" nail' }],
  ];
  const formats = copiedCellFormats(cells);
  expect(formats["text/plain"]).toBe('"It\'s\n<two>"\t\n12\t"5"" nail"');
  expect(clipboardCells(clipboard(formats))).toEqual({ cells, isOwn: true });
  expect(valuesIn(formats["text/html"].replace("<td>12", "<td>13"))?.[1]).toEqual(["13", '5" nail']);
});
