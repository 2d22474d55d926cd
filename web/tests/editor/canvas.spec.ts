import { MAX_LAYERS_WITHOUT_MINIATURES } from "../../src/editor/artwork/culling";
import { expect, test } from "../fixture";
import { DECK, Editor } from "../support/editor";
import { pixelOf } from "../support/pixels";

const RED = { x: 250, y: 500 };
const GREEN = { x: 670, y: 560 };
const near = (value: number) => expect.closeTo(value, -1);

test("the view pans, zooms at the pointer, fits, and draws only what is near", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  const fitted = await editor.onScreen(RED);
  await page.mouse.move(fitted.x, fitted.y);
  await page.keyboard.down("Control");
  for (let notch = 0; notch < 9; notch++) await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect(page.getByRole("button", { name: /^Zoom: \d{3}%/ })).toBeVisible();
  await expect(editor.drawn("thanks")).toHaveCount(0);
  const zoomed = await editor.onScreen(RED);
  expect(Math.hypot(zoomed.x - fitted.x, zoomed.y - fitted.y)).toBeLessThan(9);

  await page.keyboard.down("Space");
  await page.mouse.down();
  await page.mouse.move(fitted.x + 100, fitted.y - 50);
  await page.mouse.up();
  await page.keyboard.up("Space");
  expect(await editor.onScreen(RED)).toEqual({ x: near(zoomed.x + 100), y: near(zoomed.y - 50) });
  await editor.expectRow("red", { x: 100, y: 400 });

  await editor.press("Shift+1");
  expect(await editor.onScreen(RED)).toEqual({ x: near(fitted.x), y: near(fitted.y) });
  await expect(editor.drawn("thanks")).toContainText("Thank you");
});

test("layers are selected by click, shift and marquee, then aligned, distributed and nudged", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  await editor.click(RED);
  await page.keyboard.down("Shift");
  await editor.click(GREEN);
  await page.keyboard.up("Shift");
  await expect.poll(() => editor.selectedNames()).toEqual(["Green card", "Red card"]);
  await editor.click({ x: 1400, y: 200 });
  await expect.poll(() => editor.selectedNames()).toEqual([]);

  await editor.drag({ x: 40, y: 330 }, { x: 1200, y: 800 });
  await expect.poll(() => editor.selectedNames()).toEqual(["Gold card", "Green card", "Red card"]);
  await page.getByRole("button", { name: "Align top" }).click();
  await page.getByRole("button", { name: "Distribute horizontally" }).click();
  await editor.expectRow("green", { x: 625, y: 400 });
  await editor.canvas.focus();
  await editor.press("ArrowDown", "Shift+ArrowLeft");
  await editor.expectRow("gold", { x: 1140, y: 401 });
});

test("a drag snaps with a guide, is one step, and Escape cancels it", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  await editor.pull(GREEN, { x: GREEN.x + 60, y: GREEN.y - 52 });
  await expect(page.locator("[data-guide]").first()).toBeAttached();
  await page.mouse.up();
  await editor.expectRow("green", { x: near(580), y: 400 });

  await editor.pull(RED, { x: 300, y: 750 });
  await editor.press("Escape");
  await page.mouse.up();
  await editor.expectRow("red", { x: 100, y: 400 });
  expect((await editor.steps()).filter((label) => label.startsWith("Move"))).toEqual(["Move “Green card”"]);
});

test("handles resize and rotate", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  await editor.click(RED);
  await editor.drag({ x: 400, y: 600 }, { x: 460, y: 800 });
  await editor.expectRow("red", { x: 100, y: 400, w: near(360), h: near(400) });
  await editor.press("Control+z");
  await expect(page.getByRole("textbox", { name: "Height" })).toHaveValue("200");
  await editor.drag({ x: 400, y: 500 }, { x: 700, y: 500 }, "Shift");
  await editor.expectRow("red", { x: 100, y: near(300), w: near(600), h: near(400) });

  await page.locator('[data-handle*="rotate"]').hover();
  await page.mouse.down();
  const beside = await editor.onScreen({ x: 900, y: 500 });
  await page.mouse.move(beside.x, beside.y, { steps: 3 });
  await page.mouse.up();
  await editor.expectRow("red", { x: 100, rot: 90 });
});

test("an artboard moves with its layers, and a layer dragged to another artboard joins it", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  await editor.drag(RED, { x: 250, y: 1500 }, "Shift");
  await editor.expectRow("red", { frame: "closer", x: 100, y: near(1400) });
  await editor.drag(GREEN, { x: 1900, y: 560 }, "Alt");
  expect((await editor.rows()).filter(({ name }) => name === "Green card").map(({ frame }) => frame ?? "")).toEqual([
    "opener",
    "",
  ]);

  await editor.drag({ x: 40, y: 970 }, { x: -260, y: 970 }, "Shift");
  await editor.expectRow("closer", { x: near(-300), y: 1000 });
  const { x = 0 } = (await editor.row("closer")) ?? {};
  await editor.expectRow("thanks", { x: x + 100, y: 1100 });
});

test("in a crowded view artboards are miniatures, which follow edits and whose layers can be dragged", async ({
  page,
  owner,
}) => {
  const crowd = Array.from({ length: MAX_LAYERS_WITHOUT_MINIATURES }, (_, index) => ({
    id: `dot-${index}`,
    frame: "closer",
    x: 20,
    y: 1020,
    w: 1,
    h: 1,
  }));
  const editor = await Editor.openNew(page, owner, [...DECK, ...crowd]);
  const colorAt = async (x: number, y: number) =>
    (await pixelOf(page.locator("canvas[data-miniature-of=opener]"), x / 1600, y / 1600)).join();
  const [red, white] = ["244,121,91,255", "255,255,255,255"];
  await expect.poll(() => colorAt(250, 500)).toBe(red);
  await expect(page.locator("[data-layer-id]")).toHaveCount(0);

  await editor.pull({ x: 250, y: 500 }, { x: 250, y: 780 });
  await expect(editor.drawn("red")).toHaveAttribute("transform", /translate\(100 6\d\d\)/);
  await page.mouse.up();
  await editor.press("Escape");
  await expect.poll(() => Promise.all([colorAt(250, 500), colorAt(250, 780)])).toEqual([white, red]);
  await editor.rows();
  await editor.press("Control+z");
  await expect.poll(() => Promise.all([colorAt(250, 500), colorAt(250, 780)])).toEqual([red, white]);

  await editor.line("Opener").click();
  await editor.fill("X", "-300");
  await editor.press("Escape");
  const corner = await editor.onScreen({ x: -300, y: 0 });
  await expect
    .poll(async () => (await page.locator("canvas[data-miniature-of=opener]").boundingBox())?.x)
    .toBeCloseTo(corner.x, -0.5);
  await expect.poll(() => Promise.all([colorAt(250, 500), colorAt(50, 500)])).toEqual([red, white]);
});

test("duplicating a dragged copy repeats the step", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  await editor.drag({ x: 250, y: 500 }, { x: 250, y: 620 }, "Alt");
  await editor.press("Control+d");
  const tops = (await editor.rows()).filter(({ bg }) => bg === "#f4795b").map(({ y = 0 }) => y - 400);
  const step = tops[1] ?? 0;
  expect(step).toBeGreaterThan(100);
  expect(tops).toEqual([0, step, 2 * step]);
});
