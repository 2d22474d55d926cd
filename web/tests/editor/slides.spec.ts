import type { Page } from "@playwright/test";
import type { Row } from "../../src/generated/fields";
import { expect, expectAccessible, test } from "../fixture";
import { applyArguments, DECK, Editor } from "../support/editor";
import { pixelOf } from "../support/pixels";

const PICTURE = {
  name: "dot.svg",
  mimeType: "image/svg+xml",
  buffer: Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><path d="M0 0H4V3H0Z" fill="#0a0"/></svg>'),
};

const slidesIn = (rows: Row[]) => rows.filter(({ kind, role }) => kind === "frame" && role !== "master");
const strip = (page: Page) => page.getByRole("listbox", { name: "Slides" });

async function choose(page: Page, control: string | RegExp, option: string | RegExp) {
  await page.getByRole("button", { name: control }).click();
  await page.getByRole("listbox").last().getByRole("option", { name: option }).click();
}

test("the strip, the tree, the canvas and Present keep slides in one order", async ({ page, owner }) => {
  const boxes = [..."ABC"].flatMap((name, order): Row[] => [
    { id: name, kind: "frame", name, x: order * 1700, y: 0, w: 1600, h: 900, order, bg: "#ffffff" },
    { id: `${name}-card`, kind: "box", frame: name, x: order * 1700, y: 0, w: 800, h: 900, bg: "#ff0000" },
  ]);
  const editor = await Editor.openNew(page, owner, boxes);
  const thumbnail = (name: string) => strip(page).getByRole("option", { name: new RegExp(` ${name}$`) });
  const expectOrder = async (...names: string[]) => {
    await expect(page.getByRole("treeitem", { level: 1 })).toHaveText(names);
    await expect(strip(page).getByRole("option")).toHaveText(names.map((name, index) => new RegExp(`^${index + 1} (${name})?$`)));
    const slides = slidesIn(await editor.rows()).sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
    expect(slides.map(({ name, x }, index) => [name ?? names[index], x])).toEqual(
      names.map((name, index) => [name, index * 1700]),
    );
  };
  await expect.poll(() => pixelOf(page.locator("[data-thumbnail-of=B] canvas"), 0.25, 0.25)).toEqual([255, 0, 0, 255]);
  await expectAccessible(page);

  await thumbnail("C").dragTo(thumbnail("A"), { targetPosition: { x: 5, y: 30 } });
  await expectOrder("C", "A", "B");
  await editor.expectRow("A-card", { x: 1700 });
  await editor.press("Control+ArrowRight", "Control+d");
  await expectOrder("A", "C", "C copy", "B");
  await editor.press("Delete");
  await expectOrder("A", "C", "B");
  await thumbnail("A").click();
  await editor.press("Control+c", "Control+v", "n");
  await expectOrder("A", "A", "Artboard 3", "C", "B");
  await editor.press("Control+z");
  await expectOrder("A", "A", "C", "B");
  await editor.press("Control+z");
  await expectOrder("A", "C", "B");

  await thumbnail("A").click();
  await editor.press("Shift+1");
  await editor.drag({ x: 1200, y: 450 }, { x: 4500, y: 500 });
  await expectOrder("C", "B", "A");
  await editor.press("Control+Alt+Enter");
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("3 / 3");
  await editor.press("Escape");
  await page.getByRole("button", { name: "3 slides" }).click();
  await expect(strip(page)).toHaveCount(0);
});

test("masters are edited apart from the slides, whose placeholders are filled, moved to another master and reset", async ({
  page,
  owner,
  connectAgent,
}) => {
  const picture: Row = { id: "photo", kind: "image", name: "Photo", frame: "opener", x: 1200, y: 100, w: 300, h: 300 };
  const editor = await Editor.openNew(page, owner, [...DECK, picture]);
  const onSlide = async (role: string) => {
    const rows = await editor.rows();
    return rows.find((row) => row.role === role && slidesIn(rows).some(({ id }) => id === row.frame));
  };

  await strip(page).getByRole("option", { name: "Opener" }).click({ button: "right" });
  await page.getByRole("menuitem", { name: "Make a master from this slide" }).click();
  await expect(strip(page).getByRole("option")).toHaveText(["Opener"]);
  await expect(editor.drawn("closer")).toHaveCount(0);
  await page.getByRole("button", { name: "Add the slide number" }).click();
  await editor.line("Photo").click();
  await choose(page, /Placeholder/, "Visual");
  await page.getByRole("button", { name: "Back to the slides" }).click();

  await choose(page, "New slide", "Opener");
  await expect(strip(page).getByRole("option")).toHaveText(["1 Opener", "2", "3 Closer"]);
  const { id = "", frame = "" } = (await onSlide("title")) ?? {};
  await expect(editor.drawn(frame)).toHaveText("2");
  await expect(editor.drawn(id)).toHaveText("Harvest plan");
  await editor.press("Control+Alt+Enter");
  await expect(page.getByRole("dialog").locator("[data-artwork]")).toHaveText("2");
  await editor.press("Escape");

  await editor.click({ x: 300, y: 1150 });
  await page.keyboard.type("x");
  await editor.press("Backspace", "Escape");
  await expect(editor.drawn(id)).toHaveText("Harvest plan");
  await editor.press("Enter");
  await page.keyboard.type("Sowing");
  await editor.press("Escape", "Shift+ArrowRight");
  await editor.expectRow(id, { text: "Sowing", x: 110, fontSize: 96 });
  await page.getByRole("button", { name: "Reset to master" }).click();
  await editor.expectRow(id, { text: "Sowing", x: 100 });

  await editor.press("Control+d");
  const copy = (await editor.rows()).find((row) => row.text === "Sowing" && row.id !== id);
  expect([copy?.role, copy?.x, copy?.fontSize]).toEqual([undefined, 120, 96]);
  await editor.press("Delete");

  const chooser = page.waitForEvent("filechooser");
  await editor.click({ x: 1350, y: 1250 }, { clickCount: 2 });
  await (await chooser).setFiles(PICTURE);
  await expect.poll(() => onSlide("visual")).toMatchObject({ image: { checksum: expect.any(String) }, x: 1200, w: 300 });

  const agent = await connectAgent("/live/mcp", await editor.inviteAgent());
  await agent.call("lolly_live_connect");
  const other = { id: "other", kind: "frame", role: "master", name: "Other", w: 1600, h: 900, bg: "#eeeeff" };
  const placeholders = ["title", "body"].map((role, index) => ({
    id: `other-${role}`,
    $in: "other",
    role,
    $style: role,
    text: role,
    x: 400,
    y: 300 * index,
    w: 800,
    h: 200,
  }));
  const layerOperations = [other, ...placeholders].map((layer) => ({ op: "add", layer }));
  const edit = await applyArguments(agent, "Add a master", { layerOperations });
  await (await editor.people()).getByRole("button", { name: /^Follow/ }).click();
  await agent.call("lolly_live_apply", edit);
  await expect(editor.drawn("other-body")).toBeInViewport();
  await page.getByRole("button", { name: "Back to the slides" }).click();

  await strip(page).getByRole("option", { name: "Slide 2" }).click();
  await choose(page, /^Master:/, "Other");
  await editor.expectRow(id, { text: "Sowing", x: 400 });
  expect([await onSlide("body"), await onSlide("visual")]).toMatchObject([
    { x: 400, y: 1300 },
    { x: 1200, y: 1100 },
  ]);
});

test("a text shows where it departs from its style, which is reset, updated, added and detached", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const pick = async (name: string) => {
    await press("Style options");
    await page.getByRole("menuitem", { name }).click();
  };
  const departure = page.getByText(/^Has its own/);
  await editor.click({ x: 300, y: 1150 });
  await choose(page, /Text style/, /^Title/);
  await editor.click({ x: 300, y: 150 });
  await choose(page, /Text style/, /^Title/);
  const { fontSize } = (await editor.row("title")) ?? {};
  await expect(departure).toHaveCount(0);

  await editor.fill("Text size", "70");
  await expect(departure).toHaveText("Has its own size.");
  await press("Reset");
  await editor.expectRow("title", { textStyle: "title", fontSize });

  await editor.canvas.focus();
  await editor.press("Enter", "Control+i");
  await editor.fill("Text size", "80");
  await expect(departure).toHaveText("Has its own size and italics.");
  await press("Update style");
  await editor.expectRow("thanks", { fontSize: 80, italic: true });
  await expect(departure).toHaveCount(0);
  await editor.press("End", "Control+i");
  await page.keyboard.type(" B");
  await editor.press("Escape");
  await editor.expectRow("title", { text: "*Harvest plan* B", italic: false });

  await pick("New style…");
  await page.keyboard.type("Grosse Zahl\n");
  await editor.expectRow("title", { textStyle: "grosse-zahl", fontSize: 80 });
  await expect(page.getByRole("button", { name: /Text style/ })).toHaveText("Grosse zahl");
  await pick("Detach style");
  await expect.poll(async () => (await editor.row("title"))?.textStyle).toBeUndefined();
  await editor.expectRow("title", { fontSize: 80 });
});
