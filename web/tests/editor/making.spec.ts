import { dropFile, expect, test } from "../fixture";
import { DECK, Editor } from "../support/editor";

const RED = { x: 250, y: 500 };
const DOT = {
  name: "Dot.svg",
  type: "image/svg+xml",
  content: '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="80"><circle r="40" cx="60" cy="40"/></svg>',
};

test("every tool draws on the artboard under it", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner, []);
  await page.getByRole("button", { name: "Square post" }).click();
  for (const [index, key] of ["r", "o", "l", "Shift+L"].entries()) {
    await editor.press(key);
    await editor.drag({ x: 100, y: 80 + index * 200 }, { x: 400, y: 200 + index * 200 });
  }
  await editor.press("t");
  await editor.click({ x: 600, y: 300 });
  await page.keyboard.type("Hello");
  await editor.press("Escape");
  await expect.poll(async () => (await editor.rows()).length).toBe(6);

  const [artboard, ...layers] = await editor.rows();
  expect(artboard).toMatchObject({ kind: "frame", w: 1080, h: 1080 });
  expect(layers.map(({ frame }) => frame)).toEqual(Array(5).fill(artboard?.id));
  expect(layers).toMatchObject([
    { shape: "rect" },
    { shape: "ellipse" },
    { kind: "path" },
    { headEnd: "triangle" },
    { text: "Hello" },
  ]);
  expect(layers[4]?.w).toBeLessThan(100);

  await editor.click({ x: 130, y: 590 });
  await expect.poll(() => editor.selectedNames()).toEqual([]);
  await editor.click({ x: 250, y: 540 });
  await expect.poll(() => editor.selectedNames()).toEqual(["Line"]);
});

test("text is edited in place, through an input method too, and its box grows", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  await editor.click({ x: 300, y: 150 }, { clickCount: 2 });
  await expect(page.getByRole("textbox", { name: "Layer text" })).toBeFocused();
  await editor.press("ArrowLeft");
  await expect(page.locator("[data-caret]")).toBeVisible();
  await editor.click({ x: 1050, y: 150 });

  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send("Input.imeSetComposition", { text: " cafe", selectionStart: 5, selectionEnd: 5 });
  await expect(editor.drawn("title")).toContainText("Harvest plan cafe");
  await keyboard.send("Input.insertText", { text: " café" });
  await editor.press("Enter");
  await editor.press("Control+i");
  await page.keyboard.type("now");
  await expect(editor.drawn("title")).toContainText("now");
  await editor.press("Escape");

  await editor.expectRow("title", { text: "Harvest plan café\n*now*" });
  expect((await editor.row("title"))?.h).toBeGreaterThan(200);
  await editor.press("Control+z");
  await editor.expectRow("title", { text: "Harvest plan", h: 120 });
});

test("pictures come by drop, picker and paste, and layers paste into another document", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  const pictureCount = async () => (await editor.rows()).filter(({ kind }) => kind === "image").length;
  await dropFile(page, { ...DOT, name: "Notes.mp3", type: "audio/mpeg" }, "#canvas");
  await expect(page.getByRole("region", { name: "Uploads" })).toContainText(/Notes.mp3.*is not a PNG/);
  await dropFile(page, DOT, "#canvas");
  await expect.poll(pictureCount).toBe(1);

  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Picture", exact: true }).click();
  await (await choosing).setFiles({ name: DOT.name, mimeType: DOT.type, buffer: Buffer.from(DOT.content) });
  await expect.poll(pictureCount).toBe(2);

  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(64, 32);
    canvas.getContext("2d")?.fillRect(0, 0, 64, 32);
    await navigator.clipboard.write([new ClipboardItem({ "image/png": await canvas.convertToBlob() })]);
  });
  await editor.click(RED);
  await editor.press("Control+v");
  await expect.poll(pictureCount).toBe(3);

  await editor.press("Control+c");
  const other = await Editor.openNew(page, owner, DECK.slice(0, 1));
  await other.press("Control+v");
  await expect.poll(async () => (await other.rows())[1]).toMatchObject({ frame: "opener", w: 64, h: 32, image: { width: 64 } });
});

test("layers are duplicated, grouped, reordered, locked, hidden and deleted", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  const order = async () => (await editor.rows()).filter(({ frame }) => frame === "opener").map(({ id }) => id);
  await editor.click(RED);
  await editor.press("]");
  await expect.poll(order).toEqual(["title", "green", "gold", "red"]);
  await editor.press("Control+d");
  await expect.poll(order).toHaveLength(5);
  await editor.press("Delete");
  await expect.poll(order).toHaveLength(4);

  await editor.drag({ x: 40, y: 330 }, { x: 700, y: 800 });
  await editor.press("Control+g", "Escape");
  await editor.click(RED);
  await expect.poll(() => editor.selectedNames()).toEqual(["Group"]);
  await editor.press("Control+Shift+g");
  await expect.poll(() => editor.selectedNames()).toEqual(["Red card", "Green card"]);

  await editor.press("Control+Shift+l", "Escape");
  await editor.drag({ x: 200, y: 450 }, { x: 300, y: 700 });
  await editor.expectRow("red", { locked: true, x: 100 });
  await editor.click(RED, { button: "right" });
  await page.getByRole("menuitem", { name: "Unlock" }).click();
  await expect(editor.canvas).toBeFocused();
  await editor.press("Control+Shift+h");
  await expect(editor.drawn("red")).toHaveCount(0);
  await editor.expectRow("red", { locked: false, hidden: true });
});

test("a slide is made with the keyboard alone, and ? lists the keys", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner, []);
  await editor.press("n", "r", "Enter", "Shift+ArrowUp", "Control+Shift+ArrowRight", "Alt+a", "t", "Enter");
  await page.keyboard.type("Agenda");
  await editor.press("Escape");
  await expect
    .poll(async () => (await editor.rows()).slice(1))
    .toMatchObject([{ x: 0, y: 410, w: 250, h: 240 }, { text: "Agenda" }]);
  await editor.press("Tab", "F2");
  await page.keyboard.type("Backdrop\n");
  await expect.poll(() => editor.selectedNames()).toEqual(["Backdrop"]);

  await editor.press("F6", "F6");
  await expect(page.getByRole("listbox", { name: "Slides" })).toBeFocused();
  await editor.press("F6");
  await expect(page.getByRole("textbox", { name: "X", exact: true })).toBeFocused();
  await page.keyboard.type("80\n");
  await expect(editor.canvas).toBeFocused();
  await expect.poll(async () => (await editor.rows())[1]?.x).toBe(80);

  await editor.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Distribute horizontally");
});
