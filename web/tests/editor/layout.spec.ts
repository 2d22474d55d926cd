import type { Row } from "../../src/generated/fields";
import { expect, expectAccessible, test } from "../fixture";
import { choose, press } from "../support/controls";
import { DECK, Editor } from "../support/editor";

const WORDS = { kind: "text", frame: "opener", align: "left", valign: "top", pad: 0, fontSize: 40, w: 240, h: 50 } as const;

/** The pointer lands on whole pixels of the screen, which are nearly three of the canvas. */
const near = (value: number) => expect.closeTo(value, -1);

/** Three cards in a row, 40 apart, each with a heading that lies 30 inside it. */
const CARDS: Row[] = [
  ...DECK.filter((row) => row.kind !== "box"),
  ...["Red", "Green", "Gold"].flatMap((name, index): Row[] => [
    { id: name, name, kind: "box", frame: "opener", x: 100 + 340 * index, y: 400, w: 300, h: 110, bg: DECK[index + 2]?.bg },
    { id: `${name} words`, ...WORDS, x: 130 + 340 * index, y: 430, text: `${name} pears` },
  ]),
];

/** Makes the cards a row, and gives its id. */
async function layOut(editor: Editor): Promise<string> {
  await editor.drag({ x: 50, y: 350 }, { x: 1200, y: 600 });
  await editor.press("Shift+A");
  return (await editor.row("Red"))?.layoutOwner ?? "";
}

async function expectFlow(editor: Editor, ownerId: string, names: string[]) {
  const flow = async () => (await editor.rows()).filter((row) => row.layoutOwner === ownerId && !row.layoutAbsolute);
  const inOrder = (rows: Row[]) => rows.sort((a, b) => (a.x ?? 0) - (b.x ?? 0) || (a.y ?? 0) - (b.y ?? 0));
  await expect.poll(async () => inOrder(await flow()).map((row) => row.name ?? row.text ?? row.kind)).toEqual(names);
}

test("Shift+A lays cards out where they are, and the panel, the handles and typing reflow them", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner, CARDS);
  const left = async (id: string) => (await editor.drawn(id).boundingBox())?.x ?? 0;
  const id = await layOut(editor);
  await editor.expectRow(id, { layout: "flex", layoutGapX: 40, x: 100, y: 400, w: 980, h: 110 });
  await editor.expectRow("Gold words", { layoutOwner: "Gold", x: 810, y: 430 });
  await expectAccessible(page);

  const goldAt = await left("Gold");
  await editor.pull({ x: 420, y: 455 }, { x: 450, y: 455 });
  await expect.poll(() => left("Gold")).toBeGreaterThan(goldAt + 30);
  await editor.press("Escape");
  await page.mouse.up();
  await editor.fill("Padding across", "20");
  await editor.fill("Width", "1310");
  await editor.expectRow("Gold", { x: 800 });

  await editor.press("Enter");
  await choose(page, "Width sizing", "Fill");
  await editor.expectRow("Gold", { x: near(993), w: near(397) });
  await expect(page.getByRole("textbox", { name: "X", exact: true })).not.toBeEditable();
  await editor.canvas.press("Shift+Enter");
  const greenAt = await left("Green");
  await editor.pull({ x: 1410, y: 420 }, { x: 1110, y: 420 });
  await expect.poll(() => left("Green")).toBeLessThan(greenAt - 20);
  await page.mouse.up();

  await page.getByRole("radio", { name: "Column" }).click();
  await editor.expectRow("Green", { x: 120, y: 550 });
  await editor.line("Red").click();
  await editor.canvas.press("Enter");
  await choose(page, "Height sizing", "Hug");
  await editor.canvas.press("Enter");
  const top = async () => (await editor.drawn("Green").boundingBox())?.y ?? 0;
  const greenTop = await top();
  await page.keyboard.type("One\nTwo\nThree");
  await expect.poll(top).toBeGreaterThan(greenTop + 20);
  await editor.press("Escape", "Shift+Enter", "Shift+Enter");

  await page.getByRole("radio", { name: "Grid" }).click();
  await editor.fill("Columns", "2");
  await editor.expectRow("Green", { y: 400 });
  const places = async () => (await editor.rows()).map(({ id, x, y, w, h }) => ({ id, x, y, w, h }));
  const before = await places();
  await press(page, "Remove layout");
  await editor.expectRow(id, { layout: "none" });
  expect(await places()).toEqual(before);
});

test("items are reordered, added and taken out by the pointer, the keys and the layer list", async ({ page, owner }) => {
  const editor = await Editor.openNew(page, owner, CARDS);
  const id = await layOut(editor);
  await editor.click({ x: 115, y: 415 }, { clickCount: 2 });
  await editor.pull({ x: 200, y: 415 }, { x: 700, y: 440 });
  await expect(page.locator("[data-insertion]")).toBeAttached();
  await page.mouse.up();
  await expectFlow(editor, id, ["Green", "Red", "Gold"]);
  await editor.press("ArrowRight", "ArrowLeft", "ArrowLeft", "ArrowLeft");
  await expectFlow(editor, id, ["Red", "Green", "Gold"]);

  await editor.press("Control+d");
  await expectFlow(editor, id, ["Red", "Red", "Green", "Gold"]);
  await editor.drag({ x: 540, y: 415 }, { x: 540, y: 1415 }, "Control");
  await expectFlow(editor, id, ["Red", "Green", "Gold"]);
  expect((await editor.rows()).filter((row) => row.frame === "closer" && row.text === "Red pears")).toMatchObject([
    { x: near(470), y: near(1430) },
  ]);
  await editor.press("Control+x");
  await editor.line("Green").click();
  await editor.canvas.press("Control+v");
  await expectFlow(editor, id, ["Red", "Green", "Red", "Gold"]);
  await editor.press("Shift+H", "Alt+s", "Control+Shift+ArrowLeft", "Control+g", "Control+Shift+g");
  await expectFlow(editor, id, ["Red", "Green", "Red", "Gold"]);
  await editor.press("Delete");

  await editor.press("t");
  await editor.click({ x: 200, y: 495 });
  await page.keyboard.type("Ripe");
  await editor.press("Escape");
  await expectFlow(editor, "Red", ["Red pears", "Ripe"]);
  await editor.drag({ x: 200, y: 520 }, { x: 600, y: 440 }, "Alt");
  await expectFlow(editor, "Green", ["Ripe", "Green pears"]);

  await editor.line("Title").dragTo(editor.line("Gold"), { targetPosition: { x: 80, y: 2 } });
  await expectFlow(editor, id, ["Red", "Green", "Title", "Gold"]);
  await page.getByText("Absolute position").click();
  await expectFlow(editor, id, ["Red", "Green", "Gold"]);
  await editor.canvas.press("ArrowUp");
  await editor.expectRow("title", { x: 780, y: 399, layoutOwner: id });
  await editor.line("Title").dragTo(editor.line("Closer"));
  await editor.expectRow("title", { x: 780, y: 1399, frame: "closer" });
  await expect(page.getByRole("alert")).toHaveCount(0);
});
