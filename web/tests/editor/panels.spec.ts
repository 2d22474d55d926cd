import { readFile } from "node:fs/promises";
import { addPage } from "../../src/editor/commands";
import { expect, expectAccessible, test } from "../fixture";
import { confirm, submit } from "../support/controls";
import { DECK, Editor } from "../support/editor";
import { SimulatedPerson } from "../support/simulated-person";

test("the layer tree selects, renames, rearranges and searches", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  const names = () => page.getByRole("treeitem").allInnerTexts();
  await editor.line("Red card").dblclick();
  await page.keyboard.type("Coral card\n");
  await editor.expectRow("red", { name: "Coral card" });
  await editor.press("ArrowUp");
  await expect.poll(() => editor.selectedNames()).toEqual(["Green card"]);

  await editor.line("Title").dragTo(editor.line("Gold card"), { targetPosition: { x: 80, y: 4 }, steps: 3 });
  await editor.line("Green card").dragTo(editor.line("Closer"), { steps: 3 });
  await editor.expectRow("green", { frame: "closer", y: 1460 });
  await editor.line("Closer").dragTo(editor.line("Opener"), { targetPosition: { x: 80, y: 4 }, steps: 3 });
  await expect.poll(names).toEqual(["Closer", "Green card", "Thanks", "Opener", "Title", "Gold card", "Coral card"]);

  await page.getByRole("searchbox", { name: "Search layers" }).fill("thank you");
  await expect.poll(names).toEqual(["Closer", "Thanks"]);
});

test("pages are added, renamed and deleted, each with layers of its own", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  const pick = async (name: string, role: "menuitem" | "menuitemradio" = "menuitem") => {
    await page.getByRole("button", { name: /^Pages:/ }).click();
    await page.getByRole(role, { name }).click();
  };
  await pick("New page");
  await expect(editor.drawn("opener")).toHaveCount(0);
  await pick("Rename this page");
  await submit(page, "Rename", { Name: "Drafts" });
  await editor.canvas.press("n");
  await expect.poll(() => editor.rows()).toHaveLength(DECK.length + 1);

  await page.reload();
  await pick("Page 1", "menuitemradio");
  await expect(editor.drawn("opener")).toBeAttached();
  await pick("Drafts", "menuitemradio");
  await expect(page.getByRole("treeitem")).toHaveCount(1);

  await pick("Delete this page");
  await confirm(page, "Delete");
  await expect(editor.line("Opener")).toBeVisible();
  await expect.poll(() => editor.rows()).toEqual(DECK);
  await page.getByRole("button", { name: "Pages: Page 1" }).click();
  await expect(page.getByRole("menuitemradio")).toHaveText(["Page 1"]);
  await expect(page.getByRole("menuitem", { name: "Delete this page" })).toBeDisabled();
  await editor.press("Escape");
  await editor.canvas.press("Control+z");
  await expect.poll(() => editor.rows()).toHaveLength(DECK.length + 1);
  await pick("Drafts", "menuitemradio");
});

test("a file whose rows name no page opens on its own first page, and two people each add one", async ({
  page,
  owner,
  server,
}) => {
  const editor = await Editor.open(
    page,
    owner,
    await owner.createDocument({ inputs: { boxes: DECK, pages: [{ id: "cover" }] } }),
  );
  await expect(editor.drawn("title")).toContainText("Harvest plan");

  const colleague = await SimulatedPerson.join(server.url, owner, editor.id);
  await SimulatedPerson.deliver([colleague]);
  addPage(colleague.room);
  await page.getByRole("button", { name: "Pages: Page 1" }).click();
  await page.getByRole("menuitem", { name: "New page" }).click();
  await editor.rows();
  await SimulatedPerson.deliver([colleague]);
  colleague.room.close();
  await page.getByRole("button", { name: "Pages: Page 2" }).click();
  await expect(page.getByRole("menuitemradio")).toHaveCount(3);
});

test("properties set geometry, brand colours and text styles", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  await editor.click({ x: 300, y: 1150 });
  await expect(page.getByRole("textbox", { name: "Y", exact: true })).toHaveValue("100");
  await editor.fill("Y", "300");
  await page.getByRole("button", { name: "Text style" }).click();
  await page.getByRole("option", { name: /^Subtitle/ }).click();
  await editor.expectRow("thanks", { y: 1300, fontSize: 34, weight: "400" });

  await page.getByRole("button", { name: "Pick text colour" }).click();
  await page.getByRole("button", { name: "Primary", exact: true }).click();
  await editor.expectRow("thanks", { fg: "#2b2a72", tokenLinks: expect.stringContaining("{color.semantic.primary}") });
  await editor.press("Escape");
  await expect(page.getByRole("textbox", { name: "Text colour" })).toHaveValue("Primary");
  await editor.fill("Text colour", "not a colour");
  await expect(page.getByText("is not a colour")).toBeVisible();

  await page.getByRole("textbox", { name: "Text colour" }).fill("tomato");
  await editor.click({ x: 250, y: 500 });
  await editor.expectRow("thanks", { fg: "#ff6347" });
  expect(await editor.row("red")).toEqual(DECK[2]);
});

test("a new design system recolours the open document and its checks, and is no step", async ({ page, owner }) => {
  const projectId = await owner.createProject();
  const boxes = DECK.map((row) => (row.id === "title" ? { ...row, fg: "{color.semantic.primary}" } : row));
  const editor = await Editor.open(page, owner, await owner.createDocument({ projectId, boxes }));
  await editor.line("Title").click();
  await editor.openTab("Checks");
  await expect(page.getByText("Nothing to fix")).toBeVisible();
  const steps = await editor.steps();

  const tokens = { color: { $type: "color", semantic: { primary: { $value: "#fefefe" } } } };
  await owner.api("PUT", `/api/v1/projects/${projectId}/design-system`, { tokens });
  await expect(editor.drawn("title").locator('[fill="#fefefe"]').first()).toBeAttached();
  await expect(page.getByRole("list", { name: "Checks" })).toContainText("Title");
  expect(await editor.steps()).toEqual(steps);
});

test("a check selects its layer and offers the fix", async ({ page, owner }) => {
  const editor = await Editor.openNew(
    page,
    owner,
    DECK.map((row) => (row.id === "thanks" ? { ...row, h: 40 } : row)),
  );
  await editor.openTab("Checks 1");
  await page.getByRole("button", { name: /Text does not fit.*It needs a height of \d+/ }).click();
  await expect.poll(() => editor.selectedNames()).toEqual(["Thanks"]);
  await page.getByRole("button", { name: "Fit the box" }).click();
  await expect(page.getByText("Nothing to fix")).toBeVisible();
});

test("a deck is presented and exported", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  await page.getByRole("button", { name: "Present" }).click();
  const show = page.getByRole("dialog", { name: "Presentation" });
  await expect(show).toContainText("Harvest plan");
  await show.getByRole("button", { name: "Speaker notes" }).click();
  await editor.press("Space");
  await expect(show).toContainText("Thank you");
  await expect(show).toContainText("This slide has no notes.");
  await expect(show).not.toContainText("Harvest plan");
  await editor.press("Escape");

  const exported = async (format: string) => {
    await page.getByRole("button", { name: "Export", exact: true }).click();
    await page.getByRole("radio", { name: format }).click();
    const downloading = page.waitForEvent("download");
    await page.getByRole("button", { name: `Export ${format}` }).click();
    const download = await downloading;
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  };
  const png = await exported("PNG");
  expect([png.name, png.bytes.readUInt32BE(16), png.bytes.readUInt32BE(20)]).toEqual(["Deck - Opener.png", 1600, 900]);
  expect((await exported("PDF")).bytes.toString("latin1", 0, 5)).toBe("%PDF-");
});

test("a project's picture is uploaded and placed from the picker", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  await editor.openTab("Pictures");
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Upload pictures" }).click();
  const buffer = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="120" height="80"><path d="M0 0h120v80z"/></svg>');
  await (await choosing).setFiles({ name: "Logo.svg", mimeType: "image/svg+xml", buffer });
  // A press at the exact centre is taken for a screen reader's.
  const path = { sourcePosition: { x: 20, y: 20 }, targetPosition: { x: 450, y: 650 }, steps: 3 };
  await page.getByRole("option", { name: "Logo.svg" }).dragTo(editor.canvas, path);
  await expect
    .poll(async () => (await editor.rows()).at(-1))
    .toMatchObject({ name: "Logo", frame: "closer", w: 120, image: { format: "svg" } });
});

test("a tool's form redraws its picture", async ({ page, owner }) => {
  const editor = await Editor.open(page, owner, await owner.createDocument({ toolId: "quote-card" }));
  await page.getByRole("textbox", { name: "Quote" }).fill("Measure twice");
  await expect(editor.canvas).toContainText("Measure twice");
  await page.getByRole("button", { name: "Copy a link with these inputs" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/\/t\/quote-card\?.*Measure\+twice/);
  await expectAccessible(page, ["[data-artwork]"]);
});

test("cells pasted from a spreadsheet replace a tool's table", async ({ page, owner }) => {
  const editor = await Editor.open(page, owner, await owner.createDocument({ toolId: "bar-chart" }));
  await page.evaluate(() => navigator.clipboard.writeText('"Quinces\nand pears"\t1,250\r\nMedlars\t7\r\n'));
  await page.getByRole("textbox", { name: "Row 1, column 1" }).press("Control+v");
  await expect(editor.canvas).toContainText("Medlars");
  await expect(page.getByRole("textbox", { name: /^Row \d, column 1/ })).toHaveCount(2);
  await page.getByRole("button", { name: "1.25", exact: true }).click();
  await expect(page.getByRole("button", { name: /^Comma.* Decimal mark$/ })).toBeVisible();
});

test("a document that is out of reach says so", async ({ page, addPerson }) => {
  const id = await (await addPerson()).createDocument();
  await page.goto(`/d/${id}x`);
  await expect(page.getByText("This is not here")).toBeVisible();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ page, owner }) => {
    await page.emulateMedia({ colorScheme });
    const editor = await Editor.openNew(page, owner);
    const check = () => expectAccessible(page, ["[data-artwork]"]);
    await editor.click({ x: 300, y: 150 });
    await editor.press("ArrowDown");
    await check();
    await editor.openTab("History");
    await expect(page.getByText("Nudge “Title”")).toBeVisible();
    for (const name of [/^People/, "Share", "Export", "Present"]) {
      await page.getByRole("button", { name, exact: true }).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await check();
      await editor.press("Escape");
    }
  });
}
