import type { Page } from "@playwright/test";
import { MAX_LAYERS_WITHOUT_MINIATURES } from "../../src/editor/artwork/culling";
import { dropFile, expect, type Person, test } from "../fixture";
import { pickFiles, press, type TestFile } from "../support/controls";
import { DECK, Editor } from "../support/editor";
import { pixelOf } from "../support/pixels";

const UPLOADS = "**/api/v1/sessions/*/images";

/** A red PNG, drawn by the browser. */
async function redPicture(page: Page, width: number, name = "Photo.png"): Promise<TestFile> {
  const base64 = await page.evaluate((width) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height: width / 2 });
    Object.assign(canvas.getContext("2d") as CanvasRenderingContext2D, { fillStyle: "red" }).fillRect(0, 0, width, width);
    return canvas.toDataURL().split(",")[1] ?? "";
  }, width);
  return { name, type: "image/png", content: Buffer.from(base64, "base64") };
}

async function deckWithPicture(page: Page, owner: Person, more: object[] = []): Promise<string> {
  const image = `data:image/png;base64,${(await redPicture(page, 1200)).content.toString("base64")}`;
  const photo = { id: "photo", kind: "image", frame: "opener", x: 600, y: 700, w: 400, h: 200, image };
  return owner.createDocument({ boxes: [...DECK, photo, ...more] });
}

/** Holds the requests to `url` until the returned function is called. */
async function hold(page: Page, url: string | RegExp, times?: number): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(url, (route) => released.then(() => route.continue()), { times });
  return release;
}

const picturesOf = async (editor: Editor) => (await editor.rows()).filter(({ kind }) => kind === "image");

test("on a slow line a picture shows its progress and holds up no edit", async ({ page, owner }) => {
  const sent: string[] = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(String(payload))));
  const editor = await Editor.openNew(page, owner);
  const small = await redPicture(page, 200);
  const photo = { ...small, content: Buffer.concat([Buffer.from(small.content), Buffer.alloc(2 ** 20)]) };
  const network = await page.context().newCDPSession(page);
  const line = (uploadThroughput: number) =>
    network.send("Network.emulateNetworkConditions", { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput });
  await line(20_000);
  await dropFile(page, photo, "#canvas");
  await expect(page.getByRole("progressbar", { name: "Uploading Photo.png" })).toHaveAttribute("aria-valuenow", /^0\.\d/);

  await editor.click({ x: 250, y: 500 });
  await editor.press("ArrowRight");
  const stored = () => owner.api<{ rev: number }>("GET", `/api/v1/sessions/${editor.id}`);
  await expect.poll(stored).toMatchObject({ rev: 2 });
  await expect(page.locator("[data-save-state]")).toHaveAttribute("data-save-state", "Saving…");

  await line(-1);
  await expect.poll(() => picturesOf(editor)).toMatchObject([{ name: "Photo", image: { width: 200 } }]);
  expect(await editor.selectedNames()).toEqual(["Red card"]);
  expect(Math.max(...sent.map(({ length }) => length))).toBeLessThan(2000);
});

test("a picture waits while the server is out of reach, and is placed when it is back", async ({ page, owner, server }) => {
  const editor = await Editor.openNew(page, owner);
  await server.kill();
  await dropFile(page, await redPicture(page, 200), "#canvas");
  await expect(page.getByText("Waiting for the connection"))
    .toBeVisible()
    .finally(() => server.start());
  await expect.poll(() => picturesOf(editor)).toMatchObject([{ name: "Photo" }]);
});

test("a cancelled picture is not placed, and one that is under way is placed after leaving the document", async ({
  page,
  owner,
}) => {
  const editor = await Editor.openNew(page, owner);
  const release = await hold(page, UPLOADS);
  await dropFile(page, await redPicture(page, 200, "Wrong.png"), "#canvas");
  await dropFile(page, await redPicture(page, 300, "Right.png"), "#canvas");
  await press(page, "Cancel Wrong.png");
  await press(page, "Main menu");
  await page.getByRole("menuitem", { name: "All documents" }).click();
  await expect(editor.canvas).toHaveCount(0);
  release();
  await expect.poll(() => picturesOf(editor)).toMatchObject([{ name: "Right" }]);
});

test("of two replacements the later wins, though the earlier is slower", async ({ page, owner }) => {
  const editor = await Editor.open(page, owner, await deckWithPicture(page, owner));
  await editor.click({ x: 800, y: 800 });
  const release = await hold(page, UPLOADS, 1);
  await pickFiles(page, "Replace…", await redPicture(page, 200, "Slow.png"));
  await expect(page.getByText("Slow.png")).toBeVisible();
  await pickFiles(page, "Replace…", await redPicture(page, 300));
  await expect(page.getByText("Slow.png")).toHaveCount(0);
  release();
  await editor.expectRow("photo", { image: { width: 300 } });
});

test("a tool's form takes a picture file", async ({ page, owner }) => {
  const editor = await Editor.open(page, owner, await owner.createDocument({ toolId: "quote-card" }));
  await pickFiles(page, "Choose a file…", await redPicture(page, 200));
  await expect(editor.canvas.locator("image")).toHaveAttribute("href", /\?size=\d+$/);
  await expect(page.getByRole("complementary", { name: "Details" }).locator("img")).toHaveJSProperty("naturalWidth", 64);
});

test("the server's refusal reaches the person, beside the file's name", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner);
  await dropFile(page, { name: "IMG_1.HEIC", type: "", content: "\0\0\0\x18ftypheic\0\0\0\0mif1heic" }, "#canvas");
  const line = page.getByRole("region", { name: "Uploads" }).getByRole("listitem").filter({ hasText: "IMG_1.HEIC" });
  await expect(line.getByRole("alert")).toContainText("HEIC");
  expect(await picturesOf(editor)).toEqual([]);
});

test("a picture comes at its size on screen, and stays on show until a sharper one has arrived", async ({ page, owner }) => {
  const id = await deckWithPicture(page, owner);
  const fetched: string[] = [];
  page.on("request", (request) => request.url().includes("/images/") && fetched.push(new URL(request.url()).search));
  const editor = await Editor.open(page, owner, id);
  const picture = editor.drawn("photo").locator("image");
  await expect(picture).toHaveAttribute("href", /\?size=256$/);

  const release = await hold(page, /\/images\/.*size=/);
  await editor.click({ x: 800, y: 800 });
  await editor.press("Shift+0");
  // The slide's thumbnail fetches the smallest, unless a larger one has come first.
  await expect.poll(() => fetched.filter((size) => size !== "?size=64")).toEqual(["?size=256", "?size=512"]);
  await expect(picture).toHaveAttribute("href", /\?size=256$/);
  release();
  await expect(picture).toHaveAttribute("href", /\?size=512$/);
});

test("a miniature draws a small rendition, also after a download has failed", async ({ page, owner }) => {
  const crowd = Array.from({ length: MAX_LAYERS_WITHOUT_MINIATURES }, (_, index) => ({
    id: `speck-${index}`,
    frame: "closer",
    x: 20,
    y: 1020,
    w: 1,
    h: 1,
  }));
  const id = await deckWithPicture(page, owner, crowd);
  await page.route(/\/images\//, (route) => route.abort(), { times: 1 });
  const fetched = page.waitForResponse(/\/images\//);
  await Editor.open(page, owner, id);
  expect((await fetched).url()).toMatch(/\?size=256$/);
  const greenAtThePicture = async () => (await pixelOf(page.locator("canvas[data-miniature-of=opener]"), 0.5, 0.5))[1];
  await expect.poll(greenAtThePicture).toBeLessThan(10);
});

test("a picture is cropped in place, shown whole again, and described", async ({ page, owner }) => {
  const editor = await Editor.open(page, owner, await deckWithPicture(page, owner));
  const part = (x: number, y: number, w: number, h: number) =>
    Object.fromEntries(Object.entries({ x, y, w, h }).map(([name, share]) => [name, expect.closeTo(share, 1)]));
  await editor.click({ x: 800, y: 800 }, { clickCount: 2 });
  await editor.drag({ x: 600, y: 800 }, { x: 800, y: 800 });
  await editor.expectRow("photo", { crop: part(0.5, 0, 0.5, 1), y: 700, h: 200 });
  await editor.drag({ x: 900, y: 800 }, { x: 1000, y: 500 });
  await editor.expectRow("photo", { crop: part(0.25, 0, 0.5, 1) });
  await editor.press("Escape");
  await expect(page.locator("[data-crop]")).toHaveCount(0);

  await page.getByRole("textbox", { name: "Alt text" }).fill("A red field");
  await press(page, "Show all");
  await editor.expectRow("photo", { w: expect.closeTo(400, 0), alt: "A red field" });
  expect((await editor.row("photo"))?.crop).toBeUndefined();
});
