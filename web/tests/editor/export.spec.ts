import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import type { Row } from "../../src/generated/fields";
import { expect, expectAccessible, test } from "../fixture";
import { choose, pickAction, pickFiles, press } from "../support/controls";
import { Editor } from "../support/editor";

const CARDS: Row[] = [
  { id: "front", kind: "frame", name: "Front", x: 0, y: 0, w: 400, h: 200, order: 0, bg: "#f6c453" },
  { id: "back", kind: "frame", name: "Back", x: 500, y: 0, w: 400, h: 200, order: 1, bg: "#8fd3bd" },
  { id: "button", kind: "box", name: "Button", frame: "front", x: 40, y: 40, w: 160, h: 60, bg: "#191830" },
];

/** Opens the dialog, presses these radios and checkboxes, and exports. */
async function exported(page: Page, ...choices: string[]) {
  await page.getByRole("button", { name: "Export", exact: true }).click();
  const dialog = page.getByRole("dialog", { name: "Export" });
  for (const choice of choices) await dialog.getByText(choice, { exact: true }).click();
  const summary = await dialog.getByRole("status").innerText();
  const downloading = page.waitForEvent("download");
  await dialog.getByRole("button", { name: /^Export / }).click();
  const download = await downloading;
  await expect(dialog).toBeHidden();
  return { summary, name: download.suggestedFilename(), path: await download.path() };
}

const pdfinfo = (path: string, flag = "-box") => execFileSync("pdfinfo", [flag, path], { encoding: "utf8" }).replace(/ +/g, " ");
const picturesIn = async (zip: string) => [...new Set((await readFile(zip, "latin1")).match(/\d\d-[\w-]+\.png/g))];

test("the dialog exports this page, all pages or chosen artboards", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner, CARDS);
  await page.getByRole("button", { name: /^Pages:/ }).click();
  await page.getByRole("menuitem", { name: "New page" }).click();
  await page.getByRole("button", { name: /^A5/ }).click();
  await expect.poll(async () => (await editor.rows()).length).toBe(4);

  expect(pdfinfo((await exported(page, "PDF")).path)).toMatch(/Title: Deck\n.*Pages: 3\n/s);
  const thisPage = await exported(page, "PDF", "This page");
  expect(thisPage.summary).toBe("1 page, 148 × 210 mm.");
  expect(pdfinfo(thisPage.path)).toMatch(/Pages: 1\n.*Page size: 419.52 x 595.2 pts/s);

  const all = await exported(page, "All pages");
  expect([all.name, await picturesIn(all.path)]).toEqual([
    "Deck.zip",
    ["01-Front.png", "02-Back.png", expect.stringMatching(/^03\b/)],
  ]);
  const chosen = await exported(page, "Chosen artboards", "Back");
  expect(await picturesIn(chosen.path)).toEqual(["01-Back.png", expect.stringMatching(/^02\b/)]);

  await page.getByRole("button", { name: "Export", exact: true }).click();
  for (const choice of ["Chosen artboards", "Artboard 1"]) await page.getByRole("dialog").getByText(choice).click();
  await expect(page.getByRole("button", { name: "Export PNG" })).toBeDisabled();
  await expectAccessible(page);
});

test("a print size and a link that are set in the panel reach the PDF", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner, CARDS);
  await editor.line("Button").click();
  await page.getByRole("button", { name: "Add link" }).click();
  await editor.fill("Address", "example.com/join");
  await editor.expectRow("button", { link: "https://example.com/join" });

  await editor.line("Front").click();
  await page.getByRole("button", { name: "Add print size" }).click();
  await editor.fill("Resolution", "100");
  await editor.fill("Paper width", "127");
  await page.getByRole("radio", { name: "Inches" }).click();
  await expect(page.getByRole("textbox", { name: "Paper width" })).toHaveValue("5");
  await editor.fill("Bleed", "0.125");
  await editor.expectRow("front", { w: 500, dpi: 100, bleed: 12.5 });
  await expectAccessible(page);

  const { summary, path } = await exported(page, "PDF", "Chosen artboards", "Crop marks");
  expect(summary).toBe("1 page, 5 × 2 in, plus bleed and crop marks.");
  expect(pdfinfo(path)).toContain("BleedBox: 18.36 18.36 396.36 180.36\nTrimBox: 27.36 27.36 387.36 171.36");
  expect(pdfinfo(path, "-url")).toContain("https://example.com/join");

  await page.getByRole("button", { name: "Remove print size" }).click();
  await expect.poll(async () => Object.keys((await editor.row("front")) ?? {})).not.toContain("dpi");
});

test("a slide with a picture comes back from an archive, a paste in another project and a move", async ({ page, owner }) => {
  const image = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='4' height='2'><circle r='2'/></svg>";
  const picture = { id: "photo", kind: "image", frame: "front", x: 220, y: 40, w: 100, h: 50, image };
  const linked = { ...CARDS[2], bg: "{color.semantic.primary}" };
  const editor = await Editor.open(page, owner, await owner.createDocument({ boxes: [...CARDS.slice(0, 1), linked, picture] }));
  const original = await editor.rows();
  const { name, path } = await exported(page, "Easel");
  expect(name).toBe("Deck.easel");

  await editor.line("Front").click();
  await editor.press("Control+c");
  const other = await Editor.openNew(page, owner, []);
  await other.press("Control+v");
  await expect.poll(async () => (await other.rows())[2]?.image).toEqual(original[2]?.image);
  await expect(other.canvas.locator("image")).toBeVisible();

  const projectId = await owner.createProject("Red");
  const tokens = { color: { primary: { $type: "color", $value: "#ff0000" } } };
  await owner.api("PUT", `/api/v1/projects/${projectId}/design-system`, { name: "Red", tokens });
  await page.goto("/");
  await pickFiles(page, "Import", { name, type: "application/octet-stream", content: await readFile(path) });
  await expect(editor.canvas.locator("image")).toBeVisible();
  const id = page.url().match(/ses_[\w-]+/)?.[0] ?? "";
  const rows = async () => (await owner.api<{ inputs: { boxes: Row[] } }>("GET", `/api/v1/sessions/${id}`)).inputs.boxes;
  expect(await rows()).toEqual(original);

  await owner.api("PATCH", `/api/v1/sessions/${id}`, { name: "Imported" });
  await page.goto("/");
  await pickAction(page, "Imported", "Move to…");
  await choose(page, "Project", "Red");
  await expect(page.getByRole("dialog").getByRole("status")).toContainText(/1 colour would change.*FF0000/);
  await expectAccessible(page);
  await press(page, "Move");
  await expect(page.getByText("Moved Imported")).toBeVisible();
  expect((await rows())[1]?.bg).toBe(original[1]?.bg);
});

test("a field keeps what it cannot take and says why, and a tool does not export meanwhile", async ({ page, owner }) => {
  const editor = await Editor.open(page, owner, await owner.createDocument({ toolId: "qr-code", name: "Code" }));
  const dialog = page.getByRole("dialog", { name: "Export" });
  for (const [label, text, problem] of [
    ["Caption", "x".repeat(81), "Use at most 80 characters. This has 81."],
    ["Margin", "wide", "“wide”"],
    ["Link", "example.org/new", "Use a full address"],
  ] as const) {
    const field = page.getByRole("textbox", { name: label, exact: true });
    const saved = await field.inputValue();
    await field.fill(text);
    await editor.openTab("Checks");
    await editor.openTab("Inputs");
    await expect(field).toHaveValue(text);
    await press(page, "Export");
    await expect(dialog.getByRole("alert")).toContainText(problem);
    await expect(dialog.getByRole("button", { name: "Export PNG" })).toBeDisabled();
    await press(page, "Discard change");
    await expect(dialog.getByRole("button", { name: "Export PNG" })).toBeEnabled();
    await press(page, "Cancel");
    await expect(field).toHaveValue(saved);
  }

  await press(page, "Code");
  await editor.fill("Document name", "n".repeat(201));
  await expect(page.getByText("Document name was not changed. Use at most 200 characters.")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Document name" })).toHaveValue("n".repeat(201));

  await page.goto("/");
  await pickAction(page, "Code", "Rename");
  await page.getByRole("textbox", { name: "Name" }).fill("n".repeat(201));
  await expect(page.getByRole("dialog")).toContainText("Use at most 200 characters. This has 201.");
});
