import type { Page } from "@playwright/test";
import type { Row } from "../../src/generated/fields";
import { dropFile, expect, expectAccessible, test } from "../fixture";
import { choose, press } from "../support/controls";
import { DECK, Editor } from "../support/editor";

const SLIDE = DECK.slice(0, 1);

const lastRow = async (editor: Editor) => (await editor.rows()).at(-1);
const written = (row: Row | undefined) =>
  row?.data?.map((cells) => cells.map((cell) => (typeof cell === "object" ? cell.value : cell)).join("|"));
const expectCells = (editor: Editor, ...rows: string[]) => expect.poll(async () => written(await lastRow(editor))).toEqual(rows);
const setClipboard = (page: Page, text: string) => page.evaluate((it) => navigator.clipboard.writeText(it), text);

/** Tabs and newlines are pressed as keys. */
async function type({ page }: Editor, text: string) {
  for (const part of text.split(/([\t\n])/)) await (part === "\t" ? page.keyboard.press("Tab") : page.keyboard.type(part));
}

async function centreOf(page: Page, selector: string) {
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator(selector).first().boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2 };
}

async function dragBy(page: Page, selector: string, dx: number, dy: number) {
  const { x, y } = await centreOf(page, selector);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 3 });
  await page.mouse.up();
}

test("a table is typed, rearranged, styled and shared by two people", async ({ page, owner, addPerson, openPage }) => {
  const [colleague, projectId] = [await addPerson(), await owner.createProject()];
  await owner.addMember(projectId, colleague, "editor");
  const editor = await Editor.open(page, owner, await owner.createDocument({ projectId, boxes: SLIDE }));
  await press(page, "Table");
  await expect(page.getByRole("textbox", { name: "Cell A1" })).toBeFocused();
  await type(editor, "Fruit\tMay\tJune\tQuince\t12\t*3*\tMedlar\t7\n");
  await setClipboard(page, '"Sloe,\nwild"\t1\t2\r\nFig\t3\t4\r\n');
  await editor.press("Control+v");
  const quince = String.raw`Quince|12|\*3\*`;
  await expectCells(editor, "Fruit|May|June", quince, "Medlar|7|", "Sloe,\nwild|1|2", "Fig|3|4");
  await expect(editor.canvas.locator("[data-artwork]")).toContainText("Fig");
  await expectAccessible(page, ["[data-artwork]"]);

  await page.locator("[data-line='4']").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Delete row" }).click();
  await dragBy(page, "[data-line='2']", 0, 300);
  await dragBy(page, "[data-column-edge]", 60, 0);
  await editor.press("Control+Home", "ArrowDown", "Shift+ArrowRight", "Control+b", "Control+c");
  await expectCells(editor, "Fruit|May|June", "**Medlar**|**7**|", "Fig|3|4", quince);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("Medlar\t7");
  expect((await lastRow(editor))?.gridColumns).toMatch(/^1\.\d+fr 0\.\d+fr /);
  await press(page, "Merge cells");
  await editor.fill("Cell fill", "ffeeaa");
  await expect
    .poll(async () => (await lastRow(editor))?.data?.[1]?.[0])
    .toEqual({ value: "**Medlar**", bg: "#ffeeaa", columnSpan: 2 });
  await press(page, "Unmerge cells");

  const other = await Editor.open(await openPage(colleague), colleague, editor.id);
  await other.line("Table").click();
  await press(other.page, "Edit cells");
  await expect(other.page.getByRole("textbox", { name: "Cell A1" })).toBeFocused();
  await editor.press("Control+End");
  await type(editor, "mine");
  await type(other, "Theirs\n");
  await other.press("Alt+Shift+ArrowDown", "Alt+Shift+ArrowDown");
  await expect(page.getByRole("textbox", { name: "Cell C3" })).toHaveText("mine");
  await type(editor, "!\n");
  await expectCells(editor, "Theirs|May|June", "Fig|3|4", "Quince|12|mine!", "**Medlar**|**7**|");
  await other.press("Control+z", "Control+z", "Control+z");
  await expectCells(other, "Fruit|May|June", "**Medlar**|**7**|", "Fig|3|4", "Quince|12|mine!");
  await editor.press("Control+z");
  await expectCells(editor, "Fruit|May|June", "**Medlar**|**7**|", "Fig|3|4", quince);

  await editor.press("Control+Home");
  await type(editor, "Half a wo");
  await other.page.locator("[data-line='1']").click({ button: "right" });
  await other.page.getByRole("menuitem", { name: "Delete row" }).click();
  await expect(page.getByRole("button", { name: "Add it as a new text" })).toBeVisible();
  await type(editor, "rd");
  await expectCells(editor, "**Medlar**|**7**|", "Fig|3|4", quince);
});

test("pasted and dropped cells become a table and then a chart, which asks what it cannot tell", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner, SLIDE);
  const drop = (content: string | Buffer) => dropFile(page, { name: "Sales.csv", type: "text/csv", content }, "#canvas");
  await drop("a,b\n".repeat(1001));
  await expect(page.getByText("at most 1000 rows")).toBeVisible();
  await drop(Buffer.from('\ufeffsep=;\r\nRegion;Sales\r\n"Süd; far";1.250,50\r\n', "utf16le"));
  await expectCells(editor, "Region|Sales", "Süd; far|1.250,50");
  await editor.press("Control+x");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("Region\tSales\nSüd; far\t1.250,50");
  await editor.press("Control+v");
  await expectCells(editor, "Region|Sales", "Süd; far|1.250,50");
  await editor.press("Delete");

  await setClipboard(page, "North\t1,250\nSouth\t800\nEast\tsoon\n");
  await editor.press("Control+v");
  await expectCells(editor, "North|1,250", "South|800", "East|soon");
  await press(page, "Turn into a chart");
  await expect(page.getByText("“1,250” in B1 can be read in two ways")).toBeVisible();
  await expect(page.getByText("“soon” in B3")).toBeVisible();
  await press(page, "1250");
  await page.getByRole("radio", { name: "Bar chart" }).click();
  await choose(page, "Highlight", "South");
  await press(page, "Edit data");
  await expect(page.getByRole("textbox", { name: "Cell A1" })).toBeFocused();
  await expectAccessible(page, ["[data-artwork]"]);
  await editor.press("Control+End");
  await type(editor, "450\tWest\t90\n");
  await expectCells(editor, "North|1,250", "South|800", "East|450", "West|90");
  expect(await lastRow(editor)).toMatchObject({
    kind: "chart",
    chart: "bar",
    decimal: ".",
    headingRow: false,
    highlight: "South",
  });
  await expect(page.getByText("in two ways")).toBeHidden();
  await expect(editor.canvas.locator("[data-artwork]")).toContainText("West");

  await press(page, "Icon");
  await page.getByRole("searchbox", { name: "Search icons" }).fill("leaf");
  await page.getByRole("option", { name: "leaf", exact: true }).click();
  await expect(editor.line("Leaf icon")).toBeVisible();
  await editor.fill("Icon colour", "cc0000");
  await expect.poll(() => lastRow(editor)).toMatchObject({ icon: "leaf", fg: "#cc0000" });
  await press(page, "QR code");
  await editor.fill("Address or text", "https://example.com/menu");
  await expect.poll(() => lastRow(editor)).toMatchObject({ qr: "https://example.com/menu" });
});
