import { expect, test } from "../fixture";
import { DECK, Editor } from "../support/editor";

const BADGE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">
  <filter id="blur"><feGaussianBlur stdDeviation="3"/></filter>
  <g id="Badge"><rect id="Plate" width="200" height="100" rx="16" fill="#12304f"/>
  <circle id="Glow" cx="45" cy="50" r="24" fill="gold" filter="url(#blur)"/>
  <text x="85" y="60" font-size="30" fill="white">Easel</text></g></svg>`;

test("a placed SVG becomes layers, says what stayed a picture, and comes back with one undo", async ({ page, owner }) => {
  const image = `data:image/svg+xml,${encodeURIComponent(BADGE)}`;
  const logo = { id: "logo", kind: "image", name: "Logo", frame: "opener", x: 600, y: 700, w: 400, h: 200, image };
  const editor = await Editor.open(page, owner, await owner.createDocument({ boxes: [...DECK, logo] }));
  await editor.click({ x: 800, y: 800 }, { button: "right" });
  await page.getByRole("menuitem", { name: "Convert to layers" }).click();
  await expect(page.getByRole("list", { name: "Report" })).toContainText("One part stays a picture (“Glow”)");
  await page.getByRole("button", { name: "Done" }).click();

  const rows = await editor.rows();
  expect(rows.find(({ name }) => name === "Plate")).toMatchObject({ x: 600, y: 700, w: 400, h: 200, radius: 32 });
  expect(rows.find(({ text }) => text === "Easel")).toMatchObject({ kind: "text", fontSize: 60 });
  await expect(editor.line("Logo")).toHaveAttribute("aria-selected", "true");

  await editor.press("Control+z");
  await editor.expectRow("logo", { kind: "image" });
  expect(await editor.rows()).toHaveLength(DECK.length + 1);
  await editor.click({ x: 800, y: 800 });
  await page.getByRole("button", { name: "Convert to layers", exact: true }).click();
  await expect.poll(() => editor.row("logo")).toBeUndefined();
});
