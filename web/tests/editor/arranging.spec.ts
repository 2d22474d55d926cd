import { expect, test } from "../fixture";
import { DECK, Editor } from "../support/editor";

const inGroup = (...ids: string[]) => [
  ...DECK.map((row) => (ids.includes(row.id) ? { ...row, group: "pair" } : row)),
  { id: "pair", kind: "group" as const, frame: "opener", name: "Pair" },
];

test("a locked layer is not changed from the panel, deleted with its group or added to", async ({ page, owner }) => {
  const locked = inGroup("red", "green").map((row) => (["red", "closer"].includes(row.id) ? { ...row, locked: true } : row));
  const editor = await Editor.openNew(page, owner, locked);
  await editor.click({ x: 600, y: 500 });
  await expect(page.getByRole("textbox", { name: "X", exact: true })).not.toBeEditable();
  await editor.press("Delete");
  await expect(page.getByText("“Red card” is locked.").first()).toBeVisible();

  await editor.click({ x: 1200, y: 600 });
  await editor.press("Control+c");
  await page.getByRole("treeitem", { name: /^Closer/ }).click();
  await editor.canvas.press("Control+v");
  await expect(page.getByText("“Closer” is locked.")).toBeVisible();
  await editor.drag({ x: 1200, y: 600 }, { x: 1200, y: 1600 });
  await editor.press("r");
  await editor.click({ x: 300, y: 1600 });
  expect(await editor.steps()).toEqual([]);

  await editor.click({ x: 600, y: 500 });
  await page.getByRole("button", { name: "Unlock “Red card”" }).click();
  await editor.fill("X", "1,200/2+50");
  await editor.expectRow("red", { x: 650, locked: false });
  await editor.fill("Width", "wide");
  await expect(page.getByText("“wide” is not a number.")).toBeVisible();
});

test("a group shows its rotation, stays on one artboard, and lets a member go to another", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner, inGroup("red", "green"));
  const field = (name: string) => page.getByRole("textbox", { name, exact: true });
  await editor.click({ x: 600, y: 500 });
  await editor.fill("Rotation", "90");
  await editor.expectRow("red", { rot: 90 });
  await expect(field("Rotation")).toHaveValue("90");
  await editor.fill("Width", "1440");
  await editor.expectRow("green", { w: 600, h: 200 });
  await editor.press("Control+z");
  await editor.expectRow("green", { w: 300 });
  await editor.fill("Rotation", "0");
  await editor.expectRow("red", { x: 100, y: 400, rot: 0 });

  await page.keyboard.down("Shift");
  await editor.click({ x: 200, y: 1150 });
  await page.keyboard.up("Shift");
  await editor.canvas.press("Control+g");
  await expect(page.getByText("A group lies on one artboard.")).toBeVisible();

  await page.getByRole("searchbox", { name: "Search layers" }).fill("card");
  for (const [id, name, x] of [
    ["red", "Red card", 200],
    ["green", "Green card", 700],
  ] as const) {
    await editor.line(name).click();
    await editor.drag({ x, y: 500 }, { x, y: 1500 });
    await editor.expectRow(id, { frame: "closer", group: "" });
  }
  expect(await editor.row("pair")).toBeUndefined();
});

test("links on words and layers lead on in Present, and only with the listed schemes", async ({ page, owner }) => {
  const third = { id: "third", kind: "frame" as const, x: 0, y: 2000, w: 1600, h: 900, order: 2 };
  const linked = DECK.map((row) => (row.id === "title" ? { ...row, text: "See [the end](#third)" } : row));
  const editor = await Editor.openNew(page, owner, [...linked, third]);
  await editor.line("Red card").click();
  await page.getByRole("button", { name: "Add link" }).click();
  await editor.fill("Address", "ftp://example.com/plan");
  await expect(page.getByText(/mailto|email address, or/).last()).toBeVisible();
  await editor.fill("Address", "ann@example.com");
  await editor.expectRow("red", { link: "mailto:ann@example.com" });
  await page.getByRole("button", { name: "Present" }).click();
  await expect(page.getByRole("link", { name: "mailto:ann@example.com" })).toHaveAttribute("href", "mailto:ann@example.com");
  await page.getByRole("link", { name: "#third" }).click();
  await expect(page.getByRole("dialog", { name: "Presentation" }).getByRole("status")).toHaveText("3 / 3");
});
