import { readdirSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { MAX_LAYERS_WITHOUT_MINIATURES } from "../../src/editor/artwork/culling";
import { expect, type Person, test } from "../fixture";

const RULES = new URL("../../../crates/render/tests/render/golden/", import.meta.url);
const CELL = { w: 480, h: 120 };
const COLUMNS = 4;
/** Two rasterisers smooth edges differently; a glyph or a line that moved differs in far more pixels. */
const MAX_DIFFERING_SHARE = 0.004;

type Row = Record<string, string | number | boolean>;
type Cell = { name: string; x: number; y: number; w: number; h: number };

test("the canvas shows every drawing rule as the exported PNG does", async ({ page, openPage, owner }, testInfo) => {
  const { boxes, cells } = sheetOfRules(await pictures(owner));
  const id = await owner.createDocument({ boxes });
  const exported = await exportOf(owner, id, "png");
  await testInfo.attach("export", { body: exported, contentType: "image/png" });

  await page.setViewportSize({ width: 2720, height: 1700 });
  await page.goto(`/d/${id}`);
  const sheet = page.locator('[data-layer-id="sheet"] path').first();
  await expect(sheet).toBeAttached();
  await page.keyboard.press("Shift+0");
  await expect.poll(async () => Math.round((await sheet.boundingBox())?.width ?? 0)).toBe(CELL.w * COLUMNS);

  const scratch = await openPage();
  await expect(async () => {
    const box = await sheet.boundingBox();
    const shown = await page.screenshot({ clip: box ?? undefined, path: testInfo.outputPath("canvas.png") });
    const shares = await differingShares(scratch, [shown, exported], cells);
    expect(shares.filter(({ share }) => share > MAX_DIFFERING_SHARE)).toEqual([]);
  }).toPass({ timeout: 20_000 });
});

test.describe("on a screen with four pixels to the point", () => {
  test.use({ viewport: { width: 480, height: 400 }, deviceScaleFactor: 4 });

  test("a miniature at a quarter of the size is the exported PNG too", async ({ page, owner }, testInfo) => {
    const { boxes, cells } = sheetOfRules(await pictures(owner));
    const crowd = Array.from({ length: MAX_LAYERS_WITHOUT_MINIATURES }, (_, index) => ({
      id: `dot-${index}`,
      frame: "sheet",
      w: 1,
      h: 1,
    }));
    const id = await owner.createDocument({ boxes: [...boxes, ...crowd] });
    const exported = await exportOf(owner, id, "png");

    await page.goto(`/d/${id}`);
    const miniature = page.locator("canvas[data-miniature-of=sheet]");
    await expect(miniature).toBeAttached();
    for (const key of ["Shift+0", "-", "-"]) await page.keyboard.press(key);
    await expect(miniature).toHaveAttribute("width", String(CELL.w * COLUMNS));
    await expect(page.locator("[data-artwork]")).toHaveAttribute("aria-busy", "false");

    const url = await miniature.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const shown = Buffer.from(url.slice(url.indexOf(",")), "base64");
    await writeFile(testInfo.outputPath("miniature.png"), shown);
    const shares = await differingShares(page, [shown, exported], cells);
    expect(shares.filter(({ share }) => share > MAX_DIFFERING_SHARE)).toEqual([]);
  });
});

/** The renderer's own one-rule documents, side by side on one artboard. */
function sheetOfRules(images: Record<string, string>): { boxes: Row[]; cells: Cell[] } {
  const read = (file: string): Row[] => JSON.parse(readFileSync(new URL(file, RULES), "utf8"));
  const files = readdirSync(RULES).filter((file) => file.endsWith(".json"));
  const rules = files
    .map((file) => ({ name: file, rows: read(file) }))
    .filter(({ rows: [board] }) => board?.id === "board" && board.w === CELL.w);
  const scripts = { id: "text", w: 480, h: 120, fontSize: 28, text: "مرحبا بالعالم 12 שלום *עולם* नमस्ते" };
  rules.push({ name: "other scripts", rows: [{ h: CELL.h }, scripts] });

  const bottoms: number[] = Array(COLUMNS).fill(0);
  const cells: Cell[] = [];
  const layers = rules.flatMap(({ name, rows: [board, ...rows] }) => {
    const y = Math.min(...bottoms);
    const column = bottoms.indexOf(y);
    const cell = { name, x: column * CELL.w, y, w: CELL.w, h: Number(board?.h) };
    bottoms[column] = y + cell.h;
    cells.push(cell);
    return rows.map((row) => {
      const moved: Row = { ...row, frame: "sheet", x: Number(row.x ?? 0) + cell.x, y: Number(row.y ?? 0) + y };
      for (const key of ["id", "group", "clip", "bindStart", "bindEnd"]) if (row[key]) moved[key] = `${name}/${row[key]}`;
      if (row.image) moved.image = images[String(row.image).split(".")[0] ?? ""] ?? row.image;
      return moved;
    });
  });
  return { boxes: [{ id: "sheet", kind: "frame", w: CELL.w * COLUMNS, h: Math.max(...bottoms) }, ...layers], cells };
}

/** Data URIs for the pictures that the rules name. Easel draws them itself. */
async function pictures(owner: Person): Promise<Record<string, string>> {
  const id = await owner.createDocument({ boxes: [{ id: "a", kind: "frame", w: 160, h: 80, grad: "con_red_gold_green_blue" }] });
  const uri = (type: string, ...parts: Buffer[]) => `data:image/${type};base64,${Buffer.concat(parts).toString("base64")}`;
  const turnClockwise = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");
  const jpeg = await exportOf(owner, id, "jpeg");
  return {
    quadrants: uri("png", await exportOf(owner, id, "png")),
    turned: uri("jpeg", jpeg.subarray(0, 2), turnClockwise, jpeg.subarray(2)),
    logo: uri("svg+xml", await exportOf(owner, id, "svg")),
  };
}

async function exportOf(owner: Person, id: string, format: string): Promise<Buffer> {
  const response = await owner.request.get(`/api/v1/sessions/${id}/export?format=${format}`);
  await expect(response).toBeOK();
  return response.body();
}

/** For each cell, the share of pixels that differ clearly once both pictures are halved. */
function differingShares(page: Page, files: Buffer[], cells: Cell[]) {
  return page.evaluate(
    async ({ files, cells }) => {
      const halved = async (base64: string) => {
        const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
        const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true });
        context?.drawImage(bitmap, 0, 0, bitmap.width / 2, bitmap.height / 2);
        return cells.map(({ x, y, w, h }) => context?.getImageData(x / 2, y / 2, w / 2, h / 2).data ?? []);
      };
      const [one = [], other = []] = await Promise.all(files.map(halved));
      return cells.map(({ name, w, h }, cell) => {
        const differing = new Set<number>();
        one[cell]?.forEach((channel, index) => {
          if (Math.abs(channel - (other[cell]?.[index] ?? 0)) > 64) differing.add(index >> 2);
        });
        return { name, share: differing.size / ((w * h) / 4) };
      });
    },
    { files: files.map((file) => file.toString("base64")), cells },
  );
}
