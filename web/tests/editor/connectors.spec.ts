import { expect, test } from "../fixture";
import { choose } from "../support/controls";
import { DECK, Editor, type Point } from "../support/editor";

const RED = { x: 250, y: 500 };
const GREEN = { x: 670, y: 560 };
const GOLD = { x: 1300, y: 620 };

test("an arrow attaches to boxes, follows them, is re-aimed and freed by its ends, and takes a label", async ({
  page,
  owner,
}) => {
  const words = { id: "words", kind: "text" as const, frame: "opener", x: 1200, y: 580, w: 200, h: 80, text: "Ship" };
  const editor = await Editor.openNew(page, owner, [...DECK, words]);
  const pullEnd = async (end: number, to: Point) => {
    await page.locator("[data-handle*=line-end]").nth(end).hover();
    await page.mouse.down();
    const { x, y } = await editor.onScreen(to);
    await page.mouse.move(x, y, { steps: 3 });
    await page.mouse.up();
  };

  // Words stand for the card that they lie on.
  await editor.press("Shift+L");
  await editor.pull(RED, GOLD);
  await page.mouse.up();
  const { id = "", ...arrow } = (await editor.rows()).find((row) => row.kind === "path") ?? {};
  expect(arrow).toMatchObject({ bindStart: "red", bindEnd: "gold", headEnd: "triangle", keepsOrder: true });

  await pullEnd(1, GREEN);
  await editor.expectRow(id, { bindStart: "red", bindEnd: "green" });
  await choose(page, "Route", "Elbow$");
  await editor.expectRow(id, { route: "elbow" });
  const reach = async () => (await editor.drawn(id).boundingBox())?.width ?? 0;
  const before = await reach();
  await editor.pull(GREEN, { x: 950, y: 330 });
  await expect.poll(reach).toBeGreaterThan(before * 2);
  await page.mouse.up();

  await editor.line("Connector").click();
  await editor.canvas.press("Enter");
  await page.keyboard.type("if ripe");
  await editor.press("Escape");
  await editor.expectRow(id, { text: "if ripe" });
  await editor.press("Escape");
  await editor.click({ x: 628, y: 415 });
  await expect.poll(() => editor.selectedNames()).toEqual(["if ripe"]);

  await pullEnd(0, { x: 200, y: 800 });
  await editor.expectRow(id, { bindStart: "", bindEnd: "green" });

  await editor.click({ x: 950, y: 330 });
  await editor.press("Delete");
  expect((await editor.row(id))?.bindEnd).toBeFalsy();
  await editor.line("if ripe").click();
  await pullEnd(1, GOLD);
  await editor.expectRow(id, { bindEnd: "gold" });

  // A copy of a connector runs between the copies of its layers.
  await editor.drag({ x: 30, y: 870 }, { x: 1500, y: 650 });
  await editor.press("Control+d");
  const rows = await editor.rows();
  const copyOf = (kind: string, name?: string) => rows.findLast((row) => row.kind === kind && row.name === name);
  expect(copyOf("path")?.bindEnd).toBe(copyOf("box", "Gold card")?.id);
  expect(copyOf("path")?.bindEnd).not.toBe("gold");
  await editor.press("Control+z");

  // A rule that starts in a text, and an arrow drawn with Ctrl, attach to nothing.
  await editor.press("l");
  await editor.drag({ x: 120, y: 210 }, { x: 1400, y: 210 });
  await editor.press("Shift+L");
  await editor.drag(RED, GOLD, "Control");
  expect((await editor.rows()).filter((row) => row.kind === "path" && !row.bindStart && !row.bindEnd)).toHaveLength(2);
});
